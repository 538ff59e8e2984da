"""The keep rule: whether a candidate beats the incumbent on a measurement that may be noisy."""

import math
import random
from collections.abc import Callable, Sequence
from itertools import pairwise
from statistics import fmean, median

BASELINE_SAMPLES = 5
KEEP_AT = 20
MOST_PAIRS = 30
CLAIM_PAIRS = 10
MIN_GAIN = 0.02

Measurement = Callable[[], float]


class Gauge:
    """What one run has learnt about the noise of one metric."""

    def __init__(
        self, baseline: Sequence[float], sign: int, min_gain: float = MIN_GAIN, samples: int | None = None
    ) -> None:
        """`sign` is 1 where higher is better and -1 where lower is. `samples` fixes the count for each version."""
        self.sign, self.min_gain, self.samples = sign, min_gain, samples
        self._series = [list(baseline)]

    def series(self) -> list[float]:
        """A list to be filled with consecutive measurements of one version of the code."""
        self._series.append([])
        return self._series[-1]

    @property
    def exact(self) -> bool:
        return all(len(set(series)) <= 1 for series in self._series)

    def scale(self) -> Callable[[float], float]:
        """Logs make gains relative. A metric that reaches zero or below is taken as a share of its size instead."""
        values = [value for series in self._series for value in series]
        if min(values) > 0:
            return lambda value: math.log(max(value, 1e-300))
        size = fmean(map(abs, self._series[0])) or max(map(abs, values)) or 1
        return lambda value: value / size

    def noise(self) -> float:
        """The standard deviation of the difference of two measurements, as a share."""
        scale = self.scale()
        steps = [abs(scale(a) - scale(b)) for series in self._series for a, b in pairwise(series)]
        return 1.25 * fmean(steps) if steps else 0


def measure_baseline(measure: Measurement, samples: int | None = None) -> list[float]:
    values = [measure() for _ in range(samples or BASELINE_SAMPLES)]
    if samples or len(set(values)) == 1:
        return values
    # The first run filled caches. It stays only if nothing else shows that the metric varies.
    warm = [*values[1:], measure()]
    return warm if len(set(warm)) > 1 else values


def measure_pair(old: Measurement, new: Measurement, rng: random.Random) -> tuple[float, float]:
    if rng.random() < 0.5:
        return old(), new()
    value = new()
    return old(), value


def claim(old: Measurement, new: Measurement, rng: random.Random, pairs: int = CLAIM_PAIRS) -> tuple[float, float]:
    """Medians of fresh pairs. The measurements that chose a winner flatter it, so they are no part of a claim."""
    fresh = [measure_pair(old, new, rng) for _ in range(pairs)]
    return median(value for value, _ in fresh), median(value for _, value in fresh)


class Contest:
    """One candidate against the incumbent. It measures only as much as the questions put to it need."""

    def __init__(
        self, gauge: Gauge, standing: float, incumbent: Measurement, candidate: Measurement, rng: random.Random
    ) -> None:
        """`standing` is the incumbent's value so far."""
        self._gauge, self._standing, self._rng = gauge, standing, rng
        self._sides = incumbent, candidate
        self._olds, self._news = gauge.series(), gauge.series()
        self._first = gauge.series()
        self._first += [candidate() for _ in range(gauge.samples or 1)]
        if gauge.exact and not gauge.samples and gauge.sign * (self._first[0] - standing) > 0:
            self._first.append(candidate())
        # From here on the first run of a noisy metric is only a warm-up, and the noise is frozen.
        self._paired = not gauge.exact and not gauge.samples
        self._scale, self._noise = gauge.scale(), gauge.noise()

    @property
    def pairs(self) -> int:
        return len(self._news)

    @property
    def certain(self) -> bool:
        return not self._noise and not self._paired

    @property
    def value(self) -> float:
        return median(self._news or self._first)

    def change(self) -> float:
        """The candidate's value less the incumbent's. Pairs keep a machine's drift out of it."""
        if not self._paired:
            return self.value - self._standing
        self._gain(BASELINE_SAMPLES - 1)
        return median(new - old for old, new in zip(self._olds, self._news, strict=True))

    @property
    def rival(self) -> float:
        """The incumbent's value beside the candidate's."""
        return median(self._olds) if self._olds else self._standing

    def better(self) -> bool | None:
        """None where the pairs ran out."""
        return self._shows(lambda gain: gain)

    def worse(self) -> bool | None:
        return self._shows(lambda gain: -gain)

    def as_good(self) -> bool:
        """Shown to lose less than the smallest gain that counts, which is more than not shown to be worse."""
        if self.certain:
            return not self.worse()
        return bool(self._shows(lambda gain: gain + self._gauge.min_gain, self._gauge.min_gain / 2))

    def _shows(self, effect: Callable[[float], float], least: float | None = None) -> bool | None:
        """Whether the effect is above zero. The test gives up once an effect of `least` is out of reach."""
        least = self._gauge.min_gain if least is None else least
        if self.certain:
            return effect(self._gauge.sign * (self.value - self._standing)) > 0
        if not self._paired:
            return effect(self._relative(self._standing, self.value)) > 2 * self._noise / math.sqrt(len(self._first))
        evidence, effects = 1.0, []
        for pairs in range(1, MOST_PAIRS + 1):
            effects.append(effect(self._gain(pairs - 1)))
            evidence *= 1 + 0.9 * max(-1, min(1, effects[-1] / (self._noise or 1e-300)))
            if evidence >= KEEP_AT:
                return True
            if pairs >= 3 and median(effects) + self._noise / math.sqrt(pairs) < least:
                return False
        return None

    def _gain(self, index: int) -> float:
        while self.pairs <= index:
            old, new = measure_pair(*self._sides, self._rng)
            self._olds.append(old)
            self._news.append(new)
        return self._relative(self._olds[index], self._news[index])

    def _relative(self, old: float, new: float) -> float:
        return self._gauge.sign * (self._scale(new) - self._scale(old))
