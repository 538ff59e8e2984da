"""When a commit shows that it needed a test, an entry or a registration."""

import pytest

from hypodb.checks.compiler import compile_check
from hypodb.checks.traits import commit_can_show, history_can_score
from tests.checks.test_outskirts import outcome

TESTS = "Every bug fix needs a test."
CHANGELOG = "Update `CHANGELOG.md` with every change."
REGISTER = "When adding a command, register it in `src/cli.ts`."
SMALL = "export function a(size) {\n  return size * 2\n}\n"
OLD = SMALL * 5
GUARDED = OLD.replace("  return", "  if (!size) return 0\n  return", 1)


@pytest.mark.parametrize("rule", [TESTS, CHANGELOG])
@pytest.mark.parametrize(
    ("after", "expected"),
    [
        ({"src/a.ts": GUARDED}, "broken"),
        ({"src/a.ts": OLD.replace("size", "count")}, "no-occasion"),
        ({"src/a.ts": OLD + "export type B = { on: () => void }\n"}, "no-occasion"),
        ({"src/a.ts": OLD + "// if this fails, return\nexport const b = 'for if'\n"}, "no-occasion"),
        ({"src/a.ts": "export {}\n", "src/m1.ts": OLD}, "no-occasion"),
        ({"src/a.ts": OLD.replace("2", "3"), "scripts/b.ts": GUARDED}, "no-occasion"),
    ],
)
def test_a_companion_is_due_where_logic_grows(repo, rule, after, expected):
    assert outcome(repo, rule, {"src/a.ts": OLD}, after, "fix: a crash") == expected


@pytest.mark.parametrize(("code", "expected"), [(GUARDED, "followed"), (OLD.replace("2", "3"), "no-occasion")])
def test_a_commit_that_could_not_break_the_rule_does_not_follow_it(repo, code, expected):
    after = {"src/a.ts": code, "src/a.test.ts": "it('a', () => {})\n"}
    assert outcome(repo, TESTS, {"src/a.ts": OLD}, after, "fix: a crash") == expected


def test_a_rule_that_names_files_is_due_for_any_change_to_them(repo):
    rule = "When you change `src/a.ts`, update `docs/a.md`."
    assert outcome(repo, rule, {"src/a.ts": OLD}, {"src/a.ts": OLD.replace("2", "3")}) == "broken"


@pytest.mark.parametrize(
    ("rule", "companion", "expected"),
    [
        (TESTS, "conformance/indexed.sqltest", "followed"),
        (TESTS, "queries/indexed.sql", "broken"),
        (CHANGELOG, "server/changelog-entries/a.yaml", "no-occasion"),
        (CHANGELOG, "server/entries/a.yaml", "broken"),
        (CHANGELOG, "news/views.py", "broken"),
        (TESTS, ".env.test", "broken"),
    ],
)
def test_a_companion_in_another_form(repo, rule, companion, expected):
    after = {"src/a.ts": GUARDED, companion: "a\n"}
    assert outcome(repo, rule, {"src/a.ts": OLD}, after, "fix: a crash") == expected


@pytest.mark.parametrize("more", [{}, {"src/cli.ts": "register(a)\n"}])
def test_history_cannot_tell_a_new_member_from_a_helper(repo, more):
    assert outcome(repo, REGISTER, {}, {"src/commands/a.ts": OLD, **more}, "feat: add a") == "no-occasion"


def test_any_change_to_a_simple_file_counts(repo):
    assert outcome(repo, TESTS, {"src/a.ts": SMALL}, {"src/a.ts": SMALL.replace("2", "3")}, "fix: a crash") == "broken"


def test_a_breaking_change_needs_its_entry_though_it_removes_logic(repo):
    assert outcome(repo, CHANGELOG, {"src/a.ts": OLD}, {"src/a.ts": SMALL}, "feat!: remove a") == "broken"


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        ("scripts/smoke-pack.mjs", "no-occasion"),
        ("evals/cases/a.yaml", "no-occasion"),
        ("scripts/pack.mjs", "broken"),
        ("scripts/latest-tag.mjs", "broken"),
        ("src/eval/b.yaml", "broken"),
    ],
)
def test_a_script_may_be_the_test(repo, other, expected):
    assert outcome(repo, TESTS, {"src/a.ts": OLD}, {"src/a.ts": GUARDED, other: "a\n"}, "fix: a crash") == expected


@pytest.mark.parametrize(
    ("path", "subject"), [("fuzz/fuzz_targets/a.ts", "fix: a crash"), ("src/a.ts", "Fix documentation for a")]
)
def test_a_fix_to_something_other_than_the_product(repo, path, subject):
    assert outcome(repo, TESTS, {path: OLD}, {path: GUARDED}, subject) == "no-occasion"


def test_a_registration_is_for_new_work_and_not_for_history():
    check = compile_check(REGISTER)
    assert (commit_can_show(check), history_can_score(check)) == (True, False)


@pytest.mark.parametrize(("line", "expected"), [("// Doubles it.\n", "no-occasion"), ("a(1)\n", "broken")])
def test_a_comment_in_a_named_file_needs_no_test(repo, line, expected):
    rule = "When you change `src/a.ts`, update the tests."
    assert outcome(repo, rule, {"src/a.ts": OLD}, {"src/a.ts": OLD + line}) == expected
