"""How one construct is looked for."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from hypodb.checks.code.source import OUTLINES, Site, Source

PYTHON = ("python",)
TYPESCRIPT = ("typescript",)
SCRIPTS = ("javascript", "typescript")
PARSED = ("go", "javascript", "python", "rust", "typescript")
OUTLINED = (*PARSED, *OUTLINES)
"""Those whose functions and classes are known."""


class Finder(NamedTuple):
    hint: str
    """A pattern that changed text must hold for a site to be among it. It spares most files the parser."""
    find: Callable[[Source], Iterable[Site]]
    languages: tuple[str, ...] = ()
    """Empty means any code."""
    two_sided: bool = False
    """It also finds where the rule was kept, and has no occasion where it finds neither."""
    by_line: bool = False
    """Each line can be judged alone, so the whole file is never loaded."""
    reads_all: bool = False
    """The rest of the file can make a violation of a line, so an excerpt will not do."""
    spares_tests: bool = False
    spares_scripts: bool = False
    """Examples, scripts and the like are passed over, unless the rule names them."""
    can_be_silenced: bool = False
    """In a commit, a comment that tells a linter to allow the line makes it an agreed exception."""


def in_code(hint: str, bad: str, languages: tuple[str, ...] = (), good: str = "") -> Finder:
    def find(source: Source) -> Iterable[Site]:
        return [*source.find(bad), *(source.find(good, ok=True) if good else ())]

    return Finder(hint, find, languages, two_sided=bool(good))


def of_the_file(line: int, ok: bool = False) -> Site:
    """It spans lines, so that the old file is looked at too: a change on this line need not have made it."""
    return Site(line, ok, line + 1, "the file")


def in_text(bad: str) -> Finder:
    return Finder(bad, lambda source: source.find(bad, source.text), by_line=True)
