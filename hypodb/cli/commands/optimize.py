from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from hypodb.cli import options
from hypodb.cli.context import Context, pass_context

_DIRECTIONS = ("lower", "higher", "minimize", "maximize")
_SECONDS = options.Finite(0, min_open=True)


class _WithSubcommands(click.Group):
    """A command with an argument of its own. A first word that names a subcommand is not that argument."""

    allow_extra_args = False
    allow_interspersed_args = True

    def make_context(
        self, info_name: str | None, args: list[str], parent: click.Context | None = None, **extra: Any
    ) -> click.Context:
        if args and args[0] in self.commands:
            return self.commands[args[0]].make_context(f"{info_name} {args[0]}", args[1:], parent, **extra)
        return super().make_context(info_name, args, parent, **extra)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return click.Command.parse_args(self, ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        return click.Command.invoke(self, ctx)


def _goal_options(directions: tuple[str, ...]) -> Callable[[Callable[..., None]], Callable[..., None]]:
    shared = [
        click.option("--goal", metavar="T", default="", help="What to improve, in words."),
        click.option("--metric", metavar="CMD", default="", help="A command that prints the number."),
        click.option("--direction", type=click.Choice(directions), metavar="lower|higher", help="Which is better."),
        click.option("--pattern", metavar="REGEX", help="Where the number is in the output, as one group."),
        click.option("--threshold", metavar="X", default="", help="Stop once the metric reaches this."),
        click.option("--guard", metavar="CMD", default="", help="A command that must still pass, such as the tests."),
        click.option("--scope", metavar="GLOB", multiple=True, help="What may be edited; may be repeated."),
        click.option("--budget", type=click.IntRange(0), metavar="N", help="The most attempts."),
        click.option("--metric-timeout", type=_SECONDS, metavar="SECONDS", help="For one measurement; 180 by default."),
        click.option("--agent", "agents", metavar="SPEC", multiple=True, help="Who proposes. Several take turns."),
    ]

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        for option in reversed(shared):
            command = option(command)
        return command

    return decorate


@click.group(cls=_WithSubcommands, subcommand_metavar="", no_args_is_help=False, invoke_without_command=True)
@click.argument("source", metavar="[PLAN]", required=False)
@_goal_options(_DIRECTIONS)
@click.option("--style", type=click.Choice(["branch", "autoimprove", "iterate", "plan"]), help="Defaults and log.")
@click.option("--log-dir", metavar="DIR", default="", help="For the branch style's log; docs/experiments.")
@click.option("--resume", is_flag=True, help="Go on with this checkout's last run.")
@click.option("--max-cost", type=options.Finite(0), metavar="USD", help="Money to allow in this invocation.")
@click.option("--focus", metavar="T", default="", help="Keep every attempt to this.")
@click.option("--setup", metavar="CMD", default="", help="Install dependencies in each worktree, in place of links.")
@click.option("--link", "links", metavar="PATH", multiple=True, help="Link an ignored path into the worktrees.")
@click.option("--protect", metavar="GLOB", multiple=True, help="More files that no attempt may edit.")
@click.option("--allow", metavar="GLOB", multiple=True, help="Files to edit although they would be protected.")
@click.option("--allow-delete", is_flag=True, help="Let attempts delete and rename files.")
@click.option("--samples", type=click.IntRange(1), metavar="N", help="Measure each version N times and no more.")
@click.option("--min-gain", type=options.Finite(0), metavar="PERCENT", help="The least noisy gain to chase; 2.")
@click.option("--seed", type=int, metavar="N", help="Make the order of measurements repeatable.")
@options.as_json
@pass_context
def optimize(context: Context, /, source: str | None, resume: bool, as_json: bool, **flags: Any) -> None:
    """Let an agent improve a metric, and keep only real gains.

    PLAN is a plan, an autoimprove config, or a block of `Goal:` lines as a file, as text or on standard input (-).

    \b
    Example:
      hypodb optimize --goal "Parse faster" --metric "python bench.py" \\
          --direction lower --guard "pytest -q" --scope src --agent claude-code
    """
    from hypodb.cli import optimizing

    optimizing.run(context, source, optimizing.settings_from(flags), resume, as_json)


@optimize.command()
@click.argument("words", metavar="[GOAL]", nargs=-1)
@_goal_options((*_DIRECTIONS, "stable"))
@click.option("--name", metavar="NAME", help="The metric's name.")
@click.option("--delta", type=options.Finite(0), metavar="X", help="A loss to tolerate.")
@click.option("--output", type=click.Path(path_type=Path), metavar="FILE", help="In docs/plans/ by default.")
@pass_context
def plan(
    context: Context,
    /,
    words: tuple[str, ...],
    name: str | None,
    delta: float | None,
    output: Path | None,
    **flags: Any,
) -> None:
    """Write a plan. With --agent, a missing metric script is written too.

    \b
    Example:
      hypodb optimize plan --goal "Shrink the bundle" --direction lower --agent codex
    """
    from hypodb.cli import optimize_plans, optimizing

    settings = optimizing.settings_from(flags | {"goal": flags["goal"] or " ".join(words)})
    optimize_plans.plan(context, settings, name, delta, output)


@optimize.command()
@click.argument("file", metavar="PLAN", type=click.Path(path_type=Path, readable=False))
@pass_context
def validate(context: Context, file: Path) -> None:
    """Check a plan, and run each of its metrics three times.

    \b
    Example:
      hypodb optimize validate docs/plans/bundle.md
    """
    from hypodb.cli import optimize_plans

    optimize_plans.validate(context, file)


@optimize.command()
@click.argument("label", metavar="[RUN]", required=False)
@click.option("--chart", type=click.Path(path_type=Path), metavar="FILE", help="Also write the chart as SVG.")
@options.as_json
@pass_context
def log(context: Context, label: str | None, chart: Path | None, as_json: bool) -> None:
    """List the runs, and one run's attempts with a chart; the last by default.

    \b
    Example:
      hypodb optimize log OPT-002 --chart progress.svg
    """
    from hypodb.cli import optimize_log

    optimize_log.show(context, label, chart, as_json)
