"""The structure of an instruction file, built from markdown-it's block tokens."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

from markdown_it.token import Token

from hypodb.rules.grammar import opens_sentence
from hypodb.rules.parser import DANGLING, INDENTED_CODE, parser
from hypodb.rules.prose import FILLER, Prose, Span, plain, read_prose
from hypodb.rules.source import Source

_CONDITION_LINE = re.compile(r"\W*(?:if|when|unless)\b.*:$", re.IGNORECASE)
_LABELLED = re.compile(r"\*\*[^*]{1,60}(?::\*\*|\*\*:)|[✅❌🚫⛔✓✗⚠☐]|・|\[[ xX]\] |\d\d?、|（\d\d?）|[①-⑳]")
_ODD_BULLET = re.compile(r"[→➤▶►•●]|-(?=[A-Z])|\d\.(?=\d\d?\.? [A-Z]|[^\x00-\x7f])")


@dataclass(frozen=True)
class Block:
    row: int
    span: Span
    """Whole lines, without the blank ones at the end."""


@dataclass(frozen=True)
class Heading(Block):
    level: int
    prose: Prose


@dataclass(frozen=True)
class Paragraph(Block):
    prose: Prose


@dataclass(frozen=True)
class Fence(Block):
    language: str
    lines: tuple[str, ...]


@dataclass(frozen=True)
class Item(Block):
    children: tuple[Block, ...]
    checkbox: bool
    indent: int = 0


@dataclass(frozen=True)
class Items(Block):
    items: tuple[Item, ...]
    number: int | None = None
    """That of the first item, in a numbered list."""


@dataclass(frozen=True)
class Row(Block):
    cells: tuple[str, ...]


@dataclass(frozen=True)
class Table(Block):
    header: tuple[str, ...]
    rows: tuple[Row, ...]


def parse_blocks(source: Source, first: int = 0, last: int | None = None) -> tuple[Block, ...]:
    """Markdown would let a list run on from one tag into the next, so what lies between tags is parsed apart."""
    last = len(source.lines) if last is None else last
    edges = source.edges[bisect_right(source.edges, first) : bisect_left(source.edges, last)]
    blocks: list[Block] = []
    for start, end in pairwise([first, *edges, last]):
        tokens = parser().parse("\n".join(source.lines[start:end]))
        blocks += _Reader(source, start, iter(tokens)).blocks()
    return tuple(blocks)


def list_of(items: list[Item]) -> Items:
    return Items(items[0].row, (items[0].span[0], items[-1].span[1]), tuple(items))


def opening_of(item: Item) -> str:
    """The first sentence of a list item."""
    first = item.children[0] if item.children else None
    return next(first.prose.sentences()).text if isinstance(first, Paragraph) else ""


def openings_below(item: Item) -> list[str]:
    return [opening_of(one) for block in item.children if isinstance(block, Items) for one in block.items]


def paragraph_text(block: Block) -> str:
    """Any other block has none."""
    return block.prose.text if isinstance(block, Paragraph) else ""


def only_text(item: Item) -> str:
    """That of an item which is one paragraph and no more."""
    return paragraph_text(item.children[0]) if len(item.children) == 1 else ""


def text_of(block: Block) -> str:
    if isinstance(block, Item):
        return " ".join(filter(None, map(text_of, block.children)))
    if isinstance(block, Items):
        return "; ".join(map(text_of, block.items))
    return paragraph_text(block)


@dataclass
class _Reader:
    source: Source
    first: int
    tokens: Iterator[Token]

    def blocks(self) -> Iterator[Block]:
        """Read up to the token that closes the enclosing block."""
        for token in self.tokens:
            if token.nesting < 0:
                return
            yield from self._read(token)

    def _read(self, token: Token) -> Iterator[Block]:
        row, span = self._place(token)
        match token.type:
            case "heading_open":
                yield Heading(row, span, int(token.tag[1]), self._prose(self._lines(self._inline())))
            case "paragraph_open":
                yield from self._paragraphs(self._inline())
            case "fence":
                yield Fence(row, span, "".join(token.info.lower().split()[:1]), tuple(token.content.splitlines()))
            case "bullet_list_open" | "ordered_list_open":
                items = tuple(block for block in self.blocks() if isinstance(block, Item))
                yield Items(row, span, items, int(token.attrs.get("start", 1)) if token.tag == "ol" else None)
            case "list_item_open":
                line = self.source.lines[row]
                checkbox = bool(re.match(r"[^\[a-z]*\[[ xX]\] ", line))
                yield Item(row, span, tuple(self.blocks()), checkbox, len(line) - len(line.lstrip()))
            case "table_open":
                header, *rows = self._rows()
                yield Table(row, span, header.cells, tuple(rows))
            case "blockquote_open":
                yield from self.blocks()

    def _place(self, token: Token) -> tuple[int, Span]:
        start, end = (self.first + row for row in token.map or (0, 1))
        while end - 1 > start and not self.source.lines[end - 1].strip(" \t>"):
            end -= 1
        return start, self._span(start, end - 1)

    def _span(self, first: int, last: int) -> Span:
        return self.source.starts[first], self.source.starts[last + 1] - 1

    def _inline(self) -> Token:
        inline, _closing = next(self.tokens), next(self.tokens)
        return inline

    def _lines(self, inline: Token) -> list[tuple[int, str]]:
        return [(row, line.strip()) for row, line in enumerate(inline.content.split("\n"), self._place(inline)[0])]

    def _prose(self, lines: list[tuple[int, str]]) -> Prose:
        offsets: list[int] = []
        for row, line in lines:
            start = self.source.starts[row] + max(0, self.source.lines[row].rfind(line))
            offsets.extend(range(start, start + len(line) + 1))
        return read_prose("\n".join(line for _, line in lines), offsets[:-1])

    def _paragraphs(self, inline: Token) -> Iterator[Block]:
        lines = self._lines(inline)
        row = lines[0][0]
        if inline.level == 1 and row not in self.source.tags and INDENTED_CODE.match(self.source.lines[row]):
            yield Fence(row, self._span(row, lines[-1][0]), "indented", tuple(line for _, line in lines))
            return
        groups = ((group, self._prose(group)) for group in self._unwrapped(lines, in_item=inline.level > 1))
        paragraphs = [Paragraph(g[0][0], self._span(g[0][0], g[-1][0]), prose) for g, prose in groups if prose.text]
        tag_per_line = any(row in self.source.breaks for row, _ in lines[1:])
        yield from paragraphs if inline.level > 1 or tag_per_line else _as_lists(paragraphs)

    def _unwrapped(self, lines: list[tuple[int, str]], *, in_item: bool) -> list[list[tuple[int, str]]]:
        """Tell a wrapped paragraph from a run of lines that each stand alone."""
        capitals = len(lines) > 2 and all(line[:1].isupper() for _, line in lines)
        introduced = lines[0][0] in self.source.tags or lines[0][1].rstrip("*").endswith(":")
        sentences = introduced and all(line.rstrip(f"*{FILLER}").endswith((".", ":")) for _, line in lines)
        groups = [lines[:1]]
        for row, line in lines[1:]:
            is_a_remedy = in_item and line.startswith("→")
            stands_alone = sentences or _stands_alone(line, groups[-1][-1][1], capitals)
            if row in self.source.breaks or (stands_alone and not is_a_remedy):
                groups.append([])
            groups[-1].append((row, line))
        return groups

    def _rows(self) -> Iterator[Row]:
        row, span = 0, (0, 0)
        cells: list[str] = []
        for token in self.tokens:
            match token.type:
                case "table_close":
                    return
                case "tr_open":
                    (row, span), cells = self._place(token), []
                case "inline":
                    cells.append(plain(token.content))
                case "tr_close":
                    yield Row(row, span, tuple(cells))


def _as_lists(paragraphs: list[Paragraph]) -> Iterator[Block]:
    """Lines that each stand alone are a list without bullets."""
    for index, (is_label, group) in enumerate(groupby(paragraphs, _is_label)):
        run = list(group)
        if is_label or (len(run) == 1 and index == 0):
            yield from run
        else:
            yield list_of([Item(line.row, line.span, (line,), checkbox=False) for line in run])


def _is_label(paragraph: Paragraph) -> bool:
    prose = paragraph.prose
    return prose.text.endswith((":", "：")) or (prose.strong >= len(prose.text) and len(prose.text.split()) < 5)


def _stands_alone(line: str, above: str, capitals: bool) -> bool:
    if _ODD_BULLET.match(line) and (_ODD_BULLET.match(above) or above.rstrip("*").endswith((":", "："))):
        return True
    if (_LABELLED.match(line) or line[:2] == above[:2] == "**") and not DANGLING.search(above[-8:]):
        return True
    if above.rstrip("*_\"')").endswith((".", "!", "?", "。")) or DANGLING.search(above[-8:]):
        return False
    if _CONDITION_LINE.match(above):
        return False
    if line.rstrip("*").endswith(":") and line.lstrip("*")[:1].isupper() and len(line.split()) < 5:
        return True
    return capitals or opens_sentence(line) or bool(re.fullmatch(r"\*\*[^*]+\*\*:?", above) and line[:1].isupper())
