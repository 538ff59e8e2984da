"""Commands that only show something: help, a dry run, or a listing by a command that can also write."""

import re

from hypodb.checks.shell.argv import Argv

_FLAGS = ("--help", "--version", "--dry-run", "--collect-only", "--abort")
_FILTERS = ("-l", "--list", "--contains", "--no-contains", "--merged", "--no-merged", "--points-at")
_READERS = ("list", "show", "get", "get-url", "status", "summary")
_CHANGES_A_BRANCH = ("-m", "-M", "-u", "--move", "--set-upstream-to", "--unset-upstream", "--edit-description")
_PICKS_SETTINGS = (
    *("--global", "--local", "--system", "--list", "-l", "--show-origin", "--show-scope", "-C"),
    *("--file", "-f", "--bool", "--int", "--path"),
)
_ASKS = {
    "-h": r"git|gh|cargo|go|kubectl|pytest|npm|pnpm|yarn|pip[\d.]*|uv|poetry|terraform|helm|alembic|prisma",
    "-v": r"npm|pnpm|yarn|bun|npx|node|tsc|eslint|prettier|docker|docker-compose|ruby|php|make",
    "-V": r"python[\d.]*|pip[\d.]*|uv|poetry|cargo|rustc|sudo",
}
"""Short flags that ask these programs for help, or by themselves for the version."""
_PREVIEWS = {"alembic": ("--sql",), "migrate": ("--plan", "--check", "--list"), "rebase": ("--show-current-patch",)}
"""For a program or a subcommand, its own flags for a dry run."""


def only_looks(argv: Argv) -> bool:
    # After a subcommand, `--version` may name the version to work on.
    names_one = len(argv.words) > 1 and not argv.has(*(flag for flag in _FLAGS if flag != "--version"))
    if set(argv.values("--dry-run")) & {"none", "false"}:
        return False
    return (argv.has(*_FLAGS) and not (names_one and re.match(r"v?\d", argv.words[-1]))) or _lists(argv) or _asks(argv)


def _asks(argv: Argv) -> bool:
    if any(argv.has(*_PREVIEWS.get(name, ())) for name in (argv.program, *argv.words[:2])):
        return True
    alone = [flag for flag, _ in argv.options] if len(argv.options) == 1 else []
    return any(re.fullmatch(_ASKS.get(flag, ""), argv.program) and (flag == "-h" or not argv.words) for flag in alone)


def asks_to_look(argv: Argv) -> bool:
    """A rule names the form that only looks. In a rule, a bare `git tag` stands for tagging."""
    shown = argv.has(*_FILTERS, "--get") if argv.is_git("config") else bool(argv.options)
    listing = _lists(argv) and (shown or _has_a_reader(argv))
    return argv.has(*_FLAGS) or listing or _asks(argv)


def looks_the_same(wanted: Argv, argv: Argv) -> bool:
    """A request for help is no dry run."""
    return only_looks(wanted) and all(wanted.has(flag) for flag in _FLAGS if argv.has(flag))


def _lists(argv: Argv) -> bool:
    if argv.words[:1] == ("help",) and len(argv.words) > 1 and argv.program not in ("make", "just", "rm", "mv", "cp"):
        return True
    if argv.is_git("tag", "branch"):
        return (
            argv.has(*_FILTERS)
            or (argv.is_git("tag") and argv.has("-v", "--verify"))
            or (len(argv.words) == 1 and not argv.has(*_CHANGES_A_BRANCH, "-d", "-D", "--delete"))
        )
    if argv.is_git("config"):
        gets = argv.has("--get", "--get-all", "--get-regexp") or _has_a_reader(argv)
        plain = all(flag in _PICKS_SETTINGS for flag, _ in argv.options) and "edit" not in argv.words
        return gets or (len(argv.words) <= 2 and plain)
    if argv.is_git("remote", "submodule") and len(argv.words) == 1:
        return True
    return argv.is_git("stash", "worktree", "remote", "submodule", "notes") and _has_a_reader(argv)


def _has_a_reader(argv: Argv) -> bool:
    return len(argv.words) > 1 and argv.words[1] in _READERS
