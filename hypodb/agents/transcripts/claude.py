"""Claude Code's transcripts."""

import re
from pathlib import Path
from typing import Any

from msgspec import Struct

from hypodb.agents.claude_tools import AnyDetails, Block, Calls, Message
from hypodb.agents.fields import Row, mapping, mappings, string
from hypodb.agents.transcripts.find import TranscriptFile
from hypodb.agents.transcripts.rows import moment, rows
from hypodb.agents.transcripts.work import Work
from hypodb.episodes.episode import Run

# From this release on, a transcript without instructions means that there were none.
_KNOWN_TO_RECORD_INSTRUCTIONS = (2, 1, 358)
_BOOKKEEPING = re.compile(rb'{"type":"(?:api-request|call-started|file-history-|queue-operation|progress)')
_LATE_AGENTS_FILE = re.compile(r"Contents of (.+AGENTS\.md):\n\n(?s:(.*))")


class _Attachment(Struct):
    type: str = ""
    files: Any = None
    content: Any = None


class _Row(Struct, rename="camel"):
    type: str = ""
    timestamp: str = ""
    cwd: str | None = None
    git_branch: str | None = None
    version: Any = None
    session_id: str | None = None
    request_session_id: str | None = None
    forked_from: Any = None
    message: Message | None = None
    attachment: _Attachment | None = None
    tool_use_result: AnyDetails = None
    tool_denial_kind: Any = None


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
        for row in rows(path, _Row, self._work.notes, wanted=("user", "assistant"), skip=_BOOKKEEPING):
            if row.message and row.type in ("user", "assistant"):
                self._message(row, row.message)
            elif row.attachment and row.type == "attachment":
                self._attachment(row, row.attachment)

    def _message(self, row: _Row, message: Message) -> None:
        work = self._work
        if self._session:
            # A fork or a resume copies rows from another session. Releases have marked that in three ways.
            if row.forked_from or (row.request_session_id or row.session_id or self._session) != self._session:
                work.started = None
                return
            work.started = work.started or moment(row.timestamp)
            # The recorded branch lags behind the agent's own commands, so only a change in it is news.
            if row.git_branch != self._recorded_branch and row.git_branch and work.roots.holding(row.cwd or ""):
                self._recorded_branch, work.branch = (
                    row.git_branch,
                    None if row.git_branch == "HEAD" else row.git_branch,
                )
        for block in message.blocks:
            if block.type == "tool_result":
                self._result(block, row)
            elif block.type == "tool_use" and work.is_new(block.id):
                self._calls.open(block, row.cwd)

    def _result(self, result: Block, row: _Row) -> None:
        step, cwd = self._calls.close(result, row.tool_use_result, bool(row.tool_denial_kind))
        if isinstance(step, Run):
            failed, main = bool(result.is_error), bool(self._session)
            self._work.ran(row.timestamp, step.command, result.content, failed=failed, cwd=cwd, main=main)
        elif step:
            self._work.add(row.timestamp, step)

    def _attachment(self, row: _Row, attachment: _Attachment) -> None:
        content = attachment.content
        match attachment.type:
            case "session_context" if self._session and not self._work.records_instructions:
                release = tuple(map(int, re.findall(r"\d{1,9}", string(row.version))))
                self._starts_recording(release >= _KNOWN_TO_RECORD_INSTRUCTIONS)
            case "instructions" if self._session:
                self._starts_recording(True)
                for file in mappings(attachment.files):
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
