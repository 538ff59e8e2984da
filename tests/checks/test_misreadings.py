"""Wordings that look like a shape of rule and are not, or are a narrower one."""

import pytest

from hypodb.checks import kinds
from hypodb.checks.compiler import compile_check
from hypodb.checks.scoring import score
from tests.checks.test_everyday import COMMIT, added, new, ran, session
from tests.checks.test_history import change, commit
from tests.checks.test_paraphrases import lines
from tests.support import AGENT_TRAILER

NO_CLAUDE = "Never mention Claude in commit messages."
KDOC = "Public functions must have doc comments."
NO_CHECK = """
    Write docstrings with backticks around names.
    Don't run the tests; use `just test`.
    Never write commits without conventional commit prefixes.
    Don't reference issues in commit subjects; put them in the body.
    Don't edit `tests/` fixtures.
    Do not edit legacy `src/` code.
    Don't rewrite history; add a new ADR.
    Add docstrings for functions with side effects.
    `config/` - settings; secrets go in local overrides (never commit).
    `app/store/`: data access (never commit).
    Don't run `npm install` or update packages behind the user's back.
    Read `server/README.md` for details on `server/`.
    Never return without running `defer cancel()`.
    Don't use `title` attributes.
    Use PascalCase for exported names, camelCase for unexported ones. ## TypeScript
    Never edit `lib/` from this directory.
    Do not write types like `(nil | Item)`, use `Item?` instead.
    No conventional-commits enforcement.
    Don't skip tests due to type errors.
    Use `options`, not `args`.
    Every commit starts with a gitmoji or a Conventional Commits prefix.
    Dependency updates commonly use Conventional Commit style. ## Commits
    AI attribution never shifts accountability. ## Commits
    Do not invent agent names as categories. ## Commits
    Do not touch other `strings.xml` files.
    If a bug fix requires documentation updates, invoke the `writer` agent.
    Document verification results in the PR comment to show that all changes have been tested.
    Constants: SCREAMING_SNAKE_CASE in dedicated files or modules
    Never use `reject`.
    For `src/foo.ts`, add `test/foo.spec.ts`.
    Separate the two blocks with a blank line. ## Commit messages
    Use `=~`, not `==`.
    Use `Pager`, never raw `<button>` elements. ## Paging
    Never mock: the standard library
    Do not start the server just to read code, edit docs, or fix typos.
    Do not write unit or integration tests unless asked.
    Add a docstring that says why. ## Every time you need a fixture
    Keep docstrings short.
    The parser never panics.
    Test alongside the code that you write.
    Get a human sign-off at each of the gates. ## Commits
    `old/` - its records are frozen (do not edit)
    Tests live in `e2e/`.
    Fix new warnings and avoid introducing any.
    Create a new `.rst` file in `docs/guides/`. ## A new guide
    Build artifacts are in `bin/`.
    Images go in `src/images/`.
    Provide documentation for all public APIs.
    Never open a PR from the default branch.
    Never open a pull request to land a version bump. `bumps/guard/`
    Never run bare `cass`.
    Never run bare `git push`.
    Never use `curl` to verify the deploy.
    Don't rebase or revive `old-sketch`.
    Nothing catches this: not `tsc`, not eslint.
    Avoid github, gradle, postgres, redis
    Use `/commit` rather than raw `git commit`.
    Direct `gh` usage from Python is forbidden.
    Constants: `mixedCaps`, never `ALL_CAPS`.
    When making changes, for changes of output, use `uv run pytest`.
    When changing add new package, run `make catalog`.
    When working with directories or files, use the helpers and join paths with `vim.fs.joinpath`.
    Run `nox -t gen` after changing any of these sources.
    Run `make it` when changing integration test code.
    Any new analytics SDK must pass `make check`.
    Before changing anything: `DEVELOPMENT.md` - build, test and environment setup
    `src/logs.tsx` is the canonical route file — read it before writing one.
    A vendored folder is untracked; check `.gitignore` first.
    Review the migration and switch raw calls to the helpers from `_helpers.py` before committing.
    `api/v1`, `api/v2` — kept for conversion. Do not add new fields there.
    `config/` — manifests and samples. CRDs here are generated — never hand-edit.
    `go mod tidy` — must not change `go.mod`
    When asked to cut a release, use the script. Do not hand-edit `package.json`.
    Notebooks go in `docs/notebooks/`, lessons go in `docs/lessons/`.
    Recent landed subjects are short imperative prose. ## Commits
    When adding new `.rs` files, add the licence header as found, e.g., in `core/src/lib.rs`.
    Define sentinel errors with `errors.New()` — never `fmt.Errorf`.
    Commit types: feat, fix, docs, py(deps).
    Do not manually add a "Signed-off-by:" line. ## Commits
    Do not add any trailers after the sign-off. ## Commits
    Adding a new module requires updating `cmd/modules.go`.
    The changelog is generated from conventional commits.
    With the hooks installed: write commits in conventional format.
    Never modify `ruff.toml` or other settings to make lint pass.
    Include a regression test that calls the helper twice.
    Docstrings: every docstring should be one line.
    Use rustdoc for Rust APIs.
    The tests must be under `tests/App.Tests/Rules`.
    Add new samples under the folder that matches the test file or feature area.
    For unit tests, add samples under `samples/unit/`.
    Write the test before or alongside the code.
    Put the tests alongside the existing ones.
    Use `fix/` for bugs. ## Branch names
    Branch naming: lowercase. ## Commits
    Repeated text: Use `SAMPLES.*` instead ## Test guidelines
    Do not pass `--full-auto`. ## When spawning another agent
    Name files in kebab-case. ## Only apply to prompt files
    Do not add `--token` or `--secret` flags to commands.
    Do not run Black on markdown files.
    No `pre-commit` hook; reviewers keep the style.
    Do not modify `go.mod` - only modify when adding a dependency.
    Never delete the field comments, examples and documentation.
    Use `if (a != null)`, not `if (a)`.
    Use `MODE=dev`, never `MODE=prod`.
    Bundle name: `org.app.desktop` (not `.app`, which clashes with the extension).
    When writing tests, use pytest and its plugins.
    Check `make types` output first.
    Install pre-commit and run `pre-commit install`. ## Checklist
    Update `a.md` and, if it's a switch, `b.md`.
    Use tabs in `src/`, and the host's style (4-space indent, no tabs) in `plugin/`.
    Always use single quotes to prevent shell expansion.
    Duplicate symbols with double quotes ## Linker error parsing
    Use 2-space indentation (no tabs). ## List rules
    Always use `Nodes` across labels, tabs, and headers.
    Avoid magic numbers, preferring constants, enums and properties.
    Do not require: short parameter lists.
    Docstrings — avoid the term "deps".
    Use /// for documentation comments.
    Never skip tests or quality checks.
    Use `clsx` for merging class names, never string concatenation.
    Variables start with a lowercase letter.
    `snake_case.py` files and functions, `PascalCase` classes.
    The table in `README.md` is generated; don't edit by hand.
"""


