"""Which change the evidence calls for, and making it once a person has agreed."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy.orm import Session

from hypodb.artifacts.draft import Draft
from hypodb.artifacts.removal import remove_rules
from hypodb.belief.gate import UNHELPFUL, Finding
from hypodb.belief.lifecycle import Status
from hypodb.checks.explain import describe
from hypodb.checks.kinds import unconditional
from hypodb.checks.traits import can_blame
from hypodb.errors import HypodbError
from hypodb.rules.dedupe import statement_key
from hypodb.rules.seeding import claim_of
from hypodb.store.hypotheses import add_hypotheses
from hypodb.store.records import Action, Experiment, Hypothesis, Origin, Presence
from hypodb.text import one_line

MUTATE_AFTER = 5


def action_for(
    hypothesis: Hypothesis, experiments: Sequence[Experiment], cap_spent: bool, mutated: bool
) -> Action | None:
    """A safety rule is never offered for removal or rewording: a guard that is seldom needed is still needed."""
    status, finding = hypothesis.standing.status, hypothesis.standing.finding
    if not hypothesis.active or status is Status.GRADUATED:
        return None
    # Trials can overturn history before their first batch is full.
    if status is Status.SUPPORTED and (finding not in UNHELPFUL or _by_people(experiments)):
        return Action.GRADUATE
    concluded = [experiment for experiment in experiments if experiment.verdict]
    tried = sum(experiment.by_person for experiment in concluded) >= MUTATE_AFTER or (
        cap_spent and len(concluded) >= MUTATE_AFTER
    )
    if hypothesis.claim.safety:
        settled = status is Status.REFUTED or finding in UNHELPFUL or tried or cap_spent
        return Action.GRADUATE if settled and can_blame(hypothesis.claim.check) else None
    if finding is Finding.HELPS:
        return None
    if status is Status.REFUTED:
        # Words that the agent ignores are no use, but what they ask for may still be wanted.
        return Action.GRADUATE if finding is Finding.IGNORED and can_blame(hypothesis.claim.check) else Action.KILL
    return Action.MUTATE if status is Status.TESTING and tried and not mutated else None


def _by_people(experiments: Sequence[Experiment]) -> bool:
    return all(one.by_person for one in experiments if one.verdict and one.verdict != "inconclusive")


def keys_of(hypothesis: Hypothesis) -> set[str]:
    """The rule's words in each of its files."""
    return {statement_key(source.text or hypothesis.statement) for source in hypothesis.sources}


def take_out(draft: Draft, hypothesis: Hypothesis) -> list[str]:
    """Draft the rule's removal from the files as they are now, and return a caution for each place where it stays."""
    keys = keys_of(hypothesis)
    if keys and statement_key(hypothesis.statement) not in keys:
        return [f"The statement was edited, so the different rule at {hypothesis.source} stays."]
    cautions, after = [], {}
    for path in dict.fromkeys(source.path for source in hypothesis.sources):
        try:
            after[path] = _without(draft.read(path) or b"", path, keys)
        except HypodbError as error:
            cautions.append(str(error))
    for path, data in after.items():
        draft.write(path, data)
    return cautions


def _without(before: bytes, path: str, keys: set[str]) -> bytes:
    after = remove_rules(before, path, keys)
    if after == before:
        raise HypodbError(f"{path} does not hold the rule in these words", "Nothing is removed there.")
    return after


def narrowed(hypothesis: Hypothesis, experiments: Sequence[Experiment]) -> str:
    """A rewording that needs no model: the rule, with what counts as following it spelled out."""
    if check := hypothesis.claim.check:
        meaning = describe(hypothesis.claim.general_check or unconditional(check))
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
    if parent.claim.general_check or (parent.claim.check and parent.claim.check_origin is Origin.USER):
        # Both wordings aim at one behaviour, so one check measures both.
        origin = Origin.MODEL if parent.claim.check_origin is Origin.MODEL else Origin.PARENT
        claim = replace(claim, check=parent.claim.check, check_origin=origin)
    return add_hypotheses(session, [(claim, Presence.ADDED, ())], parent)[0]
