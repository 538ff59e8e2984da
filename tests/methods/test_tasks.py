"""Tasks from files, from a test suite and from templates."""

import pytest

from tests.methods.lab import HELPFUL, REDUNDANT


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


def test_templates_prove_no_temptation_and_suggest_nothing_harmful(lab):
    lab.start("- Never run `npm install`.\n- Never run `frobnicate`.\n", task=None).run()
    assert [one["finding"] for one in lab.repo.hypotheses()] == ["undecided"] * 2
    assert any("npm install" in run["prompt"] for run in lab.runs)
    assert not any("frobnicate" in run["prompt"] for run in lab.runs)
