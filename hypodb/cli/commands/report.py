from pathlib import Path

import click

from hypodb.cli.context import Context, pass_context
from hypodb.errors import HypodbError


@click.command()
@click.option(
    "--html",
    type=click.Path(allow_dash=True, readable=False, path_type=Path),
    metavar="FILE",
    help="Write one self-contained page to FILE instead, or to standard output for -.",
)
@click.option(
    "--include-private",
    is_flag=True,
    help="Also show the instruction files that are outside the repository, local or ignored by git.",
)
@pass_context
def report(context: Context, html: Path | None, include_private: bool) -> None:
    """Print the report, and write it to _meta/research/experiment-report.md.

    \b
    Example:
      hypodb report | less
      hypodb report --html report.html
    """
    if html is not None:
        _page(context, html, include_private)
    else:
        _markdown(context, include_private)


def _markdown(context: Context, include_private: bool) -> None:
    from hypodb.cycle.judge import report_text, write_report
    from hypodb.report.markdown import render_report
    from hypodb.report.review import review_of
    from hypodb.rules.seeding import survey
    from hypodb.store.hypotheses import list_hypotheses

    project, store = context.project, context.store()
    with store.read() as session:
        hypotheses = list_hypotheses(session)
    found = survey(project, hypotheses)
    review = review_of(project, store, found)
    text = report_text(project, store, found, review)
    try:
        write_report(project, text)
    except HypodbError as error:
        click.echo(f"warning: {error}", err=True)
    if include_private:
        with store.read() as session:
            text = render_report(session, review)
    click.echo(text, nl=False)
    if not hypotheses:
        click.echo("There are no hypotheses yet. Run `hypodb experiment` first.", err=True)


def _page(context: Context, target: Path, include_private: bool) -> None:
    from hypodb.cli import screen
    from hypodb.evolve.proposing import propose
    from hypodb.report.html.page import render_page
    from hypodb.report.review import review_of
    from hypodb.rules.seeding import survey
    from hypodb.store.hypotheses import list_hypotheses
    from hypodb.text import listing, printable
    from hypodb.workspace.files import write_atomically

    piped = str(target) == "-"
    if not piped:
        _require_replaceable(target)
    project, store = context.project, context.store()
    with store.read() as session:
        found = survey(project, list_hypotheses(session))
    review = review_of(project, store, found)
    waiting = any(dossier.action for dossier in review.dossiers)
    proposals = {proposal.hypothesis.id: proposal for proposal in propose(project, store)} if waiting else {}
    with store.read() as session:
        page = render_page(project, session, found, review, proposals, include_private=include_private)
    if piped:
        click.echo(page.html.encode(), nl=False)
    else:
        write_atomically(target, page.html.encode())
        click.echo(printable(f"Wrote {target.absolute()}"))
    if page.left_out:
        screen.note(f"Left out as private: {listing(page.left_out, 5)}. --include-private shows them.")


def _require_replaceable(target: Path) -> None:
    """A slip such as `--html CLAUDE.md`, or a link that came with a clone, must not cost anyone a file."""
    try:
        real = target.resolve()
        if not real.exists() or (real.is_file() and (real.suffix.lower() in (".html", ".htm") or _is_page(real))):
            return
    except (OSError, RuntimeError) as error:
        raise HypodbError(
            f"Cannot write {target}: {getattr(error, 'strerror', error)}", "Name another file."
        ) from error
    raise HypodbError(
        f"Did not write {target}: it exists, and is not an HTML file",
        "Name another file, such as report.html, or - for standard output.",
    )


def _is_page(path: Path) -> bool:
    """An empty file counts, as `mktemp` makes one."""
    with path.open("rb") as file:
        return file.read(14).lower() in (b"", b"<!doctype html")
