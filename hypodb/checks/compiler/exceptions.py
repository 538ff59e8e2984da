"""A rule's exceptions. One that names files goes into the check; any other takes away the orders that it may touch."""

import re

from hypodb.checks.compiler import lexicon, places, spans
from hypodb.checks.compiler.text import SPAN, Text, cut, has, rx, spans_in, spelt

NEGATION = (
    r"(?:never(?: ever)?|do not(?: ever)?|don'?t(?: ever)?|(?:must|should|shall|may|can|will) ?(?:not|never)|mustn't"
    r"|shouldn't|can't|avoid|no|not|refrain from|stop|forbidden|prohibited|banned|ban|forbid|disallow|zero(?= )"
    r"|under no circumstances(?: should you| may you)?|(?:are|is) not (?:allowed|permitted) to"
    r"|(?:are|is) (?:forbidden|prohibited) (?:from|to)|it is (?:forbidden|prohibited) to|stay (?:away from|out of))"
)
_EXCEPTION = (
    r"(?:\b|(?=[.;]))(?:unless|except\b(?! ?:| clause| block| handler| exception| statement|$|\))"
    r"|(?<!/)(?<!and )exceptions?:"
    r"|only exceptions?|the exception (?:is|of)|apart from|other than|excluding"
    r"|(?:is|are|'s|'re) (?:\w+ly )?(?:fine|ok|okay|acceptable|allowed|permitted|exempt|appropriate)"
    r"|fall ?back to|last resort|unavoidable|try to keep|(?:(?<=never )|(?<=not ))autonomously"
    r"|\(use only\b|only (?:if|when|where|as)\b|(?<=- )only (?:modify|edit|change) (?:if|when)\b|[.;] .* only "
    r"(?:for|to|in|within|inside)\b|, use \S+ only (?:for|in|within|inside)\b"
    r"|if [^,.;]{1,40} (?:genuinely|truly|really|absolutely|strictly) (?:necessary|needed|required)"
    r"|if (?:you must|unavoidable|\w*\s?(?:necessary|needed|required))"
    r"|(?:with|without) (?:\w+ ){0,3}(?:approval|permission|consent|asking|request|instruction"
    r"|confirmation|justification|discussion|reason|explanation|being)|skip (?:it |this )?(?:for|if|when)"
    r"|(?:if|when|where) [^,.;]{1,40} (?:needs?|requires?|forces?|demands?) (?:it|one|them)\b"
    r"|\(allowed\b|[.;] (?:suppressions|exceptions) (?:need|require|must)\b"
    r"|(?:either|any) will do|whichever|as (?:they|you) (?:like|please|wish)|another matter|up to you"
    r"|[.;] (?:only (?!use|run|stage|commit|then|humans|(?:an? |the )?\w+ (?:can|may) (?:do that|certify))"
    r"|by that we mean|more precisely|not (?:needed|required))|(?:sole|one) exception|tolerate|fair game|free-form"
    r"|may (?:use|go|call|do)|(?:do|does)(?: not|n't) count|(?:excepted|exempted|aside)(?=$|[.;]|\)\.?$)|not counting"
    r"|(?<=\()not (?:needed|required|necessary)|(?:can|may) (?:lift|waive|override|opt out)|you (?:may"
    r"|can) (?:still )?(?:change|edit|modify|skip) there"
    rf"|[.;] [\w -]+ (?:don't|doesn't|needn't|do not|does not|need not)\.?$|(?<=\()or [a-z][a-z ,]+{SPAN}"
    r"|(?:does not|doesn't) (?:matter|apply)|\bdo(?:es)? not cover this|(?<!not )optional(?=$|[.)]))"
)
_BREAK = r"((?<!e\.g)(?<!i\.e)(?<!etc)(?<!\bvs)[.;] (?![^()]*\)))"
_OWN_ORDER = (
    r"^(?:[\w ]{1,25}: )?(?:(?:do not|don't|never|avoid|always) )?(?:add|create|update|commit|push|open|ask|run|change"
    r"|modify|edit|introduce|install|delete|remove|merge|bump|link|include|mention|document|rebase|squash"
    r"|regenerate)\b"
)
_NEVER_SCORED = (
    r"[.;] (?:merge|revert)(?: (?:and|or) (?:merge|revert))? commits are (?:exempt|excluded)"
    r"| \(excluding [^()]*\bpr (?:ref\w*|number)\)"
)
_FINE = r"(?:fine|ok|okay|allowed)\.?$"
_REFERS_BACK = r"\b(?:it|them|they|this|these|those|one|so|instead|otherwise|exceptions?|also|is|are|skip)\b"


