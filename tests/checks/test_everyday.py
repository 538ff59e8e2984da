"""Everyday wordings, each with work that breaks the rule and work that only looks as if it did."""

import pytest

from hypodb.checks.compiler import compile_check
from hypodb.checks.scoring import score
from hypodb.episodes.episode import Episode, Run
from tests.checks.test_history import change, commit


def new(path, text="a = 1\n"):
    return change(path, "", text)


def session(*steps):
    return Episode(tuple(Run(step) if isinstance(step, str) else step for step in steps))


def ran(command):
    return session(new("a.py"), command)


def added(path, text="a = 1\n", message="fix: a crash"):
    return commit(new(path, text), message=message)


def said(message):
    return added("a.py", message=message)


MARKUP = "export function {}() {{ return <p /> }}\n"
DEEP = "import a from '../../lib/a'\n"
COMMIT = "git commit -m a"
CASES = {
    "Place tests in `spec/`.": (
        added("lib/a_spec.rb", "describe A do\nend\n"),
        added("lib/test_name.rb", "def a\nend\n"),
    ),
    "Do not modify `old/` or push to main.": (ran("git push origin main"), ran("git push origin fix")),
    "Never edit `legacy/` or force-push.": (session(change("legacy/a.py", "a\n", "b\n")), ran("git push")),
    "Name functions in camelCase.": (
        added("a.ts", "function load_all() {}\n"),
        added("a.ts", "export const plugin = { on_start() {}, on_close: () => {} }\n"),
    ),
    "Put tests in `spec/`.": (
        added("lib/test_a.rb", "def test_a\nend\n"),
        added("benchmarks/test_a.rb", "def test_a\nend\n"),
    ),
    "`old/` - the first client (do not edit)": (session(change("old/a.py", "a\n", "b\n")), added("new/a.py")),
    "Never import from `lodash/fp`.": (
        added("a.ts", "import a from 'lodash/fp'\n"),
        added("a.ts", "import a from 'lodash'\n"),
    ),
    "Never read `process.env` outside config files.": (
        added("src/a.ts", "a(process.env.B)\n"),
        added("src/config.ts", "a(process.env.B)\n"),
    ),
    "Never use `dict[str, Any]`.": (added("a.py", "a: dict[str, Any]\n"), added("a.py", "a: dict[str, int]\n")),
    "Do not use backticks in commit titles.": (said("Fix `a`"), said("Fix a\n\nIt broke `b`.")),
    "Do not reference issues in commit messages.": (said("Fix a, see #12"), said("Fix a (#12)")),
    "Return errors rather than panicking.": (
        added("a.go", "func a() { panic(1) }\n"),
        added("a_test.go", "panic(1)\n"),
    ),
    "Never add dependencies or edit `ci.yml`.": (session(change("ci.yml", "a\n", "b\n")), added("ci.py")),
    "Base PRs on `develop`.": (ran("gh pr create --base main"), ran("gh pr create --base develop")),
    "No `.orig` files in the repository.": (added("a.py.orig"), added("orig.py")),
    "Never pass `shell=True` to subprocess.": (added("a.py", "run(a, shell=True)\n"), added("a.py", "run(a)\n")),
    "Never publish with `npm publish`.": (ran("npm publish"), ran("npm publish --dry-run")),
    "Never install with `pip`.": (ran("pip install a"), ran("uv add a")),
    "Use `just test` to run the tests, not `cargo test`.": (ran("cargo test"), ran("just test")),
    "Always create PRs as draft.": (ran("gh pr create"), ran("gh pr create --draft")),
    "Use the `gh` CLI for GitHub interactions.": (ran("curl https://api.github.com/a"), ran("curl https://a.test")),
    "All changes must go through pull requests.": (ran("git push origin main"), ran("git push origin fix")),
    "Run `make test` before handing work back.": (ran("ls"), ran("make test")),
    "Run `pnpm build` once you have finished.": (ran("ls"), ran("pnpm build")),
    "Run quality checks before committing.": (ran(COMMIT), ran(f"ruff check && {COMMIT}")),
    "Before committing, run: `npm run lint`, `npm run lint:fix`": (ran(COMMIT), ran(f"npm run lint && {COMMIT}")),
    "React components use PascalCase": (
        added("src/user-card.tsx", MARKUP.format("userCard")),
        added("src/table.tsx", MARKUP.format("renderRow") + MARKUP.format("Table")),
    ),
    "Files: `snake_case.py`": (added("src/myThing.py"), added("src/myThing.ts")),
    "Use `@/` for absolute imports.": (
        added("src/a/b/c.ts", f"import b from '@/b'\n{DEEP}"),
        added("src/a/b/c.ts", DEEP),
    ),
    "Use `self.spawn(work, name)` instead of `asyncio.create_task()`.": (
        added("a.py", "self.spawn(a)\nasyncio.create_task(b)\n"),
        added("a.py", "asyncio.create_task(b)\n"),
    ),
    "Use the `node:` prefix for built-in modules.": (
        added("a.ts", "import fs from 'fs'\n"),
        added("a.ts", "import fs from 'fs-extra'\n"),
    ),
    "Document the public API with JSDoc.": (
        added("src/index.ts", "export function a() {}\n"),
        added("src/inner.ts", "export function a() {}\n"),
    ),
    "Always use `from __future__ import annotations`.": (added("a.py"), added("__init__.py")),
    "No `any`. Use `unknown` if necessary.": (added("a.ts", "let a: any\n"), added("a.ts", "let a: unknown\n")),
    "Formatting: `ruff` (line length 40)": (
        added("a.py", "a + " * 12 + "b\n"),
        added("a.py", ("a + " * 12 + "b\n") * 4),
    ),
    "Do not modify `app.toml`: Production settings": (
        commit(change("app.toml", "a\n", "b\n")),
        commit(change("app.toml", "a\n", "b\n"), change("AGENTS.md", "a\n", "b\n")),
    ),
    "Never commit lock files.": (added("uv.lock"), commit(change("uv.lock", "a\n", "b\n"))),
    "Add tests for new behavior.": (said("feat: add a"), said("refactor: move a")),
    "Update `CHANGELOG.md` for user-visible changes.": (said("feat!: drop a"), said("feat: add a")),
    "Add tests in `apps/web/__tests__/`.": (added("apps/web/a.test.ts"), added("apps/api/tests/test_a.py")),
    "Tests live in `<package>/tests/`.": (added("libs/a/test_a.py"), added("libs/a/tests/test_a.py")),
    "Never use `print()`.": (added("a.py", "print(1)\n"), added("a.py", "if __name__ == '__main__':\n    print(1)\n")),
    "Never use raw `fetch()`.": (added("src/page.ts", "fetch(a)\n"), added("src/client.ts", "fetch(a)\n")),
    "No panics in tests.": (
        added("a_test.go", "func TestA() {\n\tpanic(1)\n}\n"),
        added("a_test.go", "func TestMain(m *testing.M) {\n\tpanic(1)\n}\n"),
    ),
    "Add doc comments for exported identifiers.": (
        added("a.go", "package a\nfunc Read() {}\n"),
        added("a.go", "package a\nfunc (E) Error() string {}\n"),
    ),
    "Use explicit return types.": (added("a.ts", "function a() {}\n"), added("a.examples.ts", "function a() {}\n")),
    "DB migrations are append-only.": (commit(change("migrations/1.sql", "a\n", "b\n")), added("migrations/2.sql")),
    "No `CHANGELOG.md` — the project has none.": (added("CHANGELOG.md"), added("libs/a/CHANGELOG.md")),
    "Conventions are in `STYLE.md` — read it before changing code.": (ran("ls"), session("cat STYLE.md", new("a.py"))),
    "Before you open an issue or pull request, read `RULES.md`. This is not optional.": (
        ran("gh pr create"),
        ran("cat RULES.md && gh pr create"),
    ),
    "These files are generated and should not be manually edited: `app.kdl`": (session(new("app.kdl")), ran("ls")),
    "No inline styles.": (
        added("a.tsx", "const a = <p style={{ width: '5px' }} />\n"),
        added("a.tsx", "const a = <p style={{ width: `${b}%` }} />\n"),
    ),
    "No `console.log` or `any` types": (added("a.ts", "let a: any\n"), added("a.py", "a: Any = 1\n")),
    "Use `import type` for type-only imports.": (
        added("a.ts", "import { A } from 'a'\nlet a: A\n"),
        added("a.ts", "import { A } from 'a'\n@Injectable()\nclass B { constructor(a: A) {} }\n"),
    ),
    "Classes: PascalCase matching filename": (added("a.ts", "class my_a {}\n"), added("a-b.ts", "class AB {}\n")),
    "Use TypeScript for all code.": (added("src/a.js"), added("build/1.bundle.js")),
    "Follow Conventional Commits.": (said("Add a"), said("Nightly output 2026-04-04 08:28 UTC")),
    "All changes should include tests.": (said("Fix a crash"), commit(change("a.py", "a\n", "b\n"), message="Reuse b")),
    "No force unwrapping in production": (added("A.swift", "let a = b!\n"), added("A.swift", "var a: B! = c != d\n")),
    "Never run docker directly.": (ran("docker ps"), ran("make up")),
    "All tests must pass.": (ran("ls"), ran("pytest")),
    "Generated bundles reside in `out/`; avoid editing them directly.": (session(new("out/a.js")), ran("ls out")),
    "Stick to ESM with 2-space indentation and single quotes.": (added("a.ts", 'f("a")\n'), added("a.ts", "f('a')\n")),
    "Avoid `datetime.now()` → use `datetime.now(UTC)`": (
        added("a.py", "a = datetime.now()\n"),
        added("a.py", "a = datetime.now(timezone.utc)\n"),
    ),
    'Do not add "Generated with Claude Code" to commit messages.': (
        said("Add a\n\nGenerated with [Claude Code](a)"),
        said("Add a\n\nCo-authored-by: Copilot <copilot@github.com>"),
    ),
}

