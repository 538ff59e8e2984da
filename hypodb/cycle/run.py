"""RUN: observe both arms."""

from hypodb.cycle.state import Phase, State


def run(state: State) -> Phase:
    assert state.pick
    state.watcher.phase(Phase.RUN, state.pick.method.run())
    return Phase.CONCLUDE
