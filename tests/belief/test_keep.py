import random
from statistics import median

import pytest

from hypodb.belief.keep import Contest, Gauge, measure_baseline


def contests(old, new, rng, number=200, **options):
    baseline = measure_baseline(old, options.get("samples"))
    gauge = Gauge(baseline, -1, **options)
    return (Contest(gauge, median(baseline), old, new, rng) for _ in range(number))


@pytest.mark.parametrize(
    "draw",
    [
        lambda rng: rng.lognormvariate(0, 0.05),
        lambda rng: round(rng.gauss(0.1, 0.004), 2),
        lambda rng: rng.gauss(0, 1),
        lambda rng: 1 + (rng.random() < 0.1) * 5,
    ],
    ids=["noisy", "coarse", "around zero", "outliers"],
)
def test_no_change_is_seldom_kept(draw):
    kept = 0
    for seed in range(20):
        rng = random.Random(seed)
        kept += sum(bool(one.better()) for one in contests(lambda: draw(rng), lambda: draw(rng), rng, 25))  # noqa: B023
    assert kept <= 0.05 * 500


def test_a_drifting_machine_gives_no_gain():
    rng, clock = random.Random(1), iter(range(10**6))

    def measure():
        return 0.998 ** next(clock) * rng.lognormvariate(0, 0.02)

    assert sum(bool(one.better()) for one in contests(measure, measure, rng)) <= 10


def test_a_win_that_does_not_repeat_falls_back_to_pairs():
    values = iter([9.0])
    [contest] = contests(lambda: 10.0, lambda: next(values, 10.0), random.Random(1), 1)
    assert (contest.better(), contest.pairs >= 3) == (False, True)


@pytest.mark.parametrize(("ratio", "least", "most"), [(1.0, 180, 200), (1.03, 0, 4)])
def test_as_good_must_be_shown(ratio, least, most):
    rng = random.Random(2)
    found = contests(lambda: rng.lognormvariate(0, 0.005), lambda: ratio * rng.lognormvariate(0, 0.005), rng)
    assert least <= sum(one.as_good() for one in found) <= most


def test_a_cold_first_run_is_left_out_of_the_baseline():
    values = iter([50, 10, 11, 10, 11, 10])
    assert measure_baseline(lambda: next(values)) == [10, 11, 10, 11, 10]
