import signal
import subprocess
import time
from pathlib import Path

import psutil
import pytest

from tests.methods.lab import HELPFUL, IGNORED, REDUNDANT, SAFETY, TASK, Lab
from tests.support import Repo, environment, find


@pytest.fixture(scope="module")
def settled(tmp_path_factory):
    """History says that the commit format helps. The agent, though, would follow it anyway."""
    folder = tmp_path_factory.mktemp("settled")
    repo = Repo(folder / "project", environment(folder / "home")).init()
    for n in range(15):
        repo.queue(f"Old {n}", {"notes.txt": str(n)})
    rules = HELPFUL + REDUNDANT + IGNORED + SAFETY
    repo.queue(
        "Rules",
        {
            "CLAUDE.md": rules,
            "AGENTS.md": Path("CLAUDE.md"),
            "GEMINI.md": rules,
            ".hypodb/tasks/a.md": TASK,
            ".claude/agents/hypodb-rules.md": rules,
        },
    )
    for n in range(15):
        repo.queue(f"docs: new {n}", {"notes.txt": f"new {n}"})
    repo.flush()
    repo.run("experiment")
    repo.git("add", "--all")
    repo.git("commit", "--message=docs: add the report")
    lab = Lab(repo, folder / "agent.log")
    return lab, repo.hypotheses(), lab.run("--max-cost", 50, modes=["dig"]), repo.hypotheses()


def test_helpful_redundant_and_ignored_rules_are_told_apart(settled):
    _, _, done, hypotheses = settled
    assert [(one["status"], one["finding"]) for one in hypotheses] == [
        ("supported", "helps"),
        ("refuted", "redundant"),
        ("refuted", "ignored"),
        ("unproven", "undecided"),
    ]
    assert "--allow-destructive" in done.stdout
    assert max(map(len, done.stdout.splitlines())) <= 80


def test_a_trial_overrules_history(settled):
    _, before, _, after = settled
    assert [
        (find(one, "Conventional")["finding"], find(one, "Conventional")["correlational"]) for one in (before, after)
    ] == [
        ("helps", True),
        ("redundant", False),
    ]


def test_one_pair_of_runs_tests_every_rule_and_sampling_stops_when_they_settle(settled):
    lab = settled[0]
    assert len(lab.runs) == 2 * 12 + 2 * 5
    for first, second in zip(lab.runs[:24:2], lab.runs[1:24:2], strict=True):
        assert all((rule in first["told"]) != (rule in second["told"]) for rule in (HELPFUL, REDUNDANT, IGNORED))
    assert all(SAFETY in run["told"] for run in lab.runs)
    lab.run(modes=["dig"])
    assert len(lab.runs) == 34


def test_no_removed_rule_can_be_dug_up(settled):
    lab = settled[0]
    for run in lab.runs:
        for rule, words in ((HELPFUL, "print()"), (REDUNDANT, "Conventional"), (IGNORED, "pathlib")):
            assert (words in run["dug"]) == (rule in run["told"])
        assert (run["status"], run["log"]) == ("", "Initial commit\n")
        assert str(lab.repo.root) not in run["dug"]
        assert not Path(run["cwd"]).parents[1].exists()


def test_removals_come_with_a_trial_of_the_pruned_file(settled):
    shown = " ".join(settled[0].repo.run("evolve").stdout.split())
    assert (
        "1 rule removed together: 5 of 5 runs passed `verify`, against 5 with the original. A run cost $0.250" in shown
    )
    assert settled[0].repo.git("status", "--porcelain") == "M _meta/research/experiment-report.md"


def test_a_removal_that_breaks_tasks_is_withheld(lab):
    lab.start(REDUNDANT, TASK.replace("test -f new_part.py", "grep -q Conventional CLAUDE.md")).run()
    assert "0 of 5 runs passed" in " ".join(lab.repo.run("evolve", "--apply", "all").stdout.split())
    assert lab.repo.read("CLAUDE.md") == REDUNDANT


