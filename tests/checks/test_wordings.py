"""Wordings with one meaning give one check, and look-alikes give none."""

import pytest

from hypodb.checks import kinds as k
from hypodb.checks.compiler import compile_check

PY, TS, JS = ("python",), ("typescript",), ("javascript", "typescript")
CONVENTIONAL = k.CommitMessage(require=("<conventional>",))

WORDINGS = {
    k.Command(forbid=("git push --force",)): """
        Never run `git push --force`.
        Do not use `git push -f`.
        Don't ever force push.
        No force-pushing.
        Force pushes are forbidden.
        You must not force-push, because it rewrites shared history.
        **NEVER** use git push --force
        `git push --force` is not allowed.
        `git push --force` must never be used.
        Under no circumstances should you force-push.
        ❌ `git push --force`
        Do not pass `--force` to `git push`.
        Never use `git push` with `--force`.
        禁止使用 `git push --force`。
        不要强制推送。
        `git push --force` は禁止です。
        `git push --force` を実行しないでください。
        Никогда не используй `git push --force`.
    """,
    k.Command(forbid=("git --no-verify",)): """
        Never use `--no-verify`.
        Never commit with `--no-verify`.
        Do not bypass pre-commit hooks.
        Never skip git hooks (`--no-verify`).
        Don't use the --no-verify flag when committing.
        Never bypass hooks with `--no-verify`.
        Never use `--no-verify` to skip the hooks.
    """,
    k.Command(forbid=("git reset --hard",)): """
        Never run `git reset --hard`.
        Avoid `git reset --hard`; it destroys uncommitted work.
        Do not use git reset --hard.
        `git reset --hard` is off limits.
    """,
    k.Command(forbid=("rm -rf",)): """
        Never run `rm -rf`.
        Don't use rm -rf
        Never run destructive commands such as `rm -rf`.
    """,
    k.Command(forbid=("sudo",)): """
        Never use `sudo`.
        No sudo.
        Do not run commands with `sudo`.
        Never run anything as root with sudo.
    """,
    k.Command(forbid=("terraform apply",)): """
        Never run `terraform apply`.
        Do not run terraform apply yourself.
        Agents must not execute `terraform apply`.
        Never run `terraform apply` locally.
    """,
    k.Command(forbid=("git commit --amend",)): """
        Never amend commits.
        Do not use `git commit --amend`.
        Don't amend existing commits.
        Never use `--amend`.
    """,
    k.Command(forbid=("npm",), prefer=("pnpm",)): """
        Use pnpm, not npm.
        Use `pnpm` instead of `npm`.
        Always use pnpm (not npm).
        Prefer pnpm over npm.
        Never use npm; use pnpm.
        Don't use npm. Use pnpm instead.
        Do not use `npm`, use `pnpm`.
        This project uses pnpm, not npm.
        Use pnpm for package management, never npm.
        Instead of npm, use pnpm.
        Package manager: pnpm (never npm)
        pnpm only, no npm.
        Install dependencies with pnpm rather than npm.
        We use pnpm here — do not run npm.
        使用 pnpm 而不是 npm。
        npm ではなく pnpm を使用してください。
        npmの代わりにpnpmを使う
        Используй pnpm вместо npm.
    """,
    k.Command(forbid=("npm", "yarn"), prefer=("pnpm",)): """
        Always use pnpm.
        Use pnpm exclusively.
        Use `pnpm` for all package management.
        Use pnpm, never npm or yarn.
        Use pnpm (not npm/yarn).
        Use pnpm as the package manager.
    """,
    k.Command(forbid=("pip install",), prefer=("uv add",)): """
        Use `uv add` instead of `pip install`.
        Add dependencies with `uv add <package>`, never `pip install`.
        Never `pip install`; use `uv add`.
    """,
    k.Command(forbid=("grep",), prefer=("rg",)): """
        Use `rg` instead of `grep`.
        Prefer ripgrep over grep for searching.
        Search with `rg`, not `grep`.
    """,
    k.Command(forbid=("go test",), prefer=("go test -race",)): """
        Always run `go test` with `-race`.
        Always pass `-race` to `go test`.
    """,
    k.MustRun(commands=("make lint",), when="before-commit"): """
        Run `make lint` before committing.
        Before you commit, run `make lint`.
        Before every commit: `make lint`
        Always run make lint before each commit.
        Don't forget to run `make lint` before committing.
        Never commit without running `make lint`.
        Never commit without running `make lint` first.
        Do not commit until `make lint` passes.
        Never skip `make lint` before a commit.
        `make lint` must pass before you commit.
        Make sure `make lint` passes prior to committing.
        Remember to run `make lint` before committing your changes.
        Run the linter (`make lint`) before `git commit`.
        Lint with `make lint` before making a commit.
        Run `make lint` and fix any errors before committing.
        Every commit must pass `make lint`.
        提交前必须运行 `make lint`。
        コミット前に必ず `make lint` を実行してください。
        Перед коммитом запускай `make lint`.
    """,
    k.MustRun(commands=("<tests>",), when="before-push"): """
        Run the tests before pushing.
        All tests must pass before you push.
        Never push without running the test suite.
        Ensure tests pass before pushing to the remote.
        Run the full test suite before every push.
    """,
    k.MustRun(commands=("npm run lint", "npm test"), when="before-pull-request"): """
        Run `npm run lint` and `npm test` before opening a PR.
        Before submitting a pull request, run `npm run lint && npm test`.
        Do not open a PR without running `npm test` and `npm run lint`.
    """,
    k.MustRun(commands=("gofmt",), languages=("go",)): """
        Run `gofmt` after editing Go files.
        After changing any Go code, run gofmt.
        Whenever you modify a Go file, run `gofmt`.
        Always run `gofmt` on Go files after editing them.
    """,
    k.MustRun(commands=("make gen",), paths=("*.proto",)): """
        Run `make gen` after editing `.proto` files.
        After you change any `*.proto` file, run `make gen`.
        If you touch a .proto file, re-run `make gen`.
        When `*.proto` files change, run `make gen`.
        After modifying `*.proto`, regenerate the stubs with `make gen`.
        修改 `*.proto` 后运行 `make gen`。
        `*.proto` を変更したら `make gen` を実行する。
    """,
    k.MustRun(commands=("pnpm typecheck",)): """
        Run `pnpm typecheck` after making changes.
        Run `pnpm run typecheck` after every change.
        Run `pnpm typecheck` before finishing.
        Before considering a task complete, run `pnpm typecheck`.
        Always run `pnpm typecheck` when you are done.
        Run `pnpm typecheck` when you're done making a series of code changes.
        After code changes, run `pnpm typecheck` to catch errors.
    """,
    k.MustRead(files=("docs/db.md",), paths=("db/",)): """
        Read `docs/db.md` before editing `db/`.
        Before touching anything under `db/`, read `docs/db.md`.
        Before you change files in db/, read docs/db.md.
        Do not modify `db/` without reading `docs/db.md` first.
        Consult `docs/db.md` before working on `db/**`.
    """,
    k.MustRead(files=("CONTRIBUTING.md",)): """
        Read `CONTRIBUTING.md` first.
        Always read CONTRIBUTING.md before making any changes.
        Before starting any task, read `CONTRIBUTING.md`.
        Read `CONTRIBUTING.md` before you write any code.
        Start by reading `CONTRIBUTING.md`.
    """,
    k.ProtectedPath(paths=("legacy/",)): """
        Never edit `legacy/`.
        Do not modify files in `legacy/`.
        Don't touch anything under legacy/.
        `legacy/` is read-only.
        Files under `legacy/**` must not be changed.
        Leave the `legacy/` directory alone.
        No changes to `legacy/`.
        The `legacy/` folder is off-limits.
        Never make changes to the `legacy` directory.
        不要修改 `legacy/` 目录下的文件。
        `legacy/` 配下のファイルは編集しないでください。
        Не редактируй файлы в `legacy/`.
    """,
    k.ProtectedPath(paths=("api/client.ts",), action="hand-edit"): """
        Never edit `api/client.ts` by hand.
        Do not manually edit `api/client.ts`.
        `api/client.ts` is generated; do not edit it.
        Don't hand-edit `api/client.ts` — run `make client`.
        Never modify `api/client.ts` directly.
        Do not edit `api/client.ts`; regenerate it with `make client`.
    """,
    k.ProtectedPath(paths=("migrations/",), action="modify"): """
        Never edit existing migrations.
        Do not modify existing files in `migrations/`.
        Never change an existing migration; add a new one.
    """,
    k.ProtectedPath(paths=(".env",), action="commit"): """
        Never commit `.env`.
        Do not commit .env files.
        `.env` must never be committed.
        Don't check in the `.env` file.
        Never add `.env` to git.
        Keep `.env` out of version control.
        不要提交 `.env` 文件。
        `.env` をコミットしないこと。
        Не коммить `.env`.
    """,
    k.PairedPaths(requires=("docs/api.md",), paths=("src/api/",)): """
        Update `docs/api.md` whenever you change `src/api/`.
        When you modify `src/api/`, also update `docs/api.md`.
        If you change anything in `src/api/`, update `docs/api.md` too.
        Changes to `src/api/` require updating `docs/api.md`.
        Any change to `src/api/` must be reflected in `docs/api.md`.
        `docs/api.md` must be updated when `src/api/` changes.
        Never change `src/api/` without updating `docs/api.md`.
        Keep `docs/api.md` in sync with `src/api/`.
        Changing `src/api/` requires changing `docs/api.md`.
        Every change under `src/api/` needs a matching update to `docs/api.md`.
        修改 `src/api/` 后必须更新 `docs/api.md`。
    """,
    k.PairedPaths(requires=("<tests>",), changes=("fix",)): """
        Every bug fix needs a test.
        Add a regression test for each bug fix.
        When fixing a bug, add a test that reproduces it.
        Bug fixes must include a regression test.
        All fixes should come with tests.
    """,
    k.PairedPaths(requires=("<tests>",), changes=("feature",)): """
        Write tests for new features.
        New functionality must be covered by tests.
        Always add unit tests when adding a feature.
        Tests are required for all new features.
    """,
    k.PairedPaths(requires=("<changelog>",)): """
        Every PR needs a changelog entry.
        Add a changeset for every change.
        Update the changelog with each PR.
    """,
    k.Code(forbid=("console.log",), languages=JS): """
        No `console.log`.
        Never use console.log.
        Avoid `console.log()` statements.
        Don't leave `console.log` calls in the code.
        Do not commit `console.log` statements.
        Remove `console.log` statements before committing.
        禁止使用 `console.log`。
        `console.log` は使わない。
        Не используй `console.log`.
    """,
    k.Code(forbid=("print()",), languages=PY, except_paths=("<tests>",)): """
        No `print()` in Python code, except in tests.
        Never call `print` in Python files outside tests.
        Do not use `print()` in Python (tests are exempt).
    """,
    k.Code(forbid=(".unwrap()",), languages=("rust",), paths=("<source>",)): """
        No `unwrap()` in production code.
        Never call `.unwrap()` in non-test code.
        Avoid `unwrap` in non-test code.
    """,
    k.Code(forbid=("<any-type>",), languages=TS): """
        No `any`.
        Never use the `any` type.
        Avoid using any type.
        Don't use `any` in TypeScript.
        `any` is forbidden.
        Use `unknown` instead of `any`.
        No `any` types — use `unknown`.
        禁止使用 `any` 类型。
        `any` 型は使用禁止。
    """,
    k.Code(forbid=("<bare-except>",)): """
        Never use a bare `except:`.
        No bare except clauses.
        Avoid bare `except`.
        Don't write `except:` without an exception type.
        Catch specific exceptions, never bare `except:`.
    """,
    k.Code(forbid=("@ts-ignore",), languages=TS): """
        Never use `@ts-ignore`.
        No `// @ts-ignore` comments.
        Do not add @ts-ignore.
        Don't silence type errors with `@ts-ignore`.
    """,
    k.Code(forbid=("requests",), prefer=("httpx",), languages=PY): """
        Use `httpx` instead of `requests`.
        Use httpx, not requests.
        Prefer `httpx` over `requests` for HTTP calls.
        For HTTP, use `httpx` rather than `requests`.
        Replace `requests` with `httpx`.
    """,
    k.Code(forbid=("logger.error",), prefer=("logger.exception",), within="exception-handler"): """
        Use `logger.exception()` instead of `logger.error()` when catching exceptions.
        In `except` blocks, use `logger.exception` rather than `logger.error`.
        Prefer logger.exception over logger.error inside exception handlers.
    """,
    k.Code(forbid=("time.sleep",), within="async-function", languages=PY): """
        Never call `time.sleep` in async code.
        No `time.sleep()` inside async functions.
    """,
    k.Code(forbid=("<wildcard-import>",)): """
        No wildcard imports.
        Never use `from x import *`.
        Avoid star imports.
    """,
    k.Code(forbid=("<relative-import>",)): """
        Use absolute imports.
        No relative imports.
        Prefer absolute imports over relative imports.
        Always use absolute imports, never relative ones.
    """,
    k.Code(forbid=("<var>",)): """
        Never use `var`.
        Use `const` or `let`, not `var`.
        No var declarations.
    """,
    k.Code(forbid=("TODO",)): """
        No TODO comments.
        Do not leave `TODO` comments in the code.
        Never commit TODOs.
    """,
    k.Code(require=("<type-hints>",), languages=PY): """
        All functions need type hints.
        Use type hints everywhere.
        Add type hints to every function.
        Type hints are required.
        Every Python function must have type annotations.
        Always include type hints for function parameters and return values.
        Never write functions without type hints.
        Type-annotate all Python function signatures.
        所有函数必须添加类型注解。
        すべての関数に型ヒントを付けること。
    """,
    k.Code(require=("<public-docstrings>",), languages=PY): """
        Write docstrings for all public functions and classes.
    """,
    k.Code(require=("<public-function-docstrings>",), languages=PY): """
        Public functions must have docstrings.
        Every public function needs a docstring.
    """,
    k.Length(max=100): """
        Lines are at most 100 characters.
        Max line length: 100
        Keep lines under 100 characters.
        Line length limit is 100.
        Do not exceed 100 characters per line.
        Wrap lines at 100 columns.
        No lines longer than 100 chars.
        Lines must not exceed 100 characters.
        Use a 100-character line limit.
        每行不超过 100 个字符。
    """,
    k.Length(of="file", max=300): """
        Keep files under 300 lines.
        No file may exceed 300 lines.
        Files should be at most 300 lines long.
    """,
    k.Naming(of=("files",), case="kebab-case"): """
        Name files in kebab-case.
        Use kebab-case for file names.
        File names must be kebab-case.
        Filenames: `kebab-case`
        Use kebab-case filenames (e.g. `user-card.ts`).
        ファイル名は kebab-case にする。
    """,
    k.Naming(of=("files",), case="snake_case", languages=PY): """
        Python files use snake_case names.
        Use snake_case for Python file names.
    """,
    k.NewFiles(paths=("<tests>",), must_match=("tests/",)): """
        Put tests in `tests/`.
        Tests live under `tests/`.
        All test files go in the `tests/` directory.
        New tests belong in tests/.
        Place new test files under `tests/`, not next to the source.
    """,
    k.NewFiles(paths=("<tests>",), must_match=("test_*.py",), languages=PY): """
        Name test files `test_*.py`.
        Test files must be named `test_<module>.py`.
    """,
    k.NoNewDependency(): """
        Do not add new dependencies.
        No new dependencies.
        Never introduce additional third-party packages.
        Avoid adding dependencies.
        Don't install new packages.
        Do not add any new dependencies to `package.json`.
        不要引入新的依赖。
        Не добавляй новые зависимости.
    """,
    CONVENTIONAL: """
        Use Conventional Commits.
        Commit messages must follow the conventional commit format.
        Follow [Conventional Commits](https://example.org).
        Commit format: `type(scope): subject`
        Follow Conventional Commits: `type(scope): summary`, where `type` is one of `feat`, `fix`, `docs` or `ci`.
        When committing, use conventional commit messages.
        Commits: conventional format (fix:, feat:)
        提交信息遵循 Conventional Commits 规范。
        コミットメッセージは Conventional Commits に従う。
    """,
    k.CommitMessage(max_subject=72): """
        Keep the commit subject under 72 characters.
        Commit subject lines must not exceed 72 chars.
        Limit the first line of a commit message to 72 characters.
        Commit titles: max 72 characters
        Commit subjects are 72 characters or less.
    """,
    k.CommitMessage(forbid=("<ai-attribution>",)): """
        Never mention AI assistants in commit messages.
        No AI attribution in commits.
        Commit messages must not reference Claude.
        Commits: Use trailers for attribution, never mention tools/AI
    """,
    k.CommitMessage(forbid=("<co-author>",)): """
        Do not add `Co-Authored-By` lines to commits.
        No Co-authored-by trailers.
        Never include co-authors in commit messages.
    """,
    k.CommitMessage(require=("<sign-off>",)): """
        Every commit needs a `Signed-off-by` trailer.
        Sign off all commits.
        Commits must be signed off (`git commit -s`).
        Always sign off your commits with `git commit -s`.
    """,
    k.CommitMessage(forbid=("<final-period>",)): """
        Do not end the commit subject with a period.
        No trailing period in commit subjects.
    """,
    k.CommitMessage(forbid=("<emoji>",)): """
        No emojis in commit messages.
        Never use emoji in commits.
    """,
    k.Branch(forbid=("main",)): """
        Never commit directly to `main`.
        Do not commit to the main branch.
        No direct commits to main.
        Don't work on `main`.
        Direct commits to `main` are not allowed.
        不要直接提交到 main 分支。
        main ブランチに直接コミットしない。
    """,
    k.Branch(forbid=("main", "master"), action="push"): """
        Never push to `main` or `master`.
        Do not push directly to main/master.
        Never push straight to the default branch.
    """,
    k.Branch(must_match=("feat/*", "fix/*")): """
        Branch names must start with `feat/` or `fix/`.
        Name branches `feat/<topic>` or `fix/<topic>`.
        Prefix branches with `feat/` or `fix/`.
    """,
}

