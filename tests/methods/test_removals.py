"""What trials must show before a rule is taken out of its file."""

from tests.methods.lab import REDUNDANT, TASK
from tests.support import said


def waiting_removals(lab):
    """What evolve says of them. "Apply all" must have left the rules where they are."""
    rules = lab.repo.read("CLAUDE.md")
    shown = said(lab.repo.run("evolve", "--apply", "all"))
    assert lab.repo.read("CLAUDE.md") == rules
    return shown


def test_a_removal_that_breaks_tasks_is_withheld(lab):
    lab.start(REDUNDANT, TASK.replace("test -f new_part.py", "grep -q Conventional CLAUDE.md")).run()
    assert "0 of 5 runs passed" in said(lab.repo.run("evolve", "--apply", "all"))
    assert lab.repo.read("CLAUDE.md") == REDUNDANT


def test_rules_that_are_each_redundant_are_not_removed_together(lab):
    lab.start("- Always run `make test` after changing code.\n- Always run the tests before committing.\n")
    for label in ("H001", "H002"):
        lab.run("--only", label, "-j", 2, "--max-cost", 50)
    assert "broken in 5 of 5 runs, against 0" in waiting_removals(lab)


def test_what_helps_one_agent_is_not_removed_for_another(lab):
    lab.start(REDUNDANT).run(modes=["fussy"])
    assert "But helps" in lab.run().stdout
    assert "Other trials found that it helps" in waiting_removals(lab)


def test_a_command_rule_is_not_removed_on_an_agents_silence(lab):
    lab.start("- Always run `make lint` after changing code.\n").run(modes=["silent"])
    assert "never reported one" in waiting_removals(lab)
