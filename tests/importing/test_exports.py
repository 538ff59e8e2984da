import csv
import io
import json
import shutil
from dataclasses import replace

import pytest
from markdown_it import MarkdownIt

from hypodb.importing.dump.file import read_dump
from hypodb.store import schema
from hypodb.store.dump import dumped_tables
from hypodb.store.models import all_tables
from tests.importing.agentdb import experiment, figures, hypothesis, learning, mirror
from tests.optimize.lab import Lab
from tests.support import AGENT_TRAILER, pattern, project_in

EXPORT = ("hypothesis", "export", "--format", "json")
RULES = "- Commit messages follow Conventional Commits.\n- Write clear code.\n- Name Python files in snake_case.\n"


@pytest.fixture(scope="module")
def lived_in(tmp_path_factory):
    """A store with history's pairs, an import, people's verdicts, revisions, decisions and a mutation."""
    repo = project_in(tmp_path_factory.mktemp("lived-in")).init()
    for share, last in ((0.1, {"CLAUDE.md": RULES}), (0.95, {"README.md": "x"})):
        for follows in pattern(share, 24):
            repo.queue(
                f"{'feat: add' if follows else 'Added'} {repo.clock}{AGENT_TRAILER}", {f"a_{repo.clock}.py": "x"}
            )
        repo.commit("docs: add a file", last)
    repo.run("experiment")
    experiments = [experiment(f"EXP-H009-00{n}", "H009", "inconclusive" if n > 2 else None) for n in range(1, 8)]
    rows = [hypothesis("H009", "Sign your tags", 0.4, 2, 1)]
    repo.run("import", mirror(repo, hypotheses=rows, experiments=experiments, learnings=[learning("L1", "Tags lag")]))
    repo.run("experiment", "verdict", "EXP-H009-002", "refutes", "0 of 3")
    repo.run("experiment", "verdict", "EXP-H009-001", "supports", "3 of 3")
    repo.run("evolve", "--apply", "H009")
    repo.run("hypothesis", "edit", "H002", "Write plain code")
    repo.write("hypotheses.json", repo.run(*EXPORT).stdout)
    repo.run("export", "store.json")
    return repo


def elsewhere(repo, url):
    return replace(repo, env=repo.env | {"HYPODB_URL": str(url)})


def evidence(repo):
    return [(one["id"], one["status"], one["confidence"], one["experiment_log"]) for one in repo.hypotheses()]


def tables(dump):
    """Opening a store by its URL records the project."""
    return {name: table for name, table in json.loads(dump)["tables"].items() if name != "projects"}


@pytest.mark.parametrize("file", ["hypotheses.json", "store.json"])
def test_an_export_comes_back_the_same_and_history_is_not_counted_again(lived_in, database_url, file):
    there, original = elsewhere(lived_in, database_url), lived_in.read("hypotheses.json")
    first, *_, child = json.loads(original)
    assert (first["finding"], child["parent"]) == ("helps", "H009") and first["experiment_log"][0]["pairs"]
    assert there.json("import", file, "--dry-run", "--json")["added"]["hypotheses"] == 5
    assert there.json("import", file, "--json")["repairs"] == []
    assert there.run(*EXPORT).stdout == original
    dump = there.run("export").stdout
    assert file != "store.json" or tables(dump) == tables(lived_in.read(file))
    assert there.json("import", file, "--json")["added"] == {} and there.run("export").stdout == dump
    before = evidence(there)
    there.run("experiment")
    assert evidence(there) == before
    label = there.run("hypothesis", "add", "Pin versions").stdout.strip()
    added = there.run("experiment", "add", label, "ablation", "breaks").stdout.strip()
    there.run("experiment", "verdict", added, "supports", "0 of 9")
    assert figures(there)["H011"] == ("testing", 0.625, 1, 0)


