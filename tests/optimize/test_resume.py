import json
import os
import random
import signal
import time
from contextlib import suppress

import pytest

from tests.optimize.lab import statuses, value
from tests.support import wait_until

HOLD = '[ -f "$LAB/held" ] || { echo $$ > "$LAB/held.new"; mv "$LAB/held.new" "$LAB/held"; sleep 600; }'


@pytest.mark.parametrize(
    ("where", "number"), [("agent", signal.SIGKILL), ("metric", signal.SIGKILL), ("metric", signal.SIGINT)]
)
def test_a_stopped_run_goes_on_where_it_was(lab, where, number):
    if where == "metric":
        lab.base = lab.repo.commit("Hold", {"measure.sh": f"grep -q 95 src/value && {{ {HOLD}; }}\ncat src/value"})
    lab.script(90, value(95, f'echo >> "$LAB/asked"; {HOLD if where == "agent" else ""}'), 80)
    with lab.repo.start(*lab.arguments("--json")) as process:
        lab.wait_for("held")
        if number == signal.SIGINT:
            assert "Another `hypodb optimize`" in lab.repo.fails(*lab.arguments())
        os.killpg(process.pid, number)
        printed = process.communicate()[0]
    [branch] = lab.repo.git("branch", "--list", "--format=%(refname:short)", "experiment/*").split()
    assert lab.subjects(branch) == ["experiment(1): Set it to 90"]
    if number == signal.SIGINT:
        assert (process.returncode, json.loads(printed)["fresh"], lab.strays()) == (130, False, [])
    result = lab.repo.json("optimize", "--resume", "--json")
    assert (statuses(result), result["best"], result["branch"]) == (["keep", "discard", "keep"], 80, branch)
    assert (len(lab.subjects(branch)), lab.strays(), lab.has_ended("held")) == (4, [], True)
    assert (lab.folder / "asked").read_text() == "\n" * (2 if where == "agent" else 1)


@pytest.mark.parametrize("seed", range(int(os.environ.get("KILL_ROUNDS", 2))))
def test_a_kill_at_any_moment_loses_and_doubles_nothing(lab, seed):
    style, rng = ("autoimprove", "iterate", "branch")[seed % 3], random.Random(seed)
    lab.script(90, 95, 80, 85, 70)
    with lab.repo.start(*lab.arguments("--style", style)) as process:
        # Lines of progress mark the steps, whatever the machine's speed.
        lines = rng.randrange(1, 36 if style == "autoimprove" else 20)
        wait_until(lambda: process.returncode is not None or process.errors_so_far().count("\n") >= lines)
        time.sleep(rng.uniform(0, 0.1))
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
    result = lab.repo.json("optimize", "--resume", "--json")
    assert [(one["metric"], one["status"] == "keep") for one in result["iterations"]] == [
        *((90, True), (95, False), (80, True), (85, False), (70, True))
    ]
    assert len(lab.subjects(result["branch"])) == (3 if style == "autoimprove" else 7)
    assert (len(lab.repo.json("optimize", "log", "--json")), lab.strays()) == (1, [])
    assert (len(lab.repo.git("branch").splitlines()), lab.repo.git("status", "--short", "-uno")) == (
        1 + (style != "autoimprove"),
        "",
    )
    assert lab.repo.read(result["log"]).count("Set it to") == 5


def test_resuming_a_finished_run_adds_nothing_unless_the_budget_grows(lab):
    assert "no run to resume" in lab.repo.fails("optimize", "--resume")
    lab.script(90, 80)
    first = lab.json("--budget", 1, "--resume")
    assert lab.repo.json("optimize", "--resume", "--json") == first
    assert "had another `metric`" in lab.repo.fails("optimize", "--resume", "--metric", "echo 1")
    lab.repo.git("switch", "--quiet", first["branch"])
    assert "switch to another" in lab.repo.fails("optimize", "--resume", "--budget", 2)
    lab.repo.git("switch", "--quiet", "main")
    result = lab.repo.json("optimize", "--resume", "--json")
    assert (result["id"], result["best"], lab.show(first["branch"])) == (first["id"], 80, "80")
    assert lab.repo.read(result["log"]).count("Goal met") == 1


def test_a_look_at_the_result_keeps_the_budget_and_a_new_metric_script_cannot_pass_for_a_gain(lab):
    lab.script(90, "echo x >> README.md", 80)
    lab.run("--style", "autoimprove", "--scope", "src", status=1)
    assert len(lab.repo.json("optimize", "--resume", "--budget", 0, "--json")["iterations"]) == 2
    lab.repo.commit("Measure less", {"measure.sh": "echo 1\n"})
    assert "measure.sh has changed" in lab.repo.fails("optimize", "--resume")


def test_a_store_alone_cannot_start_an_agent(lab):
    lab.script(90, 80)
    lab.run("--budget", 1)
    lab.repo.git("add", "--force", ".hypodb")
    lab.repo.git("commit", "--quiet", "-m", "The store too")
    assert "no run to resume" in lab.repo.clone("clone").fails("optimize", "--resume", "--budget", 2)
