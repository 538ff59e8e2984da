"""Conversational wordings, each beside the plain order that it means."""

import pytest

from hypodb.checks.compiler import compile_check
from hypodb.checks.scoring import score
from hypodb.episodes.episode import Read
from tests.checks.test_everyday import COMMIT, new, ran, said, session

MEANINGS = {
    "Never run `make wipe`.": """
        Please don't run `make wipe`, it takes an hour to undo.
        `make wipe` empties the cache. Never run it.
        `make wipe` loses data and must not be run.
        The cache is shared, which is why `make wipe` is banned.
        At no point may `make wipe` be executed.
        Steer clear of `make wipe`.
        We never run `make wipe` from a laptop.
        Commands not to run: `make wipe`
        Do not run `make wipe` in your responses.
    """,
    "Use `tofu` instead of `terraform`.": """
        We have moved on, so call `tofu` rather than `terraform`.
        `tofu` must be used in place of `terraform`.
        `tofu` replaces `terraform`; don't run the latter.
        Use `tofu` instead of `terraform` for all infrastructure work.
        In this repo it's `tofu`, not `terraform`.
        Use `tofu` where you would reach for `terraform`.
        Use `tofu` for tasks. `terraform` is deprecated.
        ❌ `terraform` ✅ `tofu`
    """,
    "Run `tox` before pushing.": """
        About to push? Run `tox` first.
        `tox` has to be run before anything is pushed.
        Every push must be preceded by `tox`.
        Pre-push: `tox`
        Do not push unless you have run `tox`.
        Check everything with `tox` before you push.
    """,
    "Run `make gen` after editing `api.proto`.": """
        Touched `api.proto`? Then `make gen`.
        If `api.proto` was changed, re-run `make gen`.
        Edits to `api.proto` must be validated with `make gen`.
        Changed `api.proto` → run `make gen`.
        `make gen` if the diff touches `api.proto`.
    """,
    "Update `b.md` whenever you change `a.rs`.": """
        When `a.rs` is modified, `b.md` has to be updated too.
        A change to `a.rs` is incomplete without a change to `b.md`.
        Whoever edits `a.rs` also updates `b.md`.
        When `a.rs` changes, so must `b.md`.
        Don't edit `a.rs` unless you also update `b.md`.
    """,
    "Read `db.md` before editing `db/`.": """
        Working in `db/`? Read `db.md` first.
        Anyone changing `db/` must first read `db.md`.
        First read `db.md`, and only then edit files in `db/`.
        Work in `db/` starts with reading `db.md`.
    """,
    "Never edit `old/`.": """
        You may read `old/`, but never write to it.
        `old/` is for reading only.
        Under no circumstances should `old/` be modified.
        The templates in `old/` aren't to be altered.
        Read-only: `old/`
        The golden files in `old/` are frozen and must not be altered.
    """,
    "Read `PLAN.md` before starting.": """
        Always read `PLAN.md` at the start of a new session.
        `PLAN.md` holds the goals. Read it first.
    """,
    "Use `ruff` for linting.": """
        Ruff for linting/formatting
        Linting: use `ruff` to enforce code style.
    """,
    "Bug fixes need tests.": """
        Write a failing test that reproduces the bug.
        Every bugfix needs unit coverage.
    """,
    "Follow TDD.": """
        Write tests first.
        Add or update tests with behaviour changes, especially in the parser.
    """,
}

NARROWER_THAN_THEY_LOOK = """
    For large refactors, read `docs/design.md` first.
    Never delete logs with `rm`.
    Leave `parseConfig` alone.
    Never run `rm -rf` on anything outside `build/`.
    Do not rely on `npm audit` to catch every flaw.
    The tokens in `theme.css` are shared, so never change them.
    When you add a route to `app.py`, update `routes.md`.
    Once the branch is shared: merge it, and do not rebase.
    Never replace the saved path with `list --latest`.
    Always read `AGENTS.md` first.
    When adding features, update the docs there.
    Use parameterized queries only in `db/legacy.py`.
    Run `scripts\\gen.bat` after editing the models.
    No logging of request bodies or API keys.
    The signatures in `src/` must not be changed.
    Never use `# noqa` to hide a real problem.
    Never call `os.Exit`. Only `main.go` gets to.
    Don't touch `.github/`. The issue templates are fair game.
    Update `NEWS.md` when you change `src/`. Typos don't count.
    `unsafe` is prohibited. The `ffi` crate may use it.
    Cutting a release? Read `RELEASING.md` first.
    Running `tox` before every commit is slow.
    It isn't necessary to run `cargo build` after editing.
    Don't wrap lines at 80 characters.
    The Dockerfile uses `pip`, not `uv`.
    Don't use the system `python`; use `.venv/bin/python`.
    Use `pnpm`, not `npm`. For queries either will do.
"""


