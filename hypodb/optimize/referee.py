"""Deciding on a candidate from measurements alone, and claiming a result from fresh ones."""

import random
from contextlib import suppress
from enum import Enum
from functools import partial
from statistics import median

from hypodb.belief.keep import CLAIM_PAIRS, MOST_PAIRS, Contest, Gauge, Measurement, claim, measure_baseline
from hypodb.errors import HypodbError
from hypodb.optimize.bench import Bench, LeftDirty
from hypodb.optimize.commands import MetricFailed
from hypodb.optimize.protection import Protection
from hypodb.optimize.settings import Metric, Settings, Style
from hypodb.store.optimize_records import Cause, Direction, Outcome, Run, Scores
from hypodb.text import figure

_SIMPLER_WINS = (Style.AUTOIMPROVE, Style.ITERATE)


class _Mark(Enum):
    GAINED = "improved"
    HELD = "stayed within bounds"
    UNCLEAR = "moved no more than its noise"
    FAILED = "failed"


class Referee:
    def __init__(self, settings: Settings, bench: Bench, protection: Protection) -> None:
        self._settings, self._bench, self._protection = settings, bench, protection
        self._rng = random.Random(settings.seed)
        self.gauges: dict[str, Gauge] = {}

    def measure_start(self) -> dict[str, list[float]]:
        found = {}
        for metric in self._settings.metrics:
            measure = partial(self._bench.measure, self._bench.incumbent, metric)
            found[metric.name] = values = measure_baseline(measure, self._settings.samples)
            sign = metric.direction.sign or 1
            self.gauges[metric.name] = Gauge(values, sign, self._settings.gain, self._settings.samples)
        return found

    def judge(self, run: Run, net_lines: int) -> Outcome:
        """The bench's candidate against its incumbent. Raises MetricFailed if the candidate cannot be measured."""
        contests = {
            metric: Contest(self.gauges[metric.name], run.standing[metric.name], *self._sides(metric), self._rng)
            for metric in self._settings.metrics
        }
        cause, reason = self._of_several(run, contests) if self._lists_bounds else self._of_one(contests, net_lines)
        scores = {metric.name: contest.value for metric, contest in contests.items()}
        parts = self._bench.parts.get(self._bench.candidate, {})
        if cause.status == "keep" and (failure := self._guard_failure()):
            cause, reason = Cause.GUARD, f"{reason}, but the guard failed: {failure}"
        rival = {metric.name: contest.rival for metric, contest in contests.items()}
        return Outcome(cause, reason, scores, parts=parts, rival=rival)

    def promote(self) -> None:
        """The candidate becomes the incumbent, and must not meet the next one with cold caches."""
        self._bench.promote()
        for metric in self._settings.metrics if self._settings.guard and not self._settings.samples else ():
            if not self.gauges[metric.name].exact:
                with suppress(MetricFailed, LeftDirty):
                    self._bench.measure(self._bench.incumbent, metric)

    def claim(self, run: Run) -> tuple[Scores, Scores]:
        """Fresh values for the base commit and for the incumbent."""
        bench = self._bench
        bench.candidate.move(run.brief.base_commit)
        bench.incumbent.move(run.tip)
        olds, news = {}, {}
        for metric in self._settings.metrics:
            sides = [partial(bench.measure, copy, metric) for copy in (bench.candidate, bench.incumbent)]
            # For a noisy metric this pair only fills caches.
            pair = (sides[0](), sides[1]()) if not self._settings.samples else None
            expected = (run.brief.baseline[metric.name], run.standing[metric.name])
            if pair != expected or not self.gauges[metric.name].exact:
                pair = claim(sides[0], sides[1], self._rng, self._settings.samples or CLAIM_PAIRS)
            olds[metric.name], news[metric.name] = pair or expected
        return olds, news

    def _guard_failure(self) -> str | None:
        if failure := self._bench.guard():
            return failure
        tests = self._protection.edited_tests(self._bench.candidate.commit)
        return self._bench.guard_with_old_tests(tests, self._protection.origin) if tests else None

    @property
    def _lists_bounds(self) -> bool:
        return self._settings.style is Style.PLAN or self._settings.metrics == self._settings.listed

    def _sides(self, metric: Metric) -> tuple[Measurement, Measurement]:
        def incumbent() -> float:
            """Its failure is not the candidate's fault."""
            with suppress(MetricFailed):
                return self._bench.measure(self._bench.incumbent, metric)
            try:
                return self._bench.measure(self._bench.incumbent, metric)
            except MetricFailed as error:
                remedy = "Go on with --resume, or make it reliable and start a new run."
                raise HypodbError(f"The metric failed twice on code that had passed. {error.cause}", remedy) from error

        return incumbent, partial(self._bench.measure, self._bench.candidate, metric)

    def _of_one(self, contests: dict[Metric, Contest], net_lines: int) -> tuple[Cause, str]:
        [contest] = contests.values()
        better = contest.better()
        if better:
            return Cause.BETTER, f"It went {_move(contest)}"
        if net_lines < 0 and self._settings.style in _SIMPLER_WINS and contest.as_good():
            return Cause.SIMPLER, f"It is as good ({_move(contest)}) with {-net_lines} fewer lines"
        if better is None:
            return Cause.UNDECIDED, f"It went {_move(contest)}, and {MOST_PAIRS} pairs could not tell that from noise"
        bar = "no gain" if contest.certain else f"no sign of a gain of {self._settings.gain:.1%} or more"
        return Cause.NO_GAIN, f"It went {_move(contest)}: {bar}"

    def _of_several(self, run: Run, contests: dict[Metric, Contest]) -> tuple[Cause, str]:
        marks = {}
        # An exact metric has already been measured in full, and may spare the noisy ones their pairs.
        for metric in sorted(contests, key=lambda metric: not contests[metric].certain):
            marks[metric] = _mark(run, metric, contests[metric])
            if marks[metric] is _Mark.FAILED:
                return Cause.NO_GAIN, f"{metric.name} went {_move(contests[metric])}, {_bound(run, metric)}"
        reason = "; ".join(f"{metric.name} {marks[metric].value}, {_move(contests[metric])}" for metric in contests)
        if _Mark.GAINED in marks.values():
            return Cause.BETTER, reason
        return (Cause.NO_GAIN if _Mark.UNCLEAR in marks.values() else Cause.TOLERATED), reason