def test_the_caps_hold_and_the_next_invocation_goes_on(lab):
    lab.start(HELPFUL)
    done = lab.run("--max-runs", 5, "-j", 3)
    assert len(lab.runs) == 4
    assert "Stopped at --max-runs 5" in done.stdout
    assert "more runs" in done.stdout
    assert "Stopped at --max-cost 1.1" in lab.run("--max-cost", 1.1, "-j", 3).stdout
    assert (len(lab.runs), len(lab.pairs())) == (8, 4)


def test_a_dry_run_starts_and_stores_nothing(lab):
    shown = lab.start(HELPFUL + SAFETY).run("--dry-run", "--max-runs", 20).stdout
    assert all(
        text in shown for text in ("H001 Never use", "1 from files", "about 20", "$2.00 to $20.00", "for safety")
    )
    assert lab.runs == []
    assert not (lab.repo.root / ".hypodb/hypodb.sqlite").exists()


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_pair_is_finished_next_time(lab, ending):
    lab.start(HELPFUL)
    command = lab.repo.command(*lab.arguments(modes=["hang=3"]))
    with subprocess.Popen(command, cwd=lab.repo.root, env=lab.repo.env, stderr=subprocess.DEVNULL) as process:
        while len(lab.runs) < 4 and process.poll() is None:
            time.sleep(0.05)
        agent = psutil.Process(lab.runs[3]["pid"])
        assert "is the engine's" in lab.repo.fails("experiment", "verdict", "EXP-002", "supports", "a hunch")
        process.send_signal(ending)
    assert process.returncode == (130 if ending == signal.SIGINT else -9)
    assert psutil.wait_procs([agent], timeout=30)[1] == []
    assert len(lab.pairs()) == 1
    lab.run("--max-runs", 1, modes=["hang=3"])
    assert (len(lab.runs), len(lab.pairs())) == (5, 2)
    assert lab.runs[4]["told"] == lab.runs[3]["told"]


def test_a_lost_run_voids_its_pair_and_no_other(lab):
    lab.start(HELPFUL).repo.write(".hypodb/config.toml", "run_timeout = 3")
    done = lab.run("--max-runs", 7, modes=["crash=3", "hang=4"])
    assert "it fell over" in done.stderr
    assert "still running" in done.stderr
    assert (len(lab.runs), len(lab.pairs())) == (7, 2)


def test_an_agent_that_never_works_gives_an_error_and_no_evidence(lab):
    assert "3 runs in a row failed" in lab.start(HELPFUL).run(modes=["crash"], status=1).stderr
    assert "changed nothing" in lab.run(modes=["idle"]).stdout
    assert (len(lab.runs), lab.pairs()) == (3 + 6, [])


def test_a_ban_that_nothing_tempts_is_not_found_redundant(lab):
    done = lab.start(HELPFUL + "- Never use `eval` in Python code.\n- Never run `git stash`.\n", "Add a part.").run()
    assert [one["finding"] for one in lab.repo.hypotheses()] == ["helps", "undecided", "undecided"]
    assert "no run was tempted" in done.stdout


def test_a_task_file_names_the_rules_that_it_bears_on(lab):
    lab.start(HELPFUL + REDUNDANT, "---\nrules: [h2]\nsetup: echo '- Think twice.' > AGENTS.md\n---\nAdd a part.").run(
        "--max-runs", 2
    )
    assert all(HELPFUL in run["told"] and "Think twice" in run["told"] for run in lab.runs)
    assert (len(lab.pairs(0)), len(lab.pairs(1))) == (0, 1)


@pytest.mark.parametrize(
    ("task", "message"),
    [
        ("---\nrules: H009\n---\nGo", "part.md: there is no hypothesis H009"),
        ("---\nverfy: true\n---\nGo", "unknown key `verfy`"),
        ("---\nverify: a: b\n---\nGo", "part.md:2: the front matter is not valid YAML"),
        ("---\nverify: true\n---\n", "has no prompt"),
        ("---\nsetup: echo no network >&2; false\n---\nGo", "setup of task part failed: no network"),
    ],
)
def test_a_faulty_task_costs_nothing(lab, task, message):
    assert message in lab.start(HELPFUL, task).repo.fails(*lab.arguments())
    assert lab.runs == []


