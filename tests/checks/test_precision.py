"""Changes that match a rule's words, but are not what its author meant."""

from dataclasses import replace

import pytest

from hypodb.checks.compiler import compile_check
from hypodb.checks.scoring import score
from hypodb.checks.traits import history_can_score
from hypodb.episodes.episode import Episode, Run
from tests.checks.test_history import IN_HANDLER, change, commit, outcome

TYPED = "All functions need type hints."
NO_ANY = "Never use `any`."
SHORT = "Keep lines under 40 characters."
GENERATED = "Never edit `src/generated/`."
WORDS = "word " * 10


def handlers(*calls):
    return "".join(f"try: a()\nexcept E:\n  logger.{call}\n" for call in calls)


@pytest.mark.parametrize(
    ("rule", "path", "before", "after", "expected"),
    [
        (TYPED, "a.py", "", "def f(a): b\n", "broken"),
        (SHORT, "a.py", "", f"from {'package.' * 6}a import (\n    b,\n)\n", "followed"),
        ("Name constants in UPPER_CASE.", "a.ts", "", 'const title = "a";\n', "no-occasion"),
        ("Name constants in UPPER_CASE.", "a.ts", "", "const retries = 3;\n", "broken"),
        (TYPED, "tests/test_a.py", "", "def test_f(a): b\n", "no-occasion"),
        (TYPED, "tests_slow/a.py", "", "def f(a): b\n", "no-occasion"),
        (TYPED, "examples/a.py", "", "def f(a): b\n", "no-occasion"),
        ("All functions in tests need type hints.", "tests/test_a.py", "", "def test_f(a): b\n", "broken"),
        ("Public functions need docstrings.", "migrations/a.py", "", "def up(): b\n", "no-occasion"),
        ("Public functions need docstrings.", "a.py", "", "class A:\n  b: int\n", "no-occasion"),
        ("No `.unwrap()`.", "src/a.rs", "", "#[test]\nfn a() { b.unwrap(); }\n", "followed"),
        ("No `console.log`.", "scripts/a.ts", "", "console.log(1)\n", "no-occasion"),
        ("No `console.log` in `scripts/`.", "scripts/a.ts", "", "console.log(1)\n", "broken"),
        (NO_ANY, "tests/fixtures/a.ts", "", "let a: any\n", "no-occasion"),
        (NO_ANY, "a.ts", "", "// eslint-disable-next-line\nlet a: any\n", "followed"),
        (NO_ANY, "a.test.ts", "let a: any\n" * 3, "let a: any\n" * 3 + "let b: any\n", "no-occasion"),
        (NO_ANY, "a.ts", "let a: any\n" * 3, "let a: any\n" * 3 + "let b: any\n", "broken"),
        ("No CommonJS.", "a.cjs", "", "require('a')\n", "no-occasion"),
        ("Prefer `const` over `let`.", "a.ts", "", "let a = 0\na += 1\n", "no-occasion"),
        ("Prefer `const` over `let`.", "a.ts", "", "let a = 0\nf(a == 1)\n", "broken"),
        ("No inline imports.", "a.tsx", "", "const A = lazy(() =>\n  import('./a'))\n", "no-occasion"),
        ("Never swallow exceptions.", "a.py", "", "try: import a\nexcept ImportError: pass\n", "followed"),
        ("Functions are camelCase.", "a.ts", "", "function readV1_2() {}\n", "followed"),
        ("Name files in kebab-case.", "src/myThing.test.ts", "", "a\n", "no-occasion"),
        ("Put tests in `tests/`.", "pkg/a_test.go", "", "func TestA() {}\n", "no-occasion"),
        ("Put tests in `src/__tests__/`.", "src/b/__tests__/a.test.ts", "", "it()\n", "no-occasion"),
        (SHORT, "a.ts", "", "f(`" + "${a}:" * 10 + "`)\n", "followed"),
        (SHORT, "a.ts", "", "f(/" + "ab|" * 20 + "/)\n", "followed"),
        (NO_ANY, "a.ts", "", "/* eslint-disable */\nf()\nlet a: any\n", "followed"),
        ("No default exports.", "tests/icon.mock.tsx", "", "export default Icon\n", "no-occasion"),
        ("Do not use `old_user`.", "a.rb", "", "@old_user.name\n", "followed"),
        (SHORT, "a.ts", "", f"it('{WORDS}', f)\n", "followed"),
        (SHORT, "a.py", "", f"f(\n    '{WORDS}',\n)\n", "followed"),
        (SHORT, "a.py", "", f"a = f(b, '{WORDS}')\n", "followed"),
        (SHORT, "a.py", "", "a = f(" + "b, " * 20 + "'c')\n", "broken"),
        ("Never commit `.env*`.", "web/.env.local.example", "", "A=\n", "followed"),
        ("Never commit secrets.", "a.json", "", '"hashed_secret": "a1b2c3d4e5f6a7b8"\n', "followed"),
        ("Never modify existing migrations.", "migrations/meta/_journal.json", "1\n", "2\n", "followed"),
        ("Never modify existing migrations.", "migrations/1.sql", "1\n", "2\n", "broken"),
        ("Unit tests go in `tests/unit/`.", "tests/load/test_a.py", "", "def test_a(): b\n", "no-occasion"),
        ("Put tests next to the code.", "web/db/__tests__/a.test.ts", "", "it()\n", "no-occasion"),
        ("Put tests next to the code.", "test/benchmarks/a.test.ts", "", "it()\n", "no-occasion"),
        ("Name files in kebab-case.", "src/UserCard.tsx", "", "a\n", "no-occasion"),
        ("Constants are UPPER_CASE.", "app/route.ts", "", "export const runtime = 'edge'\n", "no-occasion"),
        ("No relative imports.", "a/__init__.py", "", "from .b import c\n", "no-occasion"),
        ("Classes are PascalCase.", "a.py", "", "class quiet:\n  def __enter__(self): a\n", "no-occasion"),
        ("Classes are PascalCase.", "a.py", "", "class quiet:\n  a = 1\ndef __enter__(): a\n", "broken"),
        ("Never use `import()`.", "a.ts", "", 'let a: typeof import("a"), b: import("b").Row\n', "followed"),
        ("Never use `import()`.", "a.ts", "", 'const a = await import("a")\n', "broken"),
        ("Don't use namespace imports.", "components/ui/a.tsx", "", 'import * as A from "a"\n', "followed"),
        ("No inline imports.", "a.ts", "", 'function f() {\n  let a: import("a").Row\n}\n', "no-occasion"),
        (NO_ANY, "a.ts", "", "let a: any;" * 2000 + "\n", "no-occasion"),
        (SHORT, "a.ts", "", f"function f({{\n  a,\n}}: {'A' * 40}): Promise<{'B' * 40}> {{\n}}\n", "followed"),
        ("Functions are camelCase.", "a.tsx", "", "function _Row() { return <a /> }\n", "no-occasion"),
        (
            "Components use PascalCase.",
            "define-a.ts",
            "",
            "function defineA() { return <T>(a: T) => a }\n",
            "no-occasion",
        ),
        ("Tests go in `packages/*/test/`.", "packages/ai/b/test/a.test.ts", "", "it()\n", "followed"),
        ("Tests go in `packages/*/test/`.", "packages/b/src/a.test.ts", "", "it()\n", "broken"),
        ("Never use `localStorage`.", "a.test.ts", "", "localStorage.clear()\n", "followed"),
        ("Never use `localStorage`.", "a.ts", "", "localStorage.clear()\n", "broken"),
        ("Never use `os.Exit()`.", "a_test.go", "", "func TestMain(m *M) {\n\tos.Exit(m.Run())\n}\n", "followed"),
        ("Tests go in `lib/test/unit/`.", "clients/a/lib/test/unit/test_a.py", "", "def test_a(): b\n", "followed"),
        ("Public APIs need docstrings.", "a.py", "", 'class A:\n    """A."""\n    def f(s): ...\n', "followed"),
        ("Never use `import()`.", "a.test.ts", "", 'const a = await import("a")\n', "no-occasion"),
        ("Use the `.js` extension in imports.", "src/a.ts", "", 'import a from "./a"\n', "broken"),
        ("Use the `.js` extension in imports.", "frontend/a.ts", "", 'import a from "./a"\n', "no-occasion"),
        ("Indent with tabs.", "a.ts", "", "f(`\n  ${a} b\n  c`, d)\n", "no-occasion"),
        ("Indent with tabs.", "a.ts", "", "f(\n  a)\n", "broken"),
        ("No `.unwrap()`.", "a.rs", "", "#[allow(clippy::all)]\nfn a() {\n  b();\n  c.unwrap();\n}\n", "followed"),
        ("Use `logInfo()`, not `console`.", "a.ts", "", "function logInfo() { console.log(1) }\n", "no-occasion"),
        ("No function declarations.", "components/ui/tag.tsx", "", "function Tag() {}\n", "no-occasion"),
        ("Use explicit return types.", "a.ts", "", "function f(a: 1): 1\nfunction f(a: 2) {}\n", "no-occasion"),
        ("No new dependencies.", "docs/package.json", "{}", '{"dependencies": {"a": "1"}}', "followed"),
        (IN_HANDLER, "a.py", "", handlers("error(1, exc_info=True)"), "no-occasion"),
        (IN_HANDLER, "a.py", handlers("error(1)", "exception(2)"), handlers("error(3)", "exception(4)"), "no-occasion"),
        (GENERATED, "src/generated/a.ts", "a\n", "b\n", "broken"),
        (GENERATED, "src/a.ts", "a\n", "b\n", "followed"),
        (GENERATED, "src/generated/a.ts", "// @generated\na\n", "// @generated\nb\n", "no-occasion"),
        (GENERATED, "src/generated/a.ts", "// @generated\na\n", "", "no-occasion"),
        (GENERATED, "src/generated/a.json", "1\n", "2\n", "no-occasion"),
        (GENERATED, "src/generated/a.pb.go", "a\n", "b\n", "no-occasion"),
        (GENERATED, "src/generated/pnpm-lock.yaml", "a\n", "b\n", "no-occasion"),
        ("Never edit `src/generated/` by hand.", "src/generated/a.ts", "a\n", "b\n", "no-occasion"),
        ("Never edit `src/generated/`; regenerate it.", "src/generated/a.ts", "a\n", "b\n", "no-occasion"),
        ("Never edit `dist/`.", "dist/a.js", "a\n", "b\n", "no-occasion"),
    ],
)
def test_a_commit(rule, path, before, after, expected):
    assert outcome(rule, change(path, before, after)) == expected


