"""CONCLUDE: give verdicts to the picked hypothesis, and to every other that the same episodes bear on."""

from collections import Counter

from hypodb.cycle.state import Phase, State
from hypodb.store.experiments import experiments_since


def conclude(state: State) -> Phase:
    assert state.pick
    state.pick.method.conclude()
    with state.store.read() as session:
        verdicts = Counter(experiment.verdict for experiment in experiments_since(session, state.pick.last_verdict))
    state.verdicts += verdicts.total()
    news = ", ".join(f"{number} {verdict}" for verdict, number in verdicts.most_common())
    state.watcher.phase(Phase.CONCLUDE, f"verdicts: {news}" if news else "no new verdict")
    return Phase.SENSE
