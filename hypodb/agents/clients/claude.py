"""Claude Code. It runs from the user's own folder, which holds the login, with that folder's settings switched off."""

import json
import re
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from hypodb.agents import homes
from hypodb.agents.adapter import Invocation, Job, Record, classify
from hypodb.agents.claude_tools import AnyDetails, Calls, Message
from hypodb.agents.fields import Row, amount, mapping, mappings, string, total
from hypodb.agents.run import Failure
from hypodb.agents.shapes import reshape
from hypodb.episodes.episode import Run
from hypodb.errors import HypodbError

_CARRIED = frozenset(
    {"model", "modelOverrides", "modelSettings", "fallbackModel", "effortLevel", "alwaysThinkingEnabled", "sandbox"}
    | {"apiKeyHelper", "awsAuthRefresh", "awsCredentialExport", "gcpAuthRefresh", "proxyAuthHelper"}
    | {"forceLoginMethod", "forceLoginOrgUUID"}
)
_SWITCHES = {
    "CLAUDE_CODE_DISABLE_AUTO_MEMORY": "1",
    # A server left in the background would hold the run open for ten minutes after the work is done.
    "CLAUDE_CODE_DISABLE_BACKGROUND_TASKS": "1",
}
_UNSET = frozenset(
    # These would drop the project's instruction files, or add others.
    {"CLAUDE_CODE_SIMPLE", "CLAUDE_CODE_SAFE_MODE", "CLAUDE_CODE_DISABLE_CLAUDE_MDS"}
    | {"CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD"}
    # These tie a run to the session that started hypodb.
    | {"CLAUDECODE", "CLAUDE_CODE_ENTRYPOINT", "CLAUDE_CODE_SSE_PORT", "CLAUDE_ENV_FILE"}
)
_INSTRUCTION_FILES = ("CLAUDE.md", "CLAUDE.local.md", "AGENTS.md", ".claude/*.md", ".claude/rules/**")
_TOKENS = ("inputTokens", "outputTokens", "cacheReadInputTokens", "cacheCreationInputTokens")
_LONGEST_WAIT_MS = 60_000


class _Turn(Struct):
    message: Message
    tool_use_result: AnyDetails = None


class Claude:
    login_remedy = "Run `claude` and enter /login, or set a valid ANTHROPIC_API_KEY."

    def __init__(self, job: Job, record: Record) -> None:
        self._job, self._record = job, record
        self._calls = Calls(record.roots)

    def prepare(self) -> Invocation:
        job, settings = self._job, self._job.scratch / "settings.json"
        homes.write_private(settings, json.dumps(_settings(job.workspace)))
        command = [
            *("claude", "--print", "--output-format", "stream-json", "--verbose", "--no-session-persistence"),
            *("--permission-mode", "acceptEdits", "--allowedTools", "Bash,Edit,Write,Read"),
            *("--setting-sources", "project", "--settings", str(settings), "--strict-mcp-config"),
            *(("--add-dir", str(job.origin)) if job.origin.is_dir() else ()),
            *(("--model", job.spec.model) if job.spec.model else ()),
            *(("--max-budget-usd", f"{max(job.max_cost, 1e-6):f}") if job.max_cost is not None else ()),
        ]
        return Invocation(command, _SWITCHES | {"CLAUDE_CODE_TMPDIR": str(job.scratch)}, _UNSET)

    def read(self, line: str) -> None:
        row = self._record.event(line)
        match row.get("type"), row.get("subtype"):
            case "system", "init":
                self._record.model = string(row.get("model")) or self._record.model
            case "system", "api_retry":
                self._retry(row)
            case "assistant" | "user", _:
                self._turn(row)
            case "result", _:
                self._result(row)

    def read_error(self, line: str) -> None:
        pass

    def finish(self, status: int, errors: str) -> None:
        for run in self._calls.running() if status else ():
            self._record.add(run)

    def _turn(self, row: Row) -> None:
        record = self._record
        if (turn := reshape(row, _Turn)) is None:
            record.gap = "a line of its stream could not be read"
            return
        if turn.message.model not in (None, "<synthetic>"):
            record.answered()
        denied = [meta.get("id") for meta in mappings(row.get("tool_result_meta")) if meta.get("non_execution_kind")]
        for block in turn.message.blocks:
            if block.name == "Workflow":
                record.gap = "it ran a workflow"
            elif block.type == "tool_use":
                self._calls.open(block, None)
            elif step := self._calls.close(block, turn.tool_use_result, block.tool_use_id in denied)[0]:
                record.add(step, failed=isinstance(step, Run) and bool(block.is_error))

    def _retry(self, row: Row) -> None:
        status, error = row.get("error_status"), string(row.get("error"))
        cause = f"the model server answered {status} ({error})" if status else "the model server cannot be reached"
        self._record.retrying(classify(error, status), cause)
        if total(row, "retry_delay_ms") > _LONGEST_WAIT_MS:
            self._record.fail(classify(error, status), cause, at_once=True)

    def _result(self, row: Row) -> None:
        record, message = self._record, string(row.get("result"))
        # `usage` leaves out sub-agents, and `modelUsage` does not.
        record.tokens = sum(total(mapping(usage), *_TOKENS) for usage in mapping(row.get("modelUsage")).values())
        record.cost = amount(row.get("total_cost_usd"))
        if row.get("subtype") == "error_max_budget_usd":
            record.fail(Failure.BUDGET, f"the agent stopped at ${record.cost or 0:.2f}, over its budget")
        # An API error has the subtype "success" too.
        elif row.get("is_error") or row.get("subtype") != "success":
            cause = message or str(row.get("errors") or row.get("subtype"))
            record.fail(classify(cause, row.get("api_error_status")), cause)
        else:
            record.answer, record.finished = message, True


def _settings(workspace: Path) -> Row:
    """The user's login, provider, model and prohibitions, which `--setting-sources project` would drop."""
    user = homes.read_settings(homes.claude_home() / "settings.json")
    project: Row = {}
    with suppress(HypodbError):
        project = homes.read_settings(workspace / ".claude/settings.json")
    # What is passed with `--settings` outranks the project's settings, which the user's own do not.
    dropped = _UNSET | mapping(project.get("env")).keys()
    variables = {name: value for name, value in mapping(user.get("env")).items() if name not in dropped}
    return homes.only(user, _CARRIED - (project.keys() - {"sandbox"})) | {
        "env": variables | _SWITCHES,
        "permissions": homes.only(mapping(user.get("permissions")), {"deny"}),
        "claudeMdExcludes": [
            f"{_literal(folder)}/{name}" for folder in workspace.parents for name in _INSTRUCTION_FILES
        ],
    }


def _literal(folder: Path) -> str:
    return re.sub(r"[][*?(){}!]", r"\\\g<0>", str(folder).rstrip("/"))
