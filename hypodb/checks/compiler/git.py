"""Rules about branches and dependencies."""

from dataclasses import replace

from hypodb.checks.compiler.clauses import CONDITION, STRONG_CONDITION, Clause
from hypodb.checks.compiler.doubts import has_general_topic
from hypodb.checks.compiler.text import SPAN, cut, has, items, rx, spans_in, spelt
from hypodb.checks.kinds import Branch, Check, NoNewDependency

_TRUNKS = ("main", "master")
_BRANCH = r"main|master|develop|dev|development|trunk|production|prod|staging|stable|release|next|canary|gh-pages"
_ACTS = {
    "commit": (
        r"commit(?:s|ting)?|work(?:ing)?|develop(?:ing)?|mak(?:e|ing) (?:changes|commits|edits)|edit(?:ing)?"
        r"|(?:propose )?changes"
    ),
    "push": r"push(?:es|ing)?",
    "pull-request": r"(?:open|create|submit|send|target) (?:a )?(?:prs?|pull requests?)|target",
}
_MANIFESTS_OF = {
    "pip|python": ("pyproject.toml", "requirements*.txt", "requirements*.in", "Pipfile"),
    "npm|node": ("package.json",),
    "cargo|rust": ("Cargo.toml",),
    "go": ("go.mod",),
}
_DEPENDENCY = (
    r"(?:(?:add|adding|introduce|introducing|install|installing|bring(?:ing)? in|pull(?:ing)? in|use|using"
    r"|take on|import)"
    r"(?: or \w+)? )?(?:an?y? )?"
    r"((?:(?:new|extra|additional|more|external|third[ -]party|3rd[ -]party|runtime|production|npm|nuget|pub"
    r"|composer|maven|gradle|cargo|node\.js"
    r"|python|go|rust"
    r"|pip|other|hard),? )*)"
    r"(dependenc(?:y|ies)|deps|packages?|librar(?:y|ies)|crates?|gems?|(?:(?<=go )|(?<=party ))module(?:s"
    r"| dependenc(?:y|ies)))"
    r"(?: introduced)?(?: (?:to|in) (?:the )?(?:project|(?:maven |gradle )?build|package\.json|pyproject\.toml|gemfile"
    r"|cargo\.toml"
    r"|go\.mod|requirements\.txt))?"
)
_FILLS_A_MANIFEST = (
    r"^add (?:anything|entries|packages) to (?:(?:install_requires|(?:peer|dev)?dependencies)(?: or | ?/ ?|, )?)+"
    r"(?: in (?:package\.json|pyproject\.toml))?$|^change (?:the )?(?:application's |project's )?dependencies$"
)
_STARTS_A_NAME = rf"(?:name|start|begin|prefix) (?:a |any )?branch(?:es| names?)? (?:with )?{SPAN}(?: or {SPAN})*"
_A_PREFIX = r"^[\w-]+/(?:\.\.\.|…|\*|<[\w-]+>)?$"
_CAPITALS = r"(?:use )?(?:capital letters|uppercase(?: letters)?) in branch names"
_LOWER_CASE = (
    r"(?:keep branch names|name branches in|branch names (?:are|(?:must"
    r"|should) be)) (?:all )?lower-?case(?: kebab-case)?"
)
_KEBAB_CASE = (
    r"use kebab-case for branch(?:es| names)|use (?:[a-z]+, )*kebab-case branch names"
    r"|branch nam(?:es|ing): (?:lowercase, )?(?:kebab-case|hyphen-separated)"
)
"""Capitals are let pass, as a ticket's key has them."""
_RELUCTANT = (
    r"^(?:prefer|favou?r|use) (?:the )?(?:\w+ )?(?:standard library|stdlib)(?: aggressively| first)?$"
    r"|^justify (?:any |all |every )?new dependenc|\b(?:reason|justification) (?:is )?required for new dependenc"
)


def compile_branch(clause: Clause, statement: str) -> list[Check]:
    if has(STRONG_CONDITION, cut(r"when (?:starting|beginning|working on (?=tasks)|work begins)[\w ]*", clause.words)):
        return []
    if names := _unwanted_names(clause):
        return [Branch(forbid=names)]
    if (
        clause.negative
        and has(r"^branch (?:nam|prefix)", clause.heading)
        and has(rf"^use (?:{SPAN}|, | or )+$", clause.words)
    ):
        prefixes = all(has(r"^[\w-]+/$", span) for span in clause.spans)
        return [Branch(forbid=tuple(f"{span}*" for span in clause.spans))] if prefixes else []
    return _protected(clause) if clause.negative else _own_branch(clause) or _base(clause) or _named(clause, statement)


