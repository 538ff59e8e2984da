"""How big a function is. Linters count in different ways, and each count here is the lowest of them."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from hypodb.checks.code import members
from hypodb.checks.code.definitions import Definition, definitions, is_function
from hypodb.checks.code.source import Site, Source

if TYPE_CHECKING:
    from tree_sitter import Node

_NESTS = re.compile(
    r"(?:if|for|for_in|enhanced_for|foreach|while|do)_statement|(?:if|for|while|loop)_expression|if|unless|while|until"
)
_NEEDED = (
    *("identifier", "parameter", "parameter_declaration"),
    *("typed_parameter", "required_parameter", "formal_parameter", "simple_parameter"),
)
_CLOSURES = ("func_literal", "do_block", *members.CLOSURES)
_CONSTRUCTORS = ("__init__", "constructor", "new", "__construct", "initialize")
_IMPLIED = r"(?:self|cls|this|ctx)\b"


def _functions(source: Source) -> Iterator[Definition]:
    return (one for one in definitions(source) if not one.is_class)


def lengths(source: Source, limit: int) -> Iterator[Site]:
    """Lines of code only, without comments and blank lines."""
    for one in _functions(source):
        end = source.line_at(one.node.end_byte - 1)
        length = sum(bool(line.strip(" \t\"'")) for line in source.code_lines[one.line : end])
        yield Site(one.line, length <= limit, end, one.name, f"{length} lines")


def parameters(source: Source, limit: int) -> Iterator[Site]:
    """Those that a caller must give by position. A framework decides them for a constructor or a decorated function."""
    for one in _functions(source):
        listed = members.parameter_list(one.node)
        decorated = one.node.parent is not None and one.node.parent.type == "decorated_definition"
        if source.language in members.LANGUAGES:
            decorated = bool(re.search(r"[@\[]", members.head(source, one.node))) or members.may_override(
                source, one.node, one.owner
            )
        if listed and not listed.has_error and not decorated and one.name not in _CONSTRUCTORS:
            count = sum(_needed(source, listed))
            yield Site(one.line, count <= limit, source.line_at(listed.end_byte), one.name, f"{count} needed")


def _needed(source: Source, listed: "Node") -> Iterator[int]:
    for child in listed.named_children:
        text = source.of(child)
        if text.startswith("*"):
            return
        # Kotlin's grammar puts a default value after its parameter.
        optional = source.language in members.LANGUAGES and "=" in text + source.of(child.next_sibling)
        if child.type in _NEEDED and not (optional or child.child_by_field_name("value") or re.match(_IMPLIED, text)):
            # Go may give several names one type.
            yield len(child.children_by_field_name("name")) or 1


def nesting(source: Source, limit: int) -> Iterator[Site]:
    for one in _functions(source):
        if not one.node.has_error:
            depth = _depth(one.node)
            yield Site(one.line, depth <= limit, source.line_at(one.node.end_byte - 1), one.name, f"{depth} deep")


def _depth(function: "Node") -> int:
    """Conditions and loops, where `else if` goes no deeper and an inner function starts afresh."""
    deepest, pending = 0, [(function, 0)]
    while pending:
        node, depth = pending.pop()
        deepest = max(deepest, depth)
        for child in (one for one in node.named_children if not is_function(one) and one.type not in _CLOSURES):
            chained = node.type in ("else_clause", "if_statement", "if_expression") and child.type.startswith("if_")
            pending.append((child, depth + (bool(_NESTS.fullmatch(child.type)) and not chained)))
    return deepest


OF_FUNCTIONS = {"function": lengths, "parameters": parameters, "nesting": nesting}
