"""`hypodb optimize`: asking for what is missing, showing progress, and printing the result."""

import os
import sys
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import click

from hypodb.cli import screen
from hypodb.cli.context import Context
from hypodb.cli.watcher import ScreenWatcher
from hypodb.errors import HypodbError
from hypodb.optimize import local, styles
from hypodb.optimize.record import Record
from hypodb.optimize.session import Session, repository_of, resumed_settings
from hypodb.optimize.settings import Settings, Style
from hypodb.optimize.sources.block import direction_of, globs_in, is_block
from hypodb.optimize.sources.reading import gather
from hypodb.optimize.styles import autoimprove
from hypodb.report.data import to_json
from hypodb.report.optimizations import run_data
from hypodb.store.optimize_records import Direction
from hypodb.text import printable, redact

_QUESTIONS = {
    "--goal": "Goal, in words",
    "--metric": "Metric: a command that prints the number",
    "--direction": "Direction: is lower or higher better",
    "--agent": "Agent: claude-code, codex, gemini-cli, opencode or cmd:COMMAND",
    "--scope": "Scope: globs that may be edited (Enter for all)",
    "--guard": "Guard: a command that must still pass (Enter for none)",
}


def settings_from(flags: dict[str, Any]) -> Settings:
    word, style = flags["direction"], flags.get("style")
    direction = word and (Direction.STABLE if word == "stable" else direction_of(word))
    flags = flags | {"direction": direction, "style": style and Style(style)}
    return Settings(**flags)


def with_named_agent(settings: Settings) -> Settings:
    named = os.environ.get("HYPODB_AGENT")
    return replace(settings, agents=(named,)) if named and not settings.agents else settings


def run(context: Context, source: str | None, flags: Settings, resume: bool, as_json: bool) -> None:
    project, watcher = context.project, ScreenWatcher()
    saved = local.load(repository_of(project)) if resume else None
    if source == "-" and not is_block(source := sys.stdin.read()):
        raise HypodbError("Standard input has no `Goal:` line", "Give a block of them, or name a file.")
    settings = gather(source, flags, project.root, watcher.warn)
    if saved:
        settings = resumed_settings(saved.settings, settings)
    else:
        settings = with_named_agent(settings)
        if resume and settings.missing():
            raise HypodbError("There is no run to resume in this checkout", "Start one without --resume.")
        settings = answered(settings, settings.missing(), ("--scope", "--guard"))
        settings = replace(settings, setup=settings.setup or project.config.setup or "").completed()
    session = Session(project, context.store(), watcher)
    try:
        session.run(settings, resume)
    finally:
        if session.record and session.began:
            _show(session.record, as_json)


def answered(settings: Settings, missing: Sequence[str], optional: Sequence[str] = ()) -> Settings:
    """Everything is asked in one go, before anything runs."""
    if not missing:
        return settings
    if not screen.interactive():
        it = "it" if len(missing) == 1 else "them"
        raise HypodbError(f"Missing {', '.join(missing)}", f"Give {it}: there is no terminal to ask at.")
    answers: dict[str, Any] = {}
    for flag in missing:
        kind = click.Choice(["lower", "higher"]) if flag == "--direction" else None
        answers[flag] = click.prompt(_QUESTIONS[flag], type=kind, show_choices=False, err=True).strip()
    for flag in optional:
        if not getattr(settings, flag[2:]):
            answers[flag] = click.prompt(_QUESTIONS[flag], default="", show_default=False, err=True).strip()
    typed = Settings(
        goal=answers.get("--goal", ""),
        metric=answers.get("--metric", ""),
        direction=direction_of(answers["--direction"]) if "--direction" in answers else None,
        agents=(answers["--agent"],) if "--agent" in answers else (),
        scope=globs_in(answers.get("--scope", "")),
        guard=answers.get("--guard", ""),
    )
    return settings.under(typed)


def _show(record: Record, as_json: bool) -> None:
    for line in ["", *styles.of(record.run).summary(record.run, record.surroundings)]:
        click.echo(redact(printable(line)), err=as_json or not line)
    if as_json:
        held = [{"branch": autoimprove.branch(record.run, win.iteration)} for win in record.surroundings.waiting]
        click.echo(to_json(run_data(record.run) | (held[-1] if held else {})))
