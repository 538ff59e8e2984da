"""Leave that stands elsewhere in the file."""

import pytest

from hypodb.checks.traits import can_blame
from tests.rules.test_miner import mine


def first_check(rule, other):
    return mine(f"## Style\n\n- {rule}\n- Keep it simple.\n\n## Notes\n\n{other}\n")[0].check


@pytest.mark.parametrize(
    ("rule", "other"),
    [
        ("Never use `unwrap()`.", "Calling `unwrap` is fine during start-up."),
        ("Never use `unwrap()`.", "Use `unwrap()` only in tests or when the value surely exists."),
        ("Never use `any`.", "You may use `any` for foreign data."),
        ("Put all imports at the top of the file.", "Never put imports in a function, unless it avoids a cycle."),
        ("Do not add comments.", "We only add comments to explain the unexpected."),
        ("Never run `git push --force`.", "On your own branch, `git push --force` is fine."),
    ],
)
def test_leave_elsewhere_keeps_a_check_from_blaming(rule, other):
    assert first_check(rule, other).unless == other.rstrip(".")


@pytest.mark.parametrize(
    ("rule", "other"),
    [
        ("Never use `unwrap()`.", "No use of `unwrap()` is acceptable."),
        ("Never use `unwrap()`.", "Using `unwrap_or` is fine."),
        ("Never use `any`.", "It is fine to ask any question."),
        ("Never use `console.log`.", "`console.error` is allowed."),
        ("Never run `git push --force`.", "`git push --force-with-lease` is fine."),
        ("Never use `console.log`.", "`console.error` is allowed but `console.log` is not."),
        ("Do not use mocks.", "Fakes are fine, mocks are not."),
        ("Never use `any`.", "`unknown` is fine where you would have used `any`."),
        ("Never use `print()`.", "It is fine to run the linter often, it prints only warnings."),
        ("Use Conventional Commits.", "Server-side environment variables need no prefix."),
        ("Never run `npm`.", "The `npm` registry is fine for public packages."),
        ("No emojis in code.", "Emojis are fine in chat."),
        ("Never use `print()`.", "Pretty-print is fine for JSON logs."),
        ("Do not add comments.", "Reading comments on a pull request is fine."),
    ],
)
def test_leave_for_something_else_changes_nothing(rule, other):
    assert can_blame(check := first_check(rule, other))
    assert check == first_check(rule, "")


def test_leave_for_tests_goes_into_the_check():
    check = first_check("Never use `any`.", "`any` is acceptable in tests.")
    assert (check.except_paths, check.unless) == (("<tests>",), "")


def test_a_kind_of_commit_that_takes_no_prefix_is_an_exception():
    assert first_check("Use Conventional Commits.", "Chores: no prefix.").unless == "Chores: no prefix"


@pytest.mark.parametrize(
    "exception", ["Exceptions to these rules need a reason.", "Exceptions (with a reason): speed."]
)
def test_an_entry_of_exceptions_weakens_the_rule_above_it(exception):
    assert not can_blame(mine(f"- Never use inline imports.\n- {exception}\n")[0].check)


def test_exceptions_to_these_rules_reach_the_whole_list():
    rules = mine("- Never use `any`.\n- Never use `var`.\n- Exceptions to these rules need a reason.\n")
    assert [can_blame(rule.check) for rule in rules[:2]] == [False, False]


def test_leave_for_another_language_changes_nothing():
    assert can_blame(mine("## Python\n- No relative imports.\n## TypeScript\nRelative imports are fine.\n")[0].check)
