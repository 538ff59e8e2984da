"""`hypodb experiment`, from its options to its last screen."""

import math
from typing import Any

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
from hypodb.methods.trials.measures import parse_measure
from hypodb.methods.trials.settings import Settings
from hypodb.rules.catalog import discover, read_catalog, require_rules
from hypodb.store.queries import normal_label


def run_experiment(context: Context, cycles: int, dry_run: bool, only: tuple[str, ...], **given: Any) -> None:
    settings = _settings(context, bool(only), **given)
    project, watcher = context.project, ScreenWatcher()
    if settings and not dry_run:
        require_installed(settings.agent)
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
    context: Context, chosen: bool, agent: str | None, measure: str | None, direction: str, **limits: Any
) -> Settings | None:
    if math.isnan(limits["max_cost"]):
        raise click.BadParameter("it must be a number", param_hint="--max-cost")
    if measure is not None and not chosen:
        raise click.UsageError("--measure varies one rule alone: name it with --only.")
    if agent is None:
        if measure is not None or limits["judge"]:
            raise HypodbError(
                "Only trials can do that, and no agent is named", "Add --agent, such as --agent claude-code."
            )
        return None
    parsed = None if measure is None else parse_measure(measure, direction == "higher")
    return Settings(parse_agent(agent, context.started_in), measure=parsed, chosen=chosen, **limits)
