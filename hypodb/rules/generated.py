"""Paths that one line of a file protects, and another says that a tool writes."""

import re
from collections.abc import Iterable, Set
from dataclasses import replace

from hypodb.checks import kinds
from hypodb.checks.kinds import Check

_IS_GENERATED = re.compile(
    r"(?i)(?<![\w./-])(?P<path>[\w.-]+/(?:[\w./-]*)|[\w-]+\.\w+)[`*]{0,3}(?: (?:directory|folder|files?))?"
    r"(?::| [—–-]| is| are| \(| \|)[ `*]*(?:(?!not\b|never\b|from\b|for\b|of\b|to\b)[a-z]+ ){0,3}(?:auto-?)?generated\b"
)
_LONGEST = 400


def generated_paths(lines: Iterable[str]) -> frozenset[str]:
    telling = (line[:_LONGEST] for line in lines if "enerated" in line)
    return frozenset(found["path"].strip("/") for line in telling for found in _IS_GENERATED.finditer(line))


def leaving_to_tools(check: Check, generated: Set[str]) -> Check:
    """What a tool writes changes whenever it runs, so only an edit by hand breaks the rule."""
    if isinstance(check, kinds.All):
        return replace(check, checks=tuple(leaving_to_tools(part, generated) for part in check.checks))
    if not isinstance(check, kinds.ProtectedPath) or check.action != "change":
        return check
    return replace(check, action="hand-edit") if all(path.strip("/") in generated for path in check.paths) else check
