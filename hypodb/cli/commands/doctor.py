import click

from hypodb.cli import options
from hypodb.cli.context import Context, pass_context


@click.command()
@click.option("--fix", is_flag=True, help="Compute wrong standings again from the log, and remove stray workspaces.")
@options.as_json
@pass_context
def doctor(context: Context, fix: bool, as_json: bool) -> None:
    """Check the store, and look for stray workspaces, clients and transcripts.

    It starts no client, and without --fix it changes nothing. It exits 1 if the store has a problem.

    \b
    Example:
      hypodb doctor
    """
    from hypodb.cli.examining import examine

    examine(context, fix, as_json)
