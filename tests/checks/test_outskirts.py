"""What history passes over because the rule may not reach it, on real commits."""

import pytest

from hypodb.checks.compiler import compile_check
from hypodb.checks.scoring import score
from hypodb.episodes.commits import read_commits
from hypodb.episodes.history import read_episodes
from hypodb.workspace.git import Repository
from tests.checks.test_everyday import added

ANY = "Never use `any`."
DOCS = "Public functions must have doc comments."
README = "When you change `README.md`, update `README.zh.md`."
LOOSE, BARE = "let a: any\n", "pub fn a() {}\n"


def outcome(repo, rule, before, after, message="change"):
    repo.queue("start", {"README.md": "A.\n", **before})
    repo.commit(message, after)
    repository = Repository(repo.root)
    found = read_episodes(repository, read_commits(repository, "HEAD")[-1:])
    return next(score(compile_check(rule), episode).outcome for _, episode in found)


@pytest.mark.parametrize(
    ("rule", "after", "expected"),
    [
        (ANY, {"src/a.ts": LOOSE}, "broken"),
        (ANY, {"examples/a.ts": LOOSE}, "no-occasion"),
        ("Use single quotes.", {"tests/test_utils.py": "a('b')\n"}, "followed"),
        (ANY, {"src/mocks/a.ts": LOOSE}, "no-occasion"),
        (ANY, {"src/features/docs/a.ts": LOOSE}, "broken"),
        (README, {"README.md": "B.\n"}, "broken"),
        (README, {"lib/README.md": "B.\n"}, "no-occasion"),
        (ANY, {"examples/a.ts": LOOSE, "src/a.ts": LOOSE}, "broken"),
        ("Use `httpx`, not `requests`.", {"examples/a.py": "import requests\n"}, "broken"),
        ("Use single quotes.", {"examples/a.ts": "a('b')\n"}, "no-occasion"),
        ("Use single quotes.", {"src/a.ts": "a('b')\n"}, "followed"),
        ("Never use `any` in `examples/`.", {"examples/a.ts": LOOSE}, "broken"),
        (ANY, {"new/package.json": "{}", "new/src/a.ts": LOOSE}, "no-occasion"),
        (ANY, {"new/package.json": "{}", "newer/a.ts": LOOSE}, "broken"),
        (ANY, {"package.json": "{}", "src/a.ts": LOOSE}, "broken"),
        ("Name files in camelCase.", {"new/package.json": "{}", "new/a-b.ts": "a\n"}, "no-occasion"),
        ("Never use `DROP TABLE`.", {"migrations/1.sql": "DROP TABLE a;\n"}, "broken"),
        ("Never hardcode secrets.", {"scripts/a.py": 'api_key = "k9f2a81x77qz0b3c"\n'}, "broken"),
    ],
)
def test_scripts_and_new_packages(repo, rule, after, expected):
    assert outcome(repo, rule, {}, after) == expected


@pytest.mark.parametrize(
    ("message", "expected"), [("Vendor the parser", "no-occasion"), ("Add a vendor page", "broken")]
)
def test_code_that_is_copied_in(repo, message, expected):
    assert outcome(repo, ANY, {}, {"src/parser/a.ts": LOOSE}, message) == expected


def test_a_name_that_is_passed_over_keeps_a_commit_from_counting_as_followed(repo):
    made = {"packages/a/package.json": "{}", "packages/a/src/FooBar.ts": LOOSE, "src/ok.ts": LOOSE}
    assert outcome(repo, "Name files in kebab-case.", {}, made) == "no-occasion"


@pytest.mark.parametrize(("package", "expected"), [("web", "broken"), ("site", "no-occasion")])
def test_a_place_inside_one_package_is_not_for_the_files_of_another(repo, package, expected):
    before = {"web/package.json": "{}", "site/package.json": "{}"}
    made = {f"{package}/src/a.test.ts": "it('a', () => {})\n"}
    assert outcome(repo, "Put all tests in `web/tests/`.", before, made) == expected


@pytest.mark.parametrize(("subject", "expected"), [("feat: add a", "broken"), ("feat: upgrade a", "no-occasion")])
def test_an_upgrade_is_no_new_feature(repo, subject, expected):
    before = {"src/a.py": "a = 1\n", "tests/test_a.py": "def test_a(): pass\n"}
    assert (
        outcome(repo, "Add tests for new features.", before, {"src/a.py": "def b():\n    a()\n"}, subject) == expected
    )


