"""Codex. Its stream says how the run goes; its rollouts say what was done.

The stream leaves out sub-agents' work, and any command that fails with words such as "permission denied".
"""

import re

from hypodb.agents import homes
from hypodb.agents.adapter import Invocation, Job, Record, classify
from hypodb.agents.clients import codex_home
from hypodb.agents.fields import Row, mapping, string, total
from hypodb.agents.run import Failure
from hypodb.agents.transcripts.codex import Rollout
from hypodb.agents.transcripts.codex_calls import SANDBOX_ERROR
from hypodb.agents.transcripts.work import Work

# Other retries are few, and are left to run: where a proxy refuses WebSockets, they end in a working HTTPS request.
_REFUSED = re.compile(r"status:? (?:401|429)\b|high demand")


class Codex:
    login_remedy = (
        "Run `codex login`, or set your provider's key. A login in the system keyring does not reach a trial: "
        'set cli_auth_credentials_store = "file" in config.toml first.'
    )

    def __init__(self, job: Job, record: Record) -> None:
        self._job, self._record = job, record
        self._home = job.scratch / "codex"
        self._loans = homes.Loans()
        self._streamed_steps = 0

    def prepare(self) -> Invocation:
        job, temporary = self._job, self._job.scratch / "tmp"
        codex_home.build(self._home, self._loans)
        temporary.mkdir()
        writable = [folder for folder in (job.workspace / ".git", job.origin) if folder.is_dir()]
        command = [
            *("codex", "exec", "--json", "--skip-git-repo-check"),
            *(word for folder in writable for word in ("--add-dir", str(folder))),
            *(("--model", job.spec.model) if job.spec.model else ()),
            "-",
        ]
        # Codex installs no helper programs in a home that lies under TMPDIR.
        env = {"CODEX_HOME": str(self._home), "TMPDIR": str(temporary)}
        return Invocation(command, env, frozenset({"CODEX_SQLITE_HOME", "CODEX_THREAD_ID"}))

    def read(self, line: str) -> None:
        row, record = self._record.event(line), self._record
        match row.get("type"):
            case "item.completed":
                self._item(mapping(row.get("item")))
            case "error":
                self._error(string(row.get("message")))
            case "turn.failed":
                message = string(mapping(row.get("error")).get("message"))
                record.fail(classify(message), message)
            case "turn.completed":
                record.tokens = total(mapping(row.get("usage")), "input_tokens", "output_tokens")
                record.finished = True

    def read_error(self, line: str) -> None:
        pass

    def finish(self, status: int, errors: str) -> None:
        self._loans.collect()
        record, work = self._record, Work(self._record.roots)
        rollouts = [
            Rollout(work).read(path, count_tokens=True) for path in sorted(self._home.glob("sessions/**/*.jsonl"))
        ]
        for step in work.steps():
            record.add(step)
        record.failed_commands = work.failed_commands
        if rollouts:
            record.model = rollouts[0].model or record.model
            record.tokens = sum(rollout.tokens for rollout in rollouts) or record.tokens
        if work.gap or work.notes or len(record.steps) < self._streamed_steps:
            record.gap = work.gap or "its rollout is incomplete"
        for rollout in rollouts:
            self._check_sandbox(rollout.sandbox_error)

    def _item(self, item: Row) -> None:
        # An item of the type "error" is a mere warning.
        if item.get("type") != "error":
            self._record.answered()
        if item.get("type") == "agent_message":
            self._record.answer = string(item.get("text"))
        self._streamed_steps += item.get("type") == "command_execution" and item.get("status") != "declined"
        if item.get("status") == "failed":
            self._check_sandbox(string(item.get("aggregated_output")))

    def _check_sandbox(self, output: str) -> None:
        """Without its sandbox every command fails, yet the run ends well and would count as evidence."""
        if error := SANDBOX_ERROR.match(output):
            self._record.fail(Failure.CRASH, f"Codex's sandbox cannot start here: {error[0]}", at_once=True)

    def _error(self, message: str) -> None:
        if not message.startswith("Reconnecting"):
            return
        cause = message.partition("(")[2].removesuffix(")") or message
        if "waiting for network" in message:
            # By now it has retried in silence, and it would wait for ever.
            cause = f"the model server cannot be reached: {cause}"
            if not self._streamed_steps:
                self._record.fail(Failure.CRASH, cause, at_once=True)
            self._record.retrying(Failure.CRASH, cause)
        elif _REFUSED.search(cause):
            self._record.retrying(classify(cause), cause)
