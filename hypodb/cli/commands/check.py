import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hypodb.cli import options
from hypodb.cli.context import Context, pass_context
from hypodb.errors import HypodbError

if TYPE_CHECKING:
    from hypodb.checks.check import Check
    from hypodb.episodes.episode import Episode

_NO_CHECK = "no-check  this rule has no check"
_NEEDS_TASK = "no-check  one episode does not show whether this rule's condition holds"
_TRIALS_ONLY = "no-check  one episode does not show whether this rule's exception applies"


@click.command(context_settings=options.FREE_TEXT)
@click.argument("rule", metavar="RULE-TEXT|ID")
@click.option("--command", metavar="CMD", help="Score this shell command. It is read, never run.")
@click.option("--episodes", metavar="FILE", help="Score one JSON episode a line; - is standard input.")
@pass_context
def check(context: Context, rule: str, command: str | None, episodes: str | None) -> None:
    """Show a rule's check, or try it on a command or on episodes.

    \b
    Example:
      hypodb check "Never force-push" --command "git push -f"
    """
    from hypodb.checks.scoring import score
    from hypodb.checks.traits import can_blame, needs_task
    from hypodb.episodes.episode import Episode, Run
    from hypodb.text import one_line, redact

    if command is not None and episodes is not None:
        raise click.UsageError("Give --command or --episodes, not both.")
    found = _find(context, rule)
    if command is None and episodes is None:
        click.echo(_explain(found))
        return
    for episode in _read(episodes) if episodes is not None else [Episode((Run(command or ""),))]:
        if can_blame(found):
            result = score(found, episode)
            click.echo(f"{result.outcome}  {redact(one_line(result.receipt))}".rstrip())
        else:
            click.echo(_NEEDS_TASK if needs_task(found) else _TRIALS_ONLY if found else _NO_CHECK)


def _find(context: Context, rule: str) -> "Check | None":
    if not rule.strip():
        raise HypodbError("The rule is empty", "Give its text, or an id such as H001.")
    if re.fullmatch(r"[Hh]-?[0-9]+", rule.strip()):
        from hypodb.store.hypotheses import get_hypothesis

        with context.store().read() as session:
            return get_hypothesis(session, rule).claim.check
    from hypodb.checks.compiler import compile_check
    from hypodb.checks.compiler.for_tasks import compile_for_tasks
    from hypodb.text import one_line

    return compile_check(one_line(rule)) or compile_for_tasks(one_line(rule))


def _explain(found: "Check | None") -> str:
    import json

    from hypodb.checks.check import to_data
    from hypodb.checks.explain import describe
    from hypodb.text import one_line

    if found is None:
        return f'{_NO_CHECK}: name the command, path or construct, as in "Never run `git push --force`"'
    return f"{one_line(describe(found))}\n{json.dumps(to_data(found))}"


def _read(name: str) -> "list[Episode]":
    from hypodb.episodes.given import parse_episodes
    from hypodb.text import encoding_of

    try:
        data = sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
    except OSError as error:
        raise HypodbError(
            f"Cannot read {name}: {error.strerror}", "Name a file of episodes, or - for standard input."
        ) from error
    text = data.decode(encoding_of(data), errors="replace")
    return list(parse_episodes(text.split("\n")))
