"""Rules that tie a duty to a change of some files, in any word order.

The files must be named exactly, as any further word may narrow the change. The duty may be worded at will.
"""

from hypodb.checks.compiler import lexicon, spans
from hypodb.checks.compiler.clauses import STRONG_CONDITION
from hypodb.checks.compiler.exceptions import without_exceptions
from hypodb.checks.compiler.text import SPAN, Text, cut, has, rx, spelt

_FILES = (
    rf"(?:the |any |an? )?(?:(?:files?|anything|templates?|workflows?|docs) (?:in|under) )?{SPAN}(?: (?:or"
    rf"|and) {SPAN})*"
    rf"(?: files?| folder| directory)?|(?:any |an? )?{lexicon.LANGUAGE} (?:files?|code|sources?)"
)
_WHEN = r"(?:when(?:ever)?|if|once|after|(?:each|any|every) time)"
_EDIT = r"(?:edit|chang|modif|touch|updat)(?:e|y|ed|ied|ing|ying)?"
_CAUSES = (
    rf"\b{_WHEN} (?:you )?(?:have |are going to )?{_EDIT} (?P<files>{_FILES})",
    rf"\b{_WHEN} (?P<files>{_FILES}) (?:changes?|(?:is|are|was|gets|has been) {_EDIT}|does|is(?=$|\.))",
    r"(?:^|(?<=[.:] )|\b(?:after|leave|with) )(?:an? |any |every |each |all |code |source )?(?:change|edit"
    r"|modification)s? "
    rf"(?:to|in|under|of) (?P<files>{_FILES})",
    rf"\ban? (?:pr|commit|change) that (?:touches|changes|modifies) (?P<files>{_FILES})",
    rf"^{_EDIT} (?P<files>{_FILES})(?= (?:→|->|means|requires))",
    rf"^(?P<files>{_FILES}) {_EDIT}(?= (?:→|->))",
    rf"\b(?:anyone|whoever) {_EDIT}s? (?P<files>{_FILES})",
    rf"\b(?:before|prior to) (?:you )?{_EDIT} (?P<files>{_FILES})",
)
_ENDS = (
    r"(?=$|[.,:]| (?:→|->|must|should|ha(?:s|ve)|needs?|always|is|are|requires?|(?:re-?)?run|without|but not"
    r"|means|also|start)\b| →| ->| \()"
)
_RUNS = (
    r"\b(?:re-?)?run(?:ning)?\b|\b(?:followed by|(?:validated|checked|verified|(?:format|lint|build) (?:it"
    r"|them)) with)\b"
)
_CHANGES = (
    r"\b(?:updat|chang|edit|modif|bump|reflect|mirror|accompan)\w*|\bin sync\b|\bbut not\b|\bnew entry\b"
    r"|\b(?:note|record|document) it\b"
)
_OBLIGES = (
    r"\b(?:must|should|ha(?:s|ve) to|needs?|requires?|incomplete without|rejected|means|also updates|start with)\b"
    r"|(?:^|[.,:>→] )(?:also |then |always |first )*(?:update|edit|modify|bump|change|run|re-?run|read|format|lint"
    r"|build|note|record|document|make the same|go through)\b"
)
_DOUBTS = rf"{STRONG_CONDITION}|\b(?:not|never|no|don't|or|for|only|before|automatically|ci|will|runs|to \w+ \w)\b"


def plain_link(text: Text) -> str | None:
    cause = next(filter(None, (rx(pattern + _ENDS).search(text.words) for pattern in _CAUSES)), None)
    if not cause or without_exceptions(text)[0] != text.words:
        return None
    rest = f"{text.words[: cause.start()]} {text.words[cause.end() :]}".strip(" ,")
    # Only the sentence that names the duty matters.
    duty = [part for part in rx(r"(?<=\.) ").split(rest) if has(SPAN, part)]
    if len(duty) != 1:
        return None
    said = rx(r"^never (.*)without running(.*) after it").sub(r"run \1\2", duty[0].strip(" ,"))
    marks = rx(SPAN).findall(said)
    if has(r"\(or ", said):
        return None
    said = cut(r"\([^()]*\)| to match\b| on it\b", said)
    idioms = r"\bincomplete without\b|\bbut not\b|\bwill be rejected\b|\bha(?:s|ve) to\b"
    if has(_DOUBTS, cut(idioms, said)) or not has(_OBLIGES, said):
        return None
    named = [spelt(mark, text.spans) for mark in marks]
    if has(r"\bread(?:ing)?\b|\bgo through\b", said) and len(marks) == 1 and not cause[0].startswith("after"):
        return f"read {marks[0]} before editing {cause['files']}"
    if has(r"^(?:before|prior)", cause[0]):
        return None
    needed = has(rf"\b(?:need|require)s? an? {SPAN}", said) and spans.is_command(named[0])
    if (needed or has(_RUNS, said)) and all(spans.is_command(one) or not spans.is_path(one) for one in named):
        return f"run {' and '.join(marks)} after editing {cause['files']}"
    if has(_CHANGES, said) and len(marks) == 1 and spans.is_path(named[0]):
        return f"update {marks[0]} whenever you change {cause['files']}"
    return None
