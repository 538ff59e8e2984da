"""SENSE: read the state, and decide what it needs."""

from hypodb.cycle.state import Phase, State
from hypodb.rules.seeding import plan_seeding, survey
from hypodb.text import count


def sense(state: State) -> Phase:
    hypotheses = state.hypotheses()
    if state.cycles and state.trials:
        # Trials take long enough for someone to edit a rule meanwhile.
        state.survey = survey(state.project, hypotheses)
    if plan_seeding(state.survey, hypotheses):
        catalog = state.survey.catalog
        state.watcher.phase(Phase.SENSE, f"{count(len(catalog.rules), 'rule')} in {count(len(catalog.files), 'file')}")
        return Phase.SEED
    if state.runnable():
        state.watcher.phase(Phase.SENSE, f"{count(len(hypotheses), 'hypothesis', 'hypotheses')}, with more to test")
        return Phase.PICK
    state.watcher.phase(Phase.SENSE, "nothing more can run")
    return Phase.JUDGE
