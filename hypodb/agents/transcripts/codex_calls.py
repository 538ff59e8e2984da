"""The raw tool calls in a Codex rollout, for the commands and edits that have no item of their own."""

import json
import re
import shlex
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec import Raw

from hypodb.agents import fields
from hypodb.agents.fields import mapping, string
from hypodb.agents.shapes import text_of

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
_FAILED_IN_SCRIPT = re.compile(rb'exit_code\\": ?-?[1-9]')
_RUNS = "exec_command("


class Result(NamedTuple):
    output: str
    failed: bool


@dataclass(slots=True)
class Call:
    command: str = ""
    patch: str = ""
    script: str = ""
    """JavaScript that runs commands."""
    folder: str = ""
    items: list[str] = field(default_factory=list)
    """The commands that got an item while the script ran."""
    failed_items: int = 0

    def account_for(self, command: str, failed: bool) -> None:
        if self.script and command:
            self.items.append(command)
            self.failed_items += failed

    def unaccounted(self) -> list[str]:
        """The commands that it names and that got no item."""
        named = [self.command, *map(_unquoted, _LITERAL_COMMAND.findall(self.script))]
        return [command for command in named if command and command not in self.items]

    def result(self, raw: Raw) -> Result | None:
        """How it ended, or None if nothing ran that an item has not told of."""
        if not self.script:
            return _direct_result(text_of(raw))
        unreported = len(_FAILED_IN_SCRIPT.findall(raw)) > self.failed_items
        if not unreported and len(self.items) >= self.script.count(_RUNS):
            return None
        output = text_of(raw)
        if _NEVER_STARTED.match(output) or '"session_id"' in output:
            return None
        if not (unreported or _LOOKS_DENIED.search(output.lower())):
            return None
        body = output.partition("Output:\n")[2].strip()
        return Result(string((fields.parse(body) or {}).get("output")) or body, failed=True)


def read_call(name: str | None, given: str) -> Call | None:
    if name == "exec":
        return Call(script=given) if _RUNS in given else None
    if name == "apply_patch":
        return Call(patch=string((fields.parse(given) or {}).get("input")) or given)
    if name not in _SHELL_TOOLS:
        return None
    arguments = fields.parse(given) or {}
    command, folder = command_line(arguments.get("cmd") or arguments.get("command")), string(arguments.get("workdir"))
    if command.startswith("apply_patch"):
        return Call(patch=command, folder=folder)
    return Call(command, folder=folder) if command else None


def command_line(command: object) -> str:
    """What the model wrote, without the shell that Codex put around it."""
    if not isinstance(command, list):
        return string(command)
    if len(command) == 3 and command[1] in ("-c", "-lc"):
        return string(command[2])
    return shlex.join(map(string, command))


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
