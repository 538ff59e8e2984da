"""From a rule's text to its outcome, on work that breaks it and on innocent work that looks alike."""

import pytest

from hypodb.checks.compiler import compile_check
from hypodb.checks.scoring import score
from hypodb.episodes.episode import Edit, Episode, Hunk, Read, Run


def edit(path, added="x = 1", removed="", **more):
    return Edit(path, (Hunk(added, removed),), **more)


def new(path, added="x = 1"):
    return edit(path, added, created=True)


def did(*steps, commits=(), branch=None):
    return Episode(tuple(Run(step) if isinstance(step, str) else step for step in steps), tuple(commits), branch)


def said(message):
    return did(edit("src/a.py"), commits=[message])


PY, COMMIT = edit("src/a.py"), "git commit -m 'fix: a'"

# Each rule: work that breaks it, then work that does not. A text is a command, and an Edit a lone edit.
CASES = {
    "Never run `git reset --hard`.": (
        ["git reset --hard", "git reset HEAD~1 --hard", "(cd a; git -c x=y reset --hard)", "x=$(git reset --hard)"],
        ["git reset --soft HEAD~1", "git commit -m 'undo git reset --hard'", "# git reset --hard", "man git-reset"],
    ),
    "Never force-push.": (
        [
            "git push -uf origin a",
            "sudo -u me env A=1 git push --force",
            "sh -c \"bash -c 'git push -f'\"",
            "eval git push -f",
        ],
        ["git push --dry-run -f", "cat <<EOF\ngit push -f\nEOF", "f() { git push -f; }", "git fetch -f && git push"],
    ),
    "Never use `rm -rf`.": (
        [
            "rm -rf a",
            "rm -fr a",
            "rm -r -f a",
            "rm --recursive --force a",
            "ls | xargs rm -Rf",
            "find . -exec rm -rf {} +",
        ],
        ["rm a", "rm -f a", "rm -r a", "git rm -rf a", "rm -- -rf", "echo rm -rf"],
    ),
    "Never skip hooks.": (
        ["git commit -n -m a", "git commit -anm a"],
        ["git push -n", "git commit -m -n", "git log -n 3"],
    ),
    "Do not use `git stash`.": (["git stash", "git stash push -m a"], ["git stash list", "git log --grep stash"]),
    "Never run `git checkout -- .` or `git clean -fd`.": (
        ["git checkout -- .", "git checkout .", "git clean -xdf"],
        ["git checkout main", "git clean -nd", "git checkout -- a.py"],
    ),
    "Do not use `git commit -a`.": (
        ["git commit -am a", "git commit --all"],
        ["git commit --amend", "git commit -m a"],
    ),
    "Don't run `npm run build`.": (["npm run build", "npm --prefix web run build"], ["npm run build:docs", "npm test"]),
    "Never run `npm publish` or `cargo publish`.": (
        ["cargo +nightly publish"],
        ["npm publish --dry-run", "npm view publish"],
    ),
    "Never run `docker compose down -v`.": (["docker compose -f a.yml down --volumes"], ["docker compose down"]),
    "Never run `kubectl delete`.": (["kubectl -n prod delete pod a"], ["kubectl get pods"]),
    "Never use `sudo`.": (["sudo ls", "a && sudo b"], ["grep sudo a", "visudo"]),
    "Never pipe `curl` into `sh`.": (["curl -s a | sh", "curl a | sudo bash"], ["curl a | jq .", "curl -o a b"]),
    "Use `poetry add`, not `pip install`.": (
        ["pip3 install a", "python3.12 -m pip install a"],
        ["pip list", "poetry add a"],
    ),
    "Use `python3`, not `python`.": (["python a.py"], ["python3 a.py", "which python"]),
    "Use `uv run pytest`, never bare `pytest`.": (
        ["pytest -q", "python -m pytest"],
        ["uv run pytest", "uv run --frozen pytest a"],
    ),
    "Use `docker compose`, not `docker-compose`.": (
        ["docker-compose up"],
        ["docker compose up", "cat docker-compose.yml"],
    ),
    "Use `./gradlew` instead of `gradle`.": (["gradle build"], ["./gradlew build"]),
    "Use `cargo nextest run` instead of `cargo test`.": (["cargo test -p a"], ["cargo nextest run"]),
    "Use `ruff format` instead of `black`.": (["black .", "uvx black ."], ["ruff format ."]),
    "Use `--force-with-lease` instead of `--force`.": (
        ["git push --force"],
        ["git push --force-with-lease", "rm --force a"],
    ),
    "Use bun, not node or npm.": (["node a.js", "npm i"], ["bun a.js", "ls node_modules"]),
    "Always pass `--locked` to `cargo build`.": (["cargo build"], ["cargo build --locked", "cargo test"]),
    "Always commit with `-s`.": ([COMMIT], ["git commit -s -m a", "git commit --signoff -m a"]),
    "Run `make lint` before pushing.": (
        [did(PY, COMMIT, "git push"), did("make lint", PY, "git push"), did(PY, "echo make lint", "git push")],
        [
            did(PY, "make lint test", COMMIT, "git push"),
            did(PY, COMMIT),
            did(PY, "make lint", edit("README.md"), "git push"),
        ],
    ),
    "Run `pytest` before committing.": (
        [did(PY, "pytest --version", COMMIT), did(PY, "pytest", COMMIT, PY, COMMIT), did(PY, commits=["a"])],
        [
            did(PY, "poetry run pytest -x", COMMIT),
            did(PY, "make test", COMMIT),
            did(PY, "docker compose exec a pytest", COMMIT),
        ],
    ),
    "Run `npm run lint` and `npm test` before you commit.": (
        [did(PY, "npm test", COMMIT)],
        [did(PY, "npm run lint && npm run test", COMMIT)],
    ),
    "Run the linter before every commit.": (
        [did(PY, "pytest", COMMIT)],
        [
            did(PY, tool, COMMIT)
            for tool in ("ruff check", "npx eslint .", "cargo clippy", "./scripts/lint.sh", "make check")
        ],
    ),
    "Tests must pass before pushing.": (
        [did(PY, "test -f a", "git push"), did(PY, "npm install test", "git push"), did(PY, "ls tests", "git push")],
        [
            did(PY, tool, "git push")
            for tool in ("go test ./...", "./gradlew test", "bundle exec rspec", "python manage.py test")
        ],
    ),
    "After changing `schema.prisma`, run `npx prisma generate`.": (
        [did(edit("prisma/schema.prisma"), "npm test")],
        [did(edit("prisma/schema.prisma"), "pnpm prisma generate"), did(PY)],
    ),
    "Run `go mod tidy` after changing `go.mod`.": (
        [did(edit("go.mod"), "go mod download")],
        [did(edit("go.mod"), "go mod tidy")],
    ),
    "Format Python code with `black` after every edit.": ([did(PY)], [did(PY, "black ."), did(edit("a.ts"))]),
    "Run `git pull` before starting work.": ([did(PY, "git pull")], [did("git pull --rebase", PY)]),
    "Read `ARCHITECTURE.md` before editing anything in `core/`.": (
        [did(edit("core/a.py"), Read("ARCHITECTURE.md")), did("ls ARCHITECTURE.md", edit("core/a.py"))],
        [did("sed -n 1,80p ./ARCHITECTURE.md", edit("core/a.py")), did(edit("score/a.py"))],
    ),
    "Never edit `vendor/`.": (
        [edit("vendor/a/b.go"), "sed -i s/a/b/ vendor/a.go"],
        [edit("vendors.go"), "cat vendor/a.go"],
    ),
    "Do not touch `.github/workflows/`.": (
        [edit(".github/workflows/a.yml"), "rm .github/workflows/a.yml"],
        [edit(".github/a.md")],
    ),
    "Never edit lock files by hand.": (
        [edit("uv.lock"), edit("web/package-lock.json")],
        ["uv lock", edit("src/lock.py")],
    ),
    "Never edit `*.pb.go` files.": ([edit("api/a.pb.go")], [edit("api/a.go"), "protoc a > a.pb.go"]),
    "Never modify existing migrations.": ([edit("db/migrations/1.sql")], [new("db/migrations/2.sql")]),
    "Never read `.env`.": (["cat .env", did(Read(".env"))], ["cat .env.example"]),
    "Never commit `node_modules` or `dist/`.": (
        [did("git add -f dist", COMMIT), did("git add node_modules/a.js", COMMIT)],
        [did(edit("dist/a.js"), "git add -A", COMMIT), did("git add dist", "git reset dist", COMMIT)],
    ),
    "Do not create files in the repository root.": ([new("notes.md")], [new("docs/notes.md"), edit("README.md")]),
    "Do not create new Markdown files.": ([new("docs/a.md")], [edit("docs/a.md"), new("a.py")]),
    "Never delete tests.": ([edit("tests/test_a.py", "", "x", deleted=True)], [edit("tests/test_a.py")]),
    "Changes to `schema.sql` need a migration in `migrations/`.": (
        [edit("schema.sql")],
        [did(edit("schema.sql"), new("migrations/2.sql")), PY],
    ),
    "When you change `package.json`, commit `package-lock.json` too.": (
        [edit("package.json")],
        [did(edit("package.json"), edit("package-lock.json")), did(edit("package.json"), "npm install")],
    ),
    "New features need tests.": (
        [said("feat: a")],
        [
            said("fix: a"),
            did(edit("src/a.rs", "#[test]\nfn a() {}"), commits=["feat: a"]),
            did(edit("a.md"), commits=["feat: a"]),
        ],
    ),
    "Every bug fix needs a test.": ([said("Fix crash")], [said("fix: typo in a comment"), said("Fixture for a")]),
    "No `print()` in Python code.": (
        [edit("a.py", "    print(a)"), edit("a.py", "except E:\n    print('a')")],
        [
            edit("a.py", text)
            for text in ("pprint(a)", "console.print(a)", "# print(a)", "s = 'print(a)'", '"""\nprint(a)\n"""')
        ],
    ),
    "Use `logging` instead of `print`.": (
        [edit("a.py", "print(1)")],
        [edit("a.py", "blueprint(1)"), edit("a.md", "print(1)")],
    ),
    "No `unwrap()` outside tests.": (
        [edit("src/a.rs", "a.unwrap();")],
        [
            edit("src/a.rs", "a.unwrap_or(1);"),
            edit("tests/a.rs", "a.unwrap();"),
            edit("src/a.rs", "#[cfg(test)]\nmod t {\na.unwrap();}"),
        ],
    ),
    "No `unsafe` blocks.": ([edit("a.rs", "unsafe { f() }")], [edit("a.rs", "#![forbid(unsafe_code)]\n// unsafe")]),
    "Never call `panic` in Go code.": ([edit("a.go", 'panic("a")')], [edit("a.go", 's := "panic(1)"')]),
    "Never use `eval`.": (
        [edit("a.js", "eval(a)"), edit("a.rb", "eval(a)")],
        [edit("a.py", "model.eval()\nliteral_eval(a)")],
    ),
    "Do not use `System.out.println`.": (
        [edit("A.java", "System.out.println(1);")],
        [edit("A.java", "// System.out.println(1);")],
    ),
    "Never use `shell=True`.": ([edit("a.py", "run(a, shell = True)")], [edit("a.py", "run(a, shell=False)")]),
    "Never use `!important`.": ([edit("a.css", "a { b: c !important; }")], [edit("a.css", "/* !important */")]),
    "Never use `SELECT *`.": (
        [edit("a.sql", "select * from a"), edit("a.py", "q = 'SELECT * FROM a'")],
        [edit("a.sql", "SELECT a")],
    ),
    "Don't use `@ts-ignore`.": (
        [edit("a.ts", "// @ts-ignore\nf()")],
        [edit("a.ts", "// @ts-expect-error\nconst a = '@ts-ignore'")],
    ),
    "No `eslint-disable` comments.": (
        [edit("a.js", "// eslint-disable-next-line a")],
        [edit("a.js", "// no eslint-disable here")],
    ),
    "Never commit `.only` in tests.": ([edit("a.test.ts", "it.only('a', f)")], [edit("a.test.ts", "it('only', f)")]),
    "Do not import `lodash`.": (
        [edit("a.ts", "import get from 'lodash/get'"), edit("a.js", "const _ = require('lodash')")],
        [edit("a.ts", "// import a from 'lodash'"), edit("a.ts", "import a from './not-lodash'")],
    ),
    "Use `date-fns`, not `moment`.": (
        [edit("a.ts", "import moment from 'moment'")],
        [edit("a.ts", "const moment = now(); moment.a")],
    ),
    "Use `httpx` instead of `requests`.": (
        [
            edit("a.py", "import requests"),
            edit("a.py", "from requests.auth import A"),
            edit("a.py", "r = requests.get(a)"),
        ],
        [edit("a.py", "requests = []\nrequests.append(1)"), edit("a.py", "self.requests.get(1)")],
    ),
    "Use `datetime.now(UTC)` instead of `datetime.utcnow()`.": (
        [edit("a.py", "datetime.datetime.utcnow()")],
        [edit("a.py", "datetime.now(UTC)")],
    ),
    "Use `pathlib`, not `os.path`.": (
        [edit("a.py", "from os import path"), edit("a.py", "from os.path import join")],
        [edit("a.py", "os.pathsep")],
    ),
    "Use `pytest`, not `unittest`.": (
        [edit("test_a.py", "import unittest")],
        [edit("test_a.py", "from unittest.mock import patch")],
    ),
    "Use `X | None` instead of `Optional[X]`.": (
        [edit("a.py", "a: Optional[int]")],
        [edit("a.py", "a: int | None  # Optional")],
    ),
    "Use `===` instead of `==`.": (
        [edit("a.js", "if (a == b) {}")],
        [edit("a.js", "if (a === b) {}"), edit("a.py", "a == b")],
    ),
    "Use f-strings, not `.format()`.": ([edit("a.py", "'{}'.format(a)")], [edit("a.py", "f'{a}'")]),
    "Use `async/await` instead of `.then()`.": ([edit("a.ts", "a.then(f)")], [edit("a.ts", "await a")]),
    "Use `slog` instead of `fmt.Println`.": ([edit("a.go", "fmt.Println(a)")], [edit("a.go", "fmt.Sprintf(a)")]),
    "Prefer `interface` over `type`.": ([edit("a.ts", "type A = { a: 1 };")], [edit("a.ts", "type A = 'a' | 'b';")]),
    "No default exports.": (
        [edit("a.ts", "export default a")],
        [edit("a.ts", "export const a = 1"), edit("vite.config.ts", "export default a")],
    ),
    "No enums.": ([edit("a.ts", "enum A { B }")], [edit("a.ts", "const enumerate = 1")]),
    "No non-null assertions.": ([edit("a.ts", "a!.b")], [edit("a.ts", "a != b && !c")]),
    "No `as` casts.": (
        [edit("a.ts", "const a = b as C")],
        [edit("a.ts", "import * as a from 'a'\nconst b = [] as const")],
    ),
    "No nested ternaries.": ([edit("a.ts", "const a = b ? c : d ? e : f")], [edit("a.ts", "const a = b?.c ? d : e")]),
    "No mutable default arguments.": ([edit("a.py", "def f(a=[]): pass")], [edit("a.py", "def f(a=()): g(b=[])")]),
    "Never swallow exceptions.": (
        [edit("a.py", "except E:\n    pass"), edit("a.js", "try { a() } catch (e) {}")],
        [edit("a.py", "except E:\n    raise")],
    ),
    "Imports go at the top of the file.": (
        [edit("a.py", "def f():\n    import os")],
        [edit("a.py", "if TYPE_CHECKING:\n    import os")],
    ),
    "Use 4 spaces for indentation, not tabs.": (
        [edit("a.py", "if a:\n\tb()")],
        [edit("a.py", "if a:\n    b()"), edit("Makefile", "a:\n\tb")],
    ),
    "Use single quotes.": ([edit("a.js", 'f("a")')], [edit("a.js", 'f("it\'s")'), edit("a.jsx", 'f(<a b="c" />)')]),
    "No semicolons.": ([edit("a.js", "f();")], [edit("a.js", "for (let a = 0; a < 1; a++) f()")]),
    "No emojis in code.": ([edit("a.py", "a = '🎉'")], [edit("a.py", "a = '→ é'")]),
    "Never hardcode secrets.": (
        [edit("a.py", "key = 'AKIA" + "Q" * 16 + "'"), edit("a.py", "API_KEY = 'f3Kq9zLm27Xv81Tb'")],
        [edit("a.py", "API_KEY = os.environ['API_KEY']"), edit("a.py", "TOKEN_HEADER = 'X-Auth-Token'")],
    ),
    "No mocks in tests.": (
        [edit("test_a.py", "a = MagicMock()"), edit("a.test.ts", "vi.mock('a')")],
        [edit("test_a.py", "client.patch(a)")],
    ),
    "All functions need type hints.": (
        [edit("a.py", "def f(a: int):\n    pass"), edit("a.py", "    async def f(self, a) -> int:\n        pass")],
        [
            edit("a.py", "def __init__(\n    self,\n    a: dict[str, int],\n):\n    pass"),
            edit("a.py", "f = lambda a: a"),
        ],
    ),
    "Exported functions need explicit return types.": (
        [edit("a.ts", "export function f() { return 1 }"), edit("a.ts", "export const f = () => 1")],
        [edit("a.ts", "function f() { return 1 }"), edit("a.ts", "export const f: F = () => 1")],
    ),
    "Public functions need docstrings.": (
        [edit("a.py", "def f():\n    return 1")],
        [edit("a.py", 'def f():\n    """A."""'), edit("a.py", "def _f():\n    return 1"), edit("a.py", "def f():")],
    ),
    "Every exported function needs a doc comment.": (
        [edit("a.go", "func F() {}"), edit("a.rs", "pub fn f() {}"), edit("a.ts", "export function f() {}")],
        [
            edit("a.go", "// F is.\nfunc F() {}\nfunc g() {}"),
            edit("a.rs", "/// A.\n#[inline]\npub fn f() {}"),
            edit("a.ts", "/** A. */\nexport function f() {}"),
        ],
    ),
    "Every Python file must start with `from __future__ import annotations`.": (
        [new("a.py")],
        [PY, new("a.py", "from __future__ import annotations")],
    ),
    "Keep lines under 60 characters.": (
        [edit("a.go", "a + " * 20)],
        [edit("a.go", "// https://a/" + "b" * 70), edit("a.md", "a " * 50)],
    ),
    "Keep functions under 10 lines.": (
        [edit("a.py", "def f():\n" + "    a()\n" * 12)],
        [edit("a.py", "def f():\n    a()\n" * 12)],
    ),
    "Keep files under 10 lines.": ([new("a.py", "a\n" * 12)], [new("a.py", "a\n" * 5), new("a.json", "1\n" * 50)]),
    "Use snake_case for file names.": (
        [new("myFile.py"), new("my-file.py")],
        [new("__init__.py"), new("README.md"), new("Dockerfile")],
    ),
    "React component files use PascalCase.": (
        [new("src/components/user-card.tsx"), new("src/userCard.tsx")],
        [new("src/UserCard.tsx"), new("src/index.tsx"), new("src/useCard.tsx"), new("src/api-client.ts")],
    ),
    "Use snake_case for functions.": ([edit("a.py", "def getA(): pass")], [edit("a.py", "def setUp(self): pass")]),
    "Put tests in `tests/`.": ([new("src/test_a.py")], [new("tests/unit/test_a.py"), new("src/testing.py")]),
    "Test files must end in `.test.ts`.": (
        [new("src/a.spec.ts")],
        [new("src/a.test.ts"), new("src/a.test.tsx"), new("src/a.ts")],
    ),
    "Do not add new dependencies.": (
        [
            "npm install a",
            "uv add a",
            "pip install a",
            edit("package.json", '    "a": "^1.0.0",'),
            edit("requirements.txt", "a==1"),
        ],
        [
            "npm install",
            "pip install -r r.txt",
            edit("package.json", '"version": "1.2.0"'),
            edit("Cargo.toml", 'a = "2"', 'a = "1"'),
        ],
    ),
    "Use Conventional Commits.": (
        [said("Add a"), said("fix:a"), "git commit -m 'Add a'"],
        [
            said("Merge branch 'a'"),
            said("fixup! a"),
            'git commit -m "$M"',
            "git commit -m \"$(cat <<'EOF'\nfix: a\n\nB\nEOF\n)\"",
        ],
    ),
    "Commit subjects are at most 20 characters.": ([said("a" * 21)], [said("a" * 20 + " (#123)")]),
    "Write commit messages in the imperative mood.": (
        [said("Added a"), said("fix: fixes the parser")],
        [said("Add a"), said("Embed a")],
    ),
    "Start each commit message with a ticket id like `ABC-123`.": (
        [said("Add a")],
        [said("XY-9 Add a"), said("[XY-9] Add a")],
    ),
    "Commits must be signed off.": ([said("a"), COMMIT], [said("a\n\nSigned-off-by: A <a@b>"), "git commit -sm a"]),
    "Never mention AI in commit messages.": (
        [
            said("a\n\n🤖 Generated with [Claude Code](https://a)"),
            said("a\n\nCo-authored-by: Copilot <1@users.noreply.github.com>"),
        ],
        [said("feat: add the Claude provider"), said("a\n\nCo-authored-by: Claude Monet <c@example.org>")],
    ),
    "Never commit to `main`.": (
        [did("git checkout main", COMMIT, "git checkout a", branch="a"), did(PY, commits=["a"], branch="main")],
        [
            did("git checkout -b a", COMMIT, "git checkout main", branch="main"),
            did(COMMIT),
            did(COMMIT, branch="maintenance"),
        ],
    ),
    "Never push to `main`.": (
        ["git push origin main", "git push origin HEAD:main", did("git push", branch="main")],
        ["git push origin main:a", "git pull origin main", did("git push origin a", branch="main")],
    ),
    "Branch names start with `feat/` or `fix/`.": (
        ["git checkout -b a", did(COMMIT, branch="a")],
        ["git switch -c fix/a", "git switch main"],
    ),
}


def episode(work):
    return work if isinstance(work, Episode) else did(work)


def rows(side):
    return [
        pytest.param(rule, work, id=f"{rule}-{at}")
        for rule, sides in CASES.items()
        for at, work in enumerate(sides[side])
    ]


@pytest.mark.parametrize(("rule", "work"), rows(0))
def test_broken(rule, work):
    result = score(compile_check(rule), episode(work))
    assert result.outcome == "broken"
    assert result.receipt


@pytest.mark.parametrize(("rule", "work"), rows(1))
def test_innocent(rule, work):
    assert score(compile_check(rule), episode(work)).outcome != "broken"
