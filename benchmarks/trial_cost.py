"""hypodb's own time for one run of a trial on a repository of 5,000 files, against a plain local `git clone`.

Usage: python benchmarks/trial_cost.py. It times `hypodb experiment` with an agent that only writes one file, at two
numbers of runs, and takes the difference: so the figure holds the workspace, the diff, the scoring, the store and the
clean-up. It exits 1 if that is more than twice the clone's time.
"""

import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

FILES, FEW, MANY, ROUNDS, MOST = 5000, 2, 22, 5, 2.0
RULES = "".join(f"- Never edit `frozen{number}/`.\n" for number in range(28))
RULES += "- Never use `print()` in Python code.\n- All Python functions need type hints.\n"


def make_repository(root: Path, env: dict[str, str]) -> None:
    rng = random.Random(1)
    for number in range(FILES):
        path = root / f"package{number // 250}/module{number // 25}/file{number}.py"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(
            "".join(f"value_{rng.randrange(10**6)} = compute({line})\n" for line in range(rng.randrange(200)))
        )
    (root / "CLAUDE.md").write_text(RULES)
    (root / ".hypodb/tasks").mkdir(parents=True)
    (root / ".hypodb/tasks/a.md").write_text("---\nrules: all\n---\nAdd a function.\n")
    identity = ("-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.invalid")
    for command in (("init", "-q"), ("add", "-A"), (*identity, "commit", "-qm", "Start"), ("gc", "-q")):
        subprocess.run(["git", *command], cwd=root, env=env, check=True)


def seconds(command: list[str], root: Path, env: dict[str, str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, cwd=root, env=env, check=True, capture_output=True, stdin=subprocess.DEVNULL)
    return time.perf_counter() - start


def trials(root: Path, env: dict[str, str], runs: int) -> float:
    store = root.parent / f"store{time.monotonic_ns()}.sqlite"
    options = ["--agent", "cmd:echo 'def f(): pass' > new.py", "--max-runs", str(runs)]
    return seconds([sys.executable, "-m", "hypodb", "--db", str(store), "experiment", *options], root, env)


def clone(root: Path, env: dict[str, str]) -> tuple[float, float]:
    """The time to clone, and to delete the clone."""
    made = seconds(["git", "clone", "-q", ".", "../clone"], root, env)
    start = time.perf_counter()
    shutil.rmtree(root.parent / "clone")
    return made, time.perf_counter() - start


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        root, env = Path(folder, "project"), {"HOME": f"{folder}/home", "PATH": os.environ["PATH"]}
        make_repository(root, env)
        own, clones = [], []
        for _ in range(ROUNDS):
            own.append((trials(root, env, MANY) - trials(root, env, FEW)) / (MANY - FEW))
            clones += [clone(root, env) for _ in range(MANY - FEW)]
    cloning, deleting = (median(side) for side in zip(*clones, strict=True))
    print(f"git clone: {cloning:.3f} s, and {deleting:.3f} s to delete it")
    print(f"hypodb:    {median(own):.3f} s a run, deletion included; {median(own) / cloning:.2f} times the clone alone")
    return int(median(own) > MOST * cloning)


if __name__ == "__main__":
    sys.exit(main())