def without_exceptions(text: Text) -> tuple[str, tuple[str, ...]]:
    """The words that no unseen exception touches, and the files that are excepted."""
    words = rx(rf"(?<=runtime dependencies) \(dev[ -]?dep\w+ are \w+\)|{_NEVER_SCORED}").sub(
        "", _without_fallback(text)
    )
    words, excepted = _take_exceptions(words, text.spans)
    pieces = rx(_BREAK).split(words)
    excused = [at for at in range(0, len(pieces), 2) if _has_exception(pieces[at])]
    if not excused:
        return "" if _has_exception(words) else words, excepted
    kept = "".join(pieces[: excused[0]])
    rest = "".join(pieces[excused[0] :])
    return kept if _is_another_matter(rest, kept, text.spans) else "", excepted


def _has_exception(words: str) -> bool:
    return has(_EXCEPTION, cut(r"\bbare except\b|\btry[/ -]except\b|without exception|no exceptions", words))


def _is_another_matter(later: str, earlier: str, held: tuple[str, ...]) -> bool:
    """After a plain order, a second with its own verb and other words keeps its exception to itself."""
    # "`b` is allowed only in ..." restricts something else.
    if (other := rx(rf"({SPAN}) is allowed only\b").match(later)) and not spans.is_path(spelt(other[1], held)):
        return spelt(other[1], held) not in spelt(earlier, held) and not has(r"[.(]", spelt(other[1], held))
    if has(r"\b(?:runtime|production) dep", earlier) and has(rf"^dev(?:elopment)?[ -]?dep\w+ are {_FINE}", later):
        return True
    # That some other command or call is fine takes nothing back.
    fine = rx(rf"({SPAN}(?:(?:,| and| or) {SPAN})*) (?:is|are) {_FINE}").fullmatch(later)
    if fine and has(rf"\b{NEGATION}\b", earlier):
        allowed, banned = spans_in(fine[1], held), spans_in(earlier, held)
        calls = all(
            has(r"^\w+\.\w+(?:\(\))?$", one) and not has(rf"\.(?:{lexicon.FILE_ENDINGS})$", one)
            for one in (*allowed, *banned)
        )
        overlap = any(one in other for one in banned for other in allowed)
        return (calls or all(map(spans.is_command, allowed))) and bool(banned) and not overlap
    own_ban = has(r"^(?:do not|don't|never|no) (?!(?:\w+ )?(?:it|them|this|these|so|need)\b)", later)
    if not (own_ban or (has(_OWN_ORDER, later) and not has(_REFERS_BACK, later))) or has(rf"\b{NEGATION}\b", earlier):
        return False
    stems = [{word[:4] for word in rx(r"[a-z]{4,}").findall(spelt(part, held))} for part in (later, earlier)]
    return not stems[0] & stems[1]


def _without_fallback(text: Text) -> str:
    """In "No A. Use B if needed", the condition is B's, and A stays banned."""
    fallback = (
        rf"(?:[.;]| —| -) (?:use|prefer) ({SPAN})[\w ]{{0,30}} (?:(?:if|when|where) (?:necessary|needed|you must)"
        r"|with an? (?:reason|explanation|justification))"
        r"(?: and narrow[\w ]*)?\.?$"
    )
    found = rx(fallback).search(text.words)
    if not found or not has(rf"\b{NEGATION}\b", text.words[: found.start()]):
        return text.words
    allowed = spans_in(found[1], text.spans)[0]
    is_other = not any(allowed in span or span in allowed for span in spans_in(text.words[: found.start()], text.spans))
    return text.words[: found.start()] if is_other and has(SPAN, text.words[: found.start()]) else text.words


def _take_exceptions(words: str, held: tuple[str, ...]) -> tuple[str, tuple[str, ...]]:
    excepted: list[str] = []

    def take(found: re.Match[str]) -> str:
        phrase = cut(r"\([^()]*\)?|, which .*", found["a"] or found["b"] or found["c"])
        one = places.place(phrase, held)
        if one == places.Place(languages=("markdown",)):
            one = places.Place(("*.md",))
        if one is None or not one.paths:
            return found[0]
        excepted.extend(one.paths)
        return " "

    rest = r"(?:[^.;()]|\([^()]*\))+"
    pattern = (
        rf"[,(—]? ?\b(?:except|unless|excluding|other than|apart from|but not(?= in))(?: for| in| inside| within"
        rf"| under)? (?P<a>{rest})\)?"
        rf"|[;(.—,] ?(?:but )?(?:it's |it is |they are |they're |that's |this is |{SPAN} is )?(?:fine|ok|okay|allowed"
        rf"|acceptable)(?: only)? in (?P<b>{rest})\)?"
        r"|[;(.—,] ?(?P<c>[^.;()—,]+) (?:(?:is|are) (?:exempt|excluded|the exception|allowed to use [^.;()]+)"
        r"|(?:can|may) (?:go|do) without|gets? a pass|may)(?=$|[.;),]| from| and)\)?"
    )
    return rx(pattern).sub(take, words), tuple(excepted)
