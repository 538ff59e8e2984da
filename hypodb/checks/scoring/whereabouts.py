"""Follows an episode's command lines from folder to folder."""

from collections.abc import Sequence

from hypodb.checks.shell.folders import Folder, top_of
from hypodb.checks.shell.parse import UNKNOWN, Invocation, invocations
from hypodb.episodes.episode import Run


class Shell:
    def __init__(self) -> None:
        self._left_in: Folder | None = None
        self._has_worktrees = False
        self._started: list[str] = []
        """The folders in which a repository of its own was made."""

    def programs(self, line: Run) -> Sequence[Invocation]:
        """Each with its `folder`. Give the lines in their order."""
        folders: dict[tuple[int, ...], Folder] = {(): self._start_of(line)}
        placed = []
        for run in invocations(line.command):
            around = (run.subshells[:depth] for depth in range(len(run.subshells), -1, -1))
            folder = next(folders[one] for one in around if one in folders)
            if run.argv.program in ("cd", "pushd", "popd"):
                folder = folders[run.subshells] = self._after(run, folder, line)
            elif run.argv.program == "git":
                folder = self._for_git(run, folder)
            placed.append(run if folder == run.folder else run._replace(folder=folder))
        self._left_in = folders[()]
        return placed

    def _start_of(self, line: Run) -> Folder:
        if line.root and line.cwd:
            return self._into(top_of(line.root), line.cwd)
        if self._left_in is None or self._left_in.path == self._left_in.root:
            return top_of(line.root)
        # One client keeps its shell between lines, and another starts each at the root.
        return self._left_in._replace(sure=False)

    def _after(self, cd: Invocation, folder: Folder, line: Run) -> Folder:
        target = next(iter(cd.argv.words), "-" if cd.argv.program == "popd" else "~")
        if target == "-" or (UNKNOWN in target and "--show-toplevel" in cd.text):
            return top_of(line.root)._replace(sure=target != "-")
        if UNKNOWN in target:
            scratch = folder.foreign or "mktemp" in line.command or "tmp" in cd.text.lower()
            return self._into(top_of(line.root), "/tmp/-") if scratch else folder._replace(sure=False)
        return self._into(folder, target)

    def _for_git(self, run: Invocation, folder: Folder) -> Folder:
        if run.raw[1:2] == ("-C",) and run.raw[2:]:
            folder = folder._replace(sure=False) if UNKNOWN in run.raw[2] else self._into(folder, run.raw[2])
        self._has_worktrees = self._has_worktrees or run.argv.is_git("worktree")
        if run.argv.is_git("init"):
            made = folder.into(run.argv.words[-1]) if run.argv.words[1:] and not run.argv.has("-b") else folder
            self._started += [f"{made.path}/"] if made.path != made.root else []
        return self._into(folder, ".")

    def _into(self, folder: Folder, target: str) -> Folder:
        found = folder.into(target)
        apart = found.is_outside and not (self._has_worktrees or found.is_worktree)
        return found._replace(foreign=apart or f"{found.path}/".startswith(tuple(self._started)))
