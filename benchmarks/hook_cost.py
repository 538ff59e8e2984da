"""Time one hook call, and `hypodb --help`, against `python -c pass`.

Usage: python benchmarks/hook_cost.py. It exits 1 if a call about a command costs more than 6 times as much, or the help
more than 7 times. Each call goes through the installed `hypodb`, in a project with twelve graduated rules.
"""

import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from hypodb.checks.compiler import compile_check
from hypodb.hooks.enforced import Enforced, write_entries
from hypodb.hooks.location import HOOKS

RUNS = 40
HOOK_LIMIT, HELP_LIMIT = 6, 7
RULES = (
    "Never run `git push --force`.",
    "Use pnpm, not npm.",
    "Never run `git commit --no-verify`.",
    "Never push to `main`.",
    "Run `make lint` before committing.",
    "Read `docs/db.md` before editing `db/`.",
    "Use Conventional Commits.",
    "Never edit `legacy/`.",
    "Do not add new dependencies.",
    "Never use `print()` in Python code.",
    "Every function needs type hints.",
    "Update `CHANGELOG.md` whenever you change `src/`.",
)
# What is called, whether it is blocked, and the limit on it.
CALLS = {
    "a banned command": ("Bash", {"command": "cd src && git push --force origin topic"}, True, HOOK_LIMIT),
    "an allowed command": ("Bash", {"command": "uv run pytest -q tests/test_a.py | tail"}, False, HOOK_LIMIT),
    "a commit out of order": ("Bash", {"command": "git commit -am 'fix: a'"}, True, HOOK_LIMIT),
    "an allowed edit": ("Write", {"file_path": "src/a.py", "content": "a = 2\n"}, False, None),
    "an edit of a protected file": ("Write", {"file_path": "legacy/a.txt", "content": "a\n"}, True, None),
    "an edit with banned code": ("Write", {"file_path": "src/a.py", "content": "print(2)\n"}, True, None),
}


def make_project(root: Path) -> None:
    subprocess.run(["git", "init", "--quiet", root], check=True)
    for folder in (".hypodb", "src"):
        (root / folder).mkdir()
    (root / "src/a.py").write_text("a = 1\n")
    checks = {rule: check for rule in RULES if (check := compile_check(rule))}
    assert len(checks) == len(RULES)
    (root / HOOKS).write_bytes(write_entries([Enforced(*item).to_data() for item in checks.items()]))


def cost(command: list[str], event: dict[str, object], root: Path) -> tuple[float, bytes]:
    """Processor seconds, which other work on the machine disturbs less than the time on the clock."""
    # An installed package has its bytecode compiled.
    env = {"PATH": os.environ["PATH"], "HOME": str(root), "PYTHONPYCACHEPREFIX": str(root / ".git/bytecode")}
    start = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(command, input=json.dumps(event).encode(), cwd=root, env=env, capture_output=True, check=True)
    end = resource.getrusage(resource.RUSAGE_CHILDREN)
    assert not done.stderr, done.stderr
    return end.ru_utime + end.ru_stime - start.ru_utime - start.ru_stime, done.stdout


def measure(root: Path) -> dict[str, list[float]]:
    hypodb, session = str(Path(sys.executable).with_name("hypodb")), {"session_id": "one", "cwd": str(root)}
    cost([hypodb, "hook"], session | {"hook_event_name": "SessionStart"}, root)
    times: dict[str, list[float]] = {name: [] for name in ("python -c pass", *CALLS, "hypodb --help")}
    for _ in range(RUNS + 1):
        times["python -c pass"].append(cost([sys.executable, "-c", "pass"], {}, root)[0])
        times["hypodb --help"].append(cost([hypodb, "--help"], {}, root)[0])
        for name, (tool, given, blocked, _) in CALLS.items():
            event = session | {"hook_event_name": "PreToolUse", "tool_name": tool, "tool_input": given}
            seconds, answer = cost([hypodb, "hook"], event, root)
            assert (b'"deny"' in answer) == blocked, name
            times[name].append(seconds)
    return {name: found[1:] for name, found in times.items()}


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        make_project(root := Path(folder).resolve())
        times = measure(root)
    limits = {name: call[-1] for name, call in CALLS.items()} | {"hypodb --help": HELP_LIMIT}
    base, over = statistics.median(times["python -c pass"]), False
    for name, found in times.items():
        ratio, limit = statistics.median(found) / base, limits.get(name)
        print(f"{name:<28} {ratio * base * 1000:6.1f} ms {ratio:5.1f} x" + (f" (at most {limit})" if limit else ""))
        over = over or (limit is not None and ratio > limit)
    return int(over)


if __name__ == "__main__":
    sys.exit(main())
