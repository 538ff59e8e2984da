"""Parts of a project, such as its handlers or its screens, and the files that are named after them.

A file that bears a part's name surely belongs to it. One that does not may too, and then gives no occasion.
"""

from dataclasses import replace

from hypodb.checks.compiler import spans
from hypodb.checks.compiler.clauses import STRONG_CONDITION, Clause
from hypodb.checks.compiler.places import FILLER, Place, place
from hypodb.checks.compiler.text import SPAN, cut, has, items, rx
from hypodb.checks.kinds import Check, NewFiles, PairedPaths

_PARTS = (
    "tool|handler|route|router|endpoint|controller|model|schema|component|command|provider|plugin|service|template"
    "|prompt|locale|translation|middleware|resolver|view|page|worker|adapter|parser|frontend|backend|ui|tui|cli|api"
    "|server|client|database|store|hook|example|screen|widget|repository|entity|query|generator|pipeline|storage"
    "|formatter|serializer|validator|integration|connector|exporter|importer|job|driver|detector|checker|collector"
    "|extractor|converter|processor|reducer|renderer|scheduler|compiler|lexer|grammar|protocol|binding|skill|agent"
    "|auth|billing|payment|sdk|editor|dashboard|theme|web|mcp|engine|cache|migration|notification|telemetry|metric"
    "|search|chat|daemon|proxy|transport|webhook|gateway|loader|runner|registry|sandbox|session|scoring|optimizer"
    "|linter|rule|extension|benchmark|fixture|workflow|layout|icon|style|form|dialog|chart|queue|oauth|android|ios"
    "|mobile|desktop|admin|bridge|tokenizer|indexer|crawler|scraper|planner|executor|evaluator|usecase|viewmodel"
)
_MADE_WITH = (
    r"(?:(?:api|cli|mcp|database|db|prisma|graphql|openapi|react|vue|ui|http|rest|drizzle|django|sqlalchemy|orm|sql|go"
    r"|python|rust|llm|management|java|kotlin|swift|flutter|typescript|rails|laravel|express|fastapi|grpc) )?"
)
"""Words before a part that say what it is made with, and not which one is meant."""
_NOT_A_PART = ("<docs>", "<tests>")
_SHARED_FILES = ("index.*", "mod.rs", "__init__.py", "*base*", "*common*", "*helper*", "*shared*", "*type*", "*util*")
"""What stands among the members of a part without being one."""
_ADDING = r"(?:(?:when(?:ever)?|if|after) (?:you )?)?(?:how to )?(?:add|adding|create|creating) (?:an? )?(?:new )?"
_RECORDS = (
    rf"(?:also |always )*(?:update (?:the )?(?:{SPAN}(?: \w+)? in )?(?P<updated>{SPAN}|readme)"
    r"(?: too| as well| accordingly)?"
    r"|(?:register|list|document|export|wire(?: up)?|add|declare|import) "
    r"(?:it|them|the (?:new )?\w+|an? (?:\w+ )?entry)? ?"
    rf"(?:(?:in|to) (?:the )?{SPAN}(?: \w+)? (?=in ))?(?:in|to|from|into) (?P<listed>{SPAN})"
    r"(?: (?:in|using|with|under|via) .*)?)"
)
_KEPT_BESIDE_THEIR_USERS = (
    r"type|util|helper|test|spec|doc|constant|error|style|config|component|hook|model|fixture|image|icon"
)


def part(phrase: str) -> Place | None:
    """The files that are named after the parts in a phrase such as "the API handlers"."""
    listed = items(phrase)
    # In "frontend or backend routing", the last word may be said of both.
    singular = len(listed) > 1 and not listed[-2].endswith("s")
    if singular and _noun(cut(r" \w+$", listed[-1]), _PARTS) and not _noun(listed[-1], _PARTS):
        return None
    nouns = filter(None, (_noun(item, _PARTS) for item in listed))
    globs = tuple(glob for noun in nouns for glob in (f"{_any(noun)}/", f"{_any(noun)}.*", f"*[._-]{_any(noun)}.*"))
    return Place(globs, _NOT_A_PART) if globs and not has(SPAN, phrase) else None


