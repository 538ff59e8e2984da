"""Checklists and stated conventions, which are rules though they give no order."""

import pytest

from hypodb.checks.kinds import Command, MustRun
from hypodb.rules.miner import mine_bytes

BLOCK = "```sh\nmake lint\nmake test\n```"
MENU = "```sh\n# Everything\nmake test\n\n# One module\nmake test-api\n```"


def rules(heading, body):
    return mine_bytes(f"# Guide\n\n## {heading}\n\n{body}\n".encode(), "AGENTS.md").rules


@pytest.mark.parametrize(
    ("heading", "entry", "moment", "when"),
    [
        ("Pre-commit checklist", "`make lint`", "committing", "before-commit"),
        ("Pre-push checks", "`make lint` - checks the style", "pushing", "before-push"),
        ("Pre-PR checklist", "Lint: `make lint`", "opening a pull request", "before-pull-request"),
        ("Quality gates", "`make lint`", "finishing", "after-edit"),
    ],
)
def test_a_command_in_a_checklist_is_due_at_the_headings_moment(heading, entry, moment, when):
    (rule,) = rules(heading, f"- {entry}")
    assert rule.statement == f"Run `make lint` before {moment}"
    assert rule.check == MustRun(commands=("make lint",), when=when)


@pytest.mark.parametrize("heading", ["Quality gate", "Definition of done"])
def test_a_block_under_a_gate_is_due_as_a_whole(heading):
    assert [rule.check for rule in rules(heading, BLOCK)] == [MustRun(commands=("make lint", "make test"))]


def test_a_convention_may_be_stated_as_a_fact():
    (rule,) = rules("Stack", "- Package manager: pnpm\n- Database: Postgres")
    assert rule.check == Command(forbid=("npm", "yarn"), prefer=("pnpm",))


@pytest.mark.parametrize(
    ("heading", "body"),
    [
        ("Commands", "- `make lint`"),
        ("Pre-commit checks", "- `make docs` (only if the manual changed)"),
        ("Pre-commit checks", "- Frontend: `make lint`"),
        ("Optional pre-commit checks", "- `make lint`"),
        ("Pre-commit checks", "- `pre-commit install` - needed once"),
        ("Quality gates", "- `make test` (for UI changes)"),
        ("Definition of done for migrations", "- `make lint`"),
        ("Docker image", "- Package manager: npm"),
        ("Legacy code", "- Line length: 79"),
        ("CI quality gates", "- `make lint`"),
        ("Quality gate", MENU),
        ("Examples", "- Package manager: pnpm"),
        ("Resources", "- [Conventional Commits](https://a.test)"),
    ],
)
def test_what_only_informs_is_no_rule(heading, body):
    assert not rules(heading, body)


def test_a_line_that_only_says_where_does_not_part_a_heading_from_its_commands():
    text = "## Checks (run before committing)\n\nFrom the repository root:\n\n```sh\nmake lint\n```\n"
    assert [rule.statement for rule in mine_bytes(text.encode(), "AGENTS.md").rules] == [
        "Before committing, run: `make lint`"
    ]


def test_a_moment_or_a_kind_of_change_makes_its_commands_due():
    first, second = rules("Checks", "- Before commit: `make lint` → `make test`\n- Risky changes: `make check`")
    assert first.check == MustRun(commands=("make lint", "make test"), when="before-commit")
    assert (second.statement, second.check) == ("For Risky changes, run `make check`", None)


@pytest.mark.parametrize(
    "text",
    [
        "Recent changes: `git log --oneline`",
        "Docs changes: `make test` is unnecessary",
        "Docs changes: `make test` (can be skipped)",
        "Changes to `docs/` need no tests.",
    ],
)
def test_an_entry_that_asks_for_no_check_is_no_rule(text):
    assert rules("Commands", f"- {text}") == ()


def test_the_cases_under_an_order_each_finish_it():
    found = rules("Docs", "Update `docs/api.md` whenever you:\n\n- rename a field\n- change a status")
    assert [rule.statement for rule in found] == [
        "Update `docs/api.md` whenever you rename a field",
        "Update `docs/api.md` whenever you change a status",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Changes to `core/` that add features need a changeset.",
        "Always use this branch naming for issue fixes: `fix-<number>`",
    ],
)
def test_a_rule_for_some_work_blames_no_other(text):
    (rule,) = rules("Workflow", text)
    assert rule.check is None
