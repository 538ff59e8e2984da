"""`hypodb evolve`, in each of its uses."""

from collections.abc import Sequence

import click

from hypodb.artifacts.pending import finish_pending
from hypodb.belief.lifecycle import FINAL
from hypodb.cli import asking, screen
from hypodb.cli.context import Context
from hypodb.evolve.deciding import ask
from hypodb.evolve.proposal import Proposal
from hypodb.evolve.proposing import could_be_hooked, propose, with_replays
from hypodb.evolve.undo import undo
from hypodb.store.decisions import list_decisions
from hypodb.store.hypotheses import get_hypothesis, list_hypotheses
from hypodb.store.records import Action

_NONE = "No proposals are waiting."


def finish_interrupted(context: Context) -> None:
    for line in finish_pending(context.project.root, context.store()):
        screen.paragraph(line)


def take_back(context: Context, names: Sequence[str]) -> None:
    for line in undo(context.project, context.store(), names):
        screen.paragraph(line)


def accept(context: Context, names: Sequence[str], form: str | None, wording: str | None) -> None:
    project, store = context.project, context.store()
    everything = "all" in map(str.lower, names)
    with store.read() as session:
        named = [get_hypothesis(session, name) for name in names if name.lower() != "all"]
        mutated = {one.revision_id for one in list_decisions(session) if one.stands and one.action is Action.MUTATE}
    undecided = [one.id for one in named if one.standing.status not in FINAL]
    proposals = propose(project, store, undecided, form, replayed=False)
    waiting = {proposal.hypothesis.id for proposal in proposals}
    # The same command again, after a crash or by habit, is no mistake.
    decided = (one for one in named if one.standing.status in FINAL or one.revision_id in mutated)
    done = [one for one in decided if one.id not in waiting]
    for one in done:
        state = one.standing.status if one.standing.status in FINAL else "mutated"
        other_form = f" To give it another form, first run `hypodb evolve --undo {one.id}`." if form else ""
        screen.paragraph(f"{one.id} is already {state}.{other_form}")
    if (ids := {one.id for one in named if one not in done}) or everything:
        chosen = _replayed(context, [one for one in proposals if everything or one.hypothesis.id in ids])
        ask(project, store, chosen, asking.OnCommandLine(ids, wording))
    if not proposals and not done:
        click.echo(_NONE)


def offer(context: Context) -> None:
    project, store = context.project, context.store()
    proposals = _replayed(context, propose(project, store, replayed=False))
    if not proposals:
        click.echo(_NONE)
    elif screen.interactive():
        ask(project, store, proposals, asking.AtTerminal())
    else:
        asking.show_all(proposals)
        click.echo("\nNothing was changed. Accept with `hypodb evolve --apply all`, or name ids.")
    offered = {proposal.hypothesis.id for proposal in proposals}
    with store.read() as session:
        waiting = (one for one in list_hypotheses(session) if one.id not in offered and not one.on_demand)
        guards = [one.id for one in waiting if could_be_hooked(one)]
    if guards:
        screen.paragraph(f"A safety rule need not wait for evidence to become a hook: {', '.join(guards)}.")
        screen.row(f"  hypodb evolve --apply {guards[0]} --as hook")


def _replayed(context: Context, proposals: Sequence[Proposal]) -> list[Proposal]:
    with screen.console(errors=True).status("Replaying past work"):
        return with_replays(context.project, proposals)
