import pexpect
import pytest

from tests.verdicts import REFUTED, SUPPORTED, UNSETTLED, judge

KEPT = b"\xef\xbb\xbf# Rules\r\n\r\n- Keep replies short.\r\n"
DOOMED = b"- Always greet the user.\r\n"
REST = b"- Write good code.\r\n- Never leak a secret.\r\n"
VERDICTS = {"H001": SUPPORTED, "H002": REFUTED, "H003": UNSETTLED, "H004": ["refutes"] * 5}


@pytest.fixture
def judged(repo):
    """One rule each to graduate, kill and mutate, and a refuted safety rule that no hook could enforce."""
    repo.commit("Start", {"CLAUDE.md": KEPT + DOOMED + REST})
    return judge(repo, VERDICTS)


def terminal(repo, *arguments):
    program, *rest = repo.command(*arguments)
    child = pexpect.spawn(program, rest, cwd=repo.root, env=repo.env | {"TERM": "xterm"}, encoding="utf-8", timeout=60)
    child.expect_exact("1 rule proven, 1 rule disproven, 1 rule refined. Apply changes?")
    assert "-- Always greet the user." in child.before
    child.expect("apply all.*review individually.*skip for now.*Your answer")
    return child


def finish(child, status=0):
    child.expect(pexpect.EOF)
    child.close()
    assert child.exitstatus == status
    return child.before


def outcome(repo):
    return [one["status"] for one in repo.hypotheses()], (repo.root / "CLAUDE.md").read_bytes()


UNTOUCHED = (["supported", "refuted", "testing", "refuted"], KEPT + DOOMED + REST)
APPLIED = (["graduated", "killed", "testing", "refuted", "unproven"], KEPT + REST)


def test_apply_all_at_the_end_of_the_cycle(judged):
    child = terminal(judged, "experiment")
    child.sendline("what?")
    child.expect("answer a, r or s")
    child.sendline("a")
    assert "Next:" in finish(child)
    assert outcome(judged) == APPLIED
    assert judged.hypotheses()[4]["parent"] == "H003"
    assert "No proposals" in judged.run("evolve").stdout


def test_review_individually(judged):
    child = terminal(judged, "evolve")
    child.sendline("review individually")
    for question, answer in (
        ("Graduate H001?", "n"),
        ("Kill H002?", "y"),
        ("Mutate H003?", "y"),
        ("New wording (", "Be exact"),
    ):
        child.expect_exact(question)
        child.sendline(answer)
    finish(child)
    assert outcome(judged) == (["supported", "killed", "testing", "refuted", "unproven"], KEPT + REST)
    hypotheses = judged.hypotheses()
    assert hypotheses[4]["statement"] == "Be exact"
    assert [[one["accepted"] for one in found["decisions"]] for found in hypotheses] == [
        [False],
        [True],
        [True],
        [],
        [],
    ]


@pytest.mark.parametrize(("keys", "status"), [("s\n", 0), ("\n", 0), ("\x04", 0), ("\x03", 130)])
def test_anything_short_of_a_yes_changes_nothing(judged, keys, status):
    child = terminal(judged, "evolve")
    child.send(keys)
    finish(child, status)
    assert outcome(judged) == UNTOUCHED


def test_a_file_edited_during_the_question_is_read_again(judged):
    child = terminal(judged, "evolve")
    judged.write("CLAUDE.md", KEPT + DOOMED + REST + b"- Cite sources.\r\n")
    child.sendline("a")
    finish(child)
    assert outcome(judged)[1] == KEPT + REST + b"- Cite sources.\r\n"


def test_with_no_terminal_the_proposals_wait_for_apply(judged):
    assert "evolve" in judged.run("experiment", stdin="a\n").stdout
    assert "Nothing was changed" in judged.run("evolve", stdin="a\n").stdout
    assert "no proposal for H004" in judged.fails("evolve", "--apply", "H002", "H004")
    assert outcome(judged) == UNTOUCHED
    judged.run("evolve", "--apply", "H001", "h2")
    assert outcome(judged) == (["graduated", "killed", "testing", "refuted"], KEPT + REST)
    judged.run("evolve", "--apply", "all")
    judged.run("experiment")
    assert outcome(judged) == APPLIED


def test_every_copy_goes_and_links_stay_links(judged):
    (judged.root / "CLAUDE.md").rename(judged.root / "AGENTS.md")
    (judged.root / "CLAUDE.md").symlink_to("AGENTS.md")
    judged.write("GEMINI.md", "Always greet the user. Cite your sources.\n")
    judged.run("seed")
    judged.run("evolve", "--apply", "H002")
    assert (judged.root / "CLAUDE.md").is_symlink()
    assert (outcome(judged)[1], judged.read("GEMINI.md")) == (KEPT + REST, "Cite your sources.\n")


def test_a_file_outside_the_repository_is_never_edited(judged, tmp_path):
    (tmp_path / "CLAUDE.md").write_bytes(DOOMED)
    judged.run("seed")
    assert "outside the repository" in judged.run("evolve", "--apply", "H002").stdout
    assert (tmp_path / "CLAUDE.md").read_bytes() == DOOMED
