"""Rates with their uncertainty."""

from functools import cache


@cache
def credible_interval(successes: int, total: int, mass: float = 0.95) -> tuple[float, float]:
    """The equal-tailed Beta interval from a uniform prior, stretched to hold a rate of exactly 0 or 1."""
    from scipy.special import betaincinv  # Importing it takes longer than most commands run.

    tail = (1 - mass) / 2
    low, high = (float(betaincinv(successes + 1, total - successes + 1, share)) for share in (tail, 1 - tail))
    return (0.0 if successes == 0 else low, 1.0 if successes == total else high)
