"""What a session and its sub-agents did, gathered from their files."""

from datetime import datetime
from operator import itemgetter

from msgspec import Raw

from hypodb.agents.paths import Roots
from hypodb.agents.shapes import text_of
from hypodb.agents.transcripts import git_commands
from hypodb.agents.transcripts.git_commands import Commit
from hypodb.agents.transcripts.rows import Notes
from hypodb.episodes.episode import Episode, Run, Step


class Work:
    """Times are the clients' own timestamps, which are in UTC and sort as text."""

    def __init__(self, roots: Roots) -> None:
        self.roots = roots
        self.notes = Notes()
        self.started: datetime | None = None
        self.branch: str | None = None
        self.failed_commands = 0
        self.gap = ""
        """Why a command may be missing from the steps."""
        self.records_instructions = False
        self.revised: dict[str, str] = {}
        self._instructions: dict[str, str] = {}
        self._steps: list[tuple[str, Step]] = []
        self._commits: list[tuple[str, Commit]] = []
        self._calls: set[str] = set()
        self._time = ""

    def is_new(self, call: str) -> bool:
        """Whether a call is met for the first time. A sub-agent's file may begin with a copy of its parent's rows."""
        new = call not in self._calls
        self._calls.add(call)
        return new or not call

    def has_begun(self) -> bool:
        return bool(self._steps)

    def add(self, time: str, step: Step) -> None:
        self._time = time or self._time
        self._steps.append((self._time, step))

    def ran(self, time: str, command: str, output: Raw | str, *, failed: bool, cwd: str | None, main: bool) -> None:
        """`main` is False for a sub-agent, which may have a worktree and a branch of its own."""
        self.add(time, Run(command, self.roots.seen_from(cwd), cwd or "", self.roots.home))
        self.failed_commands += failed
        if not git_commands.may_have_effects(command):
            return
        for effect in git_commands.effects(command, text_of(output), failed, self.roots, cwd):
            if isinstance(effect, Commit):
                self._commits.append((self._time, effect))
            elif main:
                self.branch = effect.branch

    def instructed(self, path: str, text: str, *, late: bool = False) -> None:
        """`late` marks a file that the client loads only once the agent touches its folder."""
        if not self.has_begun() or (late and path not in self._instructions):
            self._instructions[path] = text
        elif text.strip() != self._instructions.get(path, "").strip():
            self.revised[path] = text

    def instructions(self) -> dict[str, str] | None:
        return {path: text for path, text in self._instructions.items() if text} if self.records_instructions else None

    def steps(self) -> tuple[Step, ...]:
        return tuple(step for _, step in sorted(self._steps, key=itemgetter(0)))

    def episode(self) -> Episode:
        messages: list[str | None] = []
        for _, commit in sorted(self._commits, key=itemgetter(0)):
            if commit.amends and messages:
                messages.pop()
            messages.append(commit.message)
        return Episode(self.steps(), tuple(filter(None, messages)), self.branch)
