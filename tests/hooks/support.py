"""Projects with graduated rules, and a client's session played against the hook."""

from dataclasses import dataclass

from hypodb.artifacts.draft import Draft
from hypodb.artifacts.settings import sync_settings
from hypodb.checks.compiler import compile_check
from hypodb.hooks.enforced import Enforced, write_entries
from hypodb.hooks.location import HOOKS
from hypodb.hooks.respond import respond


def enforce(repo, *rules, mode="block", scope=()):
    """The files that accepting these rules as hooks would write."""
    draft = Draft(repo.root)
    entries = [Enforced(rule, compile_check(rule, scope), mode, source="CLAUDE.md").to_data() for rule in rules]
    draft.write(HOOKS, write_entries(entries))
    sync_settings(draft)
    draft.save()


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
