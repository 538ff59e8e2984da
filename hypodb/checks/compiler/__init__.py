"""Compile a rule's text to a check."""

import re

from hypodb.checks.kinds import Check, CommitMessage, ProtectedPath


def compile_check(statement: str, scope: tuple[str, ...] = (), headings: tuple[str, ...] = ()) -> Check | None:
    if re.search(r"(?i)conventional[ -]commit", statement):
        return CommitMessage(require=("<conventional>",), scope=scope)
    if found := re.match(r"(?i)(?:never|do not|don't) (?:edit|modify) `([^` ]+)`\.?$", statement):
        return ProtectedPath(paths=(found[1],), scope=scope)
    return None
