"""Python's functions and classes, with their hints and docstrings.

Once strings and comments are blanked, brackets and indentation tell these as surely as the parser, and far sooner.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from hypodb.checks import files
from hypodb.checks.code.source import Site, Source

_OPENS = r"(?:async[ \t]+)?(def|class)[ \t]+(\w+)"
_DEFINES = re.compile(rf"[ \t]*{_OPENS}")
_START = re.compile(rf"\n([ \t]*+){_OPENS}")
_PLAIN_HEADER = re.compile(r"\(([^()\[\]{}]*)\)([^:()\[\]{}\n]*):")
_MARK = re.compile(r"[()\[\]{}:\n]")
_FIRST_STATEMENT = re.compile(r"""\s*(?:([rRuU]?['"])|\S)""")
_TYPED = r"(?:^|,)\s*\*{0,2}\w+\s*:"
_UNTYPED = re.compile(r"(?:^|,)\s*(?!(?:self|cls|mcs|metacls|klass|\**_)\s*(?:,|$))\*{0,2}\w+\s*(?:[,=]|$)")


class Header(NamedTuple):
    name: str
    is_class: bool
    line: int
    last_line: int
    """That of the closing parenthesis."""
    parameters: str
    """Or a class's parents, without what stands in further brackets."""
    has_result: bool
    documented: bool | None
    """None where a fragment ends before the body."""
    around: tuple[tuple[str, str, int], ...]
    """The keyword, name and line of each definition that it is in, innermost first."""

    @property
    def nested(self) -> bool:
        return any(keyword == "def" for keyword, _, _ in self.around)


@lru_cache(maxsize=64)
def outline(source: Source) -> tuple[Header, ...]:
    return tuple(filter(None, (_header(source, found) for found in _START.finditer("\n" + source.code))))


def _header(source: Source, found: re.Match[str]) -> Header | None:
    code, line = source.code, source.line_at(found.start())
    signature = _signature(code, found.end() - 1)
    if signature is None or (found[2] == "def" and signature.closes is None):
        return None
    first = _FIRST_STATEMENT.match(code, signature.end)
    above = list(source.enclosing(line))[1:] if found[1] else ()
    return Header(
        name=found[3],
        is_class=found[2] == "class",
        line=line,
        last_line=source.line_at(signature.closes or signature.end - 1),
        parameters=signature.parameters,
        has_result="->" in code[signature.closes : signature.end],
        documented=first and bool(first[1]),
        around=tuple((one[1], one[2], at) for at in above if (one := _DEFINES.match(source.code_lines[at - 1]))),
    )


class _Signature(NamedTuple):
    parameters: str
    closes: int | None
    end: int


def _signature(code: str, start: int) -> _Signature | None:
    """From the name to the colon. None where a fragment ends before that."""
    if plain := _PLAIN_HEADER.match(code, start):
        return _Signature(plain[1], plain.end(1), plain.end())
    depth, pieces, closes, listing, at = 0, [], None, False, start
    for mark in _MARK.finditer(code, start):
        pieces += [code[at : mark.end()]] if listing and depth == 1 else []
        at, char = mark.end(), mark[0]
        if depth == 0 and char in ":\n":
            if char == ":":
                return _Signature("".join(pieces)[:-1], closes, at)
            if code[at - 2] != "\\":
                return None
        listing = listing or (depth == 0 and char == "(" and closes is None)
        depth += (char in "([{") - (char in ")]}")
        if listing and depth == 0:
            listing, closes = False, mark.start()
    return None


def _is_public(source: Source, one: Header) -> bool:
    names = (one.name, *(name for _, name, _ in one.around[:1]))
    hidden = one.nested or any(name.startswith("_") for name in names) or re.search(r"(?:^|/)_(?!_init__)", source.path)
    return not hidden and files.is_product(source.path) and _is_exported(source, one)


def _is_exported(source: Source, one: Header) -> bool:
    """A module that lists its names in `__all__` offers no others."""
    if "__all__" not in source.text or not _summary(source).lists_names:
        return True
    top = one.around[-1][1] if one.around else one.name
    owner_unseen = source.lines[one.line - 1][0].isspace() and not one.around
    return owner_unseen or bool(re.search(rf"['\"]{top}['\"]", source.text))


def type_hints(source: Source, *, public: bool, parameters: bool, results: bool = True) -> Iterator[Site]:
    for one in outline(source):
        if not one.is_class and (not public or _is_public(source, one)):
            typed = one.has_result or one.name == "__init__" or not results
            if "# type: (" in "".join(source.lines[one.last_line - 1 : one.last_line + 1]):
                typed = True
            elif typed and parameters:
                listed = one.parameters
                typed = not _UNTYPED.search(re.sub(r"\blambda\b[^:]*:", "", listed) if "lambda" in listed else listed)
            yield Site(one.line, typed, one.last_line, one.name)


def some_type_hints(source: Source) -> Iterator[Site]:
    """A function that is typed in part counts neither way."""
    in_part = {one.line for one in outline(source) if one.has_result or re.search(_TYPED, one.parameters)}
    return (site for site in type_hints(source, public=False, parameters=True) if site.ok or site.line not in in_part)


def docstrings(source: Source, *, public: bool, classes: bool = True) -> Iterator[Site]:
    for one in (one for one in outline(source) if classes or not one.is_class):
        if one.nested or (public and not _is_public(source, one)) or source.is_test_line(one.line):
            continue
        if one.documented or (one.documented is not None and not _needs_no_docs(source, one)):
            yield Site(one.line, one.documented, name=one.name)


def class_docstrings(source: Source) -> Iterator[Site]:
    classes = (one for one in outline(source) if one.is_class and not one.around and one.documented is not None)
    return (Site(one.line, bool(one.documented), name=one.name) for one in classes)


def _needs_no_docs(source: Source, one: Header) -> bool:
    """Special methods, a protocol's stubs, overloads and methods that may override a documented one."""
    if one.around and source.code_lines[one.last_line - 1].rstrip().endswith(": ..."):
        return True
    if _may_be_inner(source, one) or re.fullmatch(r"__\w+__|pytest_\w+|main|init|Config|Meta|Error", one.name):
        return True
    if any(re.search(r"overload|override|\.setter|\.deleter", line) for line in _decorators(source, one.line)):
        return True
    # Many a rule speaks of functions alone, and a class of mere fields has nothing to add to them.
    if one.is_class:
        return source.whole and one.line not in _summary(source).with_methods
    # A protocol is implemented without being named.
    return bool(one.around) and (one.name in _summary(source).described or may_override(source, one))


def _may_be_inner(source: Source, one: Header) -> bool:
    """In a fragment, an indented function that takes no `self` may stand inside another."""
    if source.whole or one.around or one.is_class or not source.lines[one.line - 1][:1].isspace():
        return False
    static = any("@staticmethod" in line for line in _decorators(source, one.line))
    return not static and not re.match(r"\s*(?:self|cls)\b", one.parameters)


def may_override(source: Source, one: Header) -> bool:
    """The class of a method is often outside a fragment."""
    if not (source.whole or one.around) and re.match(r"\s*self\b", one.parameters):
        marked = any("override" in line for line in _decorators(source, one.line))
        return marked or f"super().{one.name}(" in source.code or one.name.endswith("Event")
    return any(line in _summary(source).heirs for _, _, line in one.around)


class _Summary(NamedTuple):
    described: set[str]
    """Names that have a docstring somewhere, or that a protocol declares."""
    with_methods: set[int]
    """Classes, by their lines."""
    heirs: set[int]
    lists_names: bool


@lru_cache(maxsize=64)
def _summary(source: Source) -> _Summary:
    found = outline(source)
    protocols = {one.line for one in found if one.is_class and "Protocol" in one.parameters}
    return _Summary(
        {one.name for one in found if one.documented or any(line in protocols for _, _, line in one.around)},
        {line for one in found if not one.is_class for _, _, line in one.around},
        {one.line for one in found if one.is_class and one.parameters.strip()},
        bool(re.search(r"(?m)^__all__\b.*= [\[(]\s*['\"]", source.code)),
    )


def _decorators(source: Source, line: int) -> Iterator[str]:
    own = source.code_lines[line - 1]
    indent = own[: len(own) - len(own.lstrip())]
    for above in (source.code_lines[at] for at in range(line - 2, -1, -1)):
        if above.startswith(f"{indent}@"):
            yield above
        elif above.strip() and not above.startswith((f"{indent} ", f"{indent}\t", f"{indent})")):
            return
