"""The chart of one run of the metric loop."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from markupsafe import Markup

from hypodb.report.html.rendering import render, stylesheet
from hypodb.report.html.scale import Scale, exact, round_step, written
from hypodb.store.optimize_records import Judged, Run, Scores

_DIGITS = 7
_WIDTH = 760
_PLOT_HEIGHT = 220
_LETTER = 7.5
"""About the width of a character, in a wide font."""
_OUTLIER = 4
"""A discarded value that is this many times the range of the others beyond them would flatten them."""


class Point(NamedTuple):
    attempt: Judged
    x: float
    y: float
    beyond: int
    """1 above the scale, -1 below it."""


@dataclass(frozen=True)
class Frame:
    scale: Scale
    last: int
    left: float
    right: float
    top: float

    @property
    def bottom(self) -> float:
        return self.top + _PLOT_HEIGHT

    def x(self, iteration: int) -> float:
        return round(self.left + 8 + (self.right - self.left - 16) * iteration / self.last, 1)

    def y(self, value: float | Decimal) -> float:
        share = self.scale.share(value if isinstance(value, Decimal) else exact(value))
        return round(self.bottom - _PLOT_HEIGHT * share, 1)

    @property
    def iterations(self) -> range:
        step = round_step(Decimal(self.last) / max(2, int(self.right - self.left) // 60))
        return range(0, self.last + 1, max(1, int(step)))


def progress_svg(run: Run) -> str:
    """A document of its own, which follows the viewer's light or dark theme."""
    return _chart(run, _WIDTH, stylesheet("theme.css", "progress.css"))


def embedded_svg(run: Run, width: int) -> Markup:
    """An element for a page that has the styles and the title."""
    return Markup(_chart(run, width, None))


def value_of(run: Run, scores: Scores) -> float | None:
    return _finite(run.value(scores))


def amount(run: Run, value: float | None, digits: int = _DIGITS) -> str:
    if value is None:
        return "no value"
    # A count, such as of bytes, is never rounded.
    rounded = exact(value) if value == int(value) else Decimal(f"{value:.{digits}g}")
    return f"{written(rounded)} {run.metric.unit}".rstrip()


def result_of(run: Run) -> str:
    """Only fresh measurements make a claim: those that decided a win flatter it."""
    end = run.end
    if end is None:
        return "Not finished"
    baseline, best = value_of(run, end.baseline), value_of(run, end.best)
    if not run.wins:
        return "No change was kept"
    if best is None:
        return "No final value"
    # As many digits as it takes to tell the two apart.
    digits = next((n for n in range(_DIGITS, 18) if amount(run, baseline, n) != amount(run, best, n)), _DIGITS)
    change = " to ".join(amount(run, value, digits) for value in (baseline, best) if value is not None)
    return f"{change}, measured afresh" if end.fresh else f"{change}, not confirmed by fresh measurements"


def _finite(value: float | None) -> float | None:
    return value if value is not None and math.isfinite(value) else None


def _chart(run: Run, width: int, style: Markup | None) -> str:
    baseline, goal = value_of(run, run.brief.baseline), _finite(run.brief.threshold)
    measured = [(one, value) for one in run.attempts if (value := value_of(run, one.outcome.scores)) is not None]
    unmeasured = [one for one in run.attempts if value_of(run, one.outcome.scores) is None]
    anchors = [value for value in (baseline, goal) if value is not None]
    anchors += [value for one, value in measured if one.kept]
    scale = Scale.over(_in_range(anchors, [value for _, value in measured]))
    labels = [written(tick) for tick in scale.ticks] if anchors or measured else []
    left = 16 + _LETTER * max(map(len, [*labels, "no value" if unmeasured else ""]))
    last = max((one.iteration for one in run.attempts), default=0)
    frame = Frame(scale, max(1, last), left, width - 16, 66 if style else 14)
    points = [
        Point(one, frame.x(one.iteration), frame.y(value), _beyond(scale, exact(value))) for one, value in measured
    ]
    points += [Point(one, frame.x(one.iteration), frame.bottom + 20, 0) for one in unmeasured]
    line = " ".join(_best_line(run, frame, baseline, measured))
    key = list(_laid_out(_key(run, baseline, goal, points, bool(line and run.attempts)), width))
    return render(
        "progress.svg",
        run=run,
        style=style,
        width=width,
        frame=frame,
        ticks=list(zip(scale.ticks, labels, strict=False)),
        baseline=baseline,
        goal=goal,
        # Wins are drawn last, so that nothing covers them.
        points=sorted(points, key=lambda point: point.attempt.kept),
        lane=bool(unmeasured),
        line=line,
        key=key,
        result=result_of(run),
        amount=lambda scores: amount(run, value_of(run, scores)),
    )


def _in_range(anchors: Sequence[float], values: Sequence[float]) -> list[float]:
    """The baseline, the goal and the wins always fit. So do the others, but for a few that are far out."""
    ordered = sorted(values)
    quarter = len(ordered) // 4
    core = [*anchors, *ordered[quarter : len(ordered) - quarter]]
    if not core:
        return []
    low, high = exact(min(core)), exact(max(core))
    reach = (high - low) * _OUTLIER
    return [*core, *(value for value in values if not reach or low - reach <= exact(value) <= high + reach)]


def _beyond(scale: Scale, value: Decimal) -> int:
    return 0 if scale.holds(value) else 1 if value > scale.ticks[-1] else -1


def _best_line(
    run: Run, frame: Frame, baseline: float | None, measured: Sequence[tuple[Judged, float]]
) -> Iterator[str]:
    """The steps of an SVG path. Only a win moves it, and a tolerated loss does not."""
    best, sign = baseline, run.metric.direction.sign
    if best is not None:
        yield f"M{frame.x(0)} {frame.y(best)}"
    for attempt, value in measured:
        if attempt.kept and (best is None or value * sign >= best * sign):
            x, y = frame.x(attempt.iteration), frame.y(value)
            yield f"M{x} {y}" if best is None else f"H{x} V{y}"
            best = value
    if best is not None and run.attempts:
        yield f"H{frame.x(frame.last)}"


def _key(
    run: Run, baseline: float | None, goal: float | None, points: Sequence[Point], line: bool
) -> Iterator[tuple[str, str]]:
    for status, word in (("keep", "kept"), ("discard", "discarded"), ("crash", "crashed")):
        yield status, f"{sum(one.status == status for one in run.attempts):,} {word}"
    if beyond := sum(bool(point.beyond) for point in points):
        yield "beyond", f"{beyond:,} off the scale"
    if line:
        yield "best", "best so far" if run.metric.direction.sign else "last kept"
    for name, value in (("baseline", baseline), ("goal", goal)):
        if value is not None:
            yield name, f"{name} {amount(run, value)}"


def _laid_out(entries: Iterator[tuple[str, str]], width: int) -> Iterator[tuple[str, str, float, int]]:
    """Each entry of the key, with its distance from the left and its row."""
    x, row = 16.0, 0
    for kind, text in entries:
        room = 36 + len(text) * _LETTER * 0.9
        if x > 16 and x + room > width:
            x, row = 16, row + 1
        yield kind, text, round(x, 1), row
        x += room
