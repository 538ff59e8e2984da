"""Runs of the metric loop, made from a list of outcomes."""

from datetime import UTC, datetime

from hypodb.store import optimize
from hypodb.store.optimize_records import Brief, Cause, Change, Direction, Judged, Measured, Outcome, Run

STARTED = datetime(2024, 5, 1, tzinfo=UTC)
KEEP, DISCARD, CRASH = Cause.BETTER, Cause.NO_GAIN, Cause.METRIC_FAILED


def scores(value):
    return {} if value is None else {"time": value}


def made_run(baseline, outcomes, goal=None, direction="lower", end=None, text="Cache the index"):
    metric = Measured("time", Direction(direction), "python bench.py", "ms")
    brief = Brief("branch", text, (metric,), scores(baseline), STARTED, "log.tsv", goal, branch="experiment/faster")
    attempts = tuple(
        Judged(f"OPT-001.{n}", n, n, text, None, STARTED, (Change(),), Outcome(cause, cause.value, scores(value)))
        for n, (cause, value) in enumerate(outcomes, 1)
    )
    return Run("OPT-001", 1, brief, (), attempts, None, end)


def store_run(store, run, token):
    with store.write() as session:
        stored = optimize.add_run(session, token, run.brief)
        for one in run.attempts:
            attempt = optimize.add_attempt(session, stored, one.iteration, one.description, one.change)
            optimize.add_outcome(session, attempt, one.outcome)
        if run.end:
            optimize.add_milestone(session, stored, run.end)
