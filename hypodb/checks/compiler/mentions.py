"""The last resort: a known subject that a sentence mentions, whatever its grammar, and whether it is for or against."""

from collections.abc import Iterator

from hypodb.checks.compiler import phrases
from hypodb.checks.compiler.exceptions import NEGATION
from hypodb.checks.compiler.text import Text, has, rx, spelt
from hypodb.checks.kinds import (
    Branch,
    Check,
    Code,
    Command,
    CommitMessage,
    Expected,
    Naming,
    NoNewDependency,
    ProtectedPath,
)

_PLAINLY_NAMED = (
    *("<bare-except>", "<barrel-file>", "<class-component>", "<default-export>", "<em-dash>"),
    *("<f-string-in-log>", "<inline-import>", "<inline-style>", "<mutable-default>", "<nested-ternary>", "import()"),
    *("<non-null-assertion>", "<relative-import>", "<trailing-whitespace>", "<unused-import>"),
    *("<wildcard-import>", "TODO", ".then()"),
)
"""Constructs whose names mean nothing else."""
_FEW = r"(?: (?!only |no )[\w/-]+){0,3}"
_SECRETS = r"(?:secrets|credentials|api keys|passwords)"
_UNWANTED: dict[Check, str] = {
    **{Code(forbid=(name,)): phrases.BANNED_CONSTRUCTS[name] for name in _PLAINLY_NAMED},
    Code(forbid=("<secret>",)): (
        rf"(?:hard-?cod|commit|check|embed|stor)\w*{_FEW} {_SECRETS}"
        rf"|{_SECRETS}(?=.*\b(?:hard-?coded|committed|in (?:the )?(?:code|source|repo)))"
    ),
    Code(forbid=("<class>",)): r"(?<=avoid )classes|(?<=no )classes",
    Code(forbid=("<type-assertion>",)): r"type (?:casts|casting|assertions?)|(?<=using )casting",
    Code(forbid=("<any-type>",)): r"any types?(?! of)",
    Code(forbid=("<commented-out-code>",)): r"commented[ -]out (?:code|logic|blocks)",
    Code(forbid=("<empty-catch>",)): (
        rf"{phrases.BANNED_CONSTRUCTS['<empty-catch>']}|(?:silent )?(?:error|exception) swallowing"
    ),
    Code(forbid=("<suppression>",)): (
        rf"{phrases.BANNED_CONSTRUCTS['<suppression>']}|(?:bypass|silenc|suppress)\w*{_FEW} type[ -]?check\w*"
    ),
    Code(forbid=("<debug-print>",)): r"(?:debug(?:ging)?|print) (?:statements|prints)",
    Code(forbid=("<skipped-test>",)): (
        r"(?:skip|disabl)\w*(?:,? (?:or )?(?:delete|remove|weaken))* (?:an? |the |failing )*tests?"
    ),
    Code(forbid=("<colour-literal>",)): r"(?:hard-?cod\w+|raw|hex|arbitrary|new|custom)(?: \w+)? colou?rs?",
    Code(forbid=("<broad-except>",)): r"catch(?:ing)? (?:all|every|generic|broad) exceptions?|catch-all except\w*",
    Code(
        forbid=("<non-ascii>",)
    ): r"(?:(?<=no )|(?<=avoid )|(?<=use ))(?:non-ascii|unicode)(?: characters)?(?= in | unless|$)",
    Code(forbid=("<thrown-string>",)): r"throw(?:ing)? (?:raw |plain )?strings",
    Code(forbid=("<prefixed-interface>",)): r"i[ -]prefix(?:es)?",
    Command(forbid=("git push --force",)): r"force[ -]?push\w*",
    Command(forbid=("git --no-verify",)): rf"(?:skip|bypass|disabl)\w*{_FEW} hooks?",
    NoNewDependency(): (
        rf"(?:new|add\w*|install\w*){_FEW} (?:dependenc(?:y|ies)|third-party \w+)"
        rf"|unnecessary{_FEW} (?:dependencies|packages)(?! in | between | on )"
        r"|(?:additional|extra) (?:packages?|librar(?:y|ies))"
        r"|(?:libraries|packages|dependencies) (?:beyond|outside of|other than|not (?:listed|already) in)"
    ),
    ProtectedPath(paths=("<generated>",), action="hand-edit"): (
        rf"(?:edit|modify|chang)\w*{_FEW} generated \w+|generated (?:\w+ )?(?:files|code)(?=.*\b(?:edit|modif))"
    ),
}
_GIVES = r"(?:add|write|use|include|have|has|gets?|needs?|requires?|provide|with(?= proper| clear| full))"
_DOC_COMMENTS = (
    r"(?:docstrings?|doc[ -]?comments?|jsdoc|tsdoc|javadoc|kdoc|go ?doc|rustdoc|xml (?:doc\w*|comments)|roxygen2?)"
)
_SORTS_OF_CLASS = r"(?:enums|widgets|controllers|models|entities|services|repositories|exceptions|dtos)"
_RUNS = r"(?<!\bto )(?:(?:re-?)?run|by running)(?! from| under| in)"
_WANTED: dict[Check, str] = {
    Code(forbid=("<inline-import>",)): r"imports?\b.{0,30}\b(?:at|to) (?:the )?top|top-level imports",
    Code(require=("<licence-header>",)): r"(?:licen[sc]e|copyright|spdx|apache 2\.0) (?:\w+ )?(?:headers?|notices?)",
    Code(require=("<module-docstrings>",)): (
        r"(?:module|file)[ -](?:level )?docstrings?|(?:files?|modules?) \w+ (?:start|begin) with a docstring"
    ),
    Code(require=("<public-docstrings>",)): (
        rf"{_GIVES}{_FEW} {_DOC_COMMENTS}|{_DOC_COMMENTS} (?:on|for|are required)"
        r"|(?:exported|public) \w+ (?:must|should) (?:have a comment|be documented)|with doxygen"
        rf"|public \w+(?:,? (?:and )?\w+){{0,5}}? {_GIVES}(?: \w+)? (?:docs|documentation|docc)"
        r"|document (?:all|every|each) (?:param|arg|public|exported)\w*"
    ),
    Code(forbid=("<non-english-comment>",)): r"code,? (?:and )?comments\b.{0,60}\b(?:written |be )in english",
    Code(require=("<type-hints>",)): (
        rf"{_GIVES}{_FEW} type (?:hints|annotations)|^type hints|(?:use python's|check) type hints|"
        r"declare the types? of|typing coverage"
    ),
    Code(require=("<import-order>",)): (
        rf"import order(?:ing)?(?! matters)|(?:sort|group|order)\w* imports|imports{_FEW} (?:sorted|grouped|ordered)"
    ),
    Code(forbid=("<default-export>",)): r"named exports",
    Code(forbid=("<relative-import>",)): r"absolute imports",
    Code(forbid=("<old-string-format>",)): r"f-strings",
    Expected(changes=("<tests>",)): (
        r"(?:regression|corresponding) tests?|(?<!fix the )tests? (?:first|for (?:every|each|new))|tdd|test-first"
        r"|(?:add|write)(?:/| or )update tests|at least one(?: \w+)? test|(?:accompanied|covered) by(?: \w+)? tests"
        rf"|(?:add|ensure|requires?|needs?){_FEW} (?:e2e|test) coverage|thoroughly tested|(?<=ensure )tests{_FEW} exist"
        rf"|(?:write|include){_FEW} (?:failing|basic) tests?|tests (?:are )?updated|must be tested"
        rf"|(?:requires?|needs?|have|add|(?:create|add) or update){_FEW} (?:an? test|(?<!many )tests)"
        r"(?! (?:to|in|under|pass|run))"
        r"|regression coverage|tests required|(?<=verify )tests exist"
    ),
    Naming(of=("classes", "types"), case="PascalCase"): rf"^{_SORTS_OF_CLASS}: (?:use )?pascalcase",
    Expected(changes=("README*",)): r"readme(?:\.md)? updates?",
    Expected(changes=("<docs>",)): r"(?:docs|documentation) (?:updates?|(?:is|has been|are) updated)",
    Expected(commands=("<tests>",)): (
        rf"tests? (?:must |should |all |still |are )?(?:pass(?:es)?|green)|{_RUNS}{_FEW} (?:tests|test suite)"
    ),
    Expected(commands=("<lint>",)): (
        rf"(?:{_RUNS}|fix|pass){_FEW} lint\w*|lint\w* (?:must |should )?pass\w*|static analysis"
    ),
    Expected(commands=("<typecheck>",)): r"(?:must|should) type[ -]?check|type[ -]?check\w* (?:must |should )?pass\w*",
    Expected(commands=("<tests>", "<lint>", "<typecheck>")): (
        r"(?:all|validation|quality|required) checks (?:must |should )?pass|"
        rf"{_RUNS}{_FEW} (?:checks|validation)|validate (?:all |your |the )*(?:code|changes)(?= before)"
    ),
    CommitMessage(
        require=("<conventional>",)
    ): r"conventional commits?|(?:angular|semantic)(?:-style)? commit messages?",
    CommitMessage(require_pattern=r"\A[^\n]*!: |\nBREAKING CHANGE"): r"breaking change:|(?:feat|fix)(?:\(\w+\))?!:",
    CommitMessage(require=("assisted-by:",)): r"assisted-by",
    CommitMessage(require=("<co-author>",)): r"co-authored-by",
    Branch(forbid=("main", "master")): (
        rf"(?:through|via) (?:an? |github )*(?:prs?|pull requests?)|(?:use|create|on){_FEW} feature[ -]branch(?:es)?"
    ),
}

