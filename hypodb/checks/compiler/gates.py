"""Rules that tie checks or reading to a moment of all work, in any word order.

The moment must be named exactly, as a further word may narrow it. What is said of the checks may be worded at will, as
long as nothing makes them conditional or someone else's.
"""

from hypodb.checks.compiler import spans
from hypodb.checks.compiler.chores import is_verification
from hypodb.checks.compiler.exceptions import without_exceptions
from hypodb.checks.compiler.text import SPAN, Text, cut, has, rx, spans_in, spelt, tidy

_WORK = r"(?: (?:any |your |the |all )?(?:code changes|changes|code|work))?"
_MOMENTS = {
    "before committing": rf"(?:before|prior to) (?:you |each |every |any )?commit(?:t?ing|s)?{_WORK}",
    "before pushing": rf"(?:before|prior to) (?:you |each |every |any )?push(?:ing)?{_WORK}",
    "before opening a pr": (
        r"(?:before|prior to) (?:you )?(?:open|creat|submitt?|rais)(?:e|ing)? (?:a |any |the |your )?"
        r"(?:prs?|pull requests?)"
    ),
    "after editing": (
        r"after (?:making |completing |finishing )?(?:(?:any|every|each|all|your|set of) )*(?:code )?"
        r"(?:changes?|edits?|modifications?|tasks?)|after (?:editing|modifying|changing) (?:any )?(?:files|code)"
        r"|before (?:you )?(?:finish(?:ing)?|final|hand(?:ing)?[ -]?off|(?:consider|mark|declar|call)\w* (?:the |a )?"
        r"(?:work|task|change) (?:as )?(?:complete|done))(?: for code changes)?"
    ),
}
_ENDS = r"(?=$|[.,:;(]| \(| (?:and|or|to (?:ensure|avoid|catch|verify|keep|make sure)|—|-|run|always|you)\b| [—-] )"
_START_OF_WORK = (
    r"(?:before|prior to) (?:[a-z]+(?: an? [a-z]+)? or )?(?:working (?:on|in) this (?:repo(?:sitory)?|project|codebase)"
    r"|(?:generating|writing) (?:any )?code|contributing(?: with ai assistance)?|changing anything|starting(?: work)?)"
)
_WHY_TO_READ = r"(?: to (?:understand|learn)(?: [a-z]+){0,6}? (?:the|this) (?:codebase|project|repo(?:sitory)?))?"
_ORDERS = (
    r"^(?:[\w ]{1,40}: )?(?:(?:always|please|you must|you should) )*(?:run|execute|use|ensure|make sure|verify)\b"
    rf"|^(?:all )?code (?:must|should) be\b|^(?:{SPAN}|, | and )+ — run\b"
)
"""It speaks to the reader, and of nobody else."""
_DOUBTS = (
    r"\b(?:if|when|whenever|where|while|unless|only|optional\w*|not|never|no|don't|without|automatic\w*|runs|ran|will"
    r"|may|can|could|consider|ask|offer|tell|user|humans?|maintainers?|recommend\w*|suggest\w*|skip|instead|prefer\w*"
    r"|depending|ideal\w*|example|e\.g|such as|like|large|major|significant|refactor\w*|releas\w+|for (?!changes))\b"
)
_GLOSSES = (
    r"\([^()]*\)|\bfor (?:every|each|all|the) (?:language|files?|code|packages?) (?:that )?you \w+"
    r"|\bto (?:ensure|avoid|catch|verify|keep|make sure|format|check)\b[^:.;]*"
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


def plain_gate(text: Text) -> str | None:
    """The rule as "run A before committing", or as "read A before starting"."""
    if without_exceptions(text)[0] != text.words:
        return None
    sentences = rx(r"(?<!e\.g)\. ").split(text.words.rstrip("."))
    # A sentence before it may say for which work it is, and one after it may take it back.
    if any(has(_DOUBTS, one) for one in sentences[1:]):
        return None
    return _to_run(sentences[0], text) or _to_read(sentences[0], text)


def _to_run(said: str, text: Text) -> str | None:
    moments = [name for name, pattern in _MOMENTS.items() if has(rf"\b(?:{pattern}){_ENDS}", said)]
    rest = said
    for pattern in _MOMENTS.values():
        rest = rx(rf"\b(?:{pattern}){_ENDS}").sub(" ", rest)
    # A command with a condition of its own is left out.
    rest = rx(rf"{SPAN} \((?:if|when|only|optional)\b[^()]*\)").sub("", rest)
    if not moments or has(_DOUBTS, " ".join(rx(r"\(([^()]*)\)").findall(rest))):
        return None
    if has(r"\b(?:hooks?|ci) (?:will|runs?)\b", rest):
        return None
    rest = cut(_GLOSSES, rest)
    if has(_DOUBTS + r"|\b(?:before|after|in|under|inside|on)\b", rest) or not (has(_ORDERS, rest) or _is_a_list(rest)):
        return None
    marks = rx(SPAN).findall(rest)
    if not marks:
        return _kinds(rest, moments[0])
    named = spans_in(rest, text.spans)
    if not all(map(spans.is_command, named)) or not any(map(is_verification, named)):
        return None
    checks = [mark for mark in marks if is_verification(spelt(mark, text.spans))]
    return _order(checks, rest, moments[0])


def _order(checks: list[str], rest: str, moment: str) -> str:
    joint = " or " if has(r" or |relevant|appropriate", rest) else " and "
    return f"run {joint.join(checks)} {moment}"


def _is_a_list(rest: str) -> bool:
    return not cut(rf"{SPAN}|→|->|\b(?:and|then|during work)\b|[,:]", rest)


def _kinds(rest: str, moment: str) -> str | None:
    kinds = [name for name, pattern in _KINDS.items() if has(pattern, rest)]
    if not kinds or cut("|".join((*_KINDS.values(), _ONLY_KINDS)), rest):
        return None
    return _order(kinds, rest, moment)


def _to_read(said: str, text: Text) -> str | None:
    rest = rx(rf"\b{_START_OF_WORK}{_ENDS}").sub(" ", said)
    order = rf"(?:[a-z ]+: )?,? ?(?:always |you must |please )?read(?: and follow)?(?: the)? ({SPAN}){_WHY_TO_READ}"
    found = rx(order).fullmatch(tidy(rest)) if rest != said and not has(_DOUBTS, rest) else None
    return f"read {found[1]} before starting" if found and spans.is_path(spelt(found[1], text.spans)) else None
