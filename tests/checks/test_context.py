"""Headings, and input that nobody meant."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hypodb.checks import kinds, vocabulary
from hypodb.checks.check import from_data, to_data
from hypodb.checks.compiler import compile_check
from hypodb.checks.explain import describe
from hypodb.checks.scoring import score
from hypodb.checks.traits import can_blame
from hypodb.episodes.episode import Edit, Episode, Hunk, Run

SEEDED = settings(derandomize=True, deadline=None, max_examples=300, database=None)
PIECES = (
    "never|always|use|run|edit|read|update|commit|push|before committing|after editing|instead of|not|in|to|with"
    "|or|,|;|."
    "|:|(|)|`|'|\"|tests|files|named|branch|`a/`|`*.py`|`-f`|`git push`|`a.b()`|`[`|`!a`|`<x>`|`\\`|` `|except|72|lines"
    "|characters|kebab-case|commit messages|needs|only|禁止|を|не"
)
CODE = "def |class |f|(|)|:|{|}|\n|    |\t|'|\"|`|#|//|/*|import |except|=>|=|é|\ufeff|\r|function |any|.|;|git |$(|<<A"


def joined(pieces, glue):
    return st.lists(st.sampled_from(pieces.split("|")), max_size=14).map(glue.join)


@pytest.mark.parametrize(
    ("rule", "heading", "expected"),
    [
        ("Use the imperative mood.", "Commit messages", kinds.CommitMessage(require=("<imperative>",))),
        ("Use the imperative mood.", "Docstrings", None),
        ("Keep lines under 80 characters.", "Python style", kinds.Length(max=80, languages=("python",))),
        ("Run `make lint`.", "Before committing", kinds.MustRun(commands=("make lint",), when="before-commit")),
        ("No mocks.", "Testing", kinds.Code(forbid=("<mock>",), paths=("<tests>",))),
        ("Keep lines under 80 characters.", "Rust client style", kinds.Length(max=80, languages=("rust",))),
        ("Keep lines under 80 characters.", "Markdown parser rules", kinds.Length(max=80)),
        ("Keep lines under 80 characters.", "Function comments", None),
        ("Keep lines under 80 characters.", "Queries (`db/queries/`)", kinds.Length(max=80, paths=("**/db/queries/",))),
        (
            "Use 2 spaces for indentation.",
            "Swift style",
            kinds.Code(require=("<two-space-indent>",), languages=("swift",)),
        ),
        ("Prefer `async/await` over callbacks.", "Swift style", None),
        ("Never hardcode secrets.", "Dos and Don'ts", kinds.Code(forbid=("<secret>",))),
        ("No mocks.", "Test writing", kinds.Code(forbid=("<mock>",), paths=("<tests>",))),
        ("Never modify `src/`.", "Testing", None),
        ("Do not use conventional-commit prefixes.", "Versioning with changesets", None),
        ("Add tests to `src/admin/tests/`.", "Extending the admin API", None),
        ("After pushing new commits: wait for the checks: `sleep 20`", "Commits", None),
        ("Never edit `VERSION`.", "When releasing", None),
        ("Run `make docs` before committing.", "Release checklist", None),
    ],
)
def test_a_heading_gives_a_topic_a_language_or_a_condition(rule, heading, expected):
    assert compile_check(rule, (), ("Guide", heading)) == expected


@pytest.mark.parametrize("heading", ["Rules", "Code style", "Important", "General", "Things to go over", "Git"])
@pytest.mark.parametrize(
    "rule", ["No `print()`.", "Use pnpm, not npm.", "Use Conventional Commits.", "Never edit `a/`."]
)
def test_a_heading_that_says_nothing_changes_nothing(rule, heading):
    assert compile_check(rule, (), ("My project", heading)) == compile_check(rule) is not None


@SEEDED
@given(st.text(max_size=60) | joined(PIECES, " "), st.text(max_size=8) | joined(PIECES, " "))
def test_any_text_compiles_to_valid_data_or_to_nothing(rule, heading):
    check = compile_check(rule, (), (heading,))
    assert check is None or (from_data(to_data(check)) == check and describe(check))


@settings(SEEDED, max_examples=100)
@given(joined(CODE, ""), st.sampled_from(["a.py", "a.tsx", "a.ts", "a.go", "a.rs", "a.rb", "a.java"]))
def test_any_code_and_command_can_be_scored(text, path):
    checks = [kinds.Code(forbid=(name,)) for name in vocabulary.BANNED_CONSTRUCTS]
    checks += [kinds.Code(require=(name,)) for name in vocabulary.REQUIRED_CONSTRUCTS]
    checks += [kinds.Code(forbid=(text.strip() or "a",)), kinds.Command(forbid=("git push -f", text.strip() or "a"))]
    episode = Episode((Edit(path, (Hunk(text),)), Run(text)))
    assert all("\n" not in score(check, episode).receipt for check in checks)


def test_a_rule_for_data_files_is_not_held_against_code():
    check = compile_check("Use 2 spaces for indentation.", (), ("Guide", "XML/YAML/Markdown"))
    assert check.languages == ("markdown", "yaml")


def test_a_choice_for_one_job_is_not_held_against_the_others():
    headings = ("Guide", "Controllers")
    rule = "use `sym::name` instead of `.as_str()`."
    assert compile_check(rule, (), headings).unless == ""
    assert compile_check(f"Symbol comparisons: {rule}", (), headings).unless == "it is not about symbol comparisons"


@pytest.mark.parametrize(
    ("rule", "heading", "blames"),
    [
        ("Run `make api-docs` after changes.", "Swagger annotations", False),
        ("Run `make api-docs` after changes.", "Workflow", True),
        ("API changes: run `make api-dump` before opening a PR.", "Workflow", False),
        ("Verify changes: run `make test` before committing.", "Workflow", True),
        ("Run `make test` before committing.", "Fixing a bug", False),
        ("Run `make test` before committing.", "Extending the code", True),
        ("Always run `make test` before committing.", "Workflow for agents", True),
        ("Always run `make test` before committing.", "Developing locally", True),
        ("Always run `make test` before committing.", "Common issues to avoid", True),
        ("Validate changes: run `make test` before committing.", "Workflow", True),
        ("Run `make generate` after making changes.", "Modifying code", True),
        ("Pre-commit: run `make generate` after making changes.", "Rules", True),
        ("Never force-push.", "Git commits (when asked)", True),
        ("No `console.log`.", "Python backend and React frontend", True),
        ("Always read `A.md` before making changes; understand modules before editing them.", "Workflow", True),
        ("No em-dashes.", "Writing release notes", False),
        ("No em-dashes.", "Code style", True),
        ("Never skip tests.", "Test commands", False),
        ("Never skip tests.", "Testing", True),
        ("Run tests with `make test`.", "Pre-commit hooks", False),
        ("Always run `make lint` before pushing.", "Pre-commit hooks", True),
        ("Never force-push.", "Restrictions on main", False),
        ("Ruff for linting.", "Code style", False),
        ("Run `make hooks` once per clone before committing.", "Workflow", False),
        ("After changing `api/`, run `make generate-<module>`.", "Workflow", False),
        ("Max line length 100 characters.", "Formatting and comments", True),
    ],
)
def test_an_order_for_one_job_blames_no_other(rule, heading, blames):
    assert can_blame(compile_check(rule, (), ("Guide", heading))) == blames


def test_secrets_are_banned_everywhere_whatever_the_section():
    assert not compile_check("Never commit secrets.", (), ("Guide", "Testing", "Rules")).paths


@pytest.mark.parametrize("rule", ["Use `rg` in favor of `grep`.", "Avoid `grep` in favor of `rg`."])
def test_in_favour_of_is_read_by_its_verb(rule):
    assert compile_check(rule) == kinds.Command(forbid=("grep",), prefer=("rg",))


def test_a_folder_in_a_heading_limits_new_files():
    check = compile_check("`set -euo pipefail` at the top of every script", (), ("Guide", "Shell (`scripts/`)"))
    assert check.paths == ("**/scripts/",)


@pytest.mark.parametrize(
    ("ending", "expected"), [("Generated with [Claude Code]", "broken"), ("Assisted-by: claude-code", "followed")]
)
def test_a_ban_on_the_footer_allows_a_trailer(ending, expected):
    check = compile_check('Never add "Generated with ..." footers to commit messages.')
    assert score(check, Episode(commits=(f"Fix a crash\n\n{ending}",))).outcome == expected
