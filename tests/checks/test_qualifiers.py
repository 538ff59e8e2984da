"""Whatever the order, a check that would be the same without a qualifier has not heeded it, and may not blame."""

import json

import pytest

from hypodb.checks.compiler import compile_check
from hypodb.checks.kinds import CommitMessage
from hypodb.checks.scoring import score
from hypodb.checks.traits import can_blame
from hypodb.episodes.given import parse_episodes
from hypodb.rules.classify import polarity_of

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
        "In the terminal, don't use emojis.",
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
        ("Commits must include a Signed-off-by line and try not to ramble.", "Sign off every commit."),
        ("Always use `uv` when managing dependencies.", "Always use `uv`."),
        ("In the entire codebase, never use `any`.", "Never use `any`."),
        ("CI will reject commit subjects over 72 characters.", "Commit subjects must not exceed 72 characters."),
        ("Commit subject: no capitals and under 50 characters.", "Commit subjects must not exceed 50 characters."),
        ("Use one-line commit messages in sentence case.", "Commit messages must be a single line."),
        ("When making changes, never run `python setup.py install`.", "Never run `python setup.py install`."),
        ("Never use `any`" + "!" * 60 + " Really.", "Never use `any`."),
        ("Never change `a.json` without running `make gen`.", "Run `make gen` after editing `a.json`."),
        ("Never change `a.json` without first running `make save`.", "Run `make save` before editing `a.json`."),
        (
            "Never edit `a.json` without regenerating the code with `make gen`.",
            "Run `make gen` after editing `a.json`.",
        ),
        ("Never modify `NOTICE` during automated runs.", "Never modify `NOTICE`."),
        ("Sign off every commit when an agent makes the commit.", "Sign off every commit."),
        ("Secrets should not be hardcoded.", "Never hardcode secrets."),
        ("Every Go file must start with the Apache 2.0 header.", "Every Go file needs a license header."),
    ],
)
def test_other_words_for_the_same_order(rule, plain):
    assert can_blame(compile_check(rule))
    assert compile_check(rule) == compile_check(plain)


def test_a_limit_may_be_worded_as_a_ban():
    assert compile_check("Commit subjects must not exceed 72 characters.") == CommitMessage(max_subject=72)


@pytest.mark.parametrize(("flags", "outcome"), [("-n -c", "followed"), ("-e -c", "broken")])
def test_a_shell_that_only_checks_syntax_runs_nothing(flags, outcome):
    (episode,) = parse_episodes([json.dumps({"steps": [{"run": f"bash {flags} 'sudo ls'"}]})])
    assert score(compile_check("Never use `sudo`."), episode).outcome == outcome


@pytest.mark.parametrize(("path", "outcome"), [("/tmp/plan.md", "no-occasion"), ("tmp/plan.md", "broken")])
def test_a_scratch_file_is_no_part_of_the_project(path, outcome):
    (episode,) = parse_episodes([json.dumps({"steps": [{"edit": path, "added": "a", "created": True}]})])
    assert score(compile_check("Do not create new markdown files."), episode).outcome == outcome
