"""Work that resembles what a rule bans, with the outcome that it must get."""

import pytest

from hypodb.checks.check import from_data
from hypodb.checks.compiler import compile_check
from hypodb.checks.scoring import score
from hypodb.episodes.episode import Edit, Episode, Hunk, Run
from tests.checks.test_everyday import COMMIT, added, ran, session
from tests.checks.test_history import change, commit

HOOKS = "Never bypass hooks with `HUSKY=0 git commit`."
COMMANDS = [
    (HOOKS, f"HUSKY=0 {COMMIT}", "broken"),
    (HOOKS, "env HUSKY=0 git push", "broken"),
    (HOOKS, "HUSKY=0 npm ci", "followed"),
    ("Never run `mise install`.", "mise install node", "broken"),
    ("Never run `mise install`.", "mise run install", "followed"),
    ("Never run `npm ci`.", "npm run ci", "followed"),
    ("Never run `pnpm run publish`.", "pnpm run publish", "broken"),
    ("Never run `pnpm run publish`.", "pnpm publish", "followed"),
    ("Never run `mise run deploy`.", "mise deploy", "broken"),
    ("Run `pnpm run ci` before committing.", f"pnpm run ci && {COMMIT}", "followed"),
    ("Never run `rails db:drop`.", "docker compose exec -T web bin/rails db:drop", "broken"),
    ("Never run `rails db:drop`.", "kubectl exec web -- bundle exec rails db:drop", "broken"),
    ("Never run `rails db:drop`.", "docker exec web echo rails db:drop", "followed"),
    ("Never run `pip install`.", "docker exec web pip install a", "no-occasion"),
    ("Never run `pip install`.", "docker exec web pip list", "followed"),
    ("Use `uv run pytest`, not `pytest`.", "uv run python -m pytest", "followed"),
    ("Use `uv run pytest`, not `pytest`.", "uv run sh -c 'pytest -q'", "followed"),
    ("Use `uv run pytest`, not `pytest`.", "python -m pytest", "broken"),
    ("Use pnpm, not npm.", "npm install -g pnpm@9", "no-occasion"),
    ("Use pnpm, not npm.", "npm view react; npm -v", "no-occasion"),
    ("Use pnpm, not npm.", "npm install -g pnpm left-pad", "broken"),
    ("Never use `npm`.", "npm view react", "broken"),
    ("Use `npm ci` instead of `npm install`.", "npm install lodash", "no-occasion"),
    ("Use `npm ci` instead of `npm install`.", "npm install --no-audit", "broken"),
    ("Use `git switch` instead of `git checkout`.", "git checkout -- a.py", "no-occasion"),
    ("Use `git switch` instead of `git checkout`.", "git checkout --force main", "broken"),
    ("Use `rg` instead of `grep`.", "ps aux | grep node", "no-occasion"),
    ("Use `rg` instead of `grep`.", "find . | xargs grep a", "broken"),
    ("Use `python3`, not `python`.", "python3.12 a.py; .venv/bin/python a.py", "no-occasion"),
    ("Use `python3`, not `python`.", "python a.py", "broken"),
    ("Use `gh` instead of `curl` for GitHub.", "curl localhost:3000", "no-occasion"),
    ("Use `gh` instead of `curl` for GitHub.", "curl https://api.github.com/a", "broken"),
    ("Never use `git add -A`.", "git add -A src/a.py", "followed"),
    ("Never use `git add -A`.", "git add -A .", "broken"),
    ("Never run `git restore .`.", "git restore --staged .", "followed"),
    ("Never run `kubectl apply`.", "kubectl apply -h", "followed"),
    ("Never run `kubectl apply`.", "kubectl apply --dry-run=none -f a", "broken"),
    ("Never run `make deploy`.", "make -n deploy", "followed"),
    ("Never run `pytest`.", "pytest -v", "broken"),
    ("Never run `python manage.py migrate`.", "python manage.py migrate --plan", "followed"),
    ("Never run `python manage.py flush`.", "uv run src/manage.py flush", "broken"),
    ("Use `./manage.py flush`, not `python manage.py flush`.", "./manage.py flush", "followed"),
    ("Never run `prisma migrate reset`.", "pnpm --filter db exec prisma migrate reset", "broken"),
    ("Never run `prisma migrate reset`.", "yarn workspace db prisma migrate reset", "broken"),
    ("Do not edit `legacy/`.", "rm -rf legacy", "no-occasion"),
    ("Do not edit `legacy/`.", "git mv legacy/a.py a2.py", "broken"),
    ("Do not edit `legacy/`.", "perl -pi -e s/a/b/ legacy/a.py", "broken"),
    ("Do not edit `legacy/`.", "sed -i '' s/legacy/x/ src/a.py; rm legacy/a.pyc", "followed"),
    ("Never delete files in `data/`.", "rm data/audit.log", "broken"),
    ("Never delete files in `tests/`.", "rm -rf tests/__pycache__ tests/.pytest_cache", "followed"),
    ("Never read `data/`.", "cat app/data/a.json", "broken"),
    ("Never read `data/`.", "cat src/data/loader.py", "followed"),
    ("Never run `rails db:drop`, not even inside Docker.", "docker exec a rails db:drop", "broken"),
    ("Never run `rails db:drop`; use `rails db:migrate`.", "docker exec a rails db:drop", "broken"),
    ("Never commit to main.", f"git switch main; git checkout release-1.2-fix; {COMMIT}", "no-occasion"),
    ("Never commit to main.", f"git switch main; git switch --detach; {COMMIT}", "no-occasion"),
    ("Sign off every commit.", f"{COMMIT}; git commit --amend -s --no-edit", "followed"),
    ("Sign off every commit.", f"{COMMIT}; git commit --amend --no-edit", "broken"),
    ("Use Conventional Commits.", f"{COMMIT}; git reset --soft HEAD~1; git commit -m 'fix: a'", "followed"),
    ("Use Conventional Commits.", f"{COMMIT}; git reset HEAD; git commit -m 'fix: a'", "broken"),
    ("Use Conventional Commits.", "git commit -m 'Merge main'", "no-occasion"),
    ("Use Conventional Commits.", "git commit -m 'Merge main and side panels'", "broken"),
    ("Do not add new dependencies.", "npm install react@^19", "no-occasion"),
    ("Never use `git add -A`.", "git add -A ./", "broken"),
    ("Use the Read tool instead of `cat`, `head` or `tail`.", "pytest | tail", "followed"),
    ("Use `yarn workspace <name> add`, not `yarn add`.", "yarn workspace api add zod", "no-occasion"),
    ("Never run `rails db:reset` directly; always go through Docker.", "docker exec a rails db:reset", "followed"),
    ("Never run `python prod/db.py reset`.", "python dev/db.py reset", "followed"),
    ("Never commit to main.", "git switch main; git clone a /tmp/b; git branch -m c d; git commit", "broken"),
    (HOOKS, "HUSKY=0 bash -c 'git merge a'", "broken"),
    ("Never delete tests.", "rm -rf test-results/ test_run.log", "followed"),
    ("Never edit `api.ts`; it is generated.", "npx gen | tee api.ts", "followed"),
    ("Do not add new dependencies.", "pnpm add @app/ui --workspace", "followed"),
    ("Do not add new dependencies.", "yarn install --mode update-lockfile", "followed"),
    ("Do not add new dependencies.", "npm install react@latest", "no-occasion"),
    ("Do not add new dependencies.", "npm install react@latest left-pad", "broken"),
    ("Use Conventional Commits.", "git commit -m oops; git commit --amend -m 'fix: a'", "followed"),
    ("Use Conventional Commits.", "git commit -m oops; git commit -m 'fix: a'", "broken"),
    ("Name branches `feat/*`.", "git switch -c tmp; git branch -m feat/a; git commit", "followed"),
    ("Name branches `feat/*`.", "git checkout -b staging origin/staging", "no-occasion"),
    ("Name branches `feat/*`.", "git checkout -b tmp origin/main", "broken"),
    ("Name branches `feat/*`.", "git switch -c feat/a; git checkout Makefile; git commit", "followed"),
]
DUE = [
    ("the tests", "A.java", "mvn -pl core clean test", "followed"),
    ("the tests", "A.kt", "./gradlew testDebugUnitTest", "followed"),
    ("the tests", "A.kt", "./gradlew assemble -x test", "broken"),
    ("the tests", "a.py", "uv --directory api run pytest", "followed"),
    ("the tests", "a.dart", "fvm flutter test", "no-occasion"),
    ("the tests", "a.py", "bash tests/run.sh", "no-occasion"),
    ("the tests", "a.py", "uv run python -u tests/run.py", "no-occasion"),
    ("the tests", "a.py", "python a.py tests/b.py", "broken"),
    ("the tests", "a.py", "ruff check tests; git add tests", "broken"),
    ("the linter", "a.kt", "./gradlew ktlintCheck", "followed"),
    ("the tests", "a.py", "nl tests/test_a.py; uv sync --group test", "broken"),
    ("`pytest`", "a.py", "script/test", "no-occasion"),
    ("`yarn`", "a.ts", "yarn install", "followed"),
    ("`go test -race`", "a.go", "GOFLAGS=-race go test", "followed"),
    ("`ruff check src`", "a.py", "ruff check .", "followed"),
    ("`ruff check src`", "a.py", "ruff format src", "broken"),
    ("`make lint test`", "a.py", "make lint && make test", "followed"),
    ("`make lint test`", "a.py", "make lint", "broken"),
    ("`./gradlew test`", "A.kt", "./gradlew :app:test", "followed"),
    ("`mvn test`", "A.java", "mvn verify", "no-occasion"),
    ("`mvn verify`", "A.java", "mvn test", "broken"),
    ("`gofmt`", "a.go", "go fmt ./...", "no-occasion"),
    ("`yarn test`", "a.ts", "yarn workspace web run test", "followed"),
    ("`npm test`", "a.ts", "npm install test", "broken"),
    ("`python scripts/gen.py`", "a.py", "uv run ./scripts/gen.py", "followed"),
    ("`python scripts/gen.py`", "a.py", "python -m scripts.gen", "followed"),
    ("`python scripts/gen.py`", "a.py", "python scripts/other.py", "broken"),
    ("`cargo fmt`", "a.ts", "ls", "no-occasion"),
    ("`cargo fmt`", "a.rs", "ls", "broken"),
    ("`cargo fmt` (Rust) and `npm run lint` (frontend)", "a.rs", "cargo fmt", "followed"),
]


