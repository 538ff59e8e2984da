"""An export of one person's store holds their own files' rules and their settings. A team's store gets neither."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from hypodb.artifacts.settings import is_settings
from hypodb.report.exchange import HypothesisRecord
from hypodb.store.dump import Rows, dumped_tables
from hypodb.store.models import all_tables
from hypodb.store.records import Source
from hypodb.text import count
from hypodb.workspace.paths import is_personal

Row = dict[str, Any]


def records_for_team(entries: Sequence[HypothesisRecord]) -> tuple[list[HypothesisRecord], list[str]]:
    """The entries that may be shared, and a note on the rest."""
    hidden: set[str | None] = set()
    for entry in entries:
        if entry.parent in hidden or _all_personal(source for one in entry.placements for source in one.sources):
            hidden.add(entry.id)
    kept = [
        replace(
            entry,
            placements=[replace(one, sources=list(filter(_is_shared, one.sources))) for one in entry.placements],
            decisions=[replace(one, files=_shared_files(one.files)) for one in entry.decisions],
        )
        for entry in entries
        if entry.id not in hidden
    ]
    return kept, _notes(len(hidden))


def tables_for_team(tables: Rows) -> tuple[Rows, list[str]]:
    """The rows that may be shared, and a note on the rest."""
    columns = {table.name: table.columns.keys() for table in dumped_tables(all_tables())}
    rows = {name: [dict(zip(columns[name], row, strict=True)) for row in tables[name]] for name in columns}
    sources: dict[int, list[Source]] = {}
    for row in rows["placements"]:
        sources.setdefault(row["hypothesis_id"], []).extend(Source(**one) for one in row["sources"])
        row["sources"] = [one for one in row["sources"] if _is_shared(Source(**one))]
    for row in rows["decisions"]:
        row["files"] = _shared_files(row["files"])
    gone = _drop(rows, {number for number, found in sources.items() if _all_personal(found)})
    return {name: [tuple(row.values()) for row in rows[name]] for name in rows}, _notes(gone)


def _drop(rows: dict[str, list[Row]], hypotheses: set[int]) -> int:
    """Take out these hypotheses and every row that leads to one, and return how many hypotheses went."""
    gone = {"hypotheses": set(hypotheses)}
    for table in dumped_tables(all_tables()):
        own, kept = gone.setdefault(table.name, set()), []
        keys = [(key.parent.name, gone[key.column.table.name]) for key in table.foreign_keys]
        for row in rows[table.name]:
            if row["id"] in own or any(row[column] in lost for column, lost in keys):
                own.add(row["id"])
            else:
                kept.append(row)
        rows[table.name] = kept
    return len(gone["hypotheses"])


def _is_shared(source: Source) -> bool:
    """Naming a file to `seed` is a choice to store its rules."""
    return source.named or not is_personal(source.path)


def _all_personal(sources: Iterable[Source]) -> bool:
    return set(map(_is_shared, sources)) == {False}


def _shared_files(files: Sequence[Mapping[str, Any]]) -> list[Any]:
    paths = [file["path"] for file in files]
    return [file for file in files if not is_personal(file["path"]) and not is_settings(file["path"], paths)]


def _notes(hidden: int) -> list[str]:
    return (
        [f"Left out {count(hidden, 'rule')} from personal files, since a team can read this store."] if hidden else []
    )
