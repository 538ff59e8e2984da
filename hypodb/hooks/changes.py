"""Edits, from a file's text before and after."""

import os

from hypodb.episodes.episode import Edit, Hunk, Versions
from hypodb.hooks.location import read_bytes

LARGEST_FILE = 1 << 20
UNSEEN = "\0"
"""Stands for the text of a file that is binary or very large."""

_LONGEST_DIFF = 3000


def text_at(root: str, path: str) -> str | None:
    """None where there is no such file."""
    try:
        if os.lstat(f"{root}/{path}").st_size > LARGEST_FILE:
            return UNSEEN
        data = read_bytes(root, path)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError:
        return UNSEEN
    return UNSEEN if data is None or b"\0" in data else data.decode(errors="replace").replace("\r\n", "\n")


def edit_between(path: str, before: str | None, after: str | None, renamed_from: str | None = None) -> Edit:
    versions = Versions(before or "", after or "")
    opaque = UNSEEN in versions
    return Edit(
        path,
        () if opaque else hunks_between(*versions),
        created=before is None,
        deleted=after is None,
        renamed_from=renamed_from,
        opaque=opaque,
        versions=None if opaque else lambda: versions,
    )


def hunks_between(before: str, after: str) -> tuple[Hunk, ...]:
    old, new = (text.removesuffix("\n").split("\n") if text else [] for text in (before, after))
    # Most edits touch one place, so setting the common ends aside leaves little to compare.
    start = _shared(old, new)
    end = _shared(old[start:][::-1], new[start:][::-1])
    old, new = old[start : len(old) - end], new[start : len(new) - end]
    spans = [(0, len(old), 0, len(new))] if old or new else []
    if old and new and len(old) + len(new) > 2:
        from difflib import SequenceMatcher

        matcher = SequenceMatcher(None, old, new, autojunk=len(new) > _LONGEST_DIFF)
        spans = [code[1:] for code in matcher.get_opcodes() if code[0] != "equal"]
    return tuple(Hunk("\n".join(new[c:d]), "\n".join(old[a:b]), start + c + 1, d - c) for a, b, c, d in spans)


def _shared(old: list[str], new: list[str]) -> int:
    shortest = min(len(old), len(new))
    return next((at for at in range(shortest) if old[at] != new[at]), shortest)