def test_work_that_is_not_accepted_yet_is_held_to_the_rule_everywhere():
    assert score(compile_check(ANY), added("examples/a.ts", LOOSE)).outcome == "broken"


@pytest.mark.parametrize(
    ("crate", "expected"),
    [
        ({"lib.rs": "pub mod io;", "io.rs": "pub mod mem;"}, "broken"),
        ({"lib.rs": "pub mod io;", "io/mod.rs": "mod mem;"}, "no-occasion"),
        ({"lib.rs": "pub(crate) mod io;", "io.rs": "pub mod mem;"}, "no-occasion"),
        ({"lib.rs": "pub mod io;", "io.rs": "mod mem;\npub use self::{\n    mem::a,\n};"}, "broken"),
        ({"lib.rs": "mod io;\npub use io::mem::*;", "io.rs": "pub(crate) mod mem;"}, "broken"),
        ({"lib.rs": "#[doc(hidden)]\npub mod io;", "io.rs": "pub mod mem;"}, "no-occasion"),
        ({"main.rs": "pub mod io;", "io.rs": "pub mod mem;"}, "no-occasion"),
        ({}, "broken"),
    ],
)
@pytest.mark.parametrize("src", ["src", "my crates/a/src"])
def test_a_rust_item_is_public_only_if_its_crate_offers_it(repo, src, crate, expected):
    before = {f"{src}/{name}": text for name, text in crate.items()}
    assert outcome(repo, DOCS, before, {f"{src}/io/mem.rs": BARE}) == expected


@pytest.mark.parametrize(("offered", "expected"), [("a", "broken"), ("{b, a}", "broken"), ("b", "no-occasion")])
def test_a_private_rust_module_offers_only_what_is_named(repo, offered, expected):
    before = {"src/lib.rs": f"mod io;\npub use crate::io::{offered};\n"}
    assert outcome(repo, DOCS, before, {"src/io.rs": BARE}) == expected


@pytest.mark.parametrize(
    ("visible", "expected"), [("pub ", "broken"), ("pub(crate) ", "no-occasion"), ("", "no-occasion")]
)
def test_a_rust_method_is_no_more_public_than_its_type(repo, visible, expected):
    kind = f"/// A.\n{visible}struct A<T>(T);\n"
    after = {"src/lib.rs": kind + "impl<T> A<T> {\n    pub fn b() {}\n}\n"}
    assert outcome(repo, DOCS, {"src/lib.rs": kind}, after) == expected


TESTS = "Add tests for new features."
NEW = "function a() {}\n"
BULK = {f"src/m{n}.ts": "export {}\n" for n in range(40)} | {
    "package.json": "{}",
    "site/package.json": "{}",
    "site/a.ts": "export {}\n",
    "extra/a.ts": "export {}\n",
    "examples/a/package.json": "{}",
}


