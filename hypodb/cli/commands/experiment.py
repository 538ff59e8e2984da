from typing import Any

import click
from click.core import ParameterSource

from hypodb.cli import options
from hypodb.cli.context import Context, pass_context
from hypodb.errors import HypodbError


@click.group(invoke_without_command=True)
@click.option("--cycles", type=click.IntRange(0), default=20, metavar="N", help="Stop after N picks; 20 at most.")
@click.option(
    "--agent",
    envvar="HYPODB_AGENT",
    metavar="SPEC",
    help="Run trials: claude-code, codex, gemini-cli or opencode, each with an optional :MODEL, or cmd:COMMAND.",
)
@click.option(
    "--max-runs", type=click.IntRange(0), default=60, metavar="N", show_default=True, help="Agent runs to allow."
)
@click.option(
    "--max-cost", type=click.FloatRange(0), default=10.0, metavar="USD", show_default=True, help="Money to allow."
)
@click.option(
    "-j", "--jobs", type=click.IntRange(1, 64), metavar="N", help="Agent runs at a time: 1, or a cluster's threads."
)
@click.option("--cluster", metavar="ADDRESS", help="Run the agent on the workers of this Dask scheduler.")
@click.option("--seed", type=int, metavar="N", help="Make the random choices repeatable.")
@click.option("--dry-run", is_flag=True, help="Print the plan, its runs and its cost. Nothing is stored or started.")
@click.option("--only", multiple=True, metavar="ID", help="Test this hypothesis alone; may be repeated.")
@click.option(
    "--measure",
    metavar="M",
    help="With --only, judge the work: success, time, tokens, failed-commands, rework or cmd:COMMAND.",
)
@click.option(
    "--direction",
    type=click.Choice(["lower", "higher"]),
    default="lower",
    help="Which is better, for --measure cmd:COMMAND.",
)
@click.option("--allow-destructive", is_flag=True, help="Also take out rules that guard a destructive act.")
@click.option("--mine-tasks", is_flag=True, help="Add tasks from history and templates to the task files.")
@click.option("--judge", is_flag=True, help="Let the agent judge rules that have no check, blind to the arm.")
@click.pass_context
def experiment(invocation: click.Context, /, **given: Any) -> None:
    """Run the cycle: seed rules, test them, report, and propose changes.

    With no --agent it reads history alone, which is free. It changes no instruction file unless you say so.

    \b
    Example:
      hypodb experiment
      hypodb experiment --agent claude-code --max-cost 5 --dry-run
    """
    if invocation.invoked_subcommand is None:
        from hypodb.cli.running import run_experiment

        run_experiment(invocation.obj, **given)
    elif any(invocation.get_parameter_source(name) is ParameterSource.COMMANDLINE for name in given):
        raise click.UsageError(f"The cycle's options do not apply to `experiment {invocation.invoked_subcommand}`.")


@experiment.command(context_settings=options.FREE_TEXT)
@click.argument("label", metavar="ID")
@click.argument("method")
@click.argument("measurement")
@click.option("--pass-criteria", metavar="T", default="", help="The result that would support the hypothesis.")
@click.option("--fail-criteria", metavar="T", default="", help="The result that would refute it.")
@click.option("--control", metavar="T", default="", help="What happens without the rule.")
@pass_context
def add(context: Context, /, label: str, **design: str) -> None:
    """Register an experiment of your own before you run it, and print its id.

    \b
    Example:
      hypodb experiment add H001 comparative "review rounds per PR"
    """
    from hypodb.store.experiments import add_experiment
    from hypodb.store.hypotheses import get_hypothesis
    from hypodb.store.records import Design

    for name in ("method", "measurement"):
        if not design[name].strip():
            raise HypodbError(f"The {name} is empty", "Say how the rule will be tested and what will be measured.")
    head = context.project.head()
    with context.store().write() as session:
        added = add_experiment(session, get_hypothesis(session, label), Design(**design), head=head)
    click.echo(added.id)


