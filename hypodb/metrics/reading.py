"""Quantity the one number that a user's command prints. Where it is in doubt, there is no reading."""

import math
import re
import threading
from pathlib import Path
from typing import NamedTuple

import regex

from hypodb.errors import HypodbError
from hypodb.metrics.zero import CRASH, as_counted
from hypodb.text import redact, shorten, without_colour
from hypodb.workspace.shell import last_words, passed, run_in
from hypodb.workspace.supervise import Finished

_TIMES = {"ns": 1e-9, "us": 1e-6, "µs": 1e-6, "μs": 1e-6, "ms": 1e-3, "s": 1.0, "min": 60.0, "h": 3600.0}
_TIME_WORDS = {
    **dict.fromkeys(("nsec", "nanoseconds"), "ns"),
    **dict.fromkeys(("usec", "microseconds"), "us"),
    **dict.fromkeys(("msec", "milliseconds"), "ms"),
    **dict.fromkeys(("sec", "secs", "second", "seconds"), "s"),
    **dict.fromkeys(("mins", "minute", "minutes"), "min"),
    **dict.fromkeys(("hr", "hrs", "hour", "hours"), "h"),
}
# As `du -h` and `ls -h` print them, a lone letter is a power of 1024.
_SIZES = {"B": 1.0, "bytes": 1.0, "k": 1e3} | {
    f"{letter}{suffix}": base**power
    for power, letters in enumerate(("Kk", "Mm", "Gg", "Tt"), 1)
    for suffix, base in (("", 1024.0), ("iB", 1024.0), ("ib", 1024.0), ("B", 1000.0), ("b", 1000.0))
    for letter in (letters if suffix else letters[0])
}
_NAMED = re.compile(r"^\s*METRIC\s+([^=\n]+?)\s*=(.*)$", re.MULTILINE)
_SHELLS_TIME = re.compile(r"^real\s+(\S+)\nuser\s+\S+\nsys\s+\S+\s*\Z", re.MULTILINE)
_NUMBER = re.compile(
    r"(?<![\w.])(?:(?P<clock>(?=\d+[hm] ?\d)(?:(?P<h>\d+)h ?)?(?:(?P<m>\d+)m ?)?(?P<s>\d+(?:[.,]\d+)?)s\b)"
    r"|(?P<digits>[-+]?(?:[1-9]\d{0,2}(?:[,_\u202f]\d{3})+(?!\d)|\d+|(?=\.\d))(?:\.\d+)?(?:[eE][-+]?\d+)?)"
    rf"(?:\s?(?P<unit>{'|'.join([*_TIMES, *_TIME_WORDS, *_SIZES])})\b(?!\.\w))?)"
)
_NOT_A_NUMBER = re.compile(r"\b(?:nan|inf|infinity)\b|\d\.\d+\.\d|\b0x[0-9a-f]", re.IGNORECASE)
_REMEDY = "Make its last line the number, or print one line `METRIC name=value`"


class Quantity(NamedTuple):
    value: float
    unit: str = ""

    def in_unit(self, unit: str) -> float:
        if unit == self.unit:
            return self.value
        for table in (_TIMES, _SIZES):
            if unit in table and self.unit in table:
                return float(f"{self.value * table[self.unit] / table[unit]:.12g}")
        if not self.value or (not unit and self.unit in _SIZES) or (not self.unit and unit in _SIZES):
            return Quantity(self.value, self.unit or "B").in_unit(unit or "B") if self.value else 0.0
        cause = f"{self.value:g} {self.unit or 'with no unit'} cannot be compared with a value in {unit or 'no unit'}"
        raise HypodbError(cause, "Give both the same kind of unit.")

    @property
    def plain(self) -> float:
        """A time in seconds, a size in bytes, and anything else as it is."""
        return self.in_unit("s" if self.unit in _TIMES else "")


def measure_with(command: str, folder: Path, timeout: float, stop: threading.Event | None = None) -> float:
    return quantity_of(as_counted(run_in(folder, command, timeout, stop), command, folder)).plain