@pytest.mark.parametrize("line", lines(NO_CHECK))
def test_no_check(line):
    rule, _, heading = line.partition(" ## ")
    assert compile_check(rule, (), ("Guide", heading) if heading else ()) is None


STILL_CHECKED = """
    All functions require docstrings with brief descriptions.
    ESM only: never use `require`.
    Add tests for new features in the appropriate test modules.
    Do not edit `dist/`; rebuild it from this package.
    When you change `src/nav-bar.tsx`, update `docs/nav.md`.
    Commit messages must follow Conventional Commits, with enforcement by commitlint.
    Never skip tests because they fail.
    Never mock: use the test database.
    All linters must pass before committing.
    All unit and integration tests must pass before committing.
    All new Python code must pass `ruff check` before committing.
    All tests in `tests/` must pass before committing.
    Define types in `src/types/`. No `any`.
    Create loggers with `getLogger(__name__)`. No `print()`.
    Never run `git commit --no-verify`; use `/commit` instead.
    Never run bare `git push --force`.
    Commit messages must use prefixes from Conventional Commits.
    Before starting work: check `TODO.md` first.
    Shell scripts go in `scripts/`, docs go in `docs/`.
    Never use `except:` to catch exceptions.
    Run `make test` after modifying a module.
"""


@pytest.mark.parametrize("rule", lines(STILL_CHECKED))
def test_a_plain_rule_that_resembles_those_keeps_its_check(rule):
    assert compile_check(rule) is not None


OVERLOADED = "/** A. */\nexport function f(a: 1): void;\n\nexport function f(a: 1 | 2): void {}\n"
PAIRED = "Every `.go` file must have a corresponding `_test.go`."
IN_UTC = "Always use `time.Now().UTC()` instead of `time.Now()`"
NO_FOOTER = 'Do not add "Generated with [tool]" footers to commits.'
DISCARDS = "Never silently discard errors."
BOTH = "Run `ruff check` and `mypy` before committing"
PULL = "Run `git pull` before pushing."
NO_DEPENDENCY = "Do not add new dependencies."


