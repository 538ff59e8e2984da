"""How big a function is. Linters count in different ways, and each count here is the lowest of them."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from hypodb.checks.code.definitions import Definition, definitions, is_function
from hypodb.checks.code.source import Site, Source

if TYPE_CHECKING:
    from tree_sitter import Node

_NESTS = re.compile(r"(?:if|for|for_in|while|do)_statement|(?:if|for|while|loop)_expression")
_NEEDED = ("identifier", "typed_parameter", "required_parameter", "parameter", "parameter_declaration")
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
        listed = one.node.child_by_field_name("parameters")
        decorated = one.node.parent is not None and one.node.parent.type == "decorated_definition"
        if listed and not listed.has_error and not decorated and one.name not in ("__init__", "constructor", "new"):
            count = sum(_needed(source, listed))
            yield Site(one.line, count <= limit, source.line_at(listed.end_byte), one.name, f"{count} needed")


def _needed(source: Source, listed: "Node") -> Iterator[int]:
    for child in listed.named_children:
        text = source.of(child)
        if text.startswith("*"):
            return
        if child.type in _NEEDED and not child.child_by_field_name("value") and not re.match(_IMPLIED, text):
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
        for child in (one for one in node.named_children if not is_function(one) and one.type != "func_literal"):
            chained = node.type in ("else_clause", "if_statement") and child.type.startswith("if_")
            pending.append((child, depth + (bool(_NESTS.fullmatch(child.type)) and not chained)))
    return deepest


OF_FUNCTIONS = {"function": lengths, "parameters": parameters, "nesting": nesting}
