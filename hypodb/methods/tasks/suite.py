"""How a project runs its tests, and running a project's commands in a workspace."""

import json
import os
import posixpath
import re
import shlex
import shutil
import threading
from collections.abc import Sequence
from pathlib import Path

from hypodb.text import redact, shorten
from hypodb.workspace.project import Project
from hypodb.workspace.supervise import Finished, supervise

_FILES = "{files}"
# Chosen in the workspace, where `setup` may have made the environment that has pytest.
_PYTHON = (
    'if python3 -c "import pytest" 2>/dev/null; then python3 -m pytest -q {files}; '
    "elif command -v pytest >/dev/null; then pytest -q {files}; else python3 -m unittest {files}; fi"
)
_TEST_MODULE = re.compile(
    r"(?:^|/)(?:test_[^/]*|tests?\.\w+|[^/]*[._-](?:tests?|spec)\.\w+|[^/]*Tests?\.\w+)$|tests/\w+\.rs$"
)


def is_test_module(path: str) -> bool:
    """A file that holds tests, and not their fixtures or helpers."""
    return bool(_TEST_MODULE.search(path))


def command_for(project: Project, modules: Sequence[str]) -> str | None:
    """The command that runs these test files, or the whole suite where it cannot be narrowed."""
    template = project.config.test or _detect(project.root, modules)
    return template and template.replace(
        _FILES, shlex.join(f"./{path}" if path.startswith("-") else path for path in modules)
    )


def _detect(root: Path, modules: Sequence[str]) -> str | None:
    suffixes = {posixpath.splitext(path)[1] for path in modules}
    if suffixes == {".py"}:
        return f'PYTHONPATH="$PWD/src:$PWD${{PYTHONPATH:+:$PYTHONPATH}}"; export PYTHONPATH; {_PYTHON}'
    if suffixes == {".go"} and (root / "go.mod").exists():
        return "go test " + shlex.join(sorted({f"./{posixpath.dirname(path)}" for path in modules}))
    if suffixes == {".rs"} and (root / "Cargo.toml").exists():
        return "cargo test --quiet"
    if "test" in _scripts(root) and shutil.which("npm"):
        return "CI=true npm test --silent"
    makefile = root / "Makefile"
    return "make test" if makefile.is_file() and re.search(rb"(?m)^test:", makefile.read_bytes()) else None


def _scripts(root: Path) -> list[str]:
    try:
        return list(json.loads((root / "package.json").read_bytes())["scripts"])
    except (OSError, ValueError, KeyError, TypeError):
        return []


def run_in(workspace: Path, command: str, timeout: float, stop: threading.Event | None = None) -> Finished:
    """Run a `setup`, `verify` or metric command, with the workspace's own tools first on PATH."""
    tools = (str(workspace / folder) for folder in (".venv/bin", "node_modules/.bin"))
    env = {"PATH": os.pathsep.join([*tools, os.environ.get("PATH", os.defpath)]), "PWD": str(workspace)}
    return supervise(["/bin/sh", "-c", command], workspace, env=env, timeout=timeout, stop=stop, unset=["HYPODB_URL"])


def passed(finished: Finished) -> bool:
    return finished.status == 0 and not finished.timed_out and not finished.stopped


def last_words(finished: Finished) -> str:
    if finished.timed_out:
        return f"it was still running after {finished.seconds:.0f} s"
    return (
        shorten(redact((finished.errors.strip() or finished.output.strip()).rpartition("\n")[2]), 160)
        or f"exit {finished.status}"
    )
