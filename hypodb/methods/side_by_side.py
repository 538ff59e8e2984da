"""A comparative experiment with no agent: two shell commands, side by side."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from hypodb.belief.confidence import Verdict
from hypodb.belief.duel import Duel, duel
from hypodb.belief.gate import Finding
from hypodb.belief.keep import CLAIM_PAIRS, KEEP_AT
from hypodb.belief.lifecycle import Standing
from hypodb.belief.tally import Basis, Tally
from hypodb.errors import HypodbError
from hypodb.methods.batches import open_experiment
from hypodb.methods.method import Watcher
from hypodb.metrics.reading import measure_with
from hypodb.rules.entering import enter
from hypodb.store.connection import Store
from hypodb.store.experiments import record_verdict
from hypodb.store.hypotheses import get_hypothesis
from hypodb.store.records import Design, Experiment
from hypodb.store.standings import record_finding
from hypodb.text import one_line, redact, shorten
from hypodb.workspace.shell import last_words, passed, run_in


@dataclass(frozen=True)
class Comparison:
    baseline: str
    candidate: str
    folder: Path
    timeout: float
    by_output: bool = False
    higher_is_better: bool = False
    min_gain: float = 0.02

    @property
    def quality(self) -> str:
        return f"prints a {'higher' if self.higher_is_better else 'lower'} number" if self.by_output else "is faster"

    @property
    def statement(self) -> str:
        return redact(one_line(f"`{self.candidate}` {self.quality} than `{self.baseline}`"))

    def design(self) -> Design:
        return Design(
            "comparative",
            f"Whether {self.statement}, over pairs in random order",
            redact(one_line(self.baseline)),
            f"The evidence of a gain reaches {KEEP_AT}, and {CLAIM_PAIRS} fresh pairs agree",
            f"A gain of {self.min_gain:.0%} is out of reach, and {CLAIM_PAIRS} fresh pairs agree",
        )

    def measure(self, command: str) -> float:
        if self.by_output:
            return measure_with(command, self.folder, self.timeout)
        finished = run_in(self.folder, command, self.timeout)
        if not passed(finished):
            raise HypodbError(f"`{shorten(command, 60)}` failed: {last_words(finished)}", "Both commands must succeed.")
        return finished.seconds


def compare(
    store: Store, root: Path, comparison: Comparison, label: str | None, seed: int | None, watcher: Watcher
) -> tuple[Experiment, Verdict, str, Standing]:
    """Without a `label`, the comparison's own statement is the hypothesis."""
    # A first run of each warms caches, and shows a mistyped command before anything is stored.
    for command in (comparison.baseline, comparison.candidate):
        comparison.measure(command)
    tally = Tally(Basis.OUTCOME, comparison.statement)
    with store.write() as session:
        hypothesis = get_hypothesis(
            session, label or enter(session, root, comparison.statement, "performance", None)[0]
        )
        experiment = open_experiment(session, hypothesis, tally, comparison.design())
    with watcher.progress("Measuring", None):
        sides: list[Callable[[], float]] = [
            partial(comparison.measure, command) for command in (comparison.baseline, comparison.candidate)
        ]
        result = duel(
            sides[0],
            sides[1],
            random.Random(seed),
            higher_is_better=comparison.higher_is_better,
            min_gain=comparison.min_gain,
        )
    verdict, finding = _judged(result)
    evidence = _evidence(comparison, result)
    with store.write() as session:
        if result.decided:
            record_finding(session, hypothesis.revision_id, tally, finding)
        return experiment, verdict, evidence, record_verdict(session, experiment, verdict, evidence, tally)


def _judged(result: Duel) -> tuple[Verdict, Finding]:
    if not result.decided:
        return Verdict.INCONCLUSIVE, Finding.UNDECIDED
    return (Verdict.SUPPORTS, Finding.HELPS) if result.keep else (Verdict.REFUTES, Finding.NO_EFFECT)


def _evidence(comparison: Comparison, result: Duel) -> str:
    unit = "" if comparison.by_output else " s"
    change = f" ({(result.candidate - result.incumbent) / abs(result.incumbent):+.1%})" if result.incumbent else ""
    method = (
        f"medians of {CLAIM_PAIRS} fresh pairs, after a test of {result.pairs}"
        if result.pairs
        else "the same on every run"
    )
    return f"Candidate {result.candidate:.4g}{unit}, baseline {result.incumbent:.4g}{unit}{change}; {method}."
