"""Recognise the same rule in other words."""

import re
from collections.abc import Sequence

from rapidfuzz import fuzz

from hypodb.rules.classify import polarity_of
from hypodb.rules.prose import CJK, CODE_SPAN, plain
from hypodb.rules.rule import Rule
from hypodb.rules.verbs import VERBS, base_of_gerund, words

_QUOTES = str.maketrans(dict.fromkeys('‘’‚“”„«»"', "'") | dict.fromkeys("–—\u2011", "-"))
_CJK_GAP = re.compile(rf" (?=[{CJK}])|(?<=[{CJK}]) ")
_PRIVATE_USE, _MOST_SPANS = 0xE000, 0x1000
_MARK = re.compile("[\ue000-\uefff]")
_FLAG = re.compile(r"((?<![\w-])-[A-Za-z]{1,4}\b)")
_SHOUT = re.compile(r"^\W*(?:important|critical|note|rule|warning|reminder|remember|required|mandatory)\s*[:!-]\s+")
_FRONTED = re.compile(r"^((?:before|after|when|if|while|for|in)\b[^,`]+), (.+)")
_REWORDINGS = (
    (
        re.compile(
            r"\b(?:(?:don't|do not|never) forget to|(?:make|be) sure (?:to|you|that)|remember to|ensure that)\b"
        ),
        "",
    ),
    (re.compile(r"\b(?:do not|don't|dont|(?:must|should)(?: not| never|n't)|avoid)\b"), "never"),
    (re.compile(r"\brather than\b"), "instead of"),
    (re.compile(r"\bprior to\b"), "before"),
    (re.compile(r"\bwhenever\b"), "when"),
    (re.compile(r"\bpull request"), "pr"),
    (re.compile(r"\b(force|hard)-(?=push|cod)"), r"\1 "),
)
_EMPTY_WORDS = words("a an the always please you your we our must should ever any all every each")


def statement_key(statement: str) -> str:
    """Equal across wrapping, emphasis, case, quote style and final punctuation."""
    text = _CJK_GAP.sub("", plain(statement).translate(_QUOTES).replace("`", "").replace(".: ", ". ")).rstrip(
        " .!;:,。！；："
    )
    if re.search(r" \.`?\W?$", statement.rstrip()):
        text += " ."
    # The case of a short flag is its meaning: `-d` is not `-D`.
    return "".join(part if index % 2 else part.casefold() for index, part in enumerate(_FLAG.split(text)))


def group_duplicates(rules: Sequence[Rule]) -> list[list[Rule]]:
    """Groups of rules that say the same, in first-seen order.

    Rules are alike when their content words agree in order. A score over characters would also join "tabs" with "tags",
    and would need every pair compared.
    """
    groups: list[list[Rule]] = []
    by_check: dict[object, list[Rule]] = {}
    by_scope: dict[object, list[Rule]] = {}
    for rule in rules:
        gist = gist_of(rule.statement)
        group = by_check.get((gist, rule.check))
        if group is None and (near := by_scope.get((gist, rule.scope))) and _can_join(rule, near):
            group = near
        if group is None:
            groups.append(group := [])
        group.append(rule)
        by_scope.setdefault((gist, rule.scope), group)
        if rule.check is not None or group[0].check is None:
            by_check.setdefault((gist, rule.check), group)
    return groups


def similarity(a: str, b: str) -> float:
    """From 0 to 100. A rule and its opposite get at most 50."""
    first, second = " ".join(gist_of(a)), " ".join(gist_of(b))
    score = (fuzz.ratio(first, second) + fuzz.token_set_ratio(first, second)) / 2 if first != second else 100.0
    return score / 2 if {polarity_of(a), polarity_of(b)} == {"do", "dont"} else score


def _can_join(rule: Rule, group: list[Rule]) -> bool:
    return all(other.scope == rule.scope and (rule.check is None or other.check is None) for other in group)


def gist_of(statement: str) -> tuple[str, ...]:
    """The content words in order, with code as written."""
    spans = [span[0].strip("` ") for span in CODE_SPAN.finditer(statement)]
    # Each code span waits as one private-use character while the words around it are normalised.
    marks = {chr(_PRIVATE_USE + index): span for index, span in enumerate(spans[:_MOST_SPANS])}
    unused = iter(marks)
    text = CODE_SPAN.sub(lambda _: f" {next(unused)} ", statement, count=_MOST_SPANS)
    text = _FRONTED.sub(r"\2 \1", _SHOUT.sub("", statement_key(text)))
    for pattern, replacement in _REWORDINGS:
        text = pattern.sub(replacement, text)
    gist: list[str] = []
    for token in _MARK.sub(r" \g<0> ", text).split():
        word = token.strip(",;:!()'").rstrip(".")
        if word in marks:
            gist += marks[word].split()
        elif word not in _EMPTY_WORDS and word.strip("-"):
            gist.append(_stem(word))
    return tuple(gist) or (statement_key(statement),)


def _stem(word: str) -> str:
    if word in VERBS or not (word.isascii() and word.isalpha()):
        return word
    plural = word.endswith("s") and (len(word) > 5 or word[:-1] in VERBS or word == "prs")
    return base_of_gerund(word) or (word[:-1] if plural else word)
