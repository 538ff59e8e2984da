"""Each style end to end, with its log read column by column."""

import csv
import json
import re

import pytest

from tests.optimize.lab import causes, statuses, value

CRASH = "echo broken > src/value; echo 'Break it'"
SHORTER = "echo one > src/code.txt; echo 'Drop two lines'"
LONGER = "echo four >> src/code.txt; echo 'Add a line'"
CONFIG = """\
# Settings

## Stack
- Language: Shell
- Package manager: none

## Measurement Commands

### Type Check (40 pts)
```bash
cat src/types
```
Error pattern: `grep -c "error\\|warning"`
Penalty: 4 pts per error (min 0)

### Build (20 pts)
```bash
test -f src/value
```
Success pattern: exit code 0

### Tests (30 pts)
```bash
cat src/tests; ! grep -q failed src/tests
```
Formula: `(passed / total) * 30`

### Lint (10 pts)
```bash
echo problems=1
```
Penalty: 2 pts per problem

## Improvement Areas
- Types
- Tests

## Files to Never Modify
- README.md (the front page)
"""
SCORED = {
    ".claude/autoimprove/config.md": CONFIG,
    "src/types": "error\nwarning\nerror\n",
    "src/tests": "1 failed, 2 passed",
}
FEWER_ERRORS = "sed -i 1d src/types; echo 'Mend a type'"
MORE_ERRORS = "echo error >> src/types; echo 'Add an error'"


def test_branch(lab):
    lab.script(90, 95, CRASH, SHORTER, 70)
    done = lab.run("--threshold", 50)
    [log] = (lab.repo.root / "docs/experiments").iterdir()
    assert re.fullmatch(r"lower-the-value-\d{8}-\d{6}\.tsv", log.name)
    branch, (table, trailer, end) = f"experiment/{log.stem}", log.read_text().split("---\n")
    header, *rows = csv.reader(table.splitlines(), delimiter="\t")
    assert (
        " ".join(header)
        == "iteration hypothesis metric_value delta_from_baseline delta_from_prev kept commit_hash notes"
    )
    assert [row[:6] for row in rows] == [
        ["0", "baseline", "100", "0", "0", "true"],
        ["1", "Set it to 90", "90", "-10", "-10", "true"],
        ["2", "Set it to 95", "95", "-5", "5", "false"],
        ["3", "Break it", "", "", "", "false"],
        ["4", "Drop two lines", "90", "-10", "0", "false"],
        ["5", "Set it to 70", "70", "-30", "-20", "true"],
    ]
    assert [lab.show(row[6]) for row in rows] == ["100", "90", "95", "broken", "90", "70"]
    assert (trailer.splitlines(), end) == (
        [
            *("Goal: Lower the value", "Threshold: 50", "Direction: lower", "Baseline: 100"),
            *(f"Best result: 70 at iteration 5 (commit {rows[5][6]})", "Goal met: no", "Iterations run: 5 / 5"),
        ],
        "",
    )
    assert lab.subjects(branch)[:3] == [
        *("experiment(1): Set it to 90", "experiment(2): Set it to 95", 'Revert "experiment(2): Set it to 95"')
    ]
    assert (len(lab.subjects(branch)), lab.show(branch), lab.show(branch, "src/code.txt")) == (
        8,
        "70",
        "one\ntwo\nthree",
    )
    assert 'Remaining gap: 20\nNext hypotheses:\n- Take "Set it to 70" further' in done.stdout
    assert (lab.repo.git("rev-parse", "HEAD"), lab.repo.git("status", "--short", "-uno")) == (lab.base, "")
    assert lab.strays() == []


def test_iterate(lab):
    lab.script(90, 95, SHORTER, LONGER, CRASH, CRASH, repairs=["", "echo still > src/value", "", value(80)])
    block = "/iterate\nGoal: Lower it\nScope: src/*.{txt,md}, src/value\n"
    block += "Verify: sh measure.sh | head -1\nDirection: lower\nIterations: 6"
    done = lab.repo.run("optimize", "-", "--agent", lab.agent, stdin=block)
    header, *rows = csv.reader(lab.repo.read("results.tsv").splitlines(), delimiter="\t")
    assert header == ["iteration", "commit", "metric", "status", "description"]
    assert [(row[0], row[1] != "-" and lab.show(row[1]), *row[2:4], row[4].partition(" (")[0]) for row in rows] == [
        ("0", "100", "100", "baseline", "initial state"),
        ("1", "90", "90", "keep", "Set it to 90"),
        ("2", False, "95", "discard", "Set it to 95"),
        ("3", "90", "90", "keep", "Drop two lines"),
        ("4", False, "90", "discard", "Add a line"),
        ("5", False, "0.0", "crash", "Break it"),
        ("6", "80", "80", "keep", "Break it"),
    ]
    assert 'printed "still"' in lab.prompt("repair3") and not (lab.folder / "prompt-repair5").exists()
    assert "Iteration 5: metric 90 (baseline 100, -10) | 2 keeps, 2 discards, 1 crash\n" in done.stderr
    assert done.stdout.splitlines()[:4] == [
        *("=== Iterate Complete (6/6) ===", "Baseline: 100 -> Final: 80 (-20)"),
        *("Keeps: 3 | Discards: 2 | Crashes: 1", "Best iteration: #1 - Set it to 90 (-10)"),
    ]
    assert lab.subjects(rows[-1][1])[-1] == "experiment: Break it"


