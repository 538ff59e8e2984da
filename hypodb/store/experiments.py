"""Experiments, their pairs and their verdicts."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from sqlalchemy import ColumnElement, bindparam, exists, func, select
from sqlalchemy.orm import Session

from hypodb.belief.confidence import Verdict
from hypodb.belief.lifecycle import FINAL, Standing
from hypodb.belief.tally import Tally
from hypodb.errors import HypodbError
from hypodb.store import views
from hypodb.store.connection import configured_prior
from hypodb.store.journal import record_event
from hypodb.store.models.hypotheses import (
    RULE,
    ExperimentRow,
    HypothesisRow,
    PairRow,
    RevisionRow,
    StandingRow,
    VerdictRow,
)
from hypodb.store.queries import next_number, spellings
from hypodb.store.records import Design, Experiment, Hypothesis, Observation, Pair
from hypodb.store.standings import restate
from hypodb.text import printable, shorten


def add_experiment(
    session: Session, hypothesis: Hypothesis, design: Design, tally: Tally | None = None, head: str | None = None
) -> Experiment:
    if tally is None and hypothesis.standing.status in FINAL:
        remedy = "To test it again, reword it with `hypodb hypothesis edit`."
        raise HypodbError(f"{hypothesis.id} is {hypothesis.standing.status}, which is final", remedy)
    number = next_number(session, ExperimentRow.number)
    fields = {name: printable(text) for name, text in asdict(design).items()}
    row = ExperimentRow(
        label=f"EXP-{number:03}",
        number=number,
        revision_id=hypothesis.revision_id,
        tally=tally and str(tally),
        head=head,
        **fields,
    )
    session.add(row)
    session.flush()
    if not hypothesis.experiments:
        restate(session, hypothesis.revision_id)
    return _to_experiment(row, hypothesis.id, hypothesis.revision, None, None)


def record_verdict(
    session: Session, experiment: Experiment, verdict: Verdict, evidence: str, tally: Tally | None = None
) -> Standing:
    """Record a verdict with its belief update. Only the engine names a tally."""
    if not evidence.strip():
        raise HypodbError("The evidence is empty", "Say what was measured, such as '9 of 10 with, 2 of 10 without'.")
    if earlier := session.scalar(select(VerdictRow.verdict).filter_by(experiment_id=experiment.row_id)):
        remedy = f"An experiment takes one; start another with `hypodb experiment add {experiment.hypothesis}`."
        raise HypodbError(f"{experiment.id} already has a verdict ({earlier})", remedy)
    if experiment.tally and tally is None:
        remedy = f"Start your own with `hypodb experiment add {experiment.hypothesis}`."
        raise HypodbError(f"{experiment.id} is the engine's, and gets its verdict when its batch is full", remedy)
    row = VerdictRow(
        experiment_id=experiment.row_id,
        verdict=verdict,
        evidence=printable(evidence.strip()),
        tally=tally and str(tally),
        prior=configured_prior(session),
    )
    session.add(row)
    session.flush()
    standing = restate(session, experiment.revision_id, row.id)
    data = {"H": experiment.hypothesis, "EXP": experiment.id, "verdict": verdict, "confidence": standing.confidence}
    record_event(session, "experiment-conclude", data)
    return standing


def get_experiment(session: Session, label: str) -> Experiment:
    for spelling in spellings(ExperimentRow.label, label, "EXP-"):
        if found := _load(session, spelling):
            return found[0]
    raise HypodbError(f"There is no experiment {shorten(label, 40)}", "`hypodb experiment list` shows their ids.")


def list_experiments(session: Session, hypothesis: Hypothesis | None = None) -> list[Experiment]:
    """Oldest first, those of earlier revisions too."""
    return _load(session, *([HypothesisRow.id == hypothesis.row_id] if hypothesis else []))


def revision_experiments(session: Session, revision_id: int) -> list[Experiment]:
    return _load(session, ExperimentRow.revision_id == revision_id)


def current_experiments(session: Session) -> dict[int, list[Experiment]]:
    """The experiments of every current revision that has any, by revision id."""
    grouped: dict[int, list[Experiment]] = {}
    for experiment in _load(session, RevisionRow.id == views.revision_seen(session)):
        grouped.setdefault(experiment.revision_id, []).append(experiment)
    return grouped


def last_verdict(session: Session) -> int:
    """A position in the verdict log, for `experiments_since`."""
    return session.scalar(select(func.max(VerdictRow.id))) or 0


def experiments_since(session: Session, position: int) -> list[Experiment]:
    return _load(session, VerdictRow.id > position)


def add_pair(session: Session, experiment: Experiment, tally: Tally, pair: Pair) -> None:
    with_rule, without_rule = pair
    session.add(
        PairRow(
            experiment_id=experiment.row_id,
            revision_id=experiment.revision_id,
            tally=str(tally),
            with_episode=with_rule.episode,
            with_followed=with_rule.followed,
            with_receipt=with_rule.receipt,
            without_episode=without_rule.episode,
            without_followed=without_rule.followed,
            without_receipt=without_rule.receipt,
        )
    )


_PAIRS = select(
    *(PairRow.experiment_id, PairRow.with_episode, PairRow.with_followed, PairRow.with_receipt),
    *(PairRow.without_episode, PairRow.without_followed, PairRow.without_receipt),
).order_by(PairRow.id)
# These two run for every rule after every pair of runs, and building a query takes longer than running it.
_TALLY_PAIRS = _PAIRS.where(PairRow.revision_id == bindparam("revision"), PairRow.tally == bindparam("tally"))
_WAITING = (
    select(ExperimentRow)
    .where(ExperimentRow.revision_id == bindparam("revision"), ExperimentRow.tally == bindparam("tally"))
    .where(~exists().where(VerdictRow.experiment_id == ExperimentRow.id))
    .order_by(ExperimentRow.id)
)


def waiting_experiment(session: Session, hypothesis: Hypothesis, tally: Tally) -> Experiment | None:
    row = session.scalar(_WAITING, {"revision": hypothesis.revision_id, "tally": str(tally)})
    return _to_experiment(row, hypothesis.id, hypothesis.revision, None, None) if row else None


def experiment_pairs(session: Session, experiment: Experiment) -> list[Pair]:
    return [_to_pair(row) for row in session.execute(_PAIRS.where(PairRow.experiment_id == experiment.row_id))]


def tally_batches(session: Session, revision_id: int, tally: Tally) -> dict[int, list[Pair]]:
    """A tally's pairs in order, by the row id of their experiment."""
    batches: dict[int, list[Pair]] = {}
    for row in session.execute(_TALLY_PAIRS, {"revision": revision_id, "tally": str(tally)}):
        batches.setdefault(row[0], []).append(_to_pair(row))
    return batches


