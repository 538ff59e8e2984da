import random
from collections import Counter

from hypodb.methods.trials import scheduler


def test_each_rule_is_in_exactly_one_run_and_either_is_as_likely():
    rng, firsts = random.Random(1), Counter()
    for _ in range(1000):
        first, second = scheduler.split(list("abcd"), {"b": "a"}, rng)
        assert (first | second, first & second, "a" in first) == (set("abcd"), set(), "b" in first)
        firsts.update(first)
    assert all(430 < number < 570 for number in firsts.values())


def test_tasks_that_bear_on_more_are_preferred_but_not_alone():
    bearing = {"wide": list("abcdefgh"), "narrower": list("abcdef"), "without the lead": list("bcdefghij")}
    rng, uses = random.Random(1), Counter()
    for _ in range(40):
        uses[scheduler.choose_task(bearing, "a", dict.fromkeys("abcdefghij", 1.0), uses, rng)] += 1
    assert uses["wide"] > uses["narrower"] > uses["without the lead"] == 0
