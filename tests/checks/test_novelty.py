"""A receipt cites a violation that the commit made, and not an old one that it renamed, moved or reworded."""

import pytest

from hypodb.checks.compiler import compile_check
from hypodb.checks.scoring import score
from tests.checks.test_history import change, commit, outcome
from tests.checks.test_outskirts import outcome as in_history

ENUMS = "Never use enums."


def test_a_new_function_is_cited_before_a_renamed_one():
    edit = change("src/a.py", "def a(x):\n    return x\n", "def b(y):\n    return x\n\n\ndef c(z):\n    return z\n")
    assert score(compile_check("All functions need type hints."), commit(edit)).receipt == "src/a.py:5: def c(z):"


def test_a_renamed_one_does_not_stand_in_for_one_that_is_passed_over(repo):
    after = {"src/a.ts": "enum Shade {}\n", "new/package.json": "{}", "new/b.ts": "enum Size {}\n"}
    assert in_history(repo, ENUMS, {"src/a.ts": "enum Colour {}\n"}, after) == "no-occasion"


@pytest.mark.parametrize(("name", "expected"), [("volume", "no-occasion"), ("another", "broken")])
def test_a_short_line_is_known_by_those_above_it(repo, name, expected):
    body = "fn a() {{\n    make_a_new({})\n        .await\n        .unwrap();\n}}\n"
    before = {"src/a.rs": "fn b() {}\n#[cfg(test)]\nmod tests {\n" + body.format("volume") + "}\n"}
    after = {"src/a.rs": "fn b() {}\n", "src/a/tests.rs": body.format(name)}
    assert in_history(repo, "Never use `.unwrap()` in tests.", before, after) == expected


@pytest.mark.parametrize(
    ("old", "expected"), [("union sig_info {}", "no-occasion"), ("// sig_info is to come", "broken")]
)
def test_a_name_that_is_declared_anew_is_not_new(old, expected):
    edit = change("src/a.rs", f"{old}\n", "struct sig_info {}\n")
    assert outcome("Use PascalCase for types.", edit) == expected


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("fn a() {\n    match b {\n        b'H' if c => {\n            d();\n        }\n    }\n}\n", "followed"),
        ("fn a() {\n    if b {\n    c();\n    }\n}\n", "followed"),
        ("fn a() {\n    if b {\n      c();\n    }\n}\n", "broken"),
    ],
)
def test_only_a_step_shows_the_width_of_indentation(code, expected):
    assert outcome("Use 4-space indentation.", change("src/a.rs", "", code)) == expected


def test_an_old_violation_does_not_hide_a_new_line_that_looks_like_it():
    old = 'logger.info(\n    f"{a}"\n)\nb = 1\n'
    edit = change("src/a.py", "", old + 'logger.info(\n    "%s", a\n)\n')
    assert outcome("Never use f-strings in logging calls.", edit) == "broken"
    edit = change("src/a.py", old, old + 'logger.info(\n    "%s", a\n)\n')
    assert outcome("Never use f-strings in logging calls.", edit) == "followed"


def test_a_new_violation_counts_though_an_old_one_leaves_its_file():
    old = "function a(b: any) {}\n"
    edits = change("src/a.ts", old, "const c: any = load()\n"), change("src/b.ts", "", old)
    assert score(compile_check("Never use `any`."), commit(*edits)).receipt == "src/a.ts:1: const c: any = load()"


def test_a_reworded_violation_is_not_new_where_a_right_call_is_removed():
    before, after = 'logger.exception("a")\nlogger.error("b")\n', 'logger.error("c")\n'
    rule = "Use `logger.exception` instead of `logger.error`."
    assert outcome(rule, change("src/a.py", before, after)) == "no-occasion"


@pytest.mark.parametrize(("more", "expected"), [("", "no-occasion"), ("enum Size {}\n", "broken")])
def test_an_exact_copy_of_a_file_adds_nothing_new(repo, more, expected):
    old = "enum Colour {}\n"
    assert in_history(repo, ENUMS, {"src/v1/a.ts": old}, {"src/v2/a.ts": old + more}) == expected
