"""Constructs that style guides commonly ban, where only the plainest form is taken for one."""

import re
from collections.abc import Iterator
from itertools import groupby

from hypodb.checks.code.definitions import ancestors
from hypodb.checks.code.source import Site, Source

_STATEMENT = (
    r"(?:export )?(?:const|let|var) [\w{\[].* = .*|(?:await )?[\w.$]+\(.*\);|(?:if|for|while) ?\(.*\{|[\w.]+ :?= .*;"
    r"|import .* from ['\"].*|return\b.*;|if .*[=!]= nil \{"
)
_PYTHON_STATEMENT = (
    r"[\w.]+ = (?:await )?[\w.]+\(.*\)|(?:await )?[\w.]+\(.*\)|(?:async )?def \w+\(.*:|from [\w.]+ import [\w, ]+"
)
_SQL_VALUE = r"\b(?:(?i:where)|AND|SET)\s+[\w.]+\s*(?i:=|like)\s*'%?\$?\{[\w.]+\}"
_HOLDS_COLOURS = r"(?i)theme|colou?r|palette|token|icon|logo|email|chart|graph|\bog\b|image|layout\.|error\."


def commented_out(source: Source) -> Iterator[Site]:
    """A comment that opens with a statement and holds another. An example opens with words that introduce it."""
    mark, statement = ("#", _PYTHON_STATEMENT) if source.language == "python" else ("//", _STATEMENT)
    comments = zip(source.comments.split("\n"), source.code_lines, strict=False)
    own_lines = [text.strip() if text.strip().startswith(mark) and not code.strip() else "" for text, code in comments]
    for is_comment, run in groupby(enumerate(own_lines, 1), key=lambda line: bool(line[1])):
        lines = list(run)
        found = [bool(re.fullmatch(rf"{mark}\s*(?:{statement})", text[:300])) for _, text in lines if is_comment]
        if found[:1] == [True] and sum(found) > 1:
            yield Site(lines[0][0])


def unowned_todos(source: Source) -> Iterator[Site]:
    for site in source.find(r"(?:#|//|/\*|^[ \t]*\*)[ \t]*(?:TODO|FIXME)\b", source.comments):
        near = " ".join(source.lines[site.line - 1 : site.line + 2])
        yield site._replace(ok=bool(re.search(r"(?:TODO|FIXME) ?[(\[]|#\d|[A-Z]-\d|://|@\w", near)))


def concatenations(source: Source) -> Iterator[Site]:
    """A quoted string joined to a value on one line. Joining across lines only wraps a long text."""
    for node in source.nodes("binary_expression"):
        kinds = [child.type for child in node.children]
        values = {"identifier", "member_expression", "call_expression"} & set(kinds)
        if kinds[1:2] == ["+"] and "string" in kinds and values and "\n" not in source.of(node):
            yield source.site(node)
    yield from (source.site(node, ok=True) for node in source.nodes("template_substitution"))


def unchained_raises(source: Source) -> Iterator[Site]:
    for node in source.nodes("raise_statement"):
        around = next((one.type for one in ancestors(node) if one.type in ("except_clause", "function_definition")), "")
        if around == "except_clause" and any(child.type == "call" for child in node.named_children):
            yield source.site(node, ok=node.child_by_field_name("cause") is not None)


def unwrapped_errors(source: Source) -> Iterator[Site]:
    for found in re.finditer(r'fmt\.Errorf\("([^"\n]*%([vsw]))", (?:.*, )?err\)', source.uncommented):
        yield Site(source.line_at(found.start()), "%w" in found[1])


def formatted_sql(source: Source) -> Iterator[Site]:
    """A value between SQL's own quotes. A name of a table or a column cannot be a parameter."""
    return source.find(_SQL_VALUE, source.uncommented)


def colour_literals(source: Source) -> Iterator[Site]:
    """In a component's styles. Some file has to define the colours, and a drawing has its own."""
    if source.path.endswith(("sx", ".vue", ".svelte")) and not re.search(_HOLDS_COLOURS, source.path):
        styled = r"(?:\b(?:bg|text|border)-\[|\b(?:color|background(?:Color)?|borderColor): ['\"])#[0-9a-fA-F]{3,6}\b"
        yield from source.find(styled, source.uncommented)


def braceless_ifs(source: Source) -> Iterator[Site]:
    for node in source.nodes("if_statement"):
        if (body := node.child_by_field_name("consequence")) and not node.has_error:
            yield source.site(node, ok=body.type == "statement_block")


def unpinned_actions(source: Source) -> Iterator[Site]:
    for found in re.finditer(r"(?m)^[ \t-]*uses: ['\"]?[\w-]+/[\w./-]+@([\w.-]+)", source.text):
        yield Site(source.line_at(found.start()), bool(re.fullmatch("[0-9a-f]{40}", found[1])))


def version_ranges(source: Source) -> Iterator[Site]:
    """What a package asks of its peers and its engine has to be a range."""
    lists = r'"(?:d|devD|optionalD)ependencies": \{[^{}]*'
    for section in re.finditer(lists, source.text if source.path.endswith("package.json") else ""):
        for found in re.finditer(r'": "([~^]?)\d', section[0]):
            yield Site(source.line_at(section.start() + found.start()), not found[1])


def variables(source: Source) -> Iterator[Site]:
    """Only `var` can declare a global."""
    for site in source.find(r"(?<![\w.$])(?<!declare )var[ \t]+[\w${\[]"):
        if not source.path.endswith(".d.ts") and not any(map(_declares, source.enclosing_lines(site.line))):
            yield site
    yield from source.find(r"\b(?:let|const) ", ok=True)


def _declares(line: str) -> bool:
    return line.startswith("declare ")


def inline_styles(source: Source) -> Iterator[Site]:
    """A `style` of one word is a component's own property, and a custom property is how a value reaches a class."""
    for found in re.finditer(r"""(?<=\s)style=(?:\{\{|['"])""", source.code):
        if not re.match(r"""[\w-]+(?:['"]|://)|[\s'"]*--""", source.text[found.end() : found.end() + 80]):
            yield Site(source.line_at(found.start()))


def deferred_in_loops(source: Source) -> Iterator[Site]:
    """A function inside the loop runs what it defers at its own end."""
    for node in source.nodes("defer_statement"):
        around = (one.type for one in ancestors(node) if one.type in ("for_statement", "func_literal"))
        yield source.site(node, ok=next(around, "") != "for_statement")


def parallel_tests(source: Source) -> Iterator[Site]:
    """A test that changes the environment cannot run beside others, and a helper that is handed `t` first may ask."""
    for node in source.nodes("function_declaration"):
        text, name = source.of(node), source.of(node.child_by_field_name("name"))
        if node.has_error or not re.fullmatch(r"(?s)func Test\w*\(t \*testing\.T\) \{\n.*\}", text):
            continue
        if "t.Parallel()" in text or not re.search(r"(?i)setenv|chdir|parallel|suite\.Run|\A.*\n.*\(t[,)]", text):
            yield Site(source.line_at(node.start_byte), "t.Parallel()" in text, name=name)


def interfaces(source: Source) -> Iterator[Site]:
    """Only an interface can add to a type that is declared elsewhere, which is what a `.d.ts` file is often for."""
    if not source.path.endswith(".d.ts"):
        yield from source.find(r"^(?:export )?interface (?!(?:Window|ImportMeta(?:Env)?|ProcessEnv)\b)\w")
        yield from source.find(r"^(?:export )?type \w.* = \{", ok=True)
