"""Questions about one edit that several kinds of check ask."""

import re

from hypodb.checks import files
from hypodb.episodes.episode import Edit

_COMMENT_LINE = r"(?m)^[ \t]*(?:#(?!\[|include|define)|//|/\*|\* |\*/).*$"


def is_handwritten(edit: Edit) -> bool:
    """Not generated or vendored. It loads the file to see its header, so ask last."""
    if files.is_machine_made(edit):
        return False
    if edit.versions is None or edit.created:
        return not files.has_generated_header(edit.added)
    return not files.has_generated_header(edit.versions().after)


def changes_code(edit: Edit) -> bool:
    """More than comments and layout changed."""
    added, removed = ("".join(re.sub(_COMMENT_LINE, "", side).split()) for side in (edit.added, edit.removed))
    return added != removed or not edit.hunks
