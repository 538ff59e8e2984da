"""The keep rule of `hypodb optimize` against one measurement for each candidate, on a simulated noisy metric.

A run has 50 candidates: 15% are better by 3 to 10%, and the rest are split between no change and worse by 1 to 10%.
Each measurement has 5% noise. The product's own referee decides; only the bench is simulated.
"""

import argparse
import random
from dataclasses import dataclass, field
from statistics import fmean, median
from types import SimpleNamespace

from hypodb.optimize.referee import Referee
from hypodb.optimize.settings import Settings, Style
from hypodb.store.optimize_records import Cause, Direction

CANDIDATES, NOISE = 50, 0.05
SETTINGS = Settings(style=Style.BRANCH, metric="simulated", direction=Direction.LOWER)
NO_TESTS_EDITED = SimpleNamespace(edited_tests=lambda commit: [])


class Version:
    """Stands for a copy. A commit is its true value."""

    truth = 1.0

    @property
    def commit(self) -> float:
        return self.truth

    def move(self, commit: float) -> None:
        self.truth = commit


@dataclass
class Bench:
    rng: random.Random
    incumbent: Version = field(default_factory=Version)
    candidate: Version = field(default_factory=Version)
    parts: dict = field(default_factory=dict)
    measurements: int = 0

    def measure(self, version: Version, metric: object = None) -> float:
        self.measurements += 1
        return version.truth * self.rng.lognormvariate(0, NOISE)

    def guard(self) -> None:
        return None


def effect(rng: random.Random) -> float:
    if rng.random() < 0.15:
        return 1 - rng.uniform(0.03, 0.10)
    return 1.0 if rng.random() < 0.5 else 1 + rng.uniform(0.01, 0.10)


def by_referee(bench: Bench, effects: list[float], seed: int) -> tuple[list[bool], float]:
    referee = Referee(SETTINGS.under(Settings(seed=seed)), bench, NO_TESTS_EDITED)
    baseline = {name: median(values) for name, values in referee.measure_start().items()}
    run = SimpleNamespace(standing=baseline, tip=1.0, brief=SimpleNamespace(base_commit=1.0, baseline=baseline))
    kept = []
    for factor in effects:
        bench.candidate.move(run.tip * factor)
        outcome = referee.judge(run, 0)
        kept.append(outcome.cause is Cause.BETTER)
        if kept[-1]:
            run.tip, run.standing = bench.candidate.truth, outcome.scores
            bench.incumbent.move(run.tip)
    old, new = referee.claim(run)
    return kept, 1 - new["metric"] / old["metric"]


def by_one_measurement(bench: Bench, effects: list[float], seed: int) -> tuple[list[bool], float]:
    baseline = best = median(bench.measure(bench.incumbent) for _ in range(3))
    kept = []
    for factor in effects:
        bench.candidate.move(bench.incumbent.truth * factor)
        kept.append((value := bench.measure(bench.candidate)) < best)
        if kept[-1]:
            best, bench.incumbent.truth = value, bench.candidate.truth
    return kept, 1 - best / baseline


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1000)
    runs = parser.parse_args().runs
    print(
        f"{'rule':<16}{'false keeps':>12}{'gains missed':>14}{'claimed':>9}{'true':>7}{'mean miss':>11}{'measured':>10}"
    )
    for name, decide in (("hypodb", by_referee), ("one measurement", by_one_measurement)):
        false, missed, real, claims, truths, costs = 0, 0, 0, [], [], []
        for seed in range(runs):
            bench = Bench(random.Random(f"bench {seed}"))
            effects = [effect(bench.rng) for _ in range(CANDIDATES)]
            kept, claimed = decide(bench, effects, seed)
            false += sum(keep and factor >= 1 for keep, factor in zip(kept, effects, strict=True))
            missed += sum(not keep and factor < 1 for keep, factor in zip(kept, effects, strict=True))
            real += sum(factor < 1 for factor in effects)
            claims.append(claimed)
            truths.append(1 - bench.incumbent.truth)
            costs.append(bench.measurements)
        miss = 100 * fmean(abs(claim - truth) for claim, truth in zip(claims, truths, strict=True))
        print(
            f"{name:<16}{false / runs:>12.2f}{missed / real:>14.1%}{fmean(claims):>9.1%}{fmean(truths):>7.1%}"
            f"{miss:>7.1f} pts{fmean(costs):>10.0f}"
        )


if __name__ == "__main__":
    main()
