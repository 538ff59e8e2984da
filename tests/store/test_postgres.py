"""What differs on PostgreSQL, and that its password stays secret."""

import sys

import pytest
from sqlalchemy import select

from hypodb.errors import HypodbError
from hypodb.store import scores, trials
from hypodb.store.address import parse_address
from hypodb.store.connection import Store
from hypodb.store.models.trials import RunRow
from tests.planting import CONVENTIONAL, NO_PRINT
from tests.postgres import PASSWORD, free_port


@pytest.mark.parametrize(
    ("text", "url", "password"),
    [
        ("postgresql://me:pw@db.example:5433/rules", "postgresql://me@db.example:5433/rules", "pw"),
        (" postgres://me:a@b/c?d#e@h/rules\n", "postgresql://me@h/rules", "a@b/c?d#e"),
        ("postgresql+psycopg2://me:12/x@h/rules", "postgresql://me@h/rules", "12/x"),
        ("postgresql://me:a%40b@[::1]:1/r?sslmode=require", "postgresql://me@[::1]:1/r?sslmode=require", "a@b"),
        ("postgresql://h/r?password=a@b&user=me", "postgresql://h/r?user=me", "a@b"),
        ("postgresql:///r?host=/run/x", "postgresql:///r?host=/run/x", None),
    ],
)
def test_a_url_is_parted_from_its_password(text, url, password):
    server = parse_address(text)
    assert (server.url, server.secrets.get("password")) == (url, password)
    assert repr(server) == f"Server(url={url!r})"


@pytest.mark.parametrize(
    "text",
    [
        "postgresql:/me:Sesame@h/r",
        "jdbc:postgresql://h/r?password=Sesame",
        "me:Sesame@h/r",
        "host=h password=Sesame",
        "postgresql://me:Sesame/r",
        "postgresql://me:Sesame@h:port/r",
        "mysql://me:Sesame@h/r",
    ],
)
def test_a_mistyped_url_is_not_repeated_or_taken_for_a_file(text):
    with pytest.raises(HypodbError) as caught:
        parse_address(text)
    assert "Sesame" not in str(caught.value)


def test_failures_to_connect_are_one_line_without_the_password(folder, cluster):
    url = cluster.url("postgres")
    for wrong, words in (
        (url.replace("7413", "0000"), "Check the user and the password"),
        (cluster.url("absent"), "createdb"),
        (url.replace(f":{cluster.port}/", f":{free_port()}/"), "Connection refused"),
        (f"{url}?colour=red", "cannot be read"),
    ):
        line = folder.fails("--db", wrong, "hypothesis", "list")
        assert words in line
        assert "Sesame" not in line
    assert list(folder.root.iterdir()) == []


def test_a_missing_extra_prints_its_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    monkeypatch.delitem(sys.modules, "hypodb.store.postgres", raising=False)
    with pytest.raises(HypodbError, match=r"pip install .*'psycopg\[binary\]>="):
        Store.open(f"postgresql://127.0.0.1:{free_port()}/rules")


@pytest.mark.parametrize("given", ["flag", "variable", "PGPASSWORD"])
def test_the_password_reaches_no_output_file_or_command(repo, postgres_url, tmp_path, given):
    seen = tmp_path / "environments"
    task = f"---\nrules: all\nsetup: env >> {seen}\nverify: env >> {seen}\n---\nGo"
    repo.commit("Start", {"CLAUDE.md": NO_PRINT, ".hypodb/tasks/a.md": task})
    flags, env = {
        "flag": (["--db", postgres_url], {"TEAM_DATABASE": postgres_url}),
        "variable": ([], {"HYPODB_URL": postgres_url}),
        "PGPASSWORD": (["--db", parse_address(postgres_url).url], {"PGPASSWORD": PASSWORD}),
    }[given]
    agent = f"cmd:env >> {seen}; echo 'print(1)' > a.py # {''.join(map(str, range(2000)))}"
    done = repo.run(*flags, "experiment", "--agent", agent, "--max-runs", 2, env=env | {"COLUMNS": "120"})
    assert "2 of 2 runs" in done.stdout
    assert seen.read_text().count("LANG=") == 6
    written = [path.read_text() for path in (seen, *repo.root.glob("_meta/*/*.md"))]
    assert "Sesame" not in "".join([done.stdout, done.stderr, *written])


def test_awkward_values_are_stored(store):
    text, result = "a\0b", {"note": "a\0b \udc80", "metric": float("inf")}
    with store.write() as session:
        trials.add_run(session, "check", text, model=text, cost=1e-300, failure=None, result=result)
        [number] = scores.add_work(session, [scores.Work("k", 2**40, "transcript", 2**40, text, True, False, text)])
    with store.read() as session:
        row = session.scalars(select(RunRow).filter_by(agent=text)).one()
        assert (row.model[::2], row.cost, row.result["note"]) == ("ab", 1e-300, result["note"])
        assert scores.known_work(session)[number].version == 2**40


def test_a_dry_run_works_on_a_copy(repo, postgres_url):
    repo.commit("Start", {"CLAUDE.md": NO_PRINT})
    repo.env["HYPODB_URL"] = postgres_url
    assert "1 new hypothesis" in repo.run("experiment", "--dry-run").stdout
    assert Store.stored_revision(postgres_url) is None
    repo.run("experiment")
    repo.write("CLAUDE.md", NO_PRINT + CONVENTIONAL)
    assert "1 rule to score" in repo.run("experiment", "--dry-run").stdout
    assert len(repo.hypotheses()) == 1


def test_a_dropped_connection_is_made_again(cluster, postgres_url):
    store = Store.open(postgres_url)
    cluster.execute("SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE application_name = 'hypodb'")
    with store.read() as session:
        assert scores.known_work(session) == {}
    store.close()


@pytest.mark.parametrize("command", ["{}", "import {}", "export {}", "-C{} doctor", "report --html={}"])
def test_a_url_in_the_wrong_place_is_not_repeated_or_made_a_folder(folder, command):
    done = folder.run(*command.format(f"postgresql://team:{PASSWORD}@127.0.0.1/rules").split(), status=2)
    assert "after --db" in done.stderr and "Sesame" not in done.stderr + done.stdout
    assert list(folder.root.iterdir()) == []