def _unwanted_names(clause: Clause) -> tuple[str, ...]:
    """Globs for the names that a branch is not to have."""
    if clause.negative and rx(_STARTS_A_NAME).fullmatch(clause.words):
        return tuple(f"{span.partition('/')[0]}/*" for span in clause.spans if has(_A_PREFIX, span))
    if not clause.negative and rx(_KEBAB_CASE).fullmatch(f"{clause.label}: {clause.words}".lstrip(": ")):
        return ("*_*",)
    if clause.negative and rx(r"(?:use )?underscores in branch names").fullmatch(clause.words):
        return ("*_*",)
    return ("*[A-Z]*",) if rx(_CAPITALS if clause.negative else _LOWER_CASE).fullmatch(clause.words) else ()


def _protected(clause: Clause) -> list[Check]:
    act = "|".join(_ACTS.values())
    words = cut(
        r"\b(?:directly|direct|straight|code|your|any|anything|allowed)\b|(?<=push )(?:changes|commits)"
        r"|(?<=commit )changes|\bprs? only$",
        rx(r"^target (.+) with a pr$").sub(r"open a pr against \1", rx(r"^touch\b").sub("commit on", clause.words)),
    )
    found = rx(
        rf"((?:{act})(?:(?: or | and |/|, )(?:{act}|merge))*) (?:to|on|onto|into|in|against|from) (.+)"
    ).fullmatch(words)
    names = _branches(found[2], clause) if found else ()
    # A pull request from a branch has that branch as its head, and a check sees only the base.
    if not found or not names or has(r"(?:prs?|requests?) from ", words):
        return []
    return [
        Branch(forbid=names, action=name) for name, pattern in _ACTS.items() if has(rf"\b(?:{pattern})\b", found[1])
    ]


def _branches(phrase: str, clause: Clause) -> tuple[str, ...]:
    names: list[str] = []
    for item in items(phrase):
        rest = cut(r"\b(?:the|an?|branch(?:es)?|protected|remote)\b|[()]", item)
        name = spelt(rest, clause.held).removeprefix("origin/")
        if rest == "default":
            names += _TRUNKS
        elif rx(rf"(?:{_BRANCH})(?:/\*|/master)?").fullmatch(name) or (has(rf"^{SPAN}$", rest) and "branch" in phrase):
            names += _TRUNKS if name == "main/master" else [name]
        else:
            return ()
    return tuple(names)


def _own_branch(clause: Clause) -> list[Check]:
    kind = (
        r"(?:an? )?(?:new |separate |dedicated |feature(?:/\w+| or \w+)? |topic |fresh |own |git "
        r"|short-lived )+branch(?:es)?"
    )
    pattern = (
        r"(?:always )?(?:(?:create|use|make|start|push (?:changes )?to|work (?:on|in|from)|do (?:all )?"
        r"(?:your )?work (?:on|in)"
        rf"|develop on) (?:{kind}|a branch)|(?:all )?(?:work|(?:code )?changes|development) (?:\w+ ){{1,3}}(?:on|in)"
        rf" {kind})(?P<rest>.*)"
    )
    found = rx(pattern).fullmatch(clause.words)
    if has(r"^\w+ new branches$", clause.words):
        return []
    rest = (
        r"$|:| first| before| for (?:each|every|all|any|new|your)| (?:from|off)\b| when|, (?:then )?(?:open|push)"
        r"| and open| after syncing| with a| named| \("
    )
    trunks = (*_TRUNKS, *(span for span in clause.held if span == "trunk"))
    return [Branch(forbid=trunks)] if found and rx(rest).match(found["rest"]) else []


def _base(clause: Clause) -> list[Check]:
    only = rx(r"(?:only (commit|push)|(?:all )?(commit|push)(?: only|s go(?= on))) (?:on|to) (.+)").fullmatch(
        clause.words
    )
    if only and (names := _branches(only[3], clause)):
        others = tuple(name for name in _TRUNKS if name not in names)
        return [Branch(must_match=names, forbid=others, action=only[1] or only[2])]
    found = rx(
        r"(?:branch (?:from|off) \S+, )?(?:all )?(?:changes and )?(?:prs?|pull requests?) (?:must |should |always )*"
        r"(?:targets?|go to|be (?:opened|made|based) "
        r"(?:against|on)) ([^,]+)"
    ).match(clause.words)
    found = found or rx(
        r"(?:always )?(?:open|create|submit|target|send|base) (?:all |a |the |your )?(?:prs?|pull requests?) "
        r"(?:against|to|at|targeting|(?<=base prs )on) ([^,]+)"
    ).match(clause.words)
    names = _branches(found[1], clause) if found else ()
    return [Branch(must_match=names, action="pull-request")] if names else []


