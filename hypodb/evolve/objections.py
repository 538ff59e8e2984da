"""What speaks against removing a refuted rule. An objection keeps the removal out of "apply all"."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from sqlalchemy.orm import Session

from hypodb.agents.loading import Loading
from hypodb.agents.spec import PROGRAMS, AgentSpec
from hypodb.belief.gate import OPEN_FINDINGS, UNHELPFUL, Finding
from hypodb.checks.kinds import unconditional
from hypodb.checks.scoring.doubts import is_plain
from hypodb.checks.traits import commit_can_show
from hypodb.methods.history.reading import Reading
from hypodb.report.dossier import Dossier
from hypodb.rules.catalog import InstructionFile
from hypodb.store.trials import list_trials
from hypodb.text import listing

_FEWEST_BY_PEOPLE = 8


def objections(session: Session, root: Path, files: Sequence[InstructionFile], dossier: Dossier) -> list[str]:
    tally = dossier.hypothesis.standing.tally
    if tally is None or dossier.finding in OPEN_FINDINGS:
        return []  # People refuted it, and the removal is their own idea.
    found = [
        f"Other trials found that it helps ({other.detail})."
        for other, gate in dossier.trials.items()
        if gate.finding is Finding.HELPS
    ]
    return [*found, *(_of_trials(session, dossier) if tally.controlled else _of_history(root, files, dossier))]


def untried_copies(root: Path, files: Sequence[InstructionFile], dossier: Dossier) -> list[str]:
    """A removal takes every copy of a rule, and a trial says nothing of one that only other clients load."""
    clients = {tally.client for tally, gate in dossier.trials.items() if gate.finding in UNHELPFUL}
    tried = [name for name in (*PROGRAMS, "cmd") if name in clients]
    loadings = [Loading(AgentSpec(client), root, files) for client in tried]
    unread = [
        source.path
        for source in dossier.hypothesis.sources
        if loadings and not any(loading.loads(source.path, source.line or 1) for loading in loadings)
    ]
    caution = (
        f"It also goes from {listing(unread)}, which {' or '.join(tried)} does not load. Other agents may need it."
    )
    return [caution] if unread else []


def _of_trials(session: Session, dossier: Dossier) -> Iterator[str]:
    check = dossier.hypothesis.claim.check
    if check and not commit_can_show(unconditional(check)):
        trials = [
            trial for trial in list_trials(session, "compliance") if dossier.hypothesis.id in trial.plan["revisions"]
        ]
        if trials and not any(run.result["commands"] for trial in trials for run in trial.runs.values()):
            yield "The rule is about commands, and the agent never reported one. It may not report what it runs."


def _of_history(root: Path, files: Sequence[InstructionFile], dossier: Dossier) -> Iterator[str]:
    reading = dossier.reading
    if any(gate.wins > gate.losses for gate in dossier.trials.values()):
        yield "Trials that are not finished lean the other way."
    if reading and reading.everyone.finding is Finding.HELPS:
        yield "Over everyone's work, and not agents' alone, it is followed more since its birth."
    if reading and reading.doubtful and (check := dossier.hypothesis.claim.check) and not is_plain(check):
        yield from _of_peoples_work(reading)
    for client in reading.clients if reading else ():
        loading = Loading(AgentSpec(client), root, files)
        if not any(loading.loads(source.path, source.line or 1) for source in dossier.hypothesis.sources):
            yield f"{client} did some of this work, and does not load {dossier.hypothesis.source}. Move it instead."


def _of_peoples_work(reading: Reading) -> Iterator[str]:
    """The people who wrote a rule know what it means, so a check that they mostly break has likely misread it."""
    broken, total = reading.since.broken - reading.agents.broken, reading.since.total - reading.agents.total
    if total >= _FEWEST_BY_PEOPLE and 2 * broken > total:
        yield f"People broke its check too, {broken:,} of {total:,} times, so it may ask more than the rule does."
