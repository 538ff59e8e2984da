"""The `cmd:` agent: any program, which reports what it does as lines of JSON."""

from collections import deque
from pathlib import Path

from hypodb.agents import fields, scripts
from hypodb.agents.adapter import Invocation, Job, Record
from hypodb.episodes.episode import Read, Run

ANSWER_CHARACTERS = 256 * 1024


class Command:
    login_remedy = ""

    def __init__(self, job: Job, record: Record) -> None:
        self._job, self._record = job, record
        self._lines: deque[str] = deque()
        self._characters = 0

    def prepare(self) -> Invocation:
        spec = self._job.spec
        command = scripts.anchor(spec.command or "", spec.typed_in or Path.cwd(), self._job.workspace)
        return Invocation(["/bin/sh", "-c", command])

    def read(self, line: str) -> None:
        if line.lstrip().startswith("{") and self._take_report(line):
            return
        self._lines.append(line[:ANSWER_CHARACTERS].removesuffix("\r"))
        self._characters += len(self._lines[-1]) + 1
        while self._characters > ANSWER_CHARACTERS + 1:
            self._characters -= len(self._lines.popleft()) + 1

    def read_error(self, line: str) -> None:
        pass

    def finish(self, status: int, errors: str) -> None:
        self._record.answer = "\n".join(self._lines).strip("\n")
        self._record.finished = status == 0

    def _take_report(self, line: str) -> bool:
        if (row := fields.parse(line)) is None:
            if line.lstrip("{ \t").startswith('"run"'):
                self._record.gap = 'a {"run": ...} line was not valid JSON'
            return False
        if isinstance(row.get("run"), str):
            self._record.add(Run(row["run"]), failed=row.get("exit") not in (None, 0, "0"))
        elif isinstance(row.get("read"), str):
            if path := self._record.roots.relative(row["read"]):
                self._record.add(Read(path))
        elif "run" in row and row.keys() <= {"run", "exit"}:
            self._record.gap = 'a {"run": ...} line held no string'
        elif not row or not row.keys() <= {"cost", "tokens"}:
            return False
        self._record.spend(fields.amount(row.get("cost")), fields.amount(row.get("tokens")))
        return True