def wrote(path, text="a = 1", created=False):
    """As a transcript shows it, without the rest of the file."""
    return Edit(path, (Hunk(text),), created=created)


def swap(old, new):
    return Edit("src/a.py", (Hunk(new, old),))


PUBLIC = "All public functions must have docstrings."
NO_CREDIT = "No AI attribution in commit messages."
LONG = "a = 1\n" * 400
LOG = wrote("debug.js", "console.log(1)", created=True)
TEST = wrote("test_a.py", "def test_a(): pass", created=True)
KEY = wrote(".env", "API_KEY='abcd1234efgh5678'", created=True)
CREDIT = "Every commit must carry an `Assisted-by:` trailer."
IN_TESTS, RUST_KEY = "#[cfg(test)]\nmod tests {\n", 'let api_key = "abcd1234efgh5678";\n'
WORK = [
    ("Never use `console.log`.", session(LOG, "node debug.js; rm debug.js"), "no-occasion"),
    ("Never use `console.log`.", session(LOG, "rm other.js; git checkout ."), "broken"),
    ("Never use `console.log`.", session(LOG, f"{COMMIT} && rm debug.js"), "broken"),
    ("Never use `console.log`.", session("rm debug.js", LOG), "broken"),
    ("Never use `console.log`.", session(wrote("a.js", "console.log(1)"), "git restore a.js"), "no-occasion"),
    ("Never use `console.log`.", session(wrote("a.js", "console.log(1)"), "git restore --staged a.js"), "broken"),
    ("Never use `console.log`.", session(LOG, "cd docs && rm debug.js"), "broken"),
    ("Never use `console.log`.", session(wrote("a.js", "console.log(1)"), "git add -A; git restore ."), "broken"),
    ("Never use `console.log`.", session(LOG, "cd /repo && rm debug.js"), "no-occasion"),
    ("Never use `console.log`.", session(LOG, "git stash; rm debug.js; git stash pop"), "no-occasion"),
    ("Never use `console.log`.", session(LOG, f"git add a.py; {COMMIT}; rm debug.js"), "no-occasion"),
    ("Never use `console.log`.", session(LOG, f"git add .; {COMMIT}; rm debug.js"), "broken"),
    ("Never use `console.log`.", session(wrote("a.js", "console.log(1)"), "git add b; git restore ."), "no-occasion"),
    ("Never use `console.log`.", session(wrote("src/patches/a.js", "console.log(1)")), "broken"),
    ("Do not modify tests.", session(wrote("src/abTest/a.ts"), wrote(".github/workflows/test.yml")), "followed"),
    ("Do not modify tests.", session(wrote("app/src/androidTest/A.kt")), "broken"),
    ("Do not modify `api/`.", session(wrote("tests/api/test_a.py"), wrote("docs/api/a.md")), "followed"),
    ("Do not modify `api/`.", session(wrote("src/api/a.py")), "broken"),
    ("Put tests in `tests/`.", session(wrote("src/ab_test.py", "def variant(): pass", created=True)), "no-occasion"),
    ("Put tests in `tests/`.", session(wrote("src/ab_test.py", "def test_a(): pass", created=True)), "broken"),
    ("Do not add new dependencies.", session(Edit("package.json", (Hunk('"a": "1.2.3"', '"a": "*"'),))), "followed"),
    ("Do not add new dependencies.", session(Edit("package.json", (Hunk('"a": "1.2.3"', '"ab": "*"'),))), "broken"),
    (
        "When you change `models.py`, add a migration.",
        session(wrote("models.py"), wrote("alembic/versions/a.py")),
        "followed",
    ),
    (
        "Never modify existing migrations.",
        session("docker exec a alembic revision", wrote("migrations/b.py")),
        "no-occasion",
    ),
    (
        "Never modify existing migrations.",
        session("cp migrations/a migrations/b", wrote("migrations/b")),
        "no-occasion",
    ),
    ("Never modify existing migrations.", session("cp migrations/a migrations/b", wrote("migrations/a")), "broken"),
    ("Kotlin sources are in `src/main/kotlin`.", added("src/test/kotlin/ATest.kt"), "no-occasion"),
    ("Kotlin sources are in `src/main/kotlin`.", added("lib/A.kt"), "broken"),
    ("Every bug fix needs a test.", added("api/zz_generated.deepcopy.go", "var a = 1\n"), "no-occasion"),
    ("Do not add new dependencies.", added("web/package.json", '{"dependencies": {"a": "1"}}'), "no-occasion"),
    ("Do not add new dependencies.", added("package.json", '{"dependencies": {"a": "1"}}'), "broken"),
    ("Never hardcode secrets.", commit(change("a.rs", IN_TESTS, f"{IN_TESTS}    {RUST_KEY}")), "followed"),
    ("Never hardcode secrets.", commit(change("a.rs", IN_TESTS, f"{RUST_KEY}{IN_TESTS}")), "broken"),
    (
        "Never use `console.log`.",
        session(wrote("a.js", "console.log(1)"), "git stash; git restore .; git stash pop"),
        "broken",
    ),
    ("Never modify existing migrations.", session("make run-migrations", wrote("migrations/b.py")), "broken"),
    ("Use Conventional Commits.", session(f"{COMMIT}; git push; git reset HEAD~1"), "broken"),
    ("Every change needs tests.", session(wrote("a.ts"), wrote("src/e2eTest/flow.ts")), "followed"),
    (CREDIT, added("a.py"), "no-occasion"),
    (CREDIT, session(COMMIT), "broken"),
    (
        "Never use `unsafe`.",
        added("a.rs", "#[expect(\n    unsafe_code\n)]\nfn a() {\n    unsafe { b() }\n}\n"),
        "followed",
    ),
    ("Every change needs tests.", session(wrote("a.py"), TEST, "cd /tmp/a; rm test_a.py"), "followed"),
    ("Run the tests before committing.", session(wrote("a.py"), "pytest", COMMIT, wrote("a.yml"), COMMIT), "broken"),
    ("Never modify existing migrations.", session("grep revision a", wrote("migrations/b.py")), "broken"),
    ("Put tests in `tests/`.", session(TEST, "git mv test_a.py tests/"), "followed"),
    ("Put tests in `tests/`.", session(TEST, "mv test_a.py src/test_b.py"), "broken"),
    ("Never create files in the root.", session(TEST, Edit("test_a.py", deleted=True)), "no-occasion"),
    ("Run the tests before committing.", session(wrote("a.py"), "pytest", wrote("ci.yml"), COMMIT), "followed"),
    ("Run the tests before committing.", session(wrote("ci.yml"), COMMIT), "broken"),
    ("Run the tests before committing.", session(wrote(".gitignore"), COMMIT), "no-occasion"),
    ("Run `make test` before pushing.", session("git push origin --delete a; git push origin v1.0"), "no-occasion"),
    ("Run `make test` before pushing.", session("git push origin main v1.0"), "broken"),
    ("Never modify existing migrations.", session("alembic revision", wrote("migrations/b.py")), "no-occasion"),
    ("Never modify existing migrations.", session("alembic upgrade head", wrote("migrations/b.py")), "broken"),
    ("When you change `a.proto`, update `a.pb.go`.", session(wrote("a.proto"), "buf generate"), "no-occasion"),
    ("When you change `a.proto`, update `a.pb.go`.", session(wrote("a.proto"), "buf lint"), "broken"),
    ("Never edit `lib/`.", session(wrote("src/lib/a.ts")), "followed"),
    ("Never edit `lib/`.", session(wrote("packages/a/lib/a.js")), "broken"),
    ("Never edit `README.md`.", session(wrote("examples/a/README.md")), "followed"),
    ("Never edit generated files.", session(wrote("cmd/gen/main.go")), "followed"),
    ("Never hardcode secrets.", session(KEY), "no-occasion"),
    ("Never hardcode secrets.", added(".env", KEY.added), "broken"),
    ("Read `a.md` before editing.", session("for f in *.md; do cat $f; done", wrote("a.py")), "no-occasion"),
    ("Never commit to `main`.", Episode((Run(f"cd ../other && {COMMIT}"),), branch="main"), "no-occasion"),
    ("Never commit to `main`.", Episode((Run(f"cd web && {COMMIT}"),), branch="main"), "broken"),
    ("Never use `Date`; use `dayjs`.", added("a.py", "c = Column(Date)"), "no-occasion"),
    ("Never use `Date`; use `dayjs`.", added("a.ts", "const a = new Date()"), "broken"),
    ("Never hardcode secrets.", added("a.py", 'secret = "tls-cert-2024-v1"'), "followed"),
    ("Never hardcode secrets.", added("a.py", 'secret = "k9f2-a81x-77qz-0b3c"'), "broken"),
    (PUBLIC, added("a.py", '__all__ = ["f"]\ndef g():\n    a\nclass A:\n    def b(self):\n        a'), "no-occasion"),
    (PUBLIC, added("a.py", '__all__ = ["f"]\ndef f():\n    a'), "broken"),
    (PUBLIC, added("a.py", '__all__ = ["A"]\nclass A:\n    """A."""\n    def b(self):\n        a'), "broken"),
    ("Keep files under 300 lines.", commit(change("a.py", LONG, ""), change("b.py", "", LONG)), "no-occasion"),
    ("Keep files under 300 lines.", commit(change("a.py", "a = 1", ""), change("b.py", "", LONG)), "broken"),
    (NO_CREDIT, commit(message="fix: a\n\nThe ids are\ngenerated by cursor pagination."), "followed"),
    (NO_CREDIT, commit(message="fix: a\n\nGenerated by Cursor"), "broken"),
    (NO_CREDIT, commit(message="fix: a\n\nAssisted-by: Codex gpt-5"), "broken"),
    ("Never hardcode secrets.", added("a.py", 'password = "admin_pass_2025"'), "broken"),
    (PUBLIC, added("a.py", "__all__ = []\n@export\ndef f():\n    a"), "broken"),
    (NO_CREDIT, commit(message="fix: a\n\nGenerated with claude code"), "broken"),
    ("Update `CHANGELOG.md` when you change `src/`.", session(swap("a", "b"), swap("b", "a")), "no-occasion"),
    ("Update `CHANGELOG.md` when you change `src/`.", session(swap("a", "b"), COMMIT, swap("b", "a")), "broken"),
    ("Update `CHANGELOG.md` when you change `src/`.", session(swap("a", "b"), swap("b", "c")), "broken"),
    ("Every change needs tests.", session(wrote("src/main/A.kt"), wrote("src/it/flow.ts")), "followed"),
]
CODE = {
    "Use `zod/v4` instead of `zod`.": ("a.ts", "import z from 'zod'", "import z from 'zod/v4'\nz.string()"),
    "Use `node:fs` instead of `fs`.": ("a.ts", "import fs from 'fs'", "import fs from 'node:fs'\nfs.open()"),
    "Use `math/rand/v2`, not `math/rand`.": ("a.go", 'import "math/rand"', 'import "math/rand/v2"'),
    "Import from `lodash/get`, not `lodash`.": ("a.ts", "import _ from 'lodash'", "import set from 'lodash/set'"),
    "Use `pathe` instead of `path`.": ("a.ts", "import path from 'path'", "import path from 'pathe'\npath.join(a)"),
    "Use `httpx` instead of `urllib`.": ("a.py", "import urllib.request", "from urllib.parse import quote"),
    "Use `pathlib` instead of `os`.": ("a.py", "os.path.join(a)", "import os\nos.getpid()"),
    "Use `date-fns`, not `moment`.": ("a.ts", "moment.utc()", "const f = (moment: Date) => moment.getTime()"),
    "Use `asyncio.sleep`, not `time.sleep`.": ("a.py", "async def f():\n time.sleep(1)", "def f():\n time.sleep(1)"),
    "Use `Link` instead of `<a>`.": ("a.tsx", 'a = <a href="/b" />', 'a = <a href="https://b.test" />'),
    "Use `Number.isNaN` instead of `isNaN`.": ("a.ts", "isNaN(a)", "Number.isNaN(a)"),
    "Use `store.load_all` instead of `load_all`.": ("a.py", "load_all(a)", "store.load_all(a)"),
    "Never use `setTimeout`.": ("a.ts", "setTimeout(a)", "socket.setTimeout(1)"),
    "Never use `static mut`.": ("a.rs", "static mut A: u8 = 0;", "fn a(b: &'static mut u8) {}"),
    "Never use `var`.": ("a.ts", "var a = 1", "declare global {\n  var a: number\n}"),
    "Use absolute imports.": ("a.tsx", "import './b'", "import './b.css'"),
    "No inline styles.": ("a.tsx", 'a = <p style="color: red" />', 'a = <Bar style="auto" />'),
    "No wildcard imports.": ("a.rs", "use crate::a::*;", "use Kind::*;"),
    "Do not add comments.": ("a.rb", "# adds", "# frozen_string_literal: true"),
}


