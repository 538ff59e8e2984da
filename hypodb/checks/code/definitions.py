"""Functions and classes: their names, types and documentation."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from hypodb.checks import files
from hypodb.checks.code import members, python_outline
from hypodb.checks.code.finder import of_the_file
from hypodb.checks.code.source import Site, Source

if TYPE_CHECKING:
    from tree_sitter import Node

_FUNCTIONS = (
    "function_definition function_declaration method_declaration method_definition function_item arrow_function"
)
_CLASSES = "class_definition class_declaration abstract_class_declaration struct_item enum_item trait_item"
_DOCSTRING_STYLES = {
    "google": r"^[ \t]*(?:Args|Arguments|Returns|Raises|Yields|Attributes):[ \t]*$",
    "numpy": r"^[ \t]*(?:Parameters|Returns|Raises|Yields)\n[ \t]*-{3,}",
    "sphinx": r"^[ \t]*:(?:param \w|returns?:|raises \w)",
}


class Definition(NamedTuple):
    node: "Node"
    name: str
    line: int
    is_class: bool
    owner: "Node | None"
    """The class or `impl` that it is a method of."""
    nested: bool
    public: bool
    """Not known for Python, whose outline tells."""


@lru_cache(maxsize=64)
def definitions(source: Source) -> tuple[Definition, ...]:
    if source.language in members.LANGUAGES:
        found = (_member(source, node) for node in source.nodes(f"{members.FUNCTIONS} {members.CLASSES}"))
    else:
        found = (_definition(source, node) for node in source.nodes(f"{_FUNCTIONS} {_CLASSES}"))
    return tuple(one for one in found if one.name)


def ancestors(node: "Node") -> Iterator["Node"]:
    parent = node.parent
    while parent:
        yield parent
        parent = parent.parent


def is_function(node: "Node") -> bool:
    return node.type in _FUNCTIONS.split() or node.type.startswith(("function_expression", "generator_function"))


def _definition(source: Source, node: "Node") -> Definition:
    above = list(ancestors(node))
    declared = node.type == "arrow_function" and above[0].type == "variable_declarator"
    name = source.of((above[0] if declared else node).child_by_field_name("name"))
    owner = next((one for one in above if one.type in (*_CLASSES.split(), "impl_item")), None)
    nested = any(map(is_function, above)) or above[0].type == "object"
    public = not nested and files.is_product(source.path) and _is_public(source, node, name, above)
    is_class = node.type in _CLASSES.split()
    return Definition(node, name, source.line_at(node.start_byte), is_class, owner, nested, public)


def _member(source: Source, node: "Node") -> Definition:
    above, name = list(ancestors(node)), node.child_by_field_name("name")
    owners = [one for one in above if one.type in members.CLASSES.split()]
    nested = any(one.type in (*members.FUNCTIONS.split(), *members.CLOSURES) for one in above)
    # Where the parser has lost its way, it may have lost the class or the function around this too.
    known = (
        name is not None and source.of(name) not in members.KEYWORDS and not any(one.type == "ERROR" for one in above)
    )
    public = not nested and files.is_product(source.path) and members.is_public(source, node, owners)
    line, is_class = source.line_at((name or node).start_byte), node.type in members.CLASSES.split()
    return Definition(node, source.of(name) if known else "", line, is_class, next(iter(owners), None), nested, public)


def _is_public(source: Source, node: "Node", name: str, above: list["Node"]) -> bool:
    head = source.text[node.start_byte : node.start_byte + 12]
    if source.language == "go":
        receiver = re.search(r"([A-Za-z_]\w*)(?:\[.*\])?\)$", source.of(node.child_by_field_name("receiver")))
        return name[:1].isupper() and (not receiver or receiver[1][0].isupper())
    if source.language == "rust":
        return head.startswith("pub ")
    return any(one.type == "export_statement" for one in above) and not re.match(r"private|protected|#|_", head)


def type_hints(source: Source, *, public: bool, parameters: bool, results: bool = True) -> Iterator[Site]:
    if source.language == "python":
        yield from python_outline.type_hints(source, public=public, parameters=parameters, results=results)
        return
    if source.language == "php":
        yield from _php_types(source, public=public, parameters=parameters, results=results)
        return
    for one in definitions(source):
        node, listed = one.node, one.node.child_by_field_name("parameters")
        if one.is_class or listed is None or listed.has_error or (public and not one.public):
            continue
        if _is_typed_elsewhere(source, one):
            continue
        typed = node.child_by_field_name("return_type") is not None or one.name == "constructor"
        if parameters:
            # TypeScript infers results, so only a rule about exported functions is taken to ask for them.
            typed = typed or not public or not results
            typed = typed and not any(map(_is_untyped, listed.named_children))
        yield Site(one.line, typed, source.line_at(listed.end_byte), one.name)


def _php_types(source: Source, *, public: bool, parameters: bool, results: bool) -> Iterator[Site]:
    """An override cannot narrow a parameter that its parent left untyped."""
    for one in definitions(source):
        listed = one.node.child_by_field_name("parameters")
        if listed is None or listed.has_error or one.nested or (public and not one.public):
            continue
        # PHP has no type for a resource.
        if re.search(
            r"@(?:param|return) resource", source.text[max(0, one.node.start_byte - 400) : one.node.start_byte]
        ):
            continue
        typed = not results or one.name.startswith("__") or one.node.child_by_field_name("return_type")
        untyped = [
            part for part in listed.named_children if part.type != "comment" and not part.child_by_field_name("type")
        ]
        if not (parameters and untyped and typed and members.may_override(source, one.node, one.owner)):
            yield Site(
                one.line, bool(typed) and not (parameters and untyped), source.line_at(listed.end_byte), one.name
            )


def _is_typed_elsewhere(source: Source, one: Definition) -> bool:
    parent = one.node.parent
    by_variable = parent is not None and parent.type == "variable_declarator" and parent.child_by_field_name("type")
    return bool(by_variable) or _is_overloaded(source, one) or one.nested or source.of(one.node).startswith("set ")


def _is_overloaded(source: Source, one: Definition) -> bool:
    parent = one.node.parent
    above = (parent if parent and parent.type == "export_statement" else one.node).prev_named_sibling
    signature = rf"[\w ]*\b{re.escape(one.name)}[<(](?:[^{{]*|[\s\S]*;)$"
    return above is not None and bool(re.match(signature, source.of(above)))


def _is_untyped(parameter: "Node") -> bool:
    typed = parameter.child_by_field_name("type") or parameter.child_by_field_name("value")
    return parameter.type in ("required_parameter", "optional_parameter") and not typed


def class_docstrings(source: Source) -> Iterator[Site]:
    lines = {one.line for one in definitions(source) if one.is_class}
    return (site for site in docstrings(source, public=True) if site.line in lines)


def docstrings(source: Source, *, public: bool, classes: bool = True) -> Iterator[Site]:
    if source.language == "python":
        yield from python_outline.docstrings(source, public=public, classes=classes)
        return
    for one in (one for one in definitions(source) if classes or not one.is_class):
        if one.nested or (public and not one.public) or source.is_test_line(one.line):
            continue
        documented = _is_documented(source, one)
        if documented or (documented is not None and not _needs_no_docs(source, one)):
            yield Site(one.line, documented, name=one.name)


def _is_documented(source: Source, one: Definition) -> bool | None:
    statement = next((node for node in ancestors(one.node) if node.type == "variable_declarator"), None)
    first = source.line_at((statement if statement and one.node.type == "arrow_function" else one.node).start_byte)
    if source.lines[first - 1].lstrip().startswith("/**"):
        return True
    for at in range(first - 2, -1, -1):
        code = source.code_lines[at].strip()
        # A JSDoc comment may be the function's across a blank line, or the file's.
        if source.language != "go" and at and not source.lines[at].strip() and source.lines[at - 1].endswith("*/"):
            return False if re.search(r"eslint-|@file|@licen[cs]e", source.lines[at - 1]) else None
        if source.language == "rust" and code.endswith(")]") and not code.startswith("#["):
            return None
        if source.language == "ruby" and re.match(r"sig\b|end$|\}$", code) and at == one.line - 2:
            return None
        if source.lines[at].strip() and not code:
            return True
        if code.startswith(("#[doc", "#pragma", "#if", "#el", "#endif")) or re.search(
            rf"\bfunction {re.escape(one.name)}\b", code
        ):
            return None
        if not code.startswith(("#[", "@", ")]", "))]", "})")):
            return False
        if code.startswith((")", "}")):
            return None
    return False


def _needs_no_docs(source: Source, one: Definition) -> bool:
    """Special methods, overloads and methods that may override a documented one."""
    if re.fullmatch(
        r"constructor|main|init|Config|Meta|Error|String|Unwrap|Len|Less|Swap"
        r"|(?:Unm|M)arshal(?:JSON|YAML|Text)|ServeHTTP",
        one.name,
    ):
        return True
    if source.language in members.LANGUAGES:
        return members.needs_no_docs(source, one.node, one.name, None if one.is_class else one.owner)
    # Many a rule speaks of functions alone, and a class of mere fields has nothing to add to them.
    if one.is_class:
        return source.whole and not re.search(r"\) *(?::[^\n]*)?\{", source.of(one.node))
    if one.owner is None:
        return _is_overloaded(source, one)
    # A protocol is implemented without being named.
    if any(other.name == one.name and _is_documented(source, other) for other in definitions(source)):
        return True
    # In JavaScript it is the class that is exported, not its methods.
    if one.node.type == "method_definition":
        return True
    body = one.owner.child_by_field_name("body")
    header = source.text[one.owner.start_byte : body.start_byte] if body else ""
    # A Rust method is no more public than its type.
    own_type = source.of(one.owner.child_by_field_name("type")).partition("<")[0]
    if own_type and re.search(rf"(?m)^(?:pub\([^)]*\) )?(?:struct|enum) {re.escape(own_type)}\b", source.text):
        return True
    return bool(re.search(r"\(\s*\w|\b(?:extends|implements|for)\b", header))


def module_docstring(source: Source) -> Iterator[Site]:
    first = re.search(r"(?m)^\S", source.code)
    if source.whole and first and files.basename(source.path) != "__init__.py":
        documented = bool(re.match(r"""[rRuU]?['"]""", source.code[first.start() :]))
        yield of_the_file(source.line_at(first.start()), documented)


def docstring_style(source: Source, wanted: str) -> Iterator[Site]:
    for node in source.nodes("string"):
        if node.parent and node.parent.type == "expression_statement":
            text = source.of(node)
            styles = {style for style, pattern in _DOCSTRING_STYLES.items() if re.search(pattern, text, re.MULTILINE)}
            if styles:
                yield Site(source.line_at(node.start_byte), wanted in styles, source.line_at(node.end_byte))


def code_in_init(source: Source) -> Iterator[Site]:
    if files.basename(source.path) == "__init__.py":
        yield from source.find(r"^(?:async def|def|class) (?!__)")
        yield from source.find(r"^(?:from|import) ", ok=True)
