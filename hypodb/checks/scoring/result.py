"""What scoring returns."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

Outcome = Literal["followed", "broken", "no-occasion"]

_RECEIPT_WIDTH = 200
_RANKS = {"broken": 0, "followed": 2, "no-occasion": 4}


@dataclass(frozen=True)
class Score:
    outcome: Outcome
    receipt: str = ""
    """One short line: the command, the line of a file or the subject that decided the outcome."""
    path: str | None = None
    line: int | None = None
    in_tests: bool = False
    """What was added against the rule lies in tests only."""


def broken(receipt: str, path: str | None = None, line: int | None = None, *, in_tests: bool = False) -> Score:
    return Score("broken", _one_line(receipt), path, line, in_tests)


def followed(receipt: str, path: str | None = None, line: int | None = None) -> Score:
    return Score("followed", _one_line(receipt), path, line)


def no_occasion(receipt: str) -> Score:
    return Score("no-occasion", receipt)


def worst(scores: Iterable[Score], otherwise: str) -> Score:
    """One violation breaks the rule, however often it was also followed."""
    return min(scores, key=lambda one: _RANKS[one.outcome] + one.in_tests, default=None) or no_occasion(otherwise)


def _one_line(text: str) -> str:
    line = " ".join(text[: _RECEIPT_WIDTH * 4].split())
    line = line if line.isprintable() else "".join(filter(str.isprintable, line))
    return line if len(line) <= _RECEIPT_WIDTH else line[: _RECEIPT_WIDTH - 1] + "…"