@pytest.mark.parametrize(
    ("rule", "after", "expected"),
    [
        (ANY, {"src/a.ts": LOOSE}, "broken"),
        (ANY, {"site/b.ts": LOOSE}, "no-occasion"),
        (ANY, {"extra/b.ts": LOOSE}, "broken"),
        ("No `console.log`.", {"src/b.ts": NEW}, "followed"),
        ("No `console.log`.", {"site/b.ts": NEW}, "no-occasion"),
        ("No `console.log`.", {"site/b.ts": NEW, "src/b.ts": NEW}, "followed"),
        ("Never use `eval()`.", {"site/b.ts": NEW}, "followed"),
        ("Never use `any` in `site/`.", {"site/b.ts": LOOSE}, "broken"),
        ("Never hardcode secrets.", {"site/b.ts": 'const apiKey = "k9f2a81x77qz0b3c"\n'}, "broken"),
        ("Use `logger.info`, not `console.log`.", {"site/b.ts": "console.log(1)\n"}, "no-occasion"),
        ("Use `logger.info`, not `console.log`.", {"src/b.ts": "console.log(1)\n"}, "broken"),
        ("Use `logger.info`, not `console.info`.", {"examples/a/b.ts": "console.info(1)\n"}, "no-occasion"),
        ("Use `ky`, not `axios`.", {"examples/a/b.ts": "import axios from 'axios'\n"}, "broken"),
        ("No `console.log`.", {"play.ts": "console.log(1)\n"}, "no-occasion"),
        (ANY, {"play.ts": LOOSE}, "no-occasion"),
        (ANY, {"index.ts": LOOSE}, "broken"),
        ("Never use `eval()`.", {"play.ts": "eval(a)\n"}, "broken"),
        ("Never use `eval()`.", {"site/b.ts": "eval(a)\n"}, "broken"),
        ("Put tests in `tests/`.", {"a.test.ts": "it('a', () => {})\n"}, "broken"),
        (ANY, {"middleware.ts": LOOSE}, "broken"),
        ("Use TypeScript for all code.", {"try-it.js": "a()\n"}, "no-occasion"),
        ("Use TypeScript for all code.", {"src/a.js": "a()\n"}, "broken"),
        (TESTS, {"src/a.ts": NEW}, "broken"),
        (TESTS, {"site/b.ts": NEW}, "no-occasion"),
        (TESTS, {"src/a.py": "def a(): pass\n"}, "no-occasion"),
        ("Keep files under 100 lines.", {"src/a.ts": "a\n" * 150}, "broken"),
        ("Keep files under 100 lines.", {"src/a.rb": "a\n" * 150}, "no-occasion"),
        ("Keep Python files under 100 lines.", {"src/a.py": "a\n" * 150}, "broken"),
        ("Never use bare `except:`.", {"src/a.py": "try: a()\nexcept: pass\n"}, "broken"),
        ("Use `httpx`, not `requests`.", {"src/a.py": "import requests\n"}, "broken"),
    ],
)
def test_a_rule_that_names_no_files_is_for_the_bulk_of_the_code(repo, rule, after, expected):
    assert outcome(repo, rule, BULK, after, "feat: add a") == expected


def test_packages_of_like_size_are_all_held_to_a_rule(repo):
    before = {f"p{n}/{name}": "{}" for n in range(20) for name in ("package.json", "a.ts", "b.ts")}
    assert outcome(repo, ANY, before, {"p1/c.ts": LOOSE}) == "broken"


def eslint(*globs):
    off = "rules: { '@typescript-eslint/no-explicit-any': 'off' }"
    return {"eslint.config.mjs": f"export default [{{ files: ['src/**'] }}, {{ files: {list(globs)}, {off} }}]"}


def ruff(glob, code):
    return {"pyproject.toml": f'[tool.ruff.lint.per-file-ignores]\n"{glob}" = ["{code}"]\n'}


@pytest.mark.parametrize(
    ("rule", "settings", "after", "expected"),
    [
        (ANY, eslint("**/*.test.ts"), {"src/a.test.ts": LOOSE}, "no-occasion"),
        (ANY, eslint("tests/**"), {"tests/a.ts": LOOSE}, "no-occasion"),
        (ANY, eslint("**/*.test.ts"), {"src/a.ts": LOOSE}, "broken"),
        (ANY, eslint("legacy/**"), {"src/a.test.ts": LOOSE}, "broken"),
        ("Never use `print()`.", ruff("src/tools/*", "T20"), {"src/tools/a.py": "print(1)\n"}, "no-occasion"),
        ("Never use `print()`.", ruff("src/tools/*", "T20"), {"src/a.py": "print(1)\n"}, "broken"),
        ("Never use `print()`.", ruff("src/tools/*", "S"), {"src/tools/a.py": "print(1)\n"}, "broken"),
        ("Never use `Any`.", ruff("src/*", "A"), {"src/a.py": "a: Any = 1\n"}, "broken"),
        ("Never use `Any`.", ruff("src/*", "ANN4"), {"src/a.py": "a: Any = 1\n"}, "no-occasion"),
        ("Never use `print()`.", {"ruff.toml": "per-file-ignores = ["}, {"src/a.py": "print(1)\n"}, "broken"),
        ("Never use `print()`.", {"ruff.toml": "per-file-ignores = 1"}, {"src/a.py": "print(1)\n"}, "broken"),
        ("No semicolons.", {".prettierignore": "# kit\nsrc/kit\n"}, {"src/kit/a.ts": "a();\n"}, "no-occasion"),
        ("No semicolons.", {".prettierignore": "src/kit\n"}, {"src/a.ts": "a();\n"}, "broken"),
        ("No semicolons.", {".prettierignore": "src/*\n!src/a.ts\n"}, {"src/a.ts": "a();\n"}, "broken"),
        ("No semicolons.", {".prettierignore": "*\n**/*.ts\n[\n"}, {"src/a.ts": "a();\n"}, "broken"),
        ("No semicolons.", {".oxfmtrc.json": '{"ignorePatterns": ["kit"]}'}, {"src/kit/a.ts": "a();\n"}, "no-occasion"),
        (ANY, {".prettierignore": "src/kit\n"}, {"src/kit/a.ts": LOOSE}, "broken"),
        ("Use double quotes.", {"ruff.toml": 'exclude = ["src/old"]'}, {"src/old/a.py": "a = 'b'\n"}, "no-occasion"),
        ("Use double quotes.", {"ruff.toml": 'exclude = "src"'}, {"src/old/a.py": "a = 'b'\n"}, "broken"),
    ],
)
def test_files_that_a_linter_is_told_to_spare(repo, rule, settings, after, expected):
    assert outcome(repo, rule, settings, after) == expected


