"""What to keep, enforce, rewrite and remove: evolve's proposals, sorted by what they ask of the reader."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple, Protocol

from hypodb.artifacts.ladder import HOOKED
from hypodb.belief.gate import OPEN_FINDINGS, Finding
from hypodb.belief.lifecycle import Status
from hypodb.report import gists, phrases
from hypodb.report.dossier import Dossier
from hypodb.report.privacy import mentions
from hypodb.store.records import Action


class Proposed(Protocol):
    """As much of a proposal as the page shows."""

    @property
    def wording(self) -> str: ...
    @property
    def effects(self) -> Sequence[str]: ...
    @property
    def cautions(self) -> Sequence[str]: ...
    @property
    def withheld(self) -> bool: ...


class Entry(NamedTuple):
    dossier: Dossier
    state: str
    grounds: Sequence[str]
    wording: str = ""
    effects: Sequence[str] = ()
    cautions: Sequence[str] = ()


class Heap(NamedTuple):
    name: str
    meaning: str
    if_empty: str
    entries: Sequence[Entry]


_HEAPS = {
    "keep": ("As prose, a skill or a sub-agent.", "A rule with no proposal stays as it is."),
    "enforce": ("Keep them, and add a hook.", "No hook is proposed."),
    "rewrite": ("Tested, and still not settled.", "No rewording is proposed."),
    "remove": ("Refuted by the evidence.", "No removal is proposed."),
}
_BY_ACTION = {Action.GRADUATE: "keep", Action.MUTATE: "rewrite", Action.KILL: "remove"}


def advise(dossiers: Sequence[Dossier], proposals: Mapping[str, Proposed], private: Collection[str]) -> list[Heap]:
    heaps: dict[str, list[Entry]] = {name: [] for name in _HEAPS}
    for dossier in sorted(dossiers, key=lambda one: (one.action is None, not one.controlled)):
        if name := _heap(dossier):
            proposal = proposals.get(dossier.hypothesis.id) if dossier.action else None
            heaps[name].append(_entry(dossier, proposal, private))
    return [Heap(name, *_HEAPS[name], entries) for name, entries in heaps.items()]


def _heap(dossier: Dossier) -> str | None:
    if dossier.hooked or dossier.rung in HOOKED:
        return "enforce"
    if dossier.action:
        return _BY_ACTION[dossier.action]
    kept = dossier.hypothesis.standing.status is Status.GRADUATED or dossier.finding is Finding.HELPS
    return "keep" if kept else None


def _entry(dossier: Dossier, proposal: Proposed | None, private: Collection[str]) -> Entry:
    if proposal is None:
        return Entry(dossier, "made a hook" if dossier.hooked else dossier.judgement, _grounds(dossier))
    state = "withheld: accept it by name, if at all" if proposal.withheld else "waits for a decision"
    effects, cautions = (
        [line for line in lines if not mentions(line, private)] for lines in (proposal.effects, proposal.cautions)
    )
    return Entry(dossier, state, _grounds(dossier), proposal.wording, effects, cautions)


def _grounds(dossier: Dossier) -> Sequence[str]:
    decided = dossier.finding not in OPEN_FINDINGS
    if decided and not dossier.by_people:
        return [*gists.evidence(dossier), *phrases.opening_balance(dossier)]
    return phrases.grounds(dossier)
