"""Questions about one edit that several kinds of check ask."""

import re

from hypodb.checks import files
from hypodb.checks.code.source import source
from hypodb.episodes.episode import Edit

_COMMENT_LINE = r"(?m)^[ \t]*(?:#(?!\[|include|define)|//|/\*|\* |\*/).*$"


def is_handwritten(edit: Edit) -> bool:
    """Not generated or vendored. It loads the file to see its header, so ask last."""
    if files.is_machine_made(edit):
        return False
    if edit.versions is None or edit.created:
        return not files.has_generated_header(edit.added)
    return not files.has_generated_header(edit.versions().after)


def changes_behaviour(edit: Edit) -> bool:
    """More than comments and the text of strings, docstrings among them, changed. It parses the whole file."""
    if edit.versions is None or not files.is_code(edit.path):
        return True
    before, after = (re.sub(r"""[\s'"]+""", "", source(edit.path, side, True).code) for side in edit.versions())
    return before != after


def changes_code(edit: Edit) -> bool:
    """More than comments and layout changed."""
    added, removed = ("".join(re.sub(_COMMENT_LINE, "", side).split()) for side in (edit.added, edit.removed))
    return added != removed or not edit.hunks
