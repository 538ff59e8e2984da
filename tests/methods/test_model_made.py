"""Checks, verdicts and wordings that the agent is asked for."""

from tests.methods.lab import SAFETY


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
