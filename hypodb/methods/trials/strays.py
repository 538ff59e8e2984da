"""A process keeps its workspaces in one locked folder, so that a dead one's can be told from a living one's."""

import fcntl
import os
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from hypodb.workspace.checkout import remove_folder

# An agent can see the path, so neither name says what the folder is for.
_PREFIX = "work-"
_MARK = ".held-by-lock"


@contextmanager
def owned_folder(root: Path) -> Iterator[Path]:
    """A new folder for workspaces. Those that dead processes left are removed first."""
    sweep(root)
    folder = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=root))
    with _opened(folder) as handle:
        try:
            fcntl.flock(handle, fcntl.LOCK_EX)
            (folder / _MARK).touch()
            yield folder
        finally:
            clear_away(folder)


def sweep(root: Path) -> None:
    for stray in stray_folders(root):
        clear_away(stray)


def stray_folders(root: Path) -> list[Path]:
    """This user's folders whose process has died."""
    found = []
    for folder in sorted(root.glob(f"{_PREFIX}*")):
        with suppress(OSError), _opened(folder) as handle:
            if os.fstat(handle).st_uid == os.geteuid() and (folder / _MARK).exists():
                fcntl.flock(handle, fcntl.LOCK_SH | fcntl.LOCK_NB)
                found.append(folder)
    return found


def clear_away(folder: Path) -> None:
    """The mark goes last, so that a removal which is cut short is finished by the next."""
    with suppress(OSError):
        for inner in (path for path in folder.iterdir() if path.is_dir() and not path.is_symlink()):
            inner.chmod(stat.S_IRWXU)
            remove_folder(inner)
        remove_folder(folder)


@contextmanager
def _opened(folder: Path) -> Iterator[int]:
    handle = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
    try:
        yield handle
    finally:
        os.close(handle)
