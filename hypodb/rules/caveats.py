"""Leave that another sentence of a file gives for what a rule bans: "`unwrap()` is fine at start-up"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import filterfalse
from typing import NamedTuple

from hypodb.checks import kinds
from hypodb.checks.compiler.spans import named_languages
from hypodb.checks.kinds import Check, excusing
from hypodb.checks.vocabulary import is_name
from hypodb.rules.prose import Prose, Span, masked

MOST = 200
"""Each is held against every rule of its file."""
_IS_FINE = re.compile(
    r"(?i)(?: calls?| usage| statements?)? (?:(?:is|are|remains?) (?:also |still |only |perfectly |generally )?"
    r"(?:fine|ok|okay|allowed|permitted|acceptable|exempt|tolerated)|(?:may|can) (?:only )?be used (?:in|for|when"
    r"|if)|in `[^`]+` is (?:an?|the) (?:\w+ ){0,2}exception)\b"
)
_MAY_USE = re.compile(
    r"(?i)(?:\b(?:may|feel free to|(?:fine|ok|okay) to) use|^(?:we )?only (?:use|add|write)"
    r"|^(?:we )?(?:use|add|write|defer)(?=.*\bonly (?:when|if|for|where|to|in|with)\b)"
    r"|^(?:if|when|where)(?= \S+ (?:is|are) (?:\w+ly )?unavoidable)"
    r"|^(?:never|do not|don't|avoid) \w+(?=.*\b(?:unless|except (?:when|where|to|if))\b)) (?:an? |the )?"
)
"""The last is the same ban, said again with more care."""
_NO_PREFIX = re.compile(
    r"(?i)\b(?:commit|chore|refactor)\w*(?::| needs?| gets?| takes?| ha(?:s|ve)) (?=no (?:type )?prefix)"
)
_LIFTS_LENGTH = re.compile(
    r"(?i)^(?!.*\b(?:never|not(?! enforced)|black|format\w*)\b).*\b"
    r"(?:E501\W*(?:\([^()]*\) )?(?:is )?(?:ignored|disabled|not enforced)|(?:ignores|disables)\W+E501)\b"
    r"(?!\W*(?:in|for)\b)"
)
_TAKES_BACK = re.compile(r"(?i)\b(?:not|never|no|nor|instead)\b|n't")
_NOT_IN_CODE = re.compile(r"(?i)\b(?:fine|ok|okay|allowed) in (?:chat|slack|replies|responses|conversation)")
_LISTED = r"(?:`[^`]*`(?:,| and| or|, and|, or) )*"
_CLAUSE = re.compile(r"; | [—–-] |, (?:but|and) ")
_IN_TESTS = re.compile(r"(?i)\b(?:in|for|inside) (?:unit )?test(?:s| code| files)(?: only)?\W*$|^tests may use\b")
_WORDS = {
    "<any-type>": r"`(?:as )?[Aa]ny`",
    "<broad-except>": r"`except Exception:?`",
    "<colour-literal>": r"(?i:hard-?coded|hex|raw) colou?rs?",
    "<comment>": r"(?i:^(?:inline |code )?comments?\b)",
    "<debug-print>": r"`(?:print|console\.log)(?:\(\))?`",
    "<default-export>": r"(?i:default exports?)",
    "<emoji>": r"(?i:emojis?)",
    "<inline-import>": (
        r"(?i:(?:inline|local|lazy|deferred|dynamic|function(?:-level)?) imports?"
        r"|imports? in(?:side)? (?:\w+ )?functions?)"
    ),
    "<inline-style>": r"(?i:inline styles?)",
    "<mock>": r"(?i:\bmock(?:s|ing)?\b)",
    "<non-null-assertion>": r"(?i:non-null assertions?)",
    "<relative-import>": r"(?i:relative imports?)",
    "<type-assertion>": r"(?i:type assertions?|\bcasts?\b)",
    "<wildcard-import>": r"(?i:(?:wildcard|star|glob) imports?)",
}
_PLAIN_NAMES = ("unwrap", "panic", "print")


class Caveat(NamedTuple):
    words: str
    span: Span
    languages: frozenset[str]
    """Those that its headings name."""
    subject: str = ""
    """Words that end in what is allowed."""
    object: str = ""
    """Words that start with it."""


def caveats_in(prose: Prose, headings: Sequence[str]) -> Iterator[Caveat]:
    for sentence in prose.sentences():
        for clause in filterfalse(_NOT_IN_CODE.search, _CLAUSE.split(sentence.text[:400])):
            if (leave := _IS_FINE.search(clause)) and not _TAKES_BACK.search(masked(clause[: leave.start()])):
                yield Caveat(
                    clause.strip(" ."), sentence.span, _languages_of(headings), subject=clause[: leave.start()]
                )
            if _LIFTS_LENGTH.search(clause):
                yield Caveat(clause.strip(" ."), sentence.span, _languages_of(headings), subject="E501")
            leave = _MAY_USE.search(clause) or _NO_PREFIX.search(clause)
            if leave and not _TAKES_BACK.search(masked(clause[: leave.start()])):
                yield Caveat(clause.strip(" ."), sentence.span, _languages_of(headings), object=clause[leave.end() :])


def heeding(check: Check, caveats: Sequence[Caveat], own: Sequence[Span], headings: Sequence[str]) -> Check:
    """The check without the files that another sentence exempts, or with that sentence as its exception."""
    others = [one for one in caveats if not any(start <= one.span[0] < end for start, end in own)]
    others = [one for one in others if not one.languages or one.languages & (_languages_of(headings) or one.languages)]
    for part in kinds.parts(check) if others else ():
        for words in (one.words for one in others if _is_about(part, one)):
            if not _IN_TESTS.search(words) or not isinstance(part, kinds.Code):
                return excusing(check, words)
            check = _sparing_tests(check, part)
    return check


def _languages_of(headings: Sequence[str]) -> frozenset[str]:
    return frozenset(named_languages(" ".join(headings[1:] or headings).lower().replace("'", "")))


def _sparing_tests(check: Check, part: Check) -> Check:
    if isinstance(check, kinds.All):
        return replace(check, checks=tuple(_sparing_tests(one, part) for one in check.checks))
    spared = check == part and not {"<tests>", "<source>"} & set(check.paths)
    return replace(check, except_paths=(*check.except_paths, "<tests>")) if spared else check


def _is_about(check: Check, caveat: Caveat) -> bool:
    """One that chooses between the same two things as the rule only says it again."""
    wanted = (f"`{item.removesuffix('()')}" for item in getattr(check, "prefer", ()))
    allowed = any(
        re.search(rf"(?:{one})(?:(?:,| and| or|, and|, or) `[^`]*`)*$", caveat.subject)
        or re.match(f"{_LISTED}(?:{one})", caveat.object)
        for one in _mentions(check)
    )
    elsewhere = caveat.languages and check.languages and caveat.languages.isdisjoint(check.languages)
    return allowed and not elsewhere and not any(one in caveat.words for one in wanted)


def _mentions(check: Check) -> Iterator[str]:
    if isinstance(check, kinds.CommitMessage) and "<conventional>" in check.require:
        yield r"\bno (?:type )?prefix\b"
    if isinstance(check, kinds.Length) and check.of == "line" and check.languages in ((), ("python",)):
        yield "E501"
    if isinstance(check, kinds.Command):
        yield from (rf"`{re.escape(command)}`" for command in check.forbid)
    for item in check.forbid if isinstance(check, kinds.Code) else ():
        if item in _WORDS:
            yield _WORDS[item]
        elif not is_name(item):
            name = re.escape(item.strip(".()!"))
            yield (
                rf"`\.?{name}!?(?:\(\))?`"
                if name not in _PLAIN_NAMES
                else rf"`?\.?(?<![\w-])(?i:{name}s?)\b!?(?:\(\))?`?"
            )