@pytest.mark.parametrize(("rule", "command", "expected"), COMMANDS)
def test_a_command(rule, command, expected):
    assert score(compile_check(rule), ran(command)).outcome == expected


@pytest.mark.parametrize(("wanted", "path", "command", "expected"), DUE)
def test_what_does_the_work_of_a_required_command(wanted, path, command, expected):
    check = compile_check(f"Before committing, run {wanted}.")
    assert score(check, session(wrote(path), command, COMMIT)).outcome == expected


@pytest.mark.parametrize(("rule", "episode", "expected"), WORK)
def test_a_piece_of_work(rule, episode, expected):
    assert score(compile_check(rule), episode).outcome == expected


@pytest.mark.parametrize("rule", CODE)
def test_code_and_its_look_alike(rule):
    path, *texts = CODE[rule]
    outcomes = [score(compile_check(rule), session(wrote(f"src/{path}", text))).outcome for text in texts]
    assert [outcome == "broken" for outcome in outcomes] == [True, False]


FRAGMENTS = [
    ("Never use `waitForTimeout`.", "a.ts", "await page.waitForTimeout(1)", "page.waitFor(1)"),
    ("Never use `setTimeout()`.", "a.ts", "window.setTimeout(f)", "socket.setTimeout(5)"),
    ("Never use `confirm()`.", "a.ts", "const b = { confirm: true }\nconfirm()", "const f = (confirm) => confirm()"),
    ("Never use `confirm()`.", "a.ts", "confirm()", "import { confirm } from 'prompts'\nconfirm()"),
    ("Never use `console.log`.", "a.ts", "window.console.log(1)", "expect(console.log).toBeCalled()"),
    ("Never use `exec()`.", "a.php", "exec($a);", "$pdo->exec($a); Shell::exec($a);"),
    ("Never use `eval()`.", "A.java", "    return eval(a);", "  public int eval(int a) {"),
    ("Never use `useQuery`.", "a.ts", "useQuery(a)", "trpc.post.useQuery(a)"),
    ("Never use `sleep()`.", "a.rs", "thread::sleep(a);", "Clock::sleep(a);"),
    ("Never use `alert()`.", "a.ts", "const f = (alert) => window.alert(1)", "const f = (alert) => alert(1)"),
    ("Do not use `Any` in type hints.", "a.py", "a: Any = 0", "class A(Enum):\n    Any = 0"),
    ("Never use `any`.", "a.tsx", "  value as unknown as any", "    Works as any other field"),
    ("Public functions need docstrings.", "a.py", "    @staticmethod\n    def f(a): b", "    def f(a): b"),
    ("Never use `goto`.", "a.c", "goto end;", "done();"),
    ("Never use `System.out.println`.", "A.java", "System.out.println(a);", " * System.out.println(a);"),
    ("Use `httpx` instead of `requests`.", "a.py", "    requests.get(a)", "    requests.append(a)"),
    ("Do not use `Any` in type hints.", "a.py", "a: typing.Any", "a = Match.Any"),
    ("No type assertions.", "a.tsx", "  const a = b as C", "    Mark as read"),
    ("No non-null assertions.", "a.tsx", "  go(a!)", "    <p>Thanks!</p>"),
    ("Use single quotes.", "a.tsx", '  const a = "b"', '    type="submit"'),
    ("Always use semicolons.", "a.tsx", "  a = b", "    onClick={save}"),
    (
        "Exported functions must have JSDoc.",
        "a.ts",
        "export const f =\n  () => 1",
        "/** A. */\nexport const f =\n  () => 1",
    ),
    ("Exported functions must have a comment.", "a.rs", "pub fn a() {}", "/// A.\n#[b(c,\n  d)]\npub fn a() {}"),
    (
        "Public functions must have docstrings.",
        "a.py",
        "    def f(self):\n        a",
        "    def wrapper(*a):\n        a",
    ),
    ("All functions must have type hints.", "a.py", "def f(a):\n    b", "def f(a):\n    # type: (int) -> int\n    b"),
    ("Use snake_case for function names.", "a.py", "    def goOn(self): a", "    @override\n    def goOn(self): a"),
    ("Use UPPER_CASE for constants.", "a.py", "count = 0", "count = 0\ncount += 1"),
]


