"""What stands above or below a rule adds to it, takes its force, or leaves it alone."""

import pytest

from hypodb.checks.kinds import Expected
from hypodb.checks.traits import can_blame
from hypodb.rules.miner import mine_bytes, task_check


def checks_of(text):
    return [rule.check for rule in mine_bytes(text.encode(), "AGENTS.md").rules]


@pytest.mark.parametrize(
    "text",
    [
        "## Commits\n\n- Add a prefix when helpful\n  - Types: `feat`, `fix`, `docs`, `test`\n",
        "# Acme\n\n## Skills\n\n- **Commit messages**: Conventional commits with scopes.\n- **Notes**: Gather PRs.\n",
        "# Review\n\n## What to Ignore\n\n- Conventional commit format; CI validates it\n",
        "# Acme\n\n## Commits\n\n- PRs must explain risk, link the issue and report tests.\n",
        "# Acme\n\n## Installation\n\n### Use npm\n\nThe usual way.\n\n### Use pnpm\n\nThe quick way.\n",
        "# Acme\n\n## Use `pnpm`, not `npm`\n\nThis applies only to `web/`.\n",
        "To load extensions:\n\n1. Place JavaScript files in `data/extensions/`\n",
    ],
)
def test_what_stands_above_an_entry_may_take_its_force(text):
    assert not any(map(can_blame, checks_of(text)))


@pytest.mark.parametrize(
    ("text", "statement"),
    [
        ("- Never commit to the main branch\n  - Why: it is protected\n", "Never commit to the main branch"),
        ("**Always:**\n\n- Always use `uv`, not `pip`\n", "Always use `uv`, not `pip`"),
        ("**Always:**\n\n- Do not use `eval`\n", "Do not use `eval`"),
        ("# Acme\n\n## Use `pnpm`, not `npm`\n\nThe lock file is its own.\n", "Use `pnpm`, not `npm`"),
    ],
)
def test_a_whole_rule_keeps_its_words_wherever_it_stands(text, statement):
    assert [rule.statement for rule in mine_bytes(text.encode(), "AGENTS.md").rules if rule.check] == [statement]


@pytest.mark.parametrize(
    ("text", "statements"),
    [
        ("Never manually edit:\n- `a.lock`\n", ["Never manually edit `a.lock`"]),
        ("Do not directly modify these files:\n- `a.sql`\n", ["Do not directly modify `a.sql`"]),
        ("Never manually edit NEWS.md:\n- Use `towncrier`\n", ["Never manually edit NEWS.md", "Use `towncrier`"]),
        ("## Never do manually\n- Bump the version\n", ["Never bump the version manually"]),
        ("Never, under any circumstances, commit:\n- `.env`\n", ["Never commit `.env`"]),
        ("Never commit without running:\n- `tox`\n", ["Never commit without running `tox`"]),
        ("## Don't mock\n- Use `tmp_path` for files\n", ["Use `tmp_path` for files"]),
        ("## Do not use\n- Use `eval`\n", ["Do not use `eval`"]),
        ("## What not to commit\n- `.env`\n", ["Do not commit `.env`"]),
        ("## What not to do\n- Use `eval`\n", ["Do not use `eval`"]),
        ("- ❌ Don't forget to run `tox`\n", ["Don't forget to run `tox`"]),
        ("Commits must include:\n```\nReviewed-by: NAME\n```\n", ["Commits must include: `Reviewed-by: NAME`"]),
        ("## Commit types\n- feat: A new feature\n- fix: A mended fault\n", []),
        (
            "- **In handlers: no comments.**\n  - Add a docstring.\n",
            ["In handlers: no comments.", "In handlers, add a docstring."],
        ),
    ],
)
def test_an_entry_is_finished_by_its_lead_in_only_where_that_lacks_something(text, statements):
    assert [rule.statement for rule in mine_bytes(text.encode(), "AGENTS.md").rules] == statements


@pytest.mark.parametrize(
    ("text", "commands"),
    [
        ("- Run MiMa for public API changes.\n\n```sh\nsbt +mima\n```\n", ("sbt +mima",)),
        ("- Regenerate the shims when you expose a function:\n  ```sh\n  just shim\n  ```\n", ("just shim",)),
        ("Stay away from trouble:\n\n```sh\ngit reset --hard\n```\n", None),
        ("- Leave deployment to the maintainers:\n\n```sh\nmake deploy\n```\n", None),
        ("- Never regenerate the shims.\n\n```sh\njust shim\n```\n", None),
        ("- Regenerate the shims often.\n\nThe build is slow.\n\n```sh\njust shim\n```\n", None),
        ("- Regenerate the shims often.\n\n```python\nmake shim\n```\n", None),
    ],
)
def test_the_block_below_an_order_gives_a_check_for_tasks(text, commands):
    (rule,) = mine_bytes(f"## Rules\n\n{text}".encode(), "AGENTS.md").rules
    assert (rule.check, task_check(rule)) == (None, commands and Expected(commands=commands, needs_task=True))


@pytest.mark.parametrize(
    "text",
    [
        "## Always Run Before Committing\n\n- `go run ./cmd/lint ./...` -- validates the custom rules\n",
        "## Notes\n\nWhen committing, use: `git commit -s`\n",
        "## 文档\n\n1. 如果新增了模块 → 更新 `architecture.md`\n",
        "## Workflow\n\nWhen adding a model:\n\n- Run `make migrations` to write the migration\n",
        "## Verification checklist\n\n- `make lint`\n",
    ],
)
def test_an_entry_that_looks_like_a_reference_is_a_rule_where_it_says_when(text):
    (rule,) = mine_bytes(f"# Acme\n\n{text}".encode(), "AGENTS.md").rules
    assert rule.check or task_check(rule)


def test_a_hedge_on_part_of_a_lead_in_leaves_its_rules_alone():
    text = "Follow these rules, and add a scope where appropriate:\n\n- Never add Co-Authored-By.\n"
    assert can_blame(checks_of(text)[-1])


def test_a_lead_in_may_name_the_folder():
    (check,) = checks_of("**Backend (api/ directory):**\n\n- Always place all imports at the top of the file\n")
    assert check.paths == ("**/api/",)