def placed(clause: Clause) -> Clause:
    """The clause without a closing "in the handlers", and limited to that part."""
    found = rx(rf"(.*{SPAN}(?: directly| calls)?) (?:in|inside|from) ([a-z ,/-]+)").fullmatch(clause.words)
    if not found or place(found[2], clause.held) is not None or not (named := part(found[2])):
        return clause
    return replace(clause, words=found[1], place=named | clause.place)


def _noun(item: str, among: str) -> str | None:
    rest = cut(rf"{FILLER}|\b(?:code|sources?|definitions?|changes?|logic|layer)\b|-side\b", item)
    found = rx(rf"{_MADE_WITH}({among})").fullmatch(rx(r"(?<!s)s$").sub("", rx("ies$").sub("y", rest)))
    return found[1] if found else None


def _any(noun: str) -> str:
    """A glob for the singular and the plural."""
    return f"{noun[:-1]}{{y,ies}}" if noun.endswith("y") else f"{noun}{{,s}}"


def compile_part(clause: Clause, rule: list[Clause]) -> list[Check]:
    if clause.negative:
        return []
    # What stands before a step may say for which case it is.
    return (_recorded(clause) if clause not in rule[1:] else []) or _homed(clause)


def _recorded(clause: Clause) -> list[Check]:
    """ "When adding a command, register it in `cli.py`", or the same as a step under "Adding a command"."""
    found = rx(rf"(?P<order>.+) (?=when|if|after){_ADDING}(?P<part>[a-z ]+)").fullmatch(clause.words)
    step = rx(rf"{_ADDING}(?P<part>[a-z ]+)").fullmatch(clause.heading)
    order, added = (found["order"], found["part"]) if found else (clause.words, step["part"] if step else "")
    record, files = rx(_RECORDS).fullmatch(order), part(added) if len(items(added)) == 1 else None
    if not record or not files or has(STRONG_CONDITION + r"|\bor\b", order):
        return []
    named = clause.saying(record["updated"] or record["listed"]).spans or ["README.md"]
    # A name with a blank in it is the new file itself.
    if not spans.is_path(named[0]) or not has(r"^[\w./-]+\.\w+$", named[0]) or not (record_in := spans.glob(named[0])):
        return []
    members = files._replace(except_paths=(*_NOT_A_PART, *_SHARED_FILES))
    return [PairedPaths(requires=(record_in,), changes=("feature", "new-file"), **members.fields)]


def _homed(clause: Clause) -> list[Check]:
    """ "Parsers go in `src/parsers/`" is about a new file such as `src/csv_parser.py`."""
    home = rf"(?:in|into|under) (?:the )?{SPAN}(?: directory| folder)?"
    found = rx(
        rf"(?:put|place|keep|create|add) ([a-z ]+) {home}"
        rf"|([a-z ]+?) (?:(?:must |should )?(?:go|belong|live|be placed|be located) {home}|(?:→|->) {SPAN})"
    ).fullmatch(clause.words)
    if not found:
        return []
    things, folder = found[1] or found[2], (spans.glob(clause.spans[0]) or "").rstrip("/")
    noun = _noun(things, "[a-z]{4,}")
    if not noun or has(_KEPT_BESIDE_THEIR_USERS, noun) or not has(r"^[\w/-]+$", folder):
        return []
    plural = has(rf"\b{noun[:-1]}\w*s$", things)
    if not plural or _noun(folder.rpartition("/")[2], noun) is None or has(r"^\.|\bdocs?/", folder):
        return []
    # Another package has a folder of its own for such files.
    package = folder.lstrip("/").rpartition("/")[0].partition("/src/")[0]
    within = f"**/{package}/**/" if package else ""
    names = (f"{within}*[._-]{noun}.*", f"{within}*[a-z]{noun.title()}.*")
    elsewhere = (*_NOT_A_PART, *_SHARED_FILES, "*interface*", "I[A-Z]*")
    return [NewFiles(paths=names, except_paths=elsewhere, must_match=(f"{_any(noun)}/",))]
