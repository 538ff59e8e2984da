"""opencode, with a scratch settings folder and database. Its data folder, which holds the login, stays the user's."""

import json
import os
import re
from collections.abc import Iterator
from pathlib import Path

from hypodb.agents import edits, homes
from hypodb.agents.adapter import Invocation, Job, Record, classify
from hypodb.agents.fields import Row, amount, mapping, string, total
from hypodb.episodes.episode import Edit, Read, Run, Step

_CARRIED = frozenset({"model", "small_model", "provider", "enabled_providers", "disabled_providers", "permission"})
_SETTINGS_FILES = ("config.json", "opencode.json", "opencode.jsonc")
_LOGGED_REQUEST = re.compile(r' message=(stream|"stream error") providerID=(\S+) modelID=(\S+) .*\bsmall=false\b(.*)')


class Opencode:
    login_remedy = "Run `opencode auth login`, or set your provider's key."

    def __init__(self, job: Job, record: Record) -> None:
        self._job, self._record = job, record

    def prepare(self) -> Invocation:
        scratch, model = self._job.scratch, self._job.spec.model
        own, config = homes.folder("XDG_CONFIG_HOME", ".config"), scratch / "config"
        homes.write_private(config / "opencode/opencode.json", json.dumps(_settings(own / "opencode")))
        # It loads the first personal instruction file that exists, so an empty one hides ~/.claude/CLAUDE.md.
        (config / "opencode/AGENTS.md").touch()
        # Git and the other programs that the agent runs look in the same place for their own settings.
        for entry in own.iterdir() if own.is_dir() else ():
            if entry.name != "opencode":
                (config / entry.name).symlink_to(entry)
        command = [
            *(
                "opencode",
                "run",
                "--format",
                "json",
                "--auto",
                "--title",
                "task",
                "--print-logs",
                "--log-level",
                "INFO",
            ),
            *(("--model", model) if model else ()),
        ]
        env = {
            "XDG_CONFIG_HOME": str(config),
            "OPENCODE_DB": str(scratch / "opencode.db"),
            # Where it looks for personal skills. The switches that turn those off turn off the project's too.
            "OPENCODE_TEST_HOME": str(scratch),
        }
        return Invocation(
            command, env, frozenset({"OPENCODE_CONFIG", "OPENCODE_CONFIG_DIR", "OPENCODE_DISABLE_PROJECT_CONFIG"})
        )

    def read(self, line: str) -> None:
        row, record = self._record.event(line), self._record
        part = mapping(row.get("part"))
        match row.get("type"):
            case "text":
                record.answer = string(part.get("text"))
            case "tool_use":
                self._tool(part.get("tool"), mapping(part.get("state")))
            case "step_finish":
                record.answered()
                tokens = mapping(part.get("tokens"))
                cached = total(mapping(tokens.get("cache")), "read", "write")
                record.spend(amount(part.get("cost")), total(tokens, "input", "output", "reasoning") + cached)
                record.finished = part.get("reason") != "tool-calls"
            case "error":
                error = mapping(row.get("error"))
                data = mapping(error.get("data"))
                cause = f"{string(error.get('name'))}: {string(data.get('message'))}"
                record.fail(classify(cause, data.get("statusCode")), cause)

    def read_error(self, line: str) -> None:
        """Only its log names the model and tells of retries."""
        if (logged := _LOGGED_REQUEST.search(line[:4000])) is None:
            return
        if logged[1] != "stream":
            cause = logged[4].partition("error.error=")[2].strip('"')
            self._record.retrying(classify(cause), cause)
        elif "mode=primary" in logged[4]:
            self._record.model = f"{logged[2]}/{logged[3]}"

    def finish(self, status: int, errors: str) -> None:
        pass

    def _tool(self, name: object, state: Row) -> None:
        record, arguments, details = self._record, mapping(state.get("input")), mapping(state.get("metadata"))
        if name == "task":
            record.gap = "a sub-agent ran"
        if state.get("status") != "completed":
            return
        if name == "bash":
            record.add(Run(string(arguments.get("command"))), failed=details.get("exit", 0) != 0)
        for step in self._file_steps(name, arguments, details):
            record.add(step)

    def _file_steps(self, name: object, arguments: Row, details: Row) -> Iterator[Step]:
        path, content = self._record.roots.relative(string(arguments.get("filePath"))), string(arguments.get("content"))
        if name in ("apply_patch", "patch"):
            yield from edits.from_patch(string(arguments.get("patchText")), self._record.roots)
        elif path and name == "read":
            yield Read(path)
        elif path and name == "write":
            yield Edit(path, edits.replacement("", content), created=details.get("exists") is False)
        elif path and name in ("edit", "multiedit"):
            yield Edit(path, edits.replacement(string(arguments.get("oldString")), string(arguments.get("newString"))))


def _settings(own: Path) -> Row:
    """The user's providers and model, from the files that opencode would read, the later over the earlier."""
    files = [own / name for name in _SETTINGS_FILES]
    if named := os.environ.get("OPENCODE_CONFIG"):
        files.append(Path(named).absolute())
    if folder := os.environ.get("OPENCODE_CONFIG_DIR"):
        files += [Path(folder).absolute() / name for name in _SETTINGS_FILES]
    user: Row = {}
    for path in files:
        user = _merged(user, _anchored(homes.read_settings(path), path.parent))
    plugins = user["plugin"] if isinstance(user.get("plugin"), list) else []
    return homes.only(user, _CARRIED) | {
        # Some logins are made by a plugin, and by custom its name says so.
        "plugin": [plugin for plugin in plugins if "auth" in str(plugin)],
        "snapshot": False,
        "share": "disabled",
        "autoupdate": False,
    }


def _anchored(settings: Row, folder: Path) -> Row:
    """A `{file:...}` reference is relative to the file that holds it."""
    prefix = "{file:" + json.dumps(f"{folder}/")[1:-1]
    return mapping(json.loads(re.sub(r"\{file:(?![/~])", lambda _: prefix, json.dumps(settings))))


def _merged(under: Row, over: Row) -> Row:
    return under | {
        key: _merged(mapping(under.get(key)), value) if isinstance(value, dict) else value
        for key, value in over.items()
    }