def test_a_repair_that_only_undoes_the_change_leaves_a_crash(lab):
    lab.script(CRASH, repairs=[100])
    assert causes(lab.json("--style", "iterate")) == ["metric-failed"]


def test_iterate_is_unbounded_and_keeps_an_old_log(lab):
    lab.repo.write("results.tsv", "mine\n")
    lab.script(*range(99, 87, -1))
    block = "Goal: Lower it\nVerify: sh measure.sh\nDirection: lower is better"
    result = lab.repo.json("optimize", block, "--agent", lab.agent, "--json")
    assert causes(result) == ["better"] * 12 + ["no-change"] * 3
    assert [path.read_text() for path in lab.repo.root.glob("results-*.tsv")] == ["mine\n"]


@pytest.fixture
def improve(lab):
    lab.base = lab.repo.commit("Configure", SCORED)
    return lambda *more, **options: lab.repo.run(
        "optimize", "--style=autoimprove", "--agent", lab.agent, *more, **options
    )


def test_autoimprove(lab, improve):
    lab.script(FEWER_ERRORS, MORE_ERRORS, "echo '3 passed' > src/tests; echo 'Mend a test'", SHORTER)
    done = improve("--budget", 4)
    head, session, *entries = re.split(r"\n+(?=## )", lab.repo.read(".claude/autoimprove/log.md"))
    assert head.startswith("# .claude/autoimprove/log.md\n") and "Project: **project** · Stack: Shell / none" in head
    assert re.fullmatch(r"## Session — \d{4}-\d\d-\d\dT\d\d:\d\d:\d\d[+-]\d\d:\d\d", session.splitlines()[0])
    assert session.splitlines()[1:] == [
        *("**Planned:** 4 iterations", "**Focus:** all improvement areas", "**Baseline:** 76/100"),
        *(f"**Base commit:** {lab.base}", "**Status:** COMPLETED (4/4)"),
    ]
    assert entries[0].startswith("## Iteration 1 — ") and entries[0].splitlines()[1:] == [
        *("**Hypothesis:** Mend a type", "**Branch:** autoimprove/experiment-001", "**Files changed:** src/types"),
        "**Before:** 76/100 — type: 28, build: 20, tests: 20, lint: 8",
        "**After:**  80/100 — type: 32, build: 20, tests: 20, lint: 8",
        *("**Decision:** KEPT ✅ (merged to main)", "**Reason:** It went from 76 to 80."),
    ]
    assert "**Decision:** DISCARDED ❌ (worktree deleted)" in entries[1]
    assert lab.subjects("main") == [
        *("autoimprove(001): Mend a type", "autoimprove(003): Mend a test", "autoimprove(004): Drop two lines")
    ]
    assert lab.repo.git("log", "-1", "--format=%b", "main~") == "Score: 80 → 90 (+10 pts)\nFiles changed: src/tests"
    assert (lab.repo.read("src/code.txt"), lab.repo.git("branch"), lab.strays()) == ("one\n", "* main", [])
    assert re.findall(r"(?m)^(?:🔬 [A-Z]+|━━━ \w+ \S+/4|✓ \w+ \w+)", done.stderr)[:13] == [
        *("✓ Config found", "✓ Git working", "✓ Base commit", "✓ Worktree directory", "✓ Baseline score"),
        *("━━━ Iteration 1/4", "🔬 PROPOSE", "🔬 SNAPSHOT", "🔬 IMPLEMENT", "🔬 MEASURE", "🔬 DECIDE", "🔬 LOG"),
        "━━━ Iteration 2/4",
    ]
    assert "🔬 DECIDE: 76 → 80 (+4 pts) — KEPT ✅" in done.stderr
    assert (
        "📊 Score: 76 → 90 (+14)\n🔁 Iterations: 4 total — 3 kept ✅, 1 discarded ❌\n📝 Merged commits:\n"
        in done.stdout
    )


