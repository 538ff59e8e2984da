"""What scoring returns."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

Outcome = Literal["followed", "broken", "no-occasion"]

_RECEIPT_WIDTH = 200
_RANKS = {"broken": 0, "followed": 2, "no-occasion": 4}


class Doubt(StrEnum):
    """Why a commit that a check calls broken may not break the rule as its author meant it."""

    SELDOM = "seldom-followed"
    PREFERENCE = "preference"
    WORDING = "unusual-wording"
    FOR_AGENTS = "for-agents"
    ROUTINE = "routine-message"
    NEARLY = "nearly-in-form"
    ASIDE = "test-or-script"
    JUDGEMENT = "judgement"
    HABIT = "habit"
    NEW_FOLDER = "new-folder"
    NEED = "need-unseen"
    LEAVE = "leave-unseen"


@dataclass(frozen=True)
class Score:
    outcome: Outcome
    receipt: str = ""
    """One short line: the command, the line of a file or the subject that decided the outcome."""
    path: str | None = None
    line: int | None = None
    in_tests: bool = False
    """What was added against the rule lies in tests only."""
    doubt: Doubt | None = None
    others: Callable[[], Iterable["Score"]] | None = field(default=None, compare=False, repr=False)
    """Gives a violation from each further file that has one."""


def broken(receipt: str, path: str | None = None, line: int | None = None, *, in_tests: bool = False) -> Score:
    return Score("broken", _one_line(receipt), path, line, in_tests)


def followed(receipt: str, path: str | None = None, line: int | None = None) -> Score:
    return Score("followed", _one_line(receipt), path, line)


def no_occasion(receipt: str) -> Score:
    return Score("no-occasion", receipt)


def worst(scores: Iterable[Score], otherwise: str) -> Score:
    """One violation breaks the rule, however often it was also followed."""
    return min(scores, key=_rank, default=None) or no_occasion(otherwise)


def _rank(score: Score) -> tuple[int, bool]:
    return _RANKS[score.outcome] + score.in_tests, score.doubt is not None


def _one_line(text: str) -> str:
    line = " ".join(text[: _RECEIPT_WIDTH * 4].split())
    line = line if line.isprintable() else "".join(filter(str.isprintable, line))
    return line if len(line) <= _RECEIPT_WIDTH else line[: _RECEIPT_WIDTH - 1] + "…"
