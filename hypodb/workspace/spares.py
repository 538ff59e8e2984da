"""Handing a finished workspace's untouched files on to the next one.

Writing and deleting every file is most of what a run costs in a large project. A file is kept only if it belongs to
the base tree and its change time, which no program can set back, shows that nothing has touched it since checkout.
"""

import os
import posixpath
import shutil
import uuid
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from hypodb.workspace.git import Repository


def take_spare(pool: Path, target: Path) -> bytes | None:
    """Move spare files to `target`, and return the index that describes them."""
    for spare in pool.glob("spare-*"):
        with suppress(FileNotFoundError):  # Another run took it first.
            spare.rename(target)
            index = (target / ".git").read_bytes()
            (target / ".git").unlink()
            return index
    return None


class Pristine:
    """A workspace just after checkout."""

    def __init__(self, repository: Repository, own: Collection[str]) -> None:
        """`own` are the paths that this workspace does not share with others of its base."""
        self._root = repository.root
        index = self._root / ".git/index"
        self._index, self._time, self._mode = index.read_bytes(), index.stat().st_ctime_ns, self._root.stat().st_mode
        self._files = set(repository.paths("ls-files", "-z")).difference(own)
        # Renaming a folder leaves the change times of its files alone, so folders are known by their inodes.
        self._inodes: dict[str, int] = {}
        for path in self._files:
            while (path := posixpath.dirname(path)) and path not in self._inodes:
                self._inodes[path] = (self._root / path).lstat().st_ino

    def give_back(self, pool: Path) -> None:
        """If anything goes wrong, the workspace is simply not handed on."""
        with suppress(OSError):
            self._prune(str(self._root), "")
            (self._root / ".git").write_bytes(self._index)
            self._root.rename(pool / f"spare-{uuid.uuid4().hex}")

    def _prune(self, folder: str, prefix: str) -> None:
        if os.lstat(folder).st_mode != self._mode:
            raise OSError(f"{folder} is no longer the folder that was checked out")
        with os.scandir(folder) as listing:
            entries = list(listing)
        for entry in entries:
            path = prefix + entry.name
            if not entry.is_dir(follow_symlinks=False):
                if path not in self._files or entry.stat(follow_symlinks=False).st_ctime_ns >= self._time:
                    Path(entry).unlink()
            elif entry.stat(follow_symlinks=False).st_ino == self._inodes.get(path):
                self._prune(entry.path, f"{path}/")
            else:
                shutil.rmtree(entry)
