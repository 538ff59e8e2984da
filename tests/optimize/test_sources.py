"""Plans, blocks and configs: what they say, and what is refused."""

import json

import pytest

from hypodb.errors import HypodbError
from hypodb.optimize.harness import Harness
from hypodb.optimize.protection import Globs
from hypodb.optimize.score import points_of
from hypodb.optimize.sources.autoimprove import read_config
from hypodb.optimize.sources.block import read_block
from hypodb.optimize.sources.plan import read_plan
from hypodb.workspace.supervise import Finished

METRIC = "metric: {name: size, script: echo 1, direction: minimize}"


@pytest.mark.parametrize(
    ("front", "field"),
    [
        ("agent: codex", "`metric` is missing"),
        ("metric: []", "`metric` is empty"),
        ("metric: npm test", "`metric` is 'npm test'"),
        ("metric: {name: a, direction: stable}", "`metric.script` is missing"),
        ("metric: {name: a, script: 7, direction: stable}", "`metric.script` is 7"),
        ("metric: {name: a, script: b, direction: down}", "`metric.direction` is 'down'"),
        ("metric: {name: a, script: b, direction: [stable]}", "`metric.direction` is a list"),
        ("metric: {name: a, script: b, direction: stable, delta: -1}", "`metric.delta` is -1"),
        ("metric: {name: a, script: b, direction: stable, delta: .nan}", "`metric.delta` is nan"),
        ("metric: {name: a, script: b, direction: stable, pattern: '('}", "`metric.pattern`"),
        ("metric: [&a {name: a, script: b, direction: stable}, *a]", "`metric[1].name` is 'a'"),
        (f"{METRIC}\nagent: [codex, clod]", "`agent`: `clod` names no agent"),
        (f"{METRIC}\nkind: pipeline", "`kind`"),
        (f"{METRIC}\nversion: 2", "`version`"),
        (f"{METRIC}\nbaseline: {{speed: 1}}", "`baseline`"),
        (f"{METRIC}\nmax_experiments: true", "`max_experiments`"),
        (f"{METRIC}\nmax_experimets: 3", "Did you mean `max_experiments`"),
        (f"{METRIC}\nmetric_timeout: 0", "`metric_timeout`"),
        ("metric:\n  name: a\n  script: echo a: 1", "at `script`, line 4"),
        ("- a", "`front matter` is a list"),
    ],
)
def test_a_malformed_plan_names_its_field(front, field):
    with pytest.raises(HypodbError) as caught:
        read_plan(f"---\n{front}\n---\n", "plan.md", print)
    assert field in str(caught.value)


def test_an_older_plan_is_read():
    warnings = []
    text = f"---\nagent: opencode:a/b:free\n{METRIC}\nmetricTimeout: 9\nstatus: {{state: open}}\nowner: x\n---\n"
    plan = read_plan(text, "docs/small.md", warnings.append)
    assert (plan.agents, plan.timeout, plan.goal, plan.limit) == (("opencode:a/b:free",), 9, "small", None)
    assert warnings == ["docs/small.md: `owner` is not a field that hypodb reads."]


@pytest.mark.parametrize("line", ["Iterations: many", "Direction: up", "Gaurd: true", "Goal: Another"])
def test_a_malformed_block_names_its_line(line):
    with pytest.raises(HypodbError, match=line.partition(":")[0]):
        read_block(f"Goal: Less\n{line}")


def part(scoring, points=100):
    return read_config(f"### Part ({points} pts)\n```sh\ntrue\n```\n{scoring}\n", "config.md").parts[0]


PENALTY = "Error pattern: `grep -ic 'error'`\nPenalty: 30 pts per error (min 0)"
TESTS = "Parse pattern: look for `X passed`\nFallback if no tests: 50/100"


