"""People's answers to proposals, with the bytes that each changed."""

import base64
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from hypodb.store.finality import standing_decisions
from hypodb.store.models.decisions import DecisionRow
from hypodb.store.models.hypotheses import RevisionRow
from hypodb.store.records import Action, Hypothesis
from hypodb.store.standings import restate


class FileChange(NamedTuple):
    """A side is None where the file does not exist."""

    path: str
    before: bytes | None
    after: bytes | None


class Decision(NamedTuple):
    hypothesis_row_id: int
    revision_id: int
    action: Action
    accepted: bool
    reason: str
    created_at: datetime
    """The same for all the decisions of one answer."""
    id: int
    stands: bool
    """It was accepted, and has not been undone."""
    paths: tuple[str, ...]


def record_decision(
    session: Session,
    hypothesis: Hypothesis,
    action: Action,
    accepted: bool,
    reason: str,
    changes: Sequence[FileChange] = (),
    at: datetime | None = None,
) -> None:
    _add(session, hypothesis.revision_id, action, accepted, reason, changes, at or datetime.now(UTC))


def record_undo(session: Session, decision: Decision, changes: Sequence[FileChange], at: datetime) -> None:
    reason = f"Takes back the decision of {decision.created_at:%Y-%m-%d} to {decision.action} it."
    _add(session, decision.revision_id, Action.UNDO, True, reason, changes, at)


def _add(
    session: Session,
    revision_id: int,
    action: Action,
    accepted: bool,
    reason: str,
    changes: Sequence[FileChange],
    at: datetime,
) -> None:
    row = DecisionRow(revision_id=revision_id, action=action, accepted=accepted, reason=reason, created_at=at)
    row.files = changes_to_data(changes)
    session.add(row)
    restate(session, revision_id)


def list_decisions(session: Session) -> list[Decision]:
    standing = set(standing_decisions(session))
    query = select(RevisionRow.hypothesis_id, DecisionRow).join(RevisionRow).order_by(DecisionRow.id)
    return [
        Decision(
            *(hypothesis, row.revision_id, Action(row.action), row.accepted, row.reason, row.created_at),
            *(row.id, row.id in standing, tuple(file["path"] for file in row.files)),
        )
        for hypothesis, row in session.execute(query)
    ]


def changes_of(session: Session, decision: Decision) -> list[FileChange]:
    return changes_from_data(session.get_one(DecisionRow, decision.id).files)


def was_decided_at(session: Session, at: datetime) -> bool:
    return session.scalar(select(DecisionRow.id).filter_by(created_at=at).limit(1)) is not None


def changes_to_data(changes: Iterable[FileChange]) -> list[dict[str, str | None]]:
    def text(data: bytes | None) -> str | None:
        return None if data is None else base64.b64encode(data).decode()

    return [{"path": path, "before": text(before), "after": text(after)} for path, before, after in changes]


def changes_from_data(files: Iterable[dict[str, Any]]) -> list[FileChange]:
    def data(text: str | None) -> bytes | None:
        return None if text is None else base64.b64decode(text)

    return [FileChange(file["path"], data(file["before"]), data(file["after"])) for file in files]
