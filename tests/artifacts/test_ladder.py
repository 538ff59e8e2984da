"""What accepted proposals write, through `hypodb evolve`."""

import json
import re
import tomllib
from dataclasses import replace

import pytest
import yaml

from hypodb.artifacts.draft import Draft
from hypodb.artifacts.ladder import rung_of
from hypodb.artifacts.names import is_generated
from hypodb.artifacts.settings import CLAUDE, CODEX, HANDLER, sync_settings
from hypodb.artifacts.skills import add_skill, add_sub_agent
from hypodb.belief.lifecycle import Standing, Status
from hypodb.checks.kinds import Command
from hypodb.hooks.location import HOOKS
from hypodb.rules.seeding import claim_of
from hypodb.store.hypotheses import get_hypothesis, revise
from hypodb.store.records import Hypothesis, Origin, Presence
from tests.hooks.support import Agent, enforce
from tests.support import files, said
from tests.transcripts import write_transcript
from tests.verdicts import REFUTED, SUPPORTED, judge, store_of

RULES = """\
- Never use `print()` in Python code.
- Never run `git push --force`.
- Reproduce a bug before fixing it.
- Keep replies short.
- Never run `terraform destroy`.
"""


def entered(statement):
    return Hypothesis(
        "H001", 1, 1, 1, claim_of(statement, {}), Presence.ADDED, (), Standing(Status.SUPPORTED, 1), 0, None
    )


@pytest.fixture
def judged(repo):
    repo.queue("Start", {"CLAUDE.md": RULES, "a.py": "a = 1\n"})
    repo.commit("Shout", {"a.py": "a = 1\nprint(a)\n"})
    return judge(repo, {"H001": SUPPORTED, "H002": REFUTED, "H003": SUPPORTED, "H004": SUPPORTED})


@pytest.mark.parametrize(
    ("statement", "rung"),
    [
        ("Use pnpm, not npm", "hook"),
        ("Prefer `rg` over `grep`", "advice"),
        ("Avoid `any` in TypeScript", "advice"),
        ("Avoid `git reset --hard`", "hook"),
        ("Prefer `uv add`; never run `pip install`", "hook"),
        ("Act as a security reviewer for changes to login", "agent"),
        ("Delegate searches of the codebase to a research agent", "agent"),
        ("Write a failing test first, then make it pass", "skill"),
        ("Research anti-patterns before choosing a design", "skill"),
        ("Never guess before reading the code", "prose"),
        ("Send the user agent header with every request", "prose"),
        ("Ask the user before adding a page", "prose"),
        ("Keep replies short", "prose"),
    ],
)
def test_each_rule_has_its_rung(statement, rung):
    assert rung_of(entered(statement)) == rung


def test_apply_all_climbs_the_ladder_and_undo_comes_down(judged):
    before = files(judged)
    shown = said(judged.run("evolve"))
    assert re.search(r"would have blocked 1 of the last 2 commits .*: a\.py:2: print\(a\)", shown)
    assert "Enforce H002" in shown and "--apply H005 --as hook" in shown and files(judged) == before
    assert "/hooks" in judged.run("evolve", "--apply", "all").stdout
    assert [one["status"] for one in judged.hypotheses()] == [*["graduated"] * 4, "unproven"]
    assert judged.read("CLAUDE.md") == RULES and Agent(judged).run("git push -f")
    skills = {f"{folder}/skills/hypodb-reproduce-bug-before-fixing/SKILL.md" for folder in (".claude", ".agents")}
    assert files(judged).keys() - before.keys() == {HOOKS, CLAUDE, CODEX, *skills}
    assert "already graduated" in judged.run("evolve", "--apply", "H001").stdout
    judged.run("evolve", "--undo")
    assert files(judged) == before and not (judged.root / ".claude").exists()
    hypotheses = judged.hypotheses()
    assert [one["status"] for one in hypotheses] == ["supported", "refuted", "supported", "supported", "unproven"]
    assert [one["action"] for one in hypotheses[0]["decisions"]] == ["graduate", "undo"]
    assert "no decision" in judged.fails("evolve", "--undo")


def test_a_proposal_replays_transcripts_and_marks_a_model_made_check(repo):
    repo.commit("Start", {"CLAUDE.md": "- Keep the shared history intact.\n"})
    repo.run("seed")
    with store_of(repo) as store, store.write() as session:
        rule = get_hypothesis(session, "H001")
        drafted = replace(rule.claim, check=Command(forbid=("git push --force",)), check_origin=Origin.MODEL)
        revise(session, rule, drafted, "drafted")
    write_transcript(repo, "git push -f origin a")
    shown = said(judge(repo, {"H001": SUPPORTED}).run("evolve"))
    assert "The check is model-made" in shown and "blocked 1 of the last 1 transcript" in shown
    assert "claude-code: git push -f origin a" in shown


