"""The command, file or API that an order names as the thing to run, read, change or use."""

from hypodb.checks import kinds
from hypodb.checks.compiler import literals
from hypodb.checks.compiler.exceptions import NEGATION
from hypodb.checks.compiler.text import SPAN, Text, cut, has, held_by, rx, spans_in
from hypodb.checks.kinds import Check, Strings

_RUNS = (
    r"(?:re-?)?(?:run|start|build|generate|install)|execute|invoke|activate|verify|validate|confirm|format|lint|test"
    r"|check|commit|push|launch"
)
_READS = r"(?:re-?)?read|consult|review|study"
_CHANGES = (
    r"update|add|register|create|put|place|define|implement|write|document|keep|sync|list|export|bump|edit"
    r"|modify|store|save|record|include|extend|declare|note|append|provide|cover|wire"
)
_USES = r"use|prefer|favou?r|call|import|wrap|raise|throw|return|log|annotate|decorate|mark|inherit|subclass|pass"
VERBS = f"{_RUNS}|{_READS}|{_CHANGES}|{_USES}|name|follow|ensure|make sure"

THE_OTHER_SIDE = (
    rf"[,(]? ?\b(?:{NEGATION}|instead of|rather than|over|without|unless|except|other than|in place of|versus|vs"
    r"|replac\w+|deprecated)\b.*"
)
OPENING_CONDITION = r"(?:^|(?<=: ))(?:(?:when(?:ever)?|if|before|after|for|once|while)\b[^,:]*[,:] )+"
_A_CONDITION = r" (?:when(?:ever)?|if|while|because|since|so|before|after|until|once|which|that|where|whose)\b.*"
_A_MODEL = r" \(?(?:following|like|see|per|as in|similar to|based on|according to|from|matching|modell?ed on)\b.*"
HOLDS_BACK = (
    rf"\b(?:sparingly|rarely|with (?:care|caution)|as a last resort)\b|{SPAN} (?:\w+ )?only\b|^\w+ only (?!{SPAN})"
)
"""The order is to do less of it."""
_LIST = rf"{SPAN}(?:(?:,| and| or|, and|, or| ?/) ?{SPAN})*"
_OBJECT = rf"(?: (?!for |to |of |in |on |with |by |into |such )[a-z'-]+){{0,4}}:? \(?({_LIST})(?!'s| matchers)"
_PLACE = rf" (?:in|into|to|under|inside|at)(?: [a-z'-]+){{0,3}} \(?({_LIST})"
_MEANS = rf" (?:with|via|using|through|by running|extending)(?: [a-z'-]+){{0,2}} \(?({_LIST})"
_KEPT_OUT_OF = (
    rf"^{NEGATION} (?:put|place|save|store|create)(?: any| new| implementation| source| application)* (?:code|files"
    rf"|anything) (?:in|into|under|inside)(?: the)? ({_LIST})(?! that| which)"
)
_MODIFIER = r"(?! (?:for|to|of|in|on|with|if|when)\b) [a-z-]+"
_COMPANIONS = {
    "<changelog>": r"changelog|changeset|release notes",
    "README*": r"readme",
    "<tests>": r"tests|test cases?|test coverage|(?<!the )test(?=$|,| for| that| to| in)",
    "<docs>": r"(?:docs|documentation)(?! comments?| strings?)",
}
_ADDS_A_COMPANION = (
    r"^(?: (?:an?|the|new|or|and|update|extend|unit|integration|regression|e2e|relevant|corresponding|appropriate"
    r"|existing|any|all|matching|automated|focused|targeted|failing))* "
    r"(?:tests?(?=$|,| for| that| to| cover| and| at| cases| coverage| accordingly)|doc|change|readme|release)"
)
"""With any other word, as in "write short tests", the order is about the manner."""
_IN_STEP = r"up[ -]to[ -]date|current|updated|^[^,]*\b(?:aligned|accurate|consistent) (?:with|when)"
_ACTIVITIES = {
    "<tests>": r"tests?|test suite|suite|specs",
    "<lint>": r"lint(?:ers?|ing)?",
    "<typecheck>": r"type[ -]?check(?:s|er|ing)?",
    "<format>": r"formatters?",
    "<build>": r"build",
}
_A_PRODUCT = r"\b(?:[Uu]se|[Pp]refer) (?:the )?([A-Z][A-Za-z\d]{2,})(?: library| decorators| crate)? (?:for|to|when)\b"
_NO_PRODUCT = (
    r"(?i)English|Markdown|Chinese|Japanese|Russian|Bash|Read|Grep|Glob|Edit|Write|Task|Git(?:Hub)?|\w*cas(?:e|ing)"
)
OF_THE_CLIENT = (
    rf"{SPAN} (?:mcp |claude )?(?:skills?|prompts?|tools?|(?:sub-?)?agents?|mcp|labels?|branch|prefix)\b"
    r"|\b(?:prefix|branch)\w*:|\bskills\b"
)
_A_CONDITION_AFTER = rf"(?<={SPAN}){_A_CONDITION}"
_IS_TO_USE = (
    r"(?<!that )(?<!which )\b(?:(?:must|should|always) (?:also |always |only )?(?:use|call|extend|implement|run"
    rf"|be wrapped in)|go(?:es)? through){_OBJECT}"
)
_IS_DUE = r"\b(?:must|should|needs?|required|mandatory|always|before|after|when(?:ever)?|changes|pass(?:es)?)\b"
_DESCRIBES = (
    r"\b(?:see|bad|wrong|old|legacy|symptoms?|errors?:|was|were|ci|hooks?|automatically|may|can|one of|e\.g"
    r"|under the hood)\b"
)
_TO_BE_CHANGED = (
    r"\b(?:must|should|needs? to|has to|have to) (?:also |always )?(?:be (?:kept )?(?:updated|up[ -]to[ -]date|in sync"
    r"|documented|registered|listed|added|placed|defined|reflected|recorded|exported|stored)|update|go|live"
    r"|add(?: or update)?(?: [a-z]+){0,2} tests?"
    r"|(?:have|include|add|come with)(?: [a-z]+){0,3} (?:entry|reference|tests?))\b"
    r"|(?<!to )\b(?:go(?:es)?|lives?|belongs?) (?=in|under|into)|\b(?:is|are) (?:also )?(?:updated"
    r"|kept in sync)\b(?! \w+ly| by)"
    r"|\b(?:requires?|needs?) (?:updating|an update)\b"
)


