"""Time the everyday commands as ratios within one run.

Usage: python benchmarks/speed.py [--quick] [--keep FOLDER] [REPOSITORY ...]. It exits 1 if a ratio is over its limit.
`--quick` leaves out the tenfold sizes. Most of the time goes into generating repositories, so `--keep` holds them in
FOLDER for the next run. Each REPOSITORY adds a row for a first `experiment` in a clone of it.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil
from generated import COMMON_RULES, make_repository

from hypodb.belief.confidence import Verdict
from hypodb.store import experiments, hypotheses
from hypodb.store.connection import Store
from hypodb.store.records import Design

COMMITS, RULES, EXPERIMENTS = 5000, 200, 1000
MOST_MEGABYTES = 500
HYPODB = str(Path(sys.executable).with_name("hypodb"))


class Row(NamedTuple):
    name: str
    seconds: float
    against: float
    limit: float | None
    megabytes: float | None = None

    @property
    def holds(self) -> bool:
        return self.seconds <= (self.limit or float("inf")) * self.against and (self.megabytes or 0) < MOST_MEGABYTES

    def __str__(self) -> str:
        limit = f"  at most {self.limit:g}" if self.limit else ""
        memory = f"  {self.megabytes:.0f} MB" if self.megabytes else ""
        times = f"{self.seconds:8.3f} s /{self.against:7.3f} s = {self.seconds / self.against:5.2f}"
        return f"{self.name:<46}{times}{limit}{memory}{'' if self.holds else '  OVER'}"


class Bench:
    def __init__(self, folder: Path, kept: Path) -> None:
        self.folder, self.kept = folder, kept
        # An installed package has its bytecode compiled.
        self.env = {"PATH": os.environ["PATH"], "HOME": str(folder), "PYTHONPYCACHEPREFIX": str(folder / "bytecode")}
        self.peak = 0.0

    def repository(self, commits: int, rules: int) -> Path:
        root = self.kept / f"{commits}-{rules}"
        if not root.exists():
            shutil.move(make_repository(self.folder / f"new-{root.name}", commits, rules, self.env), root)
        return root

    def time(self, root: Path, *command: str, watch_memory: bool = False) -> float:
        """Seconds on the clock. The peak of memory counts every process that the command starts."""
        start, self.peak = time.perf_counter(), 0
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        with psutil.Popen(command, cwd=root, env=self.env, **quiet) as process:
            while watch_memory and process.poll() is None:
                with suppress(psutil.Error):
                    family = (process, *process.children(recursive=True))
                    self.peak = max(self.peak, sum(one.memory_info().rss for one in family) / 1e6)
                time.sleep(0.1)
        assert process.returncode in (0, None), command
        return time.perf_counter() - start

    def first(self, root: Path, watch_memory: bool = False) -> float:
        for made in (".hypodb", "_meta"):
            shutil.rmtree(root / made, ignore_errors=True)
        return self.again(root, watch_memory)

    def again(self, root: Path, watch_memory: bool = False) -> float:
        return self.time(root, HYPODB, "experiment", watch_memory=watch_memory)

    def log(self, root: Path) -> float:
        return self.time(root, "git", "log", "-p")


def medians(rounds: int, *measures: Callable[[], float]) -> list[float]:
    """The measures take turns, so that other work on the machine disturbs them alike."""
    return [median(found) for found in zip(*([one() for one in measures] for _ in range(rounds)), strict=True)]


def add_experiments(root: Path, number: int) -> None:
    with closing(Store.open(root / ".hypodb/hypodb.sqlite")) as store, store.write() as session:
        rules = [one for one in hypotheses.list_hypotheses(session) if one.claim.check is None]
        for at in range(number):
            added = experiments.add_experiment(session, rules[at % len(rules)], Design("ablation", "tone", "", "", ""))
            experiments.record_verdict(session, added, list(Verdict)[at % len(Verdict)], "3 of 5")


def rows(bench: Bench, quick: bool, repositories: list[Path]) -> Iterator[Row]:
    small, usual = bench.repository(20, len(COMMON_RULES)), bench.repository(COMMITS, RULES)
    bench.first(small)
    start_first, start_again, first, again, log = medians(
        3,
        *(lambda: bench.first(small), lambda: bench.again(small)),
        *(lambda: bench.first(usual), lambda: bench.again(usual), lambda: bench.log(usual)),
    )
    first, again = first - start_first, again - start_again

    def beside(arguments: str, code: str) -> list[float]:
        ours, theirs = (HYPODB, *arguments.split()), (sys.executable, "-c", code)
        return medians(15, lambda: bench.time(usual, *ours), lambda: bench.time(usual, *theirs))

    yield Row("--help / python -c pass", *beside("--help", "pass"), 7)
    yield Row("hypothesis list / import sqlalchemy.orm", *beside("hypothesis list", "import sqlalchemy.orm"), 1.6)
    yield Row("first experiment / git log -p", first, log, 3)
    yield Row("experiment with nothing new / the first", again, first, 0.3)
    for source in repositories:
        bench.time(bench.folder, "git", "clone", "--quiet", str(source.absolute()), clone := f"clone-{source.name}")
        ours, theirs = medians(3, lambda: bench.first(bench.folder / clone), lambda: bench.log(bench.folder / clone))
        yield Row(f"first experiment / git log -p, {source.name}", ours - start_first, theirs, None)
    if quick:
        return
    for name, sizes in (("commits", (10 * COMMITS, RULES)), ("rules", (COMMITS, 10 * RULES))):
        seconds = bench.first(bench.repository(*sizes), watch_memory=True) - start_first
        yield Row(f"first experiment, ten times the {name}", seconds, first, 12, bench.peak)
    add_experiments(usual, EXPERIMENTS)
    before = bench.again(usual)
    add_experiments(usual, 9 * EXPERIMENTS)
    yield Row("experiment, ten times the stored experiments", bench.again(usual, True), before, 12, bench.peak)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--keep", type=Path)
    parser.add_argument("repositories", nargs="*", type=Path)
    options, holds = parser.parse_args(), True
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder).resolve(), (options.keep or Path(folder)).resolve())
        bench.kept.mkdir(parents=True, exist_ok=True)
        for row in rows(bench, options.quick, options.repositories):
            print(row, flush=True)
            holds = holds and row.holds
    return int(not holds)


if __name__ == "__main__":
    sys.exit(main())
