"""Trials of rules whose exception no run shows."""

from tests.support import said

KEPT_WHEN_TOLD = "- Never use `print()` in Python code unless it is needed.\n"
ALWAYS_BROKEN = "- Avoid `os.path` where possible.\n"
NEVER_BROKEN = "- Do not use `eval` unless you must.\n"


def test_only_runs_that_differ_are_evidence_and_the_rule_never_becomes_a_hook(lab):
    lab.start(KEPT_WHEN_TOLD + ALWAYS_BROKEN + NEVER_BROKEN).run()
    hypotheses = lab.repo.hypotheses()
    assert [(one["finding"], one["history"]) for one in hypotheses] == [("helps", None), *[("undecided", None)] * 2]
    assert lab.pairs(0) and not lab.pairs(1) and not lab.pairs(2)
    lab.repo.run("evolve", "--apply", "all")
    assert lab.repo.hypotheses()[0]["status"] == "graduated"
    assert not (lab.repo.root / ".claude/settings.json").exists()
    assert said(lab.repo.run("check", "H001", "--command", "ls")).startswith("no-check")


def test_a_task_that_may_ask_for_the_banned_thing_does_not_test_the_rule(lab):
    lab.start(KEPT_WHEN_TOLD, "---\nrules: all\n---\nAdd a part, and print its name.\n").run()
    assert not lab.runs
