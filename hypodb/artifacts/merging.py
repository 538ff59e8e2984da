"""Making a recorded change to files that may have changed since."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from hypodb.artifacts.draft import Draft
from hypodb.artifacts.promotion import entry_key
from hypodb.artifacts.settings import CLAUDE, CODEX, sync_settings
from hypodb.errors import HypodbError
from hypodb.hooks.enforced import read_entries, write_entries
from hypodb.hooks.location import HOOKS
from hypodb.rules.decoding import decode
from hypodb.store.decisions import FileChange
from hypodb.text import lines_of
from hypodb.workspace.paths import name_of


def carry_over(draft: Draft, changes: Sequence[FileChange]) -> list[str]:
    """Draft the changes over whatever else has been done to the files. Returns the paths where the two collide."""
    hooks, *settings = (name_of(draft.root / path, draft.root) for path in (HOOKS, CLAUDE, CODEX))
    collisions = []
    for path, before, after in changes:
        now = draft.read(path)
        if now in (before, after):
            draft.write(path, after)
        elif path == hooks:
            draft.write(path, _merged_entries(before, after, now))
        elif path not in settings:
            if before is None or after is None or now is None or (merged := merged_text(before, after, now)) is None:
                collisions.append(path)
            else:
                draft.write(path, merged)
    # Several hooks share the lines in the settings, so those follow from the hooks that remain.
    if any(change.path in (hooks, *settings) for change in changes):
        sync_settings(draft)
    return collisions


def _merged_entries(before: bytes | None, after: bytes | None, now: bytes | None) -> bytes | None:
    old, new = read_entries(before), read_entries(after)
    changed = {entry_key(entry) for entry in (*old, *new) if (entry in old) != (entry in new)}
    kept = [entry for entry in read_entries(now) if entry_key(entry) not in changed]
    entries = [*kept, *(entry for entry in new if entry_key(entry) in changed)]
    return write_entries(entries) if entries else None


def merged_text(before: bytes, after: bytes, now: bytes) -> bytes | None:
    """`now` with the lines changed as they were from `before` to `after`. None if one of them has changed already."""
    if (decoded := decode(now)) is None:
        return None
    old, new, lines = map(_lines, (before, after, now))
    blocks = _matcher(old, lines).get_matching_blocks()
    moved = {block.a + step: block.b + step for block in blocks for step in range(block.size)}
    newline = "\r\n" if "\r\n" in decoded.exact else "\n"
    for tag, start, end, first, last in reversed(_matcher(old, new).get_opcodes()):
        if tag == "equal":
            continue
        at = moved.get(start, -1) if end > start else _place_between(moved, start)
        if any(moved.get(row) != at + row - start for row in range(start, end)):
            return None
        # A line that a person has put back by hand is not put back twice.
        put_back = {line.strip() for line in lines} - {line.strip() for line in old}
        added = [re.sub(r"\r?\n", newline, line) for line in new[first:last] if line.strip() not in put_back]
        lines[at : at + end - start] = added
    ended = [line if line.endswith(("\r", "\n")) else line + newline for line in lines[:-1]]
    try:
        return decoded.encode("".join([*ended, *lines[-1:]]))
    except UnicodeEncodeError as error:
        raise HypodbError("The file has been saved in another encoding since", "Edit it yourself.") from error


def _place_between(moved: dict[int, int], row: int) -> int:
    if row - 1 not in moved and row in moved:
        return moved[row]
    return max((moved[earlier] + 1 for earlier in moved if earlier < row), default=0)


def _lines(data: bytes) -> list[str]:
    decoded = decode(data)
    return lines_of(decoded.exact) if decoded else []


def _matcher(one: list[str], other: list[str]) -> "SequenceMatcher[str]":
    """Line endings are set aside, as a checkout may have changed them all."""
    first, second = ([line.rstrip("\r\n") for line in side] for side in (one, other))
    return SequenceMatcher(None, first, second, autojunk=False)
