"""Moving evidence into and out of a store."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from hypodb.cli import options
from hypodb.cli.context import Context, pass_context
from hypodb.errors import HypodbError

if TYPE_CHECKING:
    from hypodb.importing.outcome import Importer, Outcome

_FEW = 5
_FILE = click.Path(path_type=Path, allow_dash=True, readable=False)


@click.command("import")
@click.argument("file", type=_FILE)
@click.option("--dry-run", is_flag=True, help="Say what would be added and repaired, and store nothing.")
@options.as_json
@pass_context
def import_(context: Context, file: Path, dry_run: bool, as_json: bool) -> None:
    """Import agent.db, agent.db.json, a hypodb export, or a loop's log.

    Ids are kept, repairs are listed, and a second run adds only what is new.

    \b
    Example:
      hypodb import _meta/agentdb/agent.db
    """
    importer = _read(context, file)
    with context.store(scratch=dry_run).write() as session:
        outcome = importer(session)
    (_print_json if as_json else _print)(outcome, dry_run)


def _read(context: Context, file: Path) -> "Importer":
    """Every kind of file is told apart here. `read_file` comes last, since it refuses what it does not know."""
    from hypodb.importing.files import read_file
    from hypodb.importing.optimize_logs import read_log

    return read_log(file) or read_file(file, context.project, context.shared)


def _print(outcome: "Outcome", dry_run: bool) -> None:
    from hypodb.text import one_line

    added = ", ".join(f"{number:,} {_noun(things, number)}" for things, number in outcome.added.items())
    verb = "Would import" if dry_run else "Imported"
    click.echo(f"{verb} from this {outcome.kind}: {added}." if added else f"Nothing new in this {outcome.kind}.")
    alike: dict[str, list[str]] = {}
    for label, text in sorted(outcome.repairs, key=lambda repair: repair.id):
        alike.setdefault(text, []).append(label)
    if alike:
        click.echo("Repairs:")
    for text, labels in alike.items():
        named = ", ".join(labels)
        line = f"{named}: {text}" if len(labels) <= _FEW else f"{len(labels):,} rows: {text} ({named})"
        click.echo(f"  {one_line(line)}")
    for note in outcome.notes:
        click.echo(one_line(note))


def _noun(plural: str, number: int) -> str:
    return plural if number > 1 else "hypothesis" if plural == "hypotheses" else plural.removesuffix("s")


def _print_json(outcome: "Outcome", dry_run: bool) -> None:
    from hypodb.report.data import to_json

    data = {
        "kind": outcome.kind,
        "dry_run": dry_run,
        "added": {things.replace(" ", "_"): number for things, number in outcome.added.items()},
        "renamed": [{"from": old, "to": new} for old, new in outcome.renamed],
        "repairs": [repair._asdict() for repair in outcome.repairs],
        "notes": outcome.notes,
    }
    click.echo(to_json(data))


@click.command("export")
@click.argument("file", type=_FILE, default="-")
@pass_context
def export_store(context: Context, file: Path) -> None:
    """Write the whole store as JSON, for a backup or a move to another database.

    Without FILE it is printed. `hypodb import` reads it back.

    \b
    Example:
      hypodb export store.json
    """
    import sys

    from hypodb.store.dump import dump_text
    from hypodb.text import one_line
    from hypodb.workspace.files import write_atomically

    printed = str(file) == "-"
    if not printed:
        _require_replaceable(file)
    with context.store().read() as session:
        pieces = dump_text(session.connection())
        if printed:
            sys.stdout.writelines(pieces)
            sys.stdout.flush()
        else:
            write_atomically(file, "".join(pieces).encode())
            click.echo(f"Wrote {one_line(str(file))}.", err=True)


def _require_replaceable(file: Path) -> None:
    """`export` is one slip away from `import`, and must not then destroy the file that was to be read."""
    from hypodb.store.dump import OPENING

    if not file.exists():
        return
    if file.is_file():
        with file.open("rb") as existing:
            if existing.read(len(OPENING)) in (b"", OPENING.encode()):
                return
    raise HypodbError(f"{file} exists, and is not an earlier dump", "Name a new file, or none to print the dump.")
