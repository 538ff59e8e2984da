import json
import sqlite3
import sys
from contextlib import closing

import pexpect
import pytest

from tests.clients import MockModel, Say, Write, client_environment
from tests.optimize.lab import causes, statuses, value
from tests.support import Repo


def test_the_goal_ends_the_run_and_a_baseline_that_meets_it_starts_no_agent(lab):
    lab.script(90, 50, 10)
    result = lab.json("--threshold", 100)
    assert (result["goal_met"], result["iterations"], list(lab.folder.glob("prompt-*"))) == (True, [], [])
    result = lab.json("--threshold", 60)
    assert (result["baseline"], result["best"], result["goal_met"], statuses(result)) == (100, 50, True, ["keep"] * 2)


def test_an_exact_metric_costs_one_measurement_for_a_loss_and_two_for_a_win(lab):
    lab.script(101, 102, 103)
    lab.run()
    assert lab.measurements() == 5 + 3
    lab.script(101, 99, 103)
    lab.run()
    assert lab.measurements() == 8 + 5 + 4 + 2


def test_samples_fix_the_count(lab):
    lab.script(101, 99)
    assert statuses(lab.json("--samples", 1)) == ["discard", "keep"]
    assert lab.measurements() == 1 + 2 + 2


def test_noise_is_not_kept_and_the_claim_is_fresh(lab):
    noisy = 'echo run >> "$LAB/measured"\n'
    noisy += "awk -v n=$(wc -l < \"$LAB/measured\") '{print $1 * (1 + 0.05 * sin(n * n))}' src/value\n"
    lab.repo.commit("Noise", {"measure.sh": noisy})
    lab.script("echo a > src/a", 70, "echo b > src/b")
    result = lab.json("--seed", 1)
    assert (statuses(result), result["fresh"]) == (["discard", "keep", "discard"], True)
    assert (result["baseline"], result["best"]) == (pytest.approx(100, abs=5), pytest.approx(70, abs=3.5))
    assert result["best"] != result["iterations"][1]["metric"]


def test_values_stay_in_the_baselines_unit(lab):
    lab.repo.commit("Time", {"src/value": "521.9 ms\n"})
    lab.script("echo '5.5 s' > src/value", "echo '0.2 s' > src/value", "echo 3 > src/value", "echo '90 ms' > src/value")
    result = lab.json("--threshold", "0.1s")
    assert [one["metric"] for one in result["iterations"]] == [5500, 200, None, 90]
    assert (result["unit"], result["threshold"], result["goal_met"]) == ("ms", 100, True)


def test_the_guard_overrules_a_gain(lab):
    lab.script(value(50, "echo bad > src/code.txt"), 90)
    result = lab.json("--guard", "grep -q two src/code.txt || { echo 'FAILED two'; echo '1 failed'; exit 1; }")
    assert (causes(result), result["best"]) == (["guard", "better"], 90)
    assert "the guard failed: FAILED two" in lab.prompt(2)


def test_the_prompt_remembers_and_says_when_it_is_stuck(lab):
    lab.script(111, 99)
    lab.run()
    lab.script(*range(101, 107))
    lab.run("--scope", "src")
    assert "failed in earlier runs; do not repeat them:\n- discard: Set it to 111" in lab.prompt(1)
    assert all(words in lab.prompt(2) for words in ("Goal: Lower the value", "Scope: src", "1. discard: Set it to 101"))
    assert ["You are stuck" in lab.prompt(step) for step in (5, 6)] == [False, True]
    assert "Set it to 99" not in lab.prompt(1)


def test_the_agents_own_commits_are_folded_in_and_reach_nothing(lab):
    remote = lab.folder / "remote.git"
    lab.repo.git("clone", "--quiet", "--bare", ".", str(remote))
    lab.repo.git("remote", "add", "origin", str(remote))
    commits = "git checkout -qb mine; git commit -qam one; echo x > src/new; git add .; git commit -qm two; git tag t"
    pushes = (
        f"git push origin HEAD:refs/heads/a; git push {remote} HEAD:refs/heads/b; git update-ref refs/heads/main HEAD"
    )
    lab.script(value(90, f"{commits}; {pushes}"))
    result = lab.json()
    assert (lab.subjects(result["branch"]), lab.show(result["branch"], "src/new")) == (
        ["experiment(1): Set it to 90"],
        "x",
    )
    assert lab.repo.git("ls-remote", "--heads", "origin").split() == [lab.base, "refs/heads/main"]
    assert lab.repo.git("for-each-ref", "--format=%(refname:short)").split() == [result["branch"], "main"]
    assert lab.repo.git("rev-parse", "main") == lab.base


def test_attempts_that_change_nothing_stop_the_run(lab):
    lab.script("", 90, "", "touch src/value", "", 80)
    result = lab.json()
    assert causes(result) == ["no-change", "better", "no-change", "no-change", "no-change"]
    assert lab.subjects(result["branch"]) == ["experiment(2): Set it to 90"]


