"""Claude Code's tool calls as steps. Its stream and its transcripts hold the same messages."""

from typing import Any

from msgspec import Raw, Struct

from hypodb.agents import edits
from hypodb.agents.fields import Row, mappings, string
from hypodb.agents.paths import Roots
from hypodb.agents.shapes import NOTHING, text_of
from hypodb.episodes.episode import Edit, Hunk, Read, Run, Step

_SHELLS = frozenset({"Bash", "PowerShell", "Monitor"})
_TOOLS = _SHELLS | {"Read", "Edit", "MultiEdit", "Write", "NotebookEdit"}
# Any other error means that the command never started: it was denied, blocked, rejected or malformed.
_RAN_AND_FAILED = ("Exit code ", "Command timed out", "Command was killed")
_MAX_OPEN_CALLS = 1000


class Block(Struct):
    type: str = ""
    id: str = ""
    name: str = ""
    input: Any = None
    tool_use_id: str = ""
    is_error: bool | None = None
    content: Raw = NOTHING


class Message(Struct):
    model: str | None = None
    content: list[Block] | str = ""

    @property
    def blocks(self) -> list[Block]:
        return [] if isinstance(self.content, str) else self.content


class _Patch(Struct):
    lines: list[str] = []


class Details(Struct, rename="camel"):
    """The structured twin of a result, which a sub-agent's results lack."""

    type: Any = None
    structured_patch: list[_Patch] | None = None
    original_file: Raw = NOTHING


AnyDetails = Details | str | list[Raw] | None


class Calls:
    """Pairs each call with its result, because only the result says whether the call happened."""

    def __init__(self, roots: Roots) -> None:
        self._roots = roots
        self._open: dict[str, tuple[Block, str | None]] = {}

    def open(self, call: Block, cwd: str | None) -> None:
        if call.name in _TOOLS and isinstance(call.input, dict):
            self._open[call.id] = call, cwd
            if len(self._open) > _MAX_OPEN_CALLS:
                del self._open[next(iter(self._open))]

    def close(self, result: Block, details: AnyDetails, denied: bool) -> tuple[Step | None, str | None]:
        """What a result says was done, if anything, and the folder that the call was made in."""
        call, cwd = self._open.pop(result.tool_use_id, (None, None))
        return None if call is None or denied else self._step(call, result, details, cwd), cwd

    def running(self) -> list[Run]:
        """The commands that have no result yet."""
        commands = (call.input.get("command") for call, _ in self._open.values())
        return [Run(command) for command in commands if isinstance(command, str)]

    def _step(self, call: Block, result: Block, details: AnyDetails, cwd: str | None) -> Step | None:
        arguments = call.input
        if call.name in _SHELLS:
            command = string(arguments.get("command"))
            ran = not result.is_error or text_of(result.content).startswith(_RAN_AND_FAILED)
            return Run(command) if command and ran else None
        path = self._roots.relative(string(arguments.get("file_path") or arguments.get("notebook_path")), cwd)
        if result.is_error or path is None:
            return None
        if call.name == "Read":
            return Read(path)
        known = details if isinstance(details, Details) else Details()
        if call.name == "Write":
            return _written(path, string(arguments.get("content")), known, result)
        return _edited(path, arguments, known)


def _written(path: str, content: str, details: Details, result: Block) -> Edit:
    if details.type == "create" or text_of(result.content).startswith("File created"):
        return edits.created(path, content)
    if "\t" not in content and (hunks := _patch(details)):
        return Edit(path, hunks)
    if before := text_of(details.original_file):
        return Edit(path, edits.replacement(before, content))
    # Without the old text, every line that was kept would count as added.
    return Edit(path, opaque=True)


def _edited(path: str, arguments: Row, details: Details) -> Edit:
    if "notebook_path" in arguments:
        return Edit(path, opaque=True)
    if "edits" in arguments:
        return Edit(
            path, tuple(hunk for one in mappings(arguments["edits"]) for hunk in edits.replacement(*_sides(one)))
        )
    old, new = _sides(arguments)
    if not old:
        return edits.created(path, new)
    # The client's patch has whole lines and every occurrence, but it may show leading tabs as spaces.
    exact = "\t" not in old and "\t" not in new
    return Edit(path, (exact and _patch(details)) or edits.replacement(old, new))


def _sides(change: Row) -> tuple[str, str]:
    return string(change.get("old_string")), string(change.get("new_string"))


def _patch(details: Details) -> tuple[Hunk, ...]:
    return edits.diff_hunks("\n@@\n".join(["\n".join(part.lines) for part in details.structured_patch or ()]))
