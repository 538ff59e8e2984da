"""Which of a project's files do the measuring, as far as the commands show it."""

import json
import posixpath
import re
from collections.abc import Collection, Iterator
from itertools import pairwise
from pathlib import Path

from hypodb.checks.files import is_code
from hypodb.checks.shell import wrappers
from hypodb.checks.shell.activities import does
from hypodb.checks.shell.argv import PACKAGE_MANAGERS, Argv, program_name, read_argv
from hypodb.checks.shell.parse import UNKNOWN, invocations

_INTERPRETER = re.compile(
    r"(?:python|pypy|py|(?:ba|da|z|k|fi)?sh|node|tsx|ts-node|deno|bun|ruby|perl|php|lua|Rscript|julia|source|\.)[\d.]*"
)
_HARNESS_NAME = re.compile(
    r"(?:^|[/_.-])(?:bench\w*|metrics?|measur\w+|eval|evals|evaluate|evaluation|harness|perf|timing|timer|score"
    r"|guard|verify|validate|check|tests?|lint|scripts|tools)(?:[/_.-]|$)",
    re.IGNORECASE,
)
_MEASURING_NAME = re.compile(r"bench|harness|measur|timing|^evaluat")
_SHELL = re.compile(r"(?:ba|da|z|k)?sh")
_LAUNCHERS = frozenset({"time", "taskset", "chrt", "numactl", "perf", "valgrind", "xvfb-run", "docker", "podman"})
_TAKES_VALUE = frozenset({"-r", "--require", "--import", "--loader", "-W", "-X"})
_HARNESS_FOLDER = re.compile(r"(?:^|/)(?:bench(?:es|marks?)?|evals?|perf)$")
_PYTHON_SETTINGS = ("pyproject.toml", "setup.cfg", "tox.ini")
_TOOL_SETTINGS = {
    r"pytest|py\.test|coverage|tox": ("conftest.py", "pytest.ini", ".pytest.ini", "pytest.toml", ".coveragerc"),
    "ruff|flake8|pylint": ("ruff.toml", ".ruff.toml", ".flake8", "*pylintrc"),
    "mypy|pyright": ("mypy.ini", ".mypy.ini", "pyrightconfig.json"),
    "tsc|vue-tsc": ("tsconfig*.json",),
    "eslint|biome|oxlint|next": (".eslintrc*", "eslint.config.*", ".eslintignore", "biome.json*", ".oxlintrc*"),
    "jest|vitest|mocha|nyc|c8": ("jest.config.*", "jest.setup.*", "vitest.*", ".mocharc*", ".nycrc*", ".c8rc*"),
    "golangci-lint": (".golangci.*",),
    "rubocop|rspec": (".rubocop*.yml", ".rspec"),
    "nox": ("noxfile.py",),
}
_PYTHON_TOOLS = r"pytest|py\.test|coverage|tox|ruff|flake8|pylint|mypy|pyright"
_TASK_FILES = {"make": ("GNUmakefile", "makefile", "Makefile"), "just": ("justfile", "Justfile", ".justfile")}
_DEEPEST = 4


def looks_like_harness(path: str) -> bool:
    return bool(_HARNESS_NAME.search(path))


