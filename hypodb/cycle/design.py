"""DESIGN: store what will be measured, and against what, before anything runs."""

from hypodb.cycle.state import Phase, State


def design(state: State) -> Phase:
    assert state.pick
    state.watcher.phase(Phase.DESIGN, state.pick.method.design(state.pick.lead, state.pick.hypotheses))
    return Phase.RUN
