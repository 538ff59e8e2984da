"""A finished run's result waits in a file until the store has it, so that a failing store loses nothing paid for."""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from hypodb.workspace.git import Repository

_ROOM = b" " * 65536


class Spool:
    def __init__(self, repository: Repository, store_name: str) -> None:
        git = repository.git_folder(common=True)
        self._folder, self._usable = git / "hypodb", os.access(git, os.W_OK)
        self._prefix = f"run-{hashlib.sha256(os.fsencode(store_name)).hexdigest()[:12]}"

    def reserve(self, trial: int, arm: int) -> None:
        """Take the room before the run, since the disk may be full after it."""
        if self._usable:
            self._folder.mkdir(exist_ok=True)
            self._path(trial, arm).write_bytes(_ROOM)

    def put(self, trial: int, arm: int, entry: dict[str, Any]) -> bool:
        with suppress(OSError), self._path(trial, arm).open("r+b") as file:
            file.write(json.dumps(entry).encode())
            file.flush()
            return True
        return False

    def get(self, trial: int, arm: int) -> dict[str, Any] | None:
        """None where the run never finished."""
        with suppress(OSError, ValueError):
            return dict(json.loads(self._path(trial, arm).read_bytes()))
        return None

    def drop(self, trial: int, arm: int) -> None:
        with suppress(OSError):
            self._path(trial, arm).unlink()

    def __iter__(self) -> Iterator[tuple[int, int]]:
        """Each trial and arm that has a file."""
        for path in sorted(self._folder.glob(f"{self._prefix}-[0-9]*-[01].json")):
            *_, trial, arm = path.stem.split("-")
            yield int(trial), int(arm)

    def _path(self, trial: int, arm: int) -> Path:
        return self._folder / f"{self._prefix}-{trial}-{arm}.json"
