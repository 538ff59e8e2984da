"""Trials of rules whose condition only a task can meet."""

import pytest

from tests.support import said

RULE = "- If a part looks risky, run `make test`.\n"


def task(rules):
    return f"---\nrules: {rules}\n---\nAdd a risky part.\n"


def test_a_task_that_lists_the_rule_tests_it_and_the_rule_never_becomes_a_hook(lab):
    lab.start(RULE, task("[H001]")).run()
    [rule] = lab.repo.hypotheses()
    assert (rule["finding"], rule["check_origin"], rule["history"]) == ("helps", "compiled", None)
    assert not any("mechanical checks" in run["prompt"] for run in lab.runs)
    lab.repo.run("evolve", "--apply", "all")
    assert lab.repo.hypotheses()[0]["status"] == "graduated"
    assert not (lab.repo.root / ".claude/settings.json").exists()
    assert said(lab.repo.run("check", "H001", "--command", "ls")).startswith("no-check")


@pytest.mark.parametrize("rules", ["all", "[]"])
def test_without_such_a_task_the_rule_is_treated_as_one_with_no_check(lab, rules):
    done = lab.start(RULE, task(rules)).run("--max-runs", 9)
    assert not lab.runs
    assert "list each in a task file" in said(done)
    lab.run("--max-runs", 10)
    assert "mechanical checks" in lab.runs[0]["prompt"]


def test_a_judge_still_reads_such_a_rule(lab):
    lab.start("- Write clear code.\n- When it fits, use `humble_names()`.\n").run("--judge", "--max-runs", 9)
    assert lab.repo.hypotheses()[1]["check"]["needs_task"]
    assert {pair["with"]["receipt"] for pair in lab.pairs(1)} == {"model-made: its tone"}


def test_experiments_from_before_the_rule_had_such_a_check_are_kept(lab):
    repo = lab.start(RULE).repo
    repo.run("seed")
    repo.run("hypothesis", "set-check", "H001", "--none")
    repo.run("experiment", "add", "H001", "observational", "a reading")
    (repo.root / ".hypodb/rules.toml").unlink()
    repo.run("seed")
    assert (repo.hypotheses()[0]["check"], repo.hypotheses()[0]["experiments"]) == (None, 1)


def test_rules_that_only_share_an_unused_check_are_varied_apart(lab):
    lab.start(RULE + "- When credentials or secrets are at stake, run `make test`.\n")
    assert "1 rule, half in each run" in said(lab.run("--judge", "--dry-run"))


def test_a_check_of_your_own_can_be_taken_back(lab):
    repo = lab.start(RULE).repo
    repo.run("seed")
    repo.run("hypothesis", "set-check", "H001", "--data", '{"kind": "expected", "code": "a_b", "needs_task": true}')
    repo.run("experiment", "add", "H001", "observational", "a reading")
    repo.run("hypothesis", "set-check", "H001", "--reset")
    assert repo.hypotheses()[0]["check"]["commands"] == ["make test"]
