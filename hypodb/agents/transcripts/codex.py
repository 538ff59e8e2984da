"""Codex's transcripts, which it calls rollouts."""

import posixpath
import re
from datetime import UTC, datetime
from pathlib import Path, PurePosixPath
from typing import Any, Self
from urllib.parse import unquote

from msgspec import Raw, Struct

from hypodb.agents import edits
from hypodb.agents.fields import Row, mapping, mappings, string, total
from hypodb.agents.shapes import NOTHING, text_of
from hypodb.agents.transcripts import codex_calls
from hypodb.agents.transcripts.find import TranscriptFile
from hypodb.agents.transcripts.rows import Notes, moment, rows
from hypodb.agents.transcripts.work import Work

_INSTRUCTIONS = re.compile(r"# AGENTS\.md instructions for (.+)\n\n<INSTRUCTIONS>\n(?s:(.*))</INSTRUCTIONS>")
_BOOKKEEPING = re.compile(
    rb'{"timestamp":"[^"]*+",(?:"ordinal":\d++,)?"type":"(?:token_usage_record"'
    rb'|(?:event_msg|response_item)","payload":{"type":"(?:token_count|reasoning|additional_tools)")'
)
_AFTER_PERSONAL_TEXT = "\n\n--- project-doc ---\n\n"
_SKILLS_LIST = "## Skills\nA skill is a set of local instructions"
_CALLS = ("function_call", "custom_tool_call")
_OUTPUTS = ("function_call_output", "custom_tool_call_output")
_WANTED = ("item_completed", *_CALLS, *_OUTPUTS)
_MAX_OPEN_CALLS = 1000
_SLOW_MS = 250
_LAST_MS = 1e14


class _State(Struct):
    agents_md: Row | None = None


class _Item(Struct):
    type: str = ""
    id: str = ""
    status: Any = None
    command: Any = None
    cwd: Any = None
    exit_code: Any = None
    aggregated_output: Raw = NOTHING
    changes: Any = None


class _Payload(Struct):
    type: str = ""
    role: str | None = None
    content: Any = None
    cwd: str | None = None
    git: Any = None
    model: Any = None
    full: Any = None
    state: _State | None = None
    info: Any = None
    item: _Item | None = None
    started_at_ms: float | None = None
    completed_at_ms: float | None = None
    call_id: str | None = None
    name: str | None = None
    arguments: Any = None
    input: Any = None
    output: Raw = NOTHING


class _Row(Struct):
    payload: _Payload
    type: str = ""
    timestamp: str = ""


def read(file: TranscriptFile, work: Work) -> None:
    for origin in file.forked_from:
        for payload in (row.payload for row in rows(origin, _Row, Notes(), skip=_BOOKKEEPING)):
            work.is_new(payload.item.id if payload.item else payload.call_id or "")
    Rollout(work, main=True).read(file.path)
    for path in file.sub_agents:
        Rollout(work).read(path)


