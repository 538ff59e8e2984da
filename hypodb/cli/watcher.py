"""Progress, on standard error."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import click
from rich.console import Group
from rich.live import Live
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn
from rich.text import Text

from hypodb.cli import screen
from hypodb.text import printable

_INDENT = " " * 9
_BOARD_ROWS = 12
_LONG_WORK = 500


class ScreenWatcher:
    def __init__(self) -> None:
        self._console = screen.console(errors=True)
        self._warned: set[str] = set()

    def phase(self, name: str, news: str) -> None:
        line = Text.assemble((f"{name.upper():<9}", "bold cyan"), screen.fit(news, self._console.width - 9))
        self._console.print(line, soft_wrap=True)

    def say(self, lines: Sequence[str]) -> None:
        for line in lines:
            click.echo(printable(line), err=True)

    def warn(self, text: str) -> None:
        if text not in self._warned:
            self._warned.add(text)
            screen.note(f"warning: {text}")

    @contextmanager
    def progress(self, label: str, total: int | None) -> Iterator[Callable[[], None]]:
        if not self._console.is_terminal:
            if total and total >= _LONG_WORK:
                screen.row(f"{_INDENT}{label}: {total:,}", errors=True)
            yield lambda: None
            return
        counts = [] if total is None else [MofNCompleteColumn()]
        columns = (TextColumn(_INDENT + label, markup=False), BarColumn(bar_width=20), *counts, TimeElapsedColumn())
        with Progress(*columns, console=self._console, transient=True) as bar:
            task = bar.add_task(label, total=total)
            yield lambda: bar.advance(task)

    @contextmanager
    def board(self) -> Iterator[Callable[[str, Sequence[str]], None]]:
        if not self._console.is_terminal:
            yield self._log_headline()
            return
        with Live(console=self._console, transient=True) as live:
            yield lambda headline, lines: live.update(self._render(headline, lines))

    def _render(self, headline: str, lines: Sequence[str]) -> Group:
        more = [f"and {len(lines) - _BOARD_ROWS} more"] if len(lines) > _BOARD_ROWS else []
        rows = [(headline, "bold"), *((line, "") for line in (*lines[:_BOARD_ROWS], *more))]
        return Group(*(Text(screen.fit(_INDENT + text, self._console.width), style) for text, style in rows))

    def _log_headline(self) -> Callable[[str, Sequence[str]], None]:
        """A log cannot be redrawn, so it gets every tenth headline."""
        updates = itertools.count(1)
        return lambda headline, lines: None if next(updates) % 10 else screen.row(_INDENT + headline, errors=True)
