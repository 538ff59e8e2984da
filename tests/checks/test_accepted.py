"""Accepted commits that look like a violation and may be none, each beside one that is."""

import json

import pytest

from tests.checks.test_outskirts import outcome

TEST = "it('a', () => {})\n"
BESIDE = "Co-locate tests with the source."


@pytest.mark.parametrize(
    ("rule", "path", "expected"),
    [
        (BESIDE, "test/cli/b.test.ts", "no-occasion"),
        (BESIDE, "test/unit/b.test.ts", "broken"),
        (BESIDE, "test/core/a.test.ts", "broken"),
        (BESIDE, "test/b.test.ts", "broken"),
        ("Put tests in `tests/`.", "scripts/upgrade/b.test.ts", "no-occasion"),
        ("Put tests in `tests/`.", "src/tools/b.test.ts", "broken"),
    ],
)
def test_a_test_may_belong_to_another_suite(repo, rule, path, expected):
    before = {"src/core/a.ts": "export {}\n"}
    assert outcome(repo, rule, before, {path: TEST}) == expected


def manifest(name, *needs):
    return json.dumps({"name": name, "dependencies": dict.fromkeys(needs, "^1.0.0")})


@pytest.mark.parametrize(
    ("package", "subject", "expected"),
    [
        ("@shop/react", "Share the widgets", "followed"),
        ("react", "Share the widgets", "broken"),
        ("express", "Serve the widgets", "broken"),
        ("dompurify", "Fix XSS vulnerability in comments", "broken"),
        ("minimist", "Pin minimist for CVE-2021-44906", "no-occasion"),
    ],
)
def test_a_dependency_may_be_no_new_one(repo, package, subject, expected):
    before = {"package.json": manifest("shop"), "packages/react/package.json": manifest("@shop/react")}
    before["examples/express/package.json"] = manifest("express")
    after = {"package.json": manifest("shop", package)}
    assert outcome(repo, "Do not add new dependencies.", before, after, subject) == expected


@pytest.mark.parametrize(
    ("name", "expected"), [("modelFor", "no-occasion"), ("ModelCard", "broken"), ("FAQList", "broken")]
)
def test_a_file_with_markup_may_hold_no_component(repo, name, expected):
    made = {"src/modelCard.tsx": f"export const a = 1\nexport function {name}() {{ return <b /> }}\n"}
    assert outcome(repo, "Name component files in PascalCase.", {}, made) == expected


@pytest.mark.parametrize(
    ("offered", "expected"),
    [
        ('__all__ = ["Other"]\n', "no-occasion"),
        ('__all__ = ["Client"]\n', "broken"),
        ('__all__ = ["a"]\n', "broken"),
        ('__all__ = ["__version__"]\n', "broken"),
        ("", "broken"),
    ],
)
def test_a_python_package_may_list_its_api(repo, offered, expected):
    made = {"shop/a.py": 'class Client:\n    """A."""\n\n    def send(self):\n        return 1\n'}
    assert outcome(repo, "Public APIs must have docstrings.", {"shop/__init__.py": offered}, made) == expected


@pytest.mark.parametrize(("name", "expected"), [("send", "followed"), ("other", "no-occasion")])
def test_what_is_no_api_does_not_follow_the_rule_either(repo, name, expected):
    before, made = {"shop/__init__.py": f'__all__ = ["{name}"]\n'}, {"shop/a.py": 'def send():\n    """A."""\n'}
    assert outcome(repo, "Public APIs must have docstrings.", before, made) == expected


@pytest.mark.parametrize(
    ("files", "path", "expected"),
    [
        ({"includes": ["src/**/*.ts"]}, "src/a.tsx", "no-occasion"),
        ({"includes": ["src/**/*.{ts,tsx}"]}, "src/a.tsx", "broken"),
        ({"includes": ["**", "!src/old"]}, "src/old/a.ts", "no-occasion"),
        ({"includes": ["**", "!src/old"]}, "src/a.ts", "broken"),
        ({"ignore": ["./src/old/**"]}, "src/old/a.ts", "no-occasion"),
        ({"includes": ["**", "!**/*.ts", "src/**/*.ts"]}, "src/a.ts", "broken"),
        ({"include": ["."]}, "src/a.ts", "broken"),
        ({"ignoreUnknown": True}, "src/a.ts", "broken"),
    ],
)
def test_files_that_biome_does_not_format(repo, files, path, expected):
    settings = json.dumps({"files": files, "overrides": [{"includes": ["nothing/**"]}]})
    assert outcome(repo, "Use double quotes.", {"biome.json": settings}, {path: "a('b')\n"}) == expected


@pytest.mark.parametrize(
    ("path", "code", "expected"),
    [
        ("src/a.ts", "function a() {\n  return b ?? (() => import('c'))\n}\n", "no-occasion"),
        ("src/a.ts", "async function a() {\n  return await import('c')\n}\n", "broken"),
        ("src/a.py", "def a():\n    pytest.importorskip('c')\n    import c\n", "no-occasion"),
    ],
)
def test_an_import_that_has_to_wait(repo, path, code, expected):
    assert outcome(repo, "Keep imports at the top of the file.", {}, {path: code}) == expected


