"""Leave that another sentence of a file gives for what a rule bans: "`unwrap()` is fine at start-up"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from hypodb.checks import kinds
from hypodb.checks.kinds import Check, excusing
from hypodb.checks.vocabulary import is_name
from hypodb.rules.prose import Prose, Span, masked

MOST = 200
"""Each is held against every rule of its file."""
_GIVES_LEAVE = re.compile(
    r"(?i)(?:\b(?:is|are|remains?)|'s) (?:also |still |only |perfectly |generally )?"
    r"(?:fine|ok|okay|allowed|permitted|acceptable|exempt|tolerated)\b"
    r"|\b(?:may|can) (?:only )?be used (?:in|for|when|if)\b|\bmay use\b|\bfeel free to\b"
    r"|^(?:we )?(?:only (?:use|add|write)\b.*|(?:use|add|write|defer)\b.*\bonly) (?:when|if|for|where|to|in|with)\b"
    r"|^(?:acceptable|allowed|permitted)(?: (?:in|for|uses?)\b|:)|(?:: |\b(?:need|get|take"
    r"|have) )(?=no (?:type )?prefix\b)"
)
_HAS_AN_EXCEPTION = re.compile(r"(?i)(?:never|do not|don't|avoid|no)\b.*\b(?:unless|except (?:when|where|to|if))\b")
"""The same ban, said again with more care."""
_TAKES_BACK = re.compile(r"(?i)\b(?:not|never|no|nor|instead)\b|n't")
_CLAUSE = re.compile(r"; | [—–-] |, (?:but|and) ")
_IN_TESTS = re.compile(r"(?i)\b(?:in|for|inside) (?:unit )?test(?:s| code| files)(?: only)?\W*$|^tests may use\b")
_WORDS = {
    "<any-type>": r"`(?:as )?[Aa]ny`",
    "<broad-except>": r"`except Exception",
    "<colour-literal>": r"(?i:hard-?coded|hex|raw) colou?rs?",
    "<debug-print>": r"`(?:print|console\.log)",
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
_COMMENTS = r"(?i:^(?:(?:we |only |never |do not )*(?:use|add|write) )?(?:an? )?(?:inline |code )?comments?\b)"


class Caveat(NamedTuple):
    words: str
    span: Span


def caveats_in(prose: Prose) -> Iterator[Caveat]:
    for sentence in prose.sentences():
        for clause in _CLAUSE.split(sentence.text[:400]):
            own = masked(clause)
            leave = _GIVES_LEAVE.search(own)
            if (leave and not _TAKES_BACK.search(own[: leave.end()])) or _HAS_AN_EXCEPTION.match(own):
                yield Caveat(clause.strip(" ."), sentence.span)


def heeding(check: Check, caveats: Sequence[Caveat], own: Sequence[Span]) -> Check:
    """The check without the files that another sentence exempts, or with that sentence as its exception."""
    others = [one.words for one in caveats if not any(start <= one.span[0] < end for start, end in own)]
    for part in kinds.parts(check) if others else ():
        for words in filter(partial(_is_about, part), others):
            if not _IN_TESTS.search(words) or not isinstance(part, kinds.Code):
                return excusing(check, words)
            check = _sparing_tests(check, part)
    return check


def _sparing_tests(check: Check, part: Check) -> Check:
    if isinstance(check, kinds.All):
        return replace(check, checks=tuple(_sparing_tests(one, part) for one in check.checks))
    spared = check == part and not {"<tests>", "<source>"} & set(check.paths)
    return replace(check, except_paths=(*check.except_paths, "<tests>")) if spared else check


def _is_about(check: Check, words: str) -> bool:
    """One that chooses between the same two things as the rule only says it again."""
    wanted = (f"`{item.removesuffix('()')}" for item in getattr(check, "prefer", ()))
    return any(re.search(one, words) for one in _mentions(check)) and not any(one in words for one in wanted)


def _mentions(check: Check) -> Iterator[str]:
    if isinstance(check, kinds.CommitMessage) and "<conventional>" in check.require:
        yield r"\bno (?:type )?prefix\b"
    if isinstance(check, kinds.Command):
        yield from (rf"`{re.escape(command)}`" for command in check.forbid)
    for item in check.forbid if isinstance(check, kinds.Code) else ():
        if item == "<comment>":
            yield _COMMENTS
        elif item in _WORDS:
            yield _WORDS[item]
        elif not is_name(item):
            name = re.escape(item.strip(".()!"))
            yield rf"`\.?{name}!?(?:\(\))?`" if name not in _PLAIN_NAMES else rf"(?i)\b{name}s?\b"
