"""Rules that tie a duty to a change of some files, in any word order.

The files must be named exactly, as any further word may narrow the change. The duty may be worded at will.
"""

from collections.abc import Iterator
from typing import NamedTuple

from hypodb.checks.compiler import moments, spans
from hypodb.checks.compiler.clauses import STRONG_CONDITION
from hypodb.checks.compiler.exceptions import without_exceptions
from hypodb.checks.compiler.pairing import ELSEWHERE
from hypodb.checks.compiler.places import Place
from hypodb.checks.compiler.text import SPAN, Text, cut, has, rx, spans_in

_WHEN = r"(?:when(?:ever)?|if|once|after|(?:each|any|every) time)"
_EDIT = r"(?:(?:edit|chang|modif|touch|updat|alter)(?:e|y|ed|ied|ing|ying)?|work(?:ing)? (?:on|in|with)|writ(?:e|ing))"
_BESIDE = r"(?:add|creat|remov|delet|mov|renam|read|analyz|plann|review|debugg|implement)(?:e|ing)?"
_OR = r"(?:,? or |, | and |/)"
_EDITS = rf"(?:you(?:'re|'ve| are| have)? )?(?:going to )?(?:{_BESIDE}{_OR})*{_EDIT}(?:{_OR}(?:{_EDIT}|{_BESIDE}))*"
_A_CHANGE = r"(?:(?:an?|any|every|each|all|making|code|source) )*(?:change|edit|modification)s?"
_FILES = r"(?P<files>[^.;]+?)"
_CAUSES = (
    rf"\b(?:{_WHEN}|before|prior to) {_EDITS} {_FILES}",
    rf"(?:^|(?<=[.:] )|\b(?:after|leave|with|for) ){_A_CHANGE} (?:to|in|under|of) {_FILES}",
    rf"\b(?:(?:{_WHEN}|for) )?(?:an? |your )?(?:pr|commit|change)s? (?:that )?"
    rf"(?:touch|change|modifie?)(?:e?s)? {_FILES}",
    rf"\b{_WHEN} {_FILES} (?:changes?|(?:is|are|was|gets|has been) {_EDIT}|does|is(?=$|\.))",
    rf"^(?:for )?{_FILES} (?:changes|edits)(?=,| (?:also )?run| (?:must|should) (?:always )?be followed)",
    rf"^{_EDIT} {_FILES}(?= (?:→|->|means|requires))",
    rf"^{_FILES} {_EDIT}(?= (?:→|->))",
    rf"\b(?:anyone|whoever) {_EDIT}s? {_FILES}",
    rf"^(?:anything|whatever) you {_EDIT} {_FILES}",
)
_VERBS = r"(?:re-?)?run|read|review|consult|update|regenerate|use"
_ENDS = (
    rf"(?=$|[.;:]|,? (?:→|->|(?:you |it )?(?:must|should)|ha(?:s|ve)|needs?|always|is|are|requires?|without"
    rf"|but not|means|also|start|still|first|please|then|{_VERBS}|to (?:verify|check|keep|regenerate))\b"
    r"| →| ->|, [a-z]+ (?:the|it)\b)"
)
_ASIDE = r" — [^—]* —(?= you | it | run | read | update )"
_OPEN_END = r",? or (?:anything|any other|other|whatever)\b.*"
"""The last of several cases, which says nothing of those before it."""
_ALL_WORK = (
    r"^(?:(?:when editing x|before (?:you write any code|starting|reporting work complete|finishing[a-z ]*))[,:] "
    r"|(?!if|when|for|in|on|during|while|after|before)[a-z0-9 -]{1,20}(?::| —) )+"
)
"""An opening that holds for all work, or that only labels the rule."""
_MANNER = (
    r"\([^()]*\)| on it\b| to match\b| in full\b| at least\b| (?:in|from) (?:the )?\S+ directory"
    rf"|(?<={SPAN})(?:,? (?:to|so|and(?: then)?|then) [a-z]{{3}}| for (?!(?:each|every|all|any)\b)[a-z]| —| -|; )"
    r"(?:(?!\b(?:if|when|only|unless)\b).)*$"
)
_GATE = r" before (?:committing|pushing|finishing|building|writing any [\w ]*code)| after changes\b"
_RUNS = (
    r"\b(?:re-?)?run(?:ning)?\b|\b(?:followed by|(?:validated|checked|verified|(?:format|lint|build|validate|check"
    r"|verify|test) (?:it"
    r"|them)) with)\b"
)
_READS = r"\b(?:read(?:ing)?|review|consult|go through)\b"
_CHANGES = (
    r"\b(?:updat|chang|edit|modif|bump|reflect|mirror|accompan)\w*|\bin sync\b|\bbut not\b|\bnew entry\b"
    r"|\b(?:note|record|document) it\b"
)
_OBLIGES = (
    r"\b(?:must|should|ha(?:s|ve) to|needs?|requires?|incomplete without|not (?:complete|done) until|rejected|means"
    r"|also updates|start with)\b"
    r"|(?:^|[.,:>→] )(?:also |then |always |first |still |please )*(?:update|edit|modify|bump|change|run|re-?run|read"
    r"|review|consult|format|lint|build|validate|check|verify|note|record|document|make the same|go through)\b"
)
_IDIOMS = (
    r"\bwith it\b|\bincomplete without\b|\bnot (?:complete|done) until\b|\bbut not\b|\bwill be rejected\b|\bha(?:s"
    r"|ve) to\b"
)
_DOUBTS = (
    rf"{STRONG_CONDITION}|\b(?:not|never|no|don't|or|for|only|before|after|automatically|ci|will|runs|to \w+ \w"
    r"|may|can|consider|offer|ask|relevant|optional\w*)\b"
)


