"""What a command is for: testing, linting, formatting, checking types or building."""

import re

from hypodb.checks.shell.argv import PACKAGE_MANAGERS, Argv

TASK_RUNNERS = (*PACKAGE_MANAGERS, "make", "just", "task", "mise", "rake", "turbo", "nx", "composer", "poe", "invoke")

_TOOLS = {
    "<tests>": (
        "pytest|py.test|unittest|nose2|tox|nox|jest|vitest|mocha|ava|rspec|phpunit|pest|ctest|bats|behave|gotestsum"
        "|ginkgo|karma|cypress run|cargo nextest|cargo t|mvnw? (?:verify|install|package)|gradlew? (?:check|build)"
    ),
    "<lint>": (
        "ruff(?! format)|flake8|pylint|eslint|oxlint|biome(?! format)|golangci-lint|staticcheck|go vet|cargo clippy"
        "|rubocop|shellcheck|stylelint|markdownlint(?:-cli2)?|phpstan|phpcs|swiftlint|ktlint|pre-commit|prek|lefthook"
    ),
    "<format>": (
        "ruff format|black|isort|yapf|autopep8|prettier|biome(?! lint)|dprint|oxfmt|gofmt|gofumpt|goimports|rustfmt"
        "|clang-format|shfmt|rubocop|swiftformat|ktlint|pint|php-cs-fixer|pre-commit|prek|lefthook"
    ),
    "<typecheck>": "mypy|pyright|basedpyright|pyrefly|ty|tsc|tsgo|vue-tsc|svelte-check|cargo check|pre-commit|prek",
    "<build>": "tsc|webpack|rollup|esbuild|tsup|cmake|ninja|xcodebuild|msbuild|make$|mvnw? (?:package|install|verify)",
}
_TASK_NAMES = {
    "<tests>": "tests?|specs?|e2e|coverage|pytest|vitest|jest",
    "<lint>": "lint|clippy|eslint|vet|fix|analyze",
    "<format>": "format|fmt|prettier|fix|spotless\\w*",
    "<typecheck>": "typecheck|typechecks|types?|tsc|mypy|pyright",
    "<build>": "build|compile|assemble",
}
_CATCH_ALL = "checks?|verify|validate|ci|all|qa|precommit|preflight|quality"
_WITH_SUBCOMMANDS = (
    r"go|cargo|dotnet|mvnw?|gradlew?|mix|swift|deno|flutter|dart|zig|bazel|sbt|rails|playwright|hatch|ng|next|vite"
    r"|terraform|stack|cabal|lein|xcodebuild|artisan|manage\.py"
)


def does(argv: Argv, activity: str) -> bool:
    if re.match(rf"(?:{_TOOLS[activity]})(?: |$)", " ".join((argv.program, *argv.words))):
        return True
    if activity == "<tests>" and argv.program == "node" and argv.has("--test"):
        return True
    return _named(argv, _TASK_NAMES[activity])


def activities_of(argv: Argv) -> set[str]:
    return {activity for activity in _TOOLS if does(argv, activity)}


def may_do_anything(argv: Argv) -> bool:
    """A task such as `make check`, whose steps the command line does not show."""
    return is_task(argv) and _named(argv, _CATCH_ALL)


def is_task(argv: Argv) -> bool:
    """It runs something that the project defines."""
    return argv.program in (*TASK_RUNNERS, "tox", "nox", "pre-commit", "prek") or _is_script(argv)


def _is_script(argv: Argv) -> bool:
    names = f"tests?|lint|format|fmt|typecheck|build|{_CATCH_ALL}"
    return argv.program.endswith((".sh", ".py")) or bool(re.fullmatch(names, argv.program) and not argv.words)


def _named(argv: Argv, names: str) -> bool:
    words = argv.words
    if argv.program in TASK_RUNNERS:
        said = () if words[:1] in (("add",), ("install",), ("remove",), ("view",), ("why",)) else words
    elif re.fullmatch(_WITH_SUBCOMMANDS, argv.program):
        said = words[:2] if argv.program.startswith(("mvn", "gradle", "deno", "hatch")) else words[:1]
    elif re.fullmatch(r"python[\d.]*|php|node", argv.program):
        said = tuple(word.rpartition("/")[2] for word in words[:2])
    else:
        said = (argv.program,) if _is_script(argv) else ()
    return any(re.search(rf"(?:^|[-_:.])(?:{names})(?:$|[-_:.])", word) for word in said)
