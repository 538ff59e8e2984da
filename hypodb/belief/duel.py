"""One candidate against one incumbent, by the keep rule, with a claim that fresh measurements must bear out."""

import random
from dataclasses import dataclass
from statistics import median

from hypodb.belief.keep import MIN_GAIN, Contest, Gauge, Measurement, claim, measure_baseline


@dataclass(frozen=True)
class Duel:
    keep: bool
    decided: bool
    """False where the pairs ran out, or the fresh measurements disagree with the test."""
    incumbent: float
    candidate: float
    pairs: int


def duel(
    incumbent: Measurement,
    candidate: Measurement,
    rng: random.Random,
    *,
    higher_is_better: bool = False,
    min_gain: float = MIN_GAIN,
) -> Duel:
    baseline = measure_baseline(incumbent)
    gauge = Gauge(baseline, 1 if higher_is_better else -1, min_gain)
    contest = Contest(gauge, median(baseline), incumbent, candidate, rng)
    keep = contest.better()
    if contest.certain:
        return Duel(bool(keep), True, baseline[0], contest.value, 0)
    old, new = claim(incumbent, candidate, rng)
    scale = gauge.scale()
    gain = gauge.sign * (scale(new) - scale(old))
    return Duel(bool(keep), keep is not None and (gain > 0 if keep else gain < min_gain), old, new, contest.pairs)
