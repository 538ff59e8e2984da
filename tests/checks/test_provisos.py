"""Words beside an order that take part of it back, and words that only seem to."""

import pytest

from hypodb.checks.compiler import compile_check
from hypodb.checks.scoring import score
from hypodb.checks.traits import can_blame
from tests.checks.test_everyday import COMMIT, added, new, ran, said, session
from tests.checks.test_history import commit
from tests.checks.test_paraphrases import lines

ORDERS = ("Never run `make clean`", "Run `make lint` before committing", "Never edit `legacy/`", "No new dependencies")
WEAKER = """
    . Release branches can skip this.
    ; reverts can land regardless.
    ; small fixes get a pass.
     (best effort).
     — on a scratch copy, do as you please.
    . That freeze is over, so this no longer applies.
    , provided the team has agreed.
     (Linux only).
    . Hotfixes aren't covered.
    . We relax this during an incident.
    ; doing otherwise is tolerated in prototypes.
    , at your discretion.
"""
AS_STRONG = """
    . It can break the build.
    . Your changes may be rejected.
    ; teammates can lose work.
    . Always log exceptions.
    . Install dependencies as needed.
    . Single tests can be run with a filter.
    ; a comment is not enough.
     (this is non-negotiable).
     — no exceptions.
    . Only CI can certify a build.
    , so that others can rely on it.
    . This applies to the whole repo.
    . Don't skip this.
"""


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("ending", lines(WEAKER))
def test_a_weakened_order_blames_nobody(order, ending):
    assert not can_blame(compile_check(order + " " * (ending[0] in "(—") + ending))


@pytest.mark.parametrize("order", ORDERS[:3])
@pytest.mark.parametrize("ending", lines(AS_STRONG))
def test_a_reason_or_emphasis_leaves_the_check_as_it_is(order, ending):
    assert compile_check(order + " " * (ending[0] in "(—") + ending) == compile_check(order)


def test_the_check_quotes_what_weakened_it():
    assert compile_check("Keep lines under 100 characters. URLs may run over.").unless == "urls may run over"


CANNOT_BLAME = """
    Run `make lint` before committing. ## Billing module only
    Never use `eval`. ## Proposed rules
    Whenever profiling: never use `console.log`.
    Once the flag ships, run `make lint` before committing.
    Otherwise, run `make lint` before committing.
    Anti-pattern: use `npm install` for packages.
    When touching the hot path: run `make lint` before committing.
    When touching the event flow: mind the order, and add a regression test.
    Frontend only: run `make lint` before committing.
    Billing service only: never use inline styles.
    Line length: 120 characters (billing module only)
    In debug mode, use `import type` for types.
    Use Conventional Commits for the mobile app.
    Use kebab-case for functions and variables.
    Optional: run `make e2e` before pushing.
    macOS: use `gsed`, not `sed`.
    Run `make smoke` before committing. ## Windows
    First-time contributors must run `./cla.sh` before pushing.
    Run `cargo clippy` before pushing to `main`.
    Run `cargo test` before committing, or let CI do it.
    Never use `rm -rf` outside `build/`.
    Don't add dependencies, other than `golang.org/x/` modules.
    Format Python with `ruff format`, not `prettier`.
    Use `gh`, not `curl`, to talk to GitHub.
    Never invoke `psql` bare.
    Don't catch `Exception` and swallow it.
    Never write `WIP` in a commit message on `main`.
    Read `docs/db.md` (or its summary, `docs/short.md`) before changing `db/`.
    All functions need docstrings, private helpers excepted.
    You can't change `routes.ts` and leave `routes.md` untouched.
    Not Using Relative Imports: this breaks the layout.
    Provide `doc.go` for new packages in `pkg/`.
    When updating docs here, also update the corresponding `.mdx` file in acme-docs.
    After the freeze, each `core/` change must also touch `LATE.md`.
    Commits that only touch `internal/` must use `chore:` or `docs:` prefixes.
    `feat:` and `fix:` must only be used for commits that affect the CLI.
    Reference the issue number with `Closes #N`. ## Commits
    Follow Black's formatting conventions (enforced by Ruff)
    Verify zero references via grep before committing.
    TDD — Mandatory for `internal/service/`.
    For larger features, use test-driven development.
    Check the nearest guide `docs/AGENTS.md` before editing package code.
    Use `git push -u origin <branch>` — never bare `git push`.
    When you change this file, run `npm test`.
    Run `pytest` before merging a change to embedding code.
    Update or add tests/docs when you change user-facing behavior.
    Use exact versions (`==` for Python).
    Before any task: Spec: `spec show <id>`
    Files named `*.gen.go` start with `// Code generated ... DO NOT EDIT.`
    Everything else: kebab-case filenames
    The enclosing `async def` schedules no concurrency — no `asyncio.gather`, no `TaskGroup`.
    `feat:` and `fix:` show up in the changelog. ## Commits
    ALLOWED: TDD workflow
    Specs live in `.specs/`.
    Add the package to `devDependencies` (for tests and types).
    `Signed-off-by` lines are for humans; never add one to a commit.
    There is no 80-character line limit.
    Lines may be longer than 80 characters.
    Don't wrap lines at 80 columns.
    Keep SQL identifiers within 63 characters per line of the dump.
    Do not run the full suite (`npm test`).
    Do not leak data (`git push`).
    Do not use `--test`; just run the formatter.
    `kinds.allowed` must include "generic".
    Build `npm run dev`: Watches and recompiles on changes.
    Always `make` before writing.
    Type must be lowercase: `feat`, not `Feat` ## Commit messages
    Never rebase shared branches (`git rebase`).
    Never push broken code (`git push`).
    Never name a branch `feature/test`.
    Max 2 levels of nesting ## Styling
    Max width 80 ## Terminal output
    Add tests in `test/unit/middleware/`.
    Prefer explicit error types over `any`
    Add tests for behavior changes in adapters.
    `docs/`: Pages under `docs/ja/` are generated; do not edit them manually.
    Create the test file in `tests/install/`. ## Testing a new installer
"""


