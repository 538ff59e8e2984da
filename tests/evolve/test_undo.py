"""Removals and their undoing, through the store."""

import tempfile
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hypodb.artifacts.merging import merged_text
from hypodb.config import Config
from hypodb.errors import HypodbError
from hypodb.evolve.deciding import ask
from hypodb.evolve.proposal import Answer, Proposal
from hypodb.evolve.undo import undo
from hypodb.rules.miner import mine_bytes
from hypodb.rules.seeding import seed, survey
from hypodb.store.connection import Store
from hypodb.store.decisions import FileChange, record_decision
from hypodb.store.hypotheses import list_hypotheses
from hypodb.store.records import Action
from hypodb.workspace.project import Project
from tests.verdicts import REFUTED, UNSETTLED, judge

RULES = [
    *("Never use tabs", "Always write “café” in full", "Run `make a` before pushing", "Prefer *small* files"),
    *("Avoid globals", "Keep [replies](a.md) short", "Do not add **new** flags", "Always cite sources"),
]
BLOCKS = [
    *("- {}\n- {}\n", "1. {}.\n2. {}.\n", "{}. {}.\n", "- {}. {}.\n", "> {}.\n> {}.\n", "- {}.\n  - {}.\n"),
    *("| Rule |\n|--|\n| {} |\n| {} |\n", "- **Style:** {}. {}.\n", "- [ ] {}\n\n  ```c\n  int a;\n  ```\n- [x] {}\n"),
    "## More\n{}. <!-- why -->\n\nWe ship weekly. {}.\n",
]


class Yes:
    def decide(self, proposals):
        return {one.hypothesis.id: Answer(True) for one in proposals}

    def tell(self, outcome):
        pass


def meanings(path):
    return [(rule.statement, rule.check) for rule in mine_bytes(path.read_bytes(), "CLAUDE.md").rules]


@pytest.fixture(scope="module")
def empty(tmp_path_factory):
    """A store to copy, since making one takes longer than an example."""
    Store.open(path := tmp_path_factory.mktemp("empty") / "store.sqlite").close()
    return path


@settings(derandomize=True, deadline=None, database=None, max_examples=15)
@given(
    rules=st.permutations(RULES),
    blocks=st.lists(st.sampled_from(BLOCKS), min_size=1, max_size=3),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    chance=st.randoms(use_true_random=False),
)
def test_any_rule_goes_alone_and_undo_in_any_order_restores_the_bytes(empty, rules, blocks, ending, encoding, chance):
    text = "\n".join(block.format(*rules[2 * at : 2 * at + 2]) for at, block in enumerate(blocks))
    original = f"# Rules\n\n{text}".removesuffix(chance.choice(["", "\n"])).replace("\n", ending).encode(encoding)
    with tempfile.TemporaryDirectory() as folder:
        project, store = (
            Project(Path(folder).resolve(), None, Config(outside_files=False)),
            Store.scratch_copy(empty),
        )
        (path := project.root / "CLAUDE.md").write_bytes(original)
        with store.write() as session:
            seed(session, survey(project, ()))
            hypotheses = list_hypotheses(session)
        assert len(hypotheses) == 2 * len(blocks)
        for one in chance.sample(hypotheses, len(hypotheses)):
            others = [meaning for meaning in meanings(path) if meaning[0] != one.statement]
            ask(project, store, [Proposal(one, Action.KILL, (), [FileChange("CLAUDE.md", b"", b"")])], Yes())
            assert meanings(path) == others
        for one in chance.sample(hypotheses, len(hypotheses)):
            undo(project, store, [one.id])
            assert one.statement in dict(meanings(path))
        store.close()
        assert path.read_bytes() == original


@pytest.mark.parametrize(
    ("now", "merged"),
    [
        (b"new\na\nc\nlast", b"new\na\nb\nc\nlast"),
        (b"a\r\nc\r\nd\r\n", b"a\r\nb\r\nc\r\nd\r\n"),
        (b"A\nc\n", b"A\nb\nc\n"),
        (b"a", b"a\nb\n"),
        (b"a\nc\nb\n", b"a\nc\nb\n"),
    ],
)
def test_a_line_is_put_back_among_later_edits(now, merged):
    assert merged_text(b"a\nc\n", b"a\nb\nc\n", now) == merged


