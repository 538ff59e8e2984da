"""The events that open and close an invocation."""

from typing import NamedTuple

from sqlalchemy.orm import Session

from hypodb.belief.lifecycle import Status
from hypodb.store.experiments import experiments_since, last_verdict
from hypodb.store.hypotheses import list_hypotheses
from hypodb.store.journal import events_since, last_event, record_checkpoint, record_event


class Start(NamedTuple):
    """Where the logs stood, so that the end can tell what is new."""

    event: int
    verdict: int


def record_start(session: Session) -> Start:
    record_event(session, "experiment-start", {})
    return Start(last_event(session), last_verdict(session))


def record_end(session: Session, start: Start, cycles: int, experiments_run: int) -> None:
    answers = [event.data for event in events_since(session, start.event, "experiment-evolve")]
    evolved = answers[-1] if answers else {"graduated": 0, "killed": 0, "mutated": 0}
    if not answers:
        record_event(session, "experiment-evolve", evolved)
    tested = {one.revision_id for one in experiments_since(session, start.verdict)}
    statuses = [one.standing.status for one in list_hypotheses(session) if one.revision_id in tested]
    summary = {
        "skill": "experiment",
        "cycles": cycles,
        "experiments_run": experiments_run,
        "graduated": evolved.get("graduated", 0),
        "refuted": statuses.count(Status.REFUTED) + statuses.count(Status.KILLED),
        "mutated": evolved.get("mutated", 0),
    }
    record_checkpoint(session, summary)
