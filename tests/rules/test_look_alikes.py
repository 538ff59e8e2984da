"""Rules that share their key words with a checkable one, each beside the rule that it resembles."""

import pytest

from hypodb.checks.check import from_data
from hypodb.checks.scoring import score
from hypodb.episodes.episode import Edit, Episode, Hunk, Run
from tests.rules.test_misreadings import enforced

COMMITS = "# Guide\n## Commit messages\n"


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("Sign all commits with `git commit -S`.", "Sign all commits with `git commit -s`."),
        ("Always commit with `-S`.", "Use `git commit -S -s` for every commit."),
        ("Use `git commit -S -m` for every commit.", "Use `git commit -s -S` for every commit."),
        ("Never tag by hand — a bot does it from the Conventional Commit history.", "Use Conventional Commits."),
        (
            "PRs that affect billing — however small — must run `make e2e` before merging.",
            "PRs — however small — must run `make e2e` before merging.",
        ),
        ("## Before a PR\n- Run scripts via `uv run <script>`", "## Before a PR\n- Run `uv run pytest <path>`"),
        ("After editing, run `mcp__python__run_pytest`.", "After editing, run `pytest`."),
        ("After editing, run `get_diagnostics`.", "After editing, run `diagnose`."),
        ("After editing, run a script to restart the `acme` service.", "After editing, run `acme`."),
        (
            "## Version bump checklist\n- Run `cargo check` to verify",
            "## Checklist\n- Run `cargo check` to verify",
        ),
        (
            "## What to do if the build breaks\n- Run `make lint` before pushing",
            "## What to do\n- Run `make lint` before pushing",
        ),
        ("Before editing, check that `config.toml` exists.", "Before editing, check `config.toml`."),
        ("When you change code, check for a `_test.go` file.", "When you change code, read `STYLE.md`."),
        ("Store tests in `cli`, `web`, and the rest are slow.", "Store tests in `tests` or `spec`."),
        ("Create specs in `.agent/specs/`.", "Create specs in `spec/`."),
        ("Write specs in `openspec/changes/`.", "Write specs in `spec/`."),
        (
            "# Guide\n## Architecture\n### Entities\n#### Guidelines\n- No external dependencies",
            "# Guide\n## Guidelines\n- No external dependencies",
        ),
        ("Prefer type hints over checks at run time.", "Prefer type hints."),
        ("No bare `# type: ignore` / blanket suppressions", "No `# type: ignore` comments."),
        ("No bare `eslint-disable` comments.", "No `eslint-disable` comments."),
        ("`deploy` never calls `docker`.", "Never call `docker`."),
        ("Never auto-commit.", "Never run `git commit`."),
        ("Use `pure` instead of `return`.", "Use `pure` instead of `liftIO`."),
        ("After changes, run `make test-{module}`.", "After changes, run `make test {module}`."),
        ("After changes, run `./gradlew :<module>:test`.", "After changes, run `./gradlew test`."),
        ("Mind the size. Import from subpaths, not package barrels.", "No barrel files."),
        ("Keep tests next to the behavior they cover.", "Keep tests next to the code they cover."),
        ("Releases are cut by a bot from conventional commits.", "Use the types from Conventional Commits."),
        ("Secrets via the keyring, never `localStorage`.", "Never use `localStorage`."),
        ("## Branches\n- Branch name: `fix/<topic>`", "## Branches\n- Branch name: `<type>/<topic>`"),
        ("Use new features if possible: Pattern matching; Type hints", "Use type hints."),
        (
            "# Guide\n## Python\n- Import order: third-party, then local",
            "# Guide\n## Python\n- Import order: stdlib, third-party, then local",
        ),
    ],
)
def test_only_the_plain_rule_blames(text, plain):
    assert (enforced(text), len(enforced(plain))) == ([], 1)


@pytest.mark.parametrize(
    "layout", ["### Body\n- {}", "- Body: {}", "### Footer (optional)\n- {}", "### Body text\n- {}"]
)
@pytest.mark.parametrize("rule", ["Use the imperative mood", "Start with a capital letter", "No trailing period"])
def test_what_is_asked_of_the_body_is_not_asked_of_the_subject(layout, rule):
    assert (enforced(COMMITS + layout.format(rule)), len(enforced(f"{COMMITS}### Subject\n- {rule}"))) == ([], 1)


@pytest.mark.parametrize(
    ("text", "data"),
    [
        (f"{COMMITS}### Body\n- Maximum 100 characters per line", {"kind": "commit-message", "max_body_line": 100}),
        (
            "# Guide\n## Bash\n- Run `just lint-sh` after editing.",
            {"kind": "must-run", "commands": ["just lint-sh"], "languages": ["shell"]},
        ),
        (
            "The styles are in `web/css/`; run `npm run build:css` after editing.",
            {"kind": "must-run", "commands": ["npm run build:css"], "paths": ["web/css/"]},
        ),
        (
            "Run the pre-commit checks before committing: `cargo fmt`, `cargo clippy`",
            {"kind": "must-run", "commands": ["cargo clippy", "cargo fmt"], "when": "before-commit"},
        ),
        (
            "No unwrap: Use `.expect()` in tests",
            {"kind": "code", "forbid": [".unwrap()"], "paths": ["<tests>"], "languages": ["rust"]},
        ),
        ("Avoid done callbacks - use async/await instead", {"kind": "code", "forbid": ["<done-callback>"]}),
    ],
)
def test_a_check_goes_no_further_than_its_rule(text, data):
    assert enforced(text) == [from_data(data)]


