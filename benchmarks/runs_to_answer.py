"""Agent runs until 80% of 30 rules have the right finding, with a simulated agent.

Usage: python benchmarks/runs_to_answer.py [WORLDS]. It drives hypodb's own scheduler, gate and lifecycle, and exits 1
if the median is above 130 runs or 1% of the findings are wrong.
"""

import math
import random
import sys
from collections import Counter
from dataclasses import dataclass, field
from statistics import median, quantiles

import numpy
from scipy.optimize import brentq
from scipy.special import expit, ndtri
from scipy.stats import fisher_exact

from hypodb.belief.gate import IGNORED_UP_TO, REDUNDANT_FROM, Finding, Gate, batch_size
from hypodb.belief.lifecycle import SETTLED, Entry, standing_of
from hypodb.belief.tally import Basis, Tally
from hypodb.methods.trials import scheduler

MOST_RUNS, MOST_WRONG, GOAL = 130, 0.01, 24
TASKS, TASK_NOISE, RUN_NOISE, FIXED_PAIRS = 40, 1.0, 0.5, 20
TALLY = Tally(Basis.COMPLIANCE, "simulated")
NOISE = math.hypot(TASK_NOISE, RUN_NOISE) * ndtri((numpy.arange(99) + 0.5) / 99)


@dataclass
class Rule:
    truth: Finding
    logits: tuple[float, float]
    """Without the rule, and with it."""
    tasks: dict[int, float]
    """The tasks that give it occasion, each with its own effect."""
    twin: str


@dataclass
class Progress:
    gate: Gate = field(default_factory=Gate)
    batch_start: Gate = field(default_factory=Gate)
    entries: list[Entry] = field(default_factory=list)
    confidence: float = 0.5
    open: bool = True

    def add(self, pair: tuple[bool, bool]) -> None:
        self.gate = self.gate.after([pair])
        if self.gate.pairs - self.batch_start.pairs == batch_size("methodology"):
            self.entries.append(Entry(self.gate.verdict_since(self.batch_start), TALLY))
            self.batch_start = self.gate
        standing = standing_of(0.5, self.entries, {TALLY: self.gate.finding})
        self.confidence, self.open = (
            standing.confidence,
            standing.status not in SETTLED and self.gate.pairs < self.gate.cap,
        )


def logit_for(rate: float) -> float:
    """The logit whose mean rate, under the noise, is the one asked for."""
    return brentq(lambda logit: expit(logit + NOISE).mean() - rate, -20, 20)


def make_world(rng: random.Random) -> dict[str, Rule]:
    lifts = [rng.uniform(0.3, 0.8) for _ in range(10)]
    rates = [(Finding.HELPS, base := rng.uniform(0.02, 0.98 - lift), base + lift) for lift in lifts]
    rates += [(Finding.REDUNDANT, rate := rng.uniform(0.93, 0.99), rate) for _ in range(9)]
    rates += [(Finding.IGNORED, rate := rng.uniform(0.02, 0.15), rate) for _ in range(4)]
    rates += [(Finding.NO_EFFECT, 0.5, 0.5)] * 5
    world = {}
    for number, (truth, without, with_rule) in enumerate(rates):
        tasks = rng.sample(range(TASKS), round(rng.uniform(0.3, 1) * TASKS))
        effects = {task: rng.gauss(0, TASK_NOISE) for task in tasks}
        world[f"R{number}"] = Rule(truth, (logit_for(without), logit_for(with_rule)), effects, f"R{number}")
    return world | {"copy 0": world["R0"], "copy 1": world["R1"]}


def run_agent(world: dict[str, Rule], task: int, absent: frozenset[str], rng: random.Random) -> dict[str, bool]:
    """Which rules one run follows. A rule works while any of its copies is present."""
    present = {rule.twin for label, rule in world.items() if label not in absent}
    mood = rng.gauss(0, RUN_NOISE)
    followed = {
        rule.twin: rng.random() < 1 / (1 + math.exp(-rule.logits[rule.twin in present] - rule.tasks[task] - mood))
        for rule in world.values()
        if task in rule.tasks
    }
    return {label: followed[rule.twin] for label, rule in world.items() if rule.twin in followed}


