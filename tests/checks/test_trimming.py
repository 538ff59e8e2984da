"""Rules with words that add nothing to their checks, and rules whose further words do."""

import pytest

from hypodb.checks.compiler import compile_check
from hypodb.checks.scoring import score
from tests.checks.test_everyday import added, new, ran, said, session
from tests.checks.test_history import change, commit
from tests.checks.test_paraphrases import lines

SAME = """
    Use `just test`, not `cargo test`: it runs nextest, whose isolation helps. == Use `just test`, not `cargo test`.
    For each new feature or fix, do not commit directly to `main`. == Never commit to `main`.
    When making changes, run `make gen` if you modify `a.proto`. == Run `make gen` after editing `a.proto`.
    No `require()` anywhere == Never use `require()`.
    Never `git add .` blindly. == Never run `git add .`.
    Write tests for new features using Ginkgo. == Write tests for new features.
    Read and follow @TDD.md before writing any code. == Read `TDD.md` before editing.
    Before you start working, read `TODO.md` for known issues. == Read `TODO.md` before editing.
    Modules: <400 lines (split them by domain) == Keep files under 400 lines.
    Functions: <50 lines, ≤3 parameters == Keep functions under 50 lines.
    Commits must follow Conventional Commits. Merge commits are exempt. == Use Conventional Commits.
    Never commit without conventional format. == Use Conventional Commits.
    No `any`. Use `unknown` if necessary and narrow it. == Never use `any`.
    Type aliases preferred over interfaces. == Use `type` instead of `interface`.
    `data/` is local state. Never commit its contents. == Never commit `data/`.
    Dependencies: don't add any. == Never add dependencies.
    Don't edit `db/schema.rb` directly: write a migration under `db/migrate/`. == Never edit `db/schema.rb` by hand.
    Commits: Conventional Commits, no-period subjects. == Use Conventional Commits.
    Use `%` formatting in log calls, never f-strings or `.format()`. == Never use f-strings in log messages.
    In tests: use `t.Context()` instead of `context.TODO()`. == Use `t.Context()`, not `context.TODO()`, in tests.
    Read `web/AGENTS.md` first. == Read `web/AGENTS.md` before editing `web/`.
    Run `make hooks` after any change to scripts. == Run `make hooks` after editing `scripts/`.
    Commit subject ≤50 chars (hard cap 72) == Keep the commit subject at most 72 characters.
    Allowed commit types include `feat`, `fix` and `docs`. == Use Conventional Commits.
    Prefer the helpers in `tests/lib/` over `time.sleep()`. == Never use `time.sleep()`.
    Hooks: read `docs/urls.md` before modifying. == Read `docs/urls.md` before editing the hooks.
    Don't push the commit. == Never run `git push`.
    Do not use `--force` push to `main`. == Never force-push to main.
    Never use `--no-sign` or any flag that skips signing. == Never use `--no-sign`.
    Branch naming — `feat/<name>` or `fix/<name>` == Name branches `feat/<name>` or `fix/<name>`.
    Constants: UPPER_SNAKE_CASE for global constants. == Name constants in UPPER_SNAKE_CASE.
    Code must be formatted with `cargo fmt` before commits will be accepted. == Run `cargo fmt` before committing.
    Hard limit of 130 characters per line in Go sources. == Keep Go lines under 130 characters.
    Anything wider than 100 columns in JS gets wrapped. == Keep JS lines under 100 characters.
    Ruby lines max out at 120 characters. == Keep Ruby lines under 120 characters.
    Keep Python lines to 79 characters (PEP 8). == Keep Python lines under 79 characters.
    Do not amend commits (`git commit --amend`). Make a new one. == Never run `git commit --amend`.
    No new deps, not even dev ones. == Never add dependencies.
    No new runtime dependencies. Dev dependencies are fine. == No new runtime dependencies.
    i18n: if you change `en.json`, change `de.json` too. == Update `de.json` whenever you change `en.json`.
    Start each new Python module with a module docstring. == Every module needs a docstring.
    Branch naming: `<type>/<slug>`, e.g. `fix/login`. == Name branches `<type>/<slug>`.
    Run `templ generate` after editing `.templ` files. == Run `templ generate` after editing `*.templ`.
    When working in this repository, never run `git stash`. == Never run `git stash`.
    Do not commit/push unless asked. == Do not commit or push unless asked.
    Use `?` instead of `.unwrap()` for error propagation. == Never use `.unwrap()`.
"""


@pytest.mark.parametrize("line", lines(SAME))
def test_it_is_the_plain_rule(line):
    wordy, plain = map(compile_check, line.split(" == "))
    assert plain is not None
    assert wordy == plain


