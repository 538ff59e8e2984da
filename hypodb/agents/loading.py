"""Which of a project's instruction files each client loads in a trial."""

import posixpath
from collections.abc import Sequence
from pathlib import Path

from hypodb.agents.spec import AgentSpec
from hypodb.rules.catalog import InstructionFile
from hypodb.rules.notes import CODEX_LIMIT
from hypodb.workspace.paths import is_outside, locate, name_of

_FALLBACKS = {
    "claude-code": ("CLAUDE.md", "AGENTS.md"),
    "codex": ("AGENTS.override.md", "AGENTS.md"),
    "gemini-cli": ("GEMINI.md",),
    "opencode": ("AGENTS.md", "CLAUDE.md"),
    "cmd": ("CLAUDE.md", "AGENTS.md"),
}
"""In a folder, a client loads the first of these that exists."""
_FOLLOWS_IMPORTS = ("claude-code", "gemini-cli", "cmd")


class Loading:
    def __init__(self, spec: AgentSpec, root: Path, files: Sequence[InstructionFile]) -> None:
        self._client, self._root = spec.client, root
        self._files = {file.path: file for file in files}
        self._entries = {entry for file in files for entry in file.loaded_as if not is_outside(entry)}

    def loads(self, path: str, line: int) -> bool:
        """Whether the client is given that line without having to ask for it, as it must for a skill."""
        file = self._files.get(path)
        entries = [entry for entry in file.loaded_as if self._finds(entry)] if file else []
        if self._client not in _FOLLOWS_IMPORTS:
            entries = [entry for entry in entries if name_of(self._root / entry, self._root) == path]
        if entries and self._client == "codex":
            data = locate(path, self._root).read_bytes()
            return len(data) <= CODEX_LIMIT or line <= data[:CODEX_LIMIT].count(b"\n")
        return bool(entries)

    def main_file(self) -> str:
        """Where a rule that is in no file yet is put for the arm that has it."""
        names = _FALLBACKS[self._client]
        default = "AGENTS.md" if self._client == "codex" else names[0]
        return next((name for name in names if self._finds(name)), default)

    def _finds(self, entry: str) -> bool:
        if entry not in self._entries:
            return False
        if self._client == "cmd":
            return True
        folder, name = posixpath.split(entry)
        if self._client == "claude-code":
            if "/.claude/rules/" in f"/{entry}" or f"/{entry}".endswith("/.claude/CLAUDE.md"):
                return True
            if name == "AGENTS.md" and self._has_text(posixpath.join(folder, ".claude/CLAUDE.md")):
                return False
        if (self._client == "codex" and folder) or posixpath.basename(folder).startswith("."):
            return False
        return name == next(
            (one for one in _FALLBACKS[self._client] if self._has_text(posixpath.join(folder, one))), None
        )

    def _has_text(self, entry: str) -> bool:
        return entry in self._entries and (self._root / entry).stat().st_size > 0
