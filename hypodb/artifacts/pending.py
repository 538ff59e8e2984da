"""Writing what a person has decided, so that a crash at any point loses nothing and leaves nothing half done.

A note of the changes is made before the decisions are committed, and removed once the files hold them. Whoever finds
a note finishes it if its decisions are in the store, and drops it if they are not.
"""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from sqlalchemy.orm import Session

from hypodb.artifacts.draft import Draft
from hypodb.artifacts.merging import carry_over
from hypodb.artifacts.settings import is_settings
from hypodb.hooks.location import state_folder
from hypodb.store.checkouts import checkout_of
from hypodb.store.connection import Store
from hypodb.store.decisions import FileChange, changes_from_data, changes_to_data, was_decided_at
from hypodb.workspace.files import remove_leftovers, write_atomically


class Deciding(NamedTuple):
    session: Session
    draft: Draft
    at: datetime
    """The time to give each decision, by which the note finds them."""

    def to_store(self, changes: Sequence[FileChange]) -> Sequence[FileChange]:
        """A team's store gets no client's settings. An undo works those out from the hooks that remain."""
        checkout, paths = checkout_of(self.session), [change.path for change in changes]
        return (
            [one for one in changes if not is_settings(one.path, paths)] if checkout and checkout.in_team else changes
        )


@contextmanager
def deciding(root: Path, store: Store) -> Iterator[Deciding]:
    """All that the block records and drafts is done, or none of it."""
    with store.write() as session:
        _finish(root, session)
        work = Deciding(session, Draft(root), datetime.now(UTC))
        yield work
        if changes := work.draft.changes():
            note = {"at": work.at.isoformat(), "files": changes_to_data(changes)}
            write_atomically(_note_path(root), json.dumps(note).encode())
    finish_pending(root, store)


def finish_pending(root: Path, store: Store) -> list[str]:
    """Write what was decided and not yet written, and return a line on each file."""
    if not any(_note_path(root).parent.glob("*pending.json*")):
        return []
    # Under the store's lock, so that no other process drafts from files that are about to change.
    with store.write() as session:
        return _finish(root, session)


def _finish(root: Path, session: Session) -> list[str]:
    path = _note_path(root)
    remove_leftovers(path)
    if not path.exists():
        return []
    note, draft, collisions = json.loads(path.read_bytes()), Draft(root), []
    if was_decided_at(session, datetime.fromisoformat(note["at"])):
        collisions = carry_over(draft, changes_from_data(note["files"]))
        draft.save()
    path.unlink()
    return [
        *(f"Finished an interrupted change to {change.path}." for change in draft.changes()),
        *(f"An interrupted change to {name} was dropped, because the same lines have changed." for name in collisions),
    ]


def _note_path(root: Path) -> Path:
    return Path(state_folder(str(root)), "pending.json")
