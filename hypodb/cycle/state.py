"""What the phases share. All that must outlast an invocation is in the store, so a cycle can be resumed."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from hypodb.errors import HypodbError
from hypodb.evolve.proposal import Person
from hypodb.methods.method import Method, Watcher
from hypodb.methods.trials.trials import Trials
from hypodb.report.review import Review
from hypodb.rules.seeding import Survey
from hypodb.store.connection import Store
from hypodb.store.hypotheses import list_hypotheses
from hypodb.store.records import Hypothesis
from hypodb.text import shorten
from hypodb.workspace.project import Project

MOST_CYCLES = 20


class Phase(StrEnum):
    SENSE = "sense"
    SEED = "seed"
    PICK = "pick"
    DESIGN = "design"
    RUN = "run"
    CONCLUDE = "conclude"
    JUDGE = "judge"
    EVOLVE = "evolve"


@dataclass(frozen=True)
class Pick:
    method: Method
    lead: Hypothesis
    hypotheses: Sequence[Hypothesis]
    last_verdict: int
    """The newest verdict when the pick was made, so that conclude can tell what is new."""


@dataclass
class State:
    project: Project
    store: Store
    watcher: Watcher
    person: Person | None
    methods: Sequence[Method]
    """Lightest first."""
    trials: Trials | None
    survey: Survey
    only: Sequence[str] = ()
    most_cycles: int = MOST_CYCLES
    cycles: int = 0
    verdicts: int = 0
    pick: Pick | None = None
    review: Review | None = None
    reported: bool = False
    news: list[str] = field(default_factory=list)

    def hypotheses(self) -> list[Hypothesis]:
        with self.store.read() as session:
            return list_hypotheses(session)

    def runnable(self) -> tuple[Method, list[Hypothesis]] | None:
        """The lightest method that has work to do, with the hypotheses that it could take."""
        wanted = self.wanted()
        return next(((method, found) for method in self.methods if (found := method.runnable(wanted))), None)

    def wanted(self) -> list[Hypothesis]:
        hypotheses = self.hypotheses()
        for label in self.only:
            found = next((one for one in hypotheses if one.id == label), None)
            if found is None or not found.active:
                cause = (
                    f"There is no hypothesis {shorten(label, 40)}"
                    if found is None
                    else f"{label} is no longer in force"
                )
                raise HypodbError(cause, "`hypodb hypothesis list` shows their ids.")
        if self.trials:
            self.trials.bench.look_at(self.survey.catalog)
        return [one for one in hypotheses if one.active and (not self.only or one.id in self.only)]
