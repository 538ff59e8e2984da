"""Reading a row whose values can be of any type, and noting what had to be mended."""

import base64
import json
import math
import re
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from hypodb.text import one_line, printable, shorten

_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_MOST = 10**9
_DEEPEST = 50
_MILLISECONDS_FROM = 10**11


class Cells:
    def __init__(self, row: object) -> None:
        plain = storable(row)
        self.data: dict[str, Any] = plain if isinstance(plain, dict) else {"value": plain}
        self.repairs: list[str] = []

    def raw(self, name: str) -> str:
        value = self.data.get(name)
        return "" if value is None else value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)

    def text(self, name: str) -> str:
        # Evidence is often a command's output, pasted with its colours.
        text = _COLOUR.sub("", self.raw(name)).replace("\r\n", "\n").rstrip("\0").strip()
        if printable(text) != text:
            self.repairs.append(f"control characters in `{name}` were replaced")
        return printable(text)

    def id(self, name: str) -> str:
        return one_line(self.raw(name))

    def word(self, name: str) -> str:
        return self.id(name).lower()

    def number(self, name: str) -> float | None:
        if not self.raw(name).strip():
            return None
        with suppress(ValueError):
            if math.isfinite(number := float(self.raw(name))):
                return number
        self._unusable(name, "a number")
        return None

    def count(self, name: str) -> int | None:
        number = self.number(name)
        if number is not None and not (number.is_integer() and 0 <= number <= _MOST):
            self._unusable(name, "a count")
            return None
        return None if number is None else int(number)

    def time(self, name: str) -> datetime | None:
        text = self.raw(name).strip()
        time = parse_time(text)
        if text and time is None:
            self._unusable(name, "a time")
        return time

    def _unusable(self, name: str, wanted: str) -> None:
        self.repairs.append(f"`{name}` is not {wanted} ({shorten(self.raw(name), 30)}), and was not used")


def parse_time(text: str) -> datetime | None:
    """ISO 8601, in UTC unless it says otherwise, or seconds or milliseconds since 1970."""
    with suppress(ValueError, OverflowError):
        time = datetime.fromisoformat(text)
        return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    with suppress(ValueError, OverflowError, OSError):
        if (number := float(text)) >= _MOST:
            return datetime.fromtimestamp(number / 1000 if number >= _MILLISECONDS_FROM else number, UTC)
    return None


def storable(value: object, depth: int = 0) -> Any:
    """The same value, in a form that a JSON column of any database takes."""
    if isinstance(value, dict | list) and depth > _DEEPEST:
        return json.dumps(value)
    if isinstance(value, dict):
        return {name: storable(inner, depth + 1) for name, inner in value.items()}
    if isinstance(value, list):
        return [storable(inner, depth + 1) for inner in value]
    if isinstance(value, bytes):
        try:
            return value.decode()
        except UnicodeDecodeError:
            return {"base64": base64.b64encode(value).decode()}
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value
