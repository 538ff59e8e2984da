"""The rules, sorted into the page's sections."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from sqlalchemy.orm import Session

from hypodb.methods.history.reading import Breach
from hypodb.report.dossier import Dossier, twins_by_breach
from hypodb.report.html.evidence import Evidence, evidence_of
from hypodb.report.html.marks import TONES, Mark, why_no_finding
from hypodb.report.review import Review
from hypodb.store.records import Presence
from hypodb.store.timeline import confidence_steps

Item = TypeVar("Item")
Key = TypeVar("Key", bound=Hashable)


@dataclass(frozen=True)
class Overview:
    marks: Sequence[Mark]
    files: int
    tested: int
    scored: bool
    """Whether any past work gave a rule an occasion."""
    broken_now: Sequence[Sequence[Dossier]]
    """Wordings that share a check are broken together, and are listed as one."""
    possibly_broken: Sequence[Sequence[Dossier]]
    broken_earlier: Sequence[Sequence[Dossier]]
    notable: Sequence[Evidence]
    undecided: Sequence[tuple[str, Sequence[Evidence]]]
    untested: Sequence[tuple[str, Sequence[Dossier]]]
    retired: Sequence[Dossier]


def overview_of(session: Session, review: Review, marks: Mapping[str, Mark]) -> Overview:
    rules, steps = review.in_force, confidence_steps(session)
    tested = [one for one in rules if one.untested is None]
    tested.sort(key=lambda one: (TONES.index(marks[one.hypothesis.id].tone), not one.controlled))
    evidence = (evidence_of(session, one, steps.get(one.hypothesis.revision_id, ())) for one in tested)
    by_quiet = _grouped(evidence, lambda one: marks[one.dossier.hypothesis.id].quiet and not one.dossier.action)
    broken = twins_by_breach(rules)
    retired = [one for one in review.dossiers if not one.hypothesis.active]
    return Overview(
        marks=[marks[one.hypothesis.id] for one in rules],
        files=len({source.path for one in rules for source in one.hypothesis.sources}),
        tested=len(tested),
        scored=any(one.reading and one.reading.since.total for one in rules),
        broken_now=broken[Breach.NOW],
        possibly_broken=broken[Breach.POSSIBLE],
        broken_earlier=broken[Breach.EARLIER],
        notable=by_quiet.get(False, []),
        undecided=_largest_first(_grouped(by_quiet.get(True, []), lambda one: why_no_finding(one.dossier))),
        untested=_largest_first(_grouped((one for one in rules if one.untested), why_no_finding)),
        retired=[one for one in retired if one.hypothesis.presence is not Presence.NOT_A_RULE],
    )


def _grouped(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    groups: dict[Key, list[Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def _largest_first(groups: Mapping[str, Sequence[Item]]) -> list[tuple[str, Sequence[Item]]]:
    return sorted(groups.items(), key=lambda group: -len(group[1]))