@pytest.mark.parametrize("command", [EXPORT, ("export",)], ids=["hypotheses", "store"])
def test_a_grown_export_adds_only_its_news(lived_in, tmp_path, command):
    source, copy = (elsewhere(lived_in, tmp_path / name) for name in ("a.sqlite", "b.sqlite"))
    for store in (source, copy):
        store.run("import", "store.json")
    copy.run("learn", "pattern", "Only here")
    added = source.run("experiment", "add", "H009", "ablation", "time").stdout.strip()
    source.run("experiment", "verdict", added, "supports", "9 of 9")
    source.run("hypothesis", "edit", "H003", "Name modules in snake_case")
    news = json.loads(copy.run("import", "-", "--json", stdin=source.run(*command).stdout).stdout)["added"]
    assert (news["experiments"], news["verdicts"], news["revisions"], news.get("hypotheses")) == (1, 1, 1, None)
    assert copy.hypotheses() == source.hypotheses()


def test_a_store_with_work_of_its_own_refuses_a_dump_and_merges_an_export(lived_in, tmp_path):
    there = elsewhere(lived_in, tmp_path / "own.sqlite")
    there.run("experiment")
    there.run("hypothesis", "edit", "H002", "Write short code")
    own, dump = evidence(there), there.run("export").stdout
    assert "work of its own" in there.fails("import", "store.json") and there.run("export").stdout == dump
    outcome = there.json("import", "hypotheses.json", "--json")
    assert outcome["renamed"] == [{"from": "H002", "to": "H011"}]
    assert "an episode counts once" in str(outcome["repairs"])
    assert evidence(there)[:3] == own and figures(there)["H009"] == figures(lived_in)["H009"]
    assert there.json("import", "hypotheses.json", "--json")["added"] == {}


def test_runs_made_later_do_not_take_the_names_of_imported_ones(lived_in, folder):
    entries = json.loads(lived_in.read("hypotheses.json"))
    entries[0]["experiment_log"][0]["pairs"][0]["with"]["episode"] = "run-41"
    entries[0]["evidence_for"] *= 1.0
    folder.run("import", "-", stdin=json.dumps(entries))
    assert [row[0] for row in folder.json("export")["tables"]["runs"]["rows"]] == [41]


def test_optimisation_runs_move_to_postgresql_and_the_next_run_follows_them(repo, postgres_url):
    lab = Lab(repo)
    lab.script(90, 95)
    lab.run()
    log, dump = repo.run("optimize", "log").stdout, repo.run("export").stdout
    repo.env["HYPODB_URL"] = postgres_url
    assert json.loads(repo.run("import", "-", "--json", stdin=dump).stdout)["added"]["attempts"] == 2
    assert (repo.run("optimize", "log").stdout, repo.hypotheses()) == (log, [])
    lab.script(80)
    assert lab.json()["best"] == 80


def test_the_last_answer_is_still_the_last_after_an_import(repo, tmp_path):
    repo.commit("Start", {"CLAUDE.md": "- Keep commits small.\n- Sign your tags.\n"})
    rows = [
        hypothesis("H001", "Keep commits small", 0.1, 0, 5),
        hypothesis("H002", "Sign your tags", status="graduated"),
    ]
    repo.run("import", mirror(repo, hypotheses=rows))
    repo.run("experiment")
    repo.run("evolve", "--apply", "H001")
    entries, there = repo.hypotheses(), elsewhere(repo, tmp_path / "new.sqlite")
    there.run("import", "-", stdin=json.dumps(entries))
    assert there.run("evolve", "--undo").stdout.startswith("H001") and "small" in repo.read("CLAUDE.md")
    entries[0]["decisions"][0]["files"][0]["path"] = "docs/../../CLAUDE.md"
    assert "outside the project" in there.fails("import", "-", stdin=json.dumps(entries))


def set_cell(table, column, value):
    def change(dump):
        dump["tables"][table]["rows"][-1][dump["tables"][table]["columns"].index(column)] = value

    return change


