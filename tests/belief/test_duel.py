import random

import pytest

from hypodb.belief.duel import duel


def noisy(value, rng):
    return lambda: value * rng.lognormvariate(0, 0.05)


def test_an_exact_metric_is_measured_a_few_times_only():
    calls = []
    result = duel(lambda: 10.0, lambda: calls.append(1) or 9.0, random.Random(1))
    assert (result.keep, result.decided, result.candidate, len(calls)) == (True, True, 9.0, 2)


@pytest.mark.parametrize(("ratio", "least", "most"), [(1.0, 0, 10), (1.1, 0, 0), (0.8, 190, 200)])
def test_noise_is_not_taken_for_a_gain(ratio, least, most):
    rng = random.Random(3)
    results = [duel(noisy(1, rng), noisy(ratio, rng), rng) for _ in range(200)]
    assert least <= sum(result.keep and result.decided for result in results) <= most


def test_a_metric_around_zero_and_higher_is_better():
    rng = random.Random(5)
    result = duel(lambda: rng.gauss(0, 1), lambda: rng.gauss(6, 1), rng, higher_is_better=True)
    assert result.keep
    assert result.candidate == pytest.approx(6, abs=1.5)
