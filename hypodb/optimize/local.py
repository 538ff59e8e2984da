"""What only this checkout knows of its newest run.

The commands and the agent are kept in git's own folder, which no clone copies and no team shares. So `--resume` starts
nothing but what this user named, and a secret in a command stays out of the store.
"""

import fcntl
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import msgspec

from hypodb.errors import HypodbError
from hypodb.optimize.settings import Settings
from hypodb.workspace.checkout import remove_folder
from hypodb.workspace.files import write_atomically
from hypodb.workspace.git import Repository

FOLDER_PREFIX = "optimize-"
_LOCK_SECONDS = 3


@dataclass(frozen=True)
class Saved:
    token: str
    """Names the run in the store, once its pre-flight has passed."""
    settings: Settings
    folder: str = ""
    """Where its copies are. It is written before the folder is made, so that none is ever forgotten."""


def load(repository: Repository) -> Saved | None:
    try:
        return msgspec.json.decode(_path(repository).read_bytes(), type=Saved)
    except (FileNotFoundError, msgspec.DecodeError):
        return None


def save(repository: Repository, saved: Saved | None) -> None:
    if saved:
        write_atomically(_path(repository), msgspec.json.encode(saved))
    else:
        _path(repository).unlink(missing_ok=True)


def remove_copies(saved: Saved | None) -> None:
    if saved and Path(saved.folder).name.startswith(FOLDER_PREFIX):
        remove_folder(Path(saved.folder))


def stray_folder(repository: Repository) -> Path | None:
    """The copies of a run that was killed."""
    saved = load(repository)
    if not (saved and saved.folder and Path(saved.folder).exists()):
        return None
    with _path(repository).with_suffix(".lock").open("ab") as lock:
        return Path(saved.folder) if _take(lock) else None


@contextmanager
def sole_run(repository: Repository) -> Iterator[IO[bytes]]:
    """Two runs would spoil each other's timings and logs. The lock ends with the last process that has it open."""
    path = _path(repository).with_suffix(".lock")
    path.parent.mkdir(exist_ok=True)
    with path.open("ab") as lock:
        deadline = time.monotonic() + _LOCK_SECONDS
        while not _take(lock):
            if time.monotonic() > deadline:
                raise HypodbError("Another `hypodb optimize` is running in this checkout", "Wait for it, or stop it.")
            time.sleep(0.05)
        yield lock


def _take(lock: IO[bytes]) -> bool:
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _path(repository: Repository) -> Path:
    return repository.git_folder() / "hypodb/optimize.json"
