"""Writing files so that a crash leaves the old content or the new, never a part."""

import os
import re
import shutil
from contextlib import suppress
from pathlib import Path

from hypodb.errors import HypodbError


def write_atomically(path: Path, data: bytes) -> None:
    """Replace a file's content. A link is written through, and the file keeps its mode."""
    target = path.resolve()
    temporary = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    if target.exists() and not os.access(target, os.W_OK):
        raise HypodbError(f"Cannot write {path}: it is read-only", "Make it writable and try again.")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        remove_leftovers(target)
        with temporary.open("wb") as file:
            try:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
                if target.exists():
                    shutil.copymode(target, temporary)
                temporary.replace(target)
            finally:
                temporary.unlink(missing_ok=True)
    except OSError as error:
        remedy = "Check the folder's permissions and free space, then try again."
        raise HypodbError(f"Cannot write {path}: {error.strerror}", remedy) from error


def remove_file(path: Path, root: Path) -> None:
    """Remove a file, and the folders below the root that this leaves empty."""
    path.unlink(missing_ok=True)
    with suppress(OSError):
        for folder in path.parents[: len(path.relative_to(root).parts) - 1]:
            folder.rmdir()


def remove_leftovers(path: Path) -> None:
    """Clear away what a writer that was killed left beside a file."""
    pattern = re.compile(rf"\.{re.escape(path.name)}\.(\d{{1,9}})\.tmp")
    with suppress(OSError):
        for other in path.parent.iterdir():
            if (found := pattern.fullmatch(other.name)) and not _is_running(int(found[1])):
                other.unlink(missing_ok=True)


def _is_running(pid: int) -> bool:
    import psutil

    return psutil.pid_exists(pid)


def require_writable(path: Path, name: str) -> None:
    folder = next(parent for parent in path.parents if parent.exists())
    if not folder.is_dir():
        raise HypodbError(f"Cannot write {name}: {folder.name} is not a folder", "Move it aside and try again.")
    if not os.access(folder, os.W_OK) or (path.exists() and not os.access(path, os.W_OK)):
        raise HypodbError(f"Cannot write {name}: it or its folder is read-only", "Make it writable and try again.")
