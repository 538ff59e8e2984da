"""`hypodb optimize log`."""

from pathlib import Path

import click

from hypodb.cli import screen
from hypodb.cli.context import Context
from hypodb.errors import HypodbError
from hypodb.report.data import to_json
from hypodb.report.optimizations import chart, run_data
from hypodb.store.optimize import get_run, list_runs
from hypodb.store.optimize_records import Run
from hypodb.text import figure
from hypodb.workspace.files import write_atomically


def show(context: Context, label: str | None, picture: Path | None, as_json: bool) -> None:
    with context.store(scratch=not context.has_store()).read() as session:
        runs = [get_run(session, label)] if label else list_runs(session)
    if picture:
        _draw(runs, picture)
    if as_json:
        click.echo(to_json(run_data(runs[0]) if label else [run_data(run) for run in runs]))
    elif runs:
        screen.table(("RUN", "STARTED", "STYLE", "KEPT", "RESULT", "GOAL"), [_row(run) for run in runs])
        _attempts(runs[-1])
    else:
        click.echo("There are no runs yet. `hypodb optimize --help` shows how to start one.")


def _draw(runs: list[Run], path: Path) -> None:
    from hypodb.report.html.progress import progress_svg

    if not runs:
        raise HypodbError("There is no run to draw", "Start one with `hypodb optimize`.")
    if path.suffix.lower() != ".svg":
        raise HypodbError(f"The chart is SVG, and {path} is named otherwise", "Give --chart a name that ends in .svg.")
    write_atomically(path, progress_svg(runs[-1]).encode())


def _row(run: Run) -> list[str]:
    data = run_data(run)
    result = f"{_value(data['baseline'])} -> {_value(data['best'])}" + ("" if data["fresh"] else " (unconfirmed)")
    kept = f"{len(run.wins)} of {len(run.attempts)}"
    return [run.id, f"{run.brief.started:%Y-%m-%d}", run.brief.style, kept, result, run.brief.goal]


def _attempts(run: Run) -> None:
    if not run.attempts:
        return
    screen.row()
    screen.row(f"{run.id}: {run.metric.command or run.metric.name} ({run.metric.direction})", "bold")
    for line in [*chart(run, screen.console().width), ""]:
        screen.row(line)
    rows = [
        [
            str(attempt.iteration),
            attempt.status,
            _value(run.value(attempt.outcome.scores)),
            attempt.description + ("" if attempt.kept or not run.starts else f" ({attempt.outcome.reason})"),
        ]
        for attempt in run.attempts
    ]
    screen.table(("#", "STATUS", "METRIC", "ATTEMPT"), rows)


def _value(value: float | None) -> str:
    return "-" if value is None else figure(float(f"{value:.7g}") if value != round(value) else value)
