"""Rules that tie checks or reading to a moment, in any word order.

The moment must be named exactly, as a further word may narrow it. What is said of the checks may be worded at will, as
long as nothing makes them conditional or someone else's.
"""

from itertools import pairwise
from typing import NamedTuple

from hypodb.checks.compiler import moments, spans
from hypodb.checks.compiler.chores import is_verification
from hypodb.checks.compiler.clauses import Clause
from hypodb.checks.compiler.exceptions import without_exceptions
from hypodb.checks.compiler.places import Place
from hypodb.checks.compiler.rewordings import reworded
from hypodb.checks.compiler.text import SPAN, Text, cut, has, rx, spans_in, spelt, tidy

_MOMENTS = {
    "before-commit": "before committing",
    "before-push": "before pushing",
    "before-pull-request": "before opening a pr",
    "after-edit": "after editing",
}
"""The earliest first, as work that was checked by then was checked by the later ones too."""
_OPENS = r"\b(?:before|prior to|after|whenever|when|if)\b"
_ENDS = (
    r"$|[,:;(]|\.(?= |$)| (?=\(|(?:and|or|to (?:ensure|avoid|catch|verify|keep|make sure|(?:re)?format)|run|always"
    r"|you (?:must|should)|for code changes)\b|[—-] |→|->)"
)
_LONGEST_MOMENT = 120
_START_OF_WORK = (
    r"(?:before|prior to) (?:[a-z]+(?: an? [a-z]+)? or )?(?:working (?:on|in) this (?:repo(?:sitory)?|project|codebase)"
    r"|(?:generating|writing) (?:any )?code|contributing(?: with ai assistance)?|changing anything|starting(?: work)?"
    r"|making (?:any )?changes)"
)
_WHY_TO_READ = r"(?: to (?:understand|learn)(?: [a-z]+){0,6}? (?:the|this) (?:codebase|project|repo(?:sitory)?))?"
_ORDERS = (
    r"^(?:[\w -]{1,40}: )?(?:(?:always|please|you must|you should|(?:every |each )?agents? must) )*(?:(?:re-?)?run"
    r"|execute|use|ensure|make sure|verify|regenerate|rebuild)\b|\bwhich you (?:must|should) run\b"
    rf"|^(?:all )?code (?:must|should) be\b|^(?:{SPAN}|, | and )+ (?:— run|(?:must|should) (?:be run|pass))\b"
    r"|^[a-z ]+ \((?:always |must )?run ?\):|^required\b"
)
"""It speaks to the reader, and of nobody else."""
_DOUBTS = (
    r"\b(?:if|when|whenever|where|while|unless|only|optional\w*|not|never|no|don't|without|automatic\w*|runs|ran|will"
    r"|may|can|could|consider|ask|offer|tell|user|humans?|maintainers?|recommend\w*|suggest\w*|skip|instead|prefer\w*"
    r"|depending|ideal\w*|example|e\.g|such as|like|large|major|significant|refactor\w*|releas\w+"
    r"|for (?!(?:code )?changes))\b"
)
_GLOSSES = (
    r"\((?!(?:always |must )?run ?\))[^()]*\)|\bfor (?:every|each|all|the) (?:language|files?|code|packages?|modules?)"
    r" (?:that )?you \w+|\bto (?:ensure|avoid|catch|verify|keep|make sure|(?:re)?format|check)\b[^:.;]*"
    r"|\bso\b[^:]*|\bor (?:else )?(?:the |your )?(?:ci|build|pipeline) will fail\b"
    r"|\bfrom the (?:repo\w* |project )?root\b"
    r"|, (?:and |then )?(?:the )?(?:targeted|relevant|focused) tests?\b[a-z ]*(?=,|$)"
    rf"|(?<={SPAN})(?::| —| -) (?!run\b)(?:(?!\b(?:if|when|only|unless|optional)\b)[a-z ])+$"
)
_KINDS = {
    "format": r"\bformat(?:ting|ters?|ted)\b",
    "lint": r"\blint(?:ing|ers?|ed)?\b",
    "tests": r"\btests?\b",
    "typecheck": r"\btype[ -]?check(?:s|ing|er)?\b",
}
_ONLY_KINDS = (
    r"[,/:]|\b(?:always|run|the|all|and|or|code|should|must|be|relevant|smallest|appropriate|checks?|commands|you"
    r"|single|first|locally)\b"
)


class _Due(NamedTuple):
    words: str
    moment: moments.Moment


def plain_gate(text: Text) -> str | None:
    """The rule as "run A before committing", or as "read A before starting"."""
    if not has(_OPENS, text.words) or without_exceptions(text)[0] != text.words:
        return None
    sentences = rx(r"(?<!e\.g)\. ").split(text.words.rstrip("."))
    # A sentence before it may say for which work it is, and one after it may take it back.
    if any(has(_DOUBTS, one) for one in sentences[1:]):
        return None
    return _to_run(sentences[0], text) or _to_read(sentences[0], text)