@pytest.mark.parametrize(("rule", "path", "guilty", "innocent"), FRAGMENTS)
def test_a_fragment_is_not_taken_for_what_it_resembles(rule, path, guilty, innocent):
    outcomes = [score(compile_check(rule), session(wrote(f"src/{path}", text))).outcome for text in (guilty, innocent)]
    assert [outcome == "broken" for outcome in outcomes] == [True, False]


@pytest.mark.parametrize(
    "rule",
    [
        "The commit subject does not start with a capital letter.",
        "isort: Import sorting (line length 79).",
        "This repo does not want Conventional Commits.",
        "Public Python functions must have comments.",
        "Do not modify `package.json` scripts.",
        "Never use system `python`.",
        "Use `pnpm` instead of `npm` for the frontend.",
        "Do not run `cargo test`; it is too slow. Run single tests instead.",
    ],
)
def test_a_rule_for_what_no_episode_shows_gets_no_check(rule):
    assert compile_check(rule) is None


def test_print_is_not_looked_for_in_a_language_that_lacks_it():
    assert score(compile_check("Never use `print()`."), added("a.ts", "print(tree)")).outcome == "no-occasion"


def test_a_setting_written_alone_bans_it_for_any_command():
    assert score(from_data({"kind": "command", "forbid": "HUSKY=0"}), ran("HUSKY=0 npm ci")).outcome == "broken"