def test_undo_refuses_to_overwrite_a_reworded_line(repo):
    repo.write("CLAUDE.md", "Always greet the user. Always cite sources.\n")
    judge(repo, {"H001": REFUTED}).run("evolve", "--apply", "all")
    repo.write("CLAUDE.md", "Always cite two sources.\n")
    assert "have changed since" in repo.fails("evolve", "--undo")
    assert (repo.read("CLAUDE.md"), repo.hypotheses()[0]["status"]) == ("Always cite two sources.\n", "killed")
    repo.write("CLAUDE.md", "Always cite two sources.\n\n- Always greet the user.\n")
    repo.run("evolve", "--undo")
    assert repo.hypotheses()[0]["status"] == "refuted"


def test_decisions_are_applied_and_undone_in_postgresql_too(repo, postgres_url):
    repo.env["HYPODB_URL"] = postgres_url
    repo.commit("Start", {"CLAUDE.md": "- Never force-push.\n"})
    repo.run("seed")
    repo.run("evolve", "--apply", "H001", "--as", "hook")
    assert "git push --force" in repo.read(".hypodb/hooks.json")
    repo.run("evolve", "--undo")
    assert (repo.git("status", "--porcelain"), repo.hypotheses()[0]["status"]) == ("", "unproven")


@pytest.mark.parametrize("path", ["../theirs", "{outside}", "link", "a/../../theirs", ".git/config", "a\0b"])
def test_undo_writes_nothing_outside_the_project_whatever_the_store_says(repo, store, path):
    outside = repo.write("../theirs", "kept\n")
    (repo.root / "link").symlink_to(outside)
    repo.write("CLAUDE.md", "- Never force-push.\n")
    project, change = Project.at(repo.root), FileChange(path.format(outside=outside), b"lost\n", b"kept\n")
    with store.write() as session:
        seed(session, survey(project, ()))
        record_decision(session, list_hypotheses(session)[0], Action.GRADUATE, True, "", [change])
    with pytest.raises(HypodbError, match="outside the repository"):
        undo(project, store, [])
    assert outside.read_text() == "kept\n"


@pytest.fixture
def teammates(repo, database_url):
    repo.env["HYPODB_URL"] = database_url
    repo.commit("Start", {"CLAUDE.md": "- Never force-push.\n- Never run `rm -rf`.\n"})
    return judge(repo, {}), judge(repo.clone("other"), {})


def test_a_bare_undo_takes_only_this_checkouts_answer(teammates):
    ours, theirs = teammates
    ours.run("evolve", "--apply", "H001", "--as", "hook")
    theirs.run("evolve", "--apply", "H002", "--as", "hook")
    assert ours.run("evolve", "--undo").stdout.startswith("H001")
    assert "`hypodb evolve --undo H002`" in ours.fails("evolve", "--undo")
    assert [one["status"] for one in ours.hypotheses()] == ["unproven", "graduated"]
    assert ours.run("evolve", "--undo", "H002").stdout.startswith("H002")


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_a_bare_undo_takes_neither_an_unsigned_decision_nor_one_that_lies_on_ours(teammates, database_url):
    ours, _ = teammates
    ours.run("evolve", "--apply", "H001", "--as", "hook")
    with closing(Store.open(database_url)) as store, store.write() as session:
        record_decision(session, list_hypotheses(session)[0], Action.KILL, True, "")
    assert "has since decided" in ours.fails("evolve", "--undo")
    assert ours.hypotheses()[0]["status"] == "killed"


def test_undoing_a_mutation_retires_the_new_wording(repo):
    repo.write("CLAUDE.md", "- Write good code.\n")
    judge(repo, {"H001": UNSETTLED}).run("evolve", "--apply", "H001", "--wording", "Write short functions")
    repo.run("evolve", "--undo")
    assert [one["presence"] for one in repo.hypotheses()] == ["in-file", "left"]
    assert "Mutate H001" in repo.run("evolve").stdout


def test_a_hooks_check_is_corrected_only_once_it_is_undone(repo):
    repo.write("CLAUDE.md", "- Never force-push.\n")
    judge(repo, {}).run("evolve", "--apply", "H001", "--as", "hook")
    assert "already graduated" in repo.run("evolve", "--apply", "H001", "--as", "hook").stdout
    correction = ("hypothesis", "set-check", "H001", "--as", "Never run `git push --mirror`")
    assert "evolve --undo H001" in repo.fails(*correction)
    assert not (repo.root / ".hypodb/rules.toml").exists()
    repo.run("evolve", "--undo", "H001")
    assert "--mirror" in repo.run(*correction).stdout
