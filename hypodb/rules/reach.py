"""The folders to which the opening of a file says that its rules apply."""

import re
from collections.abc import Sequence

_OPENING_LINES = 12
_STATES = re.compile(
    r"(?i)(?:^|(?<=\. ))(?:(?:these|the following) (?:rules|guidelines|conventions) (?:only )?(?:apply|govern)\b"
    r"|\W*(?:path scope|applies to)\W*:)((?:[^.`]|`[^`]*`)*)"
)


def stated_reach(lines: Sequence[str]) -> tuple[str, ...]:
    """Clients load such a file everywhere, so this limits its checks and not its scope."""
    opening = "\n".join(line[:500] for line in lines[:_OPENING_LINES]).partition("\n## ")[0]
    for paragraph in opening.split("\n\n"):
        found = _STATES.search(" ".join(paragraph.split()))
        if not found or re.search(r"\b(?:not|except|outside|including|also)\b", found[1]):
            continue
        names = re.findall(r"`([^`]+)`", found[1])
        if all(re.fullmatch(r"[\w.-]+(?:/[\w.-]+)*/(?:\*\*)?|[a-z]+(?:-[a-z]+)+", name) for name in names):
            return tuple(f"{name.rstrip('/*')}/" for name in names)
    return ()