@pytest.mark.parametrize(
    ("file", "change", "cause"),
    [
        ("store.json", lambda dump: dump["tables"].pop("pairs"), "lacks the table pairs"),
        ("store.json", lambda dump: dump["tables"]["verdicts"]["columns"].pop(), "should have the columns"),
        ("store.json", set_cell("verdicts", "experiment_id", 999), "has 999, which is no row of experiments"),
        ("store.json", set_cell("verdicts", "experiment_id", 1), "has a row twice"),
        ("store.json", set_cell("verdicts", "created_at", "9999-12-31T23:59:59-05:00"), "no store can hold"),
        ("hypotheses.json", lambda all_: all_[0]["experiment_log"][0].update(head="\ud800"), "no store can hold"),
        ("store.json", set_cell("verdicts", "prior", float("nan")), "rows of verdicts"),
        ("store.json", set_cell("verdicts", "verdict", "maybe"), "cannot be read back"),
        *(
            ("store.json", set_cell("decisions", "files", [{"path": path, "before": "", "after": ""}]), "outside the")
            for path in ("a/../../b", "~/.bashrc", ".git/config")
        ),
        ("hypotheses.json", lambda all_: all_.append(all_[0]), "H001 twice"),
        ("hypotheses.json", lambda all_: all_[1]["revisions"].pop(0), "H002 lacks a revision"),
        ("hypotheses.json", lambda all_: all_[0].update(confidence=float("nan")), "$[0].confidence"),
        ("hypotheses.json", lambda all_: all_[0]["revisions"][0].update(check={"kind": "x"}), "cannot be read"),
        ("hypotheses.json", lambda all_: (pairs := all_[0]["experiment_log"][0]["pairs"]).append(pairs[0]), "twice"),
    ],
)
def test_a_damaged_export_stores_nothing(lived_in, folder, file, change, cause):
    change(data := json.loads(lived_in.read(file)))
    assert cause in folder.fails("import", "-", stdin=json.dumps(data))
    assert not any(table["rows"] for table in folder.json("export")["tables"].values())


def test_a_dump_of_an_older_schema_is_migrated_as_a_store_would_be(lived_in, tmp_path, monkeypatch):
    future = shutil.copytree(schema.migrations_folder(), tmp_path / "migrations")
    (future / "versions" / "9000_later.py").write_text(
        f'from alembic import op\nrevision, down_revision = "9000", "{schema.HEAD}"\n'
        "def upgrade():\n    op.execute(\"UPDATE learnings SET insight = upper(insight) WHERE label = 'L1'\")\n"
    )
    today = read_dump(json.loads(lived_in.read("store.json")), "store.json")
    monkeypatch.setattr(schema, "migrations_folder", lambda: future)
    monkeypatch.setattr(schema, "HEAD", "9000")
    later = read_dump(json.loads(lived_in.read("store.json")), "store.json")
    assert [table.name for table in dumped_tables(all_tables()) if later[table.name] != today[table.name]] == [
        "learnings"
    ]
    assert "TAGS LAG" in later["learnings"][-1]


def test_export_replaces_only_an_earlier_dump(folder):
    for _ in range(2):
        folder.run("export", "store.json")
    path = mirror(folder, hypotheses=[])
    assert "not an earlier dump" in folder.fails("export", path) and '"format": 1' in path.read_text()


def test_csv_and_markdown_keep_rule_text_as_text(folder):
    statements = ["=SUM(A1)", '@cmd, "x"', "+1 | [a](b) <script>x</script> ![i](u) **b** &amp; a\\|b", "-2 `a|b` \\"]
    rows = [hypothesis(f"H00{at}", text, source="=A1\n") for at, text in enumerate(statements, 1)]
    folder.run("import", mirror(folder, hypotheses=rows))
    cells = list(csv.DictReader(io.StringIO(folder.run("hypothesis", "export", "--format", "csv").stdout)))
    assert [(row["statement"], row["source"]) for row in cells] == [(f"'{text}", "'=A1") for text in statements]
    tokens = MarkdownIt().enable("table").parse(folder.run("hypothesis", "export").stdout)
    inline = [token.children for token in tokens if token.type == "inline"]
    assert {child.type for cell in inline for child in cell} == {"text", "code_inline"}
    shown = ["".join(child.content for child in cell) for cell in inline]
    assert [text for text in statements if text.replace("`", "") not in shown] == []
