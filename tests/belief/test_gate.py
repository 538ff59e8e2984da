import random

import pytest

from hypodb.belief.forecast import pairs_needed
from hypodb.belief.gate import Finding, Gate, e_value

WIN, LOSS, BOTH, NEITHER = (True, False), (False, True), (True, True), (False, False)


def first_finding(pairs, **options):
    gate = Gate(**options)
    for pair in pairs:
        gate = gate.after([pair])
        if gate.finding is not Finding.UNDECIDED:
            break
    return gate


def test_e_values_by_hand():
    assert e_value(2, 1, 5, 0) == pytest.approx((1.4**2 * 0.6 + 1.8**2 * 0.2) / 2)
    assert e_value(0, 0, 1, -0.25) == pytest.approx((1 + 0.4 / 3 + 1 + 0.8 / 3) / 2)


@pytest.mark.parametrize(
    ("pairs", "options", "finding", "at"),
    [
        ([WIN], {}, "helps", 8),
        ([LOSS], {}, "harms", 8),
        ([BOTH], {}, "redundant", 12),
        ([NEITHER], {}, "ignored", 12),
        ([BOTH, NEITHER], {}, "no-effect", 12),
        ([BOTH], {"safety": True}, "redundant", 33),
        ([BOTH], {"outcome": True}, "no-effect", 12),
    ],
)
def test_findings_and_how_soon_they_come(pairs, options, finding, at):
    gate = first_finding(pairs * 100, **options)
    assert (gate.finding, gate.pairs) == (finding, at)


def test_the_first_finding_stands_and_the_cap_holds():
    gate = Gate().after([WIN] * 8 + [LOSS] * 500)
    assert (gate.finding, gate.pairs) == ("helps", 120)
    assert Gate(safety=True).after([WIN, LOSS] * 500).pairs == 200


@pytest.mark.parametrize(
    ("earlier", "batch", "verdict"),
    [
        ([], [WIN] * 3, "supports"),
        ([], [WIN, BOTH, BOTH], "inconclusive"),
        ([], [BOTH] * 3, "inconclusive"),
        ([BOTH] * 3, [BOTH] * 3, "refutes"),
        ([WIN] * 9, [BOTH] * 3, "inconclusive"),
        ([], [LOSS] * 3, "refutes"),
    ],
)
def test_the_verdict_of_one_batch(earlier, batch, verdict):
    before = Gate().after(earlier)
    assert before.after(batch).verdict_since(before) == verdict


@pytest.mark.parametrize(("compliance", "safety"), [(0.1, False), (0.5, False), (0.5, True), (0.8, False)])
def test_a_useless_rule_is_found_to_help_at_most_one_time_in_forty(compliance, safety):
    rng, rules = random.Random(7), 1500
    cap = Gate(safety=safety).cap
    streams = (((rng.random() < compliance, rng.random() < compliance) for _ in range(cap)) for _ in range(rules))
    helped = sum(first_finding(pairs, safety=safety).finding is Finding.HELPS for pairs in streams)
    assert helped / rules <= 0.025


def test_a_useful_rule_is_found():
    rng = random.Random(7)
    streams = (((rng.random() < 0.9, rng.random() < 0.4) for _ in range(120)) for _ in range(200))
    assert sum(first_finding(pairs).finding is Finding.HELPS for pairs in streams) >= 190


@pytest.mark.parametrize("pair", [WIN, BOTH])
def test_the_forecast_is_near_the_truth(pair):
    truth = first_finding([pair] * 100).pairs - 6
    assert abs(pairs_needed(Gate().after([pair] * 6)) - truth) <= 3
    assert pairs_needed(Gate().after([pair] * 20)) == 0
