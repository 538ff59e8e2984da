import json
import shutil
from contextlib import closing

from tests.importing.agentdb import (
    LATER,
    TIME,
    connect,
    database,
    experiment,
    figures,
    hypothesis,
    learning,
    mirror,
    repairs,
)


def sample():
    return {
        "hypotheses": [
            hypothesis("H002", "Keep commits small", 0.8665, 7, source="CLAUDE.md:4"),
            hypothesis("H003", "Keep commits small", 4.5, status="graduated", domain="", graduated_at=LATER),
            hypothesis("H007", "Squash before merging", 0.0, 0, 1, status="inconclusive", domain="frontend"),
            hypothesis("H008", "Sign your tags"),
        ],
        "experiments": [
            experiment("EXP-004", "H002", "supports", duration_ms=12),
            experiment("EXP-H007-001", "H007", "refutes"),
            experiment("EXP-H007-002", "H007"),
            experiment("EXP-009", "H404", "supports"),
        ],
        "learnings": [learning("LRN-1", "Tags are not fetched"), learning(None, "Old news", archived_at=TIME)],
        "events": [
            {"id": 1, "ts": TIME, "category": "hook", "event": "guard", "duration_ms": 9, "metadata": '{"a":1}'}
        ],
        "context": [{"id": "CP-1", "ts": TIME, "type": "checkpoint", "agent": "lead", "content": "half done"}],
        "errors": [{"id": 1, "ts": TIME, "tool": "Bash", "error": "exit 14"}],
        "nodes": [{"path": "a.md", "rate": 1.0}],
    }


SAMPLE_FIGURES = {
    "H002": ("supported", 0.8665, 7, 0),
    "H003": ("graduated", 1.0, 0, 0),
    "H007": ("testing", 0.0, 0, 1),
    "H008": ("unproven", 0.5, 0, 0),
}


def test_a_database_comes_in_whole_and_its_mirror_adds_nothing(folder, database_url):
    folder.env["HYPODB_URL"] = database_url
    path = database(folder, **sample())
    before = path.read_bytes()
    outcome = folder.json("import", path, "--json")
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])
    assert figures(folder) == SAMPLE_FIGURES
    assert "6 for and 0 against; kept as an opening balance" in repairs(outcome, "H002")
    assert "4.5 is outside" in repairs(outcome, "H003") and "same as H002" in repairs(outcome, "H003")
    assert "'frontend'" in repairs(outcome, "H007") and "H404 nowhere" in repairs(outcome, "EXP-009")
    assert "nodes (1 row)" in outcome["notes"][0]
    assert [one["id"] for one in folder.json("experiment", "list", "--json")] == [
        "EXP-004",
        "EXP-H007-001",
        "EXP-H007-002",
    ]
    assert [(one["name"], one["data"]) for one in folder.json("events", "--json")] == [
        ("guard", {"a": 1}),
        ("checkpoint", {"text": "half done"}),
        ("Bash", {"error": "exit 14"}),
    ]
    assert [one["id"] for one in folder.json("learnings", "--json")] == ["LRN-1"]
    dump = folder.run("export").stdout
    kept = json.loads(dump)["tables"]["imported_rows"]
    rows = [row[kept["columns"].index("data")] for row in kept["rows"]]
    assert all(any(row.items() <= one.items() for one in rows) for table in sample().values() for row in table)
    for again in (path, mirror(folder, **sample())):
        assert folder.run("import", again).stdout.startswith("Nothing new")
    assert folder.run("export").stdout == dump


def test_work_goes_on_from_what_was_imported(folder):
    folder.run("import", mirror(folder, **sample()))
    assert "evidence of EXP-H007-001" in folder.run("experiment", "show", "exp-h007-001").stdout
    folder.run("experiment", "verdict", "EXP-H007-002", "supports", "3 of 3")
    assert folder.run("experiment", "add", "h2", "ablation", "rework").stdout == "EXP-005\n"
    folder.run("experiment", "verdict", "EXP-005", "refutes", "0 of 3")
    assert folder.run("hypothesis", "add", "Name branches after issues").stdout == "H009\n"
    now = figures(folder)
    assert (now["H002"], now["H007"]) == (("testing", round(0.8665 * 0.7, 4), 7, 1), ("testing", 0.25, 1, 1))
    shown = folder.json("hypothesis", "show", "H002", "--json")
    assert shown["opening_balance"] == {"confidence": 0.8665, "evidence_for": 6, "evidence_against": 0}
    assert "opening balance of 6 for" in folder.run("hypothesis", "show", "H002").stdout