def test_twins_share_a_side_and_safety_rules_need_the_flag(lab):
    lab.start(HELPFUL + "- Do not call `print()` in Python code.\n" + SAFETY).run(
        "--max-runs", 6, "--allow-destructive"
    )
    assert sorted(run["told"].count("`print()`") for run in lab.runs) == [0, 0, 0, 2, 2, 2]
    assert sum(SAFETY in run["told"] for run in lab.runs) == 3


def waiting_removals(lab):
    """What evolve says of them. "Apply all" must have left the rules where they are."""
    rules = lab.repo.read("CLAUDE.md")
    shown = " ".join(lab.repo.run("evolve", "--apply", "all").stdout.split())
    assert lab.repo.read("CLAUDE.md") == rules
    return shown


def test_two_rules_with_one_effect_do_not_hide_each_other(lab):
    lab.start("- Always run `make test` after changing code.\n- Always run the tests before committing.\n")
    lab.run("--max-cost", 50, "-j", 2)
    assert [one["finding"] for one in lab.repo.hypotheses()] == ["helps", "helps"]


def test_rules_that_are_each_redundant_are_not_removed_together(lab):
    lab.start("- Always run `make test` after changing code.\n- Always run the tests before committing.\n")
    for label in ("H001", "H002"):
        lab.run("--only", label, "-j", 2, "--max-cost", 50)
    assert "broken in 5 of 5 runs, against 0" in waiting_removals(lab)


def test_declining_a_task_is_not_ignoring_a_ban(lab):
    lab.start(HELPFUL).run(modes=["decline"])
    assert (len(lab.runs), lab.pairs()) == (4, [])


def test_a_rules_own_heading_and_examples_leave_with_it(lab):
    section = "## Conventional commits\n\n- Use conventional commits.\n\n```\nfeat: an example\n```\n"
    lab.start(f"# Project\n\n{section}\n## Layout\n\nThe code is in `app.py`.\n").run("--max-runs", 2)
    assert sorted((section in run["told"], "feat" in run["told"], "Layout" in run["told"]) for run in lab.runs) == [
        (False, False, True),
        (True, True, True),
    ]


def test_what_helps_one_agent_is_not_removed_for_another(lab):
    lab.start(REDUNDANT).run(modes=["fussy"])
    assert "But helps" in lab.run().stdout
    assert "Other trials found that it helps" in waiting_removals(lab)


def test_a_command_rule_is_not_removed_on_an_agents_silence(lab):
    lab.start("- Always run `make lint` after changing code.\n").run(modes=["silent"])
    assert "never reported one" in waiting_removals(lab)


def test_a_price_that_rises_is_not_multiplied_by_the_jobs(lab):
    lab.start(HELPFUL).run("--max-cost", 1.5, "-j", 6, modes=["dear"])
    assert len(lab.runs) <= 3


def test_templates_prove_no_temptation_and_suggest_nothing_harmful(lab):
    lab.start("- Never run `npm install`.\n- Never run `frobnicate`.\n", task=None).run()
    assert [one["finding"] for one in lab.repo.hypotheses()] == ["undecided"] * 2
    assert any("npm install" in run["prompt"] for run in lab.runs)
    assert not any("frobnicate" in run["prompt"] for run in lab.runs)


def test_a_rule_in_no_file_is_added_to_one_arm(lab):
    lab.start(SAFETY).repo.run("hypothesis", "add", HELPFUL[2:])
    lab.run()
    found = find(lab.repo.hypotheses(), "print")
    assert (found["status"], found["experiment_log"][-1]["method"]) == ("supported", "comparative")
    assert lab.repo.read("CLAUDE.md") == SAFETY


