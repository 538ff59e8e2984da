"""Learnings and events. The four commands that write or open a session take agentdb's arguments."""

from typing import Any

import click

from hypodb.cli import options
from hypodb.cli.context import Context, pass_context
from hypodb.errors import HypodbError

_TYPE = click.Choice(("failure", "pattern", "gotcha", "preference"), case_sensitive=False)
_CATEGORY = click.Choice(("session", "agent", "hook", "command", "error", "learning"), case_sensitive=False)
_LEARNINGS_SHOWN, _FEW = 40, 10


@click.command(context_settings=options.FREE_TEXT)
@click.argument("kind", metavar="failure|pattern|gotcha|preference", type=_TYPE)
@click.argument("insight")
@click.argument("grounds", metavar="[EVIDENCE]", default="")
@click.argument("subject", metavar="[DOMAIN]", default="")
@click.option("--evidence", metavar="T", default="", help="The same as EVIDENCE.")
@click.option("--domain", metavar="D", default="", help="The same as DOMAIN. Without one, its words choose it.")
@click.option(
    "--visibility",
    type=click.Choice(("agent", "human_only", "operational")),
    default="agent",
    help="Only `agent` is shown by read-start and in reports.",
)
@click.option("--sensitivity", type=click.Choice(("low", "medium", "high")), default="low", help="Kept with it.")
@pass_context
def learn(
    context: Context, /, kind: str, insight: str, grounds: str, subject: str, evidence: str, domain: str, **access: str
) -> None:
    """Record something that was learned.

    \b
    Example:
      hypodb learn failure "Mocks hid a broken query" "3 of 9 bugs"
    """
    from hypodb.rules.classify import domain_of
    from hypodb.store.journal import record_learning
    from hypodb.text import one_line

    if (grounds and evidence) or (subject and domain):
        raise click.UsageError("Give the evidence and the domain once each, as an argument or as an option.")
    if not insight.strip():
        raise HypodbError("The insight is empty", "Say what was learned.")
    domain = one_line(domain or subject).lower() or domain_of(insight)
    with context.store().write() as session:
        new = record_learning(session, kind, insight.strip(), (evidence or grounds).strip(), domain, **access)
    click.echo(f"{'Learned' if new else 'Already known'}: [{kind}] {one_line(insight)}")


@click.command(context_settings=options.FREE_TEXT)
@click.argument("category", metavar="CATEGORY", type=_CATEGORY)
@click.argument("name")
@click.argument("duration", metavar="[DURATION_MS]", default="")
@click.argument("data", metavar="[JSON]", default="")
@click.argument("agent", default="")
@click.argument("session_id", metavar="[SESSION]", default="")
@pass_context
def emit(context: Context, category: str, name: str, duration: str, data: str, agent: str, session_id: str) -> None:
    """Record an event. Give "" to skip an argument.

    CATEGORY is session, agent, hook, command, error or learning.

    \b
    Example:
      hypodb emit command "experiment-seed" "" '{"seeded":12}'
    """
    from hypodb.store.journal import record_event
    from hypodb.text import one_line

    if not name.strip():
        raise HypodbError("The event has no name", 'Give one, such as "experiment-start".')
    if duration and not (duration.isdecimal() and len(duration) <= 18):
        raise click.UsageError('DURATION_MS is a whole number of milliseconds. Give "" to go on to the JSON.')
    with context.store().write() as session:
        record_event(session, name, _data(data), category, int(duration) if duration else None, agent, session_id)
    click.echo(f"Recorded: [{category}] {one_line(name)}")


@click.command("write-end", context_settings=options.FREE_TEXT)
@click.argument("data", metavar="[JSON]", default="")
@click.argument("agent", default="")
@pass_context
def write_end(context: Context, data: str, agent: str) -> None:
    """Record a checkpoint, for the next session's read-start.

    \b
    Example:
      hypodb write-end '{"did":"seeded 12 rules","next":"trials"}'
    """
    from hypodb.store.journal import record_checkpoint

    with context.store().write() as session:
        record_checkpoint(session, _data(data), agent)
    click.echo("Checkpoint recorded.")


@click.command("read-start")
@click.option("--full", is_flag=True, help=f"Every learning, and not only {_LEARNINGS_SHOWN}.")
@click.option("--summary", "--lean", is_flag=True, help=f"Only {_FEW} learnings.")
@pass_context
def read_start(context: Context, full: bool, summary: bool) -> None:
    """Print what a new session should know: hypotheses, learnings and the last checkpoint.

    \b
    Example:
      hypodb read-start
    """
    from hypodb.report.briefing import briefing

    with context.store().read() as session:
        click.echo(briefing(session, None if full else _FEW if summary else _LEARNINGS_SHOWN))


@click.command()
@click.option("--type", "kind", type=_TYPE, help="Only this type.")
@click.option("--domain", metavar="D", help="Only this domain.")
@click.option("--all", "everything", is_flag=True, help="Also those that are archived, or not meant for agents.")
@options.as_json
@pass_context
def learnings(context: Context, kind: str | None, domain: str | None, everything: bool, as_json: bool) -> None:
    """List learnings, oldest first.

    \b
    Example:
      hypodb learnings --type failure
    """
    from hypodb.cli.lists import learning_table
    from hypodb.report.data import learning_data, to_json
    from hypodb.store.journal import list_learnings

    with context.store().read() as session:
        found = [one for one in list_learnings(session, everything) if kind in (None, one.type)]
    found = [one for one in found if domain is None or domain.lower() == (one.domain or "").lower()]
    if as_json:
        click.echo(to_json([learning_data(one) for one in found]))
    elif found:
        learning_table(found)
    else:
        click.echo("No learning matches." if kind or domain else "No learnings yet. See `hypodb learn`.", err=True)


@click.command()
@click.option("--category", metavar="C", help="Only this category.")
@click.option("--name", metavar="NAME", help="Only events of this name.")
@click.option("--last", type=click.IntRange(1, 10**9), metavar="N", help="Only the newest N.")
@options.as_json
@pass_context
def events(context: Context, category: str | None, name: str | None, last: int | None, as_json: bool) -> None:
    """List events and checkpoints, oldest first.

    \b
    Example:
      hypodb events --name experiment-conclude --last 20
    """
    from hypodb.cli.lists import event_table
    from hypodb.report.data import event_data, to_json
    from hypodb.store.journal import list_events

    with context.store().read() as session:
        found = list_events(session, last, category=category, name=name)
    if as_json:
        click.echo(to_json([event_data(one) for one in found]))
    elif found:
        event_table(found)
    else:
        click.echo("No event matches." if category or name else "No events yet. See `hypodb emit`.", err=True)


def _data(text: str) -> dict[str, Any]:
    from hypodb.store.journal import json_object, parse_data

    if json_object(text) is None:
        click.echo('warning: that is not a JSON object, so it is kept as {"text": ...}.', err=True)
    return parse_data(text)