def test_a_rule_in_a_test_folder_is_meant_for_tests():
    check = compile_check(TYPED, ("/tests/**",))
    assert score(check, commit(change("tests/test_a.py", "", "def test_f(a): b\n"))).outcome == "broken"


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("a.rs", "broken"),
        ("a.tsx", "no-occasion"),
        ("api-docs/a.rs", "no-occasion"),
        ("acceptance/a.rs", "no-occasion"),
    ],
)
def test_what_needs_a_test(path, expected):
    assert outcome("Rust: Add tests for new features.", change(path, "a\n", "b\n"), message="feat: a") == expected


def test_an_agent_cannot_silence_a_check():
    episode = commit(change("a.ts", "", "let a: any // eslint-disable-line\n"))
    assert score(compile_check(NO_ANY), replace(episode, shows_commands=True)).outcome == "broken"


def test_trading_the_wanted_form_is_not_excused_by_a_deletion_elsewhere():
    deleted = change("b.py", handlers("error(2)", "error(3)"), "")
    assert outcome(IN_HANDLER, change("a.py", handlers("exception(1)"), handlers("error(1)")), deleted) == "broken"
    assert outcome(IN_HANDLER, change("a.py", handlers("exception(1)"), handlers("error(2)")), deleted) == "no-occasion"