@experiment.command(context_settings=options.FREE_TEXT)
@click.argument("label", metavar="EXP-ID")
@click.argument("verdict", type=click.Choice(options.VERDICTS, case_sensitive=False))
@click.argument("evidence")
@pass_context
def verdict(context: Context, label: str, verdict: str, evidence: str) -> None:
    """Give an experiment its one verdict.

    \b
    Example:
      hypodb experiment verdict EXP-001 supports "1.2 rounds with, 2.9 without"
    """
    from hypodb.belief.confidence import Verdict
    from hypodb.store.experiments import get_experiment, record_verdict
    from hypodb.store.hypotheses import get_hypothesis

    with context.store().write() as session:
        found = get_experiment(session, label)
        standing = record_verdict(session, found, Verdict(verdict), evidence)
        current = get_hypothesis(session, found.hypothesis).revision
    click.echo(f"{found.id} {verdict}: {found.hypothesis} is {standing.status}, confidence {standing.confidence:.3f}")
    if current != found.revision:
        click.echo(
            f"That is revision {found.revision}. The rule has changed since, and revision {current} is not moved.",
            err=True,
        )


@experiment.command("list")
@click.argument("label", metavar="[ID]", required=False)
@options.as_json
@pass_context
def list_(context: Context, label: str | None, as_json: bool) -> None:
    """List experiments, of all hypotheses or of one.

    \b
    Example:
      hypodb experiment list H001
    """
    from hypodb.cli.lists import experiment_table
    from hypodb.report.data import experiment_data, to_json
    from hypodb.store.experiments import list_experiments
    from hypodb.store.hypotheses import get_hypothesis

    with context.store().read() as session:
        found = list_experiments(session, None if label is None else get_hypothesis(session, label))
    if as_json:
        click.echo(to_json([experiment_data(one) for one in found]))
    elif found:
        experiment_table(found)
    else:
        click.echo("No experiments yet. Run `hypodb experiment`, or add your own.", err=True)


@experiment.command()
@click.argument("label", metavar="EXP-ID")
@options.as_json
@pass_context
def show(context: Context, label: str, as_json: bool) -> None:
    """Show an experiment: its design, its verdict, and each pair with its receipts.

    \b
    Example:
      hypodb experiment show EXP-001
    """
    from hypodb.cli.details import show_experiment
    from hypodb.report.data import to_json
    from hypodb.report.export import experiment_with_pairs
    from hypodb.store.experiments import get_experiment

    with context.store().read() as session:
        found = get_experiment(session, label)
        if as_json:
            click.echo(to_json(experiment_with_pairs(session, found)))
        else:
            show_experiment(session, found)


@experiment.command()
@click.argument("label", metavar="ID")
@pass_context
def observe(context: Context, label: str) -> None:
    """Flag a hypothesis, for later runs to judge on new commits and transcripts.

    \b
    Example:
      hypodb experiment observe H001
    """
    from hypodb.methods.history.observational import flag, sample_size
    from hypodb.store.hypotheses import get_hypothesis

    head = context.project.head()
    with context.store().write() as session:
        found = get_hypothesis(session, label)
        click.echo(flag(session, found, head).id)
    click.echo(f"`hypodb experiment` closes it after {sample_size(found)} new occasions.", err=True)


@experiment.command()
@click.argument("baseline")
@click.argument("candidate")
@click.option("--hypothesis", "label", metavar="ID", help="The hypothesis that this tests, if there is one already.")
@click.option(
    "--measure",
    type=click.Choice(["time", "output"]),
    default="time",
    help="Time them, or read the number that each prints.",
)
@click.option("--direction", type=click.Choice(["lower", "higher"]), default="lower", help="Which output is better.")
@click.option(
    "--min-gain", type=click.FloatRange(0, 100), default=2.0, metavar="PERCENT", help="The least gain that matters."
)
@click.option("--seed", type=int, metavar="N", help="Make the order of measurements repeatable.")
@pass_context
def compare(
    context: Context,
    baseline: str,
    candidate: str,
    label: str | None,
    measure: str,
    direction: str,
    min_gain: float,
    seed: int | None,
) -> None:
    """Test whether one shell command beats another. Each runs here, up to about 45 times.

    \b
    Example:
      hypodb experiment compare "pytest" "pytest -n 4"
    """
    from pathlib import Path

    from hypodb.cli.watcher import ScreenWatcher
    from hypodb.methods import side_by_side

    if direction == "higher" and measure == "time":
        raise click.UsageError("--direction goes with --measure output.")
    project = context.project
    comparison = side_by_side.Comparison(
        baseline,
        candidate,
        Path.cwd(),
        project.config.run_timeout,
        measure == "output",
        direction == "higher",
        min_gain / 100,
    )
    found, outcome, evidence, standing = side_by_side.compare(
        context.store(), project.root, comparison, label, seed, ScreenWatcher()
    )
    click.echo(evidence)
    click.echo(f"{found.id} {outcome}: {found.hypothesis} is {standing.status}, confidence {standing.confidence:.3f}")
