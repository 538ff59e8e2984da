"""Shorter readings of a rule that has no check as it stands. Each leaves out only what cannot narrow the rule.

How a duty is to be done, and why, may go: work that leaves it undone has not done it that way either. Nothing that
qualifies a ban may go, as the ban would then be wider than its author's.
"""

from collections.abc import Iterator

from hypodb.checks.compiler.clauses import STRONG_CONDITION
from hypodb.checks.compiler.exceptions import NEGATION, without_exceptions
from hypodb.checks.compiler.text import SPAN, Text, has, rx, tidy

_FOR_ALL_WORK = (
    r"^(?:(?:general|tooling|docs|documentation|workflow|process|conventions?)(?=:)"
    r"|for (?:each|every|any) (?:new )?(?:feature or (?:bug )?fix|change|task)"
    r"|(?:after making changes|when editing x)(?=: (?:after|if you|when you))|for contributors[a-z ]*"
    r"|before (?:considering|marking|calling) (?:the |your )?(?:code|work|a task) (?:complete|done)"
    r"(?=[,:] (?:no |(?:functions|files|nesting) (?:is|are) under ))"
    r"|before editing repository files(?=, run .* after))[,:] "
)
_IN_TESTS = r"^(?:when (?:writing|adding)|if you (?:write|add)) (?:unit |go )?tests[,:] ([^.;—]+)"
_EMPHASIS = (
    r" (?:anywhere|blindly)(?=$|[.;]| —)|\b(?:properly|correctly|carefully|strictly|at least(?= \W)) "
    r"|(?<=read) and follow\b| in full\b| if you(?: have|'ve)? made (?:any )?changes(?=$|[.,;])"
)
_DUTY = r"(?:^|(?<=[.;:,] ))(?:always |you must |must )?"
_MANNER = (
    rf"({_DUTY}(?:write|add|include) (?:\w+ )?tests for [a-z ]+?) "
    rf"(?:using|with|in(?=[^.;]*(?:test|spec|same|{SPAN}))) [^.;]+",
    rf"({_DUTY}read {SPAN}) (?:for|to) (?:(?!\b(?:before|after|first)\b)[^.;])+(?=$|[.;])",
    rf"({_DUTY}(?:re-?)?run (?:the following commands? )?(?:{SPAN} )?)to (?:check|regenerate|rebuild|update|format)\b"
    r"(?:(?!\b(?:before|after)\b)[^.;:])*",
    rf"({SPAN}),? and (?:fix|review|address|resolve|commit) [^.;]*",
    r"(\bheader) with the current year",
    rf"(\bpass(?: {SPAN})?) (?:with \w+ coverage|along with [\w +,]*)",
    rf"((?:update|in|to) {SPAN}) (?:in the (?:repo\w* |project )?root(?: directory)?|with (?:the )?format:? {SPAN}"
    rf"|under {SPAN}(?=$|\.| for| when))",
    rf"(changelog entry [^.;]*) according to (?:the )?existing {SPAN} \w+",
    # Without the comma, "for functions with side effects" says which functions.
    r"(docstrings?(?= with (?:\w+ )?(?:examples|descriptions))|(?:docstrings?|jsdoc) for [a-z ]+(?=,)),?"
    r" with (?!args\b)[a-z ]+(?=$|[.;])",
)
_NARROWS = (
    rf"{STRONG_CONDITION}|\b(?:only|but|unless|except|sometimes|some|specifically|how to \w+ (?:front|back)end)\b"
)
_ANOTHER_ORDER = (
    r"(,? and|,? (?:and )?then) (?:also )?(?:add|augment|include|call out|report|mention|note|paste|summari[sz]e|verify"
    r"|confirm|commit|update|check|inspect|review|document|keep|iterate|the working tree)\b(?! and| or)[^.;]*"
)
_GLOSS = rf"^((?:always )?(?:use|prefer|run) [^:.;]*{SPAN}): (?!{SPAN}(?:$|,| or| and))(.*)"


def trimmed(text: Text) -> Iterator[Text]:
    """Each is the one before it with a little more left out."""
    words = text.words
    steps = (_without_preamble, _without_emphasis, _without_gloss, _without_remarks, _without_manner, _without_sequel)
    for step in steps:
        shorter = step(text._replace(words=words))
        if shorter != words:
            words = shorter
            yield text._replace(words=tidy(words))


def _without_preamble(text: Text) -> str:
    return rx(_IN_TESTS).sub(r"\1 in tests", rx(_FOR_ALL_WORK).sub("", text.words))


def _without_emphasis(text: Text) -> str:
    return rx(_EMPHASIS).sub("", text.words)


def _without_gloss(text: Text) -> str:
    """What follows "use this, not that:" gives the reason."""
    found = rx(_GLOSS).fullmatch(text.words)
    return found[1] if found and _is_harmless(found[2].replace("whose", ""), text) else text.words


def _without_remarks(text: Text) -> str:
    """Brackets after a limit, which say how to keep to it."""
    found = rx(r"(?<=\d lines) \(([^()]*)\)|(?<=\d lines), [^.;]*(?:parameters|params|arguments)\b[^.;]*")
    return found.sub(lambda one: "" if _is_harmless(one[1] or "", text) else one[0], text.words)


def _without_manner(text: Text) -> str:
    words = text.words
    for pattern in () if has(rf"\b{NEGATION}\b", words) else _MANNER:
        words = rx(pattern).sub(lambda one: one[1] if _is_harmless(one[0][len(one[1]) :], text) else one[0], words)
    return words


def _without_sequel(text: Text) -> str:
    """The second of two duties, where nothing in it can be said of the first."""
    found = rx(_ANOTHER_ORDER).search(text.words)
    first = text.words[: found.start()] if found else ""
    if not found or has(rf"\b{NEGATION}\b", first) or not has(r"\b(?:run|pass(?:es)?|read)\b", first):
        return text.words
    # A duty that has its own moment takes no condition from the next.
    apart = has(r"\b(?:before|after)\b|^pre-\w+ \w+:", first) or not has(r"\b(?:before|after|for|on)\b", found[0])
    other_work = has(r"^(?:before|after|pre-)", first) and has(r"\b(?:add|augment|update|document)\b", found[0])
    apart = apart and (other_work or _is_harmless(found[0], text))
    return first + text.words[found.end() :] if apart else text.words


def _is_harmless(words: str, text: Text) -> bool:
    return not has(_NARROWS, words) and without_exceptions(text._replace(words=words))[0] == words
