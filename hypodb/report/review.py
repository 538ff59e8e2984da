"""All the evidence at one moment, with what the files themselves show."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from hypodb.report.dossier import Dossier, gather
from hypodb.rules.notes import FileCost, Note, file_costs, take_notes
from hypodb.rules.seeding import Survey
from hypodb.store.connection import Store
from hypodb.workspace.project import Project


@dataclass(frozen=True)
class Review:
    """What the judge has before it."""

    dossiers: Sequence[Dossier]
    notes: Sequence[Note]
    files: Sequence[FileCost]
    held_back: Mapping[str, str] = field(default_factory=dict)
    """Why trials could not take a hypothesis, by its id."""
    in_trials: Collection[str] = ()
    """The ids of the hypotheses that trials have yet to settle."""
    news: Sequence[str] = ()
    """What this invocation spent, and why it stopped."""

    @property
    def in_force(self) -> list[Dossier]:
        return [dossier for dossier in self.dossiers if dossier.hypothesis.active]


def review_of(project: Project, store: Store, survey: Survey) -> Review:
    with store.read() as session:
        dossiers = gather(session)
    return Review(dossiers, take_notes(project, survey), file_costs(project.root, survey.catalog.files))
