"""Claude Code's tool calls as steps. Its stream and its transcripts hold the same blocks."""

from typing import NamedTuple

from hypodb.agents import edits
from hypodb.agents.fields import Row, mapping, mappings, string, text
from hypodb.agents.paths import Roots
from hypodb.episodes.episode import Edit, Hunk, Read, Run, Step

_SHELLS = ("Bash", "PowerShell", "Monitor")
_FILE_TOOLS = ("Read", "Edit", "MultiEdit", "Write", "NotebookEdit")
# Any other error means that the command never started: it was denied, blocked, rejected or malformed.
_RAN_AND_FAILED = ("Exit code ", "Command timed out", "Command was killed")
_MAX_OPEN_CALLS = 1000


class Outcome(NamedTuple):
    step: Step
    failed: bool = False
    output: str = ""
    cwd: str | None = None


class Calls:
    """Pairs each call with its result, because only the result says whether the call happened."""

    def __init__(self, roots: Roots) -> None:
        self._roots = roots
        self._open: dict[str, tuple[Row, str | None]] = {}

    def open(self, block: Row, cwd: str | None) -> None:
        if block.get("type") == "tool_use" and block.get("name") in _SHELLS + _FILE_TOOLS:
            self._open[string(block.get("id"))] = block, cwd
            if len(self._open) > _MAX_OPEN_CALLS:
                del self._open[next(iter(self._open))]

    def close(self, block: Row, details: object, denied: bool = False) -> Outcome | None:
        """What a result says was done. `details` is its structured twin, which a sub-agent's results lack."""
        call, cwd = self._open.pop(string(block.get("tool_use_id")), ({}, None))
        if not call or denied:
            return None
        name, arguments, failed = call["name"], mapping(call.get("input")), bool(block.get("is_error"))
        if name in _SHELLS:
            command, output = string(arguments.get("command")), text(block.get("content"))
            ran = command and (not failed or output.startswith(_RAN_AND_FAILED))
            return Outcome(Run(command), failed, output, cwd) if ran else None
        path = self._roots.relative(string(arguments.get("file_path") or arguments.get("notebook_path")), cwd)
        if failed or path is None:
            return None
        if name == "Read":
            return Outcome(Read(path))
        if name == "Write":
            return Outcome(_written(path, string(arguments.get("content")), mapping(details), block))
        return Outcome(_edited(path, arguments, mapping(details)))

    def running(self) -> list[Run]:
        """The commands that have no result yet."""
        commands = (mapping(call.get("input")).get("command") for call, _ in self._open.values())
        return [Run(command) for command in commands if isinstance(command, str)]


def _written(path: str, content: str, details: Row, result: Row) -> Edit:
    if details.get("type") == "create" or text(result.get("content")).startswith("File created"):
        return edits.created(path, content)
    if "\t" not in content and (hunks := _patch(details)):
        return Edit(path, hunks)
    if isinstance(before := details.get("originalFile"), str):
        return Edit(path, edits.replacement(before, content))
    # Without the old text, every line that was kept would count as added.
    return Edit(path, opaque=True)


def _edited(path: str, arguments: Row, details: Row) -> Edit:
    if "notebook_path" in arguments:
        return Edit(path, opaque=True)
    changes = mappings(arguments.get("edits")) or [arguments]
    pairs = [(string(change.get("old_string")), string(change.get("new_string"))) for change in changes]
    if len(pairs) == 1 and not pairs[0][0]:
        return edits.created(path, pairs[0][1])
    # The client's patch has whole lines and every occurrence, but it shows leading tabs as spaces.
    if not any("\t" in old or "\t" in new for old, new in pairs) and (hunks := _patch(details)):
        return Edit(path, hunks)
    return Edit(path, tuple(hunk for old, new in pairs for hunk in edits.replacement(old, new)))


def _patch(details: Row) -> tuple[Hunk, ...]:
    parts = (part.get("lines") for part in mappings(details.get("structuredPatch")))
    return tuple(hunk for lines in parts if isinstance(lines, list) for hunk in edits.diff_hunks(map(string, lines)))
