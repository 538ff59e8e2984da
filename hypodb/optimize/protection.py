"""What an attempt may change."""

import os
import posixpath
import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from hypodb.checks import files
from hypodb.episodes.episode import Edit
from hypodb.episodes.history import marked_generated
from hypodb.errors import HypodbError
from hypodb.optimize.harness import Harness, looks_like_harness, scripts_of
from hypodb.optimize.settings import LOG_FILES, Settings
from hypodb.rules.discovery import is_instruction_file
from hypodb.store.optimize_records import Cause
from hypodb.text import listing
from hypodb.workspace.git import Repository

_ALWAYS = {
    "a log of this loop": f"^(?:{LOG_FILES})$",
    "a migration": r"(?:^|/)(?:migrations?|alembic/versions|db/migrate)/",
    "a file of secrets": r"(?:^|/)\.env(?:rc|\.(?!example$|sample$|template$)[^/]+)?$",
    "an instruction file": r"(?:^|/)\.(?:claude|codex|agents|cursor|gemini|opencode|hypodb)/|(?:^|/)\.mcp\.json$",
    "a file that decides what git sees": r"(?:^|/)\.git(?:ignore|attributes|modules)$",
}
_TEST_WORD = re.compile(r"(?:(?<![A-Za-z])(?:test|spec)|Test|Spec)(?:s|ing|data)?(?![a-z])")
_SHADOWED = sys.stdlib_module_names | {"sitecustomize", "usercustomize", "pytest", "coverage", "mypy", "ruff"}


class Globs:
    """A plain path is that file or folder alone. A glob with no slash, such as `*.py`, holds at any depth."""

    def __init__(self, globs: Iterable[str], folder: str, root: Path) -> None:
        self.paths: list[str] = []
        self.globs: list[str] = []
        for glob in globs:
            path = posixpath.normpath(posixpath.join(folder, glob))
            if posixpath.isabs(path):
                path = os.path.relpath(os.path.realpath(path), root) if path.startswith(str(root)) else path[1:]
            if not re.search(r"[*?[{]", glob) or (root / path).exists():
                self.paths.append(path)
            else:
                self.globs.append(f"/{path}" if "/" in glob.rstrip("/") else posixpath.join("/", folder, "**", glob))

    def __contains__(self, path: str) -> bool:
        named = any(one in (".", path) or path.startswith(f"{one}/") for one in self.paths)
        return named or files.matches(tuple(self.globs), path)


