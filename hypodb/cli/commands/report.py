import click

from hypodb.cli.context import Context, pass_context
from hypodb.errors import HypodbError


@click.command()
@pass_context
def report(context: Context) -> None:
    """Print the report, and write it to _meta/research/experiment-report.md.

    \b
    Example:
      hypodb report | less
    """
    from hypodb.cycle.judge import report_text, review, write_report
    from hypodb.rules.seeding import survey
    from hypodb.store.hypotheses import list_hypotheses

    project, store = context.project, context.store()
    with store.read() as session:
        hypotheses = list_hypotheses(session)
    text = report_text(store, review(project, store, survey(project, hypotheses)))
    try:
        write_report(project, text)
    except HypodbError as error:
        click.echo(f"warning: {error}", err=True)
    click.echo(text, nl=False)
    if not hypotheses:
        click.echo("There are no hypotheses yet. Run `hypodb experiment` first.", err=True)
