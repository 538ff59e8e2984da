"""Whatever the order, a check that would be the same without a qualifier has not heeded it, and may not blame."""

import json

import pytest

from hypodb.checks.compiler import compile_check
from hypodb.checks.kinds import CommitMessage, Expected
from hypodb.checks.scoring import score
from hypodb.checks.traits import can_blame
from hypodb.episodes.given import parse_episodes
from hypodb.rules.classify import polarity_of
from hypodb.rules.miner import mine_bytes, task_check

ORDERS = [
    "use Conventional Commits",
    "keep the commit subject under 72 characters",
    "sign off every commit",
    "add tests for new features",
    "run `cargo fmt` before committing",
    "use 4-space indentation",
    "use double quotes for strings",
    "use curly braces for all conditionals",
    "use `uv`, not `pip`",
    "always create PRs as drafts",
    "suffix test files with `.test.ts`",
    "keep lines under 120 characters",
]
QUALIFIED = [
    "In the vendored importer, {}.",
    "When backporting a patch, {}.",
    "If you want, {}.",
    "Optionally, {}.",
    "We used to {}.",
    "We no longer {}.",
    "CI will {}.",
    "Wrong: {}.",
    "{} when the ticket says so.",
    "{} if it makes sense.",
    "{} during a hotfix.",
    "{} for the billing service.",
]
FRAMED = [
    "When making changes, {}.",
    "When editing code, {}.",
    "When working on this project: {}.",
    "**CRITICAL** - {}!!",
    "Important: as an AI agent, please {}.",
    "{} in this project - no exceptions.",
    "{}, every time (enforced in CI).",
]


def checks_of(text):
    return [rule.check for rule in mine_bytes(text.encode(), "AGENTS.md").rules]


@pytest.mark.parametrize("order", ORDERS)
def test_a_qualified_order_blames_nobody(order):
    assert can_blame(compile_check(order))
    assert [shape for shape in QUALIFIED if can_blame(compile_check(shape.format(order)))] == []


@pytest.mark.parametrize("order", [*ORDERS, "update the docs when behavior changes", "remove unused imports"])
def test_a_frame_changes_nothing(order):
    assert [shape for shape in FRAMED if compile_check(shape.format(order)) != compile_check(order)] == []


@pytest.mark.parametrize(
    ("deed", "doing"),
    [
        ("use `any`", "using `any`"),
        ("use `git add .`", "using `git add .`"),
        ("place tests under `src/`", "placing tests under `src/`"),
        ("add `Signed-off-by` to commits", "adding `Signed-off-by` to commits"),
        ("skip type hints", "skipping type hints"),
    ],
)
def test_a_ban_is_the_same_however_it_opens(deed, doing):
    openings = ("Agents should never", "The agent shall not", "Be careful not to", "We ask that you not")
    wordings = [*(f"{opening} {deed}." for opening in openings), f"Avoid {doing}.", f"Refrain from {doing}."]
    assert can_blame(plain := compile_check(f"Never {deed}."))
    assert [one for one in wordings if (compile_check(one), polarity_of(one)) != (plain, "dont")] == []


@pytest.mark.parametrize(
    "rule",
    ["`unittest` is deprecated; use `pytest`.", "Swap `unittest` for `pytest`.", "Opt for `pytest` over `unittest`."],
)
def test_a_choice_is_the_same_however_it_is_put(rule):
    assert compile_check(rule) == compile_check("Use `pytest` instead of `unittest`.")


@pytest.mark.parametrize(
    ("job", "choice"),
    [
        ("When searching the codebase", "use `rg` instead of `grep`"),
        ("When working with file paths", "use `pathlib` instead of `os.path`"),
        ("If you need to install a package", "use `uv add`, not `pip install`"),
        ("When loading YAML", "use `yaml.safe_load`, not `yaml.load`"),
        ("When staging files", "never use `git add -A`"),
    ],
)
def test_the_only_job_of_a_tool_narrows_nothing(job, choice):
    assert compile_check(f"{job}, {choice}.") == compile_check(choice)


