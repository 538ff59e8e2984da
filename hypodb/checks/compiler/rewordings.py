"""Turns of phrase, each rewritten to the plain order that it means."""

import re

from hypodb.checks.compiler.text import SPAN, rx

_START = r"(?:^|(?<=[.;:] )|(?<= — ))"
_PART = r"[^.;:]{1,120}?"
_END = r"(?=$|[.;]| — )"
_MUST_NOT = r"(?:(?:must|should|may|shall) (?:not|never)|mustn't|shouldn't|cannot)"
_SUCCEEDS = r"(?: (?:pass(?:es)?|succeeds?|(?:is|are) (?:green|clean)|ha(?:s|ve) passed))"
_SETTING = (
    r"(?:max )?line[ -](?:length|width):? \d+|\d+[ -](?:col(?:umn)?s?|char(?:acter)?s?)(?: lines?)?(?: length| width)?"
    r"|[24][ -]spaces?(?: indent(?:ation)?)?|tabs|(?:single|double) quotes|(?:no )?semicolons|trailing commas"
)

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
    (r"\b(?:always )?finish by running (?=\W)", "before finishing, run "),
    (r"\b(?:once|after) you(?: have|'ve| are|'re)? (?:finish(?:ed)?|done)(?=$|[.,;])", "before finishing"),
    (r"\bbefore (?:hand-?off|final|(?:you )?hand(?:ing)? (?:the |your )?work (?:back|off|over))\b", "before finishing"),
    (r"\bbefore you do anything\b(?! else)", "before starting"),
    (r"\bbefore (?:a |the )?commit is allowed\b", "before committing"),
    (r"\bwhen doing \S, (?=.*\bbefore commit)", ""),
    (r"\bafter making (\w+ (?:code )?)changes, (.* before (?:commit|push)\w*)", r"\2 after editing \1"),
    (r"\b(before (?:committ|push)ing) (?:any )?(frontend|backend|web|server|client) changes", r"\1 \2 code"),
    (rf"({SPAN}(?: calls| statements)?) left in\b", r"\1 in"),
    (r"\b(?:should|must) be no (longer|more) than\b", "must be at most"),
    (r"\btabs, not spaces,? for indentation", "use tabs for indentation"),
    (r"\b(?:place|put|keep) (?:all )?imports at the top of [\w ]+, not [\w ]+", "top-level imports"),
    (rf"{_START}(?:test files|tests) (?:are )?prefixed with\b", "test file names start with"),
    (rf"{_START}default: (?=create a)", ""),
    (r"\b(never|do not|don't) version (?=\W)", r"\1 commit "),
    (rf"{_START}no ({SPAN}(?: or {SPAN})*) committed{_END}", r"never commit \1"),
    (
        rf"{_START}(?:all|every) changes? (?:must )?go(?:es)? through (?:a )?(?:pull request|pr)s?{_END}",
        "never push to the default branch",
    ),
    (rf"{_START}(?:always )?write tests for: bug fixes\b", "bug fixes need tests"),
    (r"\b(secrets|credentials) in any (?:\w+ )?file\b", r"\1"),
    (r"(?<=\bnew logic) and edge cases\b", ""),
    (r"^((?:never|avoid|do not|don't|no) [^→]*)→", r"\1—"),
    (r"\b(tests) when (?:writing|adding) new code\b|\b(tests) for (?:all )?new code\b", r"\1\2 for new behavior"),
    (
        rf"{_START}(frontend|backend|web|server|client) changes: (?:run|ensure) ({SPAN})(?: passes)?",
        r"after editing \1 code, run \2",
    ),
    (rf"^(before [^:]+): [a-z ]{{1,12}}: (?={SPAN})", r"\1, run "),
    (
        rf"{_START}(?!use |prefer )([\w ]+) over (inline styles|class components|default exports)\b",
        r"prefer \1 over \2",
    ),
    (rf"\(only {SPAN} in \w+\)", ""),
    (r"\bmark (?:your |all )?(?:prs|pull requests) as drafts?\b", "always create prs as draft"),
    (r"^(.*\balias.*)\. exception: (?:use )?relative imports (?:with)?in the same (?:directory|folder):?$", r"\1"),
    (r"^(?:\w+ )?migrations are (?:append-only|immutable)\b[^.;]*", "never edit existing migrations"),
    (r"\b(?:an? )?(?:github )?issues? or (?=(?:a )?pull request|prs?\b)", "a "),
    (r"\bwhen (?:the|a|your) change is (user-(?:facing|visible))", r"for \1 changes"),
    (
        rf"^(?:these|the following) files are [\w -]*generated and {_MUST_NOT} be [\w -]*edited[\w ]*: ({SPAN})",
        r"never edit the file \1 by hand",
    ),
    (r"\bas you (?:make changes|go)\b", "with every change"),
    (r"\bas (?:a |the )?co-?author\b", "as co-author in commit messages"),
    (r"\b(function|method|class)(?:'s|s')", r"\1"),
)


def _settings(found: re.Match[str]) -> str:
    """A formatter's settings, each as a rule of its own."""
    listed = found[1].split(", ")
    if not all(rx(_SETTING).fullmatch(item) for item in listed):
        return found[0]
    said = "; ".join(listed)
    said = rx(r"\b(\d) spaces\b(?! indent)").sub(r"\1-space indentation", said)
    return "; " + rx(r"\b(\d+) (?:cols|columns|chars)\b(?! line)").sub(r"line length \1", said)


def reworded(words: str) -> str:
    words = rx(rf"(?<={SPAN})(?: for formatting)? \(([^()]+)\)(?=$|[.,])").sub(_settings, words)
    for pattern, plain in _REWORDINGS:
        words = rx(pattern).sub(plain, words)
    return words