@pytest.mark.parametrize(
    ("rule", "before", "after", "subject", "expected"),
    [
        ("Update docs when adding features.", {}, "x = 2\n", "feat: trim the logs", "broken"),
        ("Update docs when adding features.", {"src/a.py": "log(1)\n" * 40}, "x = 2\n", "feat: trim", "no-occasion"),
        ("Every bug fix needs a test.", {}, "x = 2\n", "fix conflict", "no-occasion"),
        ("Every bug fix needs a test.", {}, "x = 2\n", "fix: conflict detection misses renames", "broken"),
        ("Update `CHANGELOG.md` with every change.", {}, "x = 2\n", "fix: a", "broken"),
        (
            "Update `CHANGELOG.md` with every change.",
            {"release-please-config.json": "{}"},
            "x = 2\n",
            "fix: a",
            "no-occasion",
        ),
    ],
)
def test_commits_that_need_no_companion(repo, rule, before, after, subject, expected):
    assert outcome(repo, rule, {"src/a.py": "x = 1\n"} | before, {"src/a.py": after}, subject) == expected


@pytest.mark.parametrize("module", ["app.b", ".b"])
@pytest.mark.parametrize(
    ("other", "expected"),
    [
        ("from app.a import c\n", "no-occasion"),
        ("from . import a\n", "no-occasion"),
        ("from flask import a\n", "broken"),
    ],
)
def test_a_late_import_may_avoid_a_cycle(repo, module, other, expected):
    after = {"src/app/a.py": f"def c():\n    from {module} import d\n"}
    assert outcome(repo, "Put all imports at the top of the file.", {"src/app/b.py": other}, after) == expected


def test_a_line_that_loses_its_excuse_is_not_new(repo):
    before, after = ({"src/a.py": f"def a(b):{end}\n    pass\n"} for end in ("  # noqa: D103", ""))
    assert outcome(repo, "All functions need type hints.", before, after) == "no-occasion"


@pytest.mark.parametrize(("line", "expected"), [("ready = a().then(b)\n", "no-occasion"), ("a().then(b)\n", "broken")])
def test_a_promise_that_is_kept_cannot_be_awaited(repo, line, expected):
    assert outcome(repo, "Use `await`, not `.then()`.", {}, {"src/a.ts": line}) == expected


DOCUMENT = "Update the documentation when adding new features."
ENTRY = "Update `CHANGELOG.md` with every change."


@pytest.mark.parametrize(
    ("rule", "code", "message", "expected"),
    [
        (TESTS, "A = [1, 2]\n", "feat: add two", "no-occasion"),
        (TESTS, "A = [1]\nif b:\n    A = []\n", "feat: add b", "broken"),
        ("Add tests for new features and bug fixes.", "A = [2]\n", "fix: a crash", "broken"),
        (DOCUMENT, "A = [1]\ndef b():\n    return 1\n", "feat: add b", "broken"),
        (DOCUMENT, 'A = [1]\ndef b():\n    """Gives one."""\n', "feat: add b", "no-occasion"),
        (ENTRY, "A = [2]\n", "Change a", "broken"),
        (ENTRY, "A = [2]\n", "Change a\n\nNO_CHANGELOG=true", "no-occasion"),
    ],
)
def test_a_commit_that_may_need_no_companion(repo, rule, code, message, expected):
    assert outcome(repo, rule, {"src/a.py": "A = [1]\n"}, {"src/a.py": code}, message) == expected


