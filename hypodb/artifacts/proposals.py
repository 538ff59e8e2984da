"""Which change the evidence calls for, and making it once a person has agreed."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from sqlalchemy.orm import Session

from hypodb.artifacts.removal import remove_rules
from hypodb.belief.gate import Finding
from hypodb.belief.lifecycle import Status
from hypodb.checks.explain import describe
from hypodb.errors import HypodbError
from hypodb.rules.dedupe import statement_key
from hypodb.rules.seeding import claim_of
from hypodb.store.decisions import FileChange
from hypodb.store.hypotheses import add_hypotheses
from hypodb.store.records import Action, Experiment, Hypothesis, Origin, Presence
from hypodb.text import one_line
from hypodb.workspace.files import write_atomically
from hypodb.workspace.paths import is_outside, name_of

MUTATE_AFTER = 5


def action_for(
    hypothesis: Hypothesis, experiments: Sequence[Experiment], cap_spent: bool, mutated: bool
) -> Action | None:
    """A safety rule is never offered for removal or rewording: a guard that is seldom needed is still needed."""
    status, finding = hypothesis.standing.status, hypothesis.standing.finding
    if not hypothesis.active:
        return None
    if status is Status.SUPPORTED:
        # Trials can overturn history before their first batch is full.
        return (
            Action.GRADUATE
            if finding in (Finding.HELPS, Finding.UNDECIDED, Finding.UNCHANGED) or _by_people(experiments)
            else None
        )
    if hypothesis.claim.safety:
        return None
    if status is Status.REFUTED:
        return Action.KILL if finding is not Finding.HELPS else None
    concluded = [experiment for experiment in experiments if experiment.verdict]
    tried = sum(experiment.by_person for experiment in concluded) >= MUTATE_AFTER or (
        cap_spent and len(concluded) >= MUTATE_AFTER
    )
    return (
        Action.MUTATE if status is Status.TESTING and tried and not mutated and finding is not Finding.HELPS else None
    )


def _by_people(experiments: Sequence[Experiment]) -> bool:
    return all(one.by_person for one in experiments if one.verdict and one.verdict != "inconclusive")


def plan_removal(root: Path, hypothesis: Hypothesis) -> tuple[list[FileChange], list[str]]:
    """The edits that take a rule out of the files as they are now, and a caution for each place where it stays."""
    keys = {statement_key(source.text or hypothesis.statement) for source in hypothesis.sources}
    if keys and statement_key(hypothesis.statement) not in keys:
        return [], [f"The statement was edited, so the different rule at {hypothesis.source} stays."]
    changes, cautions = [], []
    for path in dict.fromkeys(source.path for source in hypothesis.sources):
        try:
            changes.append(_without(root, path, keys))
        except HypodbError as error:
            cautions.append(str(error))
    return changes, cautions


def _without(root: Path, path: str, keys: set[str]) -> FileChange:
    if is_outside(path) or is_outside(name_of(root / path, root)):
        raise HypodbError(f"{path} is outside the repository, where other projects read it", "Edit it yourself.")
    try:
        before = (root / path).read_bytes()
    except OSError as error:
        raise HypodbError(f"Cannot read {path}: {error.strerror}", "Nothing is removed there.") from error
    after = remove_rules(before, path, keys)
    if after == before:
        raise HypodbError(f"{path} does not hold the rule in these words", "Nothing is removed there.")
    return FileChange(path, before, after)


def write_changes(root: Path, changes: Sequence[FileChange]) -> None:
    """Write all of them, or leave every file as it was."""
    written: list[FileChange] = []
    try:
        for change in changes:
            write_atomically(root / change.path, change.after)
            written.append(change)
    except BaseException:
        for change in written:
            write_atomically(root / change.path, change.before)
        raise


def narrowed(hypothesis: Hypothesis, experiments: Sequence[Experiment]) -> str:
    """A rewording that needs no model: the rule, with what counts as following it spelled out."""
    if hypothesis.claim.check:
        meaning = describe(hypothesis.claim.check)
    else:
        design = experiments[-1].design
        meaning = f"judged by {design.measurement}" + (
            f"; met when {design.pass_criteria}" if design.pass_criteria else ""
        )
    return one_line(f"{hypothesis.statement.rstrip('.')} ({meaning[:1].lower()}{meaning[1:].rstrip('.')})")


def add_mutation(session: Session, parent: Hypothesis, wording: str) -> str:
    """The new wording is a hypothesis of its own. It enters no file before it has earned that."""
    if not statement_key(wording) or statement_key(wording) == statement_key(parent.statement):
        raise HypodbError(f"The new wording of {parent.id} is empty or the same as the old", "Give a different one.")
    claim = claim_of(wording, {}, domain=parent.claim.domain)
    if parent.claim.check:
        # Both wordings aim at one behaviour, so one check measures both.
        origin = Origin.MODEL if parent.claim.check_origin is Origin.MODEL else Origin.PARENT
        claim = replace(claim, check=parent.claim.check, check_origin=origin)
    return add_hypotheses(session, [(claim, Presence.ADDED, ())], parent)[0]
