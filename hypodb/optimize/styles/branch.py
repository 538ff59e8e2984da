"""The default style: a TSV file for each run, with a summary under its rows."""

from pathlib import PurePosixPath

from hypodb.optimize.settings import Settings
from hypodb.optimize.styles.style import (
    Surroundings,
    Words,
    difference,
    first,
    footing,
    gain_of,
    result,
    share,
    text_cell,
    tsv,
)
from hypodb.store.optimize_records import Cause, Judged, Run
from hypodb.text import figure, listing

_HEADER = (
    *("iteration", "hypothesis", "metric_value", "delta_from_baseline", "delta_from_prev"),
    *("kept", "commit_hash", "notes"),
)


class Branch(Words):
    def log_path(self, run_name: str, settings: Settings) -> str:
        return str(PurePosixPath(settings.log_dir or "docs/experiments", f"{run_name}.tsv"))

    def log(self, run: Run, old: str, surroundings: Surroundings) -> str:
        baseline = (0, "baseline", figure(first(run, run.brief.baseline)), 0, 0, "true", run.brief.base_commit[:7], "")
        rows = tsv([_HEADER, baseline, *(_row(run, attempt) for attempt in run.attempts)])
        return rows + ("".join(f"{line}\n" for line in ("---", *_trailer(run), "---")) if run.end else "")

    def summary(self, run: Run, surroundings: Surroundings) -> list[str]:
        old, new = (first(run, scores) for scores in result(run))
        lines = [*_trailer(run), f"Change: {difference(new, old)}{share(new, old)}"]
        if run.end and not run.end.goal_met:
            if run.brief.threshold is not None:
                lines.append(f"Remaining gap: {difference(run.brief.threshold, new).lstrip('+-')}")
            lines += ["Next hypotheses:", *(f"- {idea}" for idea in next_hypotheses(run))]
        return [*lines, *footing(run)]


def _row(run: Run, attempt: Judged) -> tuple[object, ...]:
    value = run.value(attempt.outcome.scores)
    earlier = (first(run, scores) for scores in (run.brief.baseline, run.before(attempt.iteration).scores))
    numbers = (
        ["", "", ""] if value is None else [figure(value), *(difference(value, one).lstrip("+") for one in earlier)]
    )
    commit = (attempt.change.commit or "-")[:7]
    notes = attempt.outcome.reason if attempt.kept else f"{attempt.status}: {attempt.outcome.reason}"
    kept = str(attempt.kept).lower()
    return attempt.iteration, text_cell(attempt.description), *numbers, kept, commit, text_cell(notes)


def _trailer(run: Run) -> list[str]:
    baseline, best = result(run)
    iteration, commit = (run.wins[-1].iteration, run.wins[-1].outcome.tip) if run.wins else (0, run.brief.base_commit)
    return [
        f"Goal: {run.brief.goal}",
        f"Threshold: {'best achievable' if run.brief.threshold is None else figure(run.brief.threshold)}",
        f"Direction: {run.metric.direction}",
        f"Baseline: {figure(first(run, baseline))}",
        f"Best result: {figure(first(run, best))} at iteration {iteration} (commit {commit[:7]})",
        f"Goal met: {'yes' if run.end and run.end.goal_met else 'no'}",
        f"Iterations run: {len(run.attempts)} / {max(run.budget or 0, len(run.attempts))}",
    ]


def next_hypotheses(run: Run) -> list[str]:
    """Drawn from what moved the metric most, whether or not it could be kept."""
    ideas = {
        Cause.BETTER: 'Take "{what}" further, or apply it beyond {files} ({moved}).',
        Cause.GUARD: 'Redo "{what}" so that the guard passes ({moved}).',
        Cause.UNDECIDED: 'Measure "{what}" with less noise: it may be a small gain ({moved}).',
    }
    promising = [one for one in run.attempts if one.outcome.cause in ideas and gain_of(run, one) > 0]
    found = [
        ideas[one.outcome.cause].format(
            what=one.description,
            files=listing(one.change.files, 2),
            moved=difference(run.metric.direction.sign * gain_of(run, one), 0),
        )
        for one in sorted(promising, key=lambda one: -gain_of(run, one))[:3]
    ]
    crashes = [one for one in run.attempts if one.outcome.cause is Cause.METRIC_FAILED]
    found += [f'Repair "{one.description}", which crashed before it was measured.' for one in crashes[-1:]]
    tried = sorted({path for one in run.attempts for path in one.change.files})
    return found or [
        f"Nothing moved the metric. Profile it first{f', and look beyond {listing(tried)}' if tried else ''}."
    ]