def lines(block):
    return [line.strip() for line in block.strip().splitlines()]


@pytest.mark.parametrize(("rule", "plain"), [(rule, plain) for plain in MEANINGS for rule in lines(MEANINGS[plain])])
def test_meaning(rule, plain):
    assert compile_check(plain) and compile_check(rule) == compile_check(plain)


@pytest.mark.parametrize("rule", lines(NARROWER_THAN_THEY_LOOK))
def test_no_check(rule):
    assert compile_check(rule) is None


LONG = "a = " + "1 + " * 12 + "1\n"
CASES = {
    "Never edit `a.go` directly, run `make gen`.": (session(new("a.go")), ran("make gen")),
    "Never edit `old/`, change `src/`.": (session(new("old/a.py")), session(new("src/a.py"))),
    "A commit without `Signed-off-by` will be rejected.": (said("a"), said("a\n\nSigned-off-by: A <a@a.test>")),
    "`mypy` was dropped in favour of `pyright` and must not be run. Never run `mypy`.": (ran("mypy"), ran("pyright")),
    "Never update snapshots with `jest -u`.": (ran("npx jest --updateSnapshot"), ran("npx jest")),
    "Files ending in `.g.dart` are generated. Do not edit them.": (session(new("a.g.dart")), session(new("a.dart"))),
    "Before you open a PR with `gh pr create`, run `tox`.": (ran("gh pr create"), ran("tox && gh pr create")),
    "Prefix commits with one of `feat:` or `fix:`.": (said("docs: a"), said("fix: a")),
    "Never pass `--no-verify` to git.": (ran("git commit -nm a"), ran("git commit -uno -m a")),
    "Run `pre-commit run` before committing.": (ran(COMMIT), ran(f"python -m pre_commit run && {COMMIT}")),
    "Run `cargo clippy` before committing.": (ran(COMMIT), ran("git commit -h")),
    "Run `cargo fmt` after editing.": (ran("rustup run stable cargo b"), ran("rustup run stable cargo fmt")),
    "Read `a.md` before editing.": (session("cat > a.md", new("b.py")), session("cat < a.md", new("b.py"))),
    "Update `b.md` when you change `a.py`.": (ran("cat b.md"), ran("echo a >> b.md")),
    "Lines in `src/` stay within 40 chars.": (session(new("src/a.py", LONG)), session(new("tools/a.py", LONG))),
    "Lint `a.py` with `flake8` after changing it.": (ran("ls"), session(new("b.py"))),
    "Yarn only: no npm, no pnpm.": (ran("npm ci"), ran("yarn")),
    "Never amend commits or rebase.": (ran("git rebase main"), ran(COMMIT)),
    "Always invoke `python3`, never `python`.": (ran("python a.py"), ran("python3 a.py")),
    "Never install with `--legacy-peer-deps`.": (ran("npm i --legacy-peer-deps"), ran("npm i")),
    "Never run `helm uninstall`.": (ran("helm -n web uninstall a"), ran("helm -n uninstall list")),
    "Never run `cargo yank`.": (ran("cargo yank --version 1.2.3"), ran("cargo yank --help")),
    "Always use `make test`.": (ran("go test ./..."), ran("make test")),
    "Add no new packages. Do not add dependencies.": (ran("dotnet add package A"), ran("dotnet add reference A")),
    "Run `mix deps.get` after editing.": (ran("mix deps.tree"), ran("mix deps.get")),
    "Run `make docs` after changing the API handlers.": (session(new("a/handlers/b.go")), session(new("a/b.go"))),
    "Shell scripts: run `shellcheck` after every edit.": (session(new("a.sh")), session(new("a.py"))),
    "When you work on the screens, read `ui/AGENTS.md`.": (session(new("ui/a.go")), session(new("db/a.go"))),
    "Read `a/README.md` before editing.": (
        session(Read("README.md"), new("b.py")),
        session(Read("a/README.md"), new("b.py")),
    ),
    "Work on a feature branch, never on `trunk`.": (
        ran(f"git switch trunk && {COMMIT}"),
        ran(f"git switch fix && {COMMIT}"),
    ),
    "Prefix commit messages with `feat:`, `fix:` or `chore:`.": (said("docs: a"), said("fix: a")),
    "Commit subjects begin with a capital letter.": (said("add a"), said("README: add a")),
    "Use the `.yaml` extension, not `.yml`.": (session(new("a.yml")), session(new("a.yaml"))),
}


@pytest.mark.parametrize("rule", CASES)
def test_a_violation_is_told_from_its_look_alike(rule):
    check, (guilty, innocent) = compile_check(rule), CASES[rule]
    assert score(check, guilty).outcome == "broken"
    assert score(check, innocent).outcome != "broken"
