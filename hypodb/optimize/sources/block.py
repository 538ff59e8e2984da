"""A block of lines such as `Goal: ...` and `Verify: ...`."""

import difflib
import re

from hypodb.errors import HypodbError
from hypodb.optimize.settings import Settings, Style
from hypodb.store.optimize_records import Direction
from hypodb.text import shorten

_KEYS = ("goal", "scope", "verify", "metric", "direction", "guard", "iterations", "threshold", "pattern", "setup")
_LINE = re.compile(r"\s*(?:[-*] )?(?:\*\*)?([A-Za-z]+):(?:\*\*)?(?:\s+|$)(.*)")
_DIRECTIONS = {r"lower|minimi[sz]e": Direction.LOWER, r"higher|maximi[sz]e": Direction.HIGHER}


def is_block(text: str) -> bool:
    return any((found := _LINE.match(line)) and found[1].lower() in ("goal", "verify") for line in text.splitlines())


def read_block(text: str) -> Settings:
    values: dict[str, str] = {}
    notes = []
    for line in re.sub(r"\\\r?\n", "", text).splitlines():
        found = _LINE.match(line)
        key = found[1].lower() if found else ""
        if found and key in _KEYS:
            if key in values:
                raise HypodbError(f"The block has two `{found[1]}:` lines", "Keep one.")
            values[key] = re.sub(r"^`([^`]*)`$", r"\1", found[2].strip())
        elif found and (close := difflib.get_close_matches(key, _KEYS, 1, 0.8)):
            raise HypodbError(f"The block has no field `{found[1]}`", f"Did you mean `{close[0].capitalize()}`?")
        elif not line.strip().startswith(("/iterate", "```")):
            notes.append(line)
    guard = values.get("guard", "")
    return Settings(
        style=Style.ITERATE,
        goal=values.get("goal", ""),
        notes="\n".join(notes).strip(),
        metric=values.get("verify") or values.get("metric", ""),
        direction=direction_of(values["direction"]) if values.get("direction") else None,
        pattern=values.get("pattern") or None,
        threshold=values.get("threshold", ""),
        guard="" if guard.lower() == "none" else guard,
        scope=globs_in(values.get("scope", "")),
        budget=_iterations(values.get("iterations", "")),
        setup=values.get("setup", ""),
    )


def globs_in(text: str) -> tuple[str, ...]:
    """A comma parts two globs, except within braces."""
    return tuple(glob for part in re.findall(r"(?:\{[^{}]*\}|[^,])+", text) if (glob := part.strip(" `")))


def direction_of(text: str) -> Direction:
    for words, direction in _DIRECTIONS.items():
        if re.fullmatch(rf"(?:{words})(?:[ _]is[ _]better)?\.?", text.strip(), re.IGNORECASE):
            return direction
    raise HypodbError(f'`Direction` is "{shorten(text, 40)}"', "Make it lower or higher.")


def _iterations(text: str) -> int | None:
    if text.lower() in ("", "unbounded", "unlimited"):
        return None
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise HypodbError(f'`Iterations` is "{shorten(text, 40)}"', "Make it a whole number, or leave it out.")
    return int(text)
