"""Follows an episode's command lines from folder to folder."""

import re
from collections.abc import Sequence

from hypodb.checks.shell.folders import Folder
from hypodb.checks.shell.parse import UNKNOWN, Invocation, invocations
from hypodb.episodes.episode import Run

_MAY_NOT_RUN = r"(?:\|\||\bthen|\belse)\s+cd\b"
_IS_TEMPORARY = r"(?i)(?:\b|_|mk|runner)(?:te?mp|scratch)(?:dir|folder|path|repo)?(?![a-z])"


class Shell:
    def __init__(self) -> None:
        self._left_in: Folder | None = None
        self._has_worktrees = False
        self._pushed: list[Folder] = []
        self._started: list[str] = []
        """The folders in which a repository of its own was made."""

    def programs(self, line: Run) -> Sequence[Invocation]:
        """Each with its `folder`. Give the lines in their order."""
        top = Folder(line.roots[0], line.roots, line.home) if line.roots else Folder()
        start = self._start_of(line, top)
        # For each shell, the folders that it has been in.
        trails: dict[tuple[int, ...], list[Folder]] = {(): [start]}
        placed = []
        for run in invocations(line.command):
            around = (run.subshells[:depth] for depth in range(len(run.subshells), -1, -1))
            trail = next(trails[one] for one in around if one in trails)
            folder = trail[-1]
            if run.argv.program in ("cd", "pushd", "popd"):
                self._pushed += [folder] * (run.argv.program == "pushd")
                back = self._pushed.pop() if run.argv.program == "popd" and self._pushed else None
                folder = _after(run, trail, top, line.command) if back is None else back
                trails[run.subshells] = [trail[-1], folder]
            elif run.argv.program == "git":
                folder = self._for_git(run, folder, line.command)
            elif run.raw[:2] == ("env", "-C") and run.raw[2:]:
                folder = _moved_alone(run, folder, line.command)
            folder = self._judged(folder, start)
            placed.append(run if folder == run.folder else run._replace(folder=folder))
        self._left_in = trails[()][-1]
        return placed

    def _start_of(self, line: Run, top: Folder) -> Folder:
        if line.roots and line.cwd:
            return top.into(line.cwd)
        if self._left_in is None or self._left_in == top:
            return top
        # One client keeps its shell between lines, and another starts each at the root.
        return self._left_in._replace(sure=False)

    def _for_git(self, run: Invocation, folder: Folder, line: str) -> Folder:
        if run.raw[1:2] == ("-C",) and run.raw[2:]:
            folder = _moved_alone(run, folder, line)
        self._has_worktrees = self._has_worktrees or run.argv.is_git("worktree")
        if run.argv.is_git("init"):
            made = _into(folder, run.argv.words[1], run, line) if run.argv.words[1:] else folder
            self._started += [] if made.file(".") == "." else [f"{made.path}/"]
        return folder

    def _judged(self, folder: Folder, start: Folder) -> Folder:
        if folder.path == folder.root:
            return folder
        apart = folder.sure and folder.is_outside and not (self._has_worktrees or folder.is_worktree)
        # A repository around the place where the source says that the line starts is the project's.
        own = f"{start.path}/" if start.sure else ""
        started = any(f"{folder.path}/".startswith(one) and not own.startswith(one) for one in self._started)
        return folder._replace(foreign=apart or started)


def _moved_alone(run: Invocation, folder: Folder, line: str) -> Folder:
    """Where `-C` takes one program. Its output is still redirected from where the shell is."""
    moved = _into(folder, run.raw[2], run, line)
    return moved._replace(sure=moved.sure and not run.writes)


def _after(cd: Invocation, trail: list[Folder], top: Folder, line: str) -> Folder:
    target = next(iter(cd.argv.words), "-" if cd.argv.program == "popd" else "~")
    if target == "-":
        return trail[0] if trail[1:] else top._replace(sure=False)
    if "--show-toplevel" in cd.text:
        return _into(top, "." + target.removeprefix(UNKNOWN), cd, line)
    found = _into(trail[-1], target, cd, line)
    return found._replace(sure=False) if re.search(_MAY_NOT_RUN, line) else found


def _into(folder: Folder, target: str, run: Invocation, line: str) -> Folder:
    if UNKNOWN not in target:
        return folder.into(target)
    variable = re.search(r"\$[{(]?(\w+)", run.text)
    made_here = variable and re.search(rf"\b{variable[1]}=\W*mktemp", line)
    if made_here or re.search(_IS_TEMPORARY, f"{target} {variable[1] if variable else run.text}"):
        return folder.into(f"/tmp/{UNKNOWN}")
    return folder.into(target)._replace(sure=False)
