from typing import TYPE_CHECKING

import click

from hypodb.cli import options
from hypodb.cli.context import Context, pass_context
from hypodb.errors import HypodbError

if TYPE_CHECKING:
    from hypodb.ci import Violation


@click.command()
@click.argument("commits", metavar="[BASE[..TIP]]", required=False)
@click.option("--all-rules", is_flag=True, help="Use every rule's check, and not only those that have graduated.")
@options.as_json
@pass_context
def ci(context: Context, commits: str | None, all_rules: bool, as_json: bool) -> None:
    """Score a range of commits against the checks, and exit 1 on a violation.

    BASE is the main branch and TIP is HEAD, unless they are given. It needs no store.

    \b
    Example:
      hypodb ci origin/main..HEAD
    """
    from hypodb.checks.traits import commit_can_show
    from hypodb.ci import graduated_rules, resolve_range, score_range, written_rules
    from hypodb.text import count

    project = context.project
    if project.repository is None:
        raise HypodbError(f"{project.root} is not a git repository", "Run this in a clone.")
    base, tip = resolve_range(project.repository, commits)
    graduated = graduated_rules(project)
    rules = list(graduated or ())
    if graduated is None or all_rules:
        rules += [rule for rule in written_rules(project) if rule.check not in [one.check for one in rules]]
    if graduated is None and not all_rules:
        click.echo("No rule has graduated to a hook, so every rule's check is used.", err=True)
    found = score_range(project.repository, base, tip, rules)
    _print(found.violations, as_json)
    blocking = sum(one.rule.mode == "block" for one in found.violations)
    usable = sum(commit_can_show(rule.check) for rule in rules)
    unseen = f" ({len(rules) - usable} more that commits cannot show)" if usable < len(rules) else ""
    scope = f"{count(found.commits, 'commit')}, against {count(usable, 'check')}{unseen}"
    if blocking:
        raise HypodbError(f"{count(blocking, 'violation')} in {scope}", "Mend each, or change its rule.")
    click.echo(f"No violation in {scope}.", err=as_json)


def _print(violations: "list[Violation]", as_json: bool) -> None:
    import json
    import os

    from hypodb.text import one_line

    if as_json:
        click.echo(json.dumps([_data(one) for one in violations], indent=2))
        return
    for one in violations:
        level = "error" if one.rule.mode == "block" else "warning"
        place = f"{one.path}:{one.line}" if one.path else f"commit {one.commit[:8]}"
        origin = f" ({one.rule.source})" if one.rule.source else ""
        found = f"{one.commit[:8]}: {one.receipt}" if one.path else one.receipt
        # A runner obeys a line that opens with two colons, and a file may be named so.
        click.echo(f"{'./' * place.lstrip().startswith('::')}{one_line(f'{place}: {level}: {one.rule.rule}{origin}')}")
        click.echo(f"    found in {one_line(found)}" if one.path else f"    found: {one_line(found)}")
        if os.environ.get("GITHUB_ACTIONS") == "true":
            where = f" file={_escaped(one.path)},line={one.line}" if one.path else ""
            click.echo(f"::{level}{where}::{one_line(f'{one.rule.rule} Found: {one.receipt}').replace('%', '%25')}")


def _escaped(path: str) -> str:
    return "".join(f"%{ord(char):02X}" if char in "%:," or char < " " else char for char in path)


def _data(one: "Violation") -> dict[str, object]:
    rule = {"id": one.rule.id or None, "rule": one.rule.rule, "source": one.rule.source or None}
    place = {"commit": one.commit, "path": one.path, "line": one.line}
    return rule | place | {"receipt": one.receipt, "blocks": one.rule.mode == "block"}
