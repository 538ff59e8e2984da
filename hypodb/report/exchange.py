"""The shape of `hypothesis export --format json`, as far as an import needs it. Later fields must have defaults."""

from datetime import datetime
from typing import Annotated, Any, Literal, TypedDict

from msgspec import Meta, Struct, field

from hypodb.belief.confidence import Verdict
from hypodb.belief.gate import Finding
from hypodb.belief.lifecycle import Status
from hypodb.store.records import Action, Origin, Presence, Source

Count = Annotated[int, Meta(ge=0, le=2**31 - 1)]
Confidence = Annotated[float, Meta(ge=0, le=1)]
Base64 = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9+/]*={0,2}\Z")]
Time = Annotated[datetime, Meta(tz=True)]


class Record(Struct):
    """One row of a log. Its fields are named as the model's, but for `basis`, the public name of a tally."""

    created_at: Time


class PlacementRecord(Record):
    presence: Presence
    sources: list[Source]


class LearningRecord(Record):
    type: str
    insight: str
    evidence: str
    domain: str | None


class FindingRecord(Record):
    tally: str = field(name="basis")
    finding: Finding


class BalanceRecord(Record):
    confidence: Confidence
    evidence_for: Count
    evidence_against: Count
    tested: bool
    includes: list[str]


class DraftRecord(Record):
    kind: str
    agent: str
    accepted: bool
    content: str


class StandingRecord(Record):
    status: Status
    confidence: Confidence | None
    evidence_for: Count
    evidence_against: Count
    finding: Finding
    tally: str | None = field(name="basis")
    experiment: str | None
    """The experiment whose verdict led to it."""


class ChangedFile(TypedDict):
    path: str
    before: Base64 | None
    after: Base64 | None


class DecisionRecord(Record):
    action: Action
    accepted: bool
    reason: str
    revision: Count
    files: list[ChangedFile]


class RevisionRecord(Record):
    number: Count = field(name="revision")
    statement: Annotated[str, Meta(pattern=r"\S")]
    reason: str
    domain: str
    safety: bool
    check: dict[str, Any] | None
    check_origin: Origin
    findings: list[FindingRecord] = []
    standings: list[StandingRecord] = []
    balances: list[BalanceRecord] = []
    drafts: list[DraftRecord] = []


class Observed(Struct):
    episode: str
    followed: bool
    receipt: str


class PairRecord(Record):
    with_rule: Observed = field(name="with")
    without_rule: Observed = field(name="without")
    tally: str = field(name="basis")


class ExperimentRecord(Record):
    id: str
    revision: Count
    method: str
    measurement: str
    control: str = ""
    pass_criteria: str = ""
    fail_criteria: str = ""
    head: str | None = None
    basis: str | None = None
    designed_basis: str | None = None
    verdict: Verdict | None = None
    evidence: str | None = None
    verdict_by: Literal["person", "engine"] | None = None
    verdict_at: Time | None = None
    verdict_order: Count | None = None
    prior: Confidence | None = None
    pairs: list[PairRecord] = []


class HypothesisRecord(Record):
    id: str
    statement: str
    revision: Count
    status: Status
    confidence: Confidence
    evidence_for: Count
    evidence_against: Count
    revisions: Annotated[list[RevisionRecord], Meta(min_length=1)]
    placements: Annotated[list[PlacementRecord], Meta(min_length=1)]
    parent: str | None = None
    history: dict[str, Any] | None = None
    experiment_log: list[ExperimentRecord] = []
    decisions: list[DecisionRecord] = []
    learnings: list[LearningRecord] = []