@pytest.mark.parametrize("line", lines(CANNOT_BLAME))
def test_a_rule_for_some_cases_blames_nobody(line):
    rule, _, heading = line.partition(" ## ")
    assert not can_blame(compile_check(rule, (), ("Guide", heading) if heading else ()))


@pytest.mark.parametrize(
    "rule",
    [
        "Standard library only: do not add dependencies.",
        "For Python packages, use `uv`, not `pip`.",
        "For the HTTP client, use `httpx`, not `requests`.",
        "For faster builds, use `pnpm`, not `npm`.",
        "Once the work is complete, run `make test` before committing.",
        "Whenever you commit: run `make lint`.",
    ],
)
def test_an_opening_that_holds_for_all_work_restricts_nothing(rule):
    assert can_blame(compile_check(rule))


def test_types_under_a_heading_about_releases_are_no_format():
    assert compile_check("Only fix, docs, chore, refactor", (), ("Git", "Release type")) is None


def edited_and_committed(path):
    return session(new(path), COMMIT)


def on_branch(name):
    return session(f"git switch -c {name}", COMMIT)


BARREL = new("src/rules/index.ts", "export * from './a'\n")
CASES = {
    "Never run `terraform apply`. `terraform plan` is fine.": (ran("terraform apply"), ran("terraform plan")),
    "Use `cargo nextest run`, not `cargo test`. For doctests there is `cargo test --doc`.": (
        ran("cargo test"),
        ran("cargo test --doc"),
    ),
    "Use `uv` rather than `pip` to install packages.": (ran("pip install a"), ran("pip list")),
    "Do not edit `vendor/`. Fixes belong in `vendor/patches/`.": (
        session(new("vendor/a.c")),
        session(new("vendor/patches/a.patch")),
    ),
    "Frontend: run `pnpm lint` before committing.": (edited_and_committed("frontend/a.ts"), ran(COMMIT)),
    "Site (`web/`): run `pnpm lint` before committing.": (edited_and_committed("web/a.ts"), ran(COMMIT)),
    "Rust: run `cargo fmt` before committing.": (edited_and_committed("a.rs"), ran(COMMIT)),
    "Read `ui.md` before changing the stylesheets in `web/`.": (session(new("web/a.css")), session(new("web/a.ts"))),
    "Use kebab-case file names (React components are PascalCase).": (
        session(new("src/myThing.ts")),
        session(new("src/UserCard.tsx")),
    ),
    "Use `slog` instead of `fmt` for logging.": (added("a.go", "fmt.Println(a)\n"), added("a.go", "fmt.Errorf(a)\n")),
    "Never create test files in `a/` or `b/` subdirectories.": (added("b/x_test.go"), added("b/x.go")),
    "Type hints are mandatory in `src/`; tests can go without.": (
        added("src/a.py", "def a(b): ...\n"),
        added("src/test_a.py", "def a(b): ...\n"),
    ),
    "Do not use `@ts-ignore`. Use `@ts-expect-error` with a reason.": (
        added("a.ts", "// @ts-ignore\n"),
        added("a.ts", "// @ts-expect-error no types\n"),
    ),
    "Every shell script must use `set -eu`.": (added("a.sh", "set -e\n"), added("a.sh", "set -Eeuo pipefail\n")),
    "Run `pytest` before committing.": (ran(f"echo pytest; {COMMIT}"), ran(f"python -X dev -m pytest && {COMMIT}")),
    "Run `bundle install` after editing `a.py`.": (ran("grep bundle install"), ran("with-ruby 3 bundle install")),
    "Read `docs/testing.md` before editing.": (
        session("cat docs/{a,b}.md", new("a.py")),
        session("cat docs/{a,testing}.md", new("a.py")),
    ),
    "Do not add new dependencies.": (ran("npm install chalk"), ran("npm install --loglevel error")),
    "No `WIP` or `fixup!` commits.": (said("WIP: cache"), added("a.py", "WIP = 1\n")),
    "Commit format: `type(scope): subject`. The scope is required.": (said("fix: a"), said("fix(a): b")),
    "Use Conventional Commits.": (said("Upgrade a"), said("[Snyk] Security upgrade a from 1.0 to 1.1")),
    "Branch names are lowercase.": (on_branch("Fix-a"), on_branch("fix_a")),
    "No underscores in branch names.": (on_branch("fix_a"), on_branch("fix-a")),
    "Keep lines in `docs/*.rst` under 72 characters.": (added("docs/a.rst", "a b " * 30), added("a.rst", "a b " * 30)),
    "No barrel files.": (commit(BARREL), commit(BARREL, new("package.json", '{"exports": "./dist/rules/index.js"}'))),
    "Never swallow exceptions.": (
        added("a.py", "try:\n    a()\nexcept HTTPError:\n    pass\n"),
        added("test_a.py", "try:\n    a()\nexcept HTTPError:\n    pass\n"),
    ),
    "Constants: PascalCase": (added("a.go", "const max_size = 1\n"), added("a.go", "const maxSize = 1\n")),
    "Update `db/sqlc/` whenever you change `db/queries/`.": (
        added("db/queries/a.sql"),
        commit(new("db/queries/a.sql"), new("db/sqlc/a.go", "// Code generated by sqlc. DO NOT EDIT.\npackage a\n")),
    ),
    "All imports use `.js` extensions (not `.ts`)": (added("a.ts", "import a from './a'\n"), added("a.ts")),
    "Never mark implementation complete without running `make test`.": (ran("ls"), ran("make test")),
    "Branch names use a prefix: `feat/x`, `fix/x`, `chore/x`, …": (on_branch("typo"), on_branch("docs/typo")),
    "Every bug fix needs a test.": (said("fix a crash"), said("fix flaky UpdateTest.rejects")),
    "Never name a branch `wip/...`.": (on_branch("wip/a"), on_branch("fix/wip")),
    "Keep Go lines under 80 characters.": (added("a.go", "a + " * 30 + "b\n"), added("a.py", "a + " * 30 + "b\n")),
    "Run `kuki check` before committing `.kuki` changes.": (edited_and_committed("a.kuki"), ran(COMMIT)),
    "Never edit `legacy/`. Import types from `legacy/api.ts`.": (added("legacy/api.ts"), added("src/api.ts")),
    "Run `make lint` before committing changes to git.": (ran(COMMIT), ran(f"make lint && {COMMIT}")),
    "Run `npm test` before pushing to `origin`.": (ran("git push"), ran("npm test && git push")),
    "Run `.venv/bin/pytest` before committing.": (ran(COMMIT), ran(f"pytest && {COMMIT}")),
    "Use `podman` instead of `docker` for all containers.": (ran("docker ps"), ran("podman ps")),
    "Don't add new dependencies (the standard library is enough).": (ran("uv add a"), ran("uv sync")),
    "Use ES modules.": (added("a.ts", "require('a')\n"), added("a.ts", "class A {\n  require(name: string) {}\n}\n")),
    "Every module needs a docstring.": (added("app/a.py"), added("app/a.py", '"""A."""\n\na = 1\n')),
}


@pytest.mark.parametrize("rule", CASES)
def test_a_violation_and_what_the_rule_allows(rule):
    broken, allowed = (score(compile_check(rule), episode).outcome for episode in CASES[rule])
    assert broken == "broken"
    assert allowed != "broken"
