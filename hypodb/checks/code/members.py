"""Methods and classes in Java, Kotlin, C#, PHP and Ruby, where the words before a name say who may use it."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING

from hypodb.checks.code.source import OUTLINES, Source

if TYPE_CHECKING:
    from tree_sitter import Node

LANGUAGES = tuple(OUTLINES)
FUNCTIONS = (
    "method_declaration function_declaration function_definition local_function_statement method singleton_method"
)
CLASSES = (
    "class_declaration interface_declaration enum_declaration record_declaration struct_declaration trait_declaration"
    " object_declaration companion_object class"
)
CLOSURES = (
    *("lambda_expression", "lambda_literal", "anonymous_function", "anonymous_initializer"),
    *("object_creation_expression", "object_literal"),
)
"""What is defined inside one of these is no member of the class around it."""

KEYWORDS = ("if", "for", "while", "switch", "catch")
"""In a fragment, `else if (a) {}` has the shape of a method."""

_NEEDS_NO_DOCS = r"main|Main|initialize|to_s|inspect|__\w+|(?:get|set|is)[A-Z]\w*|toString|equals|hashCode|Dispose"


def head(source: Source, node: "Node") -> str:
    """Its annotations and modifiers. The parser drops those of a fragment, so its whole first line is read."""
    name = node.child_by_field_name("name")
    return source.code[
        source.code.rfind("\n", 0, node.start_byte) + 1 : name.start_byte if name else node.start_byte + 40
    ][-1000:]


def is_public(source: Source, node: "Node", owners: list["Node"]) -> bool:
    """It and each class around it."""
    return all(_is_open(source, one) for one in (node, *owners))


def _is_open(source: Source, node: "Node") -> bool:
    words = head(source, node)
    comment = node.prev_named_sibling
    if comment and "comment" in comment.type and re.search(r"@(?:suppress|hide|internal)\b", source.of(comment)):
        return False
    if source.language in ("java", "csharp"):
        in_interface = node.parent and node.parent.parent and node.parent.parent.type == "interface_declaration"
        return bool(re.search(r"\bpublic\b", words) or (in_interface and not re.search(r"\bprivate\b", words)))
    if source.language == "ruby" and node.parent:
        sections, hidden = _visibility(source)
        above = [word for start, word in sections if node.parent.start_byte <= start < node.start_byte]
        if above[-1:] not in ([], ["public"]) or source.of(node.child_by_field_name("name")) in hidden:
            return False
    return not re.search(r"\b(?:private|protected|internal)", words)


@lru_cache(maxsize=8)
def _visibility(source: Source) -> tuple[list[tuple[int, str]], set[str]]:
    """Where each `private` section of a Ruby file starts, and the methods that are hidden by name."""
    sections = re.finditer(r"(?m)^[ \t]*(private|protected|public)[ \t]*$", source.code)
    named = re.findall(r"(?:private\w*|protected)[ (](:.*)", source.text)
    return [(one.start(1), one[1]) for one in sections], set(re.findall(r"\w+[?!=]?", " ".join(named)))


def may_override(source: Source, node: "Node", owner: "Node | None") -> bool:
    """Java and Kotlin mark an override. In the others, any member of a class with a parent may be one."""
    if re.search(r"\b(?:[Oo]verride|actual|partial)\b", head(source, node)):
        return True
    parents = ("base_list", "base_clause", "class_interface_clause", *["superclass"] * (source.language == "ruby"))
    return owner is not None and any(child.type in parents for child in owner.children)


def needs_no_docs(source: Source, node: "Node", name: str, owner: "Node | None") -> bool:
    """An override has its parent's, a name may say all, and a fragment may not show a Ruby method to be private."""
    first_line = source.line_at((node.child_by_field_name("name") or node).start_byte)
    if re.search(r":nodoc:|/\*\*|///|#if", "".join(source.lines[source.line_at(node.start_byte) - 1 : first_line])):
        return True
    indented = not source.whole and source.language == "ruby" and head(source, node).startswith(" ")
    return indented or bool(re.fullmatch(_NEEDS_NO_DOCS, name)) or may_override(source, node, owner)


def parameter_list(node: "Node") -> "Node | None":
    unnamed = (child for child in node.children if child.type == "function_value_parameters")
    return node.child_by_field_name("parameters") or next(unnamed, None)
