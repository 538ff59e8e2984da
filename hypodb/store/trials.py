"""Trials, the runs that were paid for, and what models drafted."""

import hashlib
from collections.abc import Mapping
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session

from hypodb.belief.gate import Outcomes
from hypodb.belief.tally import Tally
from hypodb.store.models.hypotheses import PairRow
from hypodb.store.models.trials import CandidateRow, DraftRow, RunRow, TrialRow

WORKER_LOST = "worker lost"
REPEATED = "repeated"
"""The failure of a run that finished after another process had done its arm."""
_HARMLESS = (None, "stopped", WORKER_LOST, REPEATED)
"""These say nothing of the agent or the arm, so they void no trial."""
_LONGEST_NAME = 700


class StoredRun(NamedTuple):
    id: int
    model: str | None
    cost: float | None
    result: dict[str, Any]


class StoredTrial(NamedTuple):
    id: int
    purpose: str
    agent: str
    task: str
    plan: dict[str, Any]
    runs: dict[int, StoredRun]
    """The runs that finished, by arm."""
    void: bool
    """A run of it was lost to the infrastructure."""


class Draft(NamedTuple):
    agent: str
    accepted: bool
    content: str


def indexable(name: str) -> str:
    """A name short enough to be part of a tally, which is indexed: PostgreSQL refuses a key of over 2,704 bytes."""
    data = name.encode(errors="replace")
    if len(data) <= _LONGEST_NAME:
        return name
    return f"{data[: _LONGEST_NAME - 20].decode(errors='ignore')}... {hashlib.sha256(data).hexdigest()[:16]}"


def add_trial(session: Session, purpose: str, agent: str, task: str, plan: Mapping[str, Any]) -> int:
    session.add(row := TrialRow(purpose=purpose, agent=agent, task=task, plan=dict(plan)))
    session.flush()
    return row.id


def add_run(
    session: Session,
    purpose: str,
    agent: str,
    *,
    model: str | None,
    cost: float | None,
    failure: str | None,
    result: Mapping[str, Any],
    trial: int | None = None,
    arm: int | None = None,
) -> StoredRun:
    row = RunRow(
        trial_id=trial,
        arm=arm,
        purpose=purpose,
        agent=agent,
        model=model,
        cost=cost,
        failure=failure,
        result=dict(result),
    )
    session.add(row)
    session.flush()
    return StoredRun(row.id, model, cost, row.result)


def list_trials(session: Session, purpose: str, agent: str | None = None) -> list[StoredTrial]:
    """Oldest first."""
    return _load(session, TrialRow.purpose == purpose, *([TrialRow.agent == agent] if agent else []))


def get_trial(session: Session, number: int) -> StoredTrial | None:
    return next(iter(_load(session, TrialRow.id == number)), None)


def last_pair(session: Session) -> int:
    """A position in the log of pairs, which tells whether another process has added to it."""
    return session.scalar(select(func.max(PairRow.id))) or 0


def _load(session: Session, *conditions: ColumnElement[bool]) -> list[StoredTrial]:
    runs: dict[int | None, list[RunRow]] = {}
    for run in session.scalars(select(RunRow).join(TrialRow).where(*conditions).order_by(RunRow.id)):
        runs.setdefault(run.trial_id, []).append(run)
    return [
        StoredTrial(
            trial.id,
            trial.purpose,
            trial.agent,
            trial.task,
            trial.plan,
            {
                run.arm: StoredRun(run.id, run.model, run.cost, run.result)
                for run in runs.get(trial.id, ())
                if run.arm is not None and run.failure is None
            },
            any(run.failure not in _HARMLESS for run in runs.get(trial.id, ())),
        )
        for trial in session.scalars(select(TrialRow).where(*conditions).order_by(TrialRow.id))
    ]


def models_used(session: Session, agent: str) -> list[str]:
    """The model that each finished trial run of an agent reported, oldest first."""
    query = select(RunRow.model).filter_by(agent=agent, failure=None).where(RunRow.trial_id.is_not(None))
    return [model for model in session.scalars(query.order_by(RunRow.id)) if model]


def mean_cost(session: Session, agent: str) -> float | None:
    query = select(func.avg(RunRow.cost)).filter_by(agent=agent, failure=None).where(RunRow.trial_id.is_not(None))
    cost = session.scalar(query)
    return None if cost is None else float(cost)


def controlled_outcomes(session: Session) -> dict[int, dict[Tally, list[Outcomes]]]:
    """Every pair from a trial, in order, by revision id and tally."""
    query = select(PairRow.revision_id, PairRow.tally, PairRow.with_followed, PairRow.without_followed)
    found: dict[int, dict[Tally, list[Outcomes]]] = {}
    for revision_id, name, with_rule, without_rule in session.execute(query.order_by(PairRow.id)):
        if (tally := Tally.parse(name)).controlled:
            found.setdefault(revision_id, {}).setdefault(tally, []).append((with_rule, without_rule))
    return found


def add_draft(session: Session, revision_id: int, kind: str, draft: Draft) -> None:
    session.add(DraftRow(revision_id=revision_id, kind=kind, **draft._asdict()))


def list_drafts(session: Session, kind: str) -> dict[int, list[Draft]]:
    """By revision id, oldest first."""
    drafts: dict[int, list[Draft]] = {}
    for row in session.scalars(select(DraftRow).filter_by(kind=kind).order_by(DraftRow.id)):
        drafts.setdefault(row.revision_id, []).append(Draft(row.agent, row.accepted, row.content))
    return drafts


def add_candidate(session: Session, commit: str, commands: str, usable: bool, note: str) -> None:
    session.add(CandidateRow(commit=commit, commands=commands, usable=usable, note=note))


def known_candidates(session: Session, commands: str) -> dict[str, bool]:
    """Whether each commit that was tried with these commands makes a task."""
    rows = session.execute(select(CandidateRow.commit, CandidateRow.usable).filter_by(commands=commands))
    return {row.commit: row.usable for row in rows}
