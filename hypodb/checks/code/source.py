"""A file or a fragment of one, with the views of it that checks share."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from hypodb.checks import files
from hypodb.checks.code.lexing import Span, Spans, line_starts, markup_text, text_spans, web_spans
from hypodb.checks.grammars import compiled_half

if TYPE_CHECKING:
    from tree_sitter import Language, Node, Query, Tree

_SCRIPT = ("comment", "string_fragment escape_sequence regex_pattern jsx_text")
_GRAMMARS = {
    "python": ("tree_sitter_python", "language", "comment", "string_content"),
    "typescript": ("tree_sitter_typescript", "language_typescript", "comment", _SCRIPT[1].removesuffix(" jsx_text")),
    "tsx": ("tree_sitter_typescript", "language_tsx", *_SCRIPT),
    "go": ("tree_sitter_go", "language", "comment", "interpreted_string_literal_content raw_string_literal_content"),
    "rust": ("tree_sitter_rust", "language", "line_comment block_comment", "string_content char_literal"),
}
OUTLINES = {
    "csharp": ("tree_sitter_c_sharp", "language"),
    "java": ("tree_sitter_java", "language"),
    "kotlin": ("tree_sitter_kotlin", "language"),
    "php": ("tree_sitter_php", "language_php_only"),
    "ruby": ("tree_sitter_ruby", "language"),
}
"""These are parsed for their definitions alone."""
_HEREDOC = r"""<<[~-]?(?:\w+|['"`][^\n'"`]*)"""
_MOST_FOR_HEREDOCS = 500
"""Ruby's grammar keeps the names of open heredocs in 1,024 bytes, and crashes the process where they just fill them."""


class Site(NamedTuple):
    """A place where a rule was kept or broken. Lines count from 1."""

    line: int
    ok: bool = False
    end: int = 0
    """The last line of the construct, where changing any of its lines can break the rule."""
    name: str = ""
    """What identifies it across a change, where the text of its line does not."""
    remark: str = ""
    """What the receipt must say, as the text of the line does not show it."""


class Source:
    def __init__(self, path: str, text: str, whole: bool) -> None:
        self.path = path
        self.text = text
        self.whole = whole
        self.language = files.language_of(path)
        self.is_jsx_fragment = not whole and path.endswith((".jsx", ".tsx"))
        jsx = self.language == "javascript" or path.endswith(".tsx")
        self._grammar = "tsx" if jsx else self.language or ""
        self._nodes: dict[str, list[Node]] = {}
        self._openers: dict[int, int | None] = {}
        self._sites: dict[object, list[Site]] = {}

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def code(self) -> str:
        """The text with comments and the insides of strings blanked. Every view keeps the text's offsets."""
        return _blank(self.text, sorted(self._spans[0] + self._spans[1]))

    @cached_property
    def code_lines(self) -> list[str]:
        return self.code.split("\n")

    @cached_property
    def uncommented(self) -> str:
        return _blank(self.text, self._spans[0])

    @cached_property
    def comments(self) -> str:
        edges = [0, *(edge for span in self._spans[0] for edge in span), len(self.text)]
        return _blank(self.text, list(zip(edges[::2], edges[1::2], strict=True)))

    def line_at(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def find(self, pattern: str, view: str | None = None, ok: bool = False) -> Iterator[Site]:
        for found in re.finditer(pattern, self.code if view is None else view, re.MULTILINE):
            yield Site(self.line_at(found.start()), ok, self.line_at(max(found.start(), found.end() - 1)))

    def find_beside(self, word: str, pattern: str) -> Iterator[Site]:
        """As `find`, for a pattern that holds the word and keeps to one line. It looks at no other lines."""
        code, search = self.code, re.compile(pattern, re.MULTILINE).finditer
        at = code.find(word)
        while at >= 0:
            line, end = self.line_at(at), code.find("\n", at) + 1 or len(code)
            yield from (Site(line, end=line) for _ in search(code, self._line_starts[line - 1], end))
            at = code.find(word, end)

    def sites(self, find: "Callable[[Source], Iterable[Site]]") -> list[Site]:
        """What a finder finds here. It runs once."""
        if find not in self._sites:
            self._sites[find] = list(find(self))
        return self._sites[find]

    def site(self, node: "Node", ok: bool = False) -> Site:
        return Site(self.line_at(node.start_byte), ok)

    def of(self, node: "Node | None") -> str:
        return self.text[node.start_byte : node.end_byte] if node else ""

    def nodes(self, types: str) -> list["Node"]:
        """The syntax nodes of the given space-separated types, in order. Empty where there is no grammar."""
        if types not in self._nodes:
            query = _query(self._grammar, types) if self._grammar in _GRAMMARS or self._grammar in OUTLINES else None
            self._nodes[types] = sorted(self._captures(query), key=lambda node: node.start_byte) if query else []
        return self._nodes[types]

    def enclosing_lines(self, line: int) -> Iterator[str]:
        """The line itself, then each line that opens a block around it. Indentation tells this even in a fragment."""
        return (self.code_lines[number - 1].strip() for number in self.enclosing(line))

    def enclosing(self, line: int) -> Iterator[int]:
        at: int | None = min(line, len(self.lines)) - 1
        while at is not None:
            yield at + 1
            at = self._opener(at)

    def is_test_line(self, line: int) -> bool:
        """Rust keeps its unit tests at the end of the file that they test, and their helpers anywhere in it."""
        return line >= self._tests_start or bool(
            self._test_items and not self._test_items.isdisjoint(self.enclosing(line))
        )

    @cached_property
    def _test_items(self) -> set[int]:
        marked = r"#\[cfg\((?:all\(|any\()?test\b.*\s*(?:(?:#\[[^\]]*\]|///).*\s*)*+"
        found = re.finditer(marked, self.text) if self.language == "rust" else ()
        return {self.line_at(one.end()) for one in found}

    @cached_property
    def _tests_start(self) -> int:
        # A test outside any module shows that the whole file is one of tests.
        if files.is_test(self.path) or (self.language == "rust" and self._is_test_module()):
            return 0
        module = r"#\[cfg\((?:all\()?test\b.*\s*(?:#\[.*\s*)?(?:pub\S* )?mod \w+ \{|#\[(?:tokio::)?test\b"
        start = self.language == "rust" and re.search(module, self.text)
        return self.line_at(start.start()) if start else len(self.lines) + 2

    def _is_test_module(self) -> bool:
        only_for_tests = re.search(r"(?m)^#!\[cfg\((?:all\()?(?:test|kani|fuzzing|loom)\b", self.text)
        return bool(only_for_tests) or ("\n#[test]" in self.text and not re.search(r"(?m)^pub ", self.text))

    def _captures(self, query: "Query") -> list["Node"]:
        from tree_sitter import QueryCursor

        return QueryCursor(query).captures(self._tree.root_node).get("node", [])

    @cached_property
    def _tree(self) -> "Tree":
        from tree_sitter import Parser

        # One byte for each character, so that the parser's offsets are the text's.
        plain = self.text if self.text.isascii() else re.sub(r"[^\x00-\x7f]", "_", self.text.replace("\ufeff", " "))
        if self.language == "ruby" and sum(map(len, re.findall(_HEREDOC, plain))) > _MOST_FOR_HEREDOCS:
            plain = ""
        return Parser(_language(self._grammar)).parse(_blank(plain, self._prose).encode() + b"\n")

    def _opener(self, at: int) -> int | None:
        """The nearest line above that is indented less."""
        if at not in self._openers:
            depth, above = self._depth(at), at - 1 if at else None
            while above is not None and self._depth(above) >= depth:
                above = self._openers.get(above, above - 1 if above else None)
            self._openers[at] = above
        return self._openers[at]

    def _depth(self, at: int) -> float:
        """A closing bracket, a string's end or its field may stand left of its block, so it opens none."""
        text = self.code_lines[at]
        code = text.lstrip()
        closers = ")]\"'{" if self.language == "python" else ")]\"'`"
        return len(text) - len(code) if code and code[0] not in closers else float("inf")

    @cached_property
    def _line_starts(self) -> list[int]:
        return line_starts(self.lines)[:-1]

    @cached_property
    def _spans(self) -> Spans:
        if self.path.endswith((".scss", ".less", ".vue", ".svelte")):
            return web_spans(self.text, _lexed_spans(self.path, self.text))
        if self._grammar in _GRAMMARS:
            comments, strings = text_spans(self.text, self._grammar) or self._parsed_spans()
        else:
            comments, strings = _lexed_spans(self.path, self.text)
        # A fragment may begin inside a block comment.
        in_c_family = self.language != "python" and files.is_code(self.path)
        if not self.whole and in_c_family and (rest := re.match(r"(?:[ \t]*\*(?: .*|/)?(?:\n|$))+", self.text)):
            comments = [rest.span(), *(span for span in comments if span[0] >= rest.end())]
        return comments, strings + self._prose

    @cached_property
    def _prose(self) -> list[Span]:
        return markup_text(self.text) if self.is_jsx_fragment else []

    def _parsed_spans(self) -> Spans:
        spans: Spans = ([], [])
        for node in self.nodes(" ".join(_GRAMMARS[self._grammar][2:])):
            spans[not node.type.endswith("comment")].append(node.byte_range)
        return spans


@lru_cache(maxsize=256)
def source(path: str, text: str, whole: bool) -> Source:
    """Every check that scores an edit gets the same Source, so a file is parsed once."""
    return Source(path, text, whole)


@cache
def _language(grammar: str) -> "Language":
    from tree_sitter import Language

    module, function = OUTLINES.get(grammar) or _GRAMMARS[grammar][:2]
    return Language(getattr(compiled_half(module), function)())


@cache
def _query(grammar: str, types: str) -> "Query | None":
    from tree_sitter import Query

    language = _language(grammar)
    known = [f"({name})" for name in types.split() if language.id_for_node_kind(name, True)]
    return Query(language, f"[{' '.join(known)}] @node") if known else None


def _lexed_spans(path: str, text: str) -> Spans:
    from pygments.lexers import get_lexer_for_filename
    from pygments.util import ClassNotFound

    try:
        lexer = get_lexer_for_filename(files.basename(path), startinline="<?php" not in text)
    except ClassNotFound:
        return [], []
    comments, strings, at = [], [], 0
    for _, token, value in lexer.get_tokens_unprocessed(text + "\n"):
        span, at = (at, at + len(value)), at + len(value)
        if re.match(r"Token\.(?:Comment(?!\.Preproc)|Literal\.String\.Doc)", str(token)):
            comments.append(span)
        elif str(token).startswith("Token.Literal.String") and value not in ("'", '"'):
            quoted = len(value) > 1 and value[0] == value[-1] and value[0] in "'\""
            strings.append((span[0] + quoted, span[1] - quoted))
    return comments, strings


def _blank(text: str, spans: list[Span]) -> str:
    pieces: list[str] = []
    at = 0
    for start, end in spans:
        if end > at:
            inside = text[start if start > at else at : end]
            blanks = (
                "\n".join([" " * len(line) for line in inside.split("\n")]) if "\n" in inside else " " * len(inside)
            )
            pieces += (text[at:start], blanks)
            at = end
    return "".join(pieces) + text[at:]
