"""Writing files so that a crash leaves the old content or the new, never a part."""

import os
import shutil
from pathlib import Path

from hypodb.errors import HypodbError


def write_atomically(path: Path, data: bytes) -> None:
    """Replace a file's content. A link is written through, and the file keeps its mode."""
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    if target.exists() and not os.access(target, os.W_OK):
        raise HypodbError(f"Cannot write {path}: it is read-only", "Make it writable and try again.")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            try:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
                if target.exists():
                    shutil.copymode(target, draft)
                draft.replace(target)
            finally:
                draft.unlink(missing_ok=True)
    except OSError as error:
        remedy = "Check the folder's permissions and free space, then try again."
        raise HypodbError(f"Cannot write {path}: {error.strerror}", remedy) from error
