"""Codex's transcripts, which it calls rollouts."""

import posixpath
import re
from pathlib import Path, PurePosixPath
from typing import Any, Self, TypedDict
from urllib.parse import unquote

from hypodb.agents import edits
from hypodb.agents.fields import Row, mapping, mappings, string, text, total
from hypodb.agents.transcripts import codex_calls
from hypodb.agents.transcripts.find import TranscriptFile
from hypodb.agents.transcripts.rows import Notes, moment, rows
from hypodb.agents.transcripts.work import Work

_INSTRUCTIONS = re.compile(r"# AGENTS\.md instructions for (.+)\n\n<INSTRUCTIONS>\n(?s:(.*))</INSTRUCTIONS>")
_AFTER_PERSONAL_TEXT = "\n\n--- project-doc ---\n\n"
_SKILLS_LIST = "## Skills\nA skill is a set of local instructions"
_MAX_OPEN_CALLS = 1000


class _State(TypedDict, total=False):
    agents_md: Any


class _Payload(TypedDict, total=False):
    type: Any
    role: Any
    content: Any
    cwd: Any
    git: Any
    model: Any
    full: Any
    state: _State
    info: Any
    item: Any
    call_id: Any
    name: Any
    arguments: Any
    input: Any
    output: Any


class _Row(TypedDict, total=False):
    type: Any
    timestamp: Any
    payload: _Payload


def read(file: TranscriptFile, work: Work) -> None:
    for origin in file.forked_from:
        for row in rows(origin, _Row, Notes()):
            payload = mapping(row.get("payload"))
            work.is_new(string(payload.get("call_id") or mapping(payload.get("item")).get("id")))
    Rollout(work, main=True).read(file.path)
    for path in file.sub_agents:
        Rollout(work).read(path)


class Rollout:
    """Recent releases write an item for each command and edit. Older ones have only the model's raw calls."""

    def __init__(self, work: Work, main: bool = False) -> None:
        self.model = ""
        self.tokens = 0
        self.sandbox_error = ""
        self._work, self._main = work, main
        self._cwd: str | None = None
        self._time = ""
        self._agents_file: Row | None = None
        self._open: dict[str, codex_calls.Call] = {}

    def read(self, path: Path) -> Self:
        for row in rows(path, _Row, self._work.notes):
            payload, self._time = mapping(row.get("payload")), string(row.get("timestamp"))
            match row.get("type"), payload.get("type"):
                case "event_msg", "item_completed":
                    self._item(mapping(payload.get("item")))
                case "event_msg", "token_count":
                    self.tokens += total(mapping(mapping(payload.get("info")).get("last_token_usage")), "total_tokens")
                case "response_item", "function_call" | "custom_tool_call":
                    self._call(payload)
                case "response_item", "function_call_output" | "custom_tool_call_output":
                    self._output(payload)
                case "response_item", "message" if self._main and payload.get("role") == "user":
                    self._message(payload)
                case "world_state", _ if self._main:
                    self._state(mapping(payload.get("state")), bool(payload.get("full")))
                case "session_meta" | "turn_context", _:
                    self._context(payload)
        return self

    def _context(self, payload: Row) -> None:
        if self._main and self._work.started is None:
            self._work.started = moment(self._time)
            self._work.branch = string(mapping(payload.get("git")).get("branch")) or None
        self._cwd = string(payload.get("cwd")) or self._cwd
        self.model = string(payload.get("model")) or self.model

    def _item(self, item: Row) -> None:
        kind, name = item.get("type"), string(item.get("id"))
        if kind not in ("CommandExecution", "FileChange"):
            return
        command = codex_calls.command_line(item.get("command"))
        # A direct call shares its id with its item. A call in JavaScript may make many items, each with a new id.
        direct = self._open.pop(name, None)
        for call in self._open.values():
            call.account_for(command, item.get("status") != "completed")
        if not (direct or self._work.is_new(name)):
            return
        if kind == "FileChange" and item.get("status") == "completed":
            self._changes(mapping(item.get("changes")))
        elif command and item.get("status") != "declined":
            cwd = unquote(string(item.get("cwd")).removeprefix("file://")) or self._cwd
            # The status -1 marks a server that was still running at the end.
            self._ran(command, string(item.get("aggregated_output")), item.get("exit_code") not in (0, -1), cwd)

    def _changes(self, changes: Row) -> None:
        roots = self._work.roots
        for name, change in ((name, mapping(change)) for name, change in changes.items()):
            if (path := roots.relative(name, self._cwd)) is None:
                continue
            if change.get("type") == "update":
                hunks = edits.diff_hunks(string(change.get("unified_diff")).split("\n"))
                edit = edits.updated(path, hunks, roots.relative(string(change.get("move_path")), self._cwd))
            else:
                edit = (edits.created if change.get("type") == "add" else edits.deleted)(
                    path, string(change.get("content"))
                )
            self._work.add(self._time, edit)

    def _call(self, payload: Row) -> None:
        name = string(payload.get("call_id"))
        if (call := codex_calls.read_call(payload)) and self._work.is_new(name):
            self._open[name] = call
            if len(self._open) > _MAX_OPEN_CALLS:
                del self._open[next(iter(self._open))]

    def _output(self, payload: Row) -> None:
        """Take from a raw call whatever no item has accounted for."""
        if (call := self._open.pop(string(payload.get("call_id")), None)) is None:
            return
        result = call.result(text(payload.get("output")))
        if result is None:
            return
        cwd = posixpath.join(self._cwd, call.folder) if self._cwd else None
        if call.patch and not result.failed:
            for edit in edits.from_patch(call.patch, self._work.roots, cwd):
                self._work.add(self._time, edit)
        if len(call.commands) == 1:
            self._ran(call.commands[0], result.output, result.failed, cwd)
        elif not call.patch:
            self._work.gap = "a command ran that the transcript does not name"

    def _ran(self, command: str, output: str, failed: bool, cwd: str | None) -> None:
        self._work.ran(self._time, command, output, failed=failed, cwd=cwd, main=self._main)
        if failed and (error := codex_calls.SANDBOX_ERROR.match(output)):
            self.sandbox_error = error[0]

    def _state(self, state: Row, full: bool) -> None:
        """A row that is not full holds only what changed, which in a fork is a change to another file's state."""
        change = mapping(state.get("agents_md"))
        if "agents_md" in state and (full or self._agents_file is not None or "directory" in change):
            self._agents_file = change if full or not change else (self._agents_file or {}) | change
            if "text" in self._agents_file or "directory" not in self._agents_file:
                self._instructed(string(self._agents_file.get("directory")), string(self._agents_file.get("text")))

    def _message(self, payload: Row) -> None:
        for block in mappings(payload.get("content")) if self._agents_file is None else ():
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