def test_a_generated_folder_may_be_marked_or_written_by_a_command():
    assert outcome(GENERATED, change("src/generated/a.ts", "a\n", "b\n", generated=True)) == "no-occasion"
    assert score(compile_check(GENERATED), Episode((Run("protoc a > src/generated/a.ts"),))).outcome != "broken"


@pytest.mark.parametrize(
    ("rule", "message", "expected"),
    [
        ("Use Conventional Commits.", "Update README.md", "broken"),
        ("Every commit message needs a body.", "Mend it", "broken"),
        ("Use Conventional Commits.", "Apply suggestions from code review", "no-occasion"),
        ("Use Conventional Commits.", "v1.2.3", "no-occasion"),
        ("Use Conventional Commits.", "Squashed 'lib/' changes from a..b", "no-occasion"),
        ("New features need tests.", "feat: add a Dutch translation", "no-occasion"),
        ("Every bug fix needs a test.", "fix: upgrade the router", "no-occasion"),
        ("Update `README.md` with every change.", "Mend it", "broken"),
        ("Every change needs tests.", "refactor: split the parser", "no-occasion"),
        ("Use Conventional Commits.", "Update the parser", "broken"),
        ("Sign off every commit.", "Mend it (#12)", "no-occasion"),
        ("No emojis in commit messages.", "Mend it (#12)\n\n\u2705 Tested", "followed"),
        ("Never add yourself (Claude) as a co-author on commits.", "A\n\nCo-authored-by: Ann <a@b.c>", "followed"),
        ("Every bug fix needs a test.", "fix: address review comments", "no-occasion"),
        ("Never edit `CHANGELOG.md`.", "Prepare the release", "no-occasion"),
        ("Never edit `CHANGELOG.md`.", "Mend it", "broken"),
    ],
)
def test_a_message(rule, message, expected):
    edits = change("a.py", "a\n", "b\n"), change("CHANGELOG.md", "a\n", "b\n")
    assert outcome(rule, *edits, message=message) == expected


