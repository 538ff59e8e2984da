"""Episodes that a user writes, one JSON object a line."""

import json
from collections.abc import Iterable, Iterator
from itertools import filterfalse
from pathlib import PurePosixPath
from typing import Any, TypeVar

from hypodb.episodes.episode import Edit, Episode, Hunk, Read, Run, Step
from hypodb.errors import HypodbError

_EXAMPLE = '{"steps": [{"edit": "a.py", "added": "x = 1"}, {"run": "pytest"}], "commits": ["fix: a"]}'
_TYPE_NAMES: dict[type, str] = {str: "string", bool: "boolean", list: "list"}
T = TypeVar("T")


def parse_episodes(lines: Iterable[str]) -> Iterator[Episode]:
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            yield _episode(json.loads(line))
        except (ValueError, RecursionError) as error:
            cause = f"it is not JSON ({error.msg})" if isinstance(error, json.JSONDecodeError) else error
            raise HypodbError(f"Line {number} is no episode: {cause}", f"Write one a line, like {_EXAMPLE}") from error


def _episode(data: object) -> Episode:
    if not isinstance(data, dict):
        raise ValueError("it is not an object")
    if data and not data.keys() & {"steps", "commits", "branch"}:
        raise ValueError('it has none of "steps", "commits" and "branch"')
    commits = _field(data, "commits", list, [])
    if not all(isinstance(message, str) for message in commits):
        raise ValueError('"commits" must hold strings')
    steps = tuple(filterfalse(_is_scratch, map(_step, _field(data, "steps", list, []))))
    return Episode(steps, tuple(commits), _field(data, "branch", str, "") or None)


def _step(data: object) -> Step:
    if not isinstance(data, dict) or len(data.keys() & {"run", "read", "edit"}) != 1:
        raise ValueError('each step needs exactly one of "run", "read" and "edit"')
    if "run" in data:
        return Run(_field(data, "run", str, ""))
    if "read" in data:
        return Read(_path(data, "read"))
    added, removed = (
        _field(data, side, str, "").replace("\r\n", "\n").removesuffix("\n") for side in ("added", "removed")
    )
    return Edit(
        _path(data, "edit"),
        (Hunk(added, removed),) if added or removed else (),
        created=_field(data, "created", bool, False),
        deleted=_field(data, "deleted", bool, False),
    )


def _is_scratch(step: Step) -> bool:
    """A file that lies loose in a temporary folder is no part of the project."""
    return isinstance(step, Edit) and str(PurePosixPath(step.path).parent) in ("/tmp", "/var/tmp", "/private/tmp")


def _path(data: dict[str, Any], name: str) -> str:
    if not (path := _field(data, name, str, "")):
        raise ValueError(f'"{name}" needs a path')
    return str(PurePosixPath(path.replace("\\", "/")))


def _field(data: dict[str, Any], name: str, kind: type[T], default: T) -> T:
    value = data.get(name)
    if value is None:
        return default
    if not isinstance(value, kind):
        raise ValueError(f'"{name}" must be a {_TYPE_NAMES[kind]}')
    return value
