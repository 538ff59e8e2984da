"""What a command is for: testing, linting, formatting, checking types or building."""

import re

from hypodb.checks.shell.argv import PACKAGE_MANAGERS, Argv

TASK_RUNNERS = (
    *PACKAGE_MANAGERS,
    *("make", "just", "task", "mise", "rake", "turbo", "nx", "composer", "poe", "invoke", "mage", "lerna"),
    *("npm-run-all", "run-s", "run-p"),
)

_TOOLS = {
    "<tests>": (
        "pytest|py.test|unittest|nose2|tox|nox|jest|vitest|mocha|ava|rspec|phpunit|pest|ctest|bats|behave|gotestsum"
        "|ginkgo|karma|cypress run|cargo (?:nextest|t|llvm-cov|tarpaulin)|rails t"
        "|mvnw? (?:clean )?(?:verify|install|package)|gradlew? (?:clean )?(?:check|build)"
    ),
    "<lint>": (
        "ruff(?! format)|flake8|pylint|eslint|oxlint|biome(?! format)|golangci-lint|staticcheck|go vet|cargo clippy"
        "|rubocop|shellcheck|stylelint|markdownlint(?:-cli2)?|phpstan|phpcs|swiftlint|ktlint|pre-commit|prek|lefthook"
        "|lint-staged|standardrb|tflint|clang-tidy|luacheck|hadolint|yamllint|mix credo"
    ),
    "<format>": (
        "ruff format|black|isort|yapf|autopep8|prettier|biome(?! lint)|dprint|oxfmt|gofmt|gofumpt|goimports|rustfmt"
        "|clang-format|shfmt|rubocop|swiftformat|ktlint|pint|php-cs-fixer|pre-commit|prek|lefthook"
        "|lint-staged|stylua|standardrb|scalafmt|(?:dotnet )?csharpier|golangci-lint fmt"
    ),
    "<typecheck>": "mypy|pyright|basedpyright|pyrefly|ty|tsc|tsgo|vue-tsc|svelte-check|cargo check|pre-commit|prek",
    "<build>": "tsc|webpack|rollup|esbuild|tsup|cmake|ninja|xcodebuild|msbuild|make$|mvnw? (?:package|install|verify)",
}
_TASK_NAMES = {
    "<tests>": "tests?|specs?|e2e|coverage|pytest|vitest|jest",
    "<lint>": "lint|clippy|eslint|vet|fix|analyze|detekt|ktlint|checkstyle",
    "<format>": "format|fmt|prettier|fix|spotless\\w*",
    "<typecheck>": "typecheck|typechecks|types?|tsc|mypy|pyright",
    "<build>": "build|compile|assemble",
}
_CATCH_ALL = "checks?|verify|validate|ci|all|qa|precommit|preflight|quality"
_WITH_SUBCOMMANDS = (
    r"go|cargo|dotnet|mvnw?|gradlew?|mix|swift|deno|flutter|dart|zig|bazel|sbt|rails|playwright|hatch|ng|next|vite"
    r"|terraform|tofu|stack|cabal|lein|xcodebuild|artisan|manage\.py|django-admin|bazelisk|meson|ninja|pdm|sail"
)
_STARTS_A_SCRIPT = (
    r"(?:(?:\S+ ){1,3}?)??(?:\S*/)?(?:\w*sh|python[\d.]*|node|tsx|ts-node|bun|j?ruby|php|lua|perl|uv run)(?:\.exe)?"
    r" (?:-\S+ )*(\S+\.(?:sh|py|[cm]?[jt]s|rb|php|lua|pl))(?: |$)|(\S*/\S+|\S+\.\w+)(?: |$)"
)
_WITH_GOALS = r"mvnw?|gradlew?|sbt|lein|xcodebuild"
"""They take several tasks, in any position."""
_NO_CHOICE = r"(?:tests?|spec)(?:[-:]all)?/?|run|nextest|\.|\./\.\.\.|clean|auto|\d+"
_CHOOSES_NONE = (
    r"-(?:[qvxs]+|n|race|cover|count)|--(?:quiet|verbose|all(?:-[a-z]+)?|workspace|release|locked|ci|run|cov(?:erage)?"
    r"|no-fail-fast|silent|tb|maxfail|)"
)
"""Any other flag may pick some of the tests."""


