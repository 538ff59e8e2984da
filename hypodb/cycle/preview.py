"""What `experiment --dry-run` prints. It works on a scratch copy of the store, and starts nothing."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

from hypodb.belief.forecast import pairs_needed
from hypodb.belief.gate import batch_size
from hypodb.cycle.state import State
from hypodb.methods.trials import drafting, pruning
from hypodb.methods.trials.trials import Trials
from hypodb.rules.seeding import seed
from hypodb.store.records import Hypothesis
from hypodb.text import count, shorten

GUESSED_PRICE = (0.10, 1.00)
"""Dollars a run, for an agent that has not run here yet. It is a guess, and is shown as one."""
_PAIRS_WHEN_NEW = 30
_RULES_LISTED = 15


def preview(state: State) -> Iterator[tuple[str, list[str]]]:
    """The plan, as labelled paragraphs."""
    with state.store.write() as session:
        seeded = seed(session, state.survey)
    wanted = state.wanted()
    yield "Seed", [str(seeded)]
    yield "History", [f"{count(len(state.methods[0].runnable(wanted)), 'rule')} to score, at no cost"]
    if state.trials is None:
        yield "Trials", ["none, so 0 runs and no cost: no agent is named (--agent)"]
    else:
        yield from _trials(state.trials, wanted)


def _trials(trials: Trials, wanted: Sequence[Hypothesis]) -> Iterator[tuple[str, list[str]]]:
    settings, bench = trials.bench.settings, trials.bench
    testable, undrafted = trials.triage(wanted)
    kind = f"each alone, on {settings.measure}" if settings.measure else "half in each run of a pair"
    listed = [f"{one.id} {shorten(one.statement, 58)}" for one in testable[:_RULES_LISTED]]
    more = [f"and {len(testable) - _RULES_LISTED} more"] if len(testable) > _RULES_LISTED else []
    yield "Agent", [f"{settings.agent_name}, {settings.jobs} at a time"]
    yield "Trials", [f"{count(len(testable), 'rule')}, {kind}", *listed, *more]
    yield (
        "Left out",
        [f"{count(number, 'rule')} {reason}" for reason, number in Counter(trials.held_back.values()).most_common()],
    )
    questions = min(math.ceil(len(undrafted) / drafting.RULES_PER_QUESTION), trials.drafts_left)
    yield (
        "Drafts",
        [f"{count(questions, 'run')} to draft checks; {count(len(undrafted), 'rule')} lack one"] if questions else [],
    )
    templates = bench.template_tasks(trials.templated(testable)) if testable else []
    sources = (
        (bench.written_tasks, "from files"),
        (bench.candidates, "commits to try as tasks, by running their tests"),
        (templates, "from templates"),
    )
    yield "Tasks", [f"{len(tasks)} {origin}" for tasks, origin in sources if tasks]
    pairs = [_pairs_left(trials, one) for one in testable]
    judged = 2 if settings.judge and any(one.claim.check is None for one in testable) else 1
    needed = questions + 2 * judged * (sum(pairs) if settings.measure else max(pairs, default=0))
    runs = min(needed + (2 * pruning.PAIRS if testable else 0), settings.max_runs)
    yield (
        "Runs",
        [f"about {runs}; --max-runs allows {settings.max_runs}, and settling every rule may take {needed} or more"],
    )
    yield "Cost", [f"{_cost(trials, runs)}; --max-cost allows ${settings.max_cost:.2f}"]


def _pairs_left(trials: Trials, hypothesis: Hypothesis) -> int:
    gate = trials.sampling.gates[hypothesis.id]
    to_status = 4 * batch_size(hypothesis.claim.domain) - gate.pairs
    return min(max(pairs_needed(gate) if gate.pairs else _PAIRS_WHEN_NEW, to_status, 1), gate.cap - gate.pairs)


def _cost(trials: Trials, runs: int) -> str:
    if (price := trials.dispatcher.budget.earlier_price) is not None:
        return f"an estimated ${runs * price:.2f}, at the ${price:.3f} that a run has cost here"
    low, high = GUESSED_PRICE
    guess = f"an estimated ${runs * low:.2f} to ${runs * high:.2f}, at a guessed ${low:.2f} to ${high:.2f} a run"
    silent = trials.bench.settings.agent.client in ("codex", "gemini-cli")
    return guess + ("; this client reports no cost, so only --max-runs holds it" if silent else "")
