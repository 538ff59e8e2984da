"""Edits, from the forms in which clients report them."""

import re
from collections.abc import Iterator

from hypodb.agents.paths import Roots
from hypodb.episodes.episode import Edit, Hunk

_PATCH_FILE = re.compile(r"^\*\*\* (Add|Update|Delete) File: (.+)\n(?:\*\*\* Move to: (.+)\n)?", re.MULTILINE)
_CHANGE = re.compile(r"(?=\n[-+])((?:\n-.*)*+)((?:\n\+.*)*+)")
_MAX_FILE_CHARACTERS = 1_000_000


def created(path: str, content: str) -> Edit:
    if len(content) > _MAX_FILE_CHARACTERS:
        return Edit(path, created=True, opaque=True)
    text = content.replace("\r\n", "\n").removesuffix("\n")
    return Edit(path, (Hunk(text, added_count=text.count("\n") + 1),) if content else (), created=True)


def deleted(path: str, content: str) -> Edit:
    known = 0 < len(content) <= _MAX_FILE_CHARACTERS
    return Edit(path, (Hunk("", content.replace("\r\n", "\n").removesuffix("\n")),) if known else (), deleted=True)


def replacement(old: str, new: str) -> tuple[Hunk, ...]:
    """A replacement quotes its surroundings to be unique. Lines that both sides share at each end are dropped."""
    before, after = _lines(old), _lines(new)
    start = _shared(before, after)
    end = _shared(before[start:][::-1], after[start:][::-1])
    removed, added = before[start : len(before) - end], after[start : len(after) - end]
    return (Hunk("\n".join(added), "\n".join(removed), added_count=len(added)),) if added or removed else ()


def diff_hunks(diff: str) -> tuple[Hunk, ...]:
    """The hunks in a unified diff that has no file header."""
    text = "\n" + diff.replace("\r", "").replace("\n\\ No newline at end of file", "")
    return tuple(
        Hunk(added.replace("\n+", "\n")[1:], removed.replace("\n-", "\n")[1:], added_count=added.count("\n"))
        for removed, added in _CHANGE.findall(text)
    )


def updated(path: str, hunks: tuple[Hunk, ...], moved_to: str | None) -> Edit:
    return Edit(moved_to, hunks, renamed_from=path) if moved_to else Edit(path, hunks)


def from_patch(patch: str, roots: Roots, cwd: str | None = None) -> Iterator[Edit]:
    """The edits in the `*** Begin Patch` format of Codex and opencode."""
    parts = _PATCH_FILE.split(patch)[1:]
    for kind, name, target, body in zip(*(parts[offset::4] for offset in range(4)), strict=True):
        if (path := roots.relative(name.strip(), cwd)) is None:
            continue
        hunks = diff_hunks(body)
        if kind == "Update":
            yield updated(path, hunks, roots.relative((target or "").strip(), cwd))
        else:
            yield Edit(path, hunks, created=kind == "Add", deleted=kind == "Delete")


def _lines(text: str) -> list[str]:
    return text.replace("\r\n", "\n").removesuffix("\n").split("\n") if text else []


def _shared(one: list[str], other: list[str]) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((index for index, (left, right) in pairs if left != right), min(len(one), len(other)))
