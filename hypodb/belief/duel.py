"""Whether a candidate beats an incumbent on a noisy measurement, by a test that may be stopped at any pair."""

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean, median

BASELINE_SAMPLES = 5
KEEP_AT = 20
MOST_PAIRS = 30
CLAIM_PAIRS = 10

Measurement = Callable[[], float]


@dataclass(frozen=True)
class Duel:
    keep: bool
    decided: bool
    """False where the pairs ran out, or the fresh measurements disagree with the test."""
    incumbent: float
    candidate: float
    """Both come from fresh measurements: those that decided the test flatter the winner."""
    pairs: int


def duel(
    incumbent: Measurement,
    candidate: Measurement,
    rng: random.Random,
    *,
    higher_is_better: bool = False,
    min_gain: float = 0.02,
) -> Duel:
    sign = 1 if higher_is_better else -1
    olds = [incumbent() for _ in range(BASELINE_SAMPLES)]
    news: list[float] = []
    if len(set(olds)) == 1:
        news = [candidate(), candidate()]
        if news[0] == news[1]:
            return Duel(sign * (news[0] - olds[0]) > 0, True, olds[0], news[0], 0)
    # Logs make gains relative. A metric that reaches zero or below is taken as a share of the baseline's size instead.
    size = fmean(map(abs, olds + news)) or 1
    scale = _log_scale if min(olds + news) > 0 else lambda value: value / size
    noise = 1.25 * fmean(abs(scale(a) - scale(b)) for series in (olds, news) for a, b in pairwise(series))

    def measure() -> tuple[float, float]:
        if rng.random() < 0.5:
            return incumbent(), candidate()
        new = candidate()
        return incumbent(), new

    def gain(pair: tuple[float, float]) -> float:
        return sign * (scale(pair[1]) - scale(pair[0]))

    keep, pairs = _sequential(lambda: gain(measure()), noise, min_gain)
    fresh = [measure() for _ in range(CLAIM_PAIRS)]
    claimed = median(map(gain, fresh))
    agrees = claimed > 0 if keep else claimed < min_gain
    return Duel(bool(keep), keep is not None and agrees, *_medians(fresh), pairs)


def _log_scale(value: float) -> float:
    return math.log(max(value, 1e-300))


def _sequential(next_gain: Callable[[], float], noise: float, min_gain: float) -> tuple[bool | None, int]:
    evidence, gains = 1.0, []
    for pairs in range(1, MOST_PAIRS + 1):
        gains.append(next_gain())
        evidence *= 1 + 0.9 * max(-1, min(1, gains[-1] / noise))
        if evidence >= KEEP_AT:
            return True, pairs
        if pairs >= 3 and median(gains) + noise / math.sqrt(pairs) < min_gain:
            return False, pairs
    return None, MOST_PAIRS


def _medians(pairs: Sequence[tuple[float, float]]) -> tuple[float, float]:
    return median(old for old, _ in pairs), median(new for _, new in pairs)