class _Link(NamedTuple):
    files: str
    before: bool
    rest: str
    """The rule without the words that named the change."""


def plain_link(text: Text) -> str | None:
    """The rule as "run A after editing B", "read A before editing B" or "update A whenever you change B"."""
    if without_exceptions(text)[0] != text.words:
        return None
    text = text._replace(words=rx(_ALL_WORK).sub("", rx(_ASIDE).sub(",", text.words)))
    return next(filter(None, (_plain(link, text) for link in _links(text))), None)


def _links(text: Text) -> Iterator[_Link]:
    for found in (one for pattern in _CAUSES for one in rx(pattern + _ENDS).finditer(text.words)):
        if files := _files(found["files"], text):
            rest = f"{text.words[: found.start()]} {text.words[found.end() :].lstrip(',:')}".strip(" ,")
            yield _Link(files, has(r"^(?:before|prior)", found[0]), _without_repeat(rest, text))


def _files(phrase: str, text: Text) -> str:
    phrase = cut(rf"(?<={SPAN}) \([^()]*\)|{_OPEN_END}", phrase)
    return phrase if moments.files_in(phrase, text.spans) not in (None, Place()) else ""


def _without_repeat(rest: str, text: Text) -> str:
    """A heading and the rule below it may both say which change is meant."""
    heading = rx(rf"{_WHEN} {_EDITS} ([^,:]+)[,:]").match(rest)
    return rest[heading.end() :].strip() if heading and _files(heading[1], text) else rest


def _plain(link: _Link, text: Text) -> str | None:
    # Only the sentence that names the duty matters.
    duties = [part for part in rx(r"(?<=\.) ").split(link.rest) if has(SPAN, part)]
    if len(duties) != 1 or has(r"\(or ", duties[0]):
        return None
    said = rx(r"^never (.*)without running(.*) after it").sub(r"run \1\2", duties[0].strip(" ,"))
    said = rx(rf"(?<=[a-z] )\(({SPAN})\)").sub(r"\1", rx(r" \+ ").sub(" and ", said))
    said = cut(_MANNER, cut(_GATE, said))
    marks, named = " and ".join(rx(SPAN).findall(said)), spans_in(said, text.spans)
    if not named or has(_DOUBTS, cut(_IDIOMS, said)) or not has(_OBLIGES, said):
        return None
    if has(_READS, said):
        return f"read {marks} before editing {link.files}" if all(map(spans.is_path, named)) else None
    if link.before:
        return None
    needed = has(rf"\b(?:need|require)s? an? {SPAN}", said) and spans.is_command(named[0])
    if (needed or has(_RUNS, said)) and all(spans.is_command(one) or not spans.is_path(one) for one in named):
        return f"run {marks} after editing {link.files}"
    if has(_CHANGES, said) and not has(ELSEWHERE, said) and _are_all_due(said, named):
        return f"update {marks} whenever you change {link.files}"
    return None


def _are_all_due(said: str, named: list[str]) -> bool:
    """One file, or a plain list of them."""
    return all(map(spans.is_path, named)) and len(rx(rf"{SPAN}(?:(?:,| and|, and) {SPAN})*").findall(said)) == 1
