"""Rules with an exception that no episode shows."""

import pytest

from hypodb.checks import kinds as k
from hypodb.checks import traits
from hypodb.checks.check import from_data, to_data
from hypodb.checks.compiler import compile_check
from hypodb.checks.explain import describe
from hypodb.checks.scoring import score
from tests.checks.test_everyday import added, ran

PLAIN_ORDERS = {
    "Never run `npm install` without asking.": "Never run `npm install`.",
    "Never force-push unless the user asks.": "Never force-push.",
    "Unless told to, do not edit `config.yml`.": "Do not edit `config.yml`.",
    "Do not modify `schema.sql` without approval.": "Do not modify `schema.sql`.",
    "Do not modify existing tests without an explicit request.": "Do not modify existing tests.",
    "Never use `eval`. Ask first unless it is a test.": "Never use `eval`.",
    "Never run `db add` or `db embed` automatically.": "Never run `db add` or `db embed`.",
    "Do not add dependencies without asking first.": "Do not add dependencies.",
    "Check with the team before adding dependencies.": "Do not add dependencies.",
    "Prefer the standard library over external dependencies.": "Use only the standard library.",
    "Always ask before committing or pushing.": "Never run `git commit` or `git push`.",
    "Only commit when the user asks.": "Never run `git commit`.",
    "No commits or pushes unless asked.": "Never run `git commit` or `git push`.",
    "When in doubt, ask before deleting branches.": "Never delete branches.",
    "Do not create releases or tags without approval.": "Never run `gh release create` or `git tag`.",
    "Do not automatically update `refs/`.": "Do not update `refs/`.",
    "Hard resets need approval.": "Never run `git reset --hard`.",
    "Avoid `any` where possible.": "Avoid `any`.",
    "Avoid `any`, except for third-party callbacks.": "Avoid `any`.",
    "Avoid unnecessary `clone()` or `to_owned()` calls.": "Avoid `clone()` or `to_owned()` calls.",
    "Use `unwrap()` sparingly.": "Never use `unwrap()`.",
    "Prefer real objects over mocks.": "Never use mocks.",
    "Put imports at the top of the file. Exception: cycles.": "Put imports at the top of the file.",
    "Try to keep functions under 40 lines.": "Keep functions under 40 lines.",
    "Add tests for new features where practical.": "Add tests for new features.",
}


@pytest.mark.parametrize(("rule", "plain"), PLAIN_ORDERS.items())
def test_the_check_is_that_of_the_plain_order_and_blames_nobody(rule, plain):
    check = compile_check(rule)
    assert k.excusing(check, "") == compile_check(plain)
    assert not traits.can_blame(check) and not traits.history_can_score(check)
    assert from_data(to_data(check)) == check


def test_work_that_would_break_the_plain_order_has_no_occasion():
    check = compile_check("Never force-push unless the user asks.")
    assert score(check, ran("git push -f")).outcome == "no-occasion"
    assert '"unless the user asks"' in describe(check)


def test_it_contradicts_no_rule():
    assert not traits.contradicts(
        compile_check("Never run `tox` unless asked."), compile_check("Run `tox` before a commit.")
    )


def test_an_exception_to_a_later_ban_leaves_an_earlier_duty_alone():
    check = compile_check("Run `tox` before pushing. Do not silence warnings unless they are wrong.")
    assert check == k.MustRun(commands=("tox",), when="before-push")


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("a = b  # type: ignore[misc]\n", "broken"),
        ("a = b  # type: ignore[misc]  # the stubs are wrong\n", "followed"),
        ("# The stubs are wrong.\na = b  # type: ignore\n", "followed"),
    ],
)
def test_a_comment_is_an_exception_that_can_be_seen(text, outcome):
    check = compile_check("Never add `# type: ignore` without a comment explaining why.")
    assert score(check, added("src/a.py", text)).outcome == outcome
