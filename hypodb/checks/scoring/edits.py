"""Questions about one edit that several kinds of check ask."""

import re
from functools import lru_cache

from hypodb.checks import files
from hypodb.episodes.episode import Edit

_COMMENT_LINE = r"(?m)^[ \t]*(?:#(?!\[|include|define)|//|/\*|\* |\*/).*$"
_MACHINE_REMARK = (
    r"(?im)^[ \t]*(?:#|//|/?\*|<!--|--|\"\"\").{0,200}(?:generat(?:ed|or)|codegen|do not (?:edit|modify))"
    r"|\A/\* [et]slint[-:]disable \*/"
)
_LOGIC = r"\b(?:def|func?|fn|function|class|if|unless|for|foreach|while|match|switch|when|try|return)\b|=>|\) ?\{"
_STEP = (
    r"\b(?:def|func?|fn|function|if|elif|unless|for|foreach|while|switch|case|try|return|raise|throw|await|and|or)\b"
    r"|&&|\|\||=> [{(]"
)
_STRING = r"""'[^'\n]{0,500}'|"[^"\n]{0,500}\""""
_FOR_READERS = r"(?m)^[ \t]*(?:///|//!|/\*\*|\* \w|#' |\"\"\"|:param )|\b(?:help|[Dd]escription|[Uu]sage|about) ?[=:(]"
_LONG_LINE, _LONGEST_LINE = 1000, 20_000
_PACKED = 20
"""Characters to each space, which no code has that a person wrote."""
_MOSTLY = 10
_MUCH, _OPENING = 10, 20_000
"""So many functions, branches and exits, in so many characters."""
_is_generated = lru_cache(maxsize=1024)(files.has_generated_header)


def is_handwritten(edit: Edit) -> bool:
    """Not generated, vendored or minified. It loads the file to see its header, so ask last."""
    return not files.is_machine_made(edit) and not _is_minified(edit) and not _is_generated(edit.opening)


def _is_minified(edit: Edit) -> bool:
    """Each finding costs the length of its line, so one such file could stall a run."""
    if len(edit.added) <= _LONG_LINE:
        return False
    packed = edit.path.endswith((".js", ".css")) and edit.added.count(" ") * _PACKED < len(edit.added)
    return edit.longest_line > (_LONG_LINE if packed else _LONGEST_LINE)


def may_be_generated(edit: Edit) -> bool:
    """By any sign but the name of its folder. A kind of file that has no comments could not say so."""
    if edit.generated or edit.opaque or files.has_tools_name(edit.path) or not files.takes_comments(edit.path):
        return True
    sides = edit.versions() if edit.versions else (edit.removed, edit.added)
    return any(files.has_generated_header(side) or re.search(_MACHINE_REMARK, side[:1500]) for side in sides)


def changes_behaviour(edit: Edit) -> bool:
    """More than comments and the text of strings, docstrings among them, changed. It parses the whole file."""
    from hypodb.checks.code.source import source

    if edit.versions is None or not files.is_code(edit.path):
        return True
    before, after = (re.sub(r"""[\s'"]+""", "", source(edit.path, side, True).code) for side in edit.versions())
    return before != after


def adds_logic(edit: Edit) -> bool:
    """A new file, a definition or a branch, as against more data."""
    return edit.created or bool(re.search(_LOGIC, _bare(edit.added)))


@lru_cache(maxsize=256)
def logic_gained(edit: Edit) -> int:
    """How many more functions, branches and exits the file has."""
    return _steps(edit.added) - _steps(edit.removed)


def has_much_logic(edit: Edit) -> bool:
    """In the file as it was. It loads that, so ask last."""
    return not edit.created and bool(edit.versions) and _steps(edit.whole(new=False)[:_OPENING]) >= _MUCH


def _steps(code: str) -> int:
    return len(re.findall(_STEP, _bare(code)))


def _bare(code: str) -> str:
    return re.sub(f"{_COMMENT_LINE}|{_STRING}", "", code)


def mostly_removes(edit: Edit) -> bool:
    return len(edit.removed) > _MOSTLY * len(edit.added)


def documents(edit: Edit) -> bool:
    """It adds to a doc comment or a help text."""
    return files.is_product(edit.path) and bool(re.search(_FOR_READERS, edit.added))


def changes_code(edit: Edit) -> bool:
    """More than comments and layout changed."""
    added, removed = ("".join(re.sub(_COMMENT_LINE, "", side).split()) for side in (edit.added, edit.removed))
    return added != removed or not edit.hunks
