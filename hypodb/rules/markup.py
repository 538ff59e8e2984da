"""Ready a file for the Markdown parser. Every character keeps its line and column."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate

from hypodb.rules.decoding import LINE_END
from hypodb.rules.frontmatter import FrontMatter, read_front_matter
from hypodb.rules.prose import CODE_SPAN, FILLER

_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("‘’‚", "'")
    | dict.fromkeys("“”„", '"')
    | dict.fromkeys("\u00a0\u2002\u2003\u2007\u2009\u202f\u3000\u2028\u2029", " ")
    | dict.fromkeys("\u200b\ufeff\u00ad\u200e\u200f", FILLER)
    | {"\u2011": "-", "\u2010": "-"}
)
_CONTROL = re.compile(r"\x1b\[[\d;]{0,20}m|[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_PASTED_BULLET = re.compile(r"^([ \t]*)[•◦▪▫‣⁃●○■□·∙–—−\uf0b7\uf0a7](?=[ \t])", re.MULTILINE)
_FENCE = re.compile(r"[\s>]*(?:(?:[-*+]|\d+[.)])\s+)?(`{3,}|~{3,})(.*)")
_TAG = re.compile(r"<(/?)([A-Za-z][\w-]{0,40})(?:\s[^<>\n]{0,300})?(?<!/)>")
_COMMENT_OR_CODE = re.compile(rf"{CODE_SPAN.pattern}|<!--")
_LINK_COMMENT = re.compile(r"\s*\[(?://|comment)\]:\s")
_IMPORT = re.compile(r"(?<!\S)@((?:[\w.~/](?:\\ |[^\s`*\"'<>()\[\],;])*))")
_ARRAY_ENTRY = re.compile(r"""\s+["'](?:- )?(.+)["'],?\s*""")
_SPOKEN_OF = frozenset(
    {
        "script",
        "style",
        "iframe",
        "form",
        "button",
        "div",
        "table",
        "select",
        "label",
        "template",
        "svg",
        "head",
        "body",
    }
    | {"html", "main", "nav", "section", "article", "header", "footer", "title", "textarea", "video", "canvas", "font"}
)
"""Elements that nobody uses to mark up a word of prose."""
_MAX_TAG_DEPTH = 12
_LONGEST_TAGGED_LINE = 2000


@dataclass
class Source:
    lines: list[str]
    """With comments, tags and front matter blanked."""
    front: FrontMatter
    starts: list[int]
    tags: dict[int, tuple[str, ...]] = field(default_factory=dict)
    """The names of the tags around each line, outermost first."""
    breaks: set[int] = field(default_factory=set)
    """Lines at which a tag ends the paragraph above."""
    imports: list[str] = field(default_factory=list)
    warnings: list[tuple[int, str]] = field(default_factory=list)

    def row_of(self, offset: int) -> int:
        return bisect_right(self.starts, offset) - 1

    def text_between(self, start: int, end: int) -> str:
        first = self.row_of(start)
        text = "\n".join(self.lines[first : self.row_of(end) + 1])
        return text[start - self.starts[first] : end - self.starts[first]]


def prepare(text: str) -> Source:
    text = _CONTROL.sub(lambda code: " " * len(code[0]), LINE_END.sub("\n", text)).translate(_TYPOGRAPHY)
    front = read_front_matter(text)
    text = re.sub(r"[^\n]", " ", text[: front.length]) + _PASTED_BULLET.sub(r"\1-", text[front.length :])
    lines = text.split("\n")
    source = Source(lines, front, [0, *accumulate(len(line) + 1 for line in lines)])
    rows = list(_prose_rows(source))
    _lift_tags(source, rows)
    _unquote_arrays(lines, rows)
    targets = (target for row in rows if "@" in lines[row] for target in _imports(lines[row]))
    source.imports.extend(dict.fromkeys(targets))
    return source


def _prose_rows(source: Source) -> Iterator[int]:
    """The rows outside fences, each with its comments blanked."""
    lines = source.lines
    unclosable: set[str] = set()
    row = 0
    while row < len(lines):
        fence = _FENCE.match(lines[row])
        if not fence or (fence[1][0] == "`" and "`" in fence[2]):
            _blank_comments(source, row)
            yield row
        elif fence[1] not in unclosable and (end := _closing_row(lines, row, fence[1])):
            row = end
        else:
            unclosable.add(fence[1])
            _drop_unclosed_fence(source, row)
        row += 1


def _closing_row(lines: list[str], opening: int, marker: str) -> int | None:
    for row in range(opening + 1, len(lines)):
        bare = lines[row].strip(" \t>")
        if bare.startswith(marker) and not bare.strip(marker[0]):
            return row
    return None


def _drop_unclosed_fence(source: Source, row: int) -> None:
    """An agent still reads the rules below a fence that was left open, so only the code itself is dropped."""
    source.warnings.append((row + 1, "this code fence is never closed; it is read as ending at the next blank line"))
    while row < len(source.lines) and source.lines[row].strip():
        source.lines[row] = " " * len(source.lines[row])
        row += 1


def _blank_comments(source: Source, row: int) -> None:
    lines = source.lines
    if _LINK_COMMENT.match(lines[row]):
        _blank(lines, row, 0, len(lines[row]))
    if "<!--" not in lines[row]:
        return
    for match in _COMMENT_OR_CODE.finditer(lines[row]):
        if match[0] == "<!--" and lines[row][match.start()] == "<":
            _blank_comment(source, row, match.start())


def _blank_comment(source: Source, first: int, column: int) -> None:
    lines = source.lines
    for row in range(first, len(lines)):
        end = lines[row].find("-->", column)
        _blank(lines, row, column, len(lines[row]) if end < 0 else end + 3)
        if end >= 0:
            return
        column = 0
    source.warnings.append((first + 1, "this comment is never closed, so nothing after it is read; add -->"))


def _blank(lines: list[str], row: int, start: int, end: int) -> None:
    line = lines[row][:start] + FILLER * (end - start) + lines[row][end:]
    lines[row] = line if line.strip(f" \t{FILLER}") else " " * len(line)


def _lift_tags(source: Source, rows: list[int]) -> None:
    """Only a tag that is closed is structure. One that is not is a placeholder, as in `feature/<name>`."""
    opened: list[tuple[str, int, re.Match[str]]] = []
    for row in rows:
        if "<" not in source.lines[row] or len(source.lines[row]) > _LONGEST_TAGGED_LINE:
            continue
        for tag in _TAG.finditer(CODE_SPAN.sub(lambda code: "x" * len(code[0]), source.lines[row])):
            if not tag[1]:
                opened = [*opened[-_MAX_TAG_DEPTH * 4 :], (tag[2].lower(), row, tag)]
            elif depths := [depth for depth, (name, _, _) in enumerate(opened) if name == tag[2].lower()]:
                _lift_tag(source, *opened[depths[-1]], row, tag)
                del opened[depths[-1] :]


def _lift_tag(source: Source, name: str, first: int, opening: re.Match[str], last: int, closing: re.Match[str]) -> None:
    before, after = opening.string[: opening.start()], closing.string[closing.end() :]
    inline = first == last and re.search(r"[^\W\d]", _TAG.sub("", before + after))
    # In "never put <script>...</script> in a page", the tag is what the sentence is about.
    if name in _SPOKEN_OF and (inline or re.search(r"\w $", before)):
        return
    _blank(source.lines, first, *opening.span())
    _blank(source.lines, last, *closing.span())
    if inline:
        return
    source.breaks.update((first, last + 1))
    for row in range(first, last + 1):
        source.tags[row] = (name, *source.tags.get(row, ()))[-_MAX_TAG_DEPTH:]


def _unquote_arrays(lines: list[str], rows: list[int]) -> None:
    """Some rule files are written as arrays of strings. Each string becomes a list item."""
    inside = False
    for row in rows:
        line = lines[row]
        entry = _ARRAY_ENTRY.fullmatch(line) if inside else None
        if entry:
            # A string that is indented, or starts in lower case, goes on from the one before.
            marker = "- " if entry[1][0].isupper() else "  "
            lines[row] = marker.ljust(entry.start(1), FILLER) + entry[1].ljust(len(line) - entry.start(1), FILLER)
        elif inside and re.fullmatch(r"\s*\][;,]?\s*", line):
            lines[row], inside = " " * len(line), False
        elif line.strip():
            inside = line.rstrip().endswith("[")


def _imports(line: str) -> Iterator[str]:
    for match in _IMPORT.finditer(CODE_SPAN.sub("x", line).replace(FILLER, " ")):
        if target := match[1].rstrip(".:!?。、"):
            yield target