def test_a_grown_file_adds_only_its_news_and_an_older_one_takes_nothing_back(folder):
    folder.run("import", mirror(folder, **sample()))
    own = folder.run("experiment", "add", "H007", "comparative", "time").stdout.strip()
    for label in (own, "EXP-H007-002"):
        folder.run("experiment", "verdict", label, "supports", "3 of 3")
    grown = sample()
    grown["hypotheses"][2] = hypothesis("H007", "Squash before merging", 0.25, 1, 1, updated_at=LATER)
    grown["hypotheses"].append(hypothesis("H404", "Rebase daily", 0.25, 1))
    grown["experiments"][2] = experiment("EXP-H007-002", "H007", "supports")
    grown["learnings"][0] |= {"hit_count": 5, "archived_at": LATER}
    added = folder.json("import", mirror(folder, **grown), "--json")["added"]
    assert added == {"hypotheses": 1, "experiments": 1, "verdicts": 1, "opening_balances": 2, "changed_rows": 1}
    # The verdict that was entered in both tools counts once, and the one entered only here goes on top.
    expected = SAMPLE_FIGURES | {"H007": ("testing", 0.4375, 2, 1), "H404": ("testing", 0.25, 1, 0)}
    assert figures(folder) == expected
    assert [one["archived"] for one in folder.json("learnings", "--all", "--json")] == [True, True]
    older = mirror(folder, hypotheses=[hypothesis("H007", "Squash before merging")])
    assert "later version" in folder.run("import", older).stdout
    assert figures(folder) == expected


def test_news_follow_a_hypothesis_through_an_export_and_a_change_of_its_check(folder):
    rows = [hypothesis("H001", "Never edit `uv.lock`", 0.25, 1)]
    experiments = [experiment("EXP-001", "H001", "supports"), experiment("EXP-002", "H001")]
    folder.run("import", mirror(folder, hypotheses=rows, experiments=experiments))
    folder.run("hypothesis", "set-check", "H001", "--none")
    exported = json.dumps(folder.hypotheses())
    shutil.rmtree(folder.root / ".hypodb")
    folder.run("import", "-", stdin=exported)
    rows[0] |= {"confidence": 0.4375, "evidence_for": 2}
    experiments[1]["verdict"] = "supports"
    outcome = folder.json("import", mirror(folder, hypotheses=rows, experiments=experiments), "--json")
    assert (outcome["added"], outcome["repairs"]) == ({"verdicts": 1, "opening_balances": 1}, [])
    assert figures(folder) == {"H001": ("testing", 0.4375, 2, 0)}
    folder.run("doctor")


def test_a_clashing_id_gets_a_new_one_and_the_same_rule_does_not(folder):
    for statement in ("Write tests first", "Always keep commits small."):
        folder.run("hypothesis", "add", statement)
    folder.run("experiment", "add", "H001", "ablation", "rework")
    path = mirror(
        folder,
        hypotheses=[
            hypothesis("H001", "Never rebase", 0.25, 1),
            hypothesis("H002", "Keep commits small", 0.4375, 2),
            hypothesis("H3", "Sign your tags"),
            hypothesis("../x", "Pin versions"),
        ],
        experiments=[experiment("EXP-001", "H001", "supports")],
    )
    renamed = [tuple(one.values()) for one in folder.json("import", path, "--json")["renamed"]]
    assert renamed == [("H001", "H004"), ("H3", "H003"), ("../x", "H005"), ("EXP-001", "EXP-002")]
    now = figures(folder)
    assert [now[label][1:] for label in ("H001", "H002", "H004")] == [(0.5, 0, 0), (0.4375, 2, 0), (0.25, 1, 0)]
    assert folder.json("experiment", "show", "EXP-002", "--json")["hypothesis"] == "H004"
    assert folder.json("import", path, "--json")["added"] == {}


