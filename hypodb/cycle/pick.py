"""PICK: choose the hypothesis that an experiment would say most about."""

from collections.abc import Sequence

from hypodb.belief.confidence import Verdict
from hypodb.cycle.state import Phase, Pick, State
from hypodb.rules.classify import DOMAINS
from hypodb.store.experiments import current_experiments, last_verdict
from hypodb.store.records import Experiment, Hypothesis
from hypodb.text import count


def pick(state: State) -> Phase:
    runnable = state.runnable()
    if runnable is None:
        state.watcher.phase(Phase.PICK, "no hypothesis has an experiment that can run")
        return Phase.JUDGE
    if state.cycles >= state.most_cycles:
        state.watcher.phase(Phase.PICK, f"the limit of {count(state.most_cycles, 'cycle')} is reached")
        state.news.append(
            f"Stopped after {count(state.cycles, 'cycle')} with more to test; the next run goes on from here."
        )
        return Phase.JUDGE
    method, hypotheses = runnable
    with state.store.read() as session:
        experiments, position = current_experiments(session), last_verdict(session)
    lead = min(hypotheses, key=lambda one: priority(one, experiments.get(one.revision_id, ())))
    state.cycles += 1
    state.pick = Pick(method, lead, hypotheses, position)
    state.watcher.phase(Phase.PICK, f"cycle {state.cycles}, {lead.id}: {lead.statement}")
    return Phase.DESIGN


def priority(hypothesis: Hypothesis, experiments: Sequence[Experiment]) -> tuple[float, ...]:
    """Lowest first: the most uncertain, then the least tested, then the domain of most impact.

    An inconclusive experiment moves no confidence, so its hypothesis would win again. It waits for its turn.
    """
    concluded = [experiment for experiment in experiments if experiment.verdict]
    waits = concluded[-1].row_id if concluded and concluded[-1].verdict is Verdict.INCONCLUSIVE else 0
    uncertainty = round(abs(hypothesis.standing.confidence - 0.5), 9)
    return waits, uncertainty, len(concluded), DOMAINS.index(hypothesis.claim.domain), hypothesis.row_id