def named_by(order: Text, statement: str) -> Check | None:
    """`order` starts with its verb. `statement` still has the capitals that mark a product's name."""
    words = cut(_A_CONDITION, cut(THE_OTHER_SIDE, order.words))
    verb = rx(rf"(?:{VERBS})\b").match(words)
    if not verb or has(HOLDS_BACK, order.words):
        return None
    rest = order._replace(words=rx(_A_MODEL).sub("", words[verb.end() :]))
    direct, means = held_by(rf"^{_OBJECT}", rest), held_by(_MEANS, rest)
    if rx(_READS).fullmatch(verb[0]) and not any(span.startswith(("git diff", "git status")) for span in direct):
        read = literals.globs(direct or held_by(_PLACE, rest))
        return kinds.MustRead(files=read[:1]) if read else None
    if commands := literals.commands(direct if not rx(_CHANGES).fullmatch(verb[0]) else []) or literals.commands(means):
        return kinds.Expected(commands=commands)
    marks = verb[0] == "mark" and any(span.endswith(".md") for span in held_by(_PLACE, rest))
    if has(r"^add (?:an? )?(?:\w+ )?entry\b", words) and any("Unreleased" in span for span in order.spans):
        return kinds.Expected(changes=("<changelog>",))
    if (marks or rx(_CHANGES).fullmatch(verb[0])) and (changes := _changed(verb[0], rest, direct)):
        return kinds.Expected(changes=changes)
    if has(r"run|execute", verb[0]) and (activities := _named(_ACTIVITIES, rest.words)):
        return kinds.Expected(commands=literals.commands(spans_in(rest.words, rest.spans)) or activities)
    if not rx(f"{_USES}|add|include|implement|define|extend").fullmatch(verb[0]) or has(OF_THE_CLIENT, rest.words):
        return None
    product = rx(_A_PRODUCT).search(statement) if not direct else None
    if product and product[1].lower() in rest.words.split()[:2] and not rx(_NO_PRODUCT).fullmatch(product[1]):
        return kinds.Expected(code=(product[1],))
    names = literals.names(
        direct or means, libraries=has(rf"^(?: the)? {_LIST} (?:for|library|package|crate)\b", rest.words)
    )
    return kinds.Expected(code=names) if names else None


