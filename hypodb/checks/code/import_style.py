"""The order of a file's imports, whether they are used, and files that only pass them on."""

import re
import sys
from collections.abc import Iterator

from hypodb.checks import files
from hypodb.checks.code.finder import of_the_file
from hypodb.checks.code.imports import Import, imports
from hypodb.checks.code.source import Site, Source


def order(source: Source) -> Iterator[Site]:
    """Only what every convention agrees on, as a project's own packages cannot be told from others'."""
    reached = 0
    for one in _heading_imports(source):
        if (rank := _rank(one, source.language)) is not None:
            yield Site(one.line, rank >= reached, name=one.module)
            reached = max(reached, rank)


def _heading_imports(source: Source) -> Iterator[Import]:
    """Those before any other code, which later ones may have to wait for."""
    other = r"(?m)^(?!import\b|from\b|package\b|\s|[)}'\x22])\S"
    found = re.search(other, source.code)
    end = source.line_at(found.start()) if found else len(source.lines) + 1
    return (one for one in imports(source) if one.line < end)


def _rank(one: Import, language: str | None) -> int | None:
    root = re.split("[./]", one.module)[0]
    if language == "python":
        return 2 if not root else 0 if root in sys.stdlib_module_names else 1
    if language == "go":
        # A module's own path need have no dot, so only the best-known packages count as standard.
        standard = (
            r"bytes|context|crypto|encoding|errors|fmt|io|log|math|net|os|path|regexp|sort|str\w+|sync|testing|time"
        )
        return 1 if "." in one.module.partition("/")[0] else 0 if re.fullmatch(standard, root) else None
    # Types, styles and aliases are each put last by some.
    if not one.names or one.names[0] == "type" or re.search(r"^(?:[@~#$]/|src/)|\.\w*css$", one.module):
        return None
    return 2 if not root else 1


def unused(source: Source) -> Iterator[Site]:
    """A name that stands nowhere else in the file, not even in a string or a comment."""
    if not source.whole or files.basename(source.path) in ("__init__.py", "conftest.py"):
        return
    for node in source.nodes("import_statement import_from_statement"):
        text = re.sub(r"#.*|//.*|(['\x22]).*\1", "", source.of(node))
        top_level = node.parent is not None and node.parent.parent is None
        if top_level and not (source.language == "python" and text.startswith("import") and "." in text):
            bound = re.findall(r"([\w$]+)\s*(?:[,)}]|\bfrom\b|$)", text.partition("import")[2])
            idle = [name for name in bound if source.text.count(name) == 1 and name not in ("React", "h", "_")]
            yield from (Site(source.line_at(node.start_byte), name=name) for name in idle)


def barrel(source: Source) -> Iterator[Site]:
    """A package's entry point is no barrel: it is how the package is reached."""
    inner = re.search(r"(?:^|/)(?:src|app)/.+/index\.[jt]sx?$", source.path)
    rest = re.sub(r"export (?:type )?(?:\*(?: as \w+)?|\{[^{}]*\}) from [^\n]*", "", source.code)
    if source.whole and inner and source.code.strip() and not rest.strip():
        yield of_the_file(source.line_at(source.code.index("export")))
