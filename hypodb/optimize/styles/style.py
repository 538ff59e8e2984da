"""What the styles share."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from hypodb.optimize.settings import Settings
from hypodb.store.optimize_records import Brief, Judged, Run, Scores
from hypodb.text import as_cell, figure, one_line

_WIDTH = 55


@dataclass(frozen=True)
class Surroundings:
    """What a log or a summary says that the store does not hold."""

    project: str
    stack: str
    waiting: tuple[Judged, ...]
    """Wins that could not be merged."""


class Words(ABC):
    @abstractmethod
    def log_path(self, run_name: str, settings: Settings) -> str: ...

    @abstractmethod
    def log(self, run: Run, old: str, surroundings: Surroundings) -> str:
        """The file's whole text. `old` is what it holds now."""

    @abstractmethod
    def summary(self, run: Run, surroundings: Surroundings) -> list[str]: ...

    def make_room(self, root: Path, brief: Brief) -> str | None:
        """Move aside a file that the log would overwrite, and return its new name."""
        return None

    def confirmation(self, run: Run, settings: Settings) -> list[str]:
        return []

    def opening(self, run: Run, iteration: int) -> list[str]:
        return []

    def step(self, run: Run, name: str, news: str) -> list[str]:
        return [f"  Repairing. {news}"] if name == "REPAIR" else []

    def judged(self, run: Run) -> list[str]:
        last = run.attempts[-1]
        of = "" if run.budget is None else f"/{run.budget}"
        return [f"[{last.iteration}{of}] {last.status}: {last.description}", f"  {last.outcome.reason}."]


def divider(title: str = "") -> str:
    return (f"━━━ {title} " if title else "").ljust(_WIDTH, "━")


def result(run: Run) -> tuple[Scores, Scores]:
    """The baseline and the best: fresh values if the run has ended, and otherwise those that decided."""
    return (run.end.baseline, run.end.best) if run.end else (run.brief.baseline, run.standing)


def first(run: Run, scores: Scores) -> float:
    return scores[run.metric.name]


def difference(new: float, old: float) -> str:
    return figure(float(f"{new - old:.8g}"), "+")


def share(new: float, old: float) -> str:
    return f", {(new - old) / abs(old):+.1%}" if old else ""


def gain_of(run: Run, attempt: Judged) -> float:
    """How far it moved the first metric, in the good direction."""
    value, before = run.value(attempt.outcome.scores), run.value(attempt.outcome.rival)
    return 0 if value is None or before is None else run.metric.direction.sign * (value - before)


def tsv(rows: Iterable[Iterable[object]]) -> str:
    return "".join("\t".join(map(str, row)) + "\n" for row in rows)


def text_cell(text: str) -> str:
    """A reader of TSV takes a leading quotation mark for the start of a quoted field."""
    line = as_cell(one_line(text))
    return f"'{line}" if line.startswith('"') else line


def footing(run: Run) -> list[str]:
    """How far the figures can be trusted, and where the work is."""
    lines = []
    if run.end is None or not run.end.fresh:
        lines.append("These figures were not measured afresh, so they may flatter the result.")
        lines.append("`hypodb optimize --resume` goes on; with `--budget 0` it only measures the result.")
    elif any(gain_of(run, win) > 0 for win in run.wins) and not _gained(run):
        lines.append("Fresh measurements show no gain: what was kept may have been noise.")
    spent = "" if run.cost is None else f"; ${run.cost:.2f} spent"
    ending = f"Stopped: {run.end.reason if run.end else 'interrupted'}{spent}"
    return [ending, *lines, f"Branch: {run.brief.branch}", f"Log: {run.brief.log}"]


def _gained(run: Run) -> bool:
    baseline, best = result(run)
    return run.metric.direction.sign * (first(run, best) - first(run, baseline)) > 0
