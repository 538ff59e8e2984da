"""Paths that one line of a file protects, and another says that a tool writes."""

import re
from collections.abc import Iterable, Set
from dataclasses import replace

from hypodb.checks import kinds
from hypodb.checks.kinds import Check

_IS_GENERATED = re.compile(
    r"(?i)[\s|*+`-]{0,12}(?:(?:the|everything in|files in) [*`]{0,3})?(?P<path>[\w.-]+/[\w./-]*|[\w-]+\.\w+)[`*]{0,3}"
    r"(?: (?:directory|folder|files?))?(?::| [—–-]| is| are| \(| \|)[ `*]*"
    r"(?:(?:\w+ (?:version|code|files|copy) )?(?:auto-?|automatically )?generated (?:from|by)|(?:auto-?)?generated)\b"
)
"""A line that opens with a path and says so at once. Later words may only mention what is generated."""
_LONGEST = 400


def generated_paths(lines: Iterable[str]) -> frozenset[str]:
    telling = (_IS_GENERATED.match(line[:_LONGEST]) for line in lines if "enerated" in line)
    return frozenset(found["path"].strip("/") for found in telling if found)


def leaving_to_tools(check: Check, generated: Set[str]) -> Check:
    """What a tool writes changes whenever it runs, so only an edit by hand breaks the rule."""
    if isinstance(check, kinds.All):
        return replace(check, checks=tuple(leaving_to_tools(part, generated) for part in check.checks))
    if not isinstance(check, kinds.ProtectedPath) or check.action != "change":
        return check
    return replace(check, action="hand-edit") if all(path.strip("/") in generated for path in check.paths) else check
