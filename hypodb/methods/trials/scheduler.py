"""Which task to run next, and which arm gets which rule. Pure, so that a simulation can drive it."""

import random
from collections.abc import Collection, Hashable, Mapping
from typing import NamedTuple, TypeVar

from hypodb.belief.gate import Finding, Gate

_AWAITING_STATUS = 0.1
"""A rule with its finding still needs verdicts, but nothing more is to be learned about it."""
_GREED = 3

T = TypeVar("T", bound=Hashable)


class Split(NamedTuple):
    """The rules that each run holds. Each lacks the other's."""

    first: frozenset[str]
    second: frozenset[str]


def need(gate: Gate) -> float:
    return 1.0 if gate.finding is Finding.UNDECIDED else _AWAITING_STATUS


def choose_task(
    bearing: Mapping[T, Collection[str]],
    lead: str,
    needs: Mapping[str, float],
    uses: Mapping[T, int],
    rng: random.Random,
) -> T | None:
    """A task that bears on the lead, and on as many other open rules as may be.

    Always taking the best one would make every finding a finding about that task, so each use counts against it.
    """
    tasks = [task for task, rules in bearing.items() if lead in rules]
    rng.shuffle(tasks)
    return max(
        tasks,
        key=lambda task: sum(needs.get(rule, 0) for rule in bearing[task]) ** _GREED / (1 + uses.get(task, 0)),
        default=None,
    )


def split(rules: Collection[str], twins: Mapping[str, str], rng: random.Random) -> Split:
    """A random half for each run. `twins` names each rule's group: one twin left in would hide the other's absence."""
    groups = sorted({twins.get(rule, rule) for rule in rules})
    rng.shuffle(groups)
    # Halving two would always part them, so that two rules with one effect hid each other in every pair.
    size = rng.randrange(2) + rng.randrange(2) if len(groups) == 2 else (len(groups) + rng.randrange(2)) // 2
    in_first = set(groups[:size])
    first = frozenset(rule for rule in rules if twins.get(rule, rule) in in_first)
    return Split(first, frozenset(rules) - first)
