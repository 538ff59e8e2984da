"""The rows of a transcript, one at a time, with only the fields that a reader asks for."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import IO, TypeVar

import msgspec

from hypodb.agents import fields
from hypodb.agents.shapes import DECODE_ERRORS, reshape
from hypodb.text import count

MAX_ROW_BYTES = 32 * 1024 * 1024
T = TypeVar("T")


class Notes:
    """What could not be read."""

    def __init__(self) -> None:
        self.faults: Counter[str] = Counter()
        self.errors: list[str] = []

    def __bool__(self) -> bool:
        return bool(self.lines())

    def lines(self) -> list[str]:
        cut = ["it ends in the middle of a row"] if self.faults["cut"] else []
        skipped = [
            f"{count(self.faults[kind], f'{kind} row')} skipped"
            for kind in ("unreadable", "oversized")
            if self.faults[kind]
        ]
        return [*self.errors, *cut, *skipped]


def rows(
    path: Path,
    shape: type[T],
    notes: Notes,
    *,
    wanted: Collection[str] = (),
    skip: re.Pattern[bytes] | None = None,
    buffer: int = 1 << 18,
) -> Iterator[T]:
    """Each row that fits the shape. One that does not fit is a fault only if its type is `wanted`.

    `skip` matches the start of rows that are of no use. It only saves time: a row that it misses is decoded.
    """
    decode = msgspec.json.Decoder(shape).decode
    try:
        with path.open("rb", buffering=buffer) as file:
            while line := file.readline(MAX_ROW_BYTES):
                if skip and skip.match(line) and line.endswith(b"}\n"):
                    continue
                try:
                    row: T | None = decode(line)
                except DECODE_ERRORS:
                    row = _salvage(line, file, shape, wanted, notes)
                if row is not None:
                    yield row
    except OSError as error:
        notes.errors.append(f"{path.name} cannot be read: {error.strerror}")


def moment(timestamp: object) -> datetime | None:
    try:
        found = datetime.fromisoformat(fields.string(timestamp))
        return found.astimezone(UTC) if found.tzinfo else found.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None


def _salvage(line: bytes, file: IO[bytes], shape: type[T], wanted: Collection[str], notes: Notes) -> T | None:
    if len(line) == MAX_ROW_BYTES and not line.endswith(b"\n"):
        notes.faults["oversized"] += 1
        while line and not line.endswith(b"\n"):
            line = file.readline(1 << 20)
        return None
    if (loose := fields.parse(line.decode(errors="replace"))) is None:
        notes.faults["unreadable" if line.endswith(b"\n") else "cut"] += bool(line.strip())
        return None
    row = reshape(loose, shape)
    kind = fields.mapping(loose.get("payload")).get("type") or loose.get("type")
    notes.faults["unreadable"] += row is None and fields.string(kind) in wanted
    return row
