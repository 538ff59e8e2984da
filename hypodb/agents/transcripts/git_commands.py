"""The commits and the changes of branch that a command line made in this repository."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from hypodb.agents.paths import Roots
from hypodb.checks.shell.parse import UNKNOWN, Invocation, invocations

_COMMITTED = re.compile(r"^\[(\S+) (?:\(root-commit\) )?[0-9a-f]{7,64}\] ", re.MULTILINE)
_SUBJECT = re.compile(r"[0-9a-f]{7}(?:\]| \([^)\n]*\))? (.+)")
_SWITCHED = re.compile(
    r"^(?:(?:Switched to (?:and reset |a new )?branch|Already on) '(.+)'|HEAD is now at )", re.MULTILINE
)
_NOWHERE = "/" + UNKNOWN


class Commit(NamedTuple):
    message: str | None
    """None where the command line does not show it."""
    amends: bool = False


class Switch(NamedTuple):
    branch: str | None
    """None where it cannot be told."""


def may_have_effects(command: str) -> bool:
    """A cheap test that spares most commands the shell parser."""
    return "commit" in command or "checkout" in command or "switch" in command


def effects(command: str, output: str, failed: bool, roots: Roots, cwd: str | None) -> Iterator[Commit | Switch]:
    runs, folder = invocations(command), cwd or roots.names[0]
    for position, run in enumerate(runs):
        argv = run.argv
        if argv.program in ("cd", "pushd"):
            folder = _moved(folder, argv.words[:1] or ["~"])
        elif argv.program in ("git", "gh") and roots.holding(_moved(folder, _folders(run))):
            succeeded = not failed and _decides_status(run, runs[position + 1 :], command)
            if argv.is_git("commit") and not argv.has("--dry-run", "--help", "-h"):
                yield from _commit(run, output, succeeded)
            elif argv.is_git("checkout", "switch") or argv.words[:2] == ("pr", "checkout"):
                yield from _switch(run, output, succeeded)


def _before_subcommand(run: Invocation) -> tuple[str, ...]:
    """Git's own `-C` and `-c` stand here. After the subcommand they mean something else."""
    subcommand = next(iter(run.argv.words), None)
    return tuple(takewhile(lambda word: word != subcommand, run.raw))


def _folders(run: Invocation) -> list[str]:
    return [word for flag, word in pairwise(_before_subcommand(run)) if flag == "-C"]


def _moved(folder: str, targets: Sequence[str]) -> str:
    for target in targets:
        unknown = UNKNOWN in target or target == "-"
        folder = _NOWHERE if unknown else posixpath.normpath(posixpath.join(folder, posixpath.expanduser(target)))
    return folder


def _decides_status(run: Invocation, later: Sequence[Invocation], command: str) -> bool:
    """Whether the line would have failed with it. After `|`, `;` or `||`, success says nothing."""
    joined = re.sub(r"&&[\s\\]*", "&&", command)
    return all(other.text in run.text or f"&&{other.text}" in joined for other in later)


def _commit(run: Invocation, output: str, succeeded: bool) -> Iterator[Commit | Switch]:
    message = _message(run)
    subject = " ".join((message or "").partition("\n")[0].split())
    # Git's own line proves the commit, even where a later command failed.
    if not (succeeded or (subject and any(shown.startswith(subject) for shown in _SUBJECT.findall(output)))):
        return
    amends = run.argv.has("--amend")
    if message or not amends:
        yield Commit(message, amends)
    if branches := _COMMITTED.findall(output):
        yield Switch(branches[-1])


def _message(run: Invocation) -> str | None:
    argv = run.argv
    # The shell grammar drops a lone `-` that stands just before a heredoc.
    piped = any(name in ("-", "", "/dev/stdin") for name in argv.values("-F", "--file"))
    text = run.stdin if piped else "\n\n".join(argv.values("--message", "-m"))
    trailers = argv.values("--trailer") + ["Signed-off-by: the committer"] * argv.has("--signoff")
    if not text.strip() or UNKNOWN in text:
        return None
    return "\n".join([text.strip(), "", *trailers]).strip()


def _switch(run: Invocation, output: str, succeeded: bool) -> Iterator[Switch]:
    argv = run.argv
    named = argv.values("-b", "-B", "-c") if "-c" not in _before_subcommand(run) else []
    if argv.is_git("switch") and not argv.has("--detach", "-d", "--track", "-t"):
        named = named or [word for word in argv.words[1:] if word != "-"]
    if announced := _SWITCHED.findall(output):
        yield Switch(announced[-1] or None)
    elif succeeded and named and UNKNOWN not in named[0]:
        yield Switch(named[0])
    # Git announces a switch unless it is silenced. Otherwise, this one only restored files, or it failed.
    elif not argv.has("--") and (argv.has("-q", "--quiet") or run.writes):
        yield Switch(None)
