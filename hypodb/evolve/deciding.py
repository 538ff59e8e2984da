"""Carrying out what a person has answered."""

import shutil
from collections import Counter
from collections.abc import Iterator, Sequence

from hypodb.artifacts.actions import add_mutation, take_out
from hypodb.artifacts.ladder import HOOKED
from hypodb.artifacts.pending import Deciding, deciding
from hypodb.artifacts.promotion import promote
from hypodb.artifacts.settings import CODEX
from hypodb.errors import HypodbError
from hypodb.evolve.proposal import Answer, Person, Proposal
from hypodb.evolve.proposing import earlier_wordings
from hypodb.store.answers import sign_answer
from hypodb.store.connection import Store
from hypodb.store.decisions import FileChange, record_decision
from hypodb.store.hypotheses import get_hypothesis, place
from hypodb.store.journal import record_event
from hypodb.store.records import Action, Hypothesis, Presence
from hypodb.workspace.project import Project


def ask(project: Project, store: Store, proposals: Sequence[Proposal], person: Person) -> int:
    """Record the answers and carry them out, all or none, and return how many were a yes."""
    answers = person.decide(proposals)
    answered = [(one, answers[one.hypothesis.id]) for one in proposals if one.hypothesis.id in answers]
    if not answered:
        return 0
    accepted = [proposal for proposal, answer in answered if answer.accepted]
    done = Counter(proposal.action for proposal in accepted)
    with deciding(project.root, store) as work:
        outcomes = [_decide(work, *pair) for pair in answered]
        sign_answer(work.session, work.at)
        totals = {"graduated": done[Action.GRADUATE], "killed": done[Action.KILL], "mutated": done[Action.MUTATE]}
        record_event(work.session, "experiment-evolve", totals)
    for line in (*filter(None, outcomes), *_what_next(accepted, work.draft.changes())):
        person.tell(line)
    return len(accepted)


def _decide(work: Deciding, proposal: Proposal, answer: Answer) -> str:
    shown, hypothesis = proposal.hypothesis, get_hypothesis(work.session, proposal.hypothesis.id)
    if (hypothesis.revision_id, hypothesis.standing.status) != (shown.revision_id, shown.standing.status):
        raise HypodbError(f"{hypothesis.id} changed while you were deciding", "Run `hypodb evolve` again.")
    outcome = _carry_out(work, hypothesis, proposal, answer) if answer.accepted else ""
    changes = work.draft.mark()
    reason = " ".join([*proposal.grounds, *proposal.effects, *proposal.cautions])
    record_decision(work.session, hypothesis, proposal.action, answer.accepted, reason, work.to_store(changes), work.at)
    files = f"Changed {', '.join(change.path for change in changes)}." if changes else "No file changed."
    return outcome and f"{outcome} {files}"


def _carry_out(work: Deciding, hypothesis: Hypothesis, proposal: Proposal, answer: Answer) -> str:
    """The files are read again: an earlier decision, or an editor, may have changed them since the diff was shown."""
    if proposal.action is Action.MUTATE:
        child = add_mutation(work.session, hypothesis, answer.wording or proposal.wording)
        return f"{hypothesis.id} mutated: {child} is its new wording, to be tested."
    if proposal.rung:
        made = promote(work.draft, hypothesis, proposal.rung, earlier_wordings(work.session, hypothesis))
        return f"{hypothesis.id} graduated as {made}."
    if not proposal.changes and not proposal.impossible:
        return f"{hypothesis.id} killed."
    if left := take_out(work.draft, hypothesis):
        return " ".join([f"{hypothesis.id} killed.", *left])
    place(work.session, hypothesis, Presence.LEFT, hypothesis.sources)
    return f"{hypothesis.id} killed, and removed."


def _what_next(accepted: Sequence[Proposal], changes: Sequence[FileChange]) -> Iterator[str]:
    if any(proposal.rung in HOOKED for proposal in accepted):
        yield (
            f"Codex skips a hook in silence until you have reviewed it: trust this project there, then open /hooks "
            f"and review {CODEX}. Claude Code takes it up in its next session."
        )
        if not shutil.which("hypodb"):
            yield "hypodb is not on your PATH, and the hooks do nothing until it is. Link it into a folder that is."
    if changes:
        yield "Commit these files to share them. `hypodb evolve --undo` takes this answer back."
