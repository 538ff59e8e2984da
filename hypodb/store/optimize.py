"""Runs of the metric loop. Each attempt is also a hypothesis, with an experiment and a verdict."""

from collections import defaultdict
from typing import Any

from msgspec import convert, to_builtins
from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from hypodb.belief.confidence import Verdict
from hypodb.belief.tally import Basis, Tally
from hypodb.errors import HypodbError
from hypodb.store.connection import configured_prior
from hypodb.store.models.hypotheses import ATTEMPT, ExperimentRow, HypothesisRow, RevisionRow, VerdictRow
from hypodb.store.models.optimize import AttemptRow, AttemptStepRow, MilestoneRow, OptimizationRow
from hypodb.store.optimize_records import Attempt, Brief, Cause, Change, End, Judged, Outcome, Run, Start
from hypodb.store.queries import next_number, normal_label
from hypodb.store.records import Origin
from hypodb.store.standings import restate
from hypodb.text import shorten

_TALLY = str(Tally(Basis.OUTCOME, "optimize"))
_VERDICTS = {Cause.BETTER: Verdict.SUPPORTS, Cause.NO_GAIN: Verdict.REFUTES, Cause.GUARD: Verdict.REFUTES}


def add_run(session: Session, token: str, brief: Brief) -> Run:
    row = OptimizationRow(number=next_number(session, OptimizationRow.number), token=token, data=to_builtins(brief))
    session.add(row)
    session.flush()
    return _to_run(row, [], [])


def add_milestone(session: Session, run: Run, milestone: Start | End) -> None:
    kind = "start" if isinstance(milestone, Start) else "end"
    session.add(MilestoneRow(optimization_id=run.row_id, kind=kind, data=to_builtins(milestone)))


def add_attempt(
    session: Session, run: Run, iteration: int, description: str, change: Change, area: str | None = None
) -> Attempt:
    """Record the hypothesis, and how it will be tested."""
    label = f"{run.id}.{iteration}"
    hypothesis = _added(session, HypothesisRow(label=label, kind=ATTEMPT))
    claim = {"statement": description, "domain": "performance", "safety": False, "check_origin": Origin.COMPILED}
    revision = _added(session, RevisionRow(hypothesis_id=hypothesis, number=1, reason="first", **claim))
    experiment = ExperimentRow(
        label=label,
        revision_id=revision,
        tally=_TALLY,
        method="comparative",
        measurement="; ".join(f"{one.command or one.name} ({one.direction})" for one in run.brief.metrics),
        control="The code before the change",
        pass_criteria="The metric improves beyond its noise, and the guard passes",
        fail_criteria="It does not improve, or the guard fails",
        head=change.commit,
    )
    row = AttemptRow(
        optimization_id=run.row_id, iteration=iteration, experiment_id=_added(session, experiment), area=area
    )
    attempt = Attempt(label, _added(session, row), iteration, description, area, row.created_at, (change,), None)
    add_change(session, attempt, change)
    restate(session, revision)
    return attempt


def add_change(session: Session, attempt: Attempt, change: Change) -> None:
    session.add(AttemptStepRow(attempt_id=attempt.row_id, kind="change", data=to_builtins(change)))


def add_outcome(session: Session, attempt: Attempt, outcome: Outcome) -> None:
    session.add(AttemptStepRow(attempt_id=attempt.row_id, kind="outcome", data=to_builtins(outcome)))
    experiment = session.get_one(ExperimentRow, session.get_one(AttemptRow, attempt.row_id).experiment_id)
    verdict = VerdictRow(
        experiment_id=experiment.id,
        verdict=_VERDICTS.get(outcome.cause, Verdict.INCONCLUSIVE),
        evidence=outcome.reason,
        tally=_TALLY,
        prior=configured_prior(session),
    )
    restate(session, experiment.revision_id, _added(session, verdict))


def list_runs(session: Session) -> list[Run]:
    """Oldest first."""
    return _load(session)


def find_run(session: Session, token: str) -> Run | None:
    return next(iter(_load(session, OptimizationRow.token == token)), None)


def get_run(session: Session, label: str) -> Run:
    wanted = normal_label(f"OPT-{label}" if label.isdecimal() else label, "OPT-")
    for run in list_runs(session):
        if run.id == wanted:
            return run
    raise HypodbError(f"There is no run {shorten(label, 40)}", "`hypodb optimize log` shows their ids.")


def _added(session: Session, row: HypothesisRow | RevisionRow | ExperimentRow | AttemptRow | VerdictRow) -> int:
    session.add(row)
    session.flush()
    return row.id


def _load(session: Session, *conditions: ColumnElement[bool]) -> list[Run]:
    milestones: dict[int, list[MilestoneRow]] = defaultdict(list)
    query = select(MilestoneRow).join(OptimizationRow).where(*conditions).order_by(MilestoneRow.id)
    for milestone in session.scalars(query):
        milestones[milestone.optimization_id].append(milestone)
    attempts = _attempts(session, conditions)
    rows = session.scalars(select(OptimizationRow).where(*conditions).order_by(OptimizationRow.number))
    return [_to_run(row, milestones[row.id], attempts[row.id]) for row in rows]


def _attempts(session: Session, conditions: tuple[ColumnElement[bool], ...]) -> dict[int, list[Attempt]]:
    steps: dict[tuple[int, str], list[dict[str, Any]]] = defaultdict(list)
    columns = select(AttemptStepRow.attempt_id, AttemptStepRow.kind, AttemptStepRow.data)
    logged = columns.join(AttemptRow).join(OptimizationRow).where(*conditions).order_by(AttemptStepRow.id)
    for attempt_id, kind, data in session.execute(logged):
        steps[attempt_id, kind].append(data)
    query = (
        select(AttemptRow, ExperimentRow.label, RevisionRow.statement)
        .join(ExperimentRow, ExperimentRow.id == AttemptRow.experiment_id)
        .join(RevisionRow, RevisionRow.id == ExperimentRow.revision_id)
        .join(OptimizationRow, OptimizationRow.id == AttemptRow.optimization_id)
    )
    attempts: dict[int, list[Attempt]] = defaultdict(list)
    for row, label, statement in session.execute(query.where(*conditions).order_by(AttemptRow.iteration)):
        changes, outcomes = convert(steps[row.id, "change"], tuple[Change, ...]), steps[row.id, "outcome"]
        common = (label, row.id, row.iteration, statement, row.area, row.created_at, changes)
        attempt = Judged(*common, convert(outcomes[0], Outcome)) if outcomes else Attempt(*common, None)
        attempts[row.optimization_id].append(attempt)
    return attempts


def _to_run(row: OptimizationRow, milestones: list[MilestoneRow], attempts: list[Attempt]) -> Run:
    ended = milestones and milestones[-1].kind == "end"
    return Run(
        id=f"OPT-{row.number:03}",
        row_id=row.id,
        brief=convert(row.data, Brief),
        starts=tuple(convert(one.data, Start) for one in milestones if one.kind == "start"),
        attempts=tuple(one for one in attempts if isinstance(one, Judged)),
        waiting=next((one for one in attempts if one.outcome is None), None),
        end=convert(milestones[-1].data, End) if ended else None,
    )
