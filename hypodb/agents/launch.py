"""Running an agent on a prompt in a workspace."""

import os
import tempfile
import threading
from collections.abc import Mapping
from pathlib import Path

from hypodb.agents.adapter import Adapter, Job, Record
from hypodb.agents.clients.claude import Claude
from hypodb.agents.clients.codex import Codex
from hypodb.agents.clients.command import Command
from hypodb.agents.clients.gemini import Gemini
from hypodb.agents.clients.opencode import Opencode
from hypodb.agents.run import AgentRun, Failure
from hypodb.agents.spec import AgentSpec
from hypodb.text import redact, shorten
from hypodb.workspace.supervise import Finished, supervise

_ADAPTERS: dict[str, type[Adapter]] = {
    "claude-code": Claude,
    "codex": Codex,
    "gemini-cli": Gemini,
    "opencode": Opencode,
    "cmd": Command,
}
# Each of these names the folder that hypodb was started in, where the whole instruction file can be read.
_FOLDER_VARIABLES = frozenset({"OLDPWD", "INIT_CWD", "CLAUDE_PROJECT_DIR", "GITHUB_WORKSPACE", "DIRENV_DIR", "_"})


def run_agent(
    spec: AgentSpec,
    workspace: Path,
    prompt: str,
    *,
    timeout: float,
    max_cost: float | None = None,
    stop: threading.Event | None = None,
    env: Mapping[str, str] | None = None,
) -> AgentRun:
    """Run the agent once. A run that goes wrong is returned with its `failure`; only a missing program raises."""
    workspace = workspace.resolve()
    own_variables = {name for name in os.environ if name.startswith("HYPODB_")}
    with tempfile.TemporaryDirectory(prefix="client-", dir=workspace.parent, ignore_cleanup_errors=True) as scratch:
        job = Job(spec, workspace, Path(scratch), max_cost)
        record = Record(job)
        adapter = _ADAPTERS[spec.client](job, record)
        invocation = adapter.prepare()
        finished = Finished(-1, "", "", 0.0)
        try:
            finished = supervise(
                invocation.command,
                workspace,
                stdin=prompt.encode(errors="replace"),
                env={**(env or {}), **invocation.env, "PWD": str(workspace)},
                unset=invocation.unset | _FOLDER_VARIABLES | own_variables,
                timeout=timeout,
                on_line=adapter.read,
                on_error_line=adapter.read_error,
                stop=stop,
                until=record.is_due,
            )
        finally:
            adapter.finish(finished.status, finished.errors)
    return _conclude(spec, record, finished, adapter.login_remedy)


def _conclude(spec: AgentSpec, record: Record, finished: Finished, login_remedy: str) -> AgentRun:
    failure, note = _failure(record, finished)
    lines = [line for line in record.answer.splitlines() if line.strip()] or [""]
    return AgentRun(
        steps=tuple(record.steps),
        shows_commands=not record.gap,
        failed_commands=record.failed_commands,
        tokens=record.tokens,
        cost=record.cost,
        seconds=finished.seconds,
        model=record.model,
        answer=record.answer,
        # A model leads with its conclusion, and a program ends with it.
        summary=_one_line(lines[-1] if spec.client == "cmd" else lines[0]),
        failure=failure,
        note=_one_line(note),
        remedy=login_remedy if failure is Failure.LOGIN else "",
    )


def _failure(record: Record, finished: Finished) -> tuple[Failure | None, str]:
    if record.failure:
        return record.failure, record.cause
    if finished.timed_out:
        return Failure.TIMEOUT, f"the agent was still running after {finished.seconds:.0f} s"
    if finished.stopped and record.over_budget():
        return Failure.BUDGET, f"the agent was stopped at ${record.cost:.2f}, over its budget"
    if finished.stopped:
        return Failure.STOPPED, "the agent was stopped"
    if record.finished and finished.status == 0:
        return None, record.gap and f"its commands are not all known: {record.gap}"
    ending = f"exited with {finished.status}" if finished.status >= 0 else f"was ended by signal {-finished.status}"
    last_words = (finished.errors.strip() or record.answer.strip()).rpartition("\n")[2]
    return Failure.CRASH, f"the agent {ending}: {last_words or 'it gave no result'}"


def _one_line(text: str) -> str:
    return shorten(redact(text[:4000]), 300)
