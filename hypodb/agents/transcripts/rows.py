"""The rows of a transcript, one at a time, with only the fields that a reader asks for."""

from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import IO, Any

import msgspec

from hypodb.agents import fields
from hypodb.agents.fields import Row
from hypodb.text import count

MAX_ROW_BYTES = 32 * 1024 * 1024


class Notes:
    """What could not be read."""

    def __init__(self) -> None:
        self.faults: Counter[str] = Counter()
        self.errors: list[str] = []

    def __bool__(self) -> bool:
        return bool(self.faults or self.errors)

    def lines(self) -> list[str]:
        cut = ["it ends in the middle of a row"] if self.faults["cut"] else []
        skipped = [
            f"{count(self.faults[kind], f'{kind} row')} skipped"
            for kind in ("unreadable", "oversized")
            if self.faults[kind]
        ]
        return [*self.errors, *cut, *skipped]


def rows(path: Path, shape: type, notes: Notes, buffer: int = 1 << 18) -> Iterator[Row]:
    """`shape` is a TypedDict. Most of a transcript's bytes are in fields that it does not name, and are never built."""
    decode = _decoder(shape).decode
    try:
        with path.open("rb", buffering=buffer) as file:
            for line in _lines(file, notes):
                try:
                    row = decode(line)
                except (ValueError, RecursionError, msgspec.MsgspecError):
                    # A field has changed its type, or holds half of a surrogate pair, which `json` lets through.
                    row = fields.parse(line.decode(errors="replace"))
                if row is not None:
                    yield row
                elif line.strip():
                    notes.faults["unreadable" if line.endswith(b"\n") else "cut"] += 1
    except OSError as error:
        notes.errors.append(f"{path.name} cannot be read: {error.strerror}")


def moment(timestamp: object) -> datetime | None:
    try:
        found = datetime.fromisoformat(fields.string(timestamp))
        return found.astimezone(UTC) if found.tzinfo else found.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None


@cache
def _decoder(shape: type) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(shape)


def _lines(file: IO[bytes], notes: Notes) -> Iterator[bytes]:
    while line := file.readline(MAX_ROW_BYTES):
        if len(line) < MAX_ROW_BYTES or line.endswith(b"\n"):
            yield line
            continue
        notes.faults["oversized"] += 1
        while line and not line.endswith(b"\n"):
            line = file.readline(1 << 20)
