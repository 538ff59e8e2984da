"""Other loops' logs: a results.tsv under any header, or a plan's journal. Their failures then reach the agent."""

import hashlib
import json
import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from itertools import pairwise
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from sqlalchemy.orm import Session

from hypodb.importing.outcome import Importer, Outcome, Repair
from hypodb.metrics.reading import parse_number
from hypodb.rules.decoding import LINE_END, decode
from hypodb.store import optimize as stored
from hypodb.store import optimize_records as records
from hypodb.store.optimize_records import Brief, Cause, Change, Direction, Measured, Scores
from hypodb.text import one_line, redact, shorten

_LARGEST = 64 * 1024 * 1024
_STATUS = ("status", "kept", "decision", "verdict", "outcome", "result")
_DESCRIPTION = ("description", "hypothesis", "change", "summary", "idea", "notes", "note")
_NO_METRIC = r"iter\w*|exp\w*|run\w*|id|n|#|step|trial|commit\w*|sha|hash|time|timestamp|date|delta\w*|guard"
_CAUSES = {
    r"kee?p|true|yes|accept|improve|success|win": Cause.BETTER,
    r"discard|false|no$|revert|reject|worse|regress|checks?[-_ ]fail|guard": Cause.NO_GAIN,
    r"crash|error|fail|time[d_ -]*out|oom|metric.error": Cause.METRIC_FAILED,
    r"no[-_ ]?op|no[-_ ]change|skip": Cause.NO_CHANGE,
}


class _Entry(NamedTuple):
    description: str
    cause: Cause
    scores: Scores
    commit: str | None


@dataclass
class _Log:
    name: str
    kind: str
    baseline: Scores = field(default_factory=dict)
    entries: list[_Entry] = field(default_factory=list)
    repairs: list[Repair] = field(default_factory=list)
    stated: Direction | None = None

    def add(self, line: int, status: str, description: str, scores: Scores, commit: object) -> None:
        cause = next((cause for words, cause in _CAUSES.items() if re.match(words, status.lower())), None)
        if cause is None:
            self.repairs.append(Repair(f"line {line}", f'the status "{shorten(status, 20)}" was taken for a discard'))
        known = commit if isinstance(commit, str) and re.fullmatch(r"[0-9a-f]{6,64}", commit) else None
        # These logs write a crash as zero.
        values = {} if cause is Cause.METRIC_FAILED else scores
        text = shorten(redact(description[:4000]), 1000) or "(no description)"
        self.entries.append(_Entry(text, cause or Cause.NO_GAIN, values, known))


def read_log(path: Path) -> Importer | None:
    """None if the file is of neither kind."""
    if not path.is_file() or path.stat().st_size > _LARGEST or not (decoded := decode(path.read_bytes())):
        return None
    lines = [(at, line) for at, line in enumerate(LINE_END.split(decoded.text), 1) if line.strip()]
    log = _journal(one_line(path.name), lines) or _table(one_line(path.name), lines)
    return partial(_store, log=log) if log else None


def _table(name: str, lines: Sequence[tuple[int, str]]) -> _Log | None:
    rows = [(at, [_unquoted(cell) for cell in line.split("\t")]) for at, line in lines if not re.match("#(?!\t)", line)]
    header = [cell.lower() for cell in rows[0][1]] if rows else []
    status, said = (
        next((header.index(one) for one in names if one in header), None) for names in (_STATUS, _DESCRIPTION)
    )
    if status is None or said is None:
        return None
    log, commit = _Log(name, "table of results"), next((at for at, one in enumerate(header) if "commit" in one), None)
    others = [at for at, one in enumerate(header) if at not in (status, said) and not re.fullmatch(_NO_METRIC, one)]
    column = next(
        (at for at in others if any(_number(cells[at]) is not None for _, cells in rows[1:] if cells[at:])), None
    )
    if stated := re.search(r"(?im)^(?:#.*direction|Direction:).*?(lower|higher)", "\n".join(line for _, line in lines)):
        log.stated = Direction(stated[1].lower())
    in_summary = False
    for line, cells in rows[1:]:
        in_summary ^= cells[0] == "---"
        if in_summary or cells[0] == "---" or [cell.lower() for cell in cells] == header:
            continue
        if len(cells) <= max(status, said - 1):
            log.repairs.append(Repair(f"line {line}", "has too few columns, and was left out"))
            continue
        cells += [""] * (len(header) - len(cells))
        value = None if column is None else _number(cells[column])
        scores = {} if column is None or value is None else {header[column]: value}
        first = not log.entries and not log.baseline
        if cells[status].lower() == "baseline" or (first and any(one.lower().startswith("baseline") for one in cells)):
            log.baseline = log.baseline or scores
        else:
            crashed = "notes" in header and cells[header.index("notes")].startswith("crash:")
            text = " ".join(cells[said:]) if said == len(header) - 1 else cells[said]
            log.add(line, "crash" if crashed else cells[status], text, scores, commit is not None and cells[commit])
    return log