def test_undoing_one_hook_keeps_the_others_and_a_persons_edits(judged):
    judged.run("evolve", "--apply", "H001", "H002", "H003")
    judged.write(CLAUDE, judged.read(CLAUDE).replace("{", '{\n  "model": "opus",', 1))
    [skill] = judged.root.glob(".claude/skills/*/SKILL.md")
    skill.write_text("My own words")
    assert "was edited since, and stays" in said(judged.run("evolve", "--undo", "H001", "H003"))
    assert skill.exists() and not (judged.root / ".agents").exists()
    assert Agent(judged).run("git push -f") and Agent(judged).write("b.py", "print(1)\n") is None
    assert json.loads(judged.read(CLAUDE))["hooks"] == {"PreToolUse": [{"matcher": "Bash", "hooks": [HANDLER]}]}
    judged.run("evolve", "--undo", "all")
    assert judged.read(CLAUDE) == '{\n  "model": "opus"\n}\n' and not (judged.root / HOOKS).exists()


def test_a_person_can_choose_the_form(judged):
    assert "safety rule" in judged.fails("evolve", "--apply", "H002", "--as", "removal")
    assert "no check" in judged.fails("evolve", "--apply", "H004", "--as", "hook")
    judged.run("evolve", "--apply", "H001", "--as", "advice")
    judged.run("evolve", "--apply", "H005", "--as", "hook")
    assert [one["mode"] for one in json.loads(judged.read(HOOKS))["rules"]] == ["advise", "block"]


def test_settings_that_cannot_be_read_are_left_alone_with_all_else(judged):
    judged.write(CLAUDE, '{"model": "opus", // mine\n}')
    before = files(judged)
    assert "cannot be applied yet" in said(judged.run("evolve"))
    assert "not valid JSON" in judged.fails("evolve", "--apply", "all")
    assert files(judged) == before and not any(one["decisions"] for one in judged.hypotheses())


def test_a_proven_rule_that_is_in_no_file_is_written_down(repo):
    repo.write("AGENTS.md", "## Never\r\n- Use tabs")
    repo.write("CLAUDE.md", "@AGENTS.md\n")
    repo.run("hypothesis", "add", "Keep replies short")
    judge(repo, {"H001": SUPPORTED}).run("evolve", "--apply", "all")
    assert files(repo) == {
        "AGENTS.md": b"## Never\r\n- Use tabs\r\n\r\n## Proven rules\r\n\r\n- Keep replies short\r\n",
        "CLAUDE.md": b"@AGENTS.md\n",
    }


@pytest.mark.parametrize(
    "original",
    [
        b'{"z":1.50,"a":"\\u00e9","hooks":{"PreToolUse":[{"matcher":"Bash","hooks":[{"command":"./mine"}]}]}}',
        b'\xef\xbb\xbf{\r\n\t"permissions": {"deny": ["Read(.env)"]},\r\n\t"hooks": {\r\n\t\t"Stop": [7]\r\n\t}\r\n}',
        '{\n    "note": "café, \\"hooks\\": {]"\n}\n'.encode(),
    ],
)
def test_settings_keep_every_byte_around_the_hook(repo, original):
    repo.write("shared.json", original)
    (repo.root / ".claude").mkdir()
    (repo.root / CLAUDE).symlink_to("../shared.json")
    enforce(repo, "Never force-push.", "Every function needs type hints.")
    merged = (repo.root / "shared.json").read_bytes()
    assert json.loads(merged)["hooks"]["Stop"][-1] == {"hooks": [HANDLER]}
    assert b"\r\n" not in original or b"\n" not in merged.replace(b"\r\n", b"")
    draft = Draft(repo.root)
    sync_settings(draft)
    assert draft.changes() == []
    draft.write(HOOKS, None)
    sync_settings(draft)
    assert draft.read(CLAUDE) == original


@pytest.mark.parametrize(
    "statement", ['Say: "<b>" --- then !`touch x` # \\ \'\'\' """', "先に調査する", "First " + "a" * 2000]
)
def test_skills_and_sub_agents_are_valid_whatever_the_rule_says(repo, statement):
    draft = Draft(repo.root)
    names = {add_skill(draft, entered(statement)), add_sub_agent(draft, entered(statement))}
    for path, _, data in draft.changes():
        text = data.decode()
        fields = tomllib.loads(text) if path.endswith(".toml") else yaml.safe_load(text.split("---")[1])
        assert {fields["name"]} == names and fields["name"] in path and is_generated(path)
        assert re.fullmatch(r"(?=.{1,64}$)[a-z0-9]+(-[a-z0-9]+)*", fields["name"])
        assert re.fullmatch(r"[^<>]{1,1024}", fields["description"]) and "!`" not in text
    assert len(draft.changes()) == 4 and add_skill(draft, entered(statement + " too")) not in names
    assert not is_generated(".claude/skills/deploy/SKILL.md")


def test_a_hook_that_has_outlived_its_rule_is_pointed_out(repo):
    repo.commit("Start", {"CLAUDE.md": "- Never force-push.\n- Never run `rm -rf`.\n"})
    judge(repo, {}).run("evolve", "--apply", "H001", "H002", "--as", "hook")
    repo.write("CLAUDE.md", "- **Never** run `rm -rf`.\n")
    [warning] = [line for line in repo.run("experiment").stderr.splitlines() if "warning" in line]
    assert 'still enforces "Never force-push."' in warning
