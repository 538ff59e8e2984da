"""The command line, and the one place where failures become messages and exit codes."""

import io
import os
import re
import signal
import sys
from itertools import pairwise
from pathlib import Path
from types import FrameType

import click

from hypodb import __version__
from hypodb.cli.commands import COMMANDS
from hypodb.cli.context import Context
from hypodb.errors import HypodbError


@click.group(
    commands=COMMANDS,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.option("-C", "folder", metavar="DIR", type=click.Path(path_type=Path), help="Run as if started in DIR.")
@click.option("--db", metavar="URL", envvar="HYPODB_URL", help="Another store: a path, or postgresql://...")
@click.version_option(__version__, prog_name="hypodb")
@click.pass_context
def cli(context: click.Context, folder: Path | None, db: str | None) -> None:
    """Find out which rules in CLAUDE.md and AGENTS.md work.

    \b
    Example:
      hypodb -C ~/code/app experiment
    """
    context.obj = Context(folder, db)
    context.call_on_close(context.obj.close)


def run() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    for name in ("SIGTERM", "SIGHUP"):
        # Under nohup a hang-up is ignored, and must stay so.
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) is signal.SIG_DFL:
            signal.signal(getattr(signal, name), _interrupt)
    sys.exit(_run())


def _run() -> int:
    try:
        _refuse_stray_urls(sys.argv[1:])
        return cli.main(prog_name="hypodb", standalone_mode=False) or 0
    except click.ClickException as error:
        from hypodb.text import redact

        # Click repeats a misplaced argument, such as a URL with its password.
        error.show(shown := io.StringIO())
        click.echo(redact(shown.getvalue()), err=True, nl=False)
        # To a client, 2 from a hook means "block". A mistyped option before `hook` must not stop all work.
        at_top = isinstance(error, click.UsageError) and not (error.ctx and error.ctx.parent)
        return 1 if at_top and "hook" in sys.argv else error.exit_code
    except (click.Abort, KeyboardInterrupt):
        return _fail("Interrupted. What was finished is kept, and the next run goes on from there.", 130)
    except HypodbError as error:
        return _fail(str(error))
    except OSError as error:
        subject = f" ({error.filename})" if error.filename else ""
        return _fail(f"{error.strerror or error}{subject}. Check the path, its permissions and free space.")
    except Exception as error:
        if os.environ.get("HYPODB_DEBUG"):
            raise
        return _fail(f"Internal error, {type(error).__name__}: {str(error)[:200]}. Please report it{_log(error)}.")


def _refuse_stray_urls(arguments: list[str]) -> None:
    """Taken for a file or an id, a database's URL would be repeated, or become a folder, with its password."""
    for before, word in pairwise(["", *arguments]):
        if before != "--db" and re.match(r"(?!--db=)(?:-C|--[\w-]+=)?postgres(?:ql)?(?:\+\w+)?://\S+$", word):
            raise click.UsageError("A database URL goes after --db, as in `hypodb --db URL import store.json`.")


def _interrupt(number: int, frame: FrameType | None) -> None:
    """A plain `kill` or a closed terminal gets the same clean-up as Ctrl-C."""
    raise KeyboardInterrupt


def _fail(message: str, status: int = 1) -> int:
    from hypodb.text import one_line, redact

    click.echo(f"hypodb: {redact(one_line(message))}", err=True)
    return status


def _log(error: Exception) -> str:
    import tempfile
    import traceback

    from hypodb.text import redact

    try:
        with tempfile.NamedTemporaryFile("w", prefix="hypodb-", suffix=".log", delete=False, errors="replace") as log:
            log.write(redact("".join(traceback.format_exception(error))))
    except OSError:
        return ""
    return f", with {log.name}"