def _mark(run: Run, metric: Metric, contest: Contest) -> _Mark:
    stable = metric.direction is Direction.STABLE
    if not stable and contest.better():
        return _Mark.GAINED
    if metric.delta or contest.certain:
        reference = _reference(run, metric)
        drift = run.standing[metric.name] + contest.change() - reference
        loss = abs(drift) if stable else -metric.direction.sign * drift
        # 0.1 + 0.2 is within 0.3.
        allowed = metric.delta + 1e-12 * abs(reference) if metric.delta else 0
        exactly = contest.value == reference and contest.certain
        return _Mark.HELD if exactly or loss <= allowed else _Mark.FAILED
    if contest.worse() or (stable and contest.better()):
        return _Mark.FAILED
    return _Mark.HELD if stable else _Mark.UNCLEAR


def _reference(run: Run, metric: Metric) -> float:
    """The best so far, so that tolerated losses cannot add up; for a stable metric, the baseline."""
    values = [scores[metric.name] for scores in (run.brief.baseline, *(win.outcome.scores for win in run.wins))]
    return max(values, key=lambda value: metric.direction.sign * value)


def _bound(run: Run, metric: Metric) -> str:
    stable = metric.direction is Direction.STABLE
    if not metric.delta:
        return "and must not change" if stable else "which is worse"
    reference = f"{'baseline' if stable else 'best'}, {figure(_reference(run, metric))}"
    return f"more than {figure(metric.delta)} from the {reference}"


def _move(contest: Contest) -> str:
    pairs = f" (medians of {contest.pairs} pairs)" if contest.pairs else ""
    return f"from {figure(contest.rival)} to {figure(contest.value)}{pairs}"


def middle(values: dict[str, list[float]]) -> Scores:
    return {name: median(series) for name, series in values.items()}
