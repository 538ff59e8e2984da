"""Where Python's comments and strings are. A pattern finds them ten times as fast as the parser."""

import re
from collections.abc import Iterator

Span = tuple[int, int]

_TOKEN = re.compile(
    r"#[^\n]*"
    r'|"""[^"\\]*+(?:(?:\\.|"(?!""))[^"\\]*+)*+"""|'
    r"'''[^'\\]*+(?:(?:\\.|'(?!''))[^'\\]*+)*+'''|"
    r'"(?!"")[^"\\\n]*+(?:\\.[^"\\\n]*+)*+"|'
    r"'(?!'')[^'\\\n]*+(?:\\.[^'\\\n]*+)*+'|"
    r"\"|'",
    re.DOTALL,
)
_FORMATTED = re.compile(r"(?i)(?<!\w)(?:[ft]r?|r[ft])\Z")
_FIELD = re.compile(r"\{\{|\}\}|\\N\{|\{[^{}]*\}|[{}]")


class _Unclear(Exception):
    """It takes the parser."""


def text_spans(text: str) -> tuple[list[Span], list[Span]] | None:
    """The comments, and the insides of strings. None for an unclosed string, or fields within fields."""
    comments: list[Span] = []
    strings: list[Span] = []
    try:
        _scan(text, (0, len(text)), comments, strings)
    except _Unclear:
        return None
    return comments, strings


def _scan(text: str, within: Span, comments: list[Span] | None, strings: list[Span]) -> None:
    for start, end in map(re.Match.span, _TOKEN.finditer(text, *within)):
        first = text[start]
        if end - start == 1 and first != "#":
            raise _Unclear
        if first == "#":
            if comments is None:
                raise _Unclear
            comments.append((start, end))
            continue
        quote = 3 if end - start >= 6 and text[start + 1] == first else 1
        if start and text[start - 1] in "fFrRtT" and _FORMATTED.search(text, max(0, start - 2), start):
            strings += _between_fields(text, start + quote, end - quote)
        else:
            strings.append((start + quote, end - quote))


def _between_fields(text: str, start: int, end: int) -> Iterator[Span]:
    """A field of an f-string is code, and may hold strings of its own."""
    for field in _FIELD.finditer(text, start, end):
        if field[0] in ("{", "}", "\\N{"):
            raise _Unclear
        if field[0] not in ("{{", "}}"):
            inner: list[Span] = [(start, field.start())]
            _scan(text, field.span(), None, inner)
            yield from inner
            start = field.end()
    yield start, end