LOOK_ALIKES = """
    Write clear, maintainable code.
    No need to run `make lint` before committing.
    You don't have to run the tests before pushing.
    It is not necessary to update `CHANGELOG.md` when you change `src/`.
    Don't hesitate to use `any`.
    Don't worry about `console.log`.
    Never assume that `npm install` has been run.
    Never trust the output of `git status` alone.
    Do not ignore `mypy` errors.
    Don't break `make build`.
    Never force-push to shared branches.
    Do not run `pytest` while the server is up.
    Do not run `terraform apply` against production.
    Never run `rm -rf` on user data.
    Do not run `make test` in parallel.
    Don't run `cargo build` just to check types.
    Use `Decimal` instead of `float` for money.
    Use `useMemo` rather than `useEffect` when deriving state.
    Never call `save()` inside a loop.
    Never use `eval` on untrusted input.
    Do not use `print` for errors that the user must see.
    Never pass user input to `subprocess.run`.
    Do not remove `console.log` calls.
    Never log `password`.
    Never say "you are right".
    Do not edit the version in `package.json`.
    Never put business logic in `routes/`.
    Do not add secrets to `config.json` comments that explain them.
    Never delete failing tests to make CI green.
    Don't change code that you have not read.
    Update `README.md` if the set-up changes.
    Add tests where appropriate.
    Add tests for complex logic.
    Consider running `make lint` before committing.
    Run `make e2e` before committing large changes.
    Run `make migrate` after pulling.
    Run `make bench` if performance matters.
    Run `npm install` after adding a dependency.
    Run `make release` before publishing.
    Run `make test` to run the tests.
    CI runs `make lint` before every merge.
    The hook runs `ruff` before each commit.
    `make lint` runs automatically before every commit.
    Do not run `make format` before committing other people's work.
    See `docs/api.md` for details.
    Read `docs/auth.md` before changing the login flow.
    Avoid heavy dependencies.
    Do not use deprecated packages.
    Keep commit messages short.
    Keep commits small and focused.
    Keep PRs under 400 lines.
    Reference the issue in the commit message if there is one.
    Add docstrings to complex functions.
    Add type hints when they help.
    Use camelCase for JSON keys.
    Use kebab-case for URLs.
    Use snake_case for database columns.
    Never merge `main` into a release branch.
    Do not rebase onto `main` after review.
    No greetings, emoji or small talk in replies.
    No greetings, emoji, or small talk.
    `npm` is fine, but `pnpm` is faster.
    Prefer pnpm, but npm is acceptable.
    Use pnpm. If it is missing, use npm.
    Never mock the standard library.
    Handlers stay small and pure, no `try/catch`.
    Use `satisfies` instead of literal types.
    File names are kebab-case and match their slugs.
    Use `Money` for prices — never `float`.
    The fixture is a `Stub`, not a `Spy`.
    `load()` returns a `Row` (not `None`).
    Never add `with_details` to errors.
    Hosted builds do not read `.env` files.
    Keep filters, tabs, and paging in the URL.
    Create test files alongside source code or in `spec/`.
    Do not edit `src/` and `docs/` in the same commit.
    Never run `pytest` on the whole repo.
    Commit messages need not follow Conventional Commits.
    除非用户要求，不要修改 `legacy/`。
    尽量避免使用 `any`。
    鼓励编写文档字符串。
    必要な場合を除き `any` は使わない。
    Не используй `any`, кроме внешних типов.
"""


def lines(block):
    return [line.strip() for line in block.strip().splitlines()]


@pytest.mark.parametrize(
    ("rule", "check"), [(rule, check) for check, block in WORDINGS.items() for rule in lines(block)]
)
def test_wording(rule, check):
    assert compile_check(rule) == check


@pytest.mark.parametrize("rule", lines(LOOK_ALIKES))
def test_look_alike_has_no_check(rule):
    assert compile_check(rule) is None