def test_a_submodule_that_moves_is_not_edited(repo):
    repo.commit("start", {"a.py": "a = 1\n"})
    for at in "12":
        repo.git("update-index", "--add", "--cacheinfo", f"160000,{at * 40},external/lib")
        repo.git("commit", "--message", "Move the library")
    repository = Repository(repo.root)
    found = read_episodes(repository, read_commits(repository, "HEAD")[-1:])
    assert [score(compile_check("Never edit `external/`."), one).outcome for _, one in found] == ["no-occasion"]


@pytest.mark.parametrize(("old", "expected"), [(2, "broken"), (3, "no-occasion")])
def test_go_methods_may_be_documented_by_their_interface(repo, old, expected):
    before, after = ("package a\n" + "".join(f"\nfunc (d D) M{n}() {{}}\n" for n in range(k)) for k in (old, old + 1))
    assert outcome(repo, DOCS, {"a.go": before}, {"a.go": after}) == expected


@pytest.mark.parametrize(
    ("rule", "after", "message", "expected"),
    [
        (TESTS, {"src/a.py": 'A = ["wait for it"]\n'}, "feat: add a hint", "no-occasion"),
        (TESTS, {"src/b.py": "def b(): pass\n"}, "feat: refactor a", "no-occasion"),
        (TESTS, {"src/b.py": "def b(): pass\n"}, "feat: rename files from the sidebar", "broken"),
        ("Put tests in `tests/`.", {"scripts/load_test.py": "def run():\n    assert a\n"}, "add", "no-occasion"),
        (ANY, {"src/b.ts": "// Synced from a template. Do not edit this file.\n" + LOOSE}, "add", "no-occasion"),
        ("Put tests in `spec/`.", {"lib/route_spec.rb": "class RouteSpec; end\n"}, "add", "no-occasion"),
        ("Put tests in `spec/`.", {"lib/route_spec.rb": "describe Route do; end\n"}, "add", "broken"),
        ("Do not add comments.", {"src/b.ts": "/*\n * Licence: MIT\n */\na()\n"}, "add", "followed"),
        (ANY, {"src/b.ts": "/**\n * Generated for Acme 5.4\n */\n" + LOOSE}, "add", "no-occasion"),
        ("Name test files in snake_case.", {"tests/DbFixture.ts": "a\n"}, "add", "no-occasion"),
        ("Name test files in snake_case.", {"tests/DbReads.ts": "a\n"}, "add", "broken"),
        ("Colocate tests.", {"test/cli/a.test.ts": "it()\n"}, "add", "broken"),
        ("Colocate tests.", {"test/cli/a.test.ts": "it()\n", "src/a.test.ts": "it()\n"}, "add", "no-occasion"),
        ("Do not add pip dependencies.", {"Cargo.toml": '[dependencies]\nserde = "1"\n'}, "add", "no-occasion"),
        ("Do not add pip dependencies.", {"requirements.in": "httpx\n"}, "add", "broken"),
        ("Do not add pip dependencies.", {"requirements.txt": "httpx\n"}, "add", "broken"),
    ],
)
def test_work_that_only_looks_like_what_the_rule_is_about(repo, rule, after, message, expected):
    assert outcome(repo, rule, {"src/a.py": "A = []\n"}, after, message) == expected


@pytest.mark.parametrize(
    ("old", "mark", "expected"),
    [("vendor/a.ts", "", "no-occasion"), ("src/a.ts", "// ", "broken"), ("A.md", "", "broken")],
)
def test_a_line_that_comes_from_code_outside_the_rule_is_not_new(repo, old, mark, expected):
    line, rest = "const settings: any = loadSettings()\n", "a()\n" * 9
    assert outcome(repo, ANY, {old: mark + line + rest}, {old: rest, "src/b.ts": line}) == expected


@pytest.mark.parametrize(("root", "expected"), [("lib.rs", "broken"), ("main.rs", "no-occasion")])
def test_a_rust_program_has_no_library_code(repo, root, expected):
    after = {"src/io.rs": "fn a() { b().unwrap(); }\n"}
    assert outcome(repo, "Do not use `unwrap()` in library code.", {f"src/{root}": "mod io;\n"}, after) == expected