@pytest.mark.parametrize(
    ("scoring", "status", "output", "points"),
    [
        (PENALTY, 1, "Error a\nerror b\nfine", 40),
        (PENALTY, 1, "error\n" * 9, 0),
        (PENALTY, 0, "", 100),
        (f"{PENALTY}\nFallback if tsc not installed: 100/100 (skip)", 127, "not found", 100),
        ("- **Error pattern:** `E\\d*[0-9]{3}`\n- **Penalty:** 10 points per error", 1, "a E501\nE1", 90),
        ("Success pattern: exit code 0", 2, "", 0),
        ("Success pattern: `Compiled ok`", 0, "warnings", 0),
        ("Score: the number printed", 0, "140", 100),
        (TESTS, 1, "1 failed, 2 passed, 1 error in 0.1s", 50),
        (TESTS, 1, "Test Suites: 1 failed, 1 total\nTests:       1 failed, 3 passed, 4 total\nTime: 1 s", 75),
        (TESTS, 101, "test result: ok. 3 passed; 0 failed;\ntest result: FAILED. 1 passed; 1 failed;", 80),
        (TESTS, 1, "Ran 4 tests in 0.1s\n\nFAILED (failures=1, errors=1)", 50),
        (TESTS, 1, "--- PASS: TestA\n--- FAIL: TestB", 50),
        (TESTS, 1, "  9 passing (3ms)\n  1 failing", 90),
        (TESTS, 2, "3 passed\nInterrupted", 0),
        (TESTS, 5, "no tests ran", 50),
        (TESTS, 1, "SyntaxError", 0),
    ],
)
def test_points(scoring, status, output, points):
    assert points_of(part(scoring), Finished(status, output, "", 0), output.encode()) == points


@pytest.mark.parametrize(
    ("status", "output"), [(127, "tsc: not found"), (2, "cannot read the settings"), (-9, ""), (1, "")]
)
def test_a_checker_that_did_not_run_earns_no_points(status, output):
    with pytest.raises(HypodbError, match="Cannot score"):
        points_of(part(PENALTY), Finished(status, output, "", 0), output.encode())


@pytest.mark.parametrize(
    "scoring",
    [
        "",
        "Score: 10 if it is long, 5 otherwise",
        "Error pattern: count of empty files\nPenalty: 5 pts per file",
        "Error pattern: `grep -c a | tee b`\nPenalty: 5 pts per error",
        "Error pattern: `error`\nPenalty: 5 pts per error, 1 per warning",
        "Formula: `(covered / total) * 100`",
        "Success pattern: it looks right",
    ],
)
def test_scoring_in_prose_is_not_guessed_at(scoring):
    with pytest.raises(HypodbError, match='"Part" is prose'):
        part(scoring)


def test_weights_add_up_and_notes_after_file_names_are_dropped():
    with pytest.raises(HypodbError, match="add up to 90"):
        part("Success pattern: exit code 0", 90)
    text = "## Do not touch\n- VERSION (a tool's)\n- `a b.txt`, `c/` — made\n### More\n- x.lock, y.lock\n## Other\n- z"
    assert read_config(text, "config.md", scored=False).protect == ("VERSION", "a b.txt", "c/", "x.lock", "y.lock")


@pytest.mark.parametrize(
    ("command", "scripts"),
    [
        ("wc -l < app.py; cat app.py | wc -c; python -m py_compile app.py; node --check app.py", []),
        ("python count.py app.py", ["count.py"]),
        ("X=1 uv run python -u -X dev ./count.py | tail -1", ["count.py"]),
        ("time uv run count.py", ["count.py"]),
        ("cd perf && ./run.sh", ["perf/inner.py", "perf/run.sh"]),
        ("python -m perf.inner", ["perf/inner.py"]),
        ("hyperfine -r 3 'python count.py' 'python perf/inner.py'", ["perf/inner.py"]),
        ("npm run -s metric:size", ["perf/inner.py"]),
        ("make speed", ["Makefile", "perf/inner.py", "perf/run.sh"]),
    ],
)
def test_which_files_do_the_measuring(folder, command, scripts):
    files = {
        **dict.fromkeys(("app.py", "count.py", "perf/inner.py"), ""),
        "perf/run.sh": 'python "$(dirname "$0")/inner.py"; python ../app.py',
        "package.json": json.dumps({"scripts": {"metric:size": "node app.py && python perf/inner.py"}}),
        "Makefile": "speed:\n\t@bash perf/run.sh\n",
    }
    for path, text in files.items():
        folder.write(path, text)
    assert sorted(Harness(folder.root, files, "", [command]).scripts) == scripts


@pytest.mark.parametrize(
    ("glob", "start", "inside", "outside"),
    [
        ("a.py", "", "a.py", "src/a.py"),
        ("./src/", "", "src/a/b.py", "src2/a.py"),
        ("*.py", "", "src/a.py", "a.pyi"),
        ("*.py", "web", "web/x/a.py", "a.py"),
        ("src/*.py", "", "src/a.py", "lib/src/a.py"),
        ("src/**/*.{ts,tsx}", "", "src/a.tsx", "src/a.js"),
        ("../lib", "web", "lib/a.py", "web/lib/a.py"),
    ],
)
def test_scope(tmp_path, glob, start, inside, outside):
    globs = Globs([glob], start, tmp_path)
    assert (inside in globs, outside in globs) == (True, False)
