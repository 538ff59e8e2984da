import click

from hypodb.cli.context import Context, pass_context

_FORMS = ("hook", "advice", "agent", "skill", "prose", "removal")


@click.command()
@click.option("--apply", "names", metavar="all|ID...", multiple=True, help="Accept these proposals without a question.")
@click.option("--as", "form", type=click.Choice(_FORMS), help="What the rules named by --apply become.")
@click.option("--wording", metavar="TEXT", help="The new wording, where --apply names one mutation.")
@click.option(
    "--undo", is_flag=True, help="Take back your last answer, or the decisions on the ids that follow, or all."
)
@click.argument("more", nargs=-1, metavar="[ID]...")
@pass_context
def evolve(
    context: Context, names: tuple[str, ...], form: str | None, wording: str | None, undo: bool, more: tuple[str, ...]
) -> None:
    """Decide on the proposals: make hooks and skills, remove or reword rules.

    \b
    Example:
      hypodb evolve --apply H003 H007
      hypodb evolve --undo H003
    """
    from hypodb.cli import evolving

    ids = [name for typed in (*names, *more) for name in typed.replace(",", " ").split()]
    if undo and (names or form or wording is not None):
        raise click.UsageError("--undo takes only ids.")
    if not undo and not names and (more or form or wording is not None):
        raise click.UsageError("Name the proposals with --apply.")
    if form and "all" in map(str.lower, ids):
        raise click.UsageError("--as needs ids, and not `all`.")
    evolving.finish_interrupted(context)
    if undo:
        evolving.take_back(context, ids)
    elif names:
        evolving.accept(context, ids, form, wording)
    else:
        evolving.offer(context)
