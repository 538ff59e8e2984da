import click

from hypodb.cli.context import Context, pass_context


@click.command()
@click.option("--apply", "names", metavar="all|ID...", multiple=True, help="Accept these proposals without a question.")
@click.option("--wording", metavar="TEXT", help="The new wording, where --apply names one mutation.")
@click.argument("more", nargs=-1, metavar="")
@pass_context
def evolve(context: Context, names: tuple[str, ...], wording: str | None, more: tuple[str, ...]) -> None:
    """Decide on the proposals: graduate, kill or mutate rules.

    \b
    Example:
      hypodb evolve --apply H003 H007
    """
    from hypodb.cli import asking, screen
    from hypodb.cycle.evolve import ask, propose

    if not names and (more or wording is not None):
        raise click.UsageError("Name the proposals with --apply.")
    project, store = context.project, context.store()
    proposals = propose(project, store)
    if names:
        ids = [name for typed in (*names, *more) for name in typed.replace(",", " ").split()]
        ask(project, store, proposals, asking.OnCommandLine(ids, wording))
    elif proposals and screen.interactive():
        ask(project, store, proposals, asking.AtTerminal())
    elif proposals:
        for proposal in proposals:
            asking.show(proposal)
        click.echo("\nNothing was changed. Accept with `hypodb evolve --apply all`, or name ids.")
    if not proposals:
        click.echo("No proposals are waiting.")