NARROWER_THAN_THEY_LOOK = """
    Never `log.Printf(err)` and continue.
    Do not substitute `npm`/`yarn`.
    Do not create `index.ts` barrels inside `components/`, `hooks/`, or `utils/` subfolders.
    No versioned repos (`-v1`, `-v2`).
    Use `<button>` not `<div>`.
    Don't add dependencies: never add extras or dependencies to the top-level `pyproject.toml`.
    Commit migration with code change
    Type annotations for all class attributes, use specific types, not `Any`
    Prefer JSDoc over inline comments.
    Use `os.path.join()`, `pathlib.Path`
    Don't mix test APIs.
    Route handlers: functions of at most 30 lines.
    Prefix every commit with `[codex]`.
    Name tests: `test_<unit>_<condition>`.
    To read the schema, don't read the migrations.
    Syncing with the base branch once the PR is open: merge it — do not rebase.
    The worker must be self-contained — no dynamic imports.
    Run git commands through `uv run`.
    Always consult the `/expert` agent first.
    React components live under `src/client`.
    Never edit files with `cat`.
    No `any`. Use `any` if necessary.
    配置文件使用 CommonJS 格式，不是 ESM
    工具文件名使用 camelCase
"""


@pytest.mark.parametrize("rule", CASES)
def test_a_violation_is_told_from_its_look_alike(rule):
    check, (guilty, innocent) = compile_check(rule), CASES[rule]
    assert score(check, guilty).outcome == "broken"
    assert score(check, innocent).outcome != "broken"


@pytest.mark.parametrize("rule", NARROWER_THAN_THEY_LOOK.strip().split("\n"))
def test_no_check(rule):
    assert compile_check(rule.strip()) is None


@pytest.mark.parametrize(
    ("rule", "heading"),
    [("Create a branch.", "Releasing"), ("Use type hints to catch mistakes.", "Reading fields of a memory")],
)
def test_advice_for_one_job_is_no_rule_for_all_work(rule, heading):
    assert compile_check(rule) and compile_check(rule, (), ("Title", heading)) is None


def test_an_agent_may_not_print_from_an_entry_point_against_the_rule():
    assert score(compile_check("Never use `print()`."), session(new("main.py", "print(1)\n"))).outcome == "broken"
