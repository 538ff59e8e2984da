"""`hypodb doctor`: what it looks at, and how it says so."""

import shutil
from collections import Counter
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

import click

from hypodb.agents.spec import PROGRAMS
from hypodb.cli import screen
from hypodb.cli.context import Context
from hypodb.errors import HypodbError
from hypodb.methods.history.transcripts import Transcripts
from hypodb.methods.trials import strays
from hypodb.methods.trials.spool import Spool
from hypodb.optimize.local import stray_folder
from hypodb.report.data import to_json
from hypodb.store import audit, leases, schema
from hypodb.store.connection import Store
from hypodb.store.standings import restate
from hypodb.text import count
from hypodb.workspace.checkout import scratch_root
from hypodb.workspace.project import Project

_PROBLEMS_SHOWN = 20


@dataclass
class Health:
    """The fields are those of `--json`."""

    store: str | None = None
    schema: str | None = None
    hypotheses: int = 0
    verdicts: int = 0
    problems: list[str] = field(default_factory=list)
    fixed: list[str] = field(default_factory=list)
    running: int = 0
    unstored_runs: int = 0
    stray_workspaces: list[str] = field(default_factory=list)
    clients: dict[str, str | None] = field(default_factory=dict)
    transcripts: dict[str, int] = field(default_factory=dict)


def examine(context: Context, fix: bool, as_json: bool) -> None:
    project, health = context.project, Health()
    try:
        remedy = _examine_store(context, health, fix)
    except HypodbError as error:
        health.problems.append(error.cause)
        remedy = error.remedy
    for folder in _stray_folders(project):
        if fix:
            strays.clear_away(folder)
        if folder.exists():
            health.stray_workspaces.append(str(folder))
        else:
            health.fixed.append(f"Removed {folder}")
    health.clients = {client: shutil.which(program) for client, program in PROGRAMS.items()}
    health.transcripts = dict(Counter(file.client for file in Transcripts(project).files))
    if as_json:
        click.echo(to_json(asdict(health)))
    else:
        _show(health, project)
    if health.problems:
        raise HypodbError(f"The store has {count(len(health.problems), 'problem')}", remedy)


def _examine_store(context: Context, health: Health, fix: bool) -> str:
    """Returns the remedy for the problems that it notes."""
    address = context.address
    health.store = str(address) if isinstance(address, Path) else address.name
    health.schema = Store.stored_revision(address)
    if health.schema is None:
        return ""
    # Opening an older store would upgrade it, and lock out whoever has not upgraded hypodb.
    store = context.store(scratch=health.schema != schema.HEAD and not fix)
    damage = store.faults()
    with store.write() if fix and not damage else store.read() as session:
        mismatches, faults = audit.audit(session)
        health.hypotheses, health.verdicts = audit.totals(session)
        health.running = len(leases.standing_holders(session))
        if fix and not damage:
            for mismatch in mismatches:
                restate(session, mismatch.revision_id, learn=False)
            health.schema, health.fixed, mismatches = schema.HEAD, list(map(str, mismatches)), []
    health.problems = [*damage, *faults, *map(str, mismatches)]
    if repository := context.project.repository:
        spool = Spool(repository, store.name)
        health.unstored_runs = sum(spool.get(*run) is not None for run in spool)
    if damage or faults:
        return "Restore it from a backup."
    return "If the verdicts are right, `hypodb doctor --fix` computes the standings from them again."


def _stray_folders(project: Project) -> list[Path]:
    found = []
    with suppress(HypodbError):  # With no folder for workspaces, there are none.
        found += strays.stray_folders(scratch_root(project.root))
    if project.repository and (copies := stray_folder(project.repository)):
        found.append(copies)
    return found


def _show(health: Health, project: Project) -> None:
    hidden = len(health.problems) - _PROBLEMS_SHOWN
    stray = health.stray_workspaces
    transcripts = [f"{client}: {count(number, 'transcript')}" for client, number in sorted(health.transcripts.items())]
    no_transcripts = "none of this project" if project.config.transcripts else "not read: `transcripts = false`"
    screen.fields(
        [
            ("Store", [health.store or "", *_about_store(health)]),
            ("Problems", [*health.problems[:_PROBLEMS_SHOWN], f"and {hidden} more" if hidden > 0 else ""]),
            ("Fixed", health.fixed),
            ("Workspaces", [f"{len(stray)} stray; --fix removes them", *stray] if stray else "none stray"),
            ("Clients", [f"{client}: {path or 'not on PATH'}" for client, path in health.clients.items()]),
            ("Transcripts", transcripts or no_transcripts),
        ]
    )


def _about_store(health: Health) -> list[str]:
    if health.schema is None:
        return [] if health.problems else ["not made yet; `hypodb experiment` makes it"]
    totals = f"{count(health.hypotheses, 'hypothesis', 'hypotheses')} and {count(health.verdicts, 'verdict')}"
    lines = [f"schema {health.schema}" + ("" if health.schema == schema.HEAD else ", which the next command upgrades")]
    if not health.problems:
        lines.append(f"{totals}; every standing agrees with the log")
    if health.running:
        lines.append(f"{count(health.running, 'process', 'processes')} running trials")
    if health.unstored_runs:
        lines.append(f"{count(health.unstored_runs, 'finished run')} to store, on the next trials with the same agent")
    return lines
