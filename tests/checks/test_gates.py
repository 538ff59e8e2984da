"""Checks that are due at a moment of all work, however the rule is ordered, and customs of pull requests and Go."""

import pytest

from hypodb.checks.compiler import compile_check
from hypodb.checks.kinds import MustRead, MustRun
from hypodb.checks.scoring import score
from hypodb.checks.traits import can_blame
from hypodb.episodes.episode import Read
from hypodb.rules.miner import mine_bytes
from tests.checks.test_everyday import added, ran, session

TEMPLATE = ".github/pull_request_template.md"
OPEN = "gh pr create --title a --body b"
DUE = {
    "Before commit: `make test` → `make lint` → `make mocks` (if interfaces changed)": MustRun(
        commands=("make lint", "make test"), when="before-commit"
    ),
    "Always run these before pushing to avoid CI failures: `ruff check`, `mypy`": MustRun(
        commands=("mypy", "ruff check"), when="before-push"
    ),
    "`ruff check` and `ruff format` — run both after every code change.": MustRun(
        commands=("ruff check", "ruff format")
    ),
    "All code should be formatted before committing.": MustRun(commands=("<format>",), when="before-commit"),
    "After editing files, run the relevant lint and test commands for the code you changed.": MustRun(
        commands=("<lint>", "<tests>"), any_of=True
    ),
    "Prior to generating any code, read `design.md` to understand the codebase.": MustRead(files=("design.md",)),
    "After editing `*.go` → `make fmt`": MustRun(commands=("make fmt",), paths=("*.go",)),
    "Run `make gen` after editing the types in `api/`.": MustRun(commands=("make gen",), paths=("api/",)),
    "Every agent must run `make a` before opening or updating a PR.": MustRun(
        commands=("make a",), when="before-pull-request"
    ),
    "Never push while tests are failing.": MustRun(commands=("<tests>",), when="before-push"),
    "Read `db.md` before running any `alembic` command.": MustRead(files=("db.md",), before=("alembic",)),
}
FOR_SOME_WORK = [
    "Before pushing, run `make bench` and report the numbers if you touched the hot path.",
    "Run `make lint` before committing and `make e2e` before pushing.",
    "Add tests as you implement, where it makes sense.",
    "Use modern syntax (`const` over `let`, where practical).",
    "Run `make seed` once before running tests.",
    "The pre-commit hook is configured to run `make lint` before committing.",
    "Prefer running `make fmt` after editing Markdown files.",
    "Keep lines under 100 characters (soft).",
    "Do not edit `ci.yml`; raise it with the user first.",
    "Before commit: `make test` → `make lint`. Skip this for small changes.",
    "Before committing large changes: `make test` → `make lint`",
    "`make lint` — the hook will run this after every code change.",
    "Prior to generating any code, read `ui.md` to understand how to write frontend code.",
    "Keep one XML doc comment, on the async method.",
    "Try hard to avoid `panic!`.",
    "Follow the PR template.",
    "Ask before modifying public code; read `docs/api.md` first.",
    "If you change code and run tests, the test harness recompiles.",
    "Feel free to run `npm test` before committing.",
    "Reviewers must run `npm test` before pushing.",
    "Lefthook is used to execute `npm run lint` before each commit.",
    "Keep the commit summary to one short line.",
    "One logical change per commit: a feature, a bug fix, a refactor, or a doc update.",
    "Commit subjects stay single-line.",
    "Public-facing API must carry correct, complete type annotations.",
    "The repo emits with `rslib`, not `tsc`.",
    "When modifying these, read in chunks: `a.py`, `b.py`",
    "Never read the entire `CHANGELOG.md`.",
    "The git hook adds Signed-off-by automatically to commits.",
    "lint - Lint code",
    "Use CamelCase for file names.",
    "Add unit tests in `Tests/Unit/Provider/`",
    "PRs should list test commands executed, and include screenshots when behavior changes.",
    "`add` and `sub` require matching scales and return `Err` (never panic) otherwise.",
    "The repo does not use Conventional Commits as a CI gate.",
    "This project doesn't use Conventional Commits.",
]
GO = "package a\n\n"
PAIRS = {
    f"Read `{TEMPLATE}` before composing the PR body.": (ran(OPEN), session(Read(TEMPLATE), OPEN)),
    f"Read `{TEMPLATE}` before writing a PR.": (ran(OPEN), ran(f"gh pr create --body-file {TEMPLATE}")),
    "Always squash merge PRs.": (ran("gh pr merge 1 --rebase"), ran("gh pr merge 1 --squash")),
    "`docs/`: the manual. `dist/` is generated; never edit it.": (ran("echo a > dist/a"), ran("echo a > docs/a")),
    "Tests must pass: `make test` or `go test ./...`": (ran("ls"), ran("go test ./...")),
    "Do not reference specific model names or tools in commits.": (
        added("a.py", message="a\n\nCo-authored-by: Claude <noreply@anthropic.com>"),
        added("a.py", message="a\n\nAssisted-by: AI"),
    ),
    "Prefer `.to_string()` over `.into()`.": (added("a.rs", 'a("b".into());\n'), added("a.rs", "Err(B.into())\n")),
    "Use `type`, not `interface`.": (added("a.ts", "interface A {}\n"), added("a.d.ts", "interface A {}\n")),
    "Always run pytest as `uv run pytest`, never directly.": (ran("pytest"), ran("uv run pytest")),
    "Import from `vite-plus/test` instead of `vitest`.": (added("a.ts", "import 'vitest'\n"), ran("vitest run")),
    "The PR title is the only string that has to be a Conventional Commit.": (ran(OPEN), ran("git commit -m a")),
    "Never create an issue.": (ran("gh issue create"), ran("gh issue list")),
    "For user-facing changes, update `CHANGELOG.md` under the appropriate `Added` section.": (
        added("a.py", message="feat!: a"),
        session(*added("a.py").edits, *added("CHANGELOG.md").edits, "git commit -m 'feat!: a'"),
    ),
    "Never `defer` inside a loop.": (
        added("a.go", GO + "func a() { for { defer b() } }\n"),
        added("a.go", GO + "func a() { for { func() { defer b() }() } }\n"),
    ),
    "Always call `t.Parallel()` in tests.": (
        added("a_test.go", GO + "func TestA(t *testing.T) {\n\tb := 1\n}\n"),
        added("a_test.go", GO + 'func TestA(t *testing.T) {\n\tb := 1\n\tt.Setenv("A", "")\n}\n'),
    ),
    "Never use `.Result`.": (added("A.cs", "var a = B.GetAsync().Result;\n"), added("A.cs", "context.Result = a;\n")),
    "Run `stylelint` after editing CSS or SCSS.": (session(*added("a.css").edits), ran("ls")),
}