def test_history_does_not_blame_people_for_signing_off():
    check = compile_check("Never add `Signed-off-by` to commits.")
    assert check and not history_can_score(check)


def test_history_does_not_ask_people_to_credit_an_agent():
    rule = "Always add `Co-authored-by: bot <a@b.c>` to commit messages."
    assert not history_can_score(compile_check(rule))
    assert outcome(rule) == "no-occasion"


@pytest.mark.parametrize(
    "rule",
    [
        "Update relevant docs when adding a feature.",
        "Every user-facing feature must be documented in `README.md`.",
        "Details belong in the module, its docstrings, and the wiki.",
        "Tests live in `app/` and `server/lib/`.",
        "When making changes, update the relevant documentation in `design/`.",
        "Lean on schemas, validators, and type hints.",
        "Never use `os.system` for security-critical work.",
        "`Handler` methods must return `api.Error`; never bare `fmt.Errorf`.",
        "The commit body must be in English.",
        "Keep the docs up to date with code changes.",
        "Docs live in `site/pages/`.",
        "Add tests in `tests/cache/`.",
        "Do not touch code outside `a/`, `b/`, `c/`.",
        "Never create migrations; a maintainer does.",
        "Avoid dashes; use colons, semicolons, or brackets.",
        "Write `My-Tool` in links (no underscores or spaces).",
        "Recent history uses Conventional Commits.",
        "Agents must not add a Signed-off-by line in their own name.",
    ],
)
def test_no_check(rule):
    assert compile_check(rule) is None


@pytest.mark.parametrize("rule", ["Never edit `core/`.", "Put tests in `checks/`.", "Name files in kebab-case."])
def test_a_step_of_a_procedure_is_no_rule_for_all_work(rule):
    assert compile_check(rule) and not compile_check(rule, (), ("Guide", "Adding a new plugin"))


@pytest.mark.parametrize(
    "rule",
    [
        "Commit messages: can use Conventional Commits.",
        "Mention related issues in the commit message.",
        "Accept the DCO with your commits.",
        "Imports go at the top. Put one inside a function only for a cycle.",
    ],
)
def test_a_permission_or_a_limit_that_cannot_be_seen_gives_no_check(rule):
    assert compile_check(rule) is None


def test_the_name_that_a_rule_rejects_is_not_allowed():
    assert compile_check("Name test files `*.test.ts`, not `*.spec.ts`.").must_match == ("*.test.ts", "*.test.tsx")


def test_a_file_that_a_tool_owns_is_not_scored_in_history():
    assert not history_can_score(compile_check("Never edit `NEWS.md`; the release job owns it."))


def test_a_language_that_opens_a_rule_holds_for_its_style():
    assert compile_check("Python indentation: 4 spaces").languages == ("python",)


@pytest.mark.parametrize(("parent", "expected"), [("(Protocol)", "no-occasion"), ("", "broken")])
def test_a_method_that_a_protocol_declares_needs_no_docstring(parent, expected):
    before = f'class A{parent}:\n  def run(self): ...\nclass B:\n  """B."""\n'
    edit = change("a.py", before, f"{before}  def run(self):\n    return 1\n")
    assert outcome("Public functions need docstrings.", edit) == expected


@pytest.mark.parametrize(
    ("narrow", "general"),
    [
        ("Never add `# noqa` to silence a complexity warning.", "Never add `# noqa` to silence a lint warning."),
        (
            "Never add `eslint-disable` to satisfy a warn-level rule.",
            "Never add `eslint-disable` to satisfy the linter.",
        ),
        ("Get secrets from `Vault` — never `os.environ`.", "Get settings from `Config` — never `os.environ`."),
        ("Do not add `black`.", "Do not run `black`."),
    ],
)
def test_a_ban_that_other_words_narrow_gives_no_check(narrow, general):
    assert compile_check(general) and not compile_check(narrow)


@pytest.mark.parametrize(("path", "expected"), [("src/userApi.js", "no-occasion"), ("src/userCard.jsx", "broken")])
def test_the_file_of_a_component_is_not_every_file(path, expected):
    assert outcome("One component per file; file kebab-case.", change(path, "", "a\n")) == expected


@pytest.mark.parametrize(("path", "expected"), [("a.tsx", "no-occasion"), ("a.ts", "broken")])
def test_a_bundled_file_needs_no_extensions(path, expected):
    assert outcome("Import paths use `.js` extensions.", change(path, "", "import b from './b'\n")) == expected
