"""The Check, and its data form: what the store keeps and what a user writes by hand."""

import json
from collections.abc import Mapping
from dataclasses import Field, fields
from typing import Any

from hypodb.checks.kinds import KINDS, All, Check
from hypodb.checks.vocabulary import is_name
from hypodb.errors import HypodbError

__all__ = ["Check", "fingerprint", "from_data", "to_data"]

_GLOB_FIELDS = ("scope", "paths", "except_paths", "requires", "files", "must_match", "changes")
_FILE_FIELDS = tuple(item.name for item in fields(Check))


def to_data(check: Check) -> dict[str, Any]:
    """Fields at their defaults are left out, so a field added later does not change an old fingerprint."""
    data: dict[str, Any] = {"kind": check.kind}
    for item in sorted(fields(check), key=lambda item: item.name in _FILE_FIELDS):
        value = getattr(check, item.name)
        if value == item.default:
            continue
        if isinstance(value, tuple):
            value = [to_data(entry) if isinstance(entry, Check) else entry for entry in value]
        data[item.name] = value
    return data


def fingerprint(check: Check) -> str:
    import hashlib

    return hashlib.sha256(json.dumps(to_data(check), sort_keys=True).encode()).hexdigest()[:16]


def from_data(data: Mapping[str, Any], *, thorough: bool = True) -> Check:
    """Without `thorough`, patterns and globs are taken on trust, which spares a hook two slow imports."""
    kind = _kind(data)
    known = {item.name: item for item in fields(kind) if kind is not All or item.name == "checks"}
    for key in data:
        if key != "kind" and key not in known:
            raise HypodbError(f"A `{kind.kind}` check has no field `{key}`", f"Use one of: {', '.join(known)}.")
    values = {key: _value(known[key], value, thorough) for key, value in data.items() if key != "kind"}
    for group in kind.needs:
        if not any(values.get(name) for name in group):
            wanted = " or ".join(f"`{name}`" for name in group)
            raise HypodbError(f"A `{kind.kind}` check needs {wanted}", "Add it to the check.")
    return kind(**values)


def _kind(data: object) -> type[Check]:
    remedy = f"Set `kind` to one of: {', '.join(kind.kind for kind in KINDS)}."
    if not isinstance(data, Mapping):
        raise HypodbError("A check must be a table with a `kind`", remedy)
    for kind in KINDS:
        if kind.kind == data.get("kind"):
            return kind
    cause = f"A check's `kind` cannot be {data['kind']!r}" if "kind" in data else "A check has no `kind`"
    raise HypodbError(cause, remedy)


def _value(item: Field[Any], value: object, thorough: bool) -> Any:
    if item.name == "checks":
        if not isinstance(value, list | tuple):
            raise _wrong(item, value, "Give a list of checks.")
        return tuple(from_data(entry, thorough=thorough) for entry in value)
    if isinstance(item.default, tuple):
        entries = value if isinstance(value, list | tuple) else [value]
        return tuple(_text(item, entry, thorough) for entry in entries)
    if isinstance(item.default, str):
        return _text(item, value, thorough)
    if isinstance(item.default, bool):
        if not isinstance(value, bool):
            raise _wrong(item, value, "Give true or false.")
    elif not isinstance(value, int) or isinstance(value, bool) or value < 1:
        raise _wrong(item, value, "Give a whole number above zero.")
    return value


def _text(item: Field[Any], value: object, thorough: bool) -> str:
    if not isinstance(value, str) or not value.strip():
        raise _wrong(item, value, "Give text in quotes.")
    choices, names = item.metadata.get("choices"), item.metadata.get("names")
    if choices and value not in choices:
        raise _wrong(item, value, f"Use one of: {', '.join(filter(None, choices))}.")
    if names and is_name(value) and value not in names:
        raise _wrong(item, value, f"The names that it knows are: {', '.join(names)}.")
    if thorough and item.metadata.get("pattern"):
        _require_pattern(item, value)
    if thorough and item.name in _GLOB_FIELDS:
        _require_glob(item, value)
    return value


def _require_pattern(item: Field[Any], value: str) -> None:
    from hypodb.checks.patterns import problem_with

    if problem := problem_with(value):
        raise _wrong(item, value, f"Correct the regular expression: {problem}.")


def _require_glob(item: Field[Any], value: str) -> None:
    from hypodb.checks.files import is_glob

    if not is_glob(value):
        raise _wrong(item, value, "Write it as in .gitignore, with `except_paths` in place of `!`.")


def _wrong(item: Field[Any], value: object, remedy: str) -> HypodbError:
    return HypodbError(f"A check's `{item.name}` cannot be {repr(value)[:60]}", remedy)
