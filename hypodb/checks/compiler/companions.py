"""Orders to add tests, a changelog entry or documentation, read by their words in any order.

People say this in too many ways to list. The kind of change must be named exactly, as another word may narrow it.
What is to come with it may be described at will: work that adds no test has added no such test either.
"""

from hypodb.checks.compiler import parts
from hypodb.checks.compiler.clauses import Clause
from hypodb.checks.compiler.doubts import has_general_topic
from hypodb.checks.compiler.text import SPAN, cut, has, rx, spelt
from hypodb.checks.kinds import Check, PairedPaths

_DUTY = (
    r"\b(?:add(?:s|ed)?|writ(?:e|ten)|includes?|updated?|extend|provide|create|needs?|requires?|required|must have"
    r"|should have|has|gets?|cover(?:s|ed)?|accompan\w+|document(?:ed)?|start with|maintain|tested|(?:come"
    r"|ship)s? with)\b"
)
_CAUSES = {
    "fix": r"(?:bug[ -]?)?fixes|bug[ -]?fix|(?:you )?(?:fix(?:ing)?|addressing) (?:an? )?bugs?|regressions",
    "feature": (
        r"(?:you )?(?:new|adding|add|creating|introducing|implementing|writing)(?: (?:or|and) \w+)?(?: new| an?)* "
        r"(?:features?|functionality|behaviou?rs?|logic|code|functions?(?:/modules)?)(?: (?:are|is) added)?|features?"
    ),
    "any": (
        r"(?:every|each|all|any)(?: code| functional)? (?:changes?|prs?|pull requests?)"
        r"|(?:behaviou?r(?:al)?|logic|functional) changes?|(?:you )?chang(?:e|ed|ing) (?:code|behaviou?r|logic)"
        r"|code you (?:write|generate)"
    ),
}
_OPENS = (
    r"(?:^|(?<=[,:/]) ?|\b(?:for|with|when|whenever|or|and|to|that|alongside|before(?= fixing)) |(?<=cover )"
    r"|(?<=document ))"
)
_CLOSES = (
    r"(?=$|[,:/]| (?:or|and|must|should|needs?|requires?|gets?|has|have|comes?|ships?|are|is|always|first|before"
    r"|when(?= implementing| adding)|add|write|update|start|include|with (?:\w+ )?tests|(?:in"
    r"|under) (?:the )?(?:changelog|docs|tests))\b)"
)
_COMPANIONS = {
    "<tests>": r"\btests?\b(?! plan| results?| evidence| steps| output| commands)|\btested\b|\b(?:unit|test"
    r"|regression) coverage\b",
    "<changelog>": r"\bchange ?log\b|\bchangesets?\b",
    "<docs>": r"\bdoc(?:s|umentation)\b(?! comments)",
}
_NARROWS = (
    r"\b(?:if|unless|where|while|only|either|manual\w*|run|running|pass\w*|don't|not|no|never|how|relevant|applicable"
    r"|major|significant|complex|non-trivial|important|critical|large|description|body|there|suggest)\b|%"
    r"|\bchanges? (?:to|in|under) unknown\b"
)
_DESCRIBES = (
    r"\bwhen (?:adding|writing) tests\b|^(?:start with )?(?:new )?tests (?:go|live|should be (?:added"
    r"|written) (?:to|in))|\b(?:tests?|docs|documentation) or (?!update)"
)
_REGRESSION = (
    r"^(?:always |first )?(?:add|write|include)(?: or update)? an? (?:\w+ )?test (?:that|which|to) (?:first )?"
    r"(?:reproduces? the (?:bug|issue)|fails before the fix)"
)


def compile_companion(clause: Clause) -> list[Check]:
    return [] if clause.negative else _with_a_part(clause) or _with_a_change(clause)


def _with_a_part(clause: Clause) -> list[Check]:
    """ "Every tool needs tests" is due when a feature adds a file among the tools."""
    tests = r"(?:an? )?(?:\w+ )?tests?"
    found = rx(
        rf"(?:every|each|all|new)? ?([a-z ]+?) (?:must have|should have|needs?|requires?) {tests}"
        rf"|(?:always )?(?:add|write|include) {tests} for (?:every|each|all|new|any)(?: new)? ([a-z ]+)"
    ).fullmatch(clause.words)
    part = parts.part(found[1] or found[2]) if found else None
    return [PairedPaths(requires=("<tests>",), changes=("feature", "new-file"), **part.fields)] if part else []


def _with_a_change(clause: Clause) -> list[Check]:
    words = rx(SPAN).sub(lambda mark: _as_words(spelt(mark[0], clause.held)), clause.words)
    if has(_DESCRIBES, words) or has(_NARROWS, cut(_REGRESSION + r"(?: and passes after)?", words)):
        return []
    causes, rest = ["fix"] if has(_REGRESSION, words) else [], words
    for name, pattern in _CAUSES.items():
        named = rx(rf"{_OPENS}(?:(?:every|each|all|any|an?|the|your) )?(?:{pattern}){_CLOSES}")
        causes += [name] if named.search(words) else []
        rest = named.sub(" ", rest)
    wanted = [name for name, pattern in _COMPANIONS.items() if has(pattern, rest)]
    # In "for the parser, new features need tests", something else says which changes are meant.
    if not causes or len(wanted) != 1 or not has(_DUTY, rest) or has(r"\b(?:for|when(?:ever)?|on)\b", rest):
        return []
    changes = tuple({change for cause in causes for change in (("feature", "fix") if cause == "any" else (cause,))})
    if wanted == ["<tests>"]:
        return [PairedPaths(requires=("<tests>",), changes=changes)]
    # Only some changes face the user, and only a feature is sure to have something to document.
    if has("user-facing", words) or not (
        has_general_topic(clause) or has("doc|change(?:log|set)|release", clause.heading)
    ):
        return []
    if wanted == ["<docs>"]:
        return [PairedPaths(requires=("<docs>",), changes=("feature",))] if has(r"\bfeatures?\b", words) else []
    every = "any" in causes and not has(r"behaviou?r|logic|functional\b", words)
    return [PairedPaths(requires=("<changelog>",), changes=() if every else changes)]


def _as_words(span: str) -> str:
    """A span that names a companion or its folder. Any other is an unknown word."""
    if has(r"^(?:change_?log(?:\.\w+)?|changes)$", span):
        return "changelog"
    if has(r"^/?docs(?:/[\w/]*)?$|^readme(?:\.md)?$", span):
        return "docs"
    return "tests" if has(r"(?:^|[/.])_*tests?_*/?$", span) and "/" in span else "unknown"