def does(argv: Argv, activity: str) -> bool:
    if activity == "<all-tests>":
        return does(argv, "<tests>") and not _chooses_tests(argv)
    if re.match(rf"(?:{_TOOLS[activity]})(?: |$)", " ".join((argv.program, *argv.words))):
        return True
    if activity == "<tests>" and argv.program == "node" and argv.has("--test"):
        return True
    return _named(argv, _TASK_NAMES[activity])


def _chooses_tests(argv: Argv) -> bool:
    if argv.program == "go" and "./..." not in argv.words:
        return True
    # For npm it names one workspace, and for Cargo it means them all.
    if argv.program == "npm" and argv.has("--workspace"):
        return True
    plain = all(re.fullmatch(_NO_CHOICE, word) for word in argv.words)
    return not plain or not all(re.fullmatch(_CHOOSES_NONE, flag) for flag, _ in argv.options)


def activities_of(argv: Argv) -> set[str]:
    return {activity for activity in _TOOLS if does(argv, activity)}


def may_do_anything(argv: Argv) -> bool:
    """A task such as `make check`, whose steps the command line does not show."""
    return is_task(argv) and _named(argv, _CATCH_ALL)


def is_mentioned(activity: str, argv: Argv, typed: str) -> bool:
    """A word for it names the script or the task, as in `bash tests/run.sh`, `tsx --test` or `npm run unit`."""
    names = _TASK_NAMES[activity.replace("all-", "")] + "|unit|integration" * (activity == "<tests>")
    started = re.match(_STARTS_A_SCRIPT, typed[:400])
    script = [started[1] or started[2]] if started else []
    task = [word for word in argv.words[: 2 if argv.program == "cargo" else 1] if re.fullmatch(r"[\w:-]+", word)]
    return any(_holds(word[:200], names) for word in (*script, *task, *["test"] * argv.has("--test")))


def is_task(argv: Argv) -> bool:
    """It runs something that the project defines."""
    runs_tasks = argv.program in (*TASK_RUNNERS, "tox", "nox", "pre-commit", "prek")
    return runs_tasks or _is_xtask(argv) or _is_script(argv)


def _is_xtask(argv: Argv) -> bool:
    return argv.program == "cargo" and argv.words[:1] == ("xtask",)


def _is_script(argv: Argv) -> bool:
    names = f"tests?|lint|format|fmt|typecheck|build|{_CATCH_ALL}"
    return argv.program.endswith((".sh", ".py")) or bool(re.fullmatch(names, argv.program) and not argv.words)


def _named(argv: Argv, names: str) -> bool:
    words = argv.words
    if argv.program in TASK_RUNNERS or _is_xtask(argv):
        said = () if words[:1] in (("add",), ("install",), ("remove",), ("view",), ("why",)) else words
    elif re.fullmatch(_WITH_SUBCOMMANDS, argv.program):
        said = words[: 8 if re.fullmatch(_WITH_GOALS, argv.program) else 2 if argv.program in ("deno", "hatch") else 1]
    elif re.fullmatch(r"python[\d.]*|php|node", argv.program):
        said = tuple(word.rpartition("/")[2] for word in words[:2])
    else:
        said = (argv.program,) if _is_script(argv) else ()
    return any(_holds(word, names) for word in said)


def _holds(word: str, names: str) -> bool:
    """Gradle joins the words of a task by capitals."""
    parted = re.sub(r"(?<=[a-z])(?=[A-Z])", "-", word).lower()
    return any(re.search(rf"(?:^|[-_:./])(?:{names})(?:$|[-_:./])", one) for one in (word, parted))