def quantity_of(finished: Finished, name: str = "", pattern: str | None = None, remedy: str = _REMEDY) -> Quantity:
    """By the pattern; or from a `METRIC name=value` line; or from the shell's `time`; or from the last line."""
    if not passed(finished):
        raise HypodbError(f"The metric command failed: {last_words(finished)}", "Try it by hand, and mend it.")
    output, errors = (_cleaned(text) for text in (finished.output, finished.errors))
    line = _matched(pattern, output, errors) if pattern else _chosen(name, output, errors)
    # A pipe hides the status of a program that has crashed, and its last words may hold a number.
    if CRASH.search(line):
        raise HypodbError(f"The metric command failed: {_shown(line)}", "Try it by hand, and mend it.")
    if found := parse_number(line):
        return found
    printed = f'"{_shown(line)}", which is not one number' if line else "nothing, which is not one number"
    raise HypodbError(f"The metric command printed {printed}", f"{remedy}.")


def parse_number(text: str) -> Quantity | None:
    """The text's only number, with its unit."""
    found = list(_NUMBER.finditer(text))
    if len(found) != 1 or _NOT_A_NUMBER.search(text):
        return None
    [number] = found
    if number["clock"]:
        seconds = float(number["s"].replace(",", "."))
        return Quantity(3600 * int(number["h"] or 0) + 60 * int(number["m"] or 0) + seconds, "s")
    value, unit = float(re.sub(r"[,_\u202f]", "", number["digits"])), number["unit"] or ""
    return Quantity(value, _TIME_WORDS.get(unit, unit)) if math.isfinite(value) else None


def check_pattern(pattern: str) -> None:
    remedy = "Give a regular expression with one group around the number, such as 'TOTAL.* (\\d+)%'."
    try:
        groups = regex.compile(pattern).groups
    except regex.error as error:
        raise HypodbError(f"The metric's pattern is not a regular expression: {error}", remedy) from error
    if groups > 1:
        raise HypodbError(f"The metric's pattern has {groups} groups", remedy)


def _cleaned(text: str) -> str:
    """A carriage return starts a new line, as it does for a progress bar."""
    return without_colour(text).replace("\r\n", "\n").replace("\r", "\n").replace("\u2212", "-").strip()


def _chosen(name: str, output: str, errors: str) -> str:
    named: list[tuple[str, str]] = _NAMED.findall(output) or _NAMED.findall(errors)
    if named:
        wanted = [value for label, value in named if label == name] or [value for _, value in named]
        return wanted[0] if len(wanted) == 1 else "; ".join(f"METRIC {label}={value}" for label, value in named)
    last = (output or errors).rpartition("\n")[2]
    if timed := _SHELLS_TIME.search(output):
        return timed[1]
    if timed := _SHELLS_TIME.search(errors):
        # The program's own number and the shell's time may each be what is meant.
        return f"{last}; real {timed[1]}" if output and parse_number(last) else timed[1]
    return last


def _matched(pattern: str, output: str, errors: str) -> str:
    """The last match, with the rest of a number that the pattern cuts short and the unit that follows it."""
    for text in (output, errors):
        try:
            matches = list(regex.finditer(pattern, text, regex.MULTILINE, timeout=5))
        except TimeoutError as error:
            raise HypodbError("The metric's pattern took too long to match", "Make it simpler.") from error
        if matches:
            start, end = matches[-1].span(matches[-1].re.groups)
            line = text.rfind("\n", 0, max(start, 0)) + 1
            touched = [
                one[0] for one in _NUMBER.finditer(text, line, end + 64) if one.end() > start and one.start() < end
            ]
            group = text[start:end]
            return touched[0] if len(touched) == 1 and not _NOT_A_NUMBER.search(group) else group or matches[-1][0]
    cause = f'The metric\'s pattern matches nothing in its output, which ends "{_shown((output or errors)[-200:])}"'
    raise HypodbError(cause, "Try both by hand, and mend the pattern.")


def _shown(text: str) -> str:
    return shorten(redact(text[:2000]), 200)
