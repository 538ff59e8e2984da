"""The folder that a program works in, as far as the command lines show it."""

import posixpath
import re
from typing import NamedTuple

_UNNAMED_ROOT = "/\0/\0"
_SCRATCH = r"(?:/private)?/(?:tmp|var/tmp|var/folders)(?:/|$)"
_WORKTREE = r"(?:^|/)\.?worktrees/"


class Folder(NamedTuple):
    path: str = _UNNAMED_ROOT
    root: str = _UNNAMED_ROOT
    """Of the checkout that the episode's edits are in."""
    sure: bool = True
    """Otherwise `path` or `root` is only the likeliest."""
    named: bool = False
    """The source gave `root`."""
    foreign: bool = False
    """What git does here is done to another project, or to a scratch repository."""

    def file(self, name: str) -> str | None:
        """A name that a command gives, as a path from the root. None where it lies in no checkout or in another."""
        path, root = f"{self._full(name)}/", f"{self.root.rstrip('/')}/"
        inside = path[len(root) : -1] or "."
        return inside if path.startswith(root) and not re.search(_WORKTREE, inside) else None

    def into(self, target: str) -> "Folder":
        path = self._full(target)
        may_be_root = target.startswith("/") or (self.root != _UNNAMED_ROOT and self.root.startswith(f"{path}/"))
        if may_be_root and not self.named and not re.search(f"^{_SCRATCH}|{_WORKTREE}", path):
            # Agents often start a line by going to the checkout's own folder, by its full path.
            return Folder(path, path, sure=False)
        return self._replace(path=path, sure=self.sure or (self.named and target.startswith("/")))

    def _full(self, name: str) -> str:
        return posixpath.normpath(posixpath.join(self.path, f"/{name}" if name.startswith("~") else name))

    @property
    def is_outside(self) -> bool:
        return self.file(".") is None

    @property
    def is_worktree(self) -> bool:
        return bool(re.search(_WORKTREE, self.path))


def top_of(root: str) -> Folder:
    """`root` is empty where the source does not say where the checkout is."""
    return Folder(root, root, named=True) if root else Folder()