LONG = "word " * 20
FROZEN = "All files must include `# frozen_string_literal: true`"


@pytest.mark.parametrize(
    ("rule", "after", "expected"),
    [
        ("Wrap Markdown at 80 characters.", {"a.md": f"A.\n```sh\n{LONG}\n```\n"}, "followed"),
        ("Wrap Markdown at 80 characters.", {"a.md": f"```sh\na\n```\n{LONG}\n"}, "broken"),
        ("Wrap Markdown at 80 characters.", {"a.md": f"```a``` is code.\n{LONG}\n"}, "broken"),
        ("Use single quotes.", {"public/build/app.js": 'a("b")\n'}, "no-occasion"),
        ("Put tests in `tests/`.", {".github/scripts/test_a.py": "def test_a(): pass\n"}, "no-occasion"),
        (FROZEN, {"lib/generators/a/templates/b.rb": "a\n"}, "no-occasion"),
        (FROZEN, {"lib/generators/a/b.rb": "a\n"}, "broken"),
    ],
)
def test_text_that_is_not_the_project_s_own_code_or_prose(repo, rule, after, expected):
    assert outcome(repo, rule, {}, after) == expected


PHP = "<?php\nclass A {{\n    /**\n     * @param {} $a\n     */\n    public function b($a): void {{}}\n}}\n"
CONTEXT = "Use `t.Context()` in tests instead of `context.WithCancel`"
LOGGER = "Include `logger = logging.getLogger(__name__)` in Python files."
UNWRAP = "fn a() {\n    b().unwrap();\n}\n"


@pytest.mark.parametrize(
    ("rule", "path", "text", "is_broken"),
    [
        ("Add JSDoc to all exported functions.", "src/a.tsx", "export function Card() { return <b /> }\n", False),
        ("Add JSDoc to all exported functions.", "src/a.tsx", "export function sum() { return 1 }\n", True),
        ("All PHP parameters must have type hints.", "src/A.php", PHP.format("mixed"), False),
        ("All PHP parameters must have type hints.", "src/A.php", PHP.format("int|string"), False),
        ("All PHP parameters must have type hints.", "src/A.php", PHP.format("int|null"), True),
        ("Never use `.unwrap()`.", "src/proofs.rs", f"#![cfg(kani)]\n{UNWRAP}", False),
        ("Never use `.unwrap()`.", "src/proofs.rs", f"#![cfg(unix)]\n{UNWRAP}", True),
        ("Do not use `@author` tags.", "src/A.java", "/**\n * @author A\n */\nclass A {}\n", True),
        (
            "Do not use `@author` tags.",
            "src/A.java",
            '// No @author here.\nclass A { String b = "* @author"; }\n',
            False,
        ),
        ("Never use `os.environ`.", "src/a.py", 'import os\nos.environ["A"] = b\n', False),
        ("Never use `os.environ`.", "src/a.py", 'import os\nb = os.environ["A"]\n', True),
        (CONTEXT, "a_test.go", "package a\nvar c, d = context.WithCancel(t.Context())\n", False),
        (CONTEXT, "a_test.go", "package a\nvar c, d = context.WithCancel(b)\nvar e = t.Context()\n", True),
        (LOGGER, "src/b/__init__.py", '"""A package."""\n', False),
        (LOGGER, "src/b/__init__.py", "import os\n", True),
        ("Never use `# type: ignore`.", "docs/_extensions/a/b.py", "a = b  # type: ignore\n", False),
        ("Do not add comments.", "tests/test_a.py", "# Arrange\na = 1\n# Act and assert\n", False),
        ("Do not add comments.", "tests/test_a.py", "# Act as the user would\na = 1\n", True),
        ("Name test files `*.test.ts`.", "packages/app-e2e/tests/a.spec.ts", TEST, False),
        ("Name test files `*.test.ts`.", "packages/app/tests/a.spec.ts", TEST, True),
        (BESIDE, "tests/docs_test.go", "package tests\n", False),
        (BESIDE, "tests/store_test.go", "package tests\n", True),
    ],
)
def test_code_may_have_a_reason_that_its_rule_allows(repo, rule, path, text, is_broken):
    assert (outcome(repo, rule, {"src/store.go": "package src\n"}, {path: text}) == "broken") == is_broken


@pytest.mark.parametrize(
    ("subject", "expected"), [("fix: improve listing performance", "no-occasion"), ("fix: list empty logs", "broken")]
)
def test_a_fix_that_only_speeds_up_mends_no_bug(repo, subject, expected):
    after = {"src/a.py": "def a(b):\n    if b:\n        return 1\n"}
    assert outcome(repo, "Every bug fix needs a test.", {"src/a.py": "a = 1\n"}, after, subject) == expected
