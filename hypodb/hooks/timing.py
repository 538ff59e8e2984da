"""When each kind of check can be enforced, and what the hook must have seen by then."""

from collections.abc import Iterable

from hypodb.checks import kinds
from hypodb.checks.kinds import Check

ORDERINGS = (kinds.MustRun, kinds.MustRead)


def before_command(check: Check) -> bool:
    if isinstance(check, ORDERINGS):
        return not before_edit(check) and not at_stop(check)
    if isinstance(check, kinds.ProtectedPath):
        return check.action != "create"
    return isinstance(check, kinds.Command | kinds.Branch | kinds.CommitMessage | kinds.NoNewDependency)


def before_edit(check: Check) -> bool:
    """What a later edit could not make good. A missing docstring or a long function can wait for the end."""
    if isinstance(check, ORDERINGS):
        return check.when == "before-edit" and not check.before
    if isinstance(check, kinds.ProtectedPath):
        return check.action not in ("commit", "read")
    if isinstance(check, kinds.Code):
        return not check.require
    if isinstance(check, kinds.NewFiles):
        return not check.must_contain
    if isinstance(check, kinds.Naming):
        return check.of == ("files",)
    return isinstance(check, kinds.AddedLines | kinds.NoNewDependency)


def before_read(check: Check) -> bool:
    return isinstance(check, kinds.ProtectedPath) and check.action == "read"


def at_stop(check: Check) -> bool:
    """Bans on content are among them, because a shell command writes files too."""
    if isinstance(check, kinds.MustRun):
        return check.when == "after-edit" and not check.before
    if isinstance(check, kinds.ProtectedPath):
        return check.action == "create"
    return isinstance(check, (*kinds.CONTENT, kinds.NewFiles, kinds.PairedPaths, kinds.NoNewDependency))


def binds_only_some_work(check: Check) -> bool:
    """A rule about commands that stands in a folder's own file binds only a session that has edited that folder."""
    limited = bool(check.scope or check.paths or check.languages or check.except_paths)
    return limited and isinstance(check, kinds.Command | kinds.Branch | kinds.CommitMessage)


def needs_journal(checks: Iterable[Check]) -> bool:
    return any(isinstance(check, ORDERINGS) or at_stop(check) or binds_only_some_work(check) for check in checks)


def moments_of(check: Check) -> list[str]:
    """In words, for a proposal."""
    moments = {
        "before a command": before_command,
        "before an edit": before_edit,
        "before a read": before_read,
        "when the agent stops": at_stop,
    }
    return [words for words, applies in moments.items() if any(map(applies, kinds.parts(check)))]