def _to_run(said: str, text: Text) -> str | None:
    # A command with a condition of its own is left out.
    dues, rest = _take_moments(rx(rf"{SPAN} \((?:if|when|only|optional)\b[^()]*\)").sub("", reworded(said)), text)
    moment = _one_moment(dues)
    if not moment or has(_DOUBTS, " ".join(rx(r"\(([^()]*)\)").findall(rest))):
        return None
    if has(r"\b(?:hooks?|ci) (?:will|runs?)\b(?! fail)", rest):
        return None
    rest = cut(r"^[:, ]*(?:[—-] |→|->)", cut(_GLOSSES, rest))
    if has(_DOUBTS + r"|\b(?:before|after|in|under|inside|on)\b", rest) or not (has(_ORDERS, rest) or _is_a_list(rest)):
        return None
    # To use a tool while writing is not to run it.
    if has(r"^(?:when|if)", moment) and has(r"\buse\b", rest):
        return None
    # What a colon introduces is the command, and what stands before it only its name.
    marks = rx(SPAN).findall(rest.rpartition(": ")[2]) if has(rf"^[^:]*{SPAN} [a-z ]+: {SPAN}$", rest) else []
    marks = marks or rx(SPAN).findall(rest)
    if not marks:
        return _kinds(rest, moment)
    if not all(map(spans.is_command, spans_in("".join(marks), text.spans))):
        return None
    # Among commands for all work, any that is no check may be there for some work only.
    placed = any(due.moment.place != Place() for due in dues)
    checks = [mark for mark in marks if placed or is_verification(spelt(mark, text.spans))]
    return _order(checks, rest, moment) if checks else None


def _take_moments(said: str, text: Text) -> tuple[list[_Due], str]:
    """Each phrase that is a moment and nothing else, and the words that are left."""
    dues: list[_Due] = []
    cuts: list[int] = []
    at = 0
    while opener := rx(_OPENS).search(said, at):
        at = opener.end()
        if due := _moment_at(said[opener.start() :], text):
            dues.append(due)
            said, at = f"{said[: opener.start()]} {said[opener.start() + len(due.words) :].lstrip(',')}", opener.start()
            cuts.append(at)
    # In "run A after editing and B before pushing", each command has a moment of its own.
    pieces = (said[start:end] for start, end in pairwise((0, *cuts, len(said))))
    several = len(dues) > 1 and sum(any(map(spans.is_command, spans_in(one, text.spans))) for one in pieces) > 1
    return [] if several else dues, tidy(said)


def _moment_at(said: str, text: Text) -> _Due | None:
    ends = [found.start() for found in rx(_ENDS).finditer(said) if found.start() <= _LONGEST_MOMENT]
    for words in (said[:end] for end in reversed(ends)):
        commands = any(map(spans.is_command, spans_in(words, text.spans)))
        if commands or has(r"[:(]| [—-] |\b(?:run|always|regenerate)\b", words):
            continue
        if (found := moments.moment(Clause(words, text.spans))) and found.when and not found.rest:
            return _Due(words, found)
    return None


def _one_moment(dues: list[_Due]) -> str:
    """A heading and the rule below it may each give one. Empty where they cannot be joined."""
    whens = {when for due in dues for when in due.moment.when}
    placed = [due.words for due in dues if due.moment.place not in (Place(), Place(("<code>",)))]
    if "before-edit" in whens or len(placed) > 1 or not (placed or whens & set(_MOMENTS)):
        return ""
    earliest = next((words for when, words in _MOMENTS.items() if when in whens), "")
    if not placed:
        return earliest
    return f"{earliest} {placed[0]}" if earliest.startswith("before") and not has("^before", placed[0]) else placed[0]


def _order(checks: list[str], rest: str, moment: str) -> str:
    joint = " or " if has(r" or |relevant|appropriate", rest) else " and "
    return f"run {joint.join(checks)} {moment}"


def _is_a_list(rest: str) -> bool:
    return not cut(rf"{SPAN}|→|->|\b(?:and|then|during work)\b|[,:+]", rest)


def _kinds(rest: str, moment: str) -> str | None:
    kinds = [name for name, pattern in _KINDS.items() if has(pattern, rest)]
    if not kinds or cut("|".join((*_KINDS.values(), _ONLY_KINDS)), rest):
        return None
    return _order(kinds, rest, moment)


def _to_read(said: str, text: Text) -> str | None:
    rest = rx(rf"\b{_START_OF_WORK}(?={_ENDS})").sub(" ", said)
    order = (
        r"(?:[a-z ]+: ?)?,? ?(?:always |you must |please |\w+ly )?read(?: and follow)?(?: the)? "
        rf"({SPAN}(?:(?:,| and|, and) {SPAN})*){_WHY_TO_READ}"
    )
    found = rx(order).fullmatch(tidy(rest)) if rest != said and not has(_DOUBTS, rest) else None
    files = spans_in(found[1], text.spans) if found else []
    return f"read {found[1]} before starting" if found and all(map(spans.is_path, files)) else None
