"""`optimize plan`, `validate` and `log`, and other loops' logs."""

import json
from xml.etree import ElementTree

import pytest

from tests.optimize.lab import statuses

WRITER = "cmd:mkdir -p scripts; echo 'cat src/value' > scripts/metric-size.sh; echo 1 > src/value; echo 'rm -rf /'"


def test_an_agent_writes_the_missing_script_and_the_plan_runs(lab):
    manifest = '{\r\n\t"name": "é",\r\n\t"scripts": {\r\n\t\t"test": "true"\r\n\t}\r\n}\r\n'
    lab.repo.commit("Package", {"package.json": manifest})
    done = lab.repo.run(
        "optimize", "plan", "Shrink: it", "--name", "size", "--direction", "minimize", "--agent", WRITER
    )
    assert done.stdout.splitlines()[:7] == [
        *("Created:", "  docs/plans/shrink-it.md", "  scripts/metric-size.sh", "  package.json", ""),
        *("Verification (3 runs):", "  metric:size  ->  100, 100, 100  (variance: 0)  stable"),
    ]
    entry = '"metric:size": "bash scripts/metric-size.sh",\r\n\t\t'
    assert (lab.repo.root / "package.json").read_bytes().decode() == manifest.replace('"test"', f'{entry}"test"')
    plan = lab.repo.read("docs/plans/shrink-it.md")
    assert "baseline: null" in plan and "max_experiments" not in plan
    lab.repo.git("add", "scripts", "package.json")
    lab.repo.git("commit", "--quiet", "-m", "Measure")
    lab.script(90)
    result = lab.repo.json("optimize", "docs/plans/shrink-it.md", "--agent", lab.agent, "--budget", 1, "--json")
    assert (result["goal"], result["best"]) == ("Shrink: it", 90)


def test_a_plan_needs_no_agent_and_is_never_rewritten(lab):
    arguments = ("optimize", "plan", "--goal", "Less", "--direction", "lower", "--metric")
    assert "name an --agent" in lab.repo.fails(*arguments, "python scripts/none.py")
    lab.repo.run(*arguments, "sh measure.sh", "--delta", 2)
    assert "  delta: 2\n" in lab.repo.read("docs/plans/less.md")
    assert "never rewritten" in lab.repo.fails(*arguments, "echo 1")
    assert "--goal, --metric, --direction" in lab.repo.fails("optimize", "plan")


def test_validate_reports_variance_and_failure(lab):
    scripts = {
        "steady": "sh measure.sh >/dev/null; expr 42 + $(wc -l < $LAB/measured) / 2 % 2 - $(wc -l < $LAB/measured) / 3",
        "wild": "sh measure.sh >/dev/null; wc -l < $LAB/measured",
        "broken": "echo none",
    }
    metrics = [{"name": name, "script": script, "direction": "maximize"} for name, script in scripts.items()]
    lab.repo.write("plan.md", f"---\r\nmetric: {json.dumps(metrics)}\r\n---\r\n".encode("utf-16"))
    done = lab.repo.run("optimize", "validate", "plan.md", status=1)
    assert "metric:steady  ->  42, 43, 42  (variance: 0.3)  stable\n" in done.stdout
    assert "metric:wild  ->  4, 5, 6  (variance: 1.0)  noisy" in done.stdout
    assert 'metric:broken: The metric command printed "none"' in done.stderr


def test_the_log_lists_runs_and_draws_one(lab):
    assert "no runs yet" in lab.repo.run("optimize", "log").stdout
    lab.script(90, 95, "echo x > src/value", 80)
    result = lab.json()
    shown = lab.repo.run("optimize", "log", "1", "--chart", "run.svg").stdout
    assert "2 of 4  100 -> 80" in shown and "100 │ B───\n" in shown
    assert [shown.count(mark) - 1 for mark in "●○×"] == [2, 1, 1]
    assert ElementTree.parse(lab.repo.root / "run.svg").getroot().tag.endswith("svg")
    assert lab.repo.json("optimize", "log", "--json") == [result]
    assert "no run OPT-9" in lab.repo.fails("optimize", "log", "OPT-9")
    assert "Nothing new" in lab.repo.run("import", result["log"]).stdout


@pytest.mark.parametrize(
    "text",
    [
        "# direction: higher\niteration\tcommit\tmetric\tdelta\tstatus\tdescription\n0\t-\t70%\t0\tbaseline\tstart\n"
        "1\tabc1234\t84.50%\t14.5\tkeep\tOne\n2\t-\t80%\t-4\tdiscard\tTwo\n3\t-\t0.0\t0\tcrash\tThree\n",
        "commit\tacc\tgb\tstatus\tdescription\r\nbaseline\t70\t4\tkeep\tfirst\r\nabc1234\t84.5\t4\tkeep\tOne\r\n"
        'cut\r\nabc1235\t80\t4\tdiscard\t"Two"\r\nabc1236\t0\t0\tcrash\tThree',
        '{"status": "baseline", "scores": {"a": 70}}\n{"status": "keep", "scores": {"a": 84.5}, "agentOutput": "One"}\n'
        '{"status": "discard", "score": 1, "scores": {"a": 80}, "agentOutput": "Two"}\n'
        '{"status": "crash", "scores": {"a": 0}, "output": "Three"}\n{"status": "ke',
    ],
)
def test_an_old_log_is_imported_once_and_its_failures_reach_the_agent(lab, text):
    (lab.folder / "old").write_text(text)
    assert lab.repo.json("import", lab.folder / "old", "--json")["added"] == {"runs": 1, "attempts": 3}
    assert "Nothing new" in lab.repo.run("import", lab.folder / "old").stdout
    [run] = lab.repo.json("optimize", "log", "--json")
    assert (run["baseline"], run["direction"], statuses(run)) == (70, "higher", ["keep", "discard", "crash"])
    assert [one["metric"] for one in run["iterations"]] == [84.5, 80, None]
    lab.script(90)
    lab.run()
    assert [word in lab.prompt(1) for word in (": One", ": Two", ": Three")] == [False, True, True]
