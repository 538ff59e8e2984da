"""The whole text of changed files. Applying a commit's hunks to the version before is far cheaper than asking git."""

from collections.abc import Sequence

from hypodb.episodes.diffs import Change
from hypodb.episodes.episode import Hunk, Versions
from hypodb.workspace.git import Blobs

_MOST_LINES = 400_000

Lines = list[str]


class KnownFiles:
    """The newest version of the files that were read last, by blob."""

    def __init__(self) -> None:
        self._files: dict[str, Lines] = {}
        self._size = 0

    def take(self, blob: str) -> Lines | None:
        lines = self._files.pop(blob, None)
        self._size -= len(lines or ())
        return lines

    def keep(self, blob: str, lines: Lines) -> None:
        self.take(blob)
        self._files[blob] = lines
        self._size += len(lines)
        while self._size > _MOST_LINES:
            self.take(next(iter(self._files)))


class Contents:
    """One file on both sides of one change. Each side is loaded when it is first asked for."""

    def __init__(self, change: Change, blobs: Blobs, known: KnownFiles) -> None:
        self._change, self._blobs, self._known = change, blobs, known
        before = known.take(change.old_blob)
        after = _applied(before, change.hunks) if before and change.hunks is not None else None
        self._lines = [before, after]
        self._texts: dict[bool, str] = {}
        if after and change.status != "D":
            known.keep(change.blob, after)

    def versions(self) -> Versions:
        return Versions(self.text(False), self.text(True))

    def text(self, new: bool) -> str:
        if new not in self._texts:
            self._texts[new] = "\n".join(self.lines(new))
        return self._texts[new]

    def lines(self, new: bool) -> Lines:
        if (lines := self._lines[new]) is None:
            blob = self._change.blob if new else self._change.old_blob
            text = self._blobs.read(blob).decode(errors="replace").replace("\r\n", "\n")
            self._lines[new] = lines = text.split("\n")
            if new:
                self._known.keep(blob, lines)
        return lines


def _applied(before: Lines, hunks: Sequence[Hunk]) -> Lines | None:
    """None where the hunks do not fit, or do not tell how the file ends."""
    after = before.copy()
    for hunk in hunks:
        if hunk.removed_count is None:
            return None
        at = hunk.start - 1 if hunk.added_count else hunk.start
        if "\n".join(after[at : at + hunk.removed_count]) != hunk.removed:
            return None
        after[at : at + hunk.removed_count] = hunk.added.split("\n") if hunk.added_count else []
    return after
