"""A statement says what its entry says under the words above it, and never the opposite."""

import pytest

from hypodb.rules.conditions import split_condition
from hypodb.rules.miner import mine_bytes


def statements_of(text):
    return [rule.statement for rule in mine_bytes(text.encode(), "AGENTS.md").rules]


@pytest.mark.parametrize(
    "above",
    [
        "## What the linter does not check",
        "Set-up (a fresh clone does not install these):",
        "Older guides don't mention these steps:",
        "This is for settings that do not change at run time:",
        "**Measure first — don't guess in the dark**",
        "### Ask, don't assume",
        "### Icons — reuse, don't redraw",
        "Facts about this machine, so that the assistant does not look for tools:",
        "Just run it — do not look for a flag:",
        "Load on demand (do not load at start-up):",
        "Do not attempt to fix it alone:",
    ],
)
def test_a_negation_that_describes_or_answers_an_order_bans_no_entry(above):
    said = statements_of(f"{above}\n\n- Run `make setup` after cloning\n- Add a log line near the fault\n")
    assert not [one for one in said if one.lower().startswith(("do not", "never", "avoid")) and "`make" in one]
    assert not [one for one in said if "not add" in one.lower()]


@pytest.mark.parametrize(
    ("text", "statements"),
    [
        ("Build output files — do not edit:\n- `out/app.js`\n", ["Do not edit `out/app.js`"]),
        ("## Generated, do not edit\n- `api.ts`\n", ["Do not edit `api.ts`"]),
        ("Agents do not edit these:\n- `api.ts`\n", ["Do not edit `api.ts`"]),
        ("## Files that are never committed\n- `.env`\n", ["Never commit `.env`"]),
        ("## Commands that are never run\n- `git stash`\n", ["Never run `git stash`"]),
        ("## just , don't guess\n", []),
        ("## What not to test at this layer\n- `main()`\n", ["Do not test `main()` at this layer"]),
        ("## When not to retry\n- The server has refused it\n", ["Do not retry when: The server has refused it"]),
        ("## Gates (do not skip)\n- Publish the notes\n", ["Do not skip: Publish the notes"]),
        ("## Do not edit\n- `idl` and `ui` are submodules\n", ["Do not edit: `idl` and `ui` are submodules"]),
        ("Don't comment when:\n- the code is plain\n", ["Do not comment when the code is plain"]),
        (
            "## Prohibited shortcuts\n- Keep scripts thin.\n- Use the pinned compiler.\n- Preserve the lock file.\n",
            ["Keep scripts thin."],
        ),
        (
            "## Pitfalls to avoid\n- Always escape the path\n- Use `shlex` for commands\n- Add a timeout\n",
            ["Always escape the path"],
        ),
        ("## Prohibited\n- Edit `dist/`\n- Always ask first\n", ["Do not edit `dist/`", "Always ask first"]),
        ("Never:\n- Look for keys at home\n", ["Never look for keys at home"]),
        ("## Don't repeat these mistakes\n- Add new dependencies\n", ["Do not add new dependencies"]),
        ("In tests do not:\n- Use `print`\n", ["In tests, do not use `print`"]),
        ("When writing tests do not use:\n- `print`\n", ["When writing tests, do not use `print`"]),
        ("## Things Claude does not do\n- Run `git stash`\n", ["Do not run `git stash`"]),
        ("## Status\n- `cargo test` passes (142 tests)\n", []),
        ("## Commands\n- Test your changes: run `pytest`\n", []),
        ("## Anti-patterns\n- Use globals for state\n", ["Do not use globals for state"]),
        (
            "Keep these sections (even if left empty):\n- `## Risks`\n",
            ["Keep these sections (even if left empty): `## Risks`"],
        ),
        (
            "Release steps — when tagging, complete all of these steps:\n- Bump the version\n",
            ["Bump the version when tagging"],
        ),
        (
            "Use the aliases when they help:\n- `just dev` is the quick build\n",
            ["Use the aliases when they help: `just dev` is the quick build"],
        ),
        ("## Not here\nWhat does not belong in a test:\n- Sleeps\n", ["What does not belong in a test: Sleeps"]),
        ("## Red flags\n- Look for slow loops\n", ["Look for slow loops"]),
        ("When adding lint rules:\n- Write a test\n", ["When adding lint rules, write a test"]),
        ("## Before commit rules\n- Run `tox`\n", ["Before commit, run `tox`"]),
    ],
)
def test_an_entry_keeps_its_sense_in_a_frame(text, statements):
    assert statements_of(text) == statements


@pytest.mark.parametrize(
    "above",
    [
        "## Read only — do not edit",
        "## Keep as is (do not modify)",
        "## Run artifacts (do not commit)",
        "## Legacy, do not touch",
        "## Files that never change",
        "Treat as read-only; do not edit:",
        "Claude does not edit these files:",
        "Subagents never edit these files:",
    ],
)
def test_a_title_before_a_ban_leaves_it_its_entries(above):
    rules = mine_bytes(f"{above}\n- `legacy/`\n- `schema.sql`\n".encode(), "AGENTS.md").rules
    assert [rule.check.paths for rule in rules] == [("legacy/",), ("schema.sql",)]


@pytest.mark.parametrize("above", ["Do not attempt to do any of the following:", "Never try to do these:"])
def test_a_ban_that_points_below_is_never_an_order(above):
    rules = mine_bytes(f"{above}\n- Run `git stash`\n".encode(), "AGENTS.md").rules
    assert [rule.polarity for rule in rules] == ["dont"]


@pytest.mark.parametrize(
    ("text", "statement"),
    [
        ("Reset the cache with:\n```sh\nmake clean\n```\n", "Reset the cache with: `make clean`"),
        ("Write your notes to:\n```\n.notes/{topic}.md\n```\n", "Write your notes to: `.notes/{topic}.md`"),
        (
            "Run the following command and read its output:\n```sh\nacme status\n```\n",
            "Run the following command and read its output: `acme status`",
        ),
        ("Use this layout:\n```go\nfunc A() {\n}\n```\n", "Use this layout"),
        ("Or use this one-liner:\n```sh\nruff check . && mypy\n```\n", "Or use this one-liner"),
    ],
)
def test_an_order_that_breaks_off_is_finished_by_a_short_block(text, statement):
    assert statements_of(text) == [statement]


@pytest.mark.parametrize(
    ("condition", "order"),
    [
        ("When you add, move, or delete a page", "update the index"),
        ("When you add, move, or delete a page", ""),
        ("When writing docs, comments, and messages", ""),
        ("When copying, porting, or wrapping code", "you must"),
        ("When a change touches styles, view components, or scripts", ""),
        ("For risky commands (delete, drop, reset)", "follow these steps"),
        ("When a user gives the wrong id (e.g., a name, or a path)", "the tool should recover"),
        ("After running `a, make b`", "check the log"),
        ("If you must pass objects", "pass the same one"),
        ("If the types don't match", ""),
        ("If the caller always sets it", ""),
        ("For release follow-up", "keep a list"),
        ("When adding a flag", "update docs, tests, or examples"),
        ("Before pushing", "always run"),
    ],
)
def test_a_condition_ends_where_its_order_starts(condition, order):
    assert split_condition(f"{condition}, {order}" if order else condition) == (condition, order)
