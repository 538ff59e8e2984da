"""The folder that a program works in, as far as the command lines show it."""

import posixpath
import re
from typing import NamedTuple

_UNNAMED_ROOT = "/\0/\0"
_SCRATCH = r"(?:/private)?/(?:tmp|var/tmp|var/folders)(?:/|$)"
_AGENTS_WORKTREE = r"^\.(?:claude/)?worktrees/[^/]+(?:/|$)"
_WORKTREE = r"(?:^|/)\.?worktrees/"


def is_scratch(path: str) -> bool:
    return bool(re.match(_SCRATCH, path))


class Folder(NamedTuple):
    path: str = _UNNAMED_ROOT
    roots: tuple[str, ...] = ()
    """The project's checkouts, with the one that the work is in first. Empty where the source does not name them."""
    home: str = ""
    guess: str = _UNNAMED_ROOT
    """What stands for the root where none is named."""
    sure: bool = True
    """Otherwise `path` or `guess` is only the likeliest."""
    foreign: bool = False
    """What git does here is done to another project, or to a scratch repository."""

    @property
    def root(self) -> str:
        return self.roots[0] if self.roots else self.guess

    def file(self, name: str) -> str | None:
        """A name that a command gives, as a path from its checkout's root. None where it lies in none."""
        path = self._full(name)
        found = (_below(root, path) for root in sorted(self.roots, key=len, reverse=True) or [self.guess])
        inside = next(filter(None, found), None)
        return inside and (re.sub(_AGENTS_WORKTREE, "", inside) or ".")

    def into(self, target: str) -> "Folder":
        path = self._full(target)
        given_whole = target.startswith(("/", "~"))
        above = self.guess != _UNNAMED_ROOT and self.guess.startswith(f"{path}/")
        unplaced = path.startswith("/~") or (not self.roots and (given_whole or above))
        if unplaced and not is_scratch(path) and not re.search(_WORKTREE, path):
            # Agents often start a line by going to the checkout's own folder, by its full path.
            return self._replace(path=self.root if self.roots else path, guess=path, sure=False)
        return self._replace(path=path, sure=self.sure or given_whole)

    def _full(self, name: str) -> str:
        if name.startswith("~"):
            name = f"{self.home}{name[1:]}" if self.home and name[1:2] in "/" else f"/{name}"
        return posixpath.normpath(posixpath.join(self.path, name))

    @property
    def is_outside(self) -> bool:
        """It lies in no checkout of the project, or in none that is known."""
        return self.file(".") is None

    @property
    def is_another_checkout(self) -> bool:
        """Which is on a branch of its own."""
        inside = _below(self.root, self.path)
        nested = any(_below(root, self.path) and len(root) > len(self.root) for root in self.roots)
        return not inside or nested or bool(re.match(_WORKTREE, inside.removeprefix(".claude/")))

    @property
    def is_worktree(self) -> bool:
        return bool(re.search(_WORKTREE, self.path))


def _below(root: str, path: str) -> str | None:
    root = f"{root.rstrip('/')}/"
    return f"{path}/"[len(root) : -1] or "." if f"{path}/".startswith(root) else None
