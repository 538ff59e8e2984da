"""The graduated checks, in the file that a team commits."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from hypodb.checks.check import Check, from_data, to_data
from hypodb.errors import HypodbError
from hypodb.hooks.location import HOOKS

_VERSION = 1
MODES = ("block", "advise", "off")


class Enforced(NamedTuple):
    rule: str
    check: Check
    mode: str = "block"
    id: str = ""
    """Its id in the store of whoever accepted it. Another store may number it differently."""
    source: str = ""

    def to_data(self) -> dict[str, Any]:
        named = {"id": self.id, "rule": self.rule, "source": self.source, "mode": self.mode}
        return {key: value for key, value in named.items() if value} | {"check": to_data(self.check)}


def read_entries(data: bytes | None) -> list[dict[str, Any]]:
    """The entries as they are written, with any fields that a person or a later release has added."""
    try:
        table = {"rules": []} if data is None else json.loads(data)
    except (ValueError, RecursionError) as error:
        raise HypodbError(f"{HOOKS} is not valid JSON: {error}", "Correct it, or restore it from git.") from error
    entries = table.get("rules") if isinstance(table, dict) else None
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise HypodbError(f"{HOOKS} has no list of `rules`", "Correct it, or restore it from git.")
    if table.get("version", _VERSION) != _VERSION:
        raise HypodbError(f"{HOOKS} was written by a newer hypodb", "Upgrade hypodb.")
    return entries


def write_entries(entries: Sequence[dict[str, Any]]) -> bytes:
    return (json.dumps({"version": _VERSION, "rules": entries}, indent=2, ensure_ascii=False) + "\n").encode()


def load(data: bytes | None, *, thorough: bool = True) -> tuple[list[Enforced], list[HypodbError]]:
    """The rules that are switched on, and the faults of those that cannot be read. One fault spoils no other rule."""
    rules, faults = [], []
    for number, entry in enumerate(read_entries(data), 1):
        mode = entry.get("mode", "block")
        try:
            if mode not in MODES:
                raise HypodbError(f"`mode` cannot be {mode!r}", f"Use one of: {', '.join(MODES)}.")
            if mode != "off":
                rule, label, source = (str(entry.get(key) or "") for key in ("rule", "id", "source"))
                rules.append(Enforced(rule, from_data(entry.get("check", {}), thorough=thorough), mode, label, source))
        except HypodbError as error:
            faults.append(HypodbError(f"{HOOKS}, rule {number}: {error.cause}", error.remedy))
    return rules, faults
