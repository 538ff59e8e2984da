"""Lenient reading of clients' JSON, whose shape changes between releases: a field of the wrong type reads as empty."""

import json
from typing import Any

Row = dict[str, Any]


def parse(line: str | bytes) -> Row | None:
    try:
        value = json.loads(line)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None


def mapping(value: object) -> Row:
    return value if isinstance(value, dict) else {}


def mappings(value: object) -> list[Row]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def string(value: object) -> str:
    return value if isinstance(value, str) else ""


def amount(value: object) -> float | None:
    """A count or a price: a finite number that is not negative."""
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value < 1e15:
        return None
    return float(value)


def total(row: Row, *names: str) -> int:
    return int(sum(amount(row.get(name)) or 0 for name in names))


def text(content: object) -> str:
    """The text of a message, given as a string or as blocks."""
    return content if isinstance(content, str) else "\n".join(string(block.get("text")) for block in mappings(content))