def _named(clause: Clause, statement: str) -> list[Check]:
    headings = clause.topic.split(" | ")[-2:] if has(r"^(?:format|pattern)$", clause.label) else [clause.heading]
    said = " ".join([*headings, clause.words])
    if not has(r"\bbranch(?:es)?\b", said) or not has(
        r"\b(?:nam(?:e|es|ed|ing)|prefix\w*|start|begin|format|pattern|convention|match)\b|^branch(?:es)? \W", said
    ):
        return []
    # An example adds nothing to a template.
    if has(r"<\w+>/", "".join(clause.spans[:1])):
        clause = clause.saying(cut(r",? (?:e\.g\.?,?|like|such as|where) .*", clause.words))
    if has(r"\b(?:e\.g|like|such as|example|auto\S*|release|hotfix branch|feature branch|does)", clause.words):
        return []
    # One name set against another shows a manner of naming.
    if len(clause.spans) == 1 and clause.contrasted and not has(r"[<{*]|/$", clause.spans[0]):
        return []
    # A prefix for one kind of work leaves the other kinds theirs, and so does an open list.
    if len(clause.spans) < 3 and has(rf"{SPAN}(?: prefix)? for (?!(?:all |every |new |your )?branch)", clause.words):
        return []
    if has(
        r"\b(?:naming|names?|format|pattern) for (?!all |every |new |your |branch)", f"{clause.label} {clause.words}"
    ):
        return []
    if has(r"\betc\b|, (?:…|\.\.\.)", statement):
        return [Branch(must_match=("*/*",))] if clause.spans and all("/" in span for span in clause.spans) else []
    globs = []
    for span in spans_in(clause.words, clause.held):
        prefix, slash, _ = span.lstrip('"').partition("/")
        if ticket := rx(r"([A-Z]{2,}-(?=\d|X)|\w{2,}-(?=<))").match(prefix):
            return [Branch(must_match=(f"{ticket[1]}*",))] if len(clause.spans) == 1 else []
        if not slash or not has(r"^[\w<>{}\[\]-]+$", prefix):
            return []
        globs.append(
            "*/*" if has(r"[<{\[]|^(?:type|user(?:name)?|name|prefix|category|initials)$", prefix) else f"{prefix}/*"
        )
    return [Branch(must_match=tuple(globs))] if globs else []


def _is_about_a_layer(clause: Clause) -> bool:
    """As "Guidelines" is under "Architecture" and then "Entities"."""
    layer = rx(r"\| (?:architecture|layers?|components?)\b[^|]*\| ([^|]+) \|").search(clause.topic)
    return layer is not None and not has_general_topic(replace(clause, topic=f" | {layer[1]}"))


def compile_dependencies(clause: Clause) -> list[Check]:
    if not clause.negative:
        only = (
            r"^(?:use )?(?:only (?:use )?(?:the )?(?:\w+ )?(?:standard library|stdlib)|(?:the )?(?:\w+ )?"
            r"(?:standard library|stdlib) only)$|^(?:keep|stay|remain)\b.*\b(?:dependency-free"
            r"|zero[ -]dependenc\w+)$|^stick (?:to|with) the (?:\w+ )?(?:standard library|stdlib)$"
            r"|^(?:use only|only use) (?:the )?existing (?:dependencies|packages|libraries)$"
        )
        if has(_RELUCTANT, clause.words):
            return [NoNewDependency(runtime_only=True, unless="there is a good reason")]
        return [NoNewDependency(runtime_only=True)] if has(only, clause.words) and has_general_topic(clause) else []
    # To prefer the standard library is to allow a dependency where it falls short.
    if clause.contrasted:
        return []
    if has(_FILLS_A_MANIFEST, clause.plain):
        return [NoNewDependency(runtime_only="devdependencies" not in clause.plain and "change" not in clause.words)]
    # Of a list of things not to add, the first may be dependencies.
    clause = clause.saying(rx(r"^(new (?:crates|dependencies|packages)), [a-z, ]+$").sub(r"\1", clause.words))
    found, place = rx(_DEPENDENCY).fullmatch(clause.plain), clause.place
    if not found:
        placed = clause.placed()
        found, place = rx(_DEPENDENCY).fullmatch(placed.plain), placed.place
    if (
        not found
        or has(CONDITION, found[1])
        or not (found[1] or has(r"^(?:add|introduc).* (?:dep|gem|crate|a library|any packages|to \w+\.)", found[0]))
    ):
        return []
    # With no verb it describes something, which under a component's heading is that component.
    is_general = has_general_topic(clause) and not _is_about_a_layer(clause)
    if not has(r"^(?:add|intro|install|bring|pull|take|us[ei]|import|new)", clause.words) and not is_general:
        return []
    runtime = has(r"runtime|production", found[1]) or not has(
        r"^(?:add|intro|install|bring|pull|take)|new|extra|additional|more", found[0]
    )
    paths = tuple(path for path in place.paths if not path.startswith("<"))
    named = (globs for words, globs in _MANIFESTS_OF.items() if has(rf"\b(?:{words})\b", found[1]))
    return [NoNewDependency(runtime_only=runtime, paths=paths or sum(named, ()))]
