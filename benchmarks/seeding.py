"""Time mining and de-duplicating 1,000 and 10,000 rules that share a small vocabulary.

Usage: python benchmarks/seeding.py. It exits 1 if ten times the rules take more than 15 times as long.
"""

import random
import sys
import time

from hypodb.checks.compiler.for_tasks import compile_for_tasks
from hypodb.rules.dedupe import group_duplicates
from hypodb.rules.miner import mine_bytes

SIZES = (1_000, 10_000)
MAX_RATIO = 15
RUNS = 3
NOUNS = ("cache", "client", "config", "handler", "index", "parser", "queue", "report", "schema", "session", "worker")
SHAPES = (
    "Always update the {0} {1} when you change the {2} {3}.",
    "Never edit `src/{0}/{1}_{2}/{3}.py` by hand.",
    "Run `make {0}-{1}-{2}-{3}` before committing.",
    "Prefer a {0} {1} over a {2} {3}.",
    "Each {0} {1} must have a {2} {3} test.",
)


def instruction_file(size: int, seed: int) -> bytes:
    chance = random.Random(seed)
    lines = []
    for number in range(size):
        if number % 50 == 0:
            lines.append(f"\n## Part {number // 50}\n")
        lines.append("- " + chance.choice(SHAPES).format(*chance.choices(NOUNS, k=4)))
    return "\n".join(lines).encode()


def measure(size: int, seed: int) -> tuple[float, float]:
    """Processor seconds to mine, and to de-duplicate."""
    data = instruction_file(size, seed)
    start = time.process_time()
    rules = mine_bytes(data, "CLAUDE.md").rules
    for rule in rules:
        if rule.check is None:
            compile_for_tasks(rule.statement)
    mined = time.process_time()
    group_duplicates(rules)
    if len(rules) != size:
        sys.exit(f"mined {len(rules)} of {size} rules")
    return mined - start, time.process_time() - mined


def main() -> int:
    measure(100, seed=0)  # Imports and pattern compilation would flatter the ratio.
    totals = []
    for size in SIZES:
        # Each run has its own rules, so that no cache carries over.
        mining, grouping = min((measure(size, seed=size + run) for run in range(RUNS)), key=sum)
        totals.append(mining + grouping)
        print(f"{size:>6,} rules: {mining:.2f} s to mine, {grouping:.2f} s to de-duplicate")
    ratio = totals[1] / totals[0]
    print(f"ratio {ratio:.1f} (at most {MAX_RATIO})")
    return int(ratio > MAX_RATIO)


if __name__ == "__main__":
    sys.exit(main())
