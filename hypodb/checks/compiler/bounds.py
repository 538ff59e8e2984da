"""Where a rule as a whole says that it holds.

Clauses are compiled one at a time, so a folder or a language that stands in another clause, a label or a bracket would
be lost, and the check held against all code.
"""

from collections.abc import Iterator
from dataclasses import replace

from hypodb.checks.compiler import lexicon, places
from hypodb.checks.compiler.places import Place
from hypodb.checks.compiler.text import SPAN, Text, has, rx
from hypodb.checks.kinds import CONTENT, Check

_IN = r"(?:in|inside|within|under)"
_A_SORT = (
    rf"(?:(?:the |all )?(?:tests|test (?:code|files)|(?:library|production) code)|{lexicon.LANGUAGE}(?: code| files)?)"
)
_FILES = rf"(?:{SPAN}(?:(?:,| and| or) {SPAN})*|{_A_SORT})"
_ENDS = r"(?=$|[.,;:)]| [-—]| (?:must|should|may|are|is|needs?)\b)"
_OPENING = r"^(?:(?!\b(?:see|as|since|because)\b| [-—] )[^.;:,()])*?"
"""The rule's first clause. In a later one, a place more often belongs to a reason or a remedy."""
_STATED = (
    # After a folder's name may come what it is, or what it offers to other code.
    rf"^(?:{_IN} |for )?({_FILES})[:,] (?!the |an? |.*(?:\. |\b(?:these|them|this|from|directly)\b))",
    rf"^{_IN} ({_FILES}) ",
    rf"\( ?(?:only (?:{_IN}|for) ({_FILES})|({_FILES}) only|{_IN} ({_A_SORT})) ?\)",
    rf"^(?=use |prefer |max|line|[^.;:,]* only in ){_OPENING}(?<!\beven) in ({_A_SORT})(?:\.?$|[:;,]| [-—] )(?!.*\. )",
    rf"^(?!use |prefer ){_OPENING}\b(?:lines?|code|files?|tests) {_IN} ({_FILES}){_ENDS}",
    rf"{_OPENING} {_IN} ({_FILES}) (?:must|should|may|are|is)\b",
    rf"(?:\b(?:banned|forbidden|not accepted)|\b(?:not|never) {SPAN}) {_IN} ({_FILES})\.?$",
)


def bounded(checks: list[Check], text: Text) -> list[Check]:
    if not any(isinstance(check, CONTENT) for check in checks):
        return checks
    # In "use f-strings, not `.format()`, in tests", both halves give the one ban.
    placed = {replace(one, paths=(), languages=()) for one in checks if one.paths or one.languages}
    placed |= {replace(one, paths=()) for one in checks if one.paths}
    checks = [check for check in checks if check not in placed or not isinstance(check, CONTENT)]
    paths = {path for check in checks for path in (*check.paths, *check.except_paths)}
    has_language = any(check.languages for check in checks)
    for place in _stated(text):
        if place.languages and not has_language:
            return [replace(one, languages=place.languages) if isinstance(one, CONTENT) else one for one in checks]
        if place.paths and not any(glob.rstrip("/") in path for glob in place.paths for path in paths):
            return [found for one in checks for found in _within(one, place)]
    return checks


def _stated(text: Text) -> Iterator[Place]:
    for found in (one for pattern in _STATED for one in rx(pattern).finditer(text.words)):
        place = places.place(next(filter(None, found.groups())), text.spans)
        if place and all(has(r"/$|\*|^<", glob) for glob in place.paths):
            yield place


def _within(check: Check, place: Place) -> Iterator[Check]:
    """A check that has other paths is dropped, as it cannot ask for both."""
    if not isinstance(check, CONTENT):
        yield check
    elif check.paths in ((), ("<code>",)):
        yield replace(check, paths=place.paths)
