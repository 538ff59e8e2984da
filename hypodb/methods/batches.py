"""Pairs become experiments, a batch at a time."""

from collections.abc import Sequence

from sqlalchemy.orm import Session

from hypodb.belief.gate import Finding, Gate, batch_size
from hypodb.belief.tally import Basis, Tally
from hypodb.store import experiments
from hypodb.store.records import Design, Experiment, Hypothesis, Pair
from hypodb.store.standings import record_finding

PASS_CRITERIA = "More wins than losses in this batch, with H at least 2 and above S over all pairs so far"
FAIL_CRITERIA = "No more wins than losses in this batch, with S at least 2 and above H over all pairs so far"
_RECEIPTS_SHOWN = 5


def gate_of(hypothesis: Hypothesis, tally: Tally) -> Gate:
    return Gate(safety=hypothesis.claim.safety, outcome=tally.basis is Basis.OUTCOME)


def gate_over(hypothesis: Hypothesis, tally: Tally, pairs: Sequence[Pair]) -> Gate:
    return gate_of(hypothesis, tally).after(pair.outcomes for pair in pairs)


def open_experiment(session: Session, hypothesis: Hypothesis, tally: Tally, design: Design) -> Experiment:
    """The tally's unfinished batch, or a new one."""
    return experiments.waiting_experiment(session, hypothesis, tally) or experiments.add_experiment(
        session, hypothesis, design, tally
    )


def record_pairs(
    session: Session,
    hypothesis: Hypothesis,
    experiment: Experiment,
    tally: Tally,
    pairs: Sequence[Pair],
    only: Finding | None = None,
) -> Gate:
    """Add pairs to an experiment, and give it its verdict once it is full. `only` bars any other finding."""
    for pair in pairs:
        experiments.add_pair(session, experiment, tally, pair)
    by_experiment = experiments.tally_batches(session, hypothesis.revision_id, tally)
    batch = by_experiment.pop(experiment.row_id)
    earlier = gate_over(hypothesis, tally, [pair for some in by_experiment.values() for pair in some])
    gate = earlier.after(pair.outcomes for pair in batch)
    finding = gate.finding if only in (None, gate.finding) else Finding.UNDECIDED
    if finding is not Finding.UNDECIDED or len(batch) == len(pairs):
        record_finding(session, hypothesis.revision_id, tally, finding)
    if len(batch) >= batch_size(hypothesis.claim.domain) or gate.pairs >= gate.cap:
        evidence = _evidence(tally, batch, gate)
        experiments.record_verdict(session, experiment, gate.verdict_since(earlier), evidence, tally)
    return gate


def _evidence(tally: Tally, batch: Sequence[Pair], gate: Gate) -> str:
    with_rule, without_rule = (sum(side) for side in zip(*(pair.outcomes for pair in batch), strict=True))
    verb = "Came out ahead" if tally.basis is Basis.OUTCOME else "Followed"
    receipts = ", ".join(f"{brief(a.episode)}/{brief(b.episode)}" for a, b in batch[:_RECEIPTS_SHOWN])
    return (
        f"{'' if tally.controlled else 'Correlational. '}"
        f"{verb} in {with_rule} of {len(batch)} with the rule and {without_rule} of {len(batch)} without "
        f"({receipts}{', ...' if len(batch) > _RECEIPTS_SHOWN else ''}). "
        f"So far: wins {gate.wins}, losses {gate.losses}, ties {gate.ties}; H = {gate.helps:.3g}, S = {gate.small:.3g}."
    )


def brief(episode: str) -> str:
    """Enough of a commit id, or of a `client:session` key, to find it."""
    client, colon, name = episode.rpartition(":")
    return client + colon + (name if name.startswith("run-") else name[:8])
