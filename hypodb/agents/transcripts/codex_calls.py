"""The raw tool calls in a Codex rollout, for the commands and edits that have no item of their own."""

import json
import re
import shlex
from dataclasses import dataclass, field
from typing import NamedTuple

from hypodb.agents import fields
from hypodb.agents.fields import Row, mapping, string

SANDBOX_ERROR = re.compile(r"(?:bwrap|sandbox-exec): .+")
_SHELL_TOOLS = ("exec_command", "shell", "shell_command", "container.exec")
_LITERAL_COMMAND = re.compile(r"""\bcmd["']?\s*:\s*("(?:[^"\\\n]|\\.)*"|'[^'\\\n]*'|`[^`\\$]*`)\s*[,}]""")
_STATUS = re.compile(
    r"^(?:Process exited with code |Exit code: )(-?\d{1,9})$|^Process running with session ID", re.MULTILINE
)
# Codex takes a failure with such words for the sandbox's doing, and then writes no item, although the command ran.
_LOOKS_DENIED = re.compile(
    r"operation not permitted|permission denied|read-only file system|seccomp|sandbox|landlock|failed to write file"
)
_NEVER_STARTED = re.compile(r"Script failed|Script error")
_SCRIPT_STATUS = re.compile(r'"exit_code": ?(-?\d{1,9})')


class Result(NamedTuple):
    output: str
    failed: bool


@dataclass
class Call:
    commands: list[str] = field(default_factory=list)
    """Those that no item has accounted for."""
    patch: str = ""
    folder: str = ""
    scripted: int = 0
    """For a call in JavaScript: how many places in it run a command."""
    items: int = 0
    failed_items: int = 0

    def account_for(self, command: str, failed: bool) -> None:
        if self.scripted and command:
            self.items += 1
            self.failed_items += failed
            if command in self.commands:
                self.commands.remove(command)

    def result(self, output: str) -> Result | None:
        """How it ended, or None if nothing ran that an item has not told of."""
        return self._script_result(output) if self.scripted else _direct_result(output)

    def _script_result(self, output: str) -> Result | None:
        unreported = sum(int(status) != 0 for status in _SCRIPT_STATUS.findall(output)) > self.failed_items
        if not (unreported or self.items < self.scripted) or _NEVER_STARTED.match(output):
            return None
        if not (unreported or _LOOKS_DENIED.search(output.lower())) or '"session_id"' in output:
            return None
        body = output.partition("Output:\n")[2].strip()
        return Result(string((fields.parse(body) or {}).get("output")) or body, failed=True)


def read_call(payload: Row) -> Call | None:
    name, given = payload.get("name"), string(payload.get("input") or payload.get("arguments"))
    if name == "exec":
        places = given.count("exec_command(")
        return Call(list(map(_unquoted, _LITERAL_COMMAND.findall(given))), scripted=places) if places else None
    if name == "apply_patch":
        return Call(patch=string((fields.parse(given) or {}).get("input")) or given)
    if name not in _SHELL_TOOLS:
        return None
    arguments = fields.parse(given) or {}
    command, folder = command_line(arguments.get("cmd") or arguments.get("command")), string(arguments.get("workdir"))
    if command.startswith("apply_patch"):
        return Call(patch=command, folder=folder)
    return Call([command], folder=folder) if command else None


def command_line(command: object) -> str:
    """What the model wrote, without the shell that Codex put around it."""
    if not isinstance(command, list):
        return string(command)
    words = list(map(string, command))
    return words[2] if len(words) == 3 and words[1] in ("-c", "-lc") else shlex.join(words)


def _direct_result(output: str) -> Result | None:
    """A call that was rejected or blocked has no exit status."""
    if output.startswith("{") and (wrapped := fields.parse(output)):
        return Result(string(wrapped.get("output")), mapping(wrapped.get("metadata")).get("exit_code") != 0)
    if output.startswith("Success"):
        return Result(output, failed=False)
    head, _, body = output.partition("Output:\n")
    return Result(body, int(status[1] or 0) != 0) if (status := _STATUS.search(head)) else None


def _unquoted(literal: str) -> str:
    try:
        return string(json.loads(literal))
    except ValueError:
        return literal[1:-1]
