"""A run's progress, written to the store first and from there to its branch and its log."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from sqlalchemy.orm import Session

from hypodb.errors import HypodbError
from hypodb.optimize import styles
from hypodb.optimize.landing import Landing
from hypodb.optimize.styles.style import Surroundings
from hypodb.optimize.watcher import RunWatcher
from hypodb.store import optimize as stored
from hypodb.store.connection import Store
from hypodb.store.optimize_records import Change, End, Outcome, Run, Start
from hypodb.text import one_line, printable, redact
from hypodb.workspace.files import write_atomically
from hypodb.workspace.paths import locate
from hypodb.workspace.process import uninterrupted


@dataclass
class Record:
    store: Store
    token: str
    run: Run
    root: Path
    landing: Landing
    watcher: RunWatcher
    stack: str = ""

    def mark(self, milestone: Start | End) -> None:
        with self._writing() as session:
            stored.add_milestone(session, self.run, milestone)
        self.publish()

    def propose(self, description: str, change: Change, area: str | None, outcome: Outcome | None) -> None:
        """With an `outcome`, there was nothing to measure."""
        with self._writing() as session:
            iteration = len(self.run.attempts) + 1
            attempt = stored.add_attempt(session, self.run, iteration, description, _storable(change), area)
            if outcome:
                stored.add_outcome(session, attempt, _cleaned(outcome, self.run.tip))
        if outcome:
            self.publish()

    def repair(self, change: Change) -> None:
        assert self.run.waiting
        with self._writing() as session:
            stored.add_change(session, self.run.waiting, _storable(change))

    def conclude(self, outcome: Outcome) -> None:
        attempt, outcome = self.run.waiting, _cleaned(outcome, "")
        assert attempt
        outcome = replace(outcome, tip=self.landing.tip_after(self.run, attempt, outcome))
        with self._writing() as session:
            stored.add_outcome(session, attempt, outcome)
        self.publish()

    def publish(self) -> None:
        try:
            self.landing.publish(self.run)
        finally:
            self._write_log()

    @property
    def surroundings(self) -> Surroundings:
        return Surroundings(self.root.name, self.stack, tuple(self.landing.waiting(self.run)))

    def _write_log(self) -> None:
        """The store has it all, so a log that cannot be written does not stop the run."""
        path = locate(self.run.brief.log, self.root)
        try:
            # A cloned repository can hold a link here, to a file that is not ours to overwrite.
            if path.is_symlink() or (path.is_relative_to(self.root) and not path.resolve().is_relative_to(self.root)):
                raise HypodbError(f"Did not write {self.run.brief.log}: it is a link", "Remove the link.")
            old = path.read_bytes().decode(errors="surrogateescape") if path.exists() else ""
            text = styles.of(self.run).log(self.run, old, self.surroundings)
            write_atomically(path, text.encode(errors="surrogateescape"))
        except (HypodbError, OSError) as error:
            self.watcher.warn(f"{error} `hypodb optimize log {self.run.id}` shows the run.")

    @contextmanager
    def _writing(self) -> Iterator[Session]:
        with uninterrupted(), self.store.write() as session:
            yield session
            self.run = stored.find_run(session, self.token) or self.run


def _cleaned(outcome: Outcome, tip: str) -> Outcome:
    return replace(outcome, reason=redact(one_line(outcome.reason)).rstrip("."), tip=tip)


def _storable(change: Change) -> Change:
    return replace(change, files=tuple(map(printable, change.files)))
