"""Whether what was run does the work of a command that a rule asks for. Doubt counts for the worker."""

import re
from functools import lru_cache

from hypodb.checks import files
from hypodb.checks.shell import activities, match, wrappers
from hypodb.checks.shell.argv import PACKAGE_MANAGERS, Argv, read_argv, unversioned
from hypodb.checks.shell.looking import looks_the_same, only_looks
from hypodb.checks.shell.parse import Invocation
from hypodb.checks.vocabulary import ACTIVITIES

_BUILD_TOOLS = r"make|rake|mvnw?|gradlew?"
_TAKE_ONLY_FILES = (
    r"pytest|mypy|black|eslint|prettier|flake8|pylint|isort|(?:based)?pyright|rubocop|rspec|jest|vitest|oxlint|bandit"
    r"|gofmt|gofumpt|goimports|shellcheck|stylelint|stylua|luacheck|codespell|yamllint"
)
_HAVE_ONE_SUBCOMMAND = ("ruff", "biome", "ty", "pyrefly", "phpstan", "golangci-lint")
_SCRIPTED = "(?:npm|pnpm|yarn|bun)"
_STAND_INS = {
    "gofmt|go fmt": "gofmt|go fmt|gofumpt|goimports|golangci-lint fmt",
    "gofumpt|goimports": "golangci-lint fmt",
    "cargo fmt|rustfmt": "cargo fmt|rustfmt",
    "cargo test": "cargo (?:t|nextest|llvm-cov|insta test)",
    "cargo check": "cargo (?:c|b|t|clippy|build|test|nextest)",
    "go test": "gotestsum|ginkgo",
    "mypy": "dmypy",
    "tsc": "vue-tsc|tsgo",
    "pre-commit|prek": "pre-commit run|prek",
    "mvnw? (?:compile|test)": "mvnw? (?:.* )?(?:test|package|verify|install)",
    "mvnw? (?:package|verify)": "mvnw? (?:.* )?(?:verify|install)",
    "gradlew? (?:test|check|assemble)": "gradlew? (?:.*[ :])?(?:check|build)",
    f"{_SCRIPTED} test": "jest|vitest|mocha|ava",
    f"{_SCRIPTED} lint": "eslint|oxlint|biome (?:lint|check)",
    f"{_SCRIPTED} install": f"{_SCRIPTED} (?:ci|add|remove|update|upgrade)|yarn$",
    "bundle install": "bundle (?:add|update)|bundle$",
    "uv (?:lock|sync)": "uv (?:lock|sync|add|remove)",
    "poetry (?:lock|install)": "poetry (?:add|remove|update)",
    "docker(?:-| )compose (?:exec|run)": "docker(?:-| )compose (?:exec|run)",
}
"""For the start of a command, the others that do at least its work."""
_THE_POINT = {"go": r"-race\b", "nginx": r" -\w*[tT]", "mkdocs": r" --strict| -[a-z]*s"}
"""Flags without which the command does not check what it is asked to."""
_WEB = ("javascript", "typescript", "vue")
_READS_ONLY = {
    "ruff|black|isort|flake8|pylint|mypy|(?:based)?pyright|yapf": ("python",),
    "eslint|oxlint|tsc": _WEB,
    "cargo (?:fmt|clippy)|rustfmt": ("rust",),
    "go (?:fmt|vet)|gofmt|gofumpt|goimports|golangci-lint|staticcheck": ("go",),
    "rubocop|standardrb": ("ruby",),
    "swiftlint|swiftformat": ("swift",),
    "ktlint": ("kotlin",),
    "phpstan|pint|php-cs-fixer": ("php",),
    "shellcheck|shfmt": ("shell",),
    "stylua|luacheck": ("lua",),
    "dart (?:format|analyze)|flutter analyze": ("dart",),
    "mix (?:format|credo)": ("elixir",),
    "dotnet format": ("csharp",),
    "(?:terraform|tofu) fmt|tflint": ("terraform",),
}


def parts_of(pattern: str) -> tuple[str, ...]:
    """Each target of `make lint test` may be made by itself."""
    if pattern in ACTIVITIES or not re.fullmatch(_BUILD_TOOLS, (wanted := _core(pattern)).program):
        return (pattern,)
    targets = [word for word in wanted.words if word != "clean"]
    return tuple(f"{wanted.program} {target}" for target in targets) if targets and wanted.words[1:] else (pattern,)


def reads(pattern: str, path: str) -> bool:
    """A linter or a formatter for one language has nothing to say of a file in another."""
    said = "" if pattern in ACTIVITIES else _spelt(_core(pattern))
    languages = next((some for tools, some in _READS_ONLY.items() if re.match(rf"(?:{tools})(?: |$)", said)), None)
    return languages is None or files.language_of(path.replace(".ipynb", ".py")) in languages