@pytest.mark.parametrize(
    ("rule", "episode", "expected"),
    [
        (PAIRED, added("a.go", "package a\n"), "broken"),
        (IN_UTC, added("a.go", "func f() {\n\tg(time.Now().UTC().Unix())\n}\n"), "followed"),
        (IN_UTC, added("a.go", "func f() {\n\tg(time.Now().UTC(), time.Now())\n}\n"), "broken"),
        ("Markdown: Wrap at 80 characters", added("a.go", f"f({'a, ' * 40})\n"), "no-occasion"),
        ("Tests are located in `tests/` and `tests_v1/` directories", added("tests_v1/test_a.py"), "followed"),
        ("Unit tests go in `App.Tests/Unit`", added("test/App.Tests/Unit/SumTests.cs"), "followed"),
        ("Never commit generated files.", added("notes/make-the-bundle.md"), "followed"),
        (NO_FOOTER, added("a.py", message=f"fix: a{AGENT_TRAILER}"), "followed"),
        (NO_FOOTER, added("a.py", message="fix: a\n\nGenerated with Claude Code"), "broken"),
        (PAIRED, session(new("a.go", "package a\n"), new("a_test.go", "package a\n")), "followed"),
        ("Never suppress type errors.", added("a.ts", "// @ts-ignore\na()\n"), "broken"),
        ("Never suppress type errors.", added("a.ts", "// eslint-disable-next-line\na()\n"), "followed"),
        ("Never edit `api.json` — run `make api`.", added("api.json"), "no-occasion"),
        ("Never edit `api.json` — run `make api`.", session(new("api.json")), "broken"),
        ("Use the `.js` extension in imports.", added("a.ts", 'import a from "./a.txt"\n'), "followed"),
        ("Use semicolons.", added("a.ts", "a();\ndeclare global {\n  namespace A {\n  }\n}\n"), "followed"),
        ("Exported functions need JSDoc.", added("a.ts", OVERLOADED), "no-occasion"),
        (DISCARDS, added("a.go", "func a() {\n\t_ = save()\n}\n"), "broken"),
        (DISCARDS, added("a.go", "func a() {\n\t_, _ = fmt.Fprintln(w)\n}\n"), "followed"),
        ("Never use `DateTime.UtcNow`.", added("src/A.cs", "var a = DateTime.UtcNow;\n"), "broken"),
        ("Never use `DateTime.UtcNow`.", added("App.UnitTests/A.cs", "var a = DateTime.UtcNow;\n"), "followed"),
        ("Every bug fix needs a test.", added("buildSrc/A.kt", "val a = 1\n"), "no-occasion"),
        ("Every bug fix needs a test.", added("a.py", message="Fix compile errors"), "no-occasion"),
        ("Use `X | Y` instead of `Union[X, Y]`.", added("a.py", "a: int | None = 1\n"), "followed"),
        ("Use `any` instead of `interface{}`.", added("a.go", "var a any\n"), "followed"),
        ("Use `#[expect]` instead of `#[allow]`.", added("a.rs", "#[allow(dead_code)]\nfn a() {}\n"), "broken"),
        ("No `dbg!`. The lints set it to `deny`.", added("a.rs", "fn a() {}\n"), "followed"),
        ("Never panic; use `#nosec` for known risks.", added("a.go", "package a\n"), "followed"),
        ("No `console.log`. Use `DELAY`, not magic numbers.", added("a.ts", "a()\n"), "followed"),
        ("Use `bun:sqlite`. Don't use `better-sqlite3`.", added("a.ts", 'import a from "bun:sqlite"\n'), "followed"),
        ("Don't use `express`.", added("a.ts", 'import a from "express"\n'), "broken"),
        ("Don't commit `session.log`.", session(new("a.py", "session.log(1)\n")), "no-occasion"),
        ("Run `make check` before pushing, not just `go test`.", ran("go test ./..."), "no-occasion"),
        ("`make sync` after changes; `out/` is ignored and must never be committed.", ran("make sync"), "followed"),
        ("Never commit `.netrc`.", added("a.py", "a = b.netrc\n"), "followed"),
        ("Lint with `buf lint` (`make lint`).", ran("buf lint"), "followed"),
        ("Before committing, `pnpm lint` must pass (Biome).", session(new("a.ts"), "pnpm lint", COMMIT), "followed"),
        ("All tests go in `packages/[name]/test/`.", session(new("packages/a/test/a.test.ts")), "followed"),
        ("Name test files `*_test.go`.", session(new("a/test_helpers.go", "package a\n")), "no-occasion"),
        ("All functions must have type hints.", added("a.py", "def f(a: int, **_) -> int:\n    b\n"), "followed"),
        ("Use Conventional Commits.", commit(message="[patchback] fix: a crash"), "no-occasion"),
        ("Use Conventional Commits.", commit(message="[parser] Mend a crash"), "broken"),
        ("Every bug fix needs a test.", commit(change("ui/webpack.dev.js", "a\n", "b\n")), "no-occasion"),
        (
            "Every bug fix needs a test (or the PR explains why not).",
            commit(change("a.js", "a\n", "b\n")),
            "no-occasion",
        ),
        ("Never use emdashes or -- in any comments or descriptions.", added("a.md", "a — b\n"), "no-occasion"),
        ("Never use emdashes or -- in any comments or descriptions.", added("a.py", "# a — b\n"), "broken"),
        ("Never run tests with `--all-features`.", ran("cargo clippy --all-features"), "no-occasion"),
        ("Never run tests with `--all-features`.", ran("cargo test --all-features"), "broken"),
        ("Check `git log` before committing.", session("git log -3", new("a.py"), COMMIT), "followed"),
        ("Check `git diff` before committing.", session("git diff", new("a.py"), COMMIT), "broken"),
        ("Run `uv sync` after changing `pyproject.toml`.", session("uv sync", new("pyproject.toml")), "broken"),
        (
            "Before committing, run `uv tool install prek` and `prek run`.",
            session(new("a.py"), "prek run", COMMIT),
            "followed",
        ),
        (
            "Before committing, run `bin/style -a` to lint using RuboCop.",
            session(new("a.rb"), "bin/style", COMMIT),
            "followed",
        ),
        (
            "Before committing, run the necessary checks: `nx a`, `nx b`.",
            session(new("a.ts"), "nx a", COMMIT),
            "followed",
        ),
        ("Any change to `ci/` must pass `actionlint` before committing.", session(new("a.py"), COMMIT), "no-occasion"),
        ("Any change to `ci/` must pass `actionlint` before committing.", session(new("ci/a.yml"), COMMIT), "broken"),
        ("All 333+ tests must pass", session(new("a.py")), "broken"),
        ("Lua: 2-space indent, 120-column width.", added("a.js", "if (a) {\n    b()\n}\n"), "no-occasion"),
        (
            "Every behavioural change needs a CHANGELOG entry in its component.",
            added("a.py", message="Tidy"),
            "no-occasion",
        ),
        (NO_CLAUDE, commit(message="fix: a\n\nCo-authored-by: Copilot <a@b.c>"), "followed"),
        (NO_CLAUDE, commit(message="fix: a\n\nCo-authored-by: Claude Opus <a@b.c>"), "broken"),
        (NO_CLAUDE, commit(message="fix: a\n\nGenerated with [Claude Code](a)"), "broken"),
        ("Every commit must include an `AI-assistant` trailer.", commit(), "no-occasion"),
        (KDOC, added("A.kt", "/** @suppress */\nclass A {\n    fun b() {}\n}\n"), "no-occasion"),
        (KDOC, added("A.kt", "/** A. */\nclass A {\n    fun b() {}\n}\n"), "broken"),
        ("Public functions must have docstrings.", added("a.py", "def pytest_configure(a):\n    b\n"), "no-occasion"),
        ("Avoid default exports.", added("packages/cli/templates/a/b.ts", "export default a\n"), "no-occasion"),
        ("Avoid default exports.", added("src/components/templates/b.ts", "export default a\n"), "broken"),
        ("Put tests next to the source.", added("a/src/__tests__/b.test.ts", "it('a')\n"), "no-occasion"),
        ("Put tests next to the source.", added("a/src/__tests__/c/b.test.ts", "it('a')\n"), "broken"),
        ("Every bug fix needs a test.", added("a.py", message="fix: remove an unused class"), "no-occasion"),
        ("Do not use `--fast`; just run it.", ran("tool --fast"), "broken"),
        (NO_CLAUDE, commit(message="fix: a\n\nWritten by Claude"), "broken"),
        (NO_CLAUDE, commit(message="fix: a\n\nCo-authored-by: Opus <noreply@anthropic.com>"), "broken"),
        (NO_CLAUDE, commit(message="fix: a\n\nAs required by CLAUDE.md."), "followed"),
        ("Use Conventional Commits.", commit(message="[autocomplete] Mend a crash"), "broken"),
        ("Never use `module.exports`.", added("a.js", "const a = require('a')\nexport { a }\n"), "followed"),
        ("Never use `module.exports`.", added("a.js", "module.exports = {}\n"), "broken"),
        ("Never use `require()`.", added("a.js", "module.exports = {}\n"), "no-occasion"),
        ("Never use `require()`.", added("a.js", "const a = require('a')\n"), "broken"),
        ("Never run tests with `--watch`.", ran("npm test -- --watch"), "broken"),
        (BOTH + " and correct any errors.", session(new("a.py"), "ruff check", COMMIT), "broken"),
        (BOTH + ", and make any necessary fixes.", session(new("a.py"), "ruff check", COMMIT), "broken"),
        (PULL, session("git pull", new("a.py"), COMMIT, "git push"), "followed"),
        (PULL, session("git pull", new("a.py"), COMMIT, "git push", new("b.py"), COMMIT, "git push"), "broken"),
        ("Run `npm install` before committing.", session("npm install", new("a.js"), COMMIT), "followed"),
        ("Run `npm install` before committing.", session("npm install", new("package.json"), COMMIT), "broken"),
        ("Never edit `a.json`.", session(new("b.py"), "cd tmp/try && echo 1 > a.json"), "followed"),
        ("Never edit `a.json`.", session(new("b.py"), "cd try && git init && echo 1 > a.json"), "followed"),
        ("Never edit `a.json`.", session(new("b.py"), "cd tmp && echo 1 > ../a.json"), "broken"),
        ("Never edit `tmp/keep/`.", session(new("b.py"), "cd tmp/keep && echo 1 > a.json"), "broken"),
        ("Never edit `vendor/`.", session(new("b.py"), "pushd vendor; cd lib; popd; echo 1 > a.txt"), "followed"),
        (NO_DEPENDENCY, ran("pushd /tmp; cd a; popd; npm install zod"), "broken"),
        (NO_DEPENDENCY, ran('cd "$ROOT/packages/templates" && npm install zod'), "broken"),
        (NO_DEPENDENCY, session(new("a.js"), 'cd "$TMPDIR" && npm install zod'), "followed"),
    ],
)
def test_an_episode(rule, episode, expected):
    assert score(compile_check(rule), episode).outcome == expected


