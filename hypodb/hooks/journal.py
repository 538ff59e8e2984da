"""What a session has done so far, as the hook saw it.

A client's transcript may be switched off and is written late, so the hook keeps a record of its own.
"""

# ruff: noqa: PTH103, PTH108, PTH110, PTH112, PTH113, PTH116, PTH118, PTH120, PTH208
# pathlib is slow to import.

import json
import os
import re
import time
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from hypodb.episodes.episode import Edit, Read, Run, Step
from hypodb.hooks.changes import text_at
from hypodb.hooks.location import read_bytes, state_folder

_KEPT_SECONDS = 14 * 86400
_LONGEST_NAME = 240


class Past(NamedTuple):
    steps: list[Step]
    whole: bool
    """It reaches back to the session's start, so what is not among the steps did not happen."""


class Journal:
    """One folder a session: a log of rows, and a copy of each file as it was before this turn first touched it."""

    def __init__(self, root: str, session: str, transcript: str = "") -> None:
        self._root, self._transcript = root, transcript
        self._folder = os.path.join(state_folder(root), "sessions", re.sub(r"\W", "-", session)[:100])
        self._known = bool(session)

    def start(self, commit: str | None) -> None:
        self._append([["start", commit]])
        self._prune()

    def record(self, steps: Sequence[Step]) -> None:
        self._append([self._row(step) for step in steps])

    def keep(self, paths: Iterable[str]) -> None:
        for path in paths:
            name = "file-" + path.replace("%", "%25").replace("/", "%2F")
            if len(os.fsencode(name)) <= _LONGEST_NAME and not os.path.exists(os.path.join(self._folder, name)):
                self._write(name, json.dumps([path, text_at(self._root, path)]), os.O_TRUNC)

    def kept(self) -> dict[str, str | None]:
        return dict(row for name in self._copies() for row in _rows(read_bytes(self._folder, name)))

    def forget_files(self) -> None:
        for name in self._copies():
            os.unlink(os.path.join(self._folder, name))

    def end_turn(self) -> None:
        self.forget_files()
        self._append([["turn"]])

    @property
    def first_commit(self) -> str | None:
        return next((row[1] for row in self._log if row[0] == "start"), None)

    @property
    def has_seen_work(self) -> bool:
        return any(row[0] != "start" for row in self._log)

    def this_turn(self) -> list[Step]:
        ended = max((at for at, row in enumerate(self._log) if row[0] == "turn"), default=0)
        return self._steps(self._log[ended:])

    @cached_property
    def past(self) -> Past:
        """A session that began before the hook was there has only its transcript to tell of that time."""
        steps = self._steps(self._log)
        if self._log and self._log[0][0] == "start":
            return Past(steps, True)
        earlier = self.transcribed()
        return Past([*(earlier or ()), *steps], earlier is not None)

    def transcribed(self) -> list[Step] | None:
        if not os.path.isfile(self._transcript):
            return None
        from hypodb.hooks.transcript import read_steps

        return read_steps(self._transcript, self._root)

    @cached_property
    def _log(self) -> list[Any]:
        return _rows(read_bytes(self._folder, "log")) if self._known else []

    def _row(self, step: Step) -> list[Any]:
        if isinstance(step, Run):
            return ["run", step.command]
        return ["read", step.path] if isinstance(step, Read) else ["edit", step.path, self._stamp(step.path)]

    def _steps(self, rows: Sequence[Any]) -> list[Step]:
        """A call is recorded before it is made. An edit that left its file untouched was refused, or failed."""
        steps: list[Step] = []
        later: dict[str, str] = {}
        for kind, *values in reversed(rows):
            if kind == "edit":
                path, stamp = values
                steps += [Edit(path)] if stamp != (later.get(path) or self._stamp(path)) else []
                later[path] = stamp
            elif kind in ("run", "read"):
                steps.append((Run if kind == "run" else Read)(values[0]))
        return steps[::-1]

    def _stamp(self, path: str) -> str:
        try:
            found = os.stat(os.path.join(self._root, path))
        except OSError:
            return "none"
        return f"{found.st_mtime_ns} {found.st_size}"

    def _copies(self) -> list[str]:
        names = os.listdir(self._folder) if self._known and os.path.isdir(self._folder) else []
        return sorted(name for name in names if name.startswith("file-"))

    def _append(self, rows: Sequence[Any]) -> None:
        # One write in append mode, so that calls made side by side do not mix their rows.
        self._write("log", "".join(f"\n{json.dumps(row)}" for row in rows), os.O_APPEND)

    def _write(self, name: str, text: str, mode: int) -> None:
        if self._known and text:
            os.makedirs(self._folder, 0o700, exist_ok=True)
            file = os.open(os.path.join(self._folder, name), os.O_WRONLY | os.O_CREAT | mode, 0o600)
            try:
                os.write(file, text.encode())
            finally:
                os.close(file)

    def _prune(self) -> None:
        for session in os.scandir(os.path.dirname(self._folder)) if self._known else ():
            if all(time.time() - file.stat().st_mtime > _KEPT_SECONDS for file in (session, *os.scandir(session))):
                import shutil

                shutil.rmtree(session, ignore_errors=True)


def _rows(data: bytes | None) -> list[Any]:
    rows = []
    for line in filter(None, (data or b"").split(b"\n")):
        try:
            rows.append(json.loads(line))
        except ValueError:
            continue  # The process that wrote it was stopped half-way.
    return rows