_STILL_BANNED = (
    r"(?!\S+ (?:on|for) |without|unless|until|before|except|hesitate|be |forget|omit|miss|bypass|remov|delet|break"
    r"|but\b|and\b)"
)
_AGAINST = rf"\b(?:{NEGATION}|instead of|rather than|minimi[sz]e|limit)(?: {_STILL_BANNED}\S+){{0,7}} \(?$"
"""What stands before a thing that is not wanted."""
_IS_REFUSED = (
    r"^(?: \S+){0,5}? (?:out of|(?:is|are|must|should) (?:not|never)|(?:is|are) (?:\w+ly )?(?:forbidden|banned))\b"
)
_TURNS = (
    rf"\b(?:{NEGATION}|\w+n't|cannot|instead of|rather than|over(?!,)|without|(?:skip|omit|remov|exclud|strip|drop)\w*"
    r"|let|leave|only|unless|may)\b"
)
_IS_A_NORM = (
    r"^(?:[^:]*: |(?:before|after|when|if|for)\b[^,]*, )*(?:always |please |also |\w+ly )?(?:add|write|include|use"
    r"|run|keep|document|put|place|prefer|ensure|make|verify|fix|follow|append|create|start|check|validate"
    r"|commit with)\b"
    r"|\b(?:must|should|always|required?|mandatory|needs?|expected|every|all|at least)\b"
    rf"|^(?:[\w-]+ )?(?:{_DOC_COMMENTS}|type hints|readme updates)\b(?! (?:is|are))|: pascalcase"
    r"|^(?:[^:]*: )?(?:group|sort) imports|checks pass\.?$"
)


def mentioned_in(sentence: Text) -> Check | None:
    words = spelt(sentence.words, sentence.spans)
    for check, before, after in _mentions(_UNWANTED, words):
        if has(_AGAINST, before) or has(_IS_REFUSED, after):
            return check
    wanted = _mentions(_WANTED, words) if has(_IS_A_NORM, sentence.words) else ()
    return next((one for one, before, after in wanted if not (has(_TURNS, before) or has(_IS_REFUSED, after))), None)


def _mentions(subjects: dict[Check, str], words: str) -> Iterator[tuple[Check, str, str]]:
    """Each check whose subject is there, with the words before and after it."""
    for check, subject in subjects.items():
        if found := rx(rf"(?<![\w-])(?:{subject})(?![a-z-])").search(words):
            yield check, words[: found.start()], words[found.end() :]