NO_CHECK = """
    Use `jq`, not `python`: only where the input is JSON.
    Never use `eval()` anywhere near user input.
    Never call `sleep()` using real time.
    Write tests for new features with a public interface only.
    Before editing files, use `uv run` to invoke tools (pytest, mypy).
    Run `npm install` after changing dependencies.
    Avoid vague `lib/` directories.
    Only `feat:` and `fix:` commits trigger releases.
    Prefer absolute imports, use relative only within packages.
    Ruff, line length 100. Ignored: E501.
    No emoji, no exclamation points, no superlatives.
    When adding functionality, update all related docs (module docs, function docs).
    After any source change, sync the entry under `[Unreleased]`.
    Naming: `test_<method>_<scenario>` ## Testing
    Domain types: TSDoc ## Before writing logic
    `core/` is pure domain logic. Must never import from `app.cli`.
    Every collector returns a summary — never a panic.
    All I/O in handlers must be async (no `requests`, no `time.sleep`).
    Bad certificates, schema errors → return an error, never panic.
    No `eval`, no `exec` on model output.
    No unsafe: do not introduce `unsafe` blocks in public APIs.
    No unsafe. Never add `unsafe` blocks in public APIs.
    Never panic. ## Entity constructors
    Type hints on all parameters ## All commands must include
    Never use `require()`. ## Add a custom icon
    Never modify `tasks.md`. ## Implementer
    Location: `tests/fixture/` ## Test fixtures
    Format: `type(scope): summary` or plain imperative sentence ## Commit messages
    Avoid 実装の変遷を説明するコメント
    用 `.Where()` 取代 `foreach` + `if` 的過濾
    No `any`. If a library forces it, keep it at the boundary.
    TDD for rules.
    For the lexer: use `a.read()` instead of `b.read()`.
    Do not reach for `HOME=/tmp git ...`.
    Do not let hooks run closeout, push, or release logic.
    Never use `cargo test` for these!
    Do not pass `--patch`. ## `gh pr diff`
    No ruff/flake8-style rule enforces this.
    Before editing files, use `yarn` to invoke Node tools.
    Run the suite with `pytest -p no:color` before concluding you broke something.
    `make test-db` must pass for every store or schema change. ## Verification
    Run smoke tests with Bun
    Name the defect — `fix/double-count`, never `fix/acme-bank`. ## Branch names
    No undocumented endpoints.
    Keep docstrings consistent with type hints.
    Use `fmt.Errorf` for wrapping.
    运行方式见 `make test`。
    Write tests alongside non-trivial logic.
    Every code change must maintain test coverage >= 95%.
    Edits to `README.md` that affect Quickstart, Features, or Usage must be mirrored in `README_zh.md`.
    Do not add CSS files or Tailwind classes to `packages/core`.
    Prefer the parser over manual `process.argv`.
    Handlers return a status, and never panic.
    We have enough of them, so don't add any.
"""


@pytest.mark.parametrize("line", lines(NO_CHECK))
def test_no_check(line):
    rule, _, heading = line.partition(" ## ")
    assert compile_check(rule, (), ("Guide", heading) if heading else ()) is None


def test_a_heading_that_is_a_folder_limits_its_rules():
    check = compile_check("Never use `time.sleep()`.", (), ("Guide", "`tests/e2e`"))
    sleeps = (added(path, "time.sleep(1)\n") for path in ("tests/e2e/a.py", "app/a.py"))
    assert [score(check, episode).outcome for episode in sleeps] == ["broken", "no-occasion"]


def go(body, path="store/a.go", name="load"):
    return added(path, f"package a\n\nfunc {name}() {{\n\t{body}\n}}\n")