def _start(event: _Payload) -> str:
    """When a slow command began. Its item is written when it ends, which may be after edits that it never saw."""
    began, ended = event.started_at_ms or 0, event.completed_at_ms or 0
    if not 0 < began < ended - _SLOW_MS < _LAST_MS:
        return ""
    return datetime.fromtimestamp(began / 1000, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


class Rollout:
    """Recent releases write an item for each command and edit. Older ones have only the model's raw calls."""

    def __init__(self, work: Work, main: bool = False) -> None:
        self.model = ""
        self.tokens = 0
        self.sandbox_error = ""
        self._work, self._main = work, main
        self._cwd: str | None = None
        self._time = ""
        self._between_turns = False
        self._agents_file: Row | None = None
        self._open: dict[str, codex_calls.Call] = {}

    def read(self, path: Path, count_tokens: bool = False) -> Self:
        for row in rows(path, _Row, self._work.notes, wanted=_WANTED, skip=None if count_tokens else _BOOKKEEPING):
            payload, kind, self._time = row.payload, row.payload.type, row.timestamp
            if kind == "item_completed" and payload.item:
                self._time = _start(payload) or self._time
                self._item(payload.item)
            elif kind in _CALLS:
                self._call(payload)
            elif kind in _OUTPUTS:
                self._output(payload)
            elif kind in ("task_started", "task_complete"):
                self._between_turns = kind == "task_complete"
            elif kind == "token_count":
                self.tokens += total(mapping(mapping(payload.info).get("last_token_usage")), "total_tokens")
            elif row.type in ("session_meta", "turn_context"):
                self._context(payload)
            elif self._main and kind == "message" and payload.role == "user":
                self._message(payload)
            elif self._main and payload.state and payload.state.agents_md is not None:
                self._state(payload.state.agents_md, bool(payload.full))
        return self

    def _context(self, payload: _Payload) -> None:
        if self._main and self._work.started is None:
            self._work.started = moment(self._time)
            self._work.branch = string(mapping(payload.git).get("branch")) or None
        self._cwd = payload.cwd or self._cwd
        self.model = string(payload.model) or self.model

    def _item(self, item: _Item) -> None:
        if item.type not in ("CommandExecution", "FileChange"):
            return
        # A direct call shares its id with its item. A call in JavaScript may make many items, each with a new id.
        is_new = self._open.pop(item.id, None) or self._work.is_new(item.id)
        if item.type == "FileChange":
            if is_new and item.status == "completed":
                self._changes(mapping(item.changes))
        elif command := codex_calls.command_line(item.command):
            for call in self._open.values():
                call.account_for(command, item.status != "completed")
            if is_new and item.status != "declined":
                cwd = unquote(string(item.cwd).removeprefix("file://")) if item.cwd else self._cwd
                # Codex kills a server that is still running at the end, and gives either status for it.
                was_ended = item.exit_code == -1 or (item.exit_code == 137 and self._between_turns)
                self._ran(command, item.aggregated_output, item.exit_code != 0 and not was_ended, cwd)

    def _changes(self, changes: Row) -> None:
        roots = self._work.roots
        for name, change in ((name, mapping(change)) for name, change in changes.items()):
            if (path := roots.relative(name, self._cwd)) is None:
                continue
            if change.get("type") == "update":
                hunks = edits.diff_hunks(string(change.get("unified_diff")))
                edit = edits.updated(path, hunks, roots.relative(string(change.get("move_path")), self._cwd))
            else:
                edit = (edits.created if change.get("type") == "add" else edits.deleted)(
                    path, string(change.get("content"))
                )
            self._work.add(self._time, edit)

    def _call(self, payload: _Payload) -> None:
        name, given = payload.call_id or "", string(payload.input or payload.arguments)
        if (call := codex_calls.read_call(payload.name, given)) and self._work.is_new(name):
            self._open[name] = call
            if len(self._open) > _MAX_OPEN_CALLS:
                del self._open[next(iter(self._open))]

    def _output(self, payload: _Payload) -> None:
        """Take from a raw call whatever no item has accounted for."""
        if (call := self._open.pop(payload.call_id or "", None)) is None:
            return
        result = call.result(payload.output)
        if result is None:
            return
        cwd = posixpath.join(self._cwd, call.folder) if self._cwd else None
        if call.patch and not result.failed:
            for edit in edits.from_patch(call.patch, self._work.roots, cwd):
                self._work.add(self._time, edit)
        if len(commands := call.unaccounted()) == 1:
            self._ran(commands[0], result.output, result.failed, cwd)
        elif not call.patch:
            self._work.gap = "a command ran that the transcript does not name"

    def _ran(self, command: str, output: Raw | str, failed: bool, cwd: str | None) -> None:
        self._work.ran(self._time, command, output, failed=failed, cwd=cwd, main=self._main)
        if failed and (error := codex_calls.SANDBOX_ERROR.match(text_of(output))):
            self.sandbox_error = error[0]

    def _state(self, change: Row, full: bool) -> None:
        """A row that is not full holds only what changed, which in a fork is a change to another file's state."""
        if full or self._agents_file is not None or "directory" in change:
            self._agents_file = change if full or not change else (self._agents_file or {}) | change
            if "text" in self._agents_file or "directory" not in self._agents_file:
                self._instructed(string(self._agents_file.get("directory")), string(self._agents_file.get("text")))

    def _message(self, payload: _Payload) -> None:
        for block in mappings(payload.content) if self._agents_file is None else ():
            if found := _INSTRUCTIONS.match(string(block.get("text"))):
                self._instructed(found[1], found[2].partition(_SKILLS_LIST)[0])

    def _instructed(self, folder: str, joined: str) -> None:
        """Codex joins the files from the root down to its folder without naming them, so each gets the whole text."""
        work = self._work
        work.records_instructions |= not work.has_begun()
        project = joined.rpartition(_AFTER_PERSONAL_TEXT)[2].strip() if work.roots.holding(folder) else ""
        below = PurePosixPath(work.roots.relative(folder) or "")
        for parent in (below, *below.parents):
            work.instructed(str(parent / "AGENTS.md"), project)
