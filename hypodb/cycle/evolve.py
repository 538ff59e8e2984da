"""EVOLVE: put the proposals to a person, and carry out what they accept."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy.orm import Session

from hypodb.artifacts.proposals import add_mutation, narrowed, plan_removal, write_changes
from hypodb.cycle.judge import publish
from hypodb.cycle.proposal import Answer, Person, Proposal
from hypodb.cycle.state import Phase, State
from hypodb.errors import HypodbError
from hypodb.methods.trials.pruning import pruning_results
from hypodb.report import phrases
from hypodb.report.dossier import Dossier, gather
from hypodb.report.objections import objections
from hypodb.rules.catalog import Catalog, discover, read_catalog
from hypodb.rules.seeding import seed, survey
from hypodb.store.connection import Store
from hypodb.store.decisions import record_decision
from hypodb.store.hypotheses import get_hypothesis, place
from hypodb.store.journal import record_event
from hypodb.store.records import Action, Presence
from hypodb.store.trials import list_drafts
from hypodb.text import count
from hypodb.workspace.project import Project


def evolve(state: State) -> None:
    assert state.findings
    waiting = sum(dossier.action is not None for dossier in state.findings.dossiers)
    if not waiting or state.person is None:
        news = f"{count(waiting, 'proposal')} for `hypodb evolve`" if waiting else "nothing to propose"
        state.watcher.phase(Phase.EVOLVE, news)
        return
    state.watcher.phase(Phase.EVOLVE, count(waiting, "proposal"))
    if ask(state.project, state.store, propose(state.project, state.store), state.person):
        # A removal moves the lines below it.
        state.survey = survey(state.project, state.hypotheses())
        with state.store.write() as session:
            seed(session, state.survey)
        publish(state)


def propose(project: Project, store: Store) -> list[Proposal]:
    catalog = read_catalog(project.root, discover(project))
    with store.read() as session:
        return [_proposal(project, catalog, session, one, one.action) for one in gather(session) if one.action]


def ask(project: Project, store: Store, proposals: Sequence[Proposal], person: Person) -> int:
    """Record each answer, and return how many were a yes."""
    answers = person.decide(proposals)
    done: Counter[Action] = Counter()
    for proposal in proposals:
        if answer := answers.get(proposal.hypothesis.id):
            with store.write() as session:
                outcome = _decide(project, session, proposal, answer)
            if answer.accepted:
                done[proposal.action] += 1
                person.tell(outcome)
    if answers:
        totals = {"graduated": done[Action.GRADUATE], "killed": done[Action.KILL], "mutated": done[Action.MUTATE]}
        with store.write() as session:
            record_event(session, "experiment-evolve", totals)
    return done.total()


def _proposal(project: Project, catalog: Catalog, session: Session, dossier: Dossier, action: Action) -> Proposal:
    hypothesis = dossier.hypothesis
    proposal = Proposal(hypothesis, action, phrases.grounds(dossier))
    if action is Action.MUTATE:
        drafts = [draft for draft in list_drafts(session, "wording").get(hypothesis.revision_id, ()) if draft.accepted]
        if drafts:
            return replace(
                proposal, wording=drafts[-1].content, cautions=[f"The wording is model-made, by {drafts[-1].agent}."]
            )
        return replace(proposal, wording=narrowed(hypothesis, dossier.experiments))
    if action is Action.KILL:
        changes, cautions = plan_removal(project.root, hypothesis)
        against = objections(session, project.root, catalog.files, dossier)
        if pruning := pruning_results(session).get(hypothesis.revision_id):
            cautions.append(str(pruning))
            against += pruning.objections(hypothesis.id)
        elif changes:
            cautions.append("Not trialled: no agent has tried the pruned files.")
        return replace(proposal, changes=changes, cautions=[*cautions, *against], withheld=bool(against))
    return proposal


def _decide(project: Project, session: Session, proposal: Proposal, answer: Answer) -> str:
    hypothesis = get_hypothesis(session, proposal.hypothesis.id)
    if (hypothesis.revision_id, hypothesis.standing.status) != (
        proposal.hypothesis.revision_id,
        proposal.hypothesis.standing.status,
    ):
        raise HypodbError(f"{hypothesis.id} changed while you were deciding", "Run `hypodb evolve` again.")
    reason = " ".join([*proposal.grounds, *proposal.cautions])
    # The files are read again: an earlier removal, or an editor, may have changed them since the diff was shown.
    changes = plan_removal(project.root, hypothesis)[0] if answer.accepted and proposal.changes else []
    record_decision(session, hypothesis, proposal.action, answer.accepted, reason, changes)
    if not answer.accepted:
        return ""
    if proposal.action is Action.MUTATE:
        child = add_mutation(session, hypothesis, answer.wording or proposal.wording)
        return f"{hypothesis.id} mutated: {child} is its new wording, to be tested. No file changed."
    if proposal.action is Action.GRADUATE:
        return f"{hypothesis.id} graduated. Its wording stays as it is."
    if changes and len(changes) == len({source.path for source in hypothesis.sources}):
        place(session, hypothesis, Presence.LEFT, hypothesis.sources)
    session.flush()
    write_changes(project.root, changes)
    files = ", ".join(change.path for change in changes)
    return f"{hypothesis.id} killed" + (f", and removed from {files}." if files else ". No file changed.")
