"""Taking decisions back, in the files and in the store. The log keeps both the decision and its undoing."""

from collections.abc import Collection, Sequence
from contextlib import suppress

from hypodb.artifacts.actions import keys_of
from hypodb.artifacts.merging import carry_over
from hypodb.artifacts.pending import Deciding, deciding
from hypodb.artifacts.removal import remove_rules
from hypodb.belief.lifecycle import Status
from hypodb.errors import HypodbError
from hypodb.store.answers import made_here
from hypodb.store.connection import Store
from hypodb.store.decisions import Decision, FileChange, changes_of, list_decisions, record_undo
from hypodb.store.hypotheses import get_hypothesis, list_hypotheses, place
from hypodb.store.journal import record_event
from hypodb.store.records import Action, Hypothesis, Presence
from hypodb.workspace.project import Project


def undo(project: Project, store: Store, names: Collection[str]) -> list[str]:
    """Undo the newest decision on each named hypothesis, or else this checkout's last answer, and say what was done."""
    with deciding(project.root, store) as work:
        chosen = _chosen(work, names)
        outcomes = [_undo(work, decision) for decision in sorted(chosen, key=lambda one: -one.id)]
        record_event(work.session, "experiment-undo", {"undone": len(chosen)})
    return outcomes


def _chosen(work: Deciding, names: Collection[str]) -> Collection[Decision]:
    standing = [decision for decision in list_decisions(work.session) if decision.stands]
    if not standing:
        raise HypodbError("There is no decision to undo", "`hypodb evolve` shows the proposals that wait.")
    if any(name.lower() == "all" for name in names):
        return standing
    newest = {decision.hypothesis_row_id: decision for decision in standing}
    named = [get_hypothesis(work.session, name) for name in names]
    if lacking := [one.id for one in named if one.row_id not in newest]:
        remedy = f"`hypodb hypothesis show {lacking[0]}` lists its decisions."
        raise HypodbError(f"There is no decision on {', '.join(lacking)} to undo", remedy)
    return {newest[one.row_id] for one in named} or _last_answer(work, standing)


def _last_answer(work: Deciding, standing: Sequence[Decision]) -> list[Decision]:
    def refusal(cause: str, decision: Decision) -> HypodbError:
        name = next(one.id for one in list_hypotheses(work.session) if one.row_id == decision.hypothesis_row_id)
        remedy = f"To undo the newest decision on {name}, whoever made it, run `hypodb evolve --undo {name}`."
        return HypodbError(cause, remedy)

    if not (own := made_here(work.session, standing)):
        raise refusal("No decision that stands is known to come from this checkout", standing[-1])
    answer = [decision for decision in own if decision.created_at == own[-1].created_at]
    for later in standing:
        if any(one.hypothesis_row_id == later.hypothesis_row_id and one.id < later.id for one in answer):
            raise refusal("Another checkout has since decided on a rule of your last answer", later)
    return answer


def _undo(work: Deciding, decision: Decision) -> str:
    hypotheses = list_hypotheses(work.session)
    hypothesis = next(one for one in hypotheses if one.row_id == decision.hypothesis_row_id)
    reverse = [FileChange(path, after, before) for path, before, after in changes_of(work.session, decision)]
    # No decision removes a file, so a record that says so has come from elsewhere and must not create one.
    reverse = [change for change in reverse if change.before is not None]
    if decision.action is Action.KILL:
        reverse = [_put_back(work, change, hypothesis, hypotheses) for change in reverse]
    collisions = carry_over(work.draft, reverse)
    if collisions and decision.action is Action.KILL:
        raise HypodbError(
            f"Cannot undo {hypothesis.id}: the lines that held it in {collisions[0]} have changed since",
            "Put those lines back as they were, or write the rule in again yourself and repeat this.",
        )
    changes = work.draft.mark()
    record_undo(work.session, decision, work.to_store(changes), work.at)
    _restore_places(work, decision, hypothesis, hypotheses)
    status = get_hypothesis(work.session, hypothesis.id).standing.status
    files = f"Restored {', '.join(change.path for change in changes)}." if changes else "No file changed."
    kept = "".join(f" {path} was edited since, and stays." for path in collisions)
    return f"{hypothesis.id}: the decision to {decision.action} it is undone, and it is {status}. {files}{kept}"


def _put_back(work: Deciding, change: FileChange, hypothesis: Hypothesis, others: Sequence[Hypothesis]) -> FileChange:
    """Where other removals have touched the same lines, start from a version that held them all, and repeat those."""
    path, now, own = change.path, work.draft.read(change.path), keys_of(hypothesis)
    if now == change.before or now is None:
        return change
    killed = {key for one in others if one.standing.status is Status.KILLED for key in keys_of(one)}
    decisions = (one for one in list_decisions(work.session) if one.action is Action.KILL and path in one.paths)
    versions = (old.before for one in decisions for old in changes_of(work.session, one) if old.path == path)
    with suppress(HypodbError):
        if remove_rules(now, path, own) != now:
            return FileChange(path, now, now)  # A person has written it in again.
    for version in filter(None, versions):
        with suppress(HypodbError):
            if remove_rules(version, path, killed) == now != (after := remove_rules(version, path, killed - own)):
                return FileChange(path, now, after)
    return change


def _restore_places(work: Deciding, decision: Decision, hypothesis: Hypothesis, others: Sequence[Hypothesis]) -> None:
    if decision.action is Action.KILL and decision.paths and hypothesis.presence is Presence.LEFT:
        presence = Presence.IN_FILE if any(source.text for source in hypothesis.sources) else Presence.ADDED
        place(work.session, hypothesis, presence, hypothesis.sources)
    children = [one for one in others if one.parent == hypothesis.id and one.presence is Presence.ADDED]
    if decision.action is Action.MUTATE and children and children[-1].standing.status is not Status.GRADUATED:
        place(work.session, children[-1], Presence.LEFT, children[-1].sources)
