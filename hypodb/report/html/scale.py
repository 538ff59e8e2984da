"""An axis with round ticks. Decimals, since the distance between two floats can overflow or vanish."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from typing import Self

_MOST_STEPS = 6


@dataclass(frozen=True)
class Scale:
    ticks: Sequence[Decimal]

    @classmethod
    def over(cls, values: Sequence[float]) -> Self:
        low, high = exact(min(values, default=0)), exact(max(values, default=1))
        if low == high:
            margin = abs(low) / 10 or 1
            low, high = low - margin, high + margin
        step = round_step((high - low) / _MOST_STEPS)
        first, last = (low / step).to_integral(ROUND_FLOOR), (high / step).to_integral(ROUND_CEILING)
        return cls([number * step for number in range(int(first), int(last) + 1)])

    def share(self, value: Decimal) -> float:
        """From 0 at the first tick to 1 at the last. What lies beyond them is held at the ends."""
        return min(1.0, max(0.0, float((value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0]))))

    def holds(self, value: Decimal) -> bool:
        return self.ticks[0] <= value <= self.ticks[-1]


def exact(value: float) -> Decimal:
    return Decimal(repr(value))


def round_step(least: Decimal) -> Decimal:
    """The smallest of 1, 2 and 5 times a power of ten that is no less."""
    return next(step for digit in (1, 2, 5, 10) if (step := Decimal(digit).scaleb(least.adjusted())) >= least)


def written(value: Decimal) -> str:
    value = value.normalize() if value else Decimal(0)
    return f"{value:,f}" if -5 <= value.adjusted() < 9 else f"{value:e}"