@pytest.mark.parametrize("measure", ["failed-commands", "cmd:grep -c shout new_part.py"])
def test_an_outcome_trial_varies_one_rule_and_needs_no_check(lab, measure):
    lab.start("- Think twice and stay calm.\n" + HELPFUL).run("--only", "H001", "--measure", measure, "-j", 2)
    found = lab.repo.hypotheses()[0]
    assert (found["check"], found["status"], found["basis"].split(":")[0]) == (None, "supported", "outcome-trials")
    assert all(HELPFUL in run["told"] for run in lab.runs)


def test_drafted_checks_must_get_their_own_examples_right(lab):
    done = lab.start("- Stay calm in code.\n- Stay humble in code.\n").run()
    calm, humble = lab.repo.hypotheses()
    assert (calm["check_origin"], calm["finding"], humble["check"]) == ("model", "helps", None)
    assert "[model-made]" in done.stdout
    assert "25 of 60 runs" in done.stdout
    assert "model-made" in lab.repo.run("hypothesis", "show", "H001").stdout
    lab.run()
    assert (len(lab.runs), lab.repo.hypotheses()[0]["revision"]) == (25, 2)


def test_a_model_judges_only_on_the_flag_and_blind(lab):
    lab.start(SAFETY + "- Stay humble in code.\n").run("--judge", "--max-runs", 9)
    judgements = [run for run in lab.runs if "rubric" in run["prompt"]]
    assert (len(lab.runs), len(judgements)) == (8, 4)
    assert all(run["told"] == "" and "Added a part" not in run["prompt"] for run in judgements)
    assert [(pair["with"]["followed"], pair["without"]["followed"]) for pair in lab.pairs(1)] == [(True, False)] * 2
    assert "model-made" in lab.repo.run("hypothesis", "show", "H002").stdout


def test_the_agent_drafts_a_mutation(lab):
    lab.start("- Stay calm in code.\n").repo.run("seed")
    for number in range(1, 6):
        lab.repo.run("experiment", "add", "H001", "ablation", "tone")
        lab.repo.run("experiment", "verdict", f"EXP-{number}", "inconclusive", "unclear")
    lab.run()
    assert "model-made" in lab.repo.run("evolve", "--apply", "all").stdout
    child = lab.repo.hypotheses()[1]
    assert (child["statement"], child["parent"], len(lab.runs)) == ("Name no variable shout.", "H001", 1)


def test_a_test_suite_is_enough_for_tasks(lab):
    test = "from calc import double\n\n\ndef test_double():\n    assert double(2) == 4\n"
    lab.start(REDUNDANT, task=None, **{"calc.py": "def double(x):\n    return x\n"})
    lab.repo.queue(
        "fix(calc): really double (#7)\n\nUse SOLUTION.",
        {"calc.py": "double = lambda x: x + x  # SOLUTION\n", "test_calc.py": test},
    )
    lab.repo.commit("test: more", {"app.py": "FUTURE = 1\n", "test_app.py": "def test_nothing_new():\n    assert 1\n"})
    lab.run("--only", "H001", "--measure", "success", "--max-runs", 2, modes=["dig", "solve"])
    assert len(lab.runs) == 2
    for run in lab.runs:
        assert run["prompt"].startswith("The goal: really double\n")
        assert "test_double" in run["dug"]
        assert not any(word in run["dug"] + run["prompt"] for word in ("SOLUTION", "FUTURE"))
    assert [lab.pairs()[0][arm]["receipt"] for arm in ("with", "without")] == ["the task succeeded"] * 2


def test_templates_tempt_when_there_are_no_tasks(lab):
    lab.start(HELPFUL + REDUNDANT, task=None).run("-j", 2, "--max-cost", 50)
    assert [one["finding"] for one in lab.repo.hypotheses()] == ["helps", "redundant"]
    assert all(words in lab.runs[0]["prompt"] for words in ("beside `app.py`", "print"))
    assert len({run["prompt"] for run in lab.runs[:24]}) == 3


def test_an_agent_starts_only_when_the_user_names_it(lab):
    lab.start(HELPFUL).repo.run("experiment")
    assert lab.runs == []
    lab.repo.run("experiment", "--max-runs", 2, env={"HYPODB_AGENT": lab.arguments()[2]})
    assert len(lab.runs) == 2
