"""Which rows earlier imports have seen, and which ids are taken. This is why a second run changes nothing."""

import hashlib
import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

from sqlalchemy import insert, select
from sqlalchemy.orm import Session

from hypodb.importing.outcome import Outcome
from hypodb.store.models.hypotheses import ExperimentRow, HypothesisRow
from hypodb.store.models.imports import ImportedRow
from hypodb.store.queries import next_number, normal_label
from hypodb.text import printable, shorten

# An id is typed in shells and becomes part of file names. OPT-001.7 is the form of the metric loop's attempts.
_USABLE = re.compile(r"(?!OPT-[0-9]+\.[0-9]+$)[A-Za-z0-9][A-Za-z0-9_.-]{0,63}")


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()[:32]


class Ledger:
    def __init__(self, session: Session) -> None:
        self._session = session
        query = select(ImportedRow.key, ImportedRow.digest, ImportedRow.label).order_by(ImportedRow.id)
        rows = [(key, version, label) for key, version, label in session.execute(query)]
        self._seen, self._earlier = set(rows), {key for key, _, _ in rows}
        self.labels: dict[str, str] = {key: label for key, _, label in rows if label}
        """The id that each row has here, by its key."""
        self._new: list[dict[str, Any]] = []

    def knows(self, key: str) -> bool:
        """Whether an earlier import had some version of a row."""
        return key in self._earlier

    def keep(self, table: str, key: str, data: Mapping[str, Any], label: str | None = None) -> bool:
        """Keep a row whole, and say whether this version of it is news."""
        # A database and its mirror spell numbers differently, and a new column is null in old rows.
        version = digest({name: _spelled(value) for name, value in data.items() if value is not None})
        if (key, version, label) in self._seen:
            return False
        self._seen.add((key, version, label))
        self._new.append(
            {"source_table": printable(table), "key": key, "digest": version, "label": label, "data": data}
        )
        if label:
            self.labels[key] = label
        return True

    def versions(self, table: str) -> dict[str, list[dict[str, Any]]]:
        """What earlier imports kept of a table, by key and oldest first."""
        found: dict[str, list[dict[str, Any]]] = {}
        query = select(ImportedRow.key, ImportedRow.data).filter_by(source_table=table).order_by(ImportedRow.id)
        for key, data in self._session.execute(query):
            found.setdefault(key, []).append(data)
        return found

    def save(self) -> int:
        if self._new:
            self._session.connection().execute(insert(ImportedRow), self._new)
        return len(self._new)


def _spelled(value: object) -> object:
    return f"{value:.12g}" if isinstance(value, float) or (isinstance(value, int) and abs(value) < 10**12) else value


class Labels:
    """Gives a file's hypotheses, or its experiments, their ids: their own wherever that can be."""

    def __init__(
        self, session: Session, table: type[HypothesisRow | ExperimentRow], wanted: Iterable[str], outcome: Outcome
    ) -> None:
        self._prefix, self._noun = ("H", "hypothesis") if table is HypothesisRow else ("EXP-", "experiment")
        self._taken = set(session.scalars(select(table.label)))
        self._wanted, self._outcome = set(wanted), outcome
        self._next = max([next_number(session, table.number), *((self._number(one) or 0) + 1 for one in self._wanted)])

    def spelled(self, wanted: str) -> str:
        """Commands read H7 as H007, so that is how it is stored."""
        normal = normal_label(wanted, "H") if self._prefix == "H" else wanted
        return wanted if normal in self._wanted else normal

    def give(self, wanted: str) -> dict[str, Any]:
        """The `label` and `number` of a new row."""
        label = self.spelled(wanted)
        if problem := self._problem(label):
            label, self._next = f"{self._prefix}{self._next:03}", self._next + 1
        if label != wanted:
            self._outcome.renamed.append((wanted, label))
            was = f"was {shorten(wanted, 40)} in the file" if wanted else "had no id in the file"
            self._outcome.repair(label, was + (problem if wanted else ""))
        self._taken.add(label)
        return {"label": label, "number": self._number(label)}

    def _problem(self, label: str) -> str:
        if label in self._taken or (self._prefix == "H" and normal_label(label, "H") != label):
            return f", but that id belongs to a different {self._noun}"
        return "" if _USABLE.fullmatch(label) else ", which cannot be an id here"

    def _number(self, label: str) -> int | None:
        found = re.fullmatch(rf"{self._prefix}([0-9]{{1,9}})", normal_label(label, self._prefix))
        return int(found[1]) if found else None