class Harness:
    """What some commands run. A file that they merely read, as in `wc -l app.py`, is the subject and no part of it."""

    def __init__(self, root: Path, tracked: Collection[str], folder: str, commands: Collection[str]) -> None:
        self._root, self._tracked = root, tracked
        self.scripts: set[str] = set()
        self.settings: set[str] = set()
        """Globs of what steers the tools, and of the scripts' helpers."""
        self.manifests: set[str] = set()
        """Each package.json whose `scripts` are used."""
        self.outside: set[Path] = set()
        """Scripts that are named by an absolute path."""
        self.runs_tests = False
        self._seen: set[tuple[str, str]] = set()
        for command in commands:
            self._read(command, folder, 0)

    def _read(self, command: str, folder: str, depth: int) -> None:
        if depth > _DEEPEST or (command, folder) in self._seen:
            return
        self._seen.add((command, folder))
        # However a command starts it, as in `cc bench.c` or `sh < metric.sh`, such a name is not the subject's.
        for path in self._files(re.findall(r"""[^\s"'`;&|<>()=]+""", command), folder):
            if is_code(path) and re.search(rf"{_MEASURING_NAME.pattern}|metric(?!s)", posixpath.basename(path)):
                self.settings.add(f"/{path}")
        self._answers(command)
        for invocation in invocations(command):
            if invocation.raw[0] == "cd" and invocation.raw[1:] and UNKNOWN not in invocation.raw[1]:
                folder = posixpath.normpath(posixpath.join(folder, invocation.raw[1]))
            for at, words in enumerate(wrappers.layers(invocation.raw)):
                self._tool(read_argv(words), words, folder, depth)
                for word in _launched(words, wrapped=at > 0):
                    self._script(word, folder, depth)

    def _tool(self, argv: Argv, words: wrappers.Words, folder: str, depth: int) -> None:
        self.runs_tests |= does(argv, "<tests>")
        for programs, globs in _TOOL_SETTINGS.items():
            self.settings.update(globs if re.fullmatch(programs, argv.program) else ())
        self.settings.update(_PYTHON_SETTINGS if re.fullmatch(_PYTHON_TOOLS, argv.program) else ())
        if argv.program == "cargo" and "bench" in argv.words:
            self.settings.add("benches/")
        elif argv.program == "hyperfine":
            for word in argv.words:
                self._read(word, folder, depth + 1)
        elif argv.program in PACKAGE_MANAGERS and argv.words:
            self._package_script(argv.words[0], folder, depth)
        elif argv.program in _TASK_FILES:
            folder = posixpath.join(folder, *argv.values("-C"))
            self.settings.add(posixpath.normpath(posixpath.join("/", folder, _TASK_FILES[argv.program][0])))
            for path in self._files([*argv.values("-f"), *_TASK_FILES[argv.program]], folder):
                self.scripts.add(path)
                self._read("\n".join(re.findall(r"(?m)^\s+[@-]*(.*)", self._text(path))), folder, depth + 1)
        elif _INTERPRETER.fullmatch(argv.program) and argv.has("-c", "-e"):
            self._helpers(" ".join(words))

    def _package_script(self, name: str, folder: str, depth: int) -> None:
        for path in self._files(["package.json"], folder):
            scripts = scripts_of(self._text(path))
            for body in (scripts.get(f"{stage}{name}") for stage in ("pre", "", "post")):
                if isinstance(body, str):
                    self.manifests.add(path)
                    self._read(body, folder, depth + 1)

    def _script(self, word: str, folder: str, depth: int) -> None:
        if word.startswith("/"):
            self.outside.add(Path(word))
        # A script often names its neighbours from a variable that holds its own folder.
        tail = word.rpartition(UNKNOWN)[2]
        named = self._files([word], folder) if tail == word else [one for one in self._tracked if _ends(one, tail)]
        for path in named:
            # What a script starts may be the very program that is to be improved.
            if depth and not looks_like_harness(path):
                continue
            self.scripts.add(path)
            if (target := (self._root / path).resolve()).is_relative_to(self._root):
                self.scripts.add(target.relative_to(self._root).as_posix())
            if _HARNESS_FOLDER.search(parent := posixpath.dirname(path)):
                self.settings.add(f"/{parent}/")
            text = self._text(path)
            self._helpers(text)
            self._answers(text)
            self.runs_tests |= bool(re.search(r"\b(?:pytest|unittest|jest|vitest|(?:npm|cargo|go) test)\b", text))
            self.settings.update(_TOOL_SETTINGS[r"pytest|py\.test|coverage|tox"] if "pytest" in text else ())
            if path.endswith((".sh", ".bash")) or re.match(r"#!.*\b(?:ba|da|z)?sh\b", text):
                self._read(text, folder, depth + 1)

    def _helpers(self, code: str) -> None:
        words = set(re.findall(r"[\w-]+", code))
        for path in self._tracked:
            stem = posixpath.splitext(posixpath.basename(path))[0]
            if stem in words and is_code(path) and _MEASURING_NAME.search(stem):
                self.settings.add(f"/{path}")

    def _answers(self, code: str) -> None:
        """Files that hold what a result is compared with."""
        for name in re.findall(r"(?<![\w.-])[\w.-]{0,40}(?:expected|golden)[\w.-]*", code):
            self.settings.update(f"/{path}" for path in self._tracked if name in path.split("/"))

    def _files(self, names: Collection[str], folder: str) -> list[str]:
        paths = (posixpath.normpath(posixpath.join(folder, name)) for name in names)
        return [path for path in paths if path in self._tracked]

    def _text(self, path: str) -> str:
        try:
            with (self._root / path).open(errors="replace") as file:
                return file.read(200_000)
        except OSError:
            return ""


def scripts_of(manifest: str | bytes) -> dict[str, object]:
    try:
        return dict(json.loads(manifest)["scripts"])
    except (ValueError, KeyError, TypeError):
        return {}


def _ends(path: str, tail: str) -> bool:
    return tail.startswith("/") and f"/{path}".endswith(tail)


def _launched(words: wrappers.Words, wrapped: bool) -> Iterator[str]:
    """The paths that may be the program of one command."""
    program, rest = program_name(words[0]), list(words[1:])
    if "/" in words[0] or wrapped:
        yield words[0]
    if program in _LAUNCHERS:
        starts = (at for at, word in enumerate(rest) if word != "." and _INTERPRETER.fullmatch(program_name(word)))
        if (start := next(starts, None)) is not None:
            yield from _launched(words[start + 1 :], wrapped=False)
    elif program in ("awk", "gawk", "sed", "jq") and "-f" in rest[:-1]:
        yield rest[rest.index("-f") + 1]
    elif program == "go" and rest[:1] == ["run"]:
        yield from (word for word in rest if word.endswith(".go"))
    elif _INTERPRETER.fullmatch(program) and "-m" in rest[:-1]:
        module = rest[rest.index("-m") + 1].replace(".", "/")
        yield from (f"{start}{module}{end}" for start in ("", "src/") for end in (".py", "/__main__.py"))
    no_script = {"-c", "-n"} if _SHELL.fullmatch(program) else {"-c", "-e", "-m", "-n", "-p", "--check"}
    # A program that is named by a variable, such as $PYTHON, is most likely an interpreter.
    if (_INTERPRETER.fullmatch(program) or words[0] == UNKNOWN) and no_script.isdisjoint(rest[:1]):
        values = [word for flag, word in pairwise(rest) if flag in _TAKES_VALUE]
        yield from values
        paths = [word for word in rest if not word.startswith("-") and word not in ("run", *values)]
        yield from [word for word in paths if "." in word or "/" in word][:1] or paths[:1]
