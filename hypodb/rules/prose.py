"""Running text: without its inline markup, cut into sentences, and traceable to its place in the file."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

FILLER = "\u2060"
"""Stands in for markup that was lifted out, so that columns stay put."""
CODE = "§"
"""Stands in for a code span or a quotation while grammar is read."""
CODE_SPAN = re.compile(r"(?<![`\\])(?P<ticks>`{1,4})(?!`)(?s:.{1,600}?)(?<!`)(?P=ticks)(?!`)")
CJK = "\u3000-\u30ff\u3400-\u9fff\uff00-\uffef"

# Stricter than CommonMark, which reads `__init__.py` and `src/**/*.ts` as emphasis.
_STARS = re.compile(r"(?<![A-Za-z0-9*/\\.])(\*{1,3})(?![\s*/]|\.\w)(?s:.{1,1000}?)(?<![\s*\\])(\1)(?![*/]|\.\w)")
_UNDERSCORES = re.compile(r"(?<![\w/\\.])(?!__[a-z_]+__)(_{1,3})(?![\s_])(?s:.{1,1000}?)(?<![\s_\\])(\1)(?![\w/]|\.\w)")
_LINK = re.compile(r"(!?\[)[^\[\]]{0,300}(\]\((?:[^()\s]|\([^()\s]*\)){0,500}(?: \"[^\"]*\")?\))")
_DROPPED = re.compile(rf"~~[^~]{{1,1000}}~~|{FILLER}+|\\(?=[*_#<>\[\]|\n])|^\[[ xX]\]\s|(?<=[{CJK}])\n(?=[{CJK}])")
_LINE_BREAK = re.compile(r"<br ?/?>")
_WORD = re.compile(r"\S+")
_QUOTED = re.compile(r"(?<!\w)\"[^\"]{1,300}\"|「[^」]{1,200}」|«[^»]{1,200}»|(?<!\w)'[^']{1,80}'(?!\w)")
_ASIDE = re.compile(r"\([^()]{1,400}\)|（[^（）]{1,400}）")
_STOP = re.compile(r"[.!?]{1,3} (?=[^a-zа-я]|[a-z]+[A-Z])|[。！？] ?")
_ABBREVIATION = re.compile(r"(?:\b(?:e\.g|i\.e|eg|ie|vs|cf|incl|approx|resp|esp|напр|т\.[едп]|см)|\.\.|^\d+| )$", re.I)
_LONGEST_KEPT = 4000

Span = tuple[int, int]


@dataclass(frozen=True)
class Prose:
    text: str
    offsets: Sequence[int]
    """Where each character of the text stands in the file."""
    strong: int = 0
    """How many characters at its start are in bold."""

    @property
    def span(self) -> Span:
        return self.offsets[0], self.offsets[-1] + 1

    def sentences(self) -> Iterator["Prose"]:
        return (self._part(*span) for span in _sentence_spans(self.text))

    def _part(self, start: int, end: int) -> "Prose":
        return Prose(self.text[start:end], self.offsets[start:end], max(0, self.strong - start))


@lru_cache(maxsize=4096)
def _sentence_spans(text: str) -> tuple[Span, ...]:
    spans, start = [], 0
    if _STOP.search(text):
        for stop in _STOP.finditer(without_inner_stops(text)):
            if not _ABBREVIATION.search(text[max(start, stop.start() - 8) : stop.start()]):
                spans.append((start, stop.start() + len(stop[0].rstrip())))
                start = stop.end()
    return (*spans, (start, len(text))) if start < len(text) else tuple(spans)


def read_prose(raw: str, offsets: Sequence[int]) -> Prose:
    """Code spans keep their backticks and links their text; white space becomes single spaces."""
    read = _read_once(raw) if len(raw) <= _LONGEST_KEPT else _read(raw)
    return Prose(read.text, [offsets[index] for index in read.offsets], read.strong)


def _read(raw: str) -> Prose:
    offsets: Sequence[int] = range(len(raw))
    raw = _LINE_BREAK.sub(lambda match: " " * len(match[0]), raw)
    dropped, strong_end = _markup(raw)
    if dropped:
        kept = [index for index in range(len(raw)) if index not in dropped]
        strong_end = sum(index < strong_end for index in kept) if strong_end else 0
        raw, offsets = "".join(raw[index] for index in kept), [offsets[index] for index in kept]
    text = " ".join(raw.split())
    if len(text) != len(raw):
        offsets = [offset for word in _WORD.finditer(raw) for offset in offsets[word.start() : word.end() + 1]]
    return Prose(text, offsets[: len(text)], strong_end)


_read_once = lru_cache(maxsize=2048)(_read)
"""History holds many versions of a file, and each has most of its paragraphs from the one before."""


def plain(raw: str) -> str:
    return read_prose(raw, range(len(raw))).text


def masked(text: str) -> str:
    """The words that are the author's own: code, quotations and addresses each become one sign."""
    text = _QUOTED.sub(CODE, CODE_SPAN.sub(CODE, text.replace("’", "'")))
    return re.sub(r"https?://\S+", CODE, text)


def without_asides(text: str) -> str:
    return " ".join(_ASIDE.sub("", text).split())


def without_inner_stops(text: str) -> str:
    """Of the same length, with code, quotations and asides hidden, so that a place in it is one in the text."""
    return _hide(_ASIDE, _hide(_QUOTED, _hide(CODE_SPAN, text)))


def _markup(raw: str) -> tuple[set[int], int]:
    """The indices of the markup characters, and the end of the bold run that opens the text."""
    hidden = _hide(CODE_SPAN, raw)
    spans = [match.span() for match in _DROPPED.finditer(hidden)]
    strong_end = 0
    for pattern in (_LINK, _STARS, _UNDERSCORES, _STARS):
        matches = list(pattern.finditer(hidden))
        if matches and matches[0][1] in ("**", "***", "__") and not re.search(r"\w", hidden[: matches[0].start()]):
            strong_end = matches[0].end()
        spans += [match.span(group) for match in matches for group in (1, 2)]
        hidden = pattern.sub(_without_delimiters, hidden) if matches else hidden
    return {index for start, end in spans for index in range(start, end)}, strong_end


def _without_delimiters(match: re.Match[str]) -> str:
    return FILLER * len(match[1]) + match.string[match.end(1) : match.start(2)] + FILLER * len(match[2])


def _hide(pattern: re.Pattern[str], text: str) -> str:
    return pattern.sub(lambda match: CODE * len(match[0]), text)
