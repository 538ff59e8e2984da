"""What a file imports."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from hypodb.checks.code.source import Site, Source


class Import(NamedTuple):
    line: int
    module: str
    names: tuple[str, ...] = ()


ASSET = r"\.(?:s?css|less|png|jpe?g|gif|svg|webp|[ot]tf|mp[34])"
"""The ending of what a bundler takes in from beside the code."""
_PYTHON = r"(?m)^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+import[ \t]*(\([^()]*\)|[^\n;]*)|import[ \t]+([^\n;]+))"
_SCRIPT = r"""\b(?:(?:import|export)\b([^'"`;()=]{0,2000}?)\bfrom|import|require)[ \t]*\(?[ \t]*['"]([^'"\n]+)['"]"""
_GO = r'(?m)^(?:import[ \t]+|[ \t]+)(?:[\w.]+[ \t]+)?"([\w./-]+)"[ \t]*$'
_RUST = r"(?m)^[ \t]*(?:pub(?:\(\w+\))? )?(?:use|extern crate) ([\w:]+)(?:\{([^;]{0,2000})\};)?"
_OTHERS = r"""(?m)^[ \t]*(?:use|using|import|require|#include)[ \t]+(?:static )?['"<]?([\w.:/\\-]+)"""


@lru_cache(maxsize=64)
def imports(source: Source) -> tuple[Import, ...]:
    if source.language == "python":
        return tuple(_python(source))
    if source.language in ("javascript", "typescript"):
        return tuple(_script(source))
    if source.language == "rust":
        return tuple(_rust(source))
    found = re.finditer(_GO if source.language == "go" else _OTHERS, source.uncommented)
    in_code = (one for one in found if source.code[one.start() : one.end()].strip())
    return tuple(Import(source.line_at(one.start()), one[1]) for one in in_code)


def _python(source: Source) -> Iterator[Import]:
    for found in re.finditer(_PYTHON, source.code):
        line = source.line_at(found.start())
        names = tuple(item.split()[0] for item in (found[3] or found[2] or "").strip("()").split(",") if item.strip())
        yield from [Import(line, found[1], names)] if found[1] else (Import(line, name) for name in names)


def _script(source: Source) -> Iterator[Import]:
    for found in re.finditer(_SCRIPT, source.uncommented):
        if source.code[found.start()] != " ":
            yield Import(source.line_at(found.start()), found[2], tuple(re.findall(r"[\w$]+|\*", found[1] or "")))


def _rust(source: Source) -> Iterator[Import]:
    """`use a::{b, c}` imports two paths. Of a group within a group, only the outer path is known."""
    for found in re.finditer(_RUST, source.code):
        inner = re.sub(r"\{[^{}]*\}", "", found[2] or "").split(",")
        paths = [found[1] + name for one in inner for name in re.findall(r"^\s*([\w:]+)", one)] or [found[1]]
        yield from (Import(source.line_at(found.start()), path.removesuffix("::self")) for path in paths)


def is_within(module: str, package: str) -> bool:
    module = module.removeprefix("node:")
    return module == package or module.startswith((f"{package}.", f"{package}/", f"{package}::"))


def dynamic_imports(source: Source) -> Iterator[Site]:
    """`typeof import("a")` and `import("a").Row` name a type, and load nothing."""
    return source.find(r"(?<![\w.$])(?<!typeof )import\((?![^()\n]*\)\.[A-Z])")
