import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hypodb.rules.dedupe import group_duplicates, similarity, statement_key
from hypodb.rules.rule import Rule


def rule(statement, line=1, check=None, scope=()):
    return Rule(statement, "CLAUDE.md", line, line, "do", "imperative", "git", check, scope)


def lines(rules):
    return [[member.line for member in group] for group in group_duplicates(rules)]


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Never use\n  tabs", "**NEVER** use _tabs_."),
        ("Don't say “done”", 'don’t say "done"!'),
        ("Never guess.: It costs time.", "Never guess. It costs time."),
        ("Всегда пиши тесты.", "всегда пиши тесты"),
        ("必须运行\n测试。", "必须运行测试"),
    ],
)
def test_the_key_ignores_form(a, b):
    assert statement_key(a) == statement_key(b)


DIFFERENT = [
    ("Use tabs", "Use tags"),
    ("Always use mocks", "Never use mocks"),
    ("Wrap at 80 columns", "Wrap at 88 columns"),
    ("Never edit `src/*.py`", "Never edit `src/**.py`"),
    ("Never edit src/a.py", "Never edit src/b.py"),
    ("Never run `git branch -d`", "Never run `git branch -D`"),
    ("Never run `git add .`", "Never run `git add`"),
    ("Use uv, not pip", "Use pip, not uv"),
    ("Run tests before committing", "Run tests after committing"),
    ("Every function needs a docstring", "Every class needs a docstring"),
    ("Never use `print`", "Never use `print` except in scripts"),
    ("必须运行测试", "必须运行构建"),
]


@pytest.mark.parametrize(("a", "b"), DIFFERENT)
def test_different_rules_stay_apart(a, b):
    assert statement_key(a) != statement_key(b)
    assert lines([rule(a, 1), rule(b, 2)]) == [[1], [2]]


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Always run the tests before committing.", "Before you commit, run tests"),
        ("Never commit secrets", "IMPORTANT: Do not commit any secrets!"),
        ("Make sure to run `make lint`", "You must run make lint"),
        ("禁止使用 `any` 类型。", "禁止使用`any`类型"),
        ("Use `uv` rather than `pip`", "Use `uv` instead of `pip`."),
    ],
)
def test_near_duplicates_merge_in_first_seen_order(a, b):
    assert lines([rule(a, 1), rule("Write docs", 2), rule(b, 3)]) == [[1, 3], [2]]


def test_different_checks_never_merge_even_through_a_rule_without_one():
    rules = [rule("No tabs", 1), rule("No tabs", 2, "a"), rule("No tabs", 3, "b"), rule("No tabs", 4, "a")]
    assert lines(rules) == [[1, 2, 4], [3]]


def test_scopes_merge_only_with_equal_checks():
    rules = [rule("No tabs", 1, "a", ("x",)), rule("No tabs", 2, None, ("y",)), rule("No tabs", 3, "a", ("z",))]
    assert lines(rules) == [[1, 3], [2]]


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(["`a`", "`", " ", "の", "\0", "1", "*", "\\", ", ", "if", ".", "[", "](", ")"])))
def test_any_statement_is_its_own_duplicate(pieces):
    statement = "".join(pieces)
    assert lines([rule(statement, 1), rule(statement, 2)]) == [[1, 2]]


def test_similarity_ranks_rewordings_above_opposites_and_strangers():
    original = "Always run the tests before committing"
    assert similarity(original, original.upper()) == 100
    assert similarity(original, "Always run the unit tests before committing") > 85
    assert similarity(original, "Never run the tests before committing") <= 50
    assert similarity(original, "Keep functions short") < 50