def _journal(name: str, lines: Sequence[tuple[int, str]]) -> _Log | None:
    rows = [(at, _object(line)) for at, line in lines]
    if not any("status" in row and row.keys() & {"scores", "score", "agentOutput"} for _, row in rows[:3]):
        return None
    log = _Log(name, "journal")
    for line, row in rows:
        if not isinstance(row.get("status"), str):
            log.repairs.append(Repair(f"line {line}", "is not an entry, and was left out"))
            continue
        given = row["scores"] if isinstance(row.get("scores"), dict) else {"score": row.get("score")}
        scores = {one_line(key): value for key, raw in given.items() if (value := _number(raw)) is not None}
        if row["status"] == "baseline":
            log.baseline = log.baseline or scores
        else:
            log.add(
                line, row["status"], str(row.get("agentOutput") or row.get("output") or ""), scores, row.get("commit")
            )
    return log


def _store(session: Session, log: _Log) -> Outcome:
    """A log that has grown adds its new rows to the same run, and one that hypodb wrote adds nothing."""
    outcome = Outcome(log.kind)
    token = hashlib.sha256(repr((log.baseline, log.entries[:1])).encode()).hexdigest()
    run = stored.find_run(session, token)
    own = (one for one in stored.list_runs(session) if one.brief.style != "imported" and _is_log_of(one, log.name))
    entries = list(_unknown(log.entries, [*own, *([run] if run else [])]))
    if not entries:
        return outcome
    if run is None:
        run = stored.add_run(session, token, _brief(log))
        outcome.add("runs")
    for iteration, entry in enumerate(entries, len(run.attempts) + 1):
        attempt = stored.add_attempt(session, run, iteration, entry.description, Change(commit=entry.commit))
        reason = f"{entry.cause.status.capitalize()}, says {log.name}"
        stored.add_outcome(session, attempt, records.Outcome(entry.cause, reason, entry.scores))
    outcome.add("attempts", len(entries))
    outcome.repairs += log.repairs
    outcome.notes.append(f"`hypodb optimize log {run.id}` shows them. Their figures are the log's own, and unchecked.")
    return outcome


def _is_log_of(run: records.Run, name: str) -> bool:
    return PurePosixPath(run.brief.log).name == re.sub(r"^results-[\d-]+", "results", name)


def _unknown(entries: Sequence[_Entry], runs: Sequence[records.Run]) -> Iterator[_Entry]:
    attempts = [attempt for run in runs for attempt in run.attempts]
    left = Counter((one.description, one.status) for one in attempts)
    explained = {f"{one.description} ({one.outcome.reason})": one.description for one in attempts}
    for entry in entries:
        key = (explained.get(entry.description, entry.description), entry.cause.status)
        if left[key] > 0:
            left[key] -= 1
        else:
            yield entry


def _brief(log: _Log) -> Brief:
    names = dict.fromkeys(name for scores in (log.baseline, *(one.scores for one in log.entries)) for name in scores)
    metrics = tuple(Measured(name, log.stated or _direction(log, name)) for name in names or ["metric"])
    return Brief("imported", f"From {log.name}", metrics, log.baseline, datetime.now(UTC), log.name)


def _direction(log: _Log, name: str) -> Direction:
    """The way that its kept values went, or else the opposite of its discarded ones. `stable` where neither shows."""

    def values(cause: Cause) -> list[float]:
        return [entry.scores[name] for entry in log.entries if entry.cause is cause and name in entry.scores]

    kept = [*([log.baseline[name]] if name in log.baseline else []), *values(Cause.BETTER)]
    rises = sum((new > old) - (new < old) for old, new in pairwise(kept))
    rises = rises or sum((lost < one) - (lost > one) for one in kept[:1] for lost in values(Cause.NO_GAIN))
    return Direction.HIGHER if rises > 0 else Direction.LOWER if rises < 0 else Direction.STABLE


def _number(raw: object) -> float | None:
    if isinstance(raw, str):
        return found.value if re.match(r"[-+.]?\d", raw) and (found := parse_number(raw)) else None
    return float(raw) if isinstance(raw, int | float) and not isinstance(raw, bool) and abs(raw) < math.inf else None


def _object(line: str) -> dict[str, Any]:
    try:
        row = json.loads(line, parse_int=float)
    except (ValueError, RecursionError):
        return {}
    return row if isinstance(row, dict) else {}


def _unquoted(cell: str) -> str:
    """As a spreadsheet saves a cell, or as hypodb keeps one from being run."""
    cell = cell.strip()
    if re.fullmatch(r'"(?:[^"]|"")*"', cell):
        return cell[1:-1].replace('""', '"')
    return cell[1:] if re.match(r"""'[-=+@"]""", cell) else cell