class Protection:
    def __init__(self, settings: Settings, repository: Repository, origin: str, root: Path) -> None:
        """`origin` is the last commit that is the user's own, and `root` is a copy of the run's tip."""
        self._settings, self._repository, self.origin, self._root = settings, repository, origin, root
        self._is_marked = marked_generated(repository)
        self.tracked = frozenset(repository.paths("ls-tree", "-r", "-z", "--name-only", "--full-tree", origin))
        self._scope = Globs(settings.scope or ["/"], settings.folder, repository.root)
        self._allowed = Globs(settings.allow, settings.folder, repository.root)
        self._banned = Globs(settings.protect, settings.folder, repository.root)
        self._metric = Harness(root, self.tracked, settings.folder, settings.metric_commands)
        self._guard = Harness(root, self.tracked, settings.folder, [settings.guard] if settings.guard else [])
        self._scope_has_tests = any(map(_TEST_WORD.search, (*self._scope.paths, *self._scope.globs)))
        self._in_scope = sorted(path for path in self.tracked if self.in_scope(path))
        # A training script that prints its own loss can be the whole subject.
        alone = self._in_scope if settings.scope and len(self._in_scope) == 1 else []
        self.self_measuring = [one for one in alone if one in self._metric.scripts and not looks_like_harness(one)]

    @property
    def scripts(self) -> list[str]:
        return [path for path in sorted(self._metric.scripts | self._guard.scripts) if self.reason(path)]

    @property
    def outside_scripts(self) -> set[Path]:
        return self._metric.outside | self._guard.outside

    @property
    def tests_are_closed(self) -> bool:
        return (self._metric.runs_tests or self._guard.runs_tests) and not self._scope_has_tests

    def in_scope(self, path: str) -> bool:
        return not self._settings.scope or path in self._scope

    def open_files(self) -> list[str]:
        """Those that are there and may be edited. It is an error if every one in scope is protected."""
        found = [path for path in self._in_scope if not self.reason(path)]
        if self._settings.scope and self._in_scope and not found:
            first = self._in_scope[0]
            cause = f"Nothing in scope may be edited: {first} is {self.reason(first)}"
            raise HypodbError(cause, f"Widen --scope, or give --allow {first} if it really is the subject.")
        return found

    def edited_tests(self, commit: str) -> list[str]:
        """The user's tests that this attempt, or a win before it, has changed. The guard must pass with those too."""
        paths = self._changed(commit) if self._guard.runs_tests else []
        return [path for path in paths if path in self.tracked and files.is_test(path) and path not in self._allowed]

    def edited_metric(self, base: str) -> list[str]:
        """The metric's scripts that the user has changed since the run began."""
        paths = self._changed(base) if base != self.origin else []
        return [path for path in paths if path in self._metric.scripts and self.reason(path)]

    def refusal(self, paths: Sequence[str], copy: Path) -> tuple[Cause, str] | None:
        """Why these changes to the copy cannot be an attempt."""
        if outside := [path for path in paths if not self.in_scope(path)]:
            return Cause.SCOPE, f"It changed {listing(outside)}, outside the scope"
        for path in paths:
            if why := self.reason(path) or self._by_content(path, copy):
                return Cause.PROTECTED, f"It changed {path}, which is protected as {why}"
            if path.endswith("/"):
                return Cause.PROTECTED, f"It made {path}, a repository inside the repository"
            if path in self.tracked and not self._settings.allow_delete and not os.path.lexists(copy / path):
                return Cause.PROTECTED, f"It deleted {path}, and deleting files needs --allow-delete"
        return None

    def reason(self, path: str) -> str | None:
        """What a path is protected as."""
        if path in self._allowed:
            return None
        if path in self._banned or files.basename(path) in self._settings.protect or path == self._settings.source:
            return "a file that this run must leave alone"
        if why := self._as_harness(path):
            return why
        if files.matches(("<lockfiles>",), path):
            return "a lock file"
        if files.is_machine_made(Edit(path, generated=self._is_marked(path))):
            return "a generated file"
        if is_instruction_file(path):
            return "an instruction file"
        return next((why for why, pattern in _ALWAYS.items() if re.search(pattern, path)), None)

    def _changed(self, commit: str) -> list[str]:
        return self._repository.paths("diff-tree", "-r", "-z", "--name-only", "--no-renames", self.origin, commit)

    def _as_harness(self, path: str) -> str | None:
        named = path in self._scope.paths
        if path in self._metric.scripts and path not in self.self_measuring:
            return "a script of the metric"
        if path in self._guard.scripts and (looks_like_harness(path) or not named):
            return "a script of the guard"
        if files.matches(tuple(self._metric.settings | self._guard.settings), path) and not named:
            return "a part of the metric or the guard"
        if path in self._metric.manifests | self._guard.manifests and not named:
            return "the home of a command of the metric or the guard"
        if path in self.tracked:
            return "a test that the metric or the guard runs" if self.tests_are_closed and files.is_test(path) else None
        folders = {self._settings.folder, *map(posixpath.dirname, self._metric.scripts | self._guard.scripts)}
        folder, name = posixpath.split(path.removesuffix("/__init__.py").removesuffix(".py"))
        shadows = path.endswith(".py") and folder in folders and name in _SHADOWED
        return "a module that would stand in for one that the measuring imports" if shadows else None

    def _by_content(self, path: str, copy: Path) -> str | None:
        if path in self._allowed:
            return None
        old, new = self._root / path, copy / path
        if new.is_symlink() and (new.readlink().is_absolute() or not new.resolve().is_relative_to(copy)):
            return "a link that leads out of the repository"
        if path in self._metric.manifests | self._guard.manifests and scripts_of(_head(old)) != scripts_of(_head(new)):
            return "the home of a command of the metric or the guard"
        made = path in self.tracked and files.has_generated_header(_head(old, 2000).decode(errors="replace"))
        return "a generated file" if made else None


def _head(path: Path, size: int = 4_000_000) -> bytes:
    if not path.is_file():
        return b""
    with path.open("rb") as file:
        return file.read(size)
