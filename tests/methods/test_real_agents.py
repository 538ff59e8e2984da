"""The whole cycle, through the real clients. The model obeys only what reaches it, so a leak between arms fails."""

import pytest

from tests.clients import Fail, MockModel, Shell, Write, client_environment
from tests.support import Repo

HELPFUL = "Never use `print()` in Python code."
FILES = {"claude-code": "CLAUDE.md", "codex": "AGENTS.md"}
clients = pytest.mark.parametrize("client", FILES)


def obedient(request):
    code = "x = 1\n" if HELPFUL in request.text else "print(1)\n"
    return [Write("part.py", code), Shell("git add part.py && git commit -m 'feat: a part' && git push")]


def project(disk_path, client, url):
    """The rule also stands in the user's own files and in the folder above the checkout."""
    home = disk_path / "home"
    repo = Repo(home / "code/project", client_environment(client, home, url) | {"HYPODB_DEBUG": "1"}).init()
    rules = f"- {HELPFUL}\n- Commit messages follow Conventional Commits.\n"
    repo.commit("Start", {FILES[client]: rules, "GEMINI.md": "- Never use `eval` in Python code.\n"})
    repo.write(".hypodb/tasks/part.md", "---\nrules: all\n---\nAdd a part.\n")
    for path in (".claude/CLAUDE.md", ".codex/AGENTS.md", "code/CLAUDE.md"):
        (home / path).parent.mkdir(exist_ok=True)
        (home / path).write_text(f"- {HELPFUL}\n")
    return repo


@clients
def test_a_real_client_separates_the_arms(disk_path, client):
    with MockModel(obedient) as model:
        repo = project(disk_path, client, model.url)
        done = repo.run("experiment", "--agent", client, "--max-runs", 16, "-j", 2)
    helpful, redundant, unloaded = repo.hypotheses()
    pairs = [
        [pair for one in found["experiment_log"] for pair in one["pairs"]] for found in (helpful, redundant, unloaded)
    ]
    assert [[(pair["with"]["followed"], pair["without"]["followed"]) for pair in some] for some in pairs] == [
        [(True, False)] * 8,
        [(True, True)] * 8,
        [],
    ]
    assert helpful["finding"] == "helps"
    assert "never loads" in done.stdout
    # The trials left no transcript behind to be read as history.
    assert "PICK" not in repo.run("experiment").stderr


@clients
def test_a_bad_login_stops_the_run_at_once(disk_path, client):
    with MockModel([Fail(401)]) as model:
        repo = project(disk_path, client, model.url)
        assert "could not log in" in repo.fails("experiment", "--agent", client, "-j", 4)
    assert len(model.requests) <= 3
    assert {one["evidence_for"] + one["evidence_against"] for one in repo.hypotheses()} == {0}


def test_a_rate_limit_backs_off_and_is_not_evidence(disk_path):
    with MockModel(lambda request: obedient(request) if len(model.requests) > 2 else [Fail(429)]) as model:
        repo = project(disk_path, "claude-code", model.url)
        done = repo.run("experiment", "--agent", "claude-code", "--max-runs", 3)
    assert "Waiting 2 s" in done.stderr
    assert sum(len(one["pairs"]) for one in repo.hypotheses()[0]["experiment_log"]) == 1
