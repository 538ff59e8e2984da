import pytest

from hypodb.belief.confidence import Verdict
from hypodb.errors import HypodbError
from hypodb.rules.entering import correct, enter, reword
from hypodb.rules.seeding import plan_seeding, seed, survey
from hypodb.store.experiments import add_experiment, record_verdict
from hypodb.store.hypotheses import get_hypothesis, list_hypotheses
from hypodb.store.records import Design
from hypodb.workspace.project import Project

RULES = "- Keep the commit subject under 50 characters.\n- Explain the reason for each change to the reader.\n"


@pytest.fixture
def reseed(repo, store):
    def run(text=None, only=()):
        if text is not None:
            repo.write("CLAUDE.md", text)
        with store.write() as session:
            found = survey(Project.at(repo.root), list_hypotheses(session), only)
            seed(session, found)
            hypotheses = list_hypotheses(session)
        assert not plan_seeding(found, hypotheses), "seeding twice must change nothing"
        return hypotheses

    for hypothesis in run(RULES):
        with store.write() as session:
            experiment = add_experiment(session, hypothesis, Design("ablation", "errors"))
            record_verdict(session, experiment, Verdict.SUPPORTS, "3 of 3")
    return run


def state(hypotheses):
    return [(one.id, one.revision, one.standing.evidence_for, one.presence, one.source) for one in hypotheses]


def test_a_rule_that_moves_or_is_rewrapped_keeps_its_evidence(repo, reseed):
    repo.write("AGENTS.md", "# Git\n\n* Keep the commit subject\n  **under** 50 characters\n")
    assert state(reseed("\n\nExplain the reason for each\nchange to the reader.\n")) == [
        ("H001", 1, 1, "in-file", "AGENTS.md:3"),
        ("H002", 1, 1, "in-file", "CLAUDE.md:3"),
    ]


def test_a_reworded_rule_starts_a_revision(reseed):
    found = reseed(RULES.replace("50", "72").replace("each change", "every single change"))
    assert state(found) == [("H001", 2, 0, "in-file", "CLAUDE.md:1"), ("H002", 2, 0, "in-file", "CLAUDE.md:2")]
    assert {one.standing.status for one in found} == {"unproven"}


def test_a_rule_that_leaves_is_marked_and_can_come_back(reseed):
    assert [one.presence for one in reseed("- Never use `eval`.\n")] == ["left", "left", "in-file"]
    assert [(one.presence, one.standing.evidence_for) for one in reseed(RULES)][:2] == [("in-file", 1)] * 2


def test_duplicates_merge_with_every_source(repo, reseed):
    repo.write("AGENTS.md", "- keep the commit subject under 50 characters\n")
    assert list(map(str, reseed()[0].sources)) == ["CLAUDE.md:1", "AGENTS.md:1"]


def test_an_edit_survives_seeding(repo, store, reseed):
    with store.write() as session:
        reword(session, repo.root, get_hypothesis(session, "H001"), "Keep the commit subject under 60 characters")
    first, _ = reseed()
    assert (first.revision, first.claim.check.max_subject >= 59) == (2, True)


def test_a_hypothesis_added_by_hand_is_recognised_in_a_file(repo, store, reseed):
    with store.write() as session:
        assert enter(session, repo.root, "Never use `eval`", "security", None) == ("H003", True)
        assert enter(session, repo.root, "never use `eval`.", None, None) == ("H003", False)
    assert state(reseed(RULES + "- Never use `eval`.\n"))[2:] == [("H003", 1, 0, "in-file", "CLAUDE.md:3")]


def test_a_file_seeded_by_name_is_read_again(repo, reseed):
    repo.write("docs/style.md", "- Never use `eval`.\n")
    repo.write("AGENTS.md", "- Never use `exec`.\n")
    assert [one.source for one in reseed(only=["docs/style.md"])][2:] == ["docs/style.md:1"]
    assert [one.presence for one in reseed()] == ["in-file"] * 4


def test_the_users_word_wins_and_survives_seeding(repo, store, reseed):
    project = Project.at(repo.root)
    repo.write(".hypodb/rules.toml", "# Ours.\n")
    assert correct(project, store, "H001", {"check": False}).claim.check is None
    correct(project, store, "H002", {"check": {"kind": "commit-message", "require": ["<body>"]}})
    first, second = reseed("# Moved\n\n" + RULES)
    assert (first.claim.check, second.claim.check.require, second.claim.check_origin) == (None, ("<body>",), "user")
    assert "# Ours." in repo.read(".hypodb/rules.toml")
    assert correct(project, store, "H002", {"check_as": "Never edit `a.txt`"}).claim.check.kind == "protected-path"
    assert correct(project, store, "H002", {"not_a_rule": True}).presence == "not-a-rule"
    assert correct(project, store, "H001", None).claim.check.kind == "commit-message"
    assert [one.active for one in reseed()] == [True, False]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[rule]]\ncheck = false", "rule 1: It has no `text`"),
        ("[[rule]]\ntext = 'a'\nchek = false", "unknown key `chek`"),
        ("[[rule]]\ntext = 'a'\ncheck = {kind = 'nope'}", "rule 1: A check's `kind`"),
        ("[[rule]]\ntext = 'a'\ncheck_as = 'Be nice'", "compiles to no check"),
        ("[rule", "not valid TOML"),
    ],
)
def test_a_faulty_override_names_its_fault(repo, reseed, text, message):
    repo.write(".hypodb/rules.toml", text)
    with pytest.raises(HypodbError, match=message):
        reseed()


def test_an_override_that_matches_no_rule_is_reported(repo):
    repo.write("CLAUDE.md", RULES)
    repo.write(".hypodb/rules.toml", "[[rule]]\ntext = 'An old wording'\ncheck = false")
    [warning] = survey(Project.at(repo.root), []).catalog.warnings
    assert 'no rule reads "An old wording"' in warning
