"""Runs of the metric loop as JSON, and as a chart of characters."""

from typing import Any

from hypodb.store.optimize_records import Judged, Run
from hypodb.text import figure

_HEIGHT = 9
_MARKS = {"baseline": "B", "keep": "●", "discard": "○", "crash": "×"}


def run_data(run: Run) -> dict[str, Any]:
    brief, end = run.brief, run.end
    baseline, best = (end.baseline, end.best) if end else (brief.baseline, run.standing)
    return {
        "id": run.id,
        "style": brief.style,
        "goal": brief.goal,
        "direction": run.metric.direction.value,
        "unit": run.metric.unit,
        "threshold": brief.threshold,
        "baseline": run.value(baseline),
        "best": run.value(best),
        "baseline_scores": baseline,
        "best_scores": best,
        "fresh": bool(end and end.fresh),
        "goal_met": bool(end and end.goal_met),
        "stopped": end and end.reason,
        "branch": brief.branch or None,
        "log": brief.log,
        "cost": run.cost,
        "started_at": brief.started.isoformat(),
        "iterations": [_attempt_data(run, attempt) for attempt in run.attempts],
    }


def _attempt_data(run: Run, attempt: Judged) -> dict[str, Any]:
    return {
        "iteration": attempt.iteration,
        "status": attempt.status,
        "metric": run.value(attempt.outcome.scores),
        "description": attempt.description,
        "cause": attempt.outcome.cause.value,
        "reason": attempt.outcome.reason,
        "scores": attempt.outcome.scores,
        "commit": attempt.change.commit,
        "files": list(attempt.change.files),
        "agent": attempt.change.agent or None,
        "area": attempt.area,
    }


def chart(run: Run, width: int) -> list[str]:
    """Attempts run from left to right, and a line follows the value that was kept."""
    points = [
        ("baseline", run.value(run.brief.baseline)),
        *((attempt.status, run.value(attempt.outcome.scores)) for attempt in run.attempts),
    ]
    values = [value for _, value in points if value is not None]
    if len(points) < 2 or not values:
        return []
    low, high = _range([value for status, value in points if value is not None and status != "discard"], values)
    labels = {0: figure(float(f"{high:.5g}")), _HEIGHT - 1: figure(float(f"{low:.5g}"))} if high > low else {}
    labels = labels or {_HEIGHT // 2: figure(low)}
    margin = max(map(len, labels.values()))
    columns = min(width - margin - 3, 4 * len(points) - 3)
    grid = [[" "] * columns for _ in range(_HEIGHT + 1)]

    def place(at: int, value: float | None) -> tuple[int, int]:
        share = 0.5 if high == low or value is None else (high / 2 - value / 2) / (high / 2 - low / 2)
        row = _HEIGHT if value is None else round(min(1, max(0, share)) * (_HEIGHT - 1))
        return row, round(at * (columns - 1) / (len(points) - 1))

    held = [place(at, value) for at, (status, value) in enumerate(points) if value is not None and status != "discard"]
    for (row, start), (_, stop) in zip(held, [*held[1:], (0, columns)], strict=False):
        grid[row][start:stop] = "─" * (stop - start)
    for wanted in ("discard", "crash", "baseline", "keep"):
        for at, (status, value) in enumerate(points):
            if status == wanted and (value is not None or status == "crash"):
                row, column = place(at, value)
                grid[row][column] = _MARKS[status]
    lines = [
        f"{labels.get(row, ''):>{margin}} {'│' if row < _HEIGHT else ' '} {''.join(cells)}"
        for row, cells in enumerate(grid)
    ]
    beyond = "; a far worse one lies on the edge" if min(values) < low or max(values) > high else ""
    return [*(line.rstrip() for line in lines if line.strip()), f"B baseline  ● kept  ○ discarded  × crashed{beyond}"]


def _range(kept: list[float], values: list[float]) -> tuple[float, float]:
    """One wild attempt must not flatten the progress that the chart is there to show."""
    span = max(kept) - min(kept) if kept else 0
    if not span:
        return min(values), max(values)
    return max(min(values), min(kept) - span / 4), min(max(values), max(kept) + span / 4)