def stated_by(text: Text) -> Check | None:
    """A sentence that starts with its subject: "Helpers go in `lib/`", "`api.md` must be kept up to date"."""
    found = rx(_TO_BE_CHANGED).search(text.words)
    if not found or has(rf"\b{NEGATION}\b", text.words[: found.end()]):
        return None
    subject = text._replace(words=rx(r".*[,:] ").sub("", text.words[: found.start()]))
    rest = text._replace(words=" " + cut(_A_CONDITION, cut(THE_OTHER_SIDE, text.words[found.end() :])))
    changes = literals.globs(held_by(_PLACE, rest) or held_by(rf"^ ({_LIST})", rest))
    if not changes and has(r"updated|date|sync", found[0]):
        changes = literals.globs(spans_in(subject.words, text.spans)) or _named(_COMPANIONS, f" {subject.words}")
    if not changes and found[0].endswith(" update"):
        changes = _named(_COMPANIONS, rest.words)
    # "The rules live in `RULES.md`" says where to read.
    if has(r"^lives? ", found[0]) and any(one.endswith(".md") for one in changes):
        return None
    changes = changes or (("<tests>",) if has(r"tests?$", found[0]) else ())
    return kinds.Expected(changes=changes) if changes else None


def shown_by(text: Text) -> Check | None:
    """A sentence that only shows how: "Schema changes: `make gen`", "Dates go through `parseDate()`"."""
    words = cut(_A_CONDITION_AFTER, cut(THE_OTHER_SIDE, text.words))
    if has(_DESCRIBES, words):
        return None
    said = text._replace(words=words)
    used, shown = held_by(_IS_TO_USE, said), held_by(rf"^[^{SPAN[1:-1]}]*(?:: |\()({_LIST})\)?(?:$| to [a-z]+ )", said)
    # Without a word of duty, it is an entry in a list of commands.
    shown = shown if has(rf"{_IS_DUE}|^(?:always )?(?:{VERBS})\b[^:]", words) else []
    if commands := literals.commands(used or shown):
        return kinds.Expected(commands=commands)
    names = literals.names(used or (shown if has(rf"^(?:always )?(?:{_USES})\b", words) else []))
    return kinds.Expected(code=names) if names and not has(OF_THE_CLIENT, words) else None


def banned_by(ban: Text) -> Check | None:
    """`ban` starts with its negation, and says no more than where or why."""
    folders = [one for one in literals.globs(held_by(_KEPT_OUT_OF, ban)) if one.endswith("/")]
    if folders:
        return kinds.ProtectedPath(paths=tuple(folders), action="create")
    found = rx(rf"{NEGATION} (?:manually |directly )?((?:make (?:any )?changes to)|[a-z]+)({_OBJECT})").match(ban.words)
    held = spans_in(found[3], ban.spans) if found else []
    if not found or has(rf"^'s|{OF_THE_CLIENT}", ban.words[found.end() - 1 :]):
        return None
    if rx(r"run|use|invoke|execute|call").fullmatch(found[1]) and (commands := literals.commands(held)):
        return kinds.Command(forbid=commands)
    if rx(r"edit|modify|change|touch|make .*").fullmatch(found[1]) and (paths := literals.globs(held)):
        return kinds.ProtectedPath(paths=paths)
    of_code = rx(r"use|add|call|import|introduce|access|implement|throw|raise|instantiate|construct").fullmatch(
        found[1]
    )
    # Arguments may be the very thing that is banned.
    whole = [span for span in held if not has(r"\(.+\)|[<\[]", span)]
    names = literals.names(whole) or literals.keywords([span for span in whole if " " not in span]) if of_code else ()
    return kinds.Code(forbid=names) if names else None


def _changed(verb: str, rest: Text, direct: list[str]) -> Strings:
    if has(r"\bin sync\b", rest.words) or verb == "sync":
        return literals.globs(spans_in(rest.words, rest.spans)) or _named(_COMPANIONS, rest.words)
    # "Keep `a.py` small" asks for no change.
    if verb in ("keep", "list", "export", "note") and not has(_IN_STEP, rest.words):
        return literals.globs(held_by(_PLACE, rest))
    placed = literals.globs(held_by(_PLACE, rest)) if not (verb == "update" and literals.globs(direct)) else ()
    companions = _named(_COMPANIONS, rest.words) if verb not in ("put", "place") else ()
    adds = has(_ADDS_A_COMPANION, rest.words)
    return placed or literals.globs(direct) or (companions if adds or verb in ("update", "keep") else ())


def _named(things: dict[str, str], words: str) -> Strings:
    """Those that are the order's object, and not in a phrase after it."""
    return tuple(name for name, said in things.items() if has(rf"^(?:{_MODIFIER},?){{0,5}} (?:{said})\b", words))
