"""Orders to tell users of a change that faces them, in the changelog or the documentation.

Which changes face users takes judgement. One that calls itself breaking surely does, so only that is an occasion, and
the rule may name any further cases beside it.
"""

from hypodb.checks import files
from hypodb.checks.compiler import spans
from hypodb.checks.compiler.clauses import STRONG_CONDITION
from hypodb.checks.compiler.exceptions import NEGATION
from hypodb.checks.compiler.pairing import ELSEWHERE
from hypodb.checks.compiler.text import SPAN, Text, cut, has, rx, spans_in, spelt
from hypodb.checks.kinds import Check, PairedPaths

_LEAD = (
    r"(?:(?:an?|the|any|all|every|each|your|you|it|its|of|to|with|that(?= (?:ha|is|are|affect|alter|chang))"
    r"|which|has|have|is|are|pr|code|existing"
    r"|runtime|observable|public|documented|make|making|chang(?:es?|ing)|modif(?:y|ying|ications)|affects?|alters?"
    r"|adds?|adding|removing|or|introduc(?:es?|ing)),? )*"
)
_FACING = r"(?:user[ -](?:facing|visible)|breaking|notable|noteworthy|public apis?|behaviou?r(?:al)?)"
_THING = r"(?: (?:changes?|behaviou?r|api|prs?|effects|functionality|surface|of existing functionality))*"
_LISTED = r"(?:[\w -]{1,30}, ){0,4}(?:(?:[\w -]{1,30} )?or )?"
"""Other cases, which stand before it in a list."""
_CASE = rf"{_LEAD}{_FACING}{_THING}"
_DUTY = (
    r"(?:(?:always|also|please|you|must|should|agents|ai) )*(?:update|add|create|include|write|document|sync"
    r"|synchroni[sz]e|record)\b"
)
_OWED = r"(?:must|should|needs?|requires?)\b"
_WHEN = r"(?:for|when|whenever|if|after|on)"
_MORE_CASES = r"(?:(?:,| or) (?:(?!\b(?:in|of|on|to|for|that|when|if)\b)[\w ,/-])*?)?(?: change[sd]?| shifts)?"
_LABEL = r"^(?:before (?:submitting|opening a pr|committing), |[\w -]*(?:docs|documentation|changelog)[\w ]*: )"
_SHAPES = (
    rf"(?P<duty>{_DUTY}.*?|(?:docs|documentation|changelog|readme|{SPAN}) updated) {_WHEN} {_LISTED}{_CASE}"
    rf"{_MORE_CASES}(?: in the same (?:pr|change|commit))?(?:: .*)?",
    rf"{_WHEN} {_LISTED}{_CASE}{_MORE_CASES}, (?P<duty>{_DUTY}.*)",
    rf"(?=.*\b(?:changes?|prs?) ){_CASE}(?: (?:to|or) {_CASE})* (?P<duty>{_OWED}.*)",
    rf"{_LEAD}changes? (?:to|that) {_CASE}(?: or {_CASE})? (?P<duty>{_OWED}.*)",
)
_CHANGELOG = r"\bchange ?log\b|\bchangesets?\b|\bnews(?: fragment|\.md)"
_DOCS = r"\b(?:docs|documentation|readme)\b"
_WRITES_IT_DOWN = (
    rf"^(?:{_DUTY}|{_OWED}(?: also)?(?: (?:update|add|include|be (?:described|documented|reflected|recorded"
    r"|noted) in))?)"
    r"(?: (?:or update|an?|the|any|in|to|under|of|relevant|affected|appropriate|nearby|corresponding|matching|text"
    r"|files?"
    r"|pages?|page s|guide|migration|published|crate's|section|entry|note|update|towncrier))*"
    rf" (?:\S*(?:{_CHANGELOG}|{_DOCS})|docs/)(?! (?:team|review|approval|label|build|site review))"
    r"|^\S+ updated$"
)
"""The changelog or the documentation is the very object of the order."""
_SOMETHING_ELSE = (
    rf"\b(?:{NEGATION}|if|when|whenever|unless|except|only|where|while|before|after|for|usually|consider|may|optional\w*"
    r"|as (?:needed|applicable|appropriate|necessary|required)|inline|comments?|docstrings?|\w+doc|xml|source|code"
    r"|description|summary|commit messages?"
    r"|label|body|template|footer|trailer|so|because|repo(?:sitory)?|separate|follow-up|link)\b|://|\.com/"
    rf"|\b(?:wiki|on|at|title|tests? or)\b|\bor (?!update\b|(?:the |an? )?(?:{SPAN}|{_DOCS}|{_CHANGELOG}))"
)
"""Words that hedge the duty, or that let it be done where no file of documentation shows it."""


def compile_announcement(text: Text) -> list[Check]:
    if has(r"\([^()]*\bonly\)|\((?:skip|except|not|unless)\b", text.words):
        return []
    first, *rest = rx(r"(?<!e\.g)(?<!etc)[.;] | — | -{1,2} ").split(cut(r"\([^()]*\)", text.words))
    # After a condition or a ban, the next sentence may be about that case alone.
    rest = [] if has(rf"{STRONG_CONDITION}|\b(?:{NEGATION}|for|in)\b|{SPAN}", first) else rest[:1]
    return next(filter(None, (_announced(sentence, text.spans) for sentence in (first, *rest))), [])


def _announced(sentence: str, held: tuple[str, ...]) -> list[Check]:
    unlabelled = cut(_LABEL, sentence)
    found = next(filter(None, (rx(shape).fullmatch(unlabelled) for shape in _SHAPES)), None)
    if not found or has(f"{_SOMETHING_ELSE}|{ELSEWHERE}", found["duty"]):
        return []
    # A breaking change need not add anything.
    if has(r"\b(?:add(?:s|ing)?|introduc\w+) (?:an? |the |any )?public", sentence) and not has(r"\bor ", sentence):
        return []
    duty = spelt(found["duty"], held)
    if not has(_WRITES_IT_DOWN, duty) or has("tests/docs|docs/tests| or --help", duty):
        return []
    sets = ("<changelog>",) * has(_CHANGELOG, duty) + ("<docs>",) * has(_DOCS, duty)
    named = [spans.glob(span) or "" for span in spans_in(found["duty"], held) if spans.is_path(span)]
    # Any one of them will do, as the rule may offer a choice.
    others = tuple(glob for glob in named if glob and not files.matches(sets, glob.replace("*", "x")))
    return [PairedPaths(requires=sets + others, changes=("breaking",))] if sets else []