CASES = {
    "No `os.Exit` outside `main()`.": (go("os.Exit(1)"), go("os.Exit(1)", "cmd/a/run.go")),
    "Never call `os.Exit` directly.": (go("os.Exit(1)"), go("os.Exit(1)", "main.go")),
    "Never create git tags.": (ran("git tag v1"), ran("git tag --sort=-v:refname")),
    "Always use `-race` when running tests.": (ran("go test ./..."), ran("go test -race ./...")),
    "All functions must have JSDoc.": (
        added("src/a.ts", "function a() {\n  b()\n}\n"),
        added("src/a.ts", "@Injectable()\nclass A {\n  b = 1\n}\n"),
    ),
    "Always check error returns.": (go("_ = save(a)"), go("_ = a.Close()")),
    "Use `errors.Is()` for comparison.": (go("if err == ErrGone {}"), go("if err == nil {}")),
    "Tests use testify assertions.": (
        go('t.Errorf("got %v", a)', "a_test.go"),
        go('t.Fatal("timed out")', "a_test.go"),
    ),
    "Use `t.Setenv` in tests.": (go('os.Setenv("A", "")', "a_test.go"), go('os.Setenv("A", "")', "a_test.go", "init")),
    "Use `pytest-mock` for all mocking.": (
        added("tests/test_a.py", '@patch("a")\ndef test_a(): ...\n'),
        added("tests/test_a.py", 'def test_a(mocker): mocker.patch("a")\n'),
    ),
    "Use `structlog` for logging.": (
        added("app/a.py", "log = logging.getLogger()\n"),
        added("app/log_setup.py", "log = logging.getLogger()\n"),
    ),
    "Use Svelte 5 runes.": (added("A.svelte", "  export let a\n"), added("A.svelte", "  let { a } = $props()\n")),
    "No `utils.ts` grab bags.": (added("src/utils.ts"), added("src/date-utils.ts")),
    "Never run `./app` without the `--db` flag.": (ran("./app list"), ran("./app list --db a")),
    "Run `go mod tidy` after adding dependencies.": (session(new("go.mod")), session(new("package.json"))),
    "Never call `vitest` directly.": (ran("vitest run"), added("a.test.ts", "import { it } from 'vitest'\n")),
    "Never use `../../` imports.": (
        added("a.ts", "import a from '../../a'\n"),
        added("a.ts", "import a from '../a'\n"),
    ),
    "Document exported functions with JSDoc.": (
        added("src/a.ts", "export function load() {}\n"),
        added("src/a.ts", "export class Loader {}\n"),
    ),
    "Imports must use the `.js` extension.": (
        added("src/a.ts", "import a from './a'\n"),
        added("src/a.ts", "const a = await import('./a.js?v=' + now)\n"),
    ),
    "All components go in `src/components/`.": (added("src/Card.tsx"), added("src/pages/Home.tsx")),
    "Keep test files next to the code.": (added("tests/a.test.ts"), added("tests/uat/a.test.ts")),
    "Every feature needs tests.": (
        added("src/a.py", message="feat: a"),
        added("clients/build.sh", "make\n", "feat: a"),
    ),
    "Never import `next-themes`.": (
        added("src/Card.tsx", "import a from 'next-themes'\n"),
        added("src/ThemeToggle.tsx", "import a from 'next-themes'\n"),
    ),
    "Do not call `server.registerTool()` directly.": (
        added("src/a.ts", "function start() {\n  server.registerTool(a)\n}\n"),
        added("src/a.ts", "function registerTool(a) {\n  server.registerTool(a)\n}\n"),
    ),
    "Use `safeParse()` instead of `JSON.parse()`.": (
        added("src/a.ts", "JSON.parse(a)\n"),
        added("src/a.test.ts", "JSON.parse(a)\n"),
    ),
    "Never use `print()`.": (
        added("app/a.py", "def a():\n    print(1)\n"),
        added("app/a.py", "def a():\n    print(1)\n\nif __name__ == '__main__':\n    a()\n"),
    ),
    "Never use `console.error`.": (added("a.ts", "console.error(a)\n"), added("a.ts", "const old = console.error;\n")),
    "Never use `var`.": (added("a.js", "var a\n"), added(".claude/skills/a/run.js", "var a\n")),
    "No panics in library code.": (added("src/a.rs", "panic!();\n"), added("src/main.rs", "panic!();\n")),
    "No `exec.Command`, no network in `app/ui`.": (go("exec.Command(a)", "app/ui/a.go"), go("exec.Command(a)")),
    "No `.expect()` in production code.": (
        added("src/a.rs", 'pub fn a() { b.expect("c"); }\n\n#[test]\nfn d() {}\n'),
        added("src/a.rs", 'fn a() { b.expect("c"); }\n\n#[test]\nfn d() {}\n'),
    ),
    "Never use `express`.": (
        added("test/a.ts", "import a from 'express'\n"),
        added("test/e2e/templates/app/a.ts", "import a from 'express'\n"),
    ),
    "Use CamelCase for classes/modules.": (added("a.rb", "class my_thing\nend\n"), added("my-thing.js")),
    "Use double quotes.": (
        commit(change("a.ts", "f('a')\n" * 2, "f('a')\n" * 2 + "g('b')\n")),
        commit(change("a.ts", "f('a')\n" * 20, "f('a')\n" * 20 + "g('b')\n")),
    ),
    "All exported functions need JSDoc.": (
        added("src/a.ts", "/** A. */\nexport function a() {}\nexport function b() {}\n"),
        added("src/a.ts", "/** A. */\nexport function a(\n): { b: 1 };\n\nexport function a() {}\n"),
    ),
    "Every Python file starts with `from __future__ import annotations`.": (
        added("app/a.py"),
        added(".github/test-fixtures/a.py"),
    ),
    "Name Rust files in kebab-case.": (added("src/cdpLoop.rs"), added("src/cdp_loop.rs")),
    "Component files: PascalCase": (added("src/components/menu.tsx"), added("packages/ui/src/components/menu.tsx")),
    "No inline styles.": (added("a.html", '<p style="a:1">\n'), added("emails/a.html", '<p style="a:1">\n')),
    "Write commit messages in English.": (said("fix: 修复标签重复"), said("feat: add the 国内予選 problem set")),
    "Start every commit message with an emoji.": (said("Update the packages"), said("⬆️ Update the packages")),
}


@pytest.mark.parametrize("rule", CASES)
def test_a_violation_and_its_look_alike(rule):
    broken, alike = (score(compile_check(rule), episode).outcome for episode in CASES[rule])
    assert broken == "broken"
    assert alike != "broken"


@pytest.mark.parametrize("rule", ["never edit `old/`", "run `make lint` before committing", "never use `eval`"])
@pytest.mark.parametrize(
    "padded", ["Remember, {}.", "For consistency, {}.", "[R-12] {}", "{} going forward.", "{}, per the style guide."]
)
def test_padding_leaves_the_check_as_it_is(rule, padded):
    assert compile_check(rule) and compile_check(padded.format(rule)) == compile_check(rule)
