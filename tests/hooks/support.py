"""Projects with graduated rules, and a client's session played against the hook."""

import json
from dataclasses import dataclass

from hypodb.artifacts.draft import Draft
from hypodb.artifacts.settings import sync_settings
from hypodb.belief.confidence import Verdict
from hypodb.checks.compiler import compile_check
from hypodb.hooks.enforced import Enforced, write_entries
from hypodb.hooks.location import HOOKS
from hypodb.hooks.respond import respond
from hypodb.store.connection import Store
from hypodb.store.experiments import add_experiment, record_verdict
from hypodb.store.hypotheses import get_hypothesis
from hypodb.store.records import Design

SUPPORTED, REFUTED = ["supports"] * 4, ["refutes"] * 3


def judge(repo, verdicts):
    """Seed, and enter a person's verdicts by hypothesis id."""
    repo.run("seed")
    store = Store.open(repo.root / ".hypodb/hypodb.sqlite")
    with store.write() as session:
        for label, given in verdicts.items():
            for verdict in given:
                design = Design("ablation", "review rounds")
                experiment = add_experiment(session, get_hypothesis(session, label), design)
                record_verdict(session, experiment, Verdict(verdict), "counts")
    store.close()
    return repo


def enforce(repo, *rules, mode="block", scope=()):
    """The files that accepting these rules as hooks would write."""
    draft = Draft(repo.root)
    entries = [Enforced(rule, compile_check(rule, scope), mode, source="CLAUDE.md").to_data() for rule in rules]
    draft.write(HOOKS, write_entries(entries))
    sync_settings(draft)
    draft.save()


def files(repo):
    """Everything in the checkout but git's folder and the store."""
    found = (path for path in repo.root.rglob("*") if path.is_file())
    names = {path.relative_to(repo.root).as_posix(): path for path in found}
    ours = (".git/", ".hypodb/hypodb.sqlite", ".hypodb/.gitignore", "_meta/")
    return {name: path.read_bytes() for name, path in names.items() if not name.startswith(ours)}


def write_transcript(path, cwd, command):
    """A session of Claude Code that ran one command."""
    blocks = {
        "assistant": {"type": "tool_use", "id": "t", "name": "Bash", "input": {"command": command}},
        "user": {"type": "tool_result", "tool_use_id": "t", "content": "ok"},
    }
    rows = ({"type": kind, "cwd": str(cwd), "message": {"content": [block]}} for kind, block in blocks.items())
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))


@dataclass
class Agent:
    """Each call returns the reason why it was stopped, or else nothing. An edit that is allowed is made."""

    repo: object
    folder: str = ""
    session: str = "one"

    def send(self, name, **fields):
        where = {"session_id": self.session, "cwd": str(self.repo.root / self.folder)}
        return respond({"hook_event_name": name, **where, **fields})

    def start(self):
        self.send("SessionStart", source="startup")
        return self

    def call(self, tool, **given):
        answer = self.send("PreToolUse", tool_name=tool, tool_input=given)
        return answer.get("hookSpecificOutput", {}).get("permissionDecisionReason")

    def run(self, command):
        return self.call("Bash", command=command)

    def write(self, path, text):
        refusal = self.call("Write", file_path=str(self.repo.root / path), content=text)
        if not refusal:
            self.repo.write(path, text)
        return refusal

    def stop(self, **fields):
        return self.send("Stop", **fields).get("reason")