def satisfies(pattern: str, run: Invocation) -> bool:
    """Wrappers, flags and file arguments may differ."""
    if only_looks(run.argv) and not looks_the_same(match.innermost(pattern), run.argv):
        return False
    layers = (*run.layers, *(argv for inner in match.elsewhere(run) for argv in inner.layers))
    if pattern in ACTIVITIES:
        return any(activities.does(argv, pattern) for argv in layers)
    return any(_does_same(_core(pattern), argv) for argv in layers) and _has_its_point(pattern, run)


def _has_its_point(pattern: str, run: Invocation) -> bool:
    flag = _THE_POINT.get(_core(pattern).program, "")
    return bool(re.search(flag, run.text)) or not re.search(flag, pattern)


def may_satisfy(pattern: str, run: Invocation) -> bool:
    """`run` is a task, an unknown wrapper or a kindred tool, and may well do the work."""
    argv = run.argv
    if only_looks(argv):
        return False
    if pattern not in ACTIVITIES and _stands_in(_core(pattern), argv):
        return True
    if argv.program in match.TAKE_NAMES or {"install", "add", "remove", "uninstall", "show", "sync"} & set(
        argv.words[:2]
    ):
        return False
    handed_on = (read_argv(run.raw[at:]) for at in range(1, min(len(run.raw), 16)))
    if pattern in ACTIVITIES:
        if activities.may_do_anything(argv):
            return True
        if activities.activities_of(argv):
            return False
        typed = " ".join(run.raw[:8])
        return any(activities.does(one, pattern) for one in handed_on) or activities.is_mentioned(pattern, argv, typed)
    wanted = _core(pattern)
    wrapped = _has_its_point(pattern, run) and any(_does_same(wanted, one) for one in handed_on)
    return wrapped or _is_task_for(wanted, argv)


def _is_task_for(wanted: Argv, argv: Argv) -> bool:
    if not activities.is_task(argv):
        return False
    purposes = activities.activities_of(wanted)
    if wanted.program in PACKAGE_MANAGERS and wanted.words and argv.program not in ("make", "just"):
        relayed = argv.program not in PACKAGE_MANAGERS or argv.words[0:1] in (("nx",), ("turbo",), ("workspaces",))
        if relayed and any(word.rpartition(":")[2] == wanted.words[0] for word in argv.words):
            return True
    if activities.is_task(wanted):
        return bool(purposes) and activities.may_do_anything(argv) and wanted.program == argv.program
    return bool(purposes & activities.activities_of(argv) or (purposes and activities.may_do_anything(argv)))


def _stands_in(wanted: Argv, argv: Argv) -> bool:
    said, ran = _spelt(wanted), _spelt(argv)
    return any(re.match(rf"(?:{a})(?: |$)", said) and re.match(rf"(?:{b})(?: |$)", ran) for a, b in _STAND_INS.items())


def _spelt(argv: Argv) -> str:
    return " ".join((argv.program, *argv.words[:8]))


@lru_cache(maxsize=1024)
def _core(pattern: str) -> Argv:
    """The program and its subcommands."""
    words = wrappers.layers(match.pattern_words(pattern))[-1]
    before_flags = next((at for at, word in enumerate(words) if at > 1 and word.startswith("-")), len(words))
    argv = match.as_script(read_argv(words[:before_flags]))
    if re.fullmatch(r"python[\d.]*|node", argv.program):
        return argv._replace(words=argv.words[:2])
    most = 0 if re.fullmatch(_TAKE_ONLY_FILES, argv.program) else 1 if argv.program in _HAVE_ONE_SUBCOMMAND else 2
    subcommand = r"[a-z][\w.]*" if argv.program == "mix" else r"[a-z][\w:-]*"
    return argv._replace(words=tuple(word for word in argv.words[:most] if re.fullmatch(subcommand, word)))


def _does_same(wanted: Argv, argv: Argv) -> bool:
    if wanted.program in PACKAGE_MANAGERS and argv.program in PACKAGE_MANAGERS:
        if argv.words[:1] in (("install",), ("add",)) and wanted.words[:1] not in ((), argv.words[:1]):
            return False
        script = [word for word in wanted.words if word != "run"][:1]
        return all(
            any(f"{found}:".startswith(f"{word}:") for found in argv.words[: 3 + (argv.words[:1] == ("workspace",))])
            for word in script
        )
    if argv.program in PACKAGE_MANAGERS and argv.words[:1] == (wanted.program,):
        return _does_same(wanted, Argv(wanted.program, argv.words[1:], ()))
    if match.is_script(wanted.program):
        argv = match.as_script(argv)
        # `python -m scripts.gen` runs `gen.py`.
        if wanted.program == f"{argv.program.rpartition('.')[2]}.py" and "." in argv.program:
            return True
    if unversioned(wanted.program).removesuffix("w") != unversioned(argv.program).removesuffix("w"):
        return False
    if wanted.program.startswith("gradle"):
        argv = argv._replace(words=(*argv.words, *(word.rpartition(":")[2] for word in argv.words)))
    return match.has_words(wanted, argv)
