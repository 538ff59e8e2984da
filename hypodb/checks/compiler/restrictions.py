"""Words that keep a rule to one part of the project or one case or time: "Billing only:", "In debug mode,".

A check that is the same without them has not heeded them, and so may blame nobody.
"""

from collections.abc import Iterator
from typing import NamedTuple

from hypodb.checks.compiler.text import Text, has, rx, tidy

_SUBPROJECTS = (
    "front-?end|back-?end|module|package|service|app|engine|crate|server|client|ui|ci|site|dashboard|mobile|ios|android"
    "|desktop"
)
_ONLY = rf"(?:[\w-]+ ){{0,2}}(?:{_SUBPROJECTS})[ -]only"
"""After other nouns, "only" more often says what to use: "Standard library only"."""
_PART = (
    rf"(?:(?:[\w-]+ ){{0,2}}(?:{_SUBPROJECTS}|librar(?:y|ies)|layer|plugins?|sdk|cli|api|flows?|pipeline|mode"
    r"|(?:external|release|production|debug|docker) builds?|branch(?:es)?|releases?|hotfix(?:es)?|migrations))"
)
"""After other nouns, "for" more often gives a purpose: "For logging, use ..."."""
_CASE = (
    r"once [^,:.]+ (?:ships|lands)|where(?:ver)? (?!you)[^,:.]+|with (?:the |an? )?[\w-]+ (?:on|enabled|set)|in (?:that"
    r"|such a) case"
    r"|as an? (?:maintainer|reviewer|release manager)|previously|formerly|otherwise|alternatively"
)
_NOT_IN_FORCE = r"outdated|obsolete|future|planned|old rule|myth|anti-?pattern(?=: (?:use|run) )"
_SHAPES = (
    rf"^(?P<words>(?:for|in|inside|within|on|during) (?:the |an? )?{_PART}|{_CASE})[,:] ",
    rf"^(?P<words>only (?:for|in|on) [\w -]+|{_ONLY}|{_PART}[ -]specific|{_NOT_IN_FORCE}): ",
    rf" ?\((?P<words>(?:only )?(?:for|in|on) (?:the )?{_PART}|{_ONLY})\)",
    rf"^[^.;:,—(]+?(?P<words> (?:for|in|inside|on) the {_PART})(?=$|[.;])",
)
RESTRICTING_HEADING = (
    rf"{_ONLY}|(?:old|outdated|obsolete|deprecated|proposed|planned|future) (?:rules|guid\w+|conventions|work)"
    r"|ideas|(?:testing |test )?gaps|missing [\w ]+|nice[ -]to[ -]haves?|not required|(?:ok|okay|allowed"
    r"|fine) without asking"
)
_OF_ALL_WORK = (
    r"\b(?:this|every|each|all|any|new|whole|entire|affected|changed|relevant|appropriate|test|same|current|feature"
    r"|your|strict|http|dev|third-party|external libraries)\b"
)


class Restriction(NamedTuple):
    words: str
    without: Text


def restrictions(text: Text) -> Iterator[Restriction]:
    for found in filter(None, (rx(shape).search(text.words) for shape in _SHAPES)):
        start, end = found.span("words") if found["words"].startswith(" ") else found.span()
        if not has(_OF_ALL_WORK, found["words"]):
            rest = text.words[:start] + text.words[end:]
            yield Restriction(tidy(found["words"]), text._replace(words=rest))
