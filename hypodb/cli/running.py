"""`hypodb experiment`, from its options to its last screen."""

import math
from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import click

from hypodb.agents.spec import parse_agent, require_installed
from hypodb.cli import screen
from hypodb.cli.asking import AtTerminal
from hypodb.cli.closing import show_summary
from hypodb.cli.context import Context
from hypodb.cli.watcher import ScreenWatcher
from hypodb.cycle.machine import begin, run_cycle
from hypodb.cycle.preview import preview
from hypodb.cycle.state import MOST_CYCLES
from hypodb.errors import HypodbError
from hypodb.extras import missing_extra
from hypodb.methods.trials.measures import parse_measure
from hypodb.methods.trials.settings import Settings
from hypodb.rules.catalog import discover, read_catalog, require_rules
from hypodb.store.queries import normal_label

if TYPE_CHECKING:
    from hypodb.methods.trials.cluster import Cluster

_MOST_JOBS = 64


def run_experiment(
    context: Context, cycles: int, dry_run: bool, only: tuple[str, ...], cluster: str | None, **given: Any
) -> None:
    settings, watcher = _settings(context, bool(only), cluster, **given), ScreenWatcher()
    with ExitStack() as held:
        if settings and not dry_run:
            if cluster is None:
                require_installed(settings.agent)
            else:
                workers = held.enter_context(closing(_connect(cluster, watcher)))
                jobs = given["jobs"] or min(max(workers.slots, 1), _MOST_JOBS)
                settings = replace(settings, runner=workers.perform, jobs=jobs)
        _run(context, watcher, settings, cycles, dry_run, only)


def _connect(address: str, watcher: ScreenWatcher) -> "Cluster":
    try:
        from hypodb.methods.trials.cluster import Cluster
    except ImportError as error:
        raise missing_extra("cluster", "--cluster needs Dask") from error
    return Cluster(address, watcher.warn)


def _run(
    context: Context, watcher: ScreenWatcher, settings: Settings | None, cycles: int, dry_run: bool, only: Sequence[str]
) -> None:
    project = context.project
    if not context.has_store():
        # Before the store is made, so that a run in the wrong folder leaves nothing there.
        require_rules(project, read_catalog(project.root, discover(project)))
    if cycles > MOST_CYCLES:
        watcher.warn(f"One invocation runs {MOST_CYCLES} cycles at most.")
    person = AtTerminal() if screen.interactive() else None
    labels = [normal_label(label, "H") for label in only]
    state = begin(project, context.store(scratch=dry_run), watcher, person, settings, labels, cycles)
    if dry_run:
        screen.paragraph("The plan. Nothing was stored, and no agent was started.", "bold")
        screen.fields(preview(state))
    else:
        show_summary(context, run_cycle(state), settings.agent_name if settings else None, state.reported)


def _settings(
    context: Context,
    chosen: bool,
    cluster: str | None,
    agent: str | None,
    measure: str | None,
    direction: str,
    **limits: Any,
) -> Settings | None:
    if math.isnan(limits["max_cost"]):
        raise click.BadParameter("it must be a number", param_hint="--max-cost")
    if measure is not None and not chosen:
        raise click.UsageError("--measure varies one rule alone: name it with --only.")
    if cluster is not None and not cluster.strip():
        raise click.BadParameter("it is empty", param_hint="--cluster")
    if agent is None:
        if measure is not None or cluster or limits["judge"]:
            raise HypodbError(
                "Only trials can do that, and no agent is named", "Add --agent, such as --agent claude-code."
            )
        return None
    parsed = None if measure is None else parse_measure(measure, direction == "higher")
    limits["jobs"] = limits["jobs"] or 1
    return Settings(parse_agent(agent, context.started_in), measure=parsed, chosen=chosen, **limits)
