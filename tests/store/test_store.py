import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from hypodb.belief.confidence import Verdict
from hypodb.errors import HypodbError
from hypodb.store import schema, scores
from hypodb.store.connection import Store
from hypodb.store.decisions import record_decision
from hypodb.store.experiments import add_experiment, list_experiments, record_verdict
from hypodb.store.hypotheses import add_hypotheses, get_hypothesis, list_hypotheses, revise
from hypodb.store.journal import list_learnings
from hypodb.store.models import all_tables
from hypodb.store.records import Action, Design, Presence
from tests.forked import CONTEXT
from tests.verdicts import add, claim, give


def test_models_and_migrations_agree(store):
    assert ScriptDirectory(str(schema.migrations_folder())).get_current_head() == schema.HEAD
    with store.read() as session:
        assert compare_metadata(MigrationContext.configure(session.connection()), all_tables()) == []


def test_the_connection_settings(tmp_path):
    with Store.open(tmp_path / "store.sqlite").read() as session:
        pragmas = ("journal_mode", "foreign_keys", "busy_timeout")
        values = [session.connection().exec_driver_sql(f"PRAGMA {name}").scalar() for name in pragmas]
    assert values == ["wal", 1, 30000]


def _crowd(path, barrier):
    barrier.wait()
    store = Store.open(path)
    with store.write() as session:
        if not list_hypotheses(session):
            add_hypotheses(session, [(claim(), Presence.ADDED, ())])
    for _ in range(5):
        give(store, "H001", "supports")


def test_processes_that_create_a_store_at_once_lose_nothing(database_url):
    barrier, path = CONTEXT.Barrier(16), database_url
    crowd = [CONTEXT.Process(target=_crowd, args=(path, barrier)) for _ in range(16)]
    for process in crowd:
        process.start()
    for process in crowd:
        process.join()
    assert [process.exitcode for process in crowd] == [0] * 16
    with Store.open(path).read() as session:
        [hypothesis] = list_hypotheses(session)
    assert (hypothesis.standing.evidence_for, hypothesis.experiments) == (80, 80)
    assert 1 - hypothesis.standing.confidence == pytest.approx(0.5 * 0.75**80, rel=1e-3, abs=0)


def test_a_failed_transaction_leaves_nothing(store):
    label = add(store)
    with pytest.raises(HypodbError, match="evidence is empty"), store.write() as session:
        experiment = add_experiment(session, get_hypothesis(session, label), Design("ablation", "errors"))
        record_verdict(session, experiment, Verdict.SUPPORTS, " \n")
    with store.read() as session:
        assert list_experiments(session) == []
        assert get_hypothesis(session, label).standing.status == "unproven"


def test_a_revision_starts_afresh_and_keeps_the_old_evidence(store):
    label = add(store)
    for _ in range(4):
        give(store, label, "supports")
    with store.write() as session:
        revise(session, get_hypothesis(session, label), claim("Be very brief"), "edited")
    with store.read() as session:
        hypothesis = get_hypothesis(session, label)
        assert (hypothesis.standing.status, hypothesis.standing.confidence) == ("unproven", 0.5)
        assert [one.revision for one in list_experiments(session, hypothesis)] == [1] * 4
        assert [one.type for one in list_learnings(session)] == ["pattern"]


def test_a_persons_decision_is_final(store):
    label = add(store)
    with store.write() as session:
        late = add_experiment(session, get_hypothesis(session, label), Design("ablation", "errors"))
        record_decision(session, get_hypothesis(session, label), Action.GRADUATE, True, "")
        assert record_verdict(session, late, Verdict.REFUTES, "0 of 3").status == "graduated"
    with pytest.raises(HypodbError, match="which is final"):
        give(store, label, "refutes")


def test_a_change_of_prior_moves_only_what_has_no_verdict(store, database_url):
    judged, fresh = add(store), add(store)
    give(store, judged, "supports")
    other = Store.open(database_url, prior=0.1)
    assert give(other, judged, "inconclusive").confidence == 0.625
    with other.read() as session:
        assert get_hypothesis(session, fresh).standing.confidence == 0.1


def test_scores_are_saved_once_and_older_scoring_fills_gaps(store):
    with store.write() as session:
        works = [scores.Work(f"s{n}", 1, scores.TRANSCRIPT, n, "codex", True, False, "") for n in range(3)]
        ids = scores.add_work(session, works)
        assert scores.add_work(session, works) == ids
        [old], [new] = (scores.scorer_ids(session, ["print"], version) for version in (1, 2))
        usual = [scores.Scored(number, False, False, "old") for number in ids]
        for _ in range(2):
            scores.save_scores(session, ids, {old: scores.Sheet([], usual=0)}, [usual])
        scores.save_scores(session, ids[:2], {new: scores.Sheet([scores.Scored(ids[0], True, False, "new")])})
        found = {number: score.receipt for number, score in scores.ScoreReader(session).load("print").items()}
    assert found == {ids[0]: "new", ids[2]: "old"}


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        ("UPDATE alembic_version SET version_num = '9999'", "newer hypodb"),
        ("UPDATE alembic_version SET version_num = 'a1b2c3'", "newer hypodb"),
        ("DELETE FROM alembic_version", "lost its schema version"),
        ("DROP TABLE alembic_version", "another program's database"),
        ("DROP TABLE placements", "is damaged"),
    ],
)
def test_a_store_that_is_not_ours_to_read_is_left_alone(store, database_url, tmp_path, damage, message):
    with store.write() as session:
        cascade = " CASCADE" if "DROP" in damage and "postgresql" in database_url else ""
        session.connection().exec_driver_sql(damage + cascade)
    store.close()
    before = [path.read_bytes() for path in tmp_path.glob("store.sqlite")]
    with pytest.raises(HypodbError, match=message), Store.open(database_url).read() as session:
        list_hypotheses(session)
    assert [path.read_bytes() for path in tmp_path.glob("store.sqlite")] == before
