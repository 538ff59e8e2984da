"""A folder or a language bounds its rule wherever in the rule it stands."""

import pytest

from hypodb.checks.compiler import compile_check
from hypodb.checks.scoring import score
from tests.checks.test_everyday import added

LONG = "a + " * 30 + "b\n"
ORDERS = {
    "never use a bare `except:`": "try:\n    a()\nexcept:\n    b()\n",
    "use `pathlib` rather than `os.path`": "os.path.join(a)\n",
    "use f-strings, not `.format()`": "'{}'.format(a)\n",
    "lines are at most 88 characters": LONG,
    "no trailing whitespace": "a = 1 \n",
}
PLACINGS = ("`core/`: {}.", "Under `core/` {}.", "In `core/`, {}.", "{} (`core/` only).", "{} in `core/`.")


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("placing", PLACINGS)
def test_a_folder_bounds_the_rule(order, placing):
    check = compile_check(placing.format(order))
    inside, outside = (score(check, added(path, ORDERS[order])).outcome for path in ("core/a.py", "web/a.py"))
    assert (inside, outside) == ("broken", "no-occasion")


@pytest.mark.parametrize(
    ("rule", "text", "inside", "outside"),
    [
        ("No line in `core/` may be longer than 90 characters.", LONG, "core/a.py", "a.py"),
        ("Absolute imports only in Python - no relative imports.", "from .a import b\n", "a.py", "a.rb"),
        ("Use `errors.Is` in tests.", "if err == ErrA {}\n", "a_test.go", "a.go"),
        ("Max line length in Go: 100.", LONG, "a.go", "a.py"),
        ("Use `slog` in library code; no `fmt.Println`.", "fmt.Println(a)\n", "pkg/a.go", "a_test.go"),
        ("Component files use PascalCase names in `ui/`.", "a\n", "ui/user-card.tsx", "web/user-card.tsx"),
        ("Components/providers: PascalCase files", "a\n", "user-card.tsx", "web-url.ts"),
        ("No `__init__.py` files in test directories.", "a\n", "tests/unit/__init__.py", "app/__init__.py"),
        ("Every code change needs `*_test.go`.", "a()\n", "a.go", "a.ts"),
    ],
)
def test_the_rule_holds_there_alone(rule, text, inside, outside):
    assert score(compile_check(rule), added(inside, text)).outcome == "broken"
    assert score(compile_check(rule), added(outside, text)).outcome != "broken"


def test_one_language_does_not_bind_another_through_a_second_clause():
    check = compile_check("Absolute imports only in Python - no relative imports.")
    assert score(check, added("a.ts", "import a from './a'\n")).outcome == "no-occasion"


@pytest.mark.parametrize(
    "rule",
    [
        "Never use `print()`; use the helpers in `util/`.",
        "`util/`: use these instead of `print()`.",
        "Never use `print()`, not even in tests.",
        "Never use `unwrap()`; use `expect()` in tests.",
        "Don't use `datetime.now()`, as it cannot be mocked in tests.",
        "Never use `any`. The same applies in tests.",
        "Never use `fetch` directly; use the client code in `src/api/`.",
        "`lib/http/`: the HTTP wrapper. Do not use `axios` directly.",
    ],
)
def test_a_place_that_is_no_bound_leaves_the_rule_whole(rule):
    check = compile_check(rule)
    assert check is None or not check.paths
