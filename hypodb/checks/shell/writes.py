"""The files that a command writes, as far as its words show."""

import re
from collections.abc import Iterator

from hypodb.checks.shell.match import TAKE_NAMES, elsewhere
from hypodb.checks.shell.parse import Invocation

_STARTS_A_MIGRATION = (
    r"\b(?:makemigrations|revision|migrate (?:dev|new|create|add|diff)|migrations? (?:new|create|add|generate)"
    r"|(?:generate|g) migration|migration:(?:create|generate|make)|(?:make|gen)[:.]migration|migrate:make"
    r"|drizzle-kit generate|goose .*create|dbmate new|db:(?:generate|migrate:(?:dev|create|new)))\b"
    r"|^(?:make|just|task) (?:(?:new|create|add|make)[-_:])?migrations?(?: |$)|\bflask db migrate\b"
)
_TYPED_IN = ("echo", "printf", "cat")


def written_by(run: Invocation, action: str) -> Iterator[str]:
    argv = run.argv
    if action != "hand-edit" and (argv.program == "rm" or (argv.is_git("rm") and not argv.has("--cached"))):
        yield from argv.words[argv.program == "git" :]
    if action == "delete":
        return
    if argv.program == "sed" and argv.has("--in-place"):
        # BSD's `-i` takes a suffix, which is mostly empty.
        yield from [word for word in argv.words if word][not argv.has("-e") :]
    if argv.program == "perl" and any(re.fullmatch(r"-[a-z\d]*i\S*", flag) for flag, _ in argv.options):
        yield from argv.words[1:]
    if action == "change" and argv.is_git("mv"):
        yield from argv.words[1:]
    if action == "change" and argv.program in ("cp", "mv") and len(argv.words) > 1 and not argv.has("-t", "-n"):
        yield argv.words[-1]
    if action != "modify" and argv.program == "tee" and (action == "change" or run.piped_from in ("", *_TYPED_IN)):
        yield from argv.words
    # Redirecting a generator's output is how a generated file is meant to change.
    if action == "change" or (action == "hand-edit" and argv.program in _TYPED_IN):
        yield from run.writes


def made_by(run: Invocation) -> tuple[str, ...]:
    """Those that may be new."""
    argv = run.argv
    if argv.program == "touch":
        return argv.words
    if argv.program in ("cp", "mv") or argv.is_git("mv"):
        return argv.words[-1:]
    return () if ">>" in run.text else run.writes


def starts_a_migration(run: Invocation) -> bool:
    real = (one.argv for one in (run, *elsewhere(run)) if not one.argv.has("--check", "--dry-run"))
    said = (" ".join((argv.program, *argv.words[:4])) for argv in real if argv.program not in TAKE_NAMES)
    return any(re.search(_STARTS_A_MIGRATION, one) for one in said)
