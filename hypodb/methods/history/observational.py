"""The observational method: flag a hypothesis now, and let later work decide."""

from collections.abc import Iterable, Sequence

from sqlalchemy.orm import Session

from hypodb.belief.gate import batch_size
from hypodb.checks.traits import can_blame
from hypodb.episodes.commits import Commit
from hypodb.errors import HypodbError
from hypodb.methods.batches import FAIL_CRITERIA, PASS_CRITERIA
from hypodb.methods.history.sample import Sample
from hypodb.store.experiments import add_experiment, revision_experiments
from hypodb.store.records import Design, Experiment, Hypothesis
from hypodb.store.scores import COMMIT

METHOD = "observational"


def sample_size(hypothesis: Hypothesis) -> int:
    """Fewer than ten pairs can hardly pass the gate."""
    return max(10, batch_size(hypothesis.claim.domain))


def flag(session: Session, hypothesis: Hypothesis, head: str | None) -> Experiment:
    """The hypothesis's open observational experiment, added if there is none."""
    if not can_blame(hypothesis.claim.check):
        remedy = f"Give it one with `hypodb hypothesis set-check {hypothesis.id}`."
        raise HypodbError(f"{hypothesis.id} has no check that can score new work", remedy)
    waiting = flags(one for one in revision_experiments(session, hypothesis.revision_id) if one.verdict is None)
    measurement = f"Whether the next {sample_size(hypothesis)} commits and transcripts with an occasion follow the rule"
    control = "As many from before the rule's birth, or from before the flag if no commit holds the rule"
    design = Design(METHOD, measurement, control, PASS_CRITERIA, FAIL_CRITERIA)
    return waiting[0] if waiting else add_experiment(session, hypothesis, design, head=head)


def flags(experiments: Iterable[Experiment]) -> list[Experiment]:
    return [experiment for experiment in experiments if experiment.design.method.strip().lower() == METHOD]


def commits_until(flag: Experiment, commits: Sequence[Commit]) -> int:
    """How many of the commits were there when the flag was set. If its commit was rebased away, dates tell."""
    if flag.head is None:
        return 0
    position = next((at for at, commit in enumerate(commits, 1) if commit.id == flag.head), None)
    return position or sum(commit.time <= flag.created_at.timestamp() for commit in commits)


def occasions_since(flag: Experiment, sample: Sample, commits: Sequence[Commit]) -> list[int]:
    new = {commit.id for commit in commits[commits_until(flag, commits) :]}
    flagged = int(flag.created_at.timestamp())
    works = ((one, sample.known.work[one]) for one in sample.after)
    return [one for one, work in works if (work.key in new if work.source == COMMIT else work.time >= flagged)]
