"""EVOLVE: put the proposals to a person, and carry out what they accept."""

from hypodb.artifacts.pending import finish_pending
from hypodb.artifacts.promotion import outlived_hooks
from hypodb.cycle.judge import publish
from hypodb.cycle.state import Phase, State
from hypodb.evolve.deciding import ask
from hypodb.evolve.proposing import propose
from hypodb.hooks.location import HOOKS
from hypodb.rules.seeding import seed, survey
from hypodb.text import count, shorten


def evolve(state: State) -> None:
    if finished := finish_pending(state.project.root, state.store):
        state.watcher.warn(" ".join(finished))
        _look_again(state)
    assert state.review
    for hook in outlived_hooks(state.project.root, (dossier.hypothesis for dossier in state.review.dossiers)):
        state.watcher.warn(
            f'A hook still enforces "{shorten(hook.rule, 60)}", which {hook.source} no longer says. '
            f"To end it, delete its entry in {HOOKS}."
        )
    waiting = sum(dossier.action is not None for dossier in state.review.dossiers)
    if not waiting or state.person is None:
        news = f"{count(waiting, 'proposal')} for `hypodb evolve`" if waiting else "nothing to propose"
        state.watcher.phase(Phase.EVOLVE, news)
        return
    state.watcher.phase(Phase.EVOLVE, count(waiting, "proposal"))
    if ask(state.project, state.store, propose(state.project, state.store), state.person):
        _look_again(state)


def _look_again(state: State) -> None:
    """A removal moves the lines below it."""
    state.survey = survey(state.project, state.hypotheses())
    with state.store.write() as session:
        seed(session, state.survey)
    publish(state)
