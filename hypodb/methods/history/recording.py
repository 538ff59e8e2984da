"""Recording what a reading of history concludes."""

from collections.abc import Sequence

from sqlalchemy.orm import Session

from hypodb.belief.confidence import Verdict
from hypodb.belief.gate import Finding, batch_size
from hypodb.belief.lifecycle import Status
from hypodb.belief.tally import HISTORY
from hypodb.checks.explain import describe
from hypodb.episodes.commits import Commit
from hypodb.methods.batches import FAIL_CRITERIA, PASS_CRITERIA, open_experiment, record_pairs
from hypodb.methods.history import observational
from hypodb.methods.history.limits import CONCLUSIVE
from hypodb.methods.history.reading import Reading, Start
from hypodb.methods.history.sample import Sample
from hypodb.store import experiments
from hypodb.store.records import Design, Experiment, Hypothesis
from hypodb.store.standings import current_findings, record_finding, standing_in

_NO_BEFORE = {
    Start.BIRTH: "no occasion before the rule",
    Start.FIRST_COMMIT: "the rule is as old as the repository",
    Start.SHALLOW: "the rule is older than this shallow clone",
    Start.FLAG: "no occasion before the flag",
    Start.UNKNOWN: "no commit holds the rule",
}


def design_for(hypothesis: Hypothesis) -> Design:
    assert hypothesis.claim.check
    return Design(
        "historical",
        f"Whether each commit or transcript since the rule passes its check: {describe(hypothesis.claim.check)}",
        "As many from before its birth, nearest first",
        f"{PASS_CRITERIA}, and H at least 40 over all pairs up to 120",
        f"{FAIL_CRITERIA}, and agents' own work follows it a quarter of the time or less",
    )


def record(session: Session, sample: Sample, reading: Reading, commits: Sequence[Commit]) -> None:
    hypothesis, finding = sample.hypothesis, reading.comparison.finding
    earlier = [
        found for tally, found in current_findings(session, hypothesis.revision_id).items() if not tally.controlled
    ]
    waiting = [one for one in experiments.revision_experiments(session, hypothesis.revision_id) if one.verdict is None]
    flags = observational.flags(waiting)
    size = observational.sample_size(hypothesis)
    ripe = [flag for flag in flags if len(observational.occasions_since(flag, sample, commits)) >= size]
    if finding in CONCLUSIVE:
        usable = flags if reading.start is Start.FLAG else ripe
        used = _record_batches(session, sample, reading, usable)
        ripe = [flag for flag in ripe if flag not in used]
    for tally, comparison in reading.comparisons.items():
        if tally == reading.tally or tally in current_findings(session, hypothesis.revision_id):
            record_finding(session, hypothesis.revision_id, tally, comparison.finding)
    for flag in ripe:
        _close(session, flag, sample, reading, commits)
    if finding not in CONCLUSIVE and not ripe and not (flags and earlier) and finding != _strongest(earlier):
        experiment = open_experiment(session, hypothesis, HISTORY, design_for(hypothesis))
        experiments.record_verdict(session, experiment, Verdict.INCONCLUSIVE, _evidence(sample, reading), reading.tally)


def _strongest(findings: Sequence[Finding]) -> Finding | None:
    return next((one for one in (*CONCLUSIVE, Finding.UNCHANGED, Finding.UNDECIDED) if one in findings), None)


def _record_batches(
    session: Session, sample: Sample, reading: Reading, flags: Sequence[Experiment]
) -> list[Experiment]:
    """Record whole batches until the status is reached, and return the flags that were given one."""
    hypothesis, tally, finding = sample.hypothesis, reading.tally, reading.comparison.finding
    goal = Status.SUPPORTED if finding is Finding.HELPS else Status.REFUTED
    stored = experiments.tally_pairs(session, hypothesis.revision_id, tally)
    # Skipping by position as well as by id keeps a rebased commit from counting twice.
    counted = {observation.episode for pair in stored for observation in pair}
    fresh = [pair for pair in sample.pairs(tally)[len(stored) :] if counted.isdisjoint(one.episode for one in pair)]
    size, used = batch_size(hypothesis.claim.domain), 0
    if stored and current_findings(session, hypothesis.revision_id).get(tally) != finding:
        record_finding(session, hypothesis.revision_id, tally, finding)
    while len(fresh) >= size and standing_in(session, hypothesis.revision_id, tally).status is not goal:
        if used < len(flags):
            experiment, used = flags[used], used + 1
        else:
            experiment = open_experiment(session, hypothesis, HISTORY, design_for(hypothesis))
        record_pairs(session, hypothesis, experiment, tally, fresh[:size], only=finding)
        del fresh[:size]
    return list(flags[:used])


def _close(session: Session, flag: Experiment, sample: Sample, reading: Reading, commits: Sequence[Commit]) -> None:
    new = observational.occasions_since(flag, sample, commits)
    observed = f"Followed on {sample.rate(new).followed} of {len(new)} occasions since the flag."
    evidence = f"{observed} {_evidence(sample, reading)}"
    experiments.record_verdict(session, flag, Verdict.INCONCLUSIVE, evidence, reading.tally)


def why_no_pairs(hypothesis: Hypothesis, reading: Reading) -> str:
    if hypothesis.on_demand:
        return "history does not show when its skill was in use"
    if reading.before.total and not reading.since.total:
        return "no occasion since the rule"
    return _NO_BEFORE[reading.start] if reading.since.total or reading.start is not Start.BIRTH else "no occasion"


def _evidence(sample: Sample, reading: Reading) -> str:
    finding, before, after = reading.comparison.finding, reading.comparison.before.rate, reading.comparison.after.rate
    if not after.total:
        followed = (
            f" Followed on {reading.since.followed} of {reading.since.total} occasions." if reading.since.total else ""
        )
        return f"{finding.capitalize()}: {why_no_pairs(sample.hypothesis, reading)}.{followed}"
    born = f" in {reading.birth[:8]}" if reading.birth else ""
    return (
        f"{finding.capitalize()}, correlational: followed on {before.followed} of {before.total} occasions before "
        f"the rule{born} and {after.followed} of {after.total} after it."
    )