@pytest.mark.parametrize("rule", DUE)
def test_a_duty_and_its_moment_are_found_in_any_order(rule):
    assert compile_check(rule) == DUE[rule]


@pytest.mark.parametrize("rule", FOR_SOME_WORK)
def test_a_duty_for_some_work_blames_nobody(rule):
    assert not can_blame(compile_check(rule))


@pytest.mark.parametrize("rule", PAIRS)
def test_a_violation_and_its_look_alike(rule):
    assert [score(compile_check(rule), episode).outcome == "broken" for episode in PAIRS[rule]] == [True, False]


def test_an_order_reaches_its_commands_past_another_sentence():
    text = "Before pushing, run each of the following commands. Quote their output.\n\n```sh\nmake a\nmake b\n```\n"
    checks = [rule.check for rule in mine_bytes(text.encode(), "AGENTS.md").rules]
    assert MustRun(commands=("make a", "make b"), when="before-push") in checks


@pytest.mark.parametrize(
    ("opening", "blames"), [("These are rules, not rules of thumb.", True), ("Changes usually need more.", False)]
)
def test_a_hedge_before_a_list_weakens_its_entries(opening, blames):
    text = f"## Sync\n\n{opening}\n\n- Update `b.md` when you change `a/`.\n\nNever force-push.\n"
    assert [can_blame(rule.check) for rule in mine_bytes(text.encode(), "AGENTS.md").rules[-2:]] == [blames, True]
