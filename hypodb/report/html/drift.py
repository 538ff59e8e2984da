"""The files may have changed since the store last read them. Evidence is shown only for the words that earned it."""

from collections.abc import Sequence
from dataclasses import replace

from hypodb.belief.lifecycle import Standing, Status
from hypodb.report.dossier import Dossier
from hypodb.rules.seeding import Seeding
from hypodb.store.records import Presence


def as_seeded(dossiers: Sequence[Dossier], seeding: Seeding, prior: float) -> list[Dossier]:
    """The dossiers as the next seeding will leave them, without writing to the store."""
    current = {one.hypothesis.id: one for one in dossiers}
    for old, presence, sources in seeding.placed:
        dossier, hypothesis = current[old.id], replace(old, presence=presence, sources=tuple(sources))
        current[old.id] = replace(dossier, hypothesis=hypothesis, action=dossier.action if hypothesis.active else None)
    for old, claim, _ in seeding.revised:
        hypothesis = replace(
            current[old.id].hypothesis,
            claim=claim,
            revision=old.revision + 1,
            standing=Standing(Status.UNPROVEN, prior),
            experiments=0,
        )
        current[old.id] = Dossier(hypothesis, experiments=(), reading=None, trials={}, action=None)
    return list(current.values())


def matters(seeding: Seeding) -> bool:
    """A rule that only moved is no news."""
    return bool(seeding.new or seeding.revised) or any(presence is Presence.LEFT for _, presence, _ in seeding.placed)
