"""Limits on a function, and receipts that say what was counted."""

import pytest

from hypodb.checks.compiler import compile_check
from hypodb.checks.scoring import score
from tests.checks.test_everyday import added
from tests.checks.test_history import change, commit

FEW = "Functions take at most 2 parameters."
FLAT = "Avoid nesting deeper than 2 levels."
DEEP = "def a():\n    if b:\n        for c in d:\n            if e:\n                f()\n"


@pytest.mark.parametrize(
    ("rule", "path", "text", "expected"),
    [
        (FEW, "a.py", "def a(b, c, d: int): ...\n", "broken"),
        (FEW, "a.py", "def a(self, b, c, d=1, *, e): ...\n", "followed"),
        (FEW, "a.py", "@route\ndef a(b, c, d): ...\n", "no-occasion"),
        (FEW, "a.py", "def __init__(self, b, c, d): ...\n", "no-occasion"),
        (FEW, "test_a.py", "def test_a(b, c, d): ...\n", "no-occasion"),
        (FEW, "a.ts", "function a(b: B, c: C, d: D) {}\n", "broken"),
        (FEW, "a.ts", "function a(this: T, { b, c, d }: P, e: E, f?: F, g = 1) {}\n", "followed"),
        (FEW, "a.go", "package a\n\nfunc a(b, c, d int) {}\n", "broken"),
        (FEW, "a.go", "package a\n\nfunc (s *S) a(ctx Context, b, c int) {}\n", "followed"),
        (FEW, "a.rs", "fn a(b: B, c: C, d: D) {}\n", "broken"),
        (FEW, "a.rs", "impl S { fn a(&self, b: B, c: C) {} }\n", "followed"),
        (FLAT, "a.py", DEEP, "broken"),
        (FLAT, "a.py", DEEP.replace("if e", "with e"), "followed"),
        (FLAT, "a.ts", "function a() { if (b) { while (c) { if (d) e() } } }\n", "broken"),
        (FLAT, "a.ts", "function a() { if (b) {} else if (c) {} else if (d) { if (e) f() } }\n", "followed"),
        (FLAT, "a.go", "package a\n\nfunc a() { if b {} else if c {} else if d { for e {} } }\n", "followed"),
        (FLAT, "a.rs", "fn a() { if b { for c in d { loop {} } } }\n", "broken"),
    ],
)
def test_a_function_is_measured(rule, path, text, expected):
    assert score(compile_check(rule), added(path, text)).outcome == expected


def test_a_function_that_was_already_too_deep_breaks_nothing():
    edit = change("a.py", DEEP, DEEP + "                g()\n")
    assert score(compile_check(FLAT), commit(edit)).outcome == "no-occasion"


@pytest.mark.parametrize(
    ("rule", "heading"),
    [
        ("Max nesting depth: 3", "CSS"),
        ("Use an options object for more than 3 parameters.", "Style"),
        ("Public callbacks take at most 2 arguments.", "Style"),
    ],
)
def test_a_count_of_something_else_gets_no_check(rule, heading):
    assert compile_check(rule, (), ("Guide", heading)) is None


@pytest.mark.parametrize(
    ("rule", "text", "receipt"),
    [
        (FLAT, DEEP, "a.py:1: (3 deep) def a():"),
        (FEW, "def a(b, c, d): ...\n", "a.py:1: (3 needed) def a(b, c, d): ..."),
        ("Use 4 spaces for indentation.", "def a():\n  b()\n", "a.py:2: (indented by 2) b()"),
        ("Indent with tabs, not spaces.", "def a():\n  b()\n", "a.py:2: (indented with spaces) b()"),
        ("Keep functions under 20 lines.", "def a():\n" + "    b()\n" * 30, "a.py:1: (30 lines) def a():"),
        ("Lines are at most 60 characters.", "a + " * 15 + "b\n", f"a.py:1: (61 characters) {'a + ' * 15}b"),
    ],
)
def test_a_receipt_says_what_its_line_does_not_show(rule, text, receipt):
    assert score(compile_check(rule), added("a.py", text)).receipt == receipt


@pytest.mark.parametrize(
    ("rule", "of", "limit"),
    [
        ("Lines per method: 20 max", "function", 20),
        ("Lines per file: 200-400 typical, 500 max", "file", 500),
        ("Max lines per function: under 40", "function", 40),
        ("Before marking work complete, files are under 500 lines", "file", 500),
    ],
)
def test_a_limit_in_a_table_or_a_checklist(rule, of, limit):
    check = compile_check(rule)
    assert (check.of, check.max) == (of, limit)
