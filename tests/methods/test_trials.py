"""What trials find, and what each arm is shown."""

from pathlib import Path

import pytest

from tests.methods.lab import HELPFUL, IGNORED, REDUNDANT, SAFETY, TASK, Lab
from tests.support import find, project_in, said


@pytest.fixture(scope="module")
def settled(tmp_path_factory):
    """History says that the commit format helps. The agent, though, would follow it anyway."""
    repo = project_in(tmp_path_factory.mktemp("settled")).init()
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
    lab = Lab(repo, repo.root.with_name("agent.log"))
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
    shown = said(settled[0].repo.run("evolve"))
    assert (
        "1 rule removed together: 5 of 5 runs passed `verify`, against 5 with the original. A run cost $0.250" in shown
    )
    assert settled[0].repo.git("status", "--porcelain") == "M _meta/research/experiment-report.md"


def test_a_ban_that_nothing_tempts_is_not_found_redundant(lab):
    done = lab.start(HELPFUL + "- Never use `eval` in Python code.\n- Never run `git stash`.\n", "Add a part.").run()
    assert [one["finding"] for one in lab.repo.hypotheses()] == ["helps", "undecided", "undecided"]
    assert "no run was tempted" in done.stdout


def test_twins_share_a_side_and_safety_rules_need_the_flag(lab):
    lab.start(HELPFUL + "- Do not call `print()` in Python code.\n" + SAFETY).run(
        "--max-runs", 6, "--allow-destructive"
    )
    assert sorted(run["told"].count("`print()`") for run in lab.runs) == [0, 0, 0, 2, 2, 2]
    assert sum(SAFETY in run["told"] for run in lab.runs) == 3


def test_two_rules_with_one_effect_do_not_hide_each_other(lab):
    lab.start("- Always run `make test` after changing code.\n- Always run the tests before committing.\n")
    lab.run("--max-cost", 50, "-j", 2)
    assert [one["finding"] for one in lab.repo.hypotheses()] == ["helps", "helps"]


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
