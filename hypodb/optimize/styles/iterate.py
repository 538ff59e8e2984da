"""The iterate style: results.tsv, and a status line after every five attempts."""

from collections import Counter
from pathlib import Path

from hypodb.optimize.settings import Settings
from hypodb.optimize.styles.style import (
    Surroundings,
    Words,
    difference,
    first,
    footing,
    gain_of,
    result,
    text_cell,
    tsv,
)
from hypodb.store.optimize_records import Brief, Cause, Judged, Run
from hypodb.text import count, figure, redact

_STATUS_EVERY = 5


class Iterate(Words):
    def log_path(self, run_name: str, settings: Settings) -> str:
        return "results.tsv"

    def make_room(self, root: Path, brief: Brief) -> str | None:
        if not (root / brief.log).is_file() or (root / brief.log).is_symlink():
            return None
        return (root / brief.log).rename(root / f"results-{brief.started:%Y%m%d-%H%M%S}.tsv").name

    def log(self, run: Run, old: str, surroundings: Surroundings) -> str:
        header = ("iteration", "commit", "metric", "status", "description")
        baseline = (0, run.brief.base_commit[:7], figure(first(run, run.brief.baseline)), "baseline", "initial state")
        return tsv([header, baseline, *(_row(run, attempt) for attempt in run.attempts)])

    def confirmation(self, run: Run, settings: Settings) -> list[str]:
        fields = {
            "Goal": run.brief.goal,
            "Scope": ", ".join(settings.scope) or ".",
            "Verify": run.metric.command,
            "Direction": run.metric.direction,
            "Guard": redact(settings.guard) or "none",
            "Baseline": f"{figure(first(run, run.brief.baseline))} {run.metric.unit}".rstrip(),
            "Mode": "unbounded" if run.budget is None else f"bounded ({count(run.budget, 'iteration')})",
        }
        return [*(f"{f'{name}:':<11}{value}" for name, value in fields.items()), "", "Starting iteration loop."]

    def judged(self, run: Run) -> list[str]:
        if len(run.attempts) % _STATUS_EVERY:
            return super().judged(run)
        old, new = first(run, run.brief.baseline), first(run, run.standing)
        totals = Counter(attempt.status for attempt in run.attempts)
        counts = [
            count(totals["keep"], "keep"),
            count(totals["discard"], "discard"),
            count(totals["crash"], "crash", "crashes"),
        ]
        values = f"metric {figure(new)} (baseline {figure(old)}, {difference(new, old)})"
        return [*super().judged(run), f"Iteration {len(run.attempts)}: {values} | {', '.join(counts)}"]

    def summary(self, run: Run, surroundings: Surroundings) -> list[str]:
        old, new = (first(run, scores) for scores in result(run))
        totals, done = Counter(attempt.status for attempt in run.attempts), len(run.attempts)
        best = max(run.wins, key=lambda win: gain_of(run, win), default=None)
        moved = best and difference(run.metric.direction.sign * gain_of(run, best), 0)
        return [
            f"=== Iterate {'Complete' if run.end else 'Interrupted'} ({done}/{max(run.budget or 0, done)}) ===",
            f"Baseline: {figure(old)} -> Final: {figure(new)} ({difference(new, old)})",
            f"Keeps: {totals['keep']} | Discards: {totals['discard']} | Crashes: {totals['crash']}",
            f"Best iteration: #{best.iteration} - {best.description} ({moved})" if best else "Best iteration: none",
            *footing(run),
        ]


def _row(run: Run, attempt: Judged) -> tuple[object, ...]:
    """The format writes a crash as 0.0. The store keeps no value for one."""
    value, outcome = run.value(attempt.outcome.scores), attempt.outcome
    metric = figure(value) if value is not None else "0.0" if attempt.status == "crash" else "-"
    explained = value is None or outcome.cause is Cause.GUARD
    description = f"{attempt.description} ({outcome.reason})" if explained else attempt.description
    return attempt.iteration, outcome.tip[:7] if attempt.kept else "-", metric, attempt.status, text_cell(description)
