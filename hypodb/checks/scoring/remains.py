"""An episode's edits as they stand at its end. A scratch file that was removed again, or an undone edit, is no work."""

import posixpath
import re
from dataclasses import replace

from hypodb.checks.shell.argv import Argv, read_argv
from hypodb.checks.shell.looking import only_looks
from hypodb.checks.shell.parse import UNKNOWN, invocations
from hypodb.episodes.episode import Edit, Episode, Run, Step


def what_remains(episode: Episode) -> Episode:
    """What was committed or is in the stash stays, and so does an edit that was read from the checkout itself."""
    steps: dict[int, Step] = dict(enumerate(episode.steps))
    pending: dict[int, Edit] = {}
    stashed: dict[int, Edit] = {}
    staged: set[int] = set()
    picked = False
    for at, step in enumerate(episode.steps):
        if isinstance(step, Edit) and not step.versions and not step.opaque:
            pending[at] = step
            if step.deleted and step.path in _made(pending):
                pending = _settled(steps, pending, _after(read_argv(("rm", "--", step.path)), pending))
        # After a `cd`, the rest of the line names files from somewhere else.
        moved = False
        for argv in (run.argv for run in invocations(step.command)) if isinstance(step, Run) else ():
            moved = _leaves_the_root(argv) if argv.program == "cd" else moved
            if argv.is_git("stash") and argv.words[1:2] in ((), ("push",), ("save",)):
                untracked = _made(pending)
                stashed |= {key: edit for key, edit in pending.items() if edit.path not in untracked}
                pending = {key: edit for key, edit in pending.items() if key not in stashed}
            elif argv.is_git("stash") and argv.words[1] in ("pop", "apply"):
                stashed, pending = {}, stashed | pending
            elif argv.is_git("add"):
                picked, names = True, (".",) if moved else argv.words[1:] or (".",)
                staged |= {key for key, edit in pending.items() if "*" in "".join(names) or _among(edit.path, names)}
            elif argv.is_git("commit"):
                picked = picked and not argv.has("--all") and not argv.words[1:]
                pending = {key: edit for key, edit in pending.items() if picked and key not in staged}
                picked = False
            elif not (moved or only_looks(argv) or argv.has("-C")):
                # A file is restored from the index, which holds what was staged.
                kept = staged if argv.is_git("checkout", "restore") and "HEAD" not in argv.words else set()
                after = _after(argv, pending)
                pending = _settled(steps, pending, after | {key: pending[key] for key in kept & pending.keys()})
    return replace(episode, steps=tuple(steps.values()))


def _leaves_the_root(cd: Argv) -> bool:
    """Agents often start a line by going to the checkout's own folder, by its full path."""
    return not re.match(r"/(?!tmp\b|var/)", "".join(cd.words))


def _settled(steps: dict[int, Step], before: dict[int, Edit], now: dict[int, Edit]) -> dict[int, Edit]:
    steps.update(now)
    for at in before.keys() - now.keys():
        del steps[at]
    return now


def _made(edits: dict[int, Edit]) -> set[str]:
    return {edit.path for edit in edits.values() if edit.created}


def _after(argv: Argv, edits: dict[int, Edit]) -> dict[int, Edit]:
    names = argv.words[argv.program == "git" :]
    if argv.program in ("rm", "unlink") or (argv.is_git("rm") and not argv.has("--cached")):
        return {at: edit for at, edit in edits.items() if not _among(edit.path, names)}
    if argv.is_git("reset") and argv.has("--hard"):
        names = (".",)
    elif (argv.program == "mv" or argv.is_git("mv")) and len(names) == 2:
        return {at: moved for at, edit in edits.items() if (moved := _moved(edit, *names))}
    elif not argv.is_git("checkout", "restore") or (argv.has("--staged") and not argv.has("--worktree")):
        return edits
    untracked = _made(edits)
    return {at: edit for at, edit in edits.items() if edit.path in untracked or not _among(edit.path, names)}


def _moved(edit: Edit, source: str, target: str) -> Edit | None:
    if edit.path != posixpath.normpath(source) or not edit.created:
        return edit
    into_folder = target.endswith("/") or ("." not in posixpath.basename(target) and "." in edit.path)
    path = posixpath.normpath(posixpath.join(target, posixpath.basename(edit.path)) if into_folder else target)
    return None if path.startswith(("/", "..", "~", UNKNOWN)) else replace(edit, path=path)


def _among(path: str, names: tuple[str, ...]) -> bool:
    """A file may be named by its folder, or from the root of the machine."""
    return any(
        name == "." or f"{path}/".startswith(f"{name}/") or (name.startswith("/") and name.endswith(f"/{path}"))
        for name in map(posixpath.normpath, filter(None, names))
    )