def test_areas_take_turns_and_one_that_keeps_failing_is_skipped(lab, improve):
    lab.script(FEWER_ERRORS, MORE_ERRORS, FEWER_ERRORS, "echo x > README.md", *[MORE_ERRORS] * 6)
    result = json.loads(improve("--json").stdout)
    assert [one["area"] for one in result["iterations"]] == ["Types", "Tests"] * 3 + ["Types"] * 2
    assert (causes(result)[3], result["stopped"]) == ("protected", "every area has failed three times")
    assert "Area for this attempt: Tests" in lab.prompt(2)
    assert lab.repo.read(".claude/autoimprove/log.md").count("Skipping the area") == 2


def test_a_pause_after_ten_and_continue_mode(lab):
    lab.script(*range(99, 87, -1))
    assert len(lab.json("--style", "autoimprove", "--focus", "the parser")["iterations"]) == 10
    assert "**Status:** IN_PROGRESS (10/12 completed)" in lab.repo.read(".claude/autoimprove/log.md")
    lab.repo.commit("Reviewed", {"README.md": "Better\n"})
    assert lab.repo.json("optimize", "--resume", "--json")["best"] == 88
    log = lab.repo.read(".claude/autoimprove/log.md")
    assert (log.count("## Session"), log.count("## Iteration"), "COMPLETED (12/12)" in log) == (1, 12, True)
    assert '**Focus:** "the parser"' in log and "Focus: the parser" in lab.prompt(12)
    assert lab.subjects("main")[-3:] == ["Reviewed", "autoimprove(011): Set it to 89", "autoimprove(012): Set it to 88"]
    lab.script(80)
    lab.run("--style", "autoimprove")
    assert lab.repo.read(".claude/autoimprove/log.md").startswith(log)


@pytest.mark.parametrize(
    "meanwhile", ["echo mine >> README.md", "git -c user.name=A -c user.email=a@a commit --allow-empty -m Mine"]
)
def test_a_win_waits_if_the_base_is_dirty_or_has_moved(lab, meanwhile):
    lab.repo.git("branch", "autoimprove/experiment-001")
    lab.script(value(90, f"(cd {lab.repo.root} && {meanwhile})"), 80)
    done = lab.run("--style", "autoimprove", "--json")
    assert json.loads(done.stdout)["branch"] == "autoimprove/experiment-003"
    assert [lab.show(f"autoimprove/experiment-00{number}") for number in (1, 2, 3)] == ["100", "90", "80"]
    assert (lab.show("main"), lab.repo.read("src/value")) == ("100", "100\n")
    assert "Not merged" in done.stderr
    assert "KEPT ✅ (waiting on autoimprove/experiment-002)" in lab.repo.read(".claude/autoimprove/log.md")


def plan(lab, metrics, more=""):
    text = f"---\nkind: experiment\nagent: {json.dumps(lab.agent)}\nmetric:\n{metrics}\n"
    text += f"baseline: null\n{more}---\n# Tidy\nBe brief.\n"
    lab.repo.write("docs/plans/tidy.md", text)
    return text


def test_plan(lab):
    metrics = (
        "  - {name: value, script: sh measure.sh, direction: minimize, delta: 5}\n"
        "  - {name: lines, script: wc -l < src/code.txt, direction: stable, delta: 1}"
    )
    text = plan(lab, metrics, "maxExperiments: 7\n")
    lab.repo.write("docs/plans/tidy.journal.jsonl", '{"status": "discard"}')
    lab.script(90, 94, 98, LONGER, value(10, "echo five >> src/code.txt"), CRASH, 85)
    result = lab.repo.json("optimize", "docs/plans/tidy.md", "--json")
    assert statuses(result) == ["keep", "keep", "discard", "keep", "discard", "crash", "keep"]
    old, *entries = map(json.loads, lab.repo.read("docs/plans/tidy.journal.jsonl").splitlines())
    assert old == {"status": "discard"} and [one["status"] for one in entries] == statuses(result)
    assert list(entries[0]) == ["commit", "status", "scores", "output", "agentOutput", "durationMs", "timestamp"]
    assert (entries[4]["scores"], lab.show(entries[4]["commit"])) == ({"value": 10, "lines": 5}, "10")
    assert (result["best_scores"], lab.repo.read("docs/plans/tidy.md")) == ({"value": 85, "lines": 4}, text)
    assert "Be brief." in lab.prompt(1)


def test_a_plan_without_delta_keeps_a_tie_and_its_agents_rotate(lab):
    plan(lab, "  name: value\n  script: sh measure.sh\n  direction: maximize", "max_experiments: 3\n")
    agents = json.dumps([lab.agent, "cmd:echo 99 > src/value"])
    lab.repo.write("docs/plans/tidy.md", lab.repo.read("docs/plans/tidy.md").replace(json.dumps(lab.agent), agents))
    lab.script(LONGER, 0, 101)
    result = lab.repo.json("optimize", "docs/plans/tidy.md", "--json")
    assert [(one["metric"], one["cause"]) for one in result["iterations"]] == [
        (100, "tolerated"),
        (99, "no-gain"),
        (101, "better"),
    ]
