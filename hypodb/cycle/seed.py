"""SEED: keep each rule as a hypothesis."""

from hypodb.cycle.state import Phase, State
from hypodb.rules import seeding


def seed(state: State) -> Phase:
    with state.store.write() as session:
        done = seeding.seed(session, state.survey)
    state.watcher.phase(Phase.SEED, str(done))
    return Phase.PICK
