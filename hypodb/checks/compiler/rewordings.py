"""Turns of phrase, each rewritten to the plain order that it means."""

from hypodb.checks.compiler.text import SPAN, rx

_START = r"(?:^|(?<=[.;:] )|(?<= — ))"
_PART = r"[^.;:]{1,120}?"
_END = r"(?=$|[.;]| — )"
_MUST_NOT = r"(?:(?:must|should|may|shall) (?:not|never)|mustn't|shouldn't|cannot)"
_SUCCEEDS = r"(?: (?:pass(?:es)?|succeeds?|(?:is|are) (?:green|clean)|ha(?:s|ve) passed))"

_REWORDINGS = (
    (r",? (?:so|therefore|hence) (?=(?:do not|don't|never|always|use|run) )", ". "),
    (r"\byou(?:'re| are) not (?:allowed|permitted) to\b", "never"),
    (r"\b(?:is|are) (?:off the table|a no-go|out of the question)\b", "is forbidden"),
    (r"\breach for\b", "use"),
    (r"\b(?:never|do not|don't) use anything (?:other than|but|except)\b", "only use"),
    (rf"\b(?:never|do not|don't) skip ({SPAN}){_END}", r"always run \1"),
    (rf"\b(?:never|do not|don't) run ({SPAN}) without ({SPAN}){_END}", r"always run \1 with \2"),
    (
        rf"{_START}only ({_PART}) (?:may|can|should|is allowed to) (?:import|use|call|access) ({SPAN}){_END}",
        r"use \2 only in \1",
    ),
    (rf"{_START}(?:hands off|keep (?:your )?(?:changes|edits|hands) (?:out of|off))\b", "never edit"),
    (
        rf"{_START}(?:nothing|no files?) ((?:in|under|inside) {_PART}) (?:should|may|must|can|is to) be ",
        r"anything \1 must not be ",
    ),
    (
        rf"{_START}({SPAN}) is protected[:;,] (never|do not|don't) (\w+(?: or \w+)?(?: directly)? (?:to|on)) it",
        r"\2 \3 \1",
    ),
    (rf"{_START}({_PART}) {_MUST_NOT} (?:call|use|contain) ({SPAN}[^.;:]{{0,60}}){_END}", r"never use \2 in \1"),
    (rf"\b(?:never|do not|don't) (commit|push) unless ({_PART}){_SUCCEEDS}", r"run \2 before \1"),
    (
        rf"\b(?:only (commit|push)|(commit|push) only) (?:after|when|once|if) (?:running )?({_PART}){_SUCCEEDS}?{_END}",
        r"run \3 before \1\2",
    ),
    (
        rf"{_START}(?:always )?follow (?:any |every )?(?:edits?|changes?) to ({_PART}) with ({SPAN})",
        r"run \2 after editing \1",
    ),
    (
        rf"{_START}(?:any |every |all )?(?:changes?|edits?) (?:to|in|under) ({_PART}) (?:requires?|needs?"
        rf"|must be followed by) (?:running|re-?running|a run of) ",
        r"after editing \1, run ",
    ),
    (rf"{_START}(?:edited|changed|touched|modified) ({_PART})\? ", r"after editing \1, "),
    (
        rf"\bon (?:every|each|any|all)(?: the)? ({_PART}) (?:that )?you (?:change|modify|edit|touch)\b",
        r"after editing \1",
    ),
    (
        rf"{_START}(when(?:ever)?|if) ([^.;:,]{{1,120}}), ({SPAN}) must (?:change|be (?:changed|updated))"
        rf"(?: too| as well)?",
        r"\1 \2, update \3",
    ),
    (r"\bmeans (?:also )?(?:editing|updating|changing)\b", "requires updating"),
    (
        rf"{_START}all ({_PART}) must (?:go through|be run (?:with|via|through)|use) ({SPAN}){_END}",
        r"always run \1 with \2",
    ),
    (
        rf"\b(never|do not|don't) (?:install (?:\w+ )?(?:packages|dependencies|anything)|rewrite (?:git )?history"
        rf"|stage (?:files|everything)|run (?:the )?(?:tests|scripts)) (?:with|using|via) (?={SPAN})",
        r"\1 run ",
    ),
    (
        r"\b(never|do not|don't) (?:put|place|add|write) (?:new )?test(?:s| files) (?:in|under|inside) ",
        r"\1 create test files in ",
    ),
    (r"\bas (?:a |the )?co-?author\b", "as co-author in commit messages"),
    (r"\b(function|method|class)(?:'s|s')", r"\1"),
)


def reworded(words: str) -> str:
    for pattern, plain in _REWORDINGS:
        words = rx(pattern).sub(plain, words)
    return words