def many_at_once(world: dict[str, Rule], rng: random.Random, choose: bool) -> tuple[float, list[bool]]:
    """The runs that it took to reach the goal, and whether each finding was right once every rule was settled."""
    progress = {label: Progress() for label in world}
    twins = {label: rule.twin for label, rule in world.items()}
    uses, runs, reached, lead = Counter(), 0, math.inf, None
    while open_rules := [label for label in world if progress[label].open]:
        if lead not in open_rules:
            lead = min(
                open_rules, key=lambda label: (abs(progress[label].confidence - 0.5), len(progress[label].entries))
            )
        bearing = {task: [label for label in open_rules if task in world[label].tasks] for task in range(TASKS)}
        needs = {label: scheduler.need(progress[label].gate) for label in open_rules}
        task = scheduler.choose_task(bearing, lead, needs, uses, rng) if choose else rng.randrange(TASKS)
        if not bearing[task]:
            continue
        uses[task] += 1
        split = scheduler.split(bearing[task], twins, rng)
        lacking = (frozenset(label for label in world if twins[label] in map(twins.get, side)) for side in split[::-1])
        first, second = (run_agent(world, task, absent, rng) for absent in lacking)
        for label in bearing[task]:
            progress[label].add((first[label], second[label])[:: 1 if label in split.first else -1])
        runs += 2
        if sum(progress[label].gate.finding is rule.truth for label, rule in world.items()) >= GOAL:
            reached = min(reached, runs)
    findings = {label: one.gate.finding for label, one in progress.items() if one.gate.finding is not Finding.UNDECIDED}
    return reached, [finding is world[label].truth for label, finding in findings.items()]


def one_at_a_time(world: dict[str, Rule], rng: random.Random) -> tuple[float, list[bool]]:
    """Twenty runs without each rule, against twenty with it, by Fisher's test. The runs with every rule are shared."""
    shared: list[dict[str, bool]] = []
    runs, reached, right = 0, math.inf, []
    for label in rng.sample(sorted(world), len(world)):
        tasks = list(world[label].tasks)
        copies = frozenset(other for other in world if world[other].twin == world[label].twin)
        while sum(label in run for run in shared) < FIXED_PAIRS:
            shared.append(run_agent(world, rng.choice(tasks), frozenset(), rng))
        with_rule = sum([run[label] for run in shared if label in run][:FIXED_PAIRS])
        without = sum(run_agent(world, rng.choice(tasks), copies, rng)[label] for _ in range(FIXED_PAIRS))
        runs += FIXED_PAIRS
        right.append(fixed_finding(with_rule, without) is world[label].truth)
        if sum(right) >= GOAL:
            reached = min(reached, runs + len(shared))
    return reached, right


def fixed_finding(with_rule: int, without: int) -> Finding:
    table = [[with_rule, FIXED_PAIRS - with_rule], [without, FIXED_PAIRS - without]]
    if fisher_exact(table, alternative="greater").pvalue < 0.05:
        return Finding.HELPS
    rate = (with_rule + without) / (2 * FIXED_PAIRS)
    return (
        Finding.REDUNDANT if rate >= REDUNDANT_FROM else Finding.IGNORED if rate <= IGNORED_UP_TO else Finding.NO_EFFECT
    )


def main() -> int:
    worlds = [make_world(random.Random(seed)) for seed in range(int(sys.argv[1]) if sys.argv[1:] else 300)]
    methods = {
        "hypodb": lambda world, rng: many_at_once(world, rng, choose=True),
        "hypodb with random tasks": lambda world, rng: many_at_once(world, rng, choose=False),
        "one rule at a time, n=20": one_at_a_time,
    }
    figures = {}
    for name, method in methods.items():
        results = [method(world, random.Random(f"runs {seed}")) for seed, world in enumerate(worlds)]
        runs, findings = [reached for reached, _ in results], [right for _, some in results for right in some]
        figures[name] = median(runs), findings.count(False) / len(findings)
        low, _, high = quantiles(runs, method="inclusive")
        print(
            f"{name:<26} median {median(runs):.0f} runs (quartiles {low:.0f}-{high:.0f}), {figures[name][1]:.2%} wrong"
        )
    return int(figures["hypodb"][0] > MOST_RUNS or figures["hypodb"][1] >= MOST_WRONG)


if __name__ == "__main__":
    sys.exit(main())