def test_the_bulk_is_that_of_the_commit_s_own_time(repo):
    python = {f"src/m{n}.py": "a = 1\n" for n in range(40)}
    repo.queue("start", python)
    repo.queue("grow", {"src/long.py": "a = 1\n" * 150})
    repo.commit("port", dict.fromkeys(python) | {f"src/m{n}.go": "package a\n" for n in range(40)})
    repository = Repository(repo.root)
    found = read_episodes(repository, read_commits(repository, "HEAD")[1:2])
    assert [score(compile_check("Keep files under 100 lines."), one).outcome for _, one in found] == ["broken"]


@pytest.mark.parametrize(
    ("rule", "after", "subject", "expected"),
    [
        ("Keep `web/**/*.ts` at <= 50 lines per file.", {"web/a.ts": "a\n" * 60}, "fix: a", "broken"),
        ("Keep `web/**/*.ts` at <= 50 lines per file.", {"cli/web.ts": "a\n" * 60}, "fix: a", "no-occasion"),
        ("Don't use `var`.", {"public/a.js": "var a=1;" + "b=(c,d)=>c+d;" * 100}, "fix: a", "no-occasion"),
        ("Don't use `var`.", {"src/a.js": "var a = [" + "1, " * 500 + "];"}, "fix: a", "broken"),
        ("Name files in snake_case.", {"src/bin/db-admin.rs": "fn main() {}"}, "fix: a", "no-occasion"),
        ("Add tests for new features.", {"src/a.d.ts": "declare function a(): void"}, "feat: a", "no-occasion"),
        ("Never include `[wip]` in the first line of a commit message.", {"a": "a"}, "fix: a\n\n[wip]", "followed"),
        ("Never include `[wip]` in the first line of a commit message.", {"a": "a"}, "fix: a [WIP]", "broken"),
        ("Don't use `WIP` in the subject of commits.", {"a": "a"}, "Add a swipe gesture", "followed"),
        ("Commit messages must be a single line.", {"a": "a"}, "fix: a\n\n* fix: b\n\n* fix: c", "no-occasion"),
        ("Commit messages must be a single line.", {"a": "a"}, "fix: a\n\n* mend b\n* mend c", "broken"),
    ],
)
def test_a_violation_and_its_look_alike(repo, rule, after, subject, expected):
    assert outcome(repo, rule, {"README.md": "a"}, after, subject) == expected


@pytest.mark.parametrize(
    ("main", "path", "expected"),
    [
        ("src/app", "src/tools/src/a.py", "no-occasion"),
        ("src/app", "src/app/a.py", "broken"),
        ("src/core", "src/tools/src/a.py", "broken"),
    ],
)
def test_a_small_package_inside_the_main_one_has_its_own_libraries(repo, main, path, expected):
    manifests = dict.fromkeys(("pyproject.toml", "src/tools/pyproject.toml", "src/core/pyproject.toml"), "")
    before = manifests | {f"{main}/m{n}.py": "a = 1\n" for n in range(40)}
    assert outcome(repo, "Use `anyio`, not `asyncio`.", before, {path: "import asyncio\n"}) == expected


@pytest.mark.parametrize(("header", "expected"), [("# generated by codegen\n", "no-occasion"), ("", "broken")])
def test_a_generator_may_add_to_its_own_folder(repo, header, expected):
    rule = "Do not create files in `generated_types/`."
    assert outcome(repo, rule, {}, {"src/generated_types/a.py": f"{header}a = 1\n"}) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [("class Metadata:\n    def load(self): ...\n", "no-occasion"), ("def test_a():\n    assert a()\n", "broken")],
)
def test_a_module_about_tests_is_no_test(repo, text, expected):
    assert outcome(repo, "Put tests in `tests/`.", {}, {"app/test_metadata.py": text}) == expected


@pytest.mark.parametrize(
    ("header", "more", "expected"),
    [
        ("Guards every route.", "", "no-occasion"),
        ("Guards every route.", "export function other() {}\n", "broken"),
        ("Copyright the authors.", "", "broken"),
    ],
)
def test_a_file_s_header_may_document_its_one_export(repo, header, more, expected):
    text = f"/** {header} */\nimport a from 'a'\n\nexport function guard() {{}}\n{more}"
    assert outcome(repo, "Exported functions must have JSDoc.", {}, {"src/guard.ts": text}) == expected