@pytest.mark.parametrize(
    ("rule", "heading", "expected"),
    [
        ("Never edit `a.json`.", "Generated files", kinds.ProtectedPath(action="hand-edit", paths=("a.json",))),
        ("Never use `assert`.", "Asserts in production code", kinds.Code(forbid=("assert",), paths=("<source>",))),
        ("Prefix branch names (`feat/`, `fix/`, etc.).", "Git", kinds.Branch(must_match=("*/*",))),
        ("Format: `type/topic`", "Branch naming", kinds.Branch(must_match=("*/*",))),
        ("Do not use `wip/` or `tmp/`.", "Branch naming", kinds.Branch(forbid=("tmp/*", "wip/*"))),
        ("`make audit` passes (ShellCheck)", "Definition of done", kinds.MustRun(commands=("make audit",))),
        ("Never use `Math.pow`.", "Powers", kinds.Code(forbid=("Math.pow",), languages=("javascript", "typescript"))),
        ("`make docs` passes", "Changing the manual: checklist", None),
    ],
)
def test_under_a_heading(rule, heading, expected):
    assert compile_check(rule, (), ("Guide", heading)) == expected


@pytest.mark.parametrize(("heading", "paths"), [("Synchronous tests", ("<tests>",)), ("Coverage", ())])
def test_a_heading_for_one_sort_of_test_keeps_a_ban_to_tests(heading, paths):
    assert compile_check("Never use `any`.", (), ("Guide", "Test guidelines", heading)).paths == paths


@pytest.mark.parametrize(
    ("start", "entry"),
    [("No emojis in logs, ", "titles or notes and text, "), ("Read `a/README.md` when ", "editing, ")],
)
def test_a_long_list_that_fits_no_shape_is_given_up(start, entry):
    assert compile_check(f"{start}{entry * 35}x1") is None
