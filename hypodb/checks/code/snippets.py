"""Find a piece of code that a rule quotes: a call, a name, a module, a directive in a comment."""

import re
from collections.abc import Iterator
from functools import lru_cache, partial

from hypodb.checks.code.finder import Finder
from hypodb.checks.code.imports import dynamic_imports, imports
from hypodb.checks.code.source import Site, Source
from hypodb.checks.code.uses import OBJECTS, START, importing, uses_of

_DIRECTIVE = (
    r"@(?:phpstan-ignore|psalm-suppress|codeCoverageIgnore)|#(?![\[!]|include|define|pragma (?:once|warning)|region)|//"
    r"|/\*|@ts-|(?:eslint|biome|prettier|oxlint)-(?:disable|ignore)"
)
_MARKERS = ("TODO", "FIXME", "XXX", "HACK")
_DOC_TAGS = ("@author", "@param", "@return", "@returns", "@since", "@throws", "@typedef")
_HAVE_PRINT = ("dart", "go", "kotlin", "lua", "php", "python", "ruby", "scala", "swift")
_ONLY_IN = {"global": ("php", "python"), "goto": ("c", "cpp", "csharp", "go", "lua", "php")}


@lru_cache(maxsize=1024)
def snippet(item: str) -> Finder:
    words = re.findall(r"\w+", item.removeprefix("import "))
    hint = re.escape(words[-1] if words else item.strip()[0])
    if item == "import()":
        return Finder(hint, dynamic_imports)
    if item == "method_missing":
        return Finder(hint, lambda source: source.find(r"\bdef (?:self\.)?method_missing\b"), ("ruby",))
    # It converts any type, and is an idiom to be avoided only on a string.
    if item == ".into()":
        return Finder(hint, lambda source: source.find(r'"\.into\(\)'), ("rust",))
    # Many an object has a `Result`, and only a task's blocks.
    if item == ".Result":
        return Finder(
            hint,
            lambda source: source.find(
                r"^(?!.*(?:\(await\b|=> t\.)).*(?:(?:Async(?:<.*>)?|\bTask\.\w+)\(.*\)|[tT]ask\w*"
                r"|\bt)\.Result\b(?! =[^=])"
            ),
            ("csharp",),
        )
    # With an argument it reads no clock.
    if item == "new Date()":
        return Finder(hint, lambda source: source.find(r"\bnew Date\(\)"))
    if item == "static mut":
        return Finder(hint, lambda source: source.find(r"(?<!')\bstatic mut\b"))
    if item == "init()":
        return Finder(hint, lambda source: source.find(r"^func init\(\)"), ("go",))
    if item == "print()":
        return Finder(r"\bprint\b", partial(uses_of, item), _HAVE_PRINT)
    if item in _ONLY_IN:
        return Finder(hint, partial(uses_of, item), _ONLY_IN[item])
    if item in _MARKERS:
        return Finder(hint, lambda source: source.find(rf"(?:#|//|/\*|--|^[ \t]*\*)[ \t]*{item}\b", source.comments))
    if item in _DOC_TAGS:
        return Finder(hint, lambda source: source.find(rf"(?:^[ \t]*\*|/\*\*|///|#'?)[ \t]*{item}\b", source.comments))
    if re.match(_DIRECTIVE, item):
        pattern = r"(?:#|//|/\*|^[ \t]*\*)[ \t]*" + _spaced(item.lstrip("#/* ").removesuffix("*/").strip())
        # Plain words may start a line by chance, where a longer comment wraps.
        return Finder(
            hint,
            partial(_in_comments, pattern, bool(re.fullmatch(r"(?:#|//) ?[a-z]+(?<!noqa)(?<!nolint)(?<!nosec)", item))),
        )
    if re.fullmatch(r"import [\w@./:-]+", item) and item != "import type":
        return Finder(hint, lambda source: importing(source, item.removeprefix("import ")))
    if re.fullmatch(r"v-[a-z]+", item):
        return Finder(hint, lambda source: source.find(rf"\s{item}=", source.uncommented))
    if re.fullmatch(r"[@\w][\w./-]*[-/][\w./-]+|(?:bun|node):\w+", item):
        return Finder(hint, lambda source: importing(source, item))
    if re.fullmatch(r"[A-Za-z_$][\w$]*(?:\.[\w$]+)*(?:\(\))?", item):
        is_method = item.rpartition(".")[0] in OBJECTS
        return Finder(rf"\.{hint}\b" if is_method else rf"\b{hint}\b", partial(uses_of, item))
    if re.fullmatch(r"\w+(?:::\w+)+", item):
        return Finder(hint, lambda source: sorted({*source.find(_spaced(item)), *_in_a_group(source, item)}))
    if "'" in item or '"' in item:
        quoted = re.sub(r"\\?['\"]", "['\"]", _spaced(item))
        return Finder(hint, lambda source: _starting_in_code(source, quoted))
    if re.fullmatch(r"<\w+", item):
        return Finder(re.escape(item), lambda source: source.find(rf"(?<![\w.]){item}(?=[\s/>])"))
    pattern = _spaced(item.removesuffix(")") if item.endswith("()") else item)
    # A matcher after `.not` asserts something else.
    pattern = rf"(?<!\.not){pattern}" if item.startswith(".to") else pattern
    return Finder(hint, lambda source: source.find(pattern))


def _in_comments(pattern: str, opening: bool, source: Source) -> Iterator[Site]:
    for site in source.find(pattern, source.comments):
        above = site.line - 2
        if not (opening and above >= 0 and source.lines[above].strip() and not source.code_lines[above].strip()):
            yield site


def _spaced(text: str) -> str:
    """The text with any spacing between its tokens, `...` for any text, and whole words at both ends."""
    tokens = re.findall(r"\w+|\.\.\.|\S", text)[:60]
    gaps = [at for at, token in enumerate(tokens) if token == "..."][:2]
    pieces = [r".{0,200}?" if at in gaps else re.escape(token) for at, token in enumerate(tokens)]
    for at in (at for at in gaps if re.match(r"\w", "".join(tokens[at + 1 :]))):
        pieces[at] += r"(?<![\w.])"
    start = START if re.match(r"\w", text) else r"(?<![=!<>])" if text.startswith("=") else ""
    end = r"\b" if re.search(r"\w$", text) else "(?!=)" if text.endswith(("=", "!")) else ""
    return start + r"[ \t]*+".join(pieces) + end


def _starting_in_code(source: Source, pattern: str) -> Iterator[Site]:
    for found in re.finditer(pattern, source.uncommented):
        if source.code[found.start()] != " ":
            yield Site(source.line_at(found.start()))


def _in_a_group(source: Source, path: str) -> Iterator[Site]:
    return (Site(site.line, end=site.line) for site in importing(source, path))


def exact_import(module: str) -> Finder:
    """The module itself, and none of those inside it."""

    def find(source: Source) -> Iterator[Site]:
        return (Site(one.line) for one in imports(source) if one.module == module)

    return Finder(re.escape(module), find)
