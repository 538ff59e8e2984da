"""An episode's edits as they stand at its end. A scratch file that was removed again, or an undone edit, is no work."""

import posixpath
from collections.abc import Sequence
from dataclasses import replace

from hypodb.checks.scoring import timeline
from hypodb.checks.shell.folders import Folder
from hypodb.checks.shell.looking import only_looks
from hypodb.checks.shell.parse import UNKNOWN, Invocation
from hypodb.episodes.episode import Edit, Episode, Step


def what_remains(episode: Episode) -> Episode:
    """What was committed or is in the stash stays, and so does an edit that was read from the checkout itself."""
    steps: dict[int, Step] = dict(enumerate(episode.steps))
    pending: dict[int, Edit] = {}
    stashed: dict[int, Edit] = {}
    staged: set[int] = set()
    picked = False
    for at, (step, events) in enumerate(zip(episode.steps, timeline.events_by_step(episode), strict=True)):
        if isinstance(step, Edit) and not step.versions and not step.opaque:
            pending[at] = step
            if undone := [key for key, edit in pending.items() if key not in staged and _reverses(step, edit)]:
                pending = _settled(
                    steps, pending, {key: one for key, one in pending.items() if key not in (at, undone[-1])}
                )
            elif step.deleted and step.path in _made(pending):
                pending = _settled(steps, pending, _without((step.path,), pending))
        for run in (event for event in events if isinstance(event, Invocation)):
            argv = run.argv
            if argv.program == "git" and run.folder.foreign and run.folder.sure:
                continue
            if argv.is_git("stash") and argv.words[1:2] in ((), ("push",), ("save",)):
                untracked = _made(pending)
                stashed |= {key: edit for key, edit in pending.items() if edit.path not in untracked}
                pending = {key: edit for key, edit in pending.items() if key not in stashed}
            elif argv.is_git("stash") and argv.words[1] in ("pop", "apply"):
                stashed, pending = {}, stashed | pending
            elif argv.is_git("add"):
                picked, names = True, _names(run) or ["."]
                staged |= {key for key, edit in pending.items() if "*" in "".join(names) or _among(edit.path, names)}
            elif argv.is_git("commit"):
                picked = picked and not argv.has("--all") and not argv.words[1:]
                pending = {key: edit for key, edit in pending.items() if picked and key not in staged}
                picked = False
            elif not only_looks(argv):
                # A file is restored from the index, which holds what was staged.
                kept = staged if argv.is_git("checkout", "restore") and "HEAD" not in argv.words else set()
                after = _after(run, pending)
                pending = _settled(steps, pending, after | {key: pending[key] for key in kept & pending.keys()})
    return replace(episode, steps=tuple(steps.values()))


def _settled(steps: dict[int, Step], before: dict[int, Edit], now: dict[int, Edit]) -> dict[int, Edit]:
    steps.update(now)
    for at in before.keys() - now.keys():
        del steps[at]
    return now


def _reverses(later: Edit, earlier: Edit) -> bool:
    mirrored = (later.path, later.added, later.removed) == (earlier.path, earlier.removed, earlier.added)
    return mirrored and later.added != later.removed and not (earlier.created or earlier.deleted or later.deleted)


def _made(edits: dict[int, Edit]) -> set[str]:
    return {edit.path for edit in edits.values() if edit.created}


def _names(run: Invocation) -> list[str]:
    """Every file that it may mean. A folder that an earlier line went to may have been left again."""
    words = [word for word in run.argv.words[run.argv.program == "git" :] if word]
    in_doubt = not run.folder.sure or (run.folder.is_outside and run.folder.is_worktree)
    unplaced = [word for word in words if in_doubt or (word.startswith("/") and not run.folder.file(word))]
    return run.files(words) + unplaced


def _without(names: Sequence[str], edits: dict[int, Edit]) -> dict[int, Edit]:
    return {at: edit for at, edit in edits.items() if not _among(edit.path, names)}


def _after(run: Invocation, edits: dict[int, Edit]) -> dict[int, Edit]:
    argv, names = run.argv, _names(run)
    if argv.program in ("rm", "unlink") or (argv.is_git("rm") and not argv.has("--cached")):
        return _without(names, edits)
    if argv.is_git("reset") and argv.has("--hard"):
        names = ["."]
    elif (argv.program == "mv" or argv.is_git("mv")) and len(argv.words) == 2 + (argv.program == "git"):
        return {at: moved for at, edit in edits.items() if (moved := _moved(edit, run))}
    elif not argv.is_git("checkout", "restore") or (argv.has("--staged") and not argv.has("--worktree")):
        return edits
    untracked = _made(edits)
    return {at: edit for at, edit in edits.items() if edit.path in untracked or not _among(edit.path, names)}


def _moved(edit: Edit, run: Invocation) -> Edit | None:
    source, target = run.argv.words[-2:]
    folder = run.folder if run.folder.sure or edit.path == run.folder.file(source) else Folder()
    if edit.path != folder.file(source) or not edit.created:
        return edit
    into_folder = target.endswith("/") or ("." not in posixpath.basename(target) and "." in edit.path)
    path = folder.file(posixpath.join(target, posixpath.basename(edit.path)) if into_folder else target)
    return replace(edit, path=path) if path and not target.startswith(UNKNOWN) else None


def _among(path: str, names: Sequence[str]) -> bool:
    """A file may be named by its folder, or from the root of the machine."""
    return any(
        name == "." or f"{path}/".startswith(f"{name}/") or (name.startswith("/") and name.endswith(f"/{path}"))
        for name in map(posixpath.normpath, names)
    )
