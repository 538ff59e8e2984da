"""What must not reach a store that a whole team can read."""

from contextlib import closing
from pathlib import Path

import pytest

from hypodb.artifacts.settings import CLAUDE
from hypodb.hooks.location import HOOKS
from hypodb.importing.files import read_file
from hypodb.store.connection import Store
from hypodb.workspace.project import Project
from tests.planting import NO_PRINT
from tests.support import files
from tests.verdicts import REFUTED, UNSETTLED, judge

EXPORTS = [("export",), ("hypothesis", "export", "--format", "json")]
SETTINGS = '{\n  "env": {"KEY": "Sesame"}\n}\n'


def with_personal_files(repo):
    """Each way that a personal file is reached, with a word that must not get to the team."""
    repo.commit("Start", {"CLAUDE.md": f"{NO_PRINT}\n@notes.local.md\n"})
    home = Path(repo.env["HOME"])
    repo.write(home / ".claude/CLAUDE.md", "- Never mention my diagnosis.\n")
    repo.write("CLAUDE.local.md", f"- Always greet the diagnosis owner.\n{NO_PRINT}")
    repo.write("notes.local.md", "- Avoid jokes about a diagnosis.\n")
    (repo.root / "AGENTS.md").symlink_to(repo.write(home / "mine.md", "- Keep each diagnosis short.\n"))


def test_personal_files_stay_out_of_a_teams_store(repo, postgres_url):
    with_personal_files(repo)
    assert "warning" not in repo.run("--db", postgres_url, "experiment").stderr
    assert [one["sources"] for one in repo.json("--db", postgres_url, "seed", "--json")] == [["CLAUDE.md:1"]]
    assert sum("diagnosis" in one["statement"] for one in repo.json("seed", "--json")) == 4


@pytest.mark.parametrize("export", EXPORTS)
def test_an_import_brings_no_personal_file_to_a_teams_store(repo, postgres_url, export):
    with_personal_files(repo)
    ids = {one["statement"]: one["id"] for one in repo.json("seed", "--json")}
    vague, printing = ids["Never mention my diagnosis."], ids[NO_PRINT[2:-1]]
    judge(repo, {vague: UNSETTLED, printing: REFUTED}).run("evolve", "--apply", "all")
    file = repo.write("moved.json", repo.run(*export).stdout)
    assert "Left out 5 rules from personal files" in repo.run("--db", postgres_url, "import", file).stdout
    assert "Nothing new" in repo.run("--db", postgres_url, "import", file).stdout
    stored = repo.run("--db", postgres_url, "export").stdout
    assert "print()" in stored and "diagnosis" not in stored and '.local.md"' not in stored


def with_a_hook(repo, *store):
    repo.commit("Start", {"CLAUDE.md": "- Never force-push.\n"})
    repo.run(*store, "seed")
    repo.run(*store, "evolve", "--apply", "H001", "--as", "hook")


def stored_files(repo, *store):
    [rule] = repo.json(*store, *EXPORTS[1])
    return [file["path"] for decision in rule["decisions"] for file in decision["files"]]


@pytest.mark.parametrize("kept_in", [CLAUDE, "linked.json"])
def test_settings_stay_out_of_a_teams_store_and_an_undo_still_restores_them(repo, postgres_url, kept_in):
    repo.write(kept_in, SETTINGS)
    if kept_in != CLAUDE:
        (repo.root / ".claude").mkdir()
        (repo.root / CLAUDE).symlink_to(f"../{kept_in}")
    with_a_hook(repo, "--db", postgres_url)
    assert "hypodb hook" in repo.read(kept_in)
    repo.run("--db", postgres_url, "evolve", "--undo")
    assert files(repo) == {"CLAUDE.md": b"- Never force-push.\n"} | dict.fromkeys((CLAUDE, kept_in), SETTINGS.encode())
    assert stored_files(repo, "--db", postgres_url) == [HOOKS, HOOKS]


@pytest.mark.parametrize("export", EXPORTS)
def test_an_import_brings_no_settings_to_a_teams_store(repo, postgres_url, export):
    repo.write(CLAUDE, SETTINGS)
    with_a_hook(repo)
    repo.run("--db", postgres_url, "import", "-", stdin=repo.run(*export).stdout)
    assert (CLAUDE in stored_files(repo), stored_files(repo, "--db", postgres_url)) == (True, [HOOKS])


def test_a_dump_is_known_again_by_a_store_that_holds_its_settings(repo, postgres_url):
    repo.write(CLAUDE, SETTINGS)
    with_a_hook(repo)
    dump = repo.write("dump.json", repo.run("export").stdout)
    with closing(Store.open(postgres_url)) as store, store.write() as session:
        read_file(dump, Project.at(repo.root), shared=False)(session)
    assert "Nothing new" in repo.run("--db", postgres_url, "import", dump).stdout