def tally_pairs(session: Session, revision_id: int, tally: Tally) -> list[Pair]:
    return [pair for batch in tally_batches(session, revision_id, tally).values() for pair in batch]


def _to_pair(row: Sequence[Any]) -> Pair:
    return Pair(Observation(*row[1:4]), Observation(*row[4:]))


def _load(session: Session, *conditions: ColumnElement[bool]) -> list[Experiment]:
    query = (
        select(ExperimentRow, HypothesisRow.label, RevisionRow.number, VerdictRow, StandingRow.confidence)
        .join(RevisionRow, RevisionRow.id == ExperimentRow.revision_id)
        .join(HypothesisRow, HypothesisRow.id == RevisionRow.hypothesis_id)
        .outerjoin(VerdictRow, VerdictRow.experiment_id == ExperimentRow.id)
        .outerjoin(StandingRow, (StandingRow.revision_id == RevisionRow.id) & (StandingRow.verdict_id == VerdictRow.id))
        .where(HypothesisRow.kind == RULE, *conditions)
        .order_by(ExperimentRow.id)
    )
    return [_to_experiment(*row) for row in session.execute(query)]


def _to_experiment(
    row: ExperimentRow, hypothesis: str, revision: int, verdict: VerdictRow | None, confidence: float | None
) -> Experiment:
    tally = (verdict and verdict.tally) or row.tally
    return Experiment(
        id=row.label,
        row_id=row.id,
        hypothesis=hypothesis,
        revision_id=row.revision_id,
        revision=revision,
        design=Design(row.method, row.measurement, row.control, row.pass_criteria, row.fail_criteria),
        tally=Tally.parse(tally) if tally else None,
        head=row.head,
        created_at=row.created_at,
        verdict=Verdict(verdict.verdict) if verdict else None,
        evidence=verdict.evidence if verdict else None,
        by_person=verdict is not None and verdict.tally is None,
        confidence=confidence,
    )
