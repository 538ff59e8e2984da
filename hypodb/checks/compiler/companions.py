"""Orders to add tests, a changelog entry or documentation, read by their words in any order.

People say this in too many ways to list. Every word must be known, as an unknown one may narrow the rule.
"""

from hypodb.checks.compiler import spans
from hypodb.checks.compiler.clauses import Clause
from hypodb.checks.compiler.doubts import has_general_topic
from hypodb.checks.compiler.text import SPAN, cut, has, rx, spelt
from hypodb.checks.kinds import Check, PairedPaths

_DUTY = (
    r"\b(?:add(?:s|ed)?|writ(?:e|ten)|includes?|updated?|extend|provide|create|needs?|requires?|required|must have"
    r"|should have|cover(?:s|ed)?|accompan\w+|document(?:ed)?|start with|maintain|tested)\b"
)
_CAUSES = {
    "fix": r"\bbug[ -]?fix(?:es)?\b|\b(?:fix(?:ing)?|addressing) (?:an? )?bugs?\b|\bregressions\b",
    "feature": (
        r"\b(?:new|adding|add|creating|introducing|implementing)(?: (?:or|and) \w+)?(?: new| an?)* "
        r"(?:features?|functionality|behaviou?rs?|logic|code|functions(?:/modules)?)\b|\bfeatures\b"
    ),
    "any": (
        r"\b(?:every|each|all|any)(?: code| functional)? (?:changes?|prs?|pull requests?)\b"
        r"|\b(?:behaviou?r(?:al)?|logic) changes?\b|\bchang(?:ed|ing) (?:code|behaviou?r|logic)\b"
    ),
}
_HARMLESS = (
    r"[,/:#()]|\b(?:always|also|please|you|must|should|be|is|are|have|has|an?|the|all|any|every|each|your|its|their|it"
    r"|this|that|and|or|for|with|when|whenever|to|in|inside|under|of|by|on|as|first|before|alongside|code|pr|new"
    r"|existing|corresponding|appropriate|matching|comprehensive|meaningful|focused|proper(?:ly)?|thorough|targeted"
    r"|failing|unit|regression|automated|cases?|files?|coverage|edge|reproduces?|failure|bug|issue|tdd|approach"
    r"|jest|xunit|rtl|one-line[r]?|short|summary|entry|line|section|unreleased|dir|directory|folder|merging|end-user"
    r"|user-facing|examples|updates|ensure|make sure|verify|modifying|introducing)\b"
)
_COMPANIONS = {"<tests>": r"\btest(?:s|ed)?\b", "<changelog>": r"\bchange ?log\b", "<docs>": r"\bdoc(?:s|umentation)\b"}
_DESCRIBES = (
    r"\bwhen (?:adding|writing) tests\b|^(?:start with )?(?:new )?tests (?:go|live|should be (?:added"
    r"|written) (?:to|in))"
)


def compile_companion(clause: Clause) -> list[Check]:
    words = rx(SPAN).sub(lambda mark: _as_words(spelt(mark[0], clause.held)), clause.words)
    causes = [name for name, pattern in _CAUSES.items() if has(pattern, words)]
    rest = cut("|".join(_CAUSES.values()), words)
    wanted = [name for name, pattern in _COMPANIONS.items() if has(pattern, rest)]
    if clause.negative or not causes or len(wanted) != 1 or not has(_DUTY, rest) or has(_DESCRIBES, words):
        return []
    if cut(_HARMLESS, cut(f"{_DUTY}|{_COMPANIONS[wanted[0]]}", rest)):
        return []
    if wanted == ["<tests>"]:
        changes = {change for cause in causes for change in (("feature", "fix") if cause == "any" else (cause,))}
        return [PairedPaths(requires=("<tests>",), changes=tuple(changes))]
    # Only some changes face the user, and only a feature is sure to have something to document.
    if has("user-facing", words) or not (has_general_topic(clause) or has("doc|changelog|release", clause.heading)):
        return []
    if wanted == ["<docs>"]:
        return [PairedPaths(requires=("<docs>",), changes=("feature",))] if has(r"\bfeatures?\b", words) else []
    return [PairedPaths(requires=("<changelog>",), changes=() if "any" in causes else tuple(causes))]


def _as_words(span: str) -> str:
    """A span that only names the companion, its folder, its framework or its section. Any other is an unknown word."""
    if has(r"^change_?log\.\w+$", span):
        return "changelog"
    if has(r"^/?docs/?$", span):
        return "docs"
    is_test_folder = spans.is_path(span) and has(r"(?:^|[/.])_*tests?_*/?$", span)
    return "" if is_test_folder or has(r"^(?:pytest|jest|vitest|rspec|#* ?\[?unreleased\]?)$", span) else "unknown"
