"""How rules came to be what they are: their revisions, people's decisions, and the rewordings that followed."""

from collections.abc import Collection, Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy.orm import Session

from hypodb.belief.lifecycle import Standing, Status
from hypodb.report.dossier import Dossier
from hypodb.report.privacy import mentions
from hypodb.store.decisions import Decision, list_decisions
from hypodb.store.records import Action, Hypothesis, Presence
from hypodb.store.timeline import Wording, wordings


class Link(NamedTuple):
    id: str
    at: datetime
    event: str
    statement: str = ""
    standing: str = ""


def chains_of(session: Session, dossiers: Sequence[Dossier], private: Collection[str]) -> list[list[Link]]:
    """One chain for each family of rules that has more to tell than a first wording."""
    revisions = wordings(session)
    decisions: dict[int, list[Decision]] = {}
    for decision in list_decisions(session):
        decisions.setdefault(decision.revision_id, []).append(decision)
    families: dict[str | None, list[Link]] = {}
    chains: list[list[Link]] = []
    for hypothesis in (one.hypothesis for one in dossiers if one.hypothesis.presence is not Presence.NOT_A_RULE):
        if hypothesis.parent not in families:
            chains.append([])
        chain = families[hypothesis.id] = families.get(hypothesis.parent, chains[-1])
        for wording in revisions[hypothesis.row_id]:
            if not mentions(wording.reason, private):
                chain += _links(hypothesis, wording, decisions.get(wording.revision_id, ()))
    return [sorted(chain, key=lambda link: link.at) for chain in chains if len(chain) > 1]


def _links(hypothesis: Hypothesis, wording: Wording, decisions: Sequence[Decision]) -> Iterator[Link]:
    first = f"a rewording of {hypothesis.parent}" if hypothesis.parent else "first wording"
    event = first if wording.number == 1 else f"revision {wording.number}: {wording.reason}"
    yield Link(hypothesis.id, wording.created_at, event, wording.statement, _standing(wording.standing))
    for one in decisions:
        answer = f"proposal to {one.action}: {'accepted' if one.accepted else 'skipped'}"
        yield Link(hypothesis.id, one.created_at, "decision undone" if one.action is Action.UNDO else answer)


def _standing(standing: Standing) -> str:
    if standing.status is Status.UNPROVEN:
        return standing.status
    counts = f"{standing.evidence_for} for, {standing.evidence_against} against"
    return f"{standing.status}, confidence {standing.confidence:.2f} ({counts})"
