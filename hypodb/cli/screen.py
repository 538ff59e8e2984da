"""Printing. Stored text is always printed as text: never as markup, and with no control characters."""

import os
import sys
from collections.abc import Iterable, Sequence
from functools import cache

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.text import Text

from hypodb.text import printable

_WIDEST = 120


@cache
def console(*, errors: bool = False) -> Console:
    """A pipe gets 80 columns whatever the terminal behind it has, unless COLUMNS says otherwise."""
    made = Console(stderr=errors, markup=False, highlight=False, emoji=False)
    made.width = max(40, min(made.width, _WIDEST) if made.is_terminal else _piped_width())
    return made


def _piped_width() -> int:
    columns = os.environ.get("COLUMNS", "")
    return int(columns) if columns.isdecimal() else 80


def interactive() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())


def fit(text: str, width: int) -> str:
    text = printable(text).replace("\n", " ").replace("\t", " ")
    return text if cell_len(text) <= width else set_cell_size(text, max(0, width - 3)).rstrip() + "..."


def row(text: str = "", style: str = "", tail: str = "", *, errors: bool = False) -> None:
    """One line, cut to fit, with its tail at the right edge."""
    screen = console(errors=errors)
    most = screen.width // 2
    tail = printable(tail) if cell_len(tail) <= most else "..." + fit(tail[3 - most :], most - 3)
    text = fit(text, screen.width - (cell_len(tail) + 2 if tail else 0))
    gap = " " * (screen.width - cell_len(text) - cell_len(tail)) if tail else ""
    screen.print(Text.assemble((text, style), gap, (tail, "dim")), soft_wrap=True)


def paragraph(text: str, style: str = "", label: str = "", indent: int = 0) -> None:
    """Text that is wrapped and never cut, hanging under its label."""
    screen = console()
    lines = Text(printable(text), style).wrap(screen, screen.width - indent)
    for number, line in enumerate(lines):
        line.rstrip()
        screen.print(Text.assemble(((label if number == 0 else "").ljust(indent), "bold"), line), soft_wrap=True)


def fields(pairs: Iterable[tuple[str, str | Sequence[str]]]) -> None:
    for label, value in pairs:
        for number, text in enumerate([value] if isinstance(value, str) else value):
            if text:
                paragraph(text, label="" if number else label, indent=13)


def table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """One line a row. The last column is cut to fit a terminal, and whole in a pipe so that grep finds it."""
    widths = [max(cell_len(cells[at]) for cells in (header, *rows)) for at in range(len(header) - 1)]
    lines = [
        "  ".join([*(set_cell_size(cell, width) for cell, width in zip(cells, widths, strict=False)), cells[-1]])
        for cells in (header, *rows)
    ]
    screen = console()
    width = Console().width if screen.is_terminal else sys.maxsize
    screen.print(Text(fit(lines[0], width), "bold"), soft_wrap=True)
    screen.file.write("".join(f"{fit(line, width)}\n" for line in lines[1:]))


def note(text: str) -> None:
    console(errors=True).print(Text(printable(text), "yellow"), soft_wrap=True)