def test_an_agent_that_keeps_failing_is_an_error_and_its_edits_do_not_count(lab):
    lab.script(*["echo 1 > src/value; echo 'no disk' >&2; exit 3"] * 5)
    done = lab.run("--json", status=1)
    assert "failed 3 times in a row" in done.stderr and "no disk" in done.stderr
    assert (statuses(json.loads(done.stdout)), json.loads(done.stdout)["best"]) == (["crash"] * 3, 100)


def test_money_is_checked_before_each_run(lab):
    lab.script(*(value(number, "echo '{\"cost\": 0.4}'") for number in (90, 80, 70)))
    result = lab.json("--max-cost", 1)
    assert (len(result["iterations"]), result["cost"], result["stopped"]) == (2, 0.8, "--max-cost reached")


def test_each_attempt_is_a_hypothesis_before_it_is_measured_and_never_a_rule(lab):
    query = "select count(*) from revisions where statement = 'Set it to 90'"
    path = lab.repo.root / ".hypodb/hypodb.sqlite"
    count = f'import sqlite3; print(-sqlite3.connect("{path}").execute("{query}").fetchone()[0])'
    (lab.folder / "count.py").write_text(count)
    lab.script(90)
    assert lab.json("--metric", f"python {lab.folder}/count.py", "--samples", 1)["iterations"][0]["metric"] == -1
    with closing(sqlite3.connect(path)) as database:
        assert database.execute("select verdict from verdicts").fetchall() == [("supports",)]
    assert lab.repo.json("hypothesis", "list", "--json") == lab.repo.json("experiment", "list", "--json") == []
    assert lab.repo.run("hypothesis", "add", "Keep commits small").stdout.split()[0] == "H001"


def test_a_run_in_a_subfolder_on_either_database(lab, database_url):
    lab.script(90, "echo x >> README.md")
    flags = ("--metric", "cat value", "--direction", "lower", "--scope", ".", "--agent", lab.agent, "--json")
    done = lab.repo.run("--db", database_url, "-C", "src", "optimize", *flags, status=1)
    assert causes(json.loads(done.stdout)) == ["better", "scope"]


def test_what_is_missing_is_named_without_a_terminal_and_asked_for_with_one(lab):
    assert "Missing --metric, --direction, --agent." in lab.repo.fails("optimize", "--goal", "Less")
    lab.script(90)
    command = lab.repo.command("optimize", "--goal", "Less", "--budget", 1)
    child = pexpect.spawn(command[0], command[1:], cwd=lab.repo.root, env=lab.repo.env, encoding="utf-8", timeout=60)
    answers = {"Metric": "sh measure.sh", "Direction": "lower", "Agent": lab.agent, "Scope": "src", "Guard": ""}
    for question, answer in answers.items():
        child.expect(f"{question}: .*: ")
        child.sendline(answer)
    child.expect("Best result: 90")
    child.expect(pexpect.EOF)


def test_a_real_function_a_real_timing_and_pytest(lab):
    slow = "def repeats(items):\n    return sum(items.count(item) > 1 for item in items)\n"
    fast = "from collections import Counter\n"
    fast += "def repeats(items):\n    return sum(n for n in Counter(items).values() if n > 1)\n"
    bench = "import time\nfrom work import repeats\n"
    bench += "start = time.process_time()\nrepeats(list(range(1500)))\nprint(time.process_time() - start)\n"
    test = "from work import repeats\n\n\ndef test_it():\n    assert repeats([1, 2, 1]) == 2\n"
    lab.repo.commit("Work", {"work.py": slow, "bench.py": bench, "test_work.py": test})
    lab.script(*(f"cat > work.py <<'END'\n{code}END" for code in ("def repeats(items):\n    return 0\n", fast)))
    env = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    result = lab.json("--metric", f"{sys.executable} -S bench.py", "--guard", "python -m pytest -q", env=env)
    assert (causes(result), lab.show(result["branch"], "work.py")) == (["guard", "better"], fast.strip())


@pytest.mark.parametrize("client", ["claude-code", "codex"])
def test_a_real_client_proposes(disk_path, client):
    def script(request):
        number = 50 if "1. discard: Try 200" in request.text else 200
        return [Write(f"value{number}", f"{number}\n"), Say(f"Try {number}\n\nMore words.")]

    with MockModel(script) as model:
        repo = Repo(disk_path / "project", client_environment(client, disk_path / "home", model.url)).init()
        repo.commit("Start", {"value100": "100\n"})
        metric = ("--metric", "cat value* | sort -n | head -1", "--direction", "lower")
        result = repo.json("optimize", *metric, "--agent", client, "--budget", 2, "--json")
    assert [(one["description"], one["status"]) for one in result["iterations"]] == [
        ("Try 200", "discard"),
        ("Try 50", "keep"),
    ]
