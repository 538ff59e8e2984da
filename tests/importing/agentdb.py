"""agentdb's two files, made from plain rows."""

import json
import sqlite3

from hypodb.store.hypotheses import list_hypotheses
from hypodb.store.standings import recomputed
from tests.verdicts import store_of

TIME = "2025-03-01T10:00:00.000Z"
LATER = "2025-04-01T10:00:00.000Z"


def hypothesis(label, statement, confidence=0.0, supports=0, refutes=0, **more):
    return {
        **{"id": label, "statement": statement, "source": "", "domain": "git"},
        **{"status": "testing" if supports or refutes else "unproven", "confidence": confidence},
        **{"evidence_for": supports, "evidence_against": refutes, "created_at": TIME, "updated_at": TIME},
        **more,
    }


def experiment(label, owner, verdict=None, **more):
    evidence = verdict and f"evidence of {label}"
    return {
        **{"id": label, "hypothesis_id": owner, "method": "ablation", "measurement": "rework", "pass_criteria": "<5%"},
        **{"verdict": verdict, "evidence": evidence, "result": evidence, "created_at": TIME},
        **more,
    }


def learning(label, insight, **more):
    return {"id": label, "ts": TIME, "type": "gotcha", "insight": insight, "evidence": "", "hit_count": 0, **more}


def mirror(folder, **tables):
    return folder.write("agent.db.json", json.dumps({"format": 1, "migrations": ["001_init"], "tables": tables}))


def connect(path, **tables):
    connection = sqlite3.connect(path, isolation_level=None)
    connection.execute("PRAGMA journal_mode=WAL")
    for name, rows in tables.items():
        columns = list(dict.fromkeys(column for row in rows for column in row))
        connection.execute(f"CREATE TABLE {name} ({', '.join(columns)})")
        values = [[row.get(column) for column in columns] for row in rows]
        connection.executemany(f"INSERT INTO {name} VALUES ({', '.join('?' * len(columns))})", values)
    return connection


def database(folder, **tables):
    (path := folder.root / "old" / "agent.db").parent.mkdir(exist_ok=True)
    connect(path, **tables).close()
    return path


def figures(folder):
    """Each hypothesis's status, confidence and counters, once it is sure that the log gives the same."""
    with store_of(folder) as store, store.read() as session:
        for one in list_hypotheses(session):
            assert recomputed(session, one.revision_id) == one.standing
    return {
        one["id"]: (one["status"], round(one["confidence"], 4), one["evidence_for"], one["evidence_against"])
        for one in folder.json("hypothesis", "list", "--json")
    }


def repairs(outcome, label):
    return " | ".join(one["text"] for one in outcome["repairs"] if one["id"] == label)
