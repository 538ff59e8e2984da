"""One rule's evidence, ready to draw."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy.orm import Session

from hypodb.belief.confidence import updated
from hypodb.belief.gate import Finding, Gate
from hypodb.belief.intervals import credible_interval
from hypodb.belief.tally import AGENT_HISTORY, Basis, Tally
from hypodb.methods.history.reading import Comparison, Reading, Start
from hypodb.report import phrases
from hypodb.report.dossier import Dossier
from hypodb.report.html.marks import colour_of
from hypodb.store.experiments import tally_pairs
from hypodb.store.records import Pair
from hypodb.store.timeline import Step

_PAIRS_SHOWN = 5


class Bar(NamedTuple):
    label: str
    part: int
    total: int

    @property
    def interval(self) -> tuple[float, float]:
        return credible_interval(self.part, self.total)


class Chart(NamedTuple):
    basis: str
    title: str
    bars: Sequence[Bar]
    captions: Sequence[str]
    colour: str = "untested"
    """That of its own finding, which need not be the rule's."""


class Trend(NamedTuple):
    """Confidence before the first verdict, and after each."""

    start: float
    steps: Sequence[Step]


@dataclass(frozen=True)
class Evidence:
    dossier: Dossier
    charts: Sequence[Chart]
    trend: Trend | None
    pairs: Sequence[Pair]
    """The newest of the trials that the finding comes from."""


def evidence_of(session: Session, dossier: Dossier, steps: Sequence[Step]) -> Evidence:
    charts = [_trial(tally, gate) for tally, gate in dossier.trials.items()]
    if dossier.reading:
        charts += _history(dossier, dossier.reading)
    pairs = tally_pairs(session, dossier.hypothesis.revision_id, dossier.trial[0]) if dossier.trial else []
    return Evidence(dossier, charts, _trend(steps), pairs[: -_PAIRS_SHOWN - 1 : -1])


def _trial(tally: Tally, gate: Gate) -> Chart:
    if tally.basis is Basis.OUTCOME:
        title = "The work, in outcome trials"
        bars = [Bar("Better with it", gate.wins, gate.pairs), Bar("Worse with it", gate.losses, gate.pairs)]
    else:
        title = "Followed in trials"
        bars = [
            Bar("Without it", gate.losses + gate.both, gate.pairs),
            Bar("With it", gate.wins + gate.both, gate.pairs),
        ]
    rest = f", {phrases.runs_needed(gate)}" if gate.finding is Finding.UNDECIDED else ""
    caption = f"Finding: {gate.finding}{rest}. Controlled: {tally.detail}."
    return Chart("controlled", title, bars, [caption], colour_of(gate.finding))


def _history(dossier: Dossier, reading: Reading) -> Iterator[Chart]:
    compared = [_before_and_after(tally, comparison) for tally, comparison in phrases.comparisons(reading)]
    yield from compared
    since, recent, agents = reading.since, reading.recent, reading.agents
    if not since.total:
        return
    bars = [Bar("Recently" if reading.start is Start.UNKNOWN else "Since the rule", since.followed, since.total)]
    if recent.total < since.total:
        bars.append(Bar(f"The last {recent.total}", recent.followed, recent.total))
    bars.append(Bar("By agents", agents.followed, agents.total))
    if agents.total:
        bars.append(Bar("By people", since.followed - agents.followed, since.total - agents.total))
    captions = [f"Born: {phrases.birth(reading)}.", *([] if compared else phrases.history(dossier))]
    yield Chart("uncontrolled", "Followed in past work", [bar for bar in bars if bar.total], captions)


def _before_and_after(tally: Tally, comparison: Comparison) -> Chart:
    before, after = comparison.before.rate, comparison.after.rate
    return Chart(
        "correlational",
        "Followed in agents' history" if tally == AGENT_HISTORY else "Followed in history",
        [Bar("Before it", before.followed, before.total), Bar("After it", after.followed, after.total)],
        [f"Finding: {comparison.finding}. {phrases.extent(comparison)}."],
        colour_of(comparison.finding),
    )


def _trend(steps: Sequence[Step]) -> Trend | None:
    """None where no verdict has moved the confidence, and a chart would be a flat line."""
    if not steps:
        return None
    # An update is linear, so the first one can be undone: that holds whatever the prior was then.
    low, high = (updated(end, steps[0].verdict) for end in (0, 1))
    start = min(1.0, max(0.0, (steps[0].confidence - low) / (high - low)))
    return Trend(start, steps) if any(step.confidence != start for step in steps) else None
