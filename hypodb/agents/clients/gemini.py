"""Gemini CLI, in a scratch home that has the user's login and model and nothing else."""

import json
import re
from pathlib import Path

from hypodb.agents import edits, fields, homes
from hypodb.agents.adapter import Invocation, Job, Record, classify
from hypodb.agents.fields import Row, mapping, mappings, string, total
from hypodb.episodes.episode import Edit, Read, Run, Step

_CARRIED = frozenset({"model", "modelConfigs", "privacy", "billing", "selectedAuthType"})
_CARRIED_IN_PART = {"security": {"auth"}, "context": {"fileName"}, "tools": {"exclude"}}
_LOGIN_FILES = ("oauth_creds.json", "google_accounts.json", "gemini-credentials.json", "installation_id", ".env")
_SUB_AGENTS = ("invoke_agent", "delegate_to_agent", "generalist")
# Its exit status is 41 for a missing login, and otherwise the low byte of the HTTP status.
_STATUSES = {41: 401, 401 % 256: 401, 403 % 256: 403, 429 % 256: 429}
_RETRY = re.compile(r"Attempt \d+ failed(?: with status (\d+))?")
_MAX_ANSWER_CHARACTERS = 1_000_000


class Gemini:
    login_remedy = "Run `gemini` and sign in, or set a valid GEMINI_API_KEY."

    def __init__(self, job: Job, record: Record) -> None:
        self._job, self._record = job, record
        self._home = job.scratch / "gemini"
        self._loans = homes.Loans()
        self._open: dict[str, Step] = {}
        self._error = ""

    def prepare(self) -> Invocation:
        own, model = homes.folder("GEMINI_CLI_HOME", "."), self._job.spec.model
        user = homes.read_settings(own / ".gemini/settings.json")
        parts = {key: homes.only(mapping(user.get(key)), names) for key, names in _CARRIED_IN_PART.items()}
        settings = homes.only(user, _CARRIED) | parts | {"general": {"enableAutoUpdate": False}}
        homes.write_private(self._home / ".gemini/settings.json", json.dumps(settings))
        for name in (".env", *(f".gemini/{name}" for name in _LOGIN_FILES)):
            self._loans.lend(own / name, self._home / name)
        command = [
            "gemini",
            "--output-format",
            "stream-json",
            "--approval-mode",
            "yolo",
            *(("--model", model) if model else ()),
        ]
        env = {"GEMINI_CLI_HOME": str(self._home), "GEMINI_CLI_TRUST_WORKSPACE": "true", "NO_BROWSER": "true"}
        return Invocation(command, env, frozenset({"GEMINI_SYSTEM_MD", "GEMINI_CLI_IDE_WORKSPACE_PATH"}))

    def read(self, line: str) -> None:
        row, record = self._record.event(line), self._record
        match row.get("type"):
            case "init":
                record.model = string(row.get("model")) or record.model
            case "message" if row.get("role") == "assistant":
                record.answered()
                record.answer = (record.answer + string(row.get("content")))[-_MAX_ANSWER_CHARACTERS:]
            case "tool_use":
                self._call(row)
            case "tool_result":
                if (step := self._open.pop(string(row.get("tool_id")), None)) and row.get("status") == "success":
                    record.add(step)
            case "result":
                record.tokens = total(mapping(row.get("stats")), "total_tokens")
                record.finished = row.get("status") == "success"
                self._error = string(mapping(row.get("error")).get("message"))

    def read_error(self, line: str) -> None:
        if retry := _RETRY.match(line):
            self._record.retrying(classify(line, int(retry[1] or 0)), line)

    def finish(self, status: int, errors: str) -> None:
        self._loans.collect()
        record = self._record
        record.failed_commands = len(
            {call for path in self._home.glob(".gemini/tmp/*/chats/*.jsonl") for call in _failed(path)}
        )
        if status in _STATUSES or (self._error and "cancelled" not in self._error):
            cause = self._error or ("it is not signed in" if status == 41 else errors[-300:])
            record.fail(classify(cause, _STATUSES.get(status)), cause)

    def _call(self, row: Row) -> None:
        record, name, arguments = self._record, row.get("tool_name"), mapping(row.get("parameters"))
        record.answered()
        # What it said before a call was not its final message.
        record.answer = ""
        if name in _SUB_AGENTS:
            record.gap = "a sub-agent ran"
        if step := self._step(name, arguments):
            self._open[string(row.get("tool_id"))] = step

    def _step(self, name: object, arguments: Row) -> Step | None:
        if name == "run_shell_command":
            return Run(string(arguments.get("command")))
        if (path := self._record.roots.relative(string(arguments.get("file_path")))) is None:
            return None
        if name == "replace":
            return Edit(
                path, edits.replacement(string(arguments.get("old_string")), string(arguments.get("new_string")))
            )
        if name == "write_file":
            return Edit(path, edits.replacement("", string(arguments.get("content"))))
        return Read(path) if name == "read_file" else None


def _failed(chat: Path) -> set[str]:
    """The ids of the commands that failed. The stream calls them successes; the stored chat has their status."""
    with chat.open("rb") as file:
        rows = (fields.parse(line) or {} for line in file if b"Exit Code: " in line)
        calls = (
            call for row in rows for call in mappings(row.get("toolCalls")) if call.get("name") == "run_shell_command"
        )
        return {
            string(call.get("id"))
            for call in calls
            if re.search(r"\\nExit Code: [1-9]", json.dumps(call.get("result")))
        }