def test_a_test_that_is_due_for_a_bug_in_some_files_is_due_for_no_other_change():
    [check] = enforced("For any bug in a module (`a.ts`, `b.ts`, `c.ts`), write a test that fails with the old code.")
    assert check.changes == ("fix",)


@pytest.mark.parametrize(
    ("rule", "message", "expected"),
    [
        ("Never use `#` in the commit message body.", "Fix #1\n\nIt crashed.", "followed"),
        ("Never use `#` in the commit message body.", "Fix it\n\nSee #1.", "broken"),
        ("Never include AI model names in commit messages.", "Fix it\n\nMade-with: Cursor", "followed"),
        ("Never put `AI` in the commit message body.", "Fix it\n\nThe main loop failed.", "followed"),
        ("Never put `WIP` in the commit subject or in the body.", "WIP fix", "broken"),
        ("Never include AI model names in commit messages.", "Fix it\n\nWritten by GPT-5", "broken"),
        ("Never include AI model names in commit messages.", "Fix\n\nCo-authored-by: A <a@haiku.invalid>", "followed"),
        ("Never include AI model names in commit messages.", "Support GPT-5", "followed"),
        ("Never include AI model names in commit messages.", "Fix it\n\nAssisted-by: Claude Opus 4", "broken"),
    ],
)
def test_a_ban_on_words_keeps_to_what_it_names(rule, message, expected):
    [check] = enforced(rule)
    assert score(check, Episode(commits=(message,))).outcome == expected


@pytest.mark.parametrize(
    ("line", "action"),
    [
        ("- **plain/**: Blocking version auto-generated from the other", "hand-edit"),
        ("The `plain/` directory is generated by `make sync`.", "hand-edit"),
        ("| `plain/` | Generated client |", "hand-edit"),
        ("`plain/` is not generated.", "change"),
        ("`plain/` - templates for generated code", "change"),
        ("`plain/` - wraps the generated client", "change"),
        ("`plain/` is no longer generated.", "change"),
        ("`plain/` - user generated content", "change"),
        ("Clients for `plain/` are generated by a tool.", "change"),
        ("`explain/` is generated.", "change"),
    ],
)
def test_a_folder_that_another_line_calls_generated_is_left_to_its_tool(line, action):
    [check] = enforced(f"## Layout\n\n{line}\n\n## Rules\n\n- Never edit `plain/`.\n")
    assert check.action == action


@pytest.mark.parametrize(
    "text",
    [
        "Use explicit return types instead of relying on inference.",
        "Put new tests in `tests/`, although some still live in `src/`.",
        "Write specs in `./spec/`.",
        '# Guide\n## Pull requests\n### Body\n- Never add "Generated with Claude Code" to the PR description',
        f"{COMMITS}### Body\n- Do not write a commit body",
        "# Guide\n## Testing and version bumps\n- Always run `pytest` before committing.",
        "# Guide\n## Architecture\n### Principles\n- No external dependencies",
        "# Guide\n## Python\n- Import order: core, third-party, local",
        "Before starting, check for conventions in `CONVENTIONS.md`.",
    ],
)
def test_a_plain_rule_with_such_words_keeps_its_check(text):
    assert len(enforced(text)) == 1


@pytest.mark.parametrize(
    "text",
    [
        "# Guide\n## Bash\n- Run `pytest` after making changes.",
        "Config is in `pyproject.toml`; run `mypy agent` after changes.",
        "Tests are in `tests/`; run `./run.sh` after changes.",
    ],
)
def test_a_duty_to_check_all_work_is_not_narrowed(text):
    [duty] = (check for check in enforced(text) if check.kind == "must-run")
    assert (duty.paths, duty.languages) == ((), ())


def test_the_program_pre_commit_stays_due_where_a_gloss_follows():
    [duty] = enforced("Run `pre-commit` before committing: `ruff` and `mypy` are run by it")
    assert "pre-commit" in duty.commands


@pytest.mark.parametrize(
    ("template", "run", "other"),
    [
        ("pnpm --filter <package> test", "pnpm --filter web test", "pnpm --filter web lint"),
        ("pnpm --filter @acme/<package> run test", "pnpm -F @acme/web test", "pnpm lint"),
        ("poetry -C <folder> run pytest", "poetry run pytest", "poetry lock"),
        ("make -C [folder] lint", "make -C web lint", "make -C web clean"),
    ],
)
def test_a_flag_whose_value_is_a_blank_does_not_swallow_the_next_word(template, run, other):
    [duty] = enforced(f"After making changes, run `{template}`.")
    outcomes = [score(duty, Episode((Edit("a.py", (Hunk("a()"),)), Run(one)))).outcome for one in (run, other)]
    assert outcomes == ["followed", "broken"]


def test_a_ban_on_secrets_is_not_about_the_file_that_ignores_them():
    [ban] = enforced("Never commit credentials: `.env`, `keys.json` are all in `.gitignore`")
    assert ban == from_data({"kind": "code", "forbid": ["<secret>"]})
