from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from hypodb.cli import options
from hypodb.cli.context import Context, pass_context
from hypodb.errors import HypodbError

if TYPE_CHECKING:
    from hypodb.rules.rule import Rule


@click.command()
@click.argument("files", nargs=-1, metavar="[FILE]...", type=click.Path(path_type=Path))
@click.option("--dry-run", is_flag=True, help="List every rule found, duplicates too, and store nothing.")
@options.as_json
@pass_context
def seed(context: Context, files: tuple[Path, ...], dry_run: bool, as_json: bool) -> None:
    """Keep the rules of instruction files as hypotheses.

    Without FILE, it reads the files that coding agents would load here.

    \b
    Example:
      hypodb seed --dry-run CLAUDE.md
    """
    from hypodb.rules.catalog import entry_name

    for file in files:
        if not file.is_file():
            problem = "is not a file" if file.exists() else "does not exist"
            raise HypodbError(f"{file} {problem}", "Name an instruction file, or none to have them found.")
    named = [entry_name(file, context.project.root) for file in files]
    (_preview if dry_run else _store)(context, named, as_json)


def _preview(context: Context, named: list[str], as_json: bool) -> None:
    import json
    from dataclasses import replace

    from hypodb.rules.catalog import discover, read_catalog
    from hypodb.rules.miner import task_check
    from hypodb.rules.overrides import apply_overrides, load_overrides

    project = context.project
    catalog = read_catalog(project.root, named or discover(project), personal=project.config.outside_files)
    found = [replace(rule, check=rule.check or task_check(rule)) for rule in catalog.rules]
    rules = apply_overrides(load_overrides(project.root), found)
    _warn(catalog.warnings)
    if as_json:
        click.echo(json.dumps([_rule_data(rule) for rule in rules], indent=2))
    elif rules:
        from hypodb.cli import screen

        rows = [(rule.source, rule.domain, _kind(rule), rule.statement) for rule in rules]
        screen.table(("Source", "Domain", "Check", "Rule"), rows)
    else:
        click.echo("Found no rules. Write some in CLAUDE.md or AGENTS.md, or name a file.", err=True)


def _kind(rule: "Rule") -> str:
    from hypodb.checks.traits import needs_task

    return "needs a task" if needs_task(rule.check) else rule.check.kind if rule.check else "-"


def _store(context: Context, named: list[str], as_json: bool) -> None:
    from hypodb.report.data import hypothesis_data, to_json
    from hypodb.rules import seeding
    from hypodb.rules.catalog import require_rules
    from hypodb.store.hypotheses import list_hypotheses

    known = []
    if context.has_store():
        with context.store().read() as session:
            known = list_hypotheses(session)
    found = seeding.survey(context.project, known, named)
    if not known:
        require_rules(context.project, found.catalog)
    _warn(found.catalog.warnings)
    with context.store().write() as session:
        done = seeding.seed(session, found)
        hypotheses = list_hypotheses(session)
    if as_json:
        click.echo(to_json([hypothesis_data(one) for one in hypotheses if one.active]))
    else:
        click.echo(f"{done}; {sum(one.active for one in hypotheses)} in all.")


def _warn(warnings: tuple[str, ...]) -> None:
    from hypodb.text import one_line

    for warning in warnings:
        click.echo(f"warning: {one_line(warning)}", err=True)


def _rule_data(rule: "Rule") -> dict[str, Any]:
    from hypodb.checks.check import to_data
    from hypodb.workspace.paths import is_outside

    return {
        **{
            name: getattr(rule, name)
            for name in ("statement", "source", "line", "end_line", "polarity", "kind", "domain")
        },
        "check": rule.check and to_data(rule.check),
        "scope": rule.scope,
        "on_demand": rule.on_demand,
        "outside": is_outside(rule.path),
    }
