"""How a project runs its tests."""

import json
import posixpath
import re
import shlex
import shutil
from collections.abc import Sequence
from pathlib import Path

from hypodb.workspace.project import Project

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
