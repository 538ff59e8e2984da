"""A long file shows the rules with evidence first, and folds the stretches between them, as a diff does."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from hypodb.report.html.listing import Line

_SHORT_FILE = 60
_SHORTEST_FOLD = 6
_OPENING = 30
"""How much of a file with no evidence is shown."""


class Stretch(NamedTuple):
    lines: Sequence[Line]
    folded: bool

    @property
    def rules(self) -> int:
        return sum(len(piece.ends) for line in self.lines for piece in line.pieces)

    @property
    def headings(self) -> list[str]:
        return ["".join(piece.text for piece in line.pieces).lstrip("# ") for line in self.lines if line.heading]


def stretches(lines: Sequence[Line], opened: bool) -> list[Stretch]:
    """A file with no evidence is folded only if it starts `opened`: whoever opens one wants to read it."""
    shown = {at for at, line in enumerate(lines) if _marked(line)}
    if len(lines) <= _SHORT_FILE or not (shown or opened):
        return [Stretch(lines, False)]
    shown = shown or set(range(_OPENING))
    found = []
    for visible, run in groupby(enumerate(lines), lambda item: item[0] in shown):
        some = [line for _, line in run]
        found.append(Stretch(some, not visible and len(some) >= _SHORTEST_FOLD))
    return found


def _marked(line: Line) -> bool:
    return any(piece.mark and piece.mark.tested for piece in line.pieces)