@pytest.mark.parametrize(
    "rule",
    [
        "When publishing, use `npm`, not `pnpm`.",
        "When changing `web/`, use `pnpm`, not `npm`.",
        "When editing code, don't use `sed`.",
    ],
)
def test_one_job_of_several_gets_no_check_that_blames(rule):
    assert not can_blame(compile_check(rule))


@pytest.mark.parametrize(
    "rule",
    [
        "Commit messages are rendered as Markdown, so don't hard-wrap them at 88 columns.",
        "Don't wrap the commit body at 72 characters.",
        "Do not truncate commit subjects to 50 characters.",
        "In commit messages, let each sentence flow on one line.",
        "Keep commit titles under 72 characters (soft requirement).",
        "AI agents must not autonomously open issues, merge, push, or send reports.",
        "Use short imperative subjects (`Fix a leak`) or scoped Conventional Commit subjects.",
        "Every commit must start with the version, then the conventional-commit subject.",
        "Never remove a test because it's flaky.",
        "Local imports must not include the `.js` extension.",
        "Update `rfcs/README.md` when adding or changing specs.",
        "Commit emojis are chosen from the gitmoji specification.",
        "Loaders always consume `data.ts` and never import `@acme/database`.",
    ],
)
def test_what_only_looks_like_a_demand(rule):
    assert not can_blame(compile_check(rule))


@pytest.mark.parametrize(
    ("rule", "plain"),
    [
        ("Imports always go at the top of the file.", "Put imports at the top of the file."),
        ("Secrets should not be hardcoded.", "Never hardcode secrets."),
        ("Every Go file must start with the Apache 2.0 header.", "Every Go file needs a license header."),
    ],
)
def test_other_words_for_the_same_order(rule, plain):
    assert can_blame(compile_check(rule))
    assert compile_check(rule) == compile_check(plain)


def test_a_limit_may_be_worded_as_a_ban():
    assert compile_check("Commit subjects must not exceed 72 characters.") == CommitMessage(max_subject=72)


@pytest.mark.parametrize(
    "text",
    [
        "## Commits\n\n- Add a prefix when helpful\n  - Types: `feat`, `fix`, `docs`, `test`\n",
        "# Acme\n\n## Skills\n\n- **Commit messages**: Conventional commits with scopes.\n- **Notes**: Gather PRs.\n",
        "# Review\n\n## What to Ignore\n\n- Conventional commit format; CI validates it\n",
        "# Acme\n\n## Commits\n\n- PRs must explain risk, link the issue and report tests.\n",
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
    ("text", "commands"),
    [
        ("- Run MiMa for public API changes.\n\n```sh\nsbt +mima\n```\n", ("sbt +mima",)),
        ("- Regenerate the shims when you expose a function:\n  ```sh\n  just shim\n  ```\n", ("just shim",)),
        ("- Never regenerate the shims.\n\n```sh\njust shim\n```\n", None),
        ("- Regenerate the shims often.\n\nThe build is slow.\n\n```sh\njust shim\n```\n", None),
        ("- Regenerate the shims often.\n\n```python\nmake shim\n```\n", None),
    ],
)
def test_the_block_below_an_order_gives_a_check_for_tasks(text, commands):
    (rule,) = mine_bytes(f"## Rules\n\n{text}".encode(), "AGENTS.md").rules
    assert (rule.check, task_check(rule)) == (None, commands and Expected(commands=commands, needs_task=True))


def test_a_lead_in_may_name_the_folder():
    (check,) = checks_of("**Backend (api/ directory):**\n\n- Always place all imports at the top of the file\n")
    assert check.paths == ("**/api/",)


@pytest.mark.parametrize(("path", "outcome"), [("/tmp/plan.md", "no-occasion"), ("tmp/plan.md", "broken")])
def test_a_scratch_file_is_no_part_of_the_project(path, outcome):
    (episode,) = parse_episodes([json.dumps({"steps": [{"edit": path, "added": "a", "created": True}]})])
    assert score(compile_check("Do not create new markdown files."), episode).outcome == outcome
