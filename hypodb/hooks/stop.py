"""Scoring the change that a turn has made, once the agent says that it is done."""

from collections.abc import Sequence

from hypodb.checks import files, kinds
from hypodb.checks.kinds import Check
from hypodb.checks.scoring import Score
from hypodb.episodes.episode import Edit, Step
from hypodb.hooks.before import broken_by
from hypodb.hooks.changes import edit_between, text_at
from hypodb.hooks.journal import Journal


class Turn:
    """Only the files that the agent edited or named are its change, each from how it was just before that."""

    def __init__(self, root: str, journal: Journal) -> None:
        self._root, self._journal = root, journal
        if journal.has_seen_work:
            self._steps = _with_content(journal.this_turn(), _net_edits(root, journal.kept()))
        else:
            self._steps = journal.transcribed() or []

    def objection(self, check: Check) -> Score | None:
        if not broken_by(check, self._steps):
            return None
        from hypodb.hooks.checkout import changed_since, not_the_projects

        foreign = not_the_projects(self._root, [step.path for step in self._steps if isinstance(step, Edit)])
        steps = [step for step in self._steps if not (isinstance(step, Edit) and step.path in foreign)]
        if isinstance(check, kinds.PairedPaths):
            # A companion counts whoever wrote it: a generator, an earlier turn or the person.
            changed = changed_since(self._root, self._journal.first_commit)
            steps += [Edit(path, opaque=True) for path in changed if files.matches(check.requires, path)]
        return broken_by(check, steps)


def _net_edits(root: str, before: dict[str, str | None]) -> list[Edit]:
    after = {path: text_at(root, path) for path in before}
    gone = {text: path for path, text in before.items() if text and after[path] is None}
    moved = {path: gone[text] for path, text in after.items() if before[path] is None and text and text in gone}
    return [
        edit_between(path, before[moved.get(path, path)], after[path], moved.get(path))
        for path in before
        if before[path] != after[path] and path not in moved.values()
    ]


def _with_content(seen: Sequence[Step], edits: Sequence[Edit]) -> list[Step]:
    """The journal gives the order. When a command changed a file is unknown, so that counts as early."""
    net = {edit.path: edit for edit in edits}
    last = {step.path: at for at, step in enumerate(seen) if isinstance(step, Edit)}
    ordered = (
        net[step.path] if isinstance(step, Edit) else step
        for at, step in enumerate(seen)
        if not isinstance(step, Edit) or (step.path in net and last[step.path] == at)
    )
    return [*(edit for edit in edits if edit.path not in last), *ordered]
