"""Claude Code's transcripts."""

import re
from pathlib import Path
from typing import Any, TypedDict

from hypodb.agents.claude_tools import Calls
from hypodb.agents.fields import Row, mapping, mappings, string
from hypodb.agents.transcripts.find import TranscriptFile
from hypodb.agents.transcripts.rows import moment, rows
from hypodb.agents.transcripts.work import Work
from hypodb.episodes.episode import Run

# From this release on, a transcript without instructions means that there were none.
_KNOWN_TO_RECORD_INSTRUCTIONS = (2, 1, 358)
_LATE_AGENTS_FILE = re.compile(r"Contents of (.+AGENTS\.md):\n\n(?s:(.*))")


class _Block(TypedDict, total=False):
    type: Any
    id: Any
    name: Any
    input: Any
    tool_use_id: Any
    is_error: Any
    content: Any


class _Message(TypedDict, total=False):
    content: str | list[_Block]


class _Details(TypedDict, total=False):
    type: Any
    structuredPatch: Any
    originalFile: Any


class _Attachment(TypedDict, total=False):
    type: Any
    files: Any
    content: Any


class _Row(TypedDict, total=False):
    type: Any
    timestamp: Any
    cwd: Any
    gitBranch: Any
    version: Any
    sessionId: Any
    requestSessionId: Any
    forkedFrom: Any
    message: _Message | str | None
    attachment: _Attachment
    toolUseResult: _Details | str | list[Any] | None
    toolDenialKind: Any


def read(file: TranscriptFile, work: Work) -> None:
    _File(work, file.path.stem).read(file.path)
    for path in file.sub_agents:
        _File(work, None).read(path)


class _File:
    def __init__(self, work: Work, session: str | None) -> None:
        """`session` is None for a sub-agent's file."""
        self._work, self._session = work, session
        self._calls = Calls(work.roots)
        self._recorded_branch = ""

    def read(self, path: Path) -> None:
        for row in rows(path, _Row, self._work.notes):
            kind = row.get("type")
            if kind == "attachment":
                self._attachment(row)
            elif kind in ("user", "assistant"):
                self._message(row)

    def _message(self, row: Row) -> None:
        if self._session and self._is_copy(row):
            self._work.started = None
            return
        if self._session:
            self._follow(row)
        for block in mappings(mapping(row.get("message")).get("content")):
            if block.get("type") == "tool_result":
                self._result(block, row)
            elif block.get("type") == "tool_use" and self._work.is_new(string(block.get("id"))):
                self._calls.open(block, string(row.get("cwd")) or None)

    def _is_copy(self, row: Row) -> bool:
        """Whether a fork or a resume brought the row from another session. Releases mark that in three ways."""
        origin = row.get("requestSessionId") or row.get("sessionId") or self._session
        return bool(row.get("forkedFrom")) or origin != self._session

    def _follow(self, row: Row) -> None:
        work, branch = self._work, string(row.get("gitBranch"))
        work.started = work.started or moment(row.get("timestamp"))
        # The recorded branch lags behind the agent's own commands, so only a change in it is news.
        if branch != self._recorded_branch and branch and work.roots.holding(string(row.get("cwd"))):
            self._recorded_branch, work.branch = branch, None if branch == "HEAD" else branch

    def _result(self, block: Row, row: Row) -> None:
        if (done := self._calls.close(block, row.get("toolUseResult"), bool(row.get("toolDenialKind")))) is None:
            return
        time = string(row.get("timestamp"))
        if isinstance(done.step, Run):
            self._work.ran(
                time, done.step.command, done.output, failed=done.failed, cwd=done.cwd, main=bool(self._session)
            )
        else:
            self._work.add(time, done.step)

    def _attachment(self, row: Row) -> None:
        attachment = mapping(row.get("attachment"))
        content = attachment.get("content")
        match attachment.get("type"):
            case "session_context" if self._session and not self._work.records_instructions:
                release = tuple(map(int, re.findall(r"\d{1,9}", string(row.get("version")))))
                self._starts_recording(release >= _KNOWN_TO_RECORD_INSTRUCTIONS)
            case "instructions" if self._session:
                self._starts_recording(True)
                for file in mappings(attachment.get("files")):
                    self._instructed(file, late=False)
            case "nested_memory":
                self._instructed(mapping(content), late=True)
            case "hook_additional_context" if isinstance(content, list):
                for found in filter(None, (_LATE_AGENTS_FILE.match(string(part)) for part in content)):
                    self._instructed({"path": found[1], "content": found[2]}, late=True)

    def _starts_recording(self, records: bool) -> None:
        # A session that was begun under an older release and resumed under a newer one did its first work unrecorded.
        self._work.records_instructions |= records and not self._work.has_begun()

    def _instructed(self, file: Row, late: bool) -> None:
        if file.get("type") != "User" and (path := self._work.roots.relative(string(file.get("path")))):
            self._work.instructed(path, string(file.get("content")), late=late)
