"""`hypodb optimize plan` and `hypodb optimize validate`."""

import shlex
from dataclasses import replace
from pathlib import Path

import click

from hypodb.cli.context import Context
from hypodb.cli.optimizing import answered, with_named_agent
from hypodb.cli.watcher import ScreenWatcher
from hypodb.errors import HypodbError
from hypodb.optimize.planning import Wish, plan_path, write_plan
from hypodb.optimize.settings import Settings
from hypodb.optimize.sources.plan import read_plan
from hypodb.optimize.sources.reading import gather, text_of
from hypodb.optimize.styles import slug
from hypodb.optimize.validation import RUNS, verify
from hypodb.text import one_line, printable


def plan(context: Context, flags: Settings, name: str | None, delta: float | None, output: Path | None) -> None:
    watcher = ScreenWatcher()
    settings = with_named_agent(gather(None, flags, context.project.root, watcher.warn))
    given = {"--goal": settings.goal, "--metric": settings.metric or settings.agents, "--direction": settings.direction}
    settings = answered(settings, [flag for flag, value in given.items() if not value])
    settings = replace(settings.completed() if settings.metric else settings, goal=one_line(settings.goal))
    path = output or plan_path(settings.goal)
    with watcher.progress("Writing the plan", None):
        written = write_plan(
            context.project, Wish(settings, name or slug(settings.goal).replace("-", "_"), delta, path)
        )
    click.echo("Created:\n" + "".join(f"  {one_line(str(file))}\n" for file in written))
    _verify(read_plan(text_of(path), str(path), watcher.warn), watcher)
    first = "Read and commit the script, then run" if written[1:] else "Run"
    click.echo(f"\n{first} with:\n  {context.command(f'optimize {shlex.quote(str(path))}', 200)}")


def validate(context: Context, path: Path) -> None:
    watcher = ScreenWatcher()
    settings = read_plan(text_of(path), str(path), watcher.warn).completed()
    click.echo(f"{one_line(str(path))} is a valid plan.\n")
    _verify(settings, watcher)


def _verify(settings: Settings, watcher: ScreenWatcher) -> None:
    with watcher.progress("Measuring", None):
        results = list(verify(settings, Path.cwd()))
    click.echo(f"Verification ({RUNS} runs):\n" + "\n".join(f"  {printable(str(result))}" for result in results))
    for result in results:
        if result.failure:
            raise HypodbError(f"metric:{result.metric.name}: {result.failure.cause}", result.failure.remedy)