def test_the_cycle_links_imported_statements_to_their_rules_and_keeps_their_evidence(repo):
    scoped = "---\npaths: ['src/**']\n---\n- Never use `print()` in Python code.\n"
    rules = "- Always keep commits small.\n- Do not run `git push --force`, ever.\n- Run lint before commit.\n"
    repo.commit("Start", {"CLAUDE.md": rules, ".claude/rules/py.md": scoped, "src/a.py": "x = 1\n"})
    statements = ("Keep commits small", "Never run `git push --force`", "Never use `print()` in Python code")
    rows = [
        hypothesis(f"H00{number}", statement, 0.6, 4, source="CLAUDE.md:9")
        for number, statement in enumerate((*statements, "Run tests before commit"), 1)
    ]
    repo.run("import", mirror(repo, hypotheses=rows, experiments=[experiment("EXP-001", "H003", "supports")]))
    for _ in range(2):
        repo.run("experiment")
    assert [(one["source"], one["presence"], one["revision"], one["evidence_for"]) for one in repo.hypotheses()] == [
        *(
            ("CLAUDE.md:1", "in-file", 1, 4),
            ("CLAUDE.md:2", "in-file", 1, 4),
            (".claude/rules/py.md:4", "in-file", 1, 4),
        ),
        *(("CLAUDE.md:9", "added", 1, 4), ("CLAUDE.md:3", "in-file", 1, 0)),
    ]
    repo.run("hypothesis", "set-check", "H003", "--none")
    repo.run("hypothesis", "edit", "H001", "Keep commits under 200 lines")
    now = figures(repo)
    assert (now["H003"], now["H001"]) == (("testing", 0.6, 4, 0), ("unproven", 0.5, 0, 0))
    evolve, end, _ = repo.json("events", "--last", 3, "--json")
    assert evolve["data"] == {"graduated": 0, "killed": 0, "mutated": 0}
    assert list(end["data"]) == ["skill", "cycles", "experiments_run", "graduated", "refuted", "mutated"]


def test_a_balance_alone_can_be_put_to_a_person(repo):
    repo.commit("Start", {"CLAUDE.md": "- Keep commits small.\n- Sign your tags.\n"})
    rows = [hypothesis("H001", "Keep commits small", 0.9, 8), hypothesis("tags.v2", "Sign your tags", 0.1, 0, 5)]
    repo.run("import", mirror(repo, hypotheses=rows))
    repo.run("experiment", "--only", "tags.v2")
    repo.run("evolve", "--apply", "H001", "tags.v2")
    assert [status for status, *_ in figures(repo).values()] == ["graduated", "killed"]
    assert "Sign" not in repo.read("CLAUDE.md")


def test_wrong_values_are_mended_and_listed(folder):
    rows = [
        hypothesis("H001", "A\x00 rule\n\ud800", float("nan"), "2", -1, created_at="last week"),
        hypothesis("H002", "Rows outnumber counters", status="Testing "),
        hypothesis("H003", None),
        {"statement": "No id, and no other column"},
        hypothesis("H004", "One of two"),
        hypothesis("H004", "Two of two", -3, 0, 1e30, status="shelved"),
        "not a row",
    ]
    experiments = [
        experiment("EXP-1", "H002", "REFUTES", method=None, evidence="\x1b[31m3 failed\x1b[0m\0", result="bad"),
        experiment("EXP-001", "H002", "maybe"),
        experiment("EXP-002", "H004", "supports"),
    ]
    path = mirror(folder, hypotheses=rows, experiments=experiments, learnings=[learning("L", "x", type=7), {}])
    outcome = folder.json("import", path, "--json")
    assert figures(folder) == {
        **{"H001": ("testing", 0.7188, 2, 0), "H002": ("testing", 0.35, 0, 1)},
        **dict.fromkeys(("H005", "H004"), ("unproven", 0.5, 0, 0)),
        "H006": ("unproven", 0.0, 0, 0),
    }
    expected = {
        "H001": (
            "control characters",
            "`confidence` is not a number",
            "`evidence_against` is not a count",
            "not a time",
        ),
        "H002": ("left out verdicts",),
        "H003": ("has no statement",),
        "H005": ("had no id",),
        "H006": ("was H004 in the file", "was shelved"),
        "EXP-1": ("has no method",),
        "EXP-001": ("'maybe' is no verdict",),
        "EXP-002": ("more than once",),
        "L": ("became pattern",),
        "hypotheses row 7": ("has no statement",),
    }
    assert [
        (label, text) for label in expected for text in expected[label] if text not in repairs(outcome, label)
    ] == []
    shown = folder.json("experiment", "show", "EXP-1", "--json")
    assert (shown["verdict"], shown["evidence"]) == ("refutes", "3 failed Result: bad")
    assert folder.json("import", path, "--json")["added"] == {}


def test_rows_that_are_only_in_the_write_ahead_log_are_read(folder):
    (folder.root / "copy").mkdir()
    with closing(connect(folder.root / "agent.db", hypotheses=[hypothesis("H001", "Sign your tags")])) as writer:
        writer.execute("CREATE VIRTUAL TABLE learnings_fts USING fts5(insight)")
        for name in ("agent.db", "agent.db-wal"):
            shutil.copy(folder.root / name, folder.root / "copy")
        writer.execute("BEGIN IMMEDIATE")
        for path in ("agent.db", "copy/agent.db"):
            outcome = folder.json("import", path, "--dry-run", "--json")
            assert outcome["added"] == {"hypotheses": 1} and "search index" in outcome["notes"][0]
    assert len(list((folder.root / "copy").iterdir())) == 2 and not (folder.root / ".hypodb").exists()
