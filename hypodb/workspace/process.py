"""Every subprocess starts here."""

import os
import signal
import subprocess
import tempfile
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from hypodb.errors import HypodbError
from hypodb.text import shorten

# Inside a git hook these point at the caller's repository and would override the working directory.
_REPOSITORY_VARIABLES = frozenset(
    f"GIT_{name}"
    for name in (
        *("DIR", "WORK_TREE", "INDEX_FILE", "COMMON_DIR", "PREFIX", "NAMESPACE", "SHALLOW_FILE", "GRAFT_FILE"),
        *("OBJECT_DIRECTORY", "ALTERNATE_OBJECT_DIRECTORIES", "DIFF_OPTS", "EXTERNAL_DIFF"),
        *("GLOB_PATHSPECS", "NOGLOB_PATHSPECS", "LITERAL_PATHSPECS", "ICASE_PATHSPECS"),
    )
)
_INTERRUPTS = (signal.SIGINT, signal.SIGTERM)


class ProcessError(HypodbError):
    def __init__(self, command: Sequence[str], status: int, output: bytes) -> None:
        self.output = output.decode(errors="replace")
        cause = f"`{shorten(' '.join(command), 80)}` exited with {status}: {shorten(self.output, 300)}"
        super().__init__(cause, "Mend what it reports, then run hypodb again.")


def environment(extra: Mapping[str, str] | None = None) -> dict[str, str]:
    inherited = {name: value for name, value in os.environ.items() if name not in _REPOSITORY_VARIABLES}
    return inherited | dict(extra or {})


def start(
    command: Sequence[str],
    cwd: Path,
    *,
    stdin: IO[bytes] | int = subprocess.DEVNULL,
    stderr: IO[bytes] | int = subprocess.DEVNULL,
    env: Mapping[str, str] | None = None,
    new_session: bool = False,
) -> subprocess.Popen[bytes]:
    """Start a program with its output piped. `env` is added to the inherited environment."""
    try:
        return subprocess.Popen(
            command,
            cwd=cwd,
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=stderr,
            env=environment(env),
            start_new_session=new_session,
        )
    except OSError as error:
        raise HypodbError(f"Cannot start {command[0]}: {error.strerror}", "Install it and put it on PATH.") from error


@contextmanager
def stream(
    command: Sequence[str],
    cwd: Path,
    *,
    stdin: bytes = b"",
    env: Mapping[str, str] | None = None,
    ok: Sequence[int] = (0,),
) -> Iterator[IO[bytes]]:
    """A program's output, to be read to its end. Input and errors go through files, so no pipe can fill."""
    with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as errors:
        given.write(stdin)
        given.seek(0)
        with start(command, cwd, stdin=given, stderr=errors, env=env) as process:
            assert process.stdout
            try:
                yield process.stdout
            except BaseException:
                process.kill()
                raise
        if process.returncode not in ok:
            errors.seek(0)
            raise ProcessError(command, process.returncode, errors.read())


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Put off Ctrl-C and `kill` until a short step that must not be half done has ended."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    caught: list[int] = []
    handlers = {number: signal.signal(number, lambda number, frame: caught.append(number)) for number in _INTERRUPTS}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
    if caught:
        signal.raise_signal(caught[0])
