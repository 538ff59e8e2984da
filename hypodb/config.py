"""Settings that a team commits in `.hypodb/config.toml`."""

import difflib
import tomllib
from collections.abc import Callable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from hypodb.errors import HypodbError
from hypodb.text import encoding_of

FOLDER = ".hypodb"
CONFIG = f"{FOLDER}/config.toml"
REPORT = "_meta/research/experiment-report.md"


@dataclass(frozen=True)
class Config:
    prior: float = 0.5
    lookback: int = 5000
    """How many commits to read from before the oldest rule."""
    outside_files: bool = True
    transcripts: bool = True
    setup: str | None = None
    test: str | None = None
    run_timeout: float = 900


def _number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


_VALID: dict[str, tuple[str, Callable[[Any], bool]]] = {
    "prior": ("a number from 0 to 1", lambda value: _number(value) and 0 <= value <= 1),
    "lookback": ("a whole number above 0", lambda value: type(value) is int and value > 0),
    "outside_files": ("true or false", lambda value: isinstance(value, bool)),
    "transcripts": ("true or false", lambda value: isinstance(value, bool)),
    "setup": ("a command in quotes", lambda value: isinstance(value, str)),
    "test": ("a command in quotes", lambda value: isinstance(value, str)),
    "run_timeout": ("a number of seconds above 0", lambda value: _number(value) and 0 < value < 1e9),
}


def load_config(root: Path) -> Config:
    settings = read_toml(root, CONFIG)
    for name, value in settings.items():
        if name not in _VALID:
            raise HypodbError(f"{CONFIG} has no setting {name!r}", _suggest(name))
        expected, valid = _VALID[name]
        if not valid(value):
            raise HypodbError(f"{CONFIG}: {name} is {value!r}", f"Make it {expected}.")
    return Config(**settings)


def _suggest(name: str) -> str:
    if name == "agent":
        return "Remove it: only --agent or HYPODB_AGENT can start an agent."
    known = [field.name for field in fields(Config)]
    close = difflib.get_close_matches(name, known, 1)
    return f"Did you mean {close[0]!r}?" if close else f"The settings are {', '.join(known)}."


def read_toml(root: Path, name: str) -> dict[str, Any]:
    """A TOML file's content, or nothing if there is no such file."""
    try:
        data = (root / name).read_bytes()
        return tomllib.loads(data.decode(encoding_of(data)))
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        raise HypodbError(f"Cannot read {name}: {error.strerror}", "Check its permissions.") from error
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise HypodbError(f"{name} is not valid TOML: {error}", "Correct it there, and save it as UTF-8.") from error
