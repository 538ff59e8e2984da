"""Adding to and taking from a JSON document in place, so that the rest of its text stays as it was written."""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

Route = Sequence[str | int]

_GAP = re.compile(r"[\s,:]*")


class _Member(NamedTuple):
    key: str | int
    start: int
    value: int
    end: int


def append(text: str, route: Route, key: str | None, value: object) -> str:
    """Add a last member to the object, or with no key to the array, that the route leads to."""
    opening = _find(text, route)
    members, closing = _members(text, opening)
    label = "" if key is None else f"{json.dumps(key)}: "
    if members and "\n" not in text[opening : members[0].start]:
        return f"{text[: members[-1].end]}, {label}{json.dumps(value)}{text[members[-1].end :]}"
    newline = "\r\n" if "\r\n" in text else "\n"
    unit = found[1] if (found := re.search(r"\n([ \t]+)\S", text)) else "  "
    outer = _indent_at(text, opening)
    inner = _indent_at(text, members[0].start) if members else outer + unit
    entry = f"\n{label}{json.dumps(value, indent=unit)}".replace("\n", newline + inner)
    if members:
        return f"{text[: members[-1].end]},{entry}{text[members[-1].end :]}"
    return f"{text[: opening + 1]}{entry}{newline}{outer}{text[closing:]}"


def remove(text: str, route: Route) -> str:
    opening = _find(text, route[:-1])
    members, closing = _members(text, opening)
    at = max(at for at, member in enumerate(members) if member.key == route[-1])
    if len(members) == 1:
        return text[: opening + 1] + text[closing:]
    start, end = (members[at - 1].end, members[at].end) if at else (members[0].start, members[1].start)
    return text[:start] + text[end:]


def _find(text: str, route: Route) -> int:
    at = _skip(text, 0)
    for key in route:
        # Of two members with one key, every reader takes the last.
        at = [member.value for member in _members(text, at)[0] if member.key == key][-1]
    return at


def _members(text: str, opening: int) -> tuple[list[_Member], int]:
    """What a container holds, and where it closes. The text must be valid JSON."""
    decode, members = json.JSONDecoder().raw_decode, list[_Member]()
    start = _skip(text, opening + 1)
    while text[start] not in "]}":
        key, value = decode(text, start) if text[opening] == "{" else (len(members), start)
        value = _skip(text, value)
        members.append(_Member(key, start, value, decode(text, value)[1]))
        start = _skip(text, members[-1].end)
    return members, start


def _skip(text: str, at: int) -> int:
    gap = _GAP.match(text, at)
    return gap.end() if gap else at


def _indent_at(text: str, at: int) -> str:
    line = text[text.rfind("\n", 0, at) + 1 : at]
    return line[: len(line) - len(line.lstrip())]
