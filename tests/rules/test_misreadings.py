"""Wordings and layouts that look like a plain ban or duty, and mean less or the opposite."""

import re

import pytest

from hypodb.checks.compiler import compile_check
from hypodb.checks.kinds import parts
from hypodb.checks.traits import can_blame
from hypodb.rules.miner import mine_bytes, task_check


def enforced(text):
    checks = (rule.check for rule in mine_bytes(text.encode(), "AGENTS.md").rules)
    return [part for check in checks if can_blame(check) for part in parts(check)]


def banned(text):
    return [item for check in enforced(text) for item in getattr(check, "forbid", ())]


@pytest.mark.parametrize("ending", ["will be rejected", "gets rejected", "is not accepted"])
@pytest.mark.parametrize(
    "link", [" or your PR", " or PRs", ", otherwise the PR", " or else it", ", so a PR without it"]
)
def test_what_avoids_a_rejection_is_not_banned(link, ending):
    assert banned(f"- Run `cargo fmt`{link} {ending}.") == []
    assert banned("- `git push --force` will be rejected.") == ["git push --force"]


@pytest.mark.parametrize(
    "text",
    [
        "## Don'ts\n\n### No yarn\n\nUse `pnpm`.",
        "## Never\n\nPush to `main`.\n\nUse `pnpm`.",
        "# DO NOT\n\n- Push to `main`\n\n## Tooling\n\n- Use `pnpm`",
        *(f"## Never\n- Amend\n### {title}\n- Use `pnpm`" for title in ("Recommended", "Preferred", "Exceptions")),
        *(f"## Запрещено\n- `yarn`\n### {title}\n- Использовать `pnpm`" for title in ("Разрешено", "Исключения")),
        *(f"## 禁止\n- 使用 `yarn`\n### {title}\n- 使用 `pnpm`" for title in ("允许", "例外")),
        "## 规范与禁止事项\n### 工具\n- 使用 `pnpm`",
        "## Правила и запреты\n- Использовать `pnpm`",
        "- Never:\n - use `any`\n - use `var`\n- Use `pnpm`",
        "- Don't:\n- Use `any`\n- Do: use `pnpm`",
        *(f"- Don't use `yarn`, {remedy}." for remedy in ("`pnpm` instead", "do `pnpm add` instead", "call `pnpm`")),
        "- Don't:\n- Use `any`\n- **Always**\n- Use `pnpm`",
        "## Don't\n\n- Use `yarn`:\n  → Use `pnpm`",
        "## Never\n\n- :x: Use `yarn`\n- :white_check_mark: Use `pnpm`",
        "## Never\n\n- 👎 Use `yarn`\n- 👍 Use `pnpm`",
        '<rule type="forbidden">\nNo yarn.\nUse `pnpm`.\n</rule>',
    ],
)
def test_a_remedy_near_a_ban_is_not_banned(text):
    assert "pnpm" not in " ".join(banned(text))
    assert "pnpm" in " ".join(banned("## Never\n- Use `pnpm`"))


@pytest.mark.parametrize(
    "text",
    [
        "- Built from the sources in `src/`; do not edit by hand.",
        "- Generated according to `openapi.yaml`; do not edit by hand",
        "- Generated mocks live next to `interfaces.go`; do not edit them",
        "- Never commit without removing the `Co-Authored-By` trailer",
        "- Never commit without checking for the `Signed-off-by` line",
        "- Never leave `uv.lock` out of a commit",
        "- For commits with no code changes, add a Co-authored-by trailer.",
        "- For commits which only change docs, with no code changes, use an emoji in the commit message.",
        "- Add a Signed-off-by trailer to commits without one.",
        "- Never create `*.md` files\n  - Only create documentation if the user asks for it",
        "- Never use `any`\n  - Reach for it only when a library has no types",
        *(
            f"- Do not add new dependencies{leave}"
            for leave in (
                *(" — ask first.", " (needs approval)", ". Check with me first.", ". Each one must be justified."),
                *(". Only do so when asked.", ". Wait for the user to ask.", ". Otherwise, explain why in the PR."),
                *(". Backend only.", " (rare exceptions)", "\n\nThese are guidelines, not hard rules."),
                *("\n  - If unavoidable, say why", "\n  - Hotfixes can skip this", "\n  - Optional for small changes"),
            )
        ),
        "- **Refactors**: Never edit `tests/`",
        "## Bug fixes\n- Do not add new dependencies",
        "- **CI**: Use `npm ci`, not `npm install`",
        "## Docker\n- Use `pip`, not `uv`",
        "## Subagents\n- Never run `git commit`",
        "The following applies to release branches only:\n- Never run `git rebase`",
        *(f"- {user} `npm`, not `pnpm`." for user in ("The docs site uses", "Examples use", "Users install with")),
        "- Use `npm`, not `pnpm`, for publishing.",
        "- Use `cargo check` instead of `cargo build` to verify compilation.",
        "- Use `type`, not `interface`, for unions.",
        "- Don't use `console.log` for errors.",
        "- Use single quotes for imports.",
        "- Use double quotes for strings and single quotes for dict keys.",
        "- Never edit files generated from `openapi.yaml`.",
        "- Never commit files generated from `src/`.",
        "- The client is generated via `scripts/gen.py`; never edit it by hand.",
        "- Prefix bug fix branches with `fix/`.",
        "- For experiments, use a `spike/` prefix for branches",
        "- Branch prefixes: use `feat/`, `fix/`, `chore/`; use `exp/` for experiment branches",
        "- Commits fixing a bug must reference an issue.",
        "- Bug fix commits must reference an issue",
        "- Commit messages for features must have a body.",
        "- Include `[deploy]` in the commit message to trigger a deploy.",
        "- Add `[skip ci]` to commit messages with no code changes.",
        "- PR titles (not commits) must follow Conventional Commits.",
        "- Commit subjects may exceed 72 characters.",
        "- Do not modify the spec.",
        "- Never run `npm audit fix` blindly.",
        "- Avoid editing files over 1000 lines.",
        "- Don't use `git add` and `git commit` together.",
        "- Join multiple statements with semicolons (`;`) instead of newlines.",
        "## Avoid\n- `#5b` / `#6`",
        "## Avoid\n- No error handling\n- Use `yarn`",
        "## Conventions\n- It has some remnants:\n  - No `config.load_defaults` in application.rb",
        "- When you're writing a test; updating goldens; TDD; reviewing, load the guide",
        "- No external dependencies in unit tests.",
        "- Kinds: RSC tests are named `tests/*.rsc.test.*`. Non-RSC tests are everything else in `tests/`.",
        "- **Legacy generic syntax**: `List[int]` instead of `list[int]` (3.9+); `Optional[X]` instead of `X | None`.",
        "- Not a pip package — code runs from the checkout.",
        "- Integrity — no unverified npm/pip packages",
        "- Here `.spec.ts` means Vitest, NOT Playwright.",
        "- Prefer Vitest over Jest for new projects",
        "- No 80-char line limit",
        "- Do not modify `pubspec.yaml` — package versions without necessity",
        "- Before non-trivial code changes, read `CONTEXT.md`.",
        "- When changing a package, add a changeset by running `pnpm changeset` or by creating a markdown file",
        "- Clojure files (`.clj`): Run `just lint-fast` after every edit.",
        "## Before you finish\n- Frontend commands run under bun.",
        "## Review checklist\n- Build and run `cargo tauri dev` before committing",
        "## Anti-patterns\n### Must fix before merge\n- `assert` for validation — asserts stripped with `python -O`.",
        "## Must fix before merge\n- Boxed errors lose their type; use a concrete enum via `thiserror`.",
        "## CI\n**Build**: Runs on every push:\n- Lint with ruff (`ruff check .`)",
        "## What to log\n### Never\n- Passwords, secrets, tokens, API keys",
        "# Guide\n## `docs/spec.md` discipline\n- No TODOs",
        "## Git\n### Required labels\n- Type: bug, feature, test, refactor, chore, ci - exactly one required",
        "## Only apply to files that end in `.agent.md`\n- File names are kebab-case.",
        "- Only humans add `Signed-off-by`",
        "- Humans must add the `Signed-off-by` line",
        "| Action | Allowed | Notes |\n|---|---|---|\n| `git push` | No | Unless the user asks |",
        "| Action | Allowed | Where |\n|---|---|---|\n| `git commit` | ❌ | on `main` |",
        "| Action | Allowed | Requires approval |\n|---|---|---|\n| `git push` | ❌ | ✅ |",
        "Commands allowed without confirmation:\n\n| Action | Allowed |\n|---|---|\n| `git push` | No |",
        "- Keep files under 300 lines by splitting modules unless that hurts readability",
        "- Keep files under 300 lines by splitting modules where it makes sense",
        "Never do the following:\n\nThis applies to the backend only.\n\n- Use `print()`",
        "Never do the following:\n\nThese rules are for production code.\n\n- Use `print()`",
        "- Avoid `export *` barrels; use named re-exports",
        "- Never import from `@mui/material` barrels",
        "- Don't add `[skip ci]` to commit messages that touch code",
        "- Don't use `feat` in docs-only commit messages",
        "- Do not add `!` to commit messages for non-breaking changes",
        "## Changelog\n\n### What not to include\n\n- Emoji\n- Comments",
        "- For bug fixes, use the `fix/` prefix in branch names",
        "- For bug fixes, prefix branch names with `fix/`",
        "## Features\n\n- Files are capped at 500 lines",
        '- Use double quotes (") for docstrings',
        "- Use double quotes for JSX attributes",
        "- Arguments must be documented with JSDoc.",
        "- Commit messages: conventional commits recommended",
        '- Dynamic imports trigger TS2834 ("needs explicit file extensions"), so prefer static ones.',
        "- async/await for all provider operations",
        "- Use `errors.New` — never `fmt.Errorf` — for sentinel error declarations.",
        "## Commit messages\n\n- Only complex changes should be longer than one line",
        "- Parser: must handle bad input gracefully (no panics)",
        "- Avoid `Any`.\n\nSee the guide.\n\n`Any` in `ml/` is a known exception.",
    ],
)
def test_a_rule_that_says_less_blames_nobody(text):
    assert enforced(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "- Keep files under 300 lines by splitting modules, except for tests",
        "- Keep files under 300 lines by extracting helpers (tests are exempt)",
        "Never use `any`, except:\n- in tests",
        "- Never use `any` except: in tests",
        "<ul>\n<li>Never use <code>any</code>\n<ul>\n<li>except in tests</li>\n</ul>\n</li>\n</ul>",
    ],
)
def test_tests_stay_spared(text):
    assert [(check.paths, check.except_paths) for check in enforced(text)] == [((), ("<tests>",))]


@pytest.mark.parametrize("area", ["Testing", "Server Components", "Python"])
def test_an_area_before_a_ban_counts_as_a_heading(area):
    entries = "\n- Use `time.sleep`\n- Use `useState`"
    assert enforced(f"## {area}: Don'ts{entries}") == enforced(f"## {area}\n### Don'ts{entries}")


def test_components_that_are_named_with_types_are_no_files():
    checks = enforced("## File conventions\n### Naming\n- Components/types: PascalCase")
    assert {named for check in checks for named in check.of} == {"components", "types"}


@pytest.mark.parametrize(
    "text",
    [
        "## Don't\n### Recommended against\n- Use `yarn`",
        "- Never:\n- Amend\n- Never: force-push\n- Use `yarn`",
        "- Don't:\n- **Force-push**\n- Use yarn",
        "## Must not\n\nUse yarn.",
    ],
)
def test_a_ban_goes_on_past_a_label_of_its_own_side(text):
    assert "yarn" in banned(text)


@pytest.mark.parametrize("source", [", generated from `src/`", ", changes go in `src/`", ", work in `src/`"])
def test_the_source_of_a_protected_path_may_be_edited(source):
    assert [check.paths for check in enforced(f"- Don't edit `dist/`{source}.")] == [("dist/",)]


@pytest.mark.parametrize("rest", ["fix any issues with `make fix`", "leave `make e2e` to CI", "`make e2e` nightly"])
def test_a_remedy_or_a_later_run_is_not_due(rest):
    assert [check.commands for check in enforced(f"- Run `make lint` before committing and {rest}.")] == [
        ("make lint",)
    ]


def test_an_entry_with_its_own_no_gets_no_second_one():
    entry = "No `index` as `key` in dynamic lists: use a stable id."
    assert [rule.statement for rule in mine_bytes(f"## Anti-patterns\n- {entry}".encode(), "AGENTS.md").rules] == [
        entry
    ]


@pytest.mark.parametrize("wanted", ["Use Conventional Commits", "Add a Signed-off-by line to commits"])
@pytest.mark.parametrize("link", ["with your own identity and no", "without a", "but no"])
def test_what_a_message_rule_asks_for_is_not_banned_with_the_rest(wanted, link):
    assert set(banned(f"- {wanted} {link} Co-authored-by trailer.")) <= {"<co-author>"}


def test_a_comment_that_excuses_is_no_docstring():
    assert not any(check.require for check in enforced("- No `any` without a comment explaining why it is safe."))


def test_a_command_that_spells_out_another_is_not_due_as_well():
    (check,) = enforced("Before committing, run these:\n- `pnpm typecheck` — `tsc --noEmit` across all packages.")
    assert check.commands == ("pnpm typecheck",)


def test_an_ignored_file_does_not_lie_in_the_ignore_file():
    assert [check.paths for check in enforced("- Do NOT commit `composer.lock` (in `.gitignore`)")] == [
        ("composer.lock",)
    ]


@pytest.mark.parametrize(
    "rule", ["No 80-char line limit", "Not a pip package.", "Add `[skip ci]` to commit messages with no code changes."]
)
def test_a_misread_rule_keeps_no_check_for_trials_either(rule):
    assert compile_check(rule) is None


@pytest.mark.parametrize(
    "text",
    [
        "- Never push to main. PRs need approval.",
        "- Use pnpm, not npm. If in doubt, ask first.",
        "- Use Conventional Commits\n  - Pick one of feat, fix, chore",
        "- Never use `console.log`\n  - Use `logger.error` only when something fails",
        "- This project uses ruff; run `ruff check` before committing.",
        "| Action | Allowed | Notes |\n|---|---|---|\n| Force-push | No | Rewrites history |",
        "- Never use `--no-verify`; it lets unverified code through.",
        "- Use Conventional Commits; semantic-release uses them to trigger releases.",
        "- Do not add new dependencies, even in tests.",
        "- Keep files under 500 lines; agents struggle to read files over that size.",
        "- Never run `npm publish`; use `pnpm release` for publishing.",
        "- Never force-push; it blindly overwrites other people's work.",
        "- Read `ARCHITECTURE.md` before making changes; the codebase is non-trivial.",
        "- Direct pushes to main or master will be rejected.",
        "- For new branches, use the `claude/` prefix.",
        "- Branch names must start with `claude/`; never push to the release branch.",
        "## Anti-patterns\n- Never commit without running tests",
        "## PRs and labels\n- PR titles must follow Conventional Commits",
        "# Rules\n## .claude/rules/typescript.md\n- Never use `any`",
        "## Docker\n- Never run `docker compose down -v`; use `make down` instead",
        "- Keep files under 300 lines by extracting helpers, hooks and components.",
        "- Format files (`cargo fmt`) before committing.",
        "- Scan with `gitleaks` before committing.",
        "Never:\n\nThese apply without exception.\n\n- Force-push",
        "The following rules apply to all code, not only new code:\n- Never use `any`",
        "- Never put `[skip ci]` in the body of any commit message.",
        "- Never use `WIP` or `fixup` in commit messages that you create.",
        "- Avoid deprecated APIs: `datetime.now(UTC)` instead of `datetime.utcnow()`.",
        "- Use double quotes for strings, triple double quotes for docstrings.",
        "- Never use `interface`; use `type` for unions and everything else.",
        "- Generated code from protoc lives in `gen/`; do not edit.",
        "- Never commit without a trailing `Signed-off-by` line.",
    ],
)
def test_a_reason_or_a_remedy_takes_nothing_from_a_plain_rule(text):
    assert enforced(text) != []


@pytest.mark.parametrize(
    "text",
    [
        "- Run `make lint` - `make test` before committing.",
        "- Before committing, run `make lint` and fix any failures, then run `make test`.",
    ],
)
def test_a_second_command_stays_due(text):
    assert "make test" in enforced(text)[0].commands


@pytest.mark.parametrize("text", ["## 禁止事項・注意事項\n- npm を使用する", "## 开发规范与禁止事项\n- 使用 npm"])
def test_a_tool_under_a_heading_of_bans_is_not_asked_for(text):
    assert "pnpm" not in banned(text)


@pytest.mark.parametrize(("heading", "asked"), [("Anti-patterns", False), ("Idioms", True)])
def test_code_that_is_listed_as_a_fault_is_not_asked_of_a_task(heading, asked):
    text = f"## {heading}\n### Must check in review\n- `assert` for input validation in production."
    (rule,) = mine_bytes(text.encode(), "AGENTS.md").rules
    assert bool(task_check(rule)) == asked


def test_each_case_goes_with_its_own_noun():
    assert [check.case for check in enforced("- Keep tool names snake_case, file names kebab-case.")] == ["kebab-case"]


def test_a_word_that_is_banned_from_the_subject_may_be_in_the_footer():
    (check,) = enforced("- Don't put `BREAKING CHANGE` in the commit subject; put it in the footer.")
    assert [
        bool(re.search(check.forbid_pattern, text)) for text in ("BREAKING CHANGE: a", "a\n\nBREAKING CHANGE: b")
    ] == [True, False]


def test_a_spared_glob_may_start_with_a_dot():
    plain, dotted = (f'---\npaths: ["{at}src/**", "!{at}src/gen/**"]\n---\n- Never use `any`' for at in ("", "./"))
    assert enforced(dotted) == enforced(plain) != []


@pytest.mark.parametrize(
    ("plain", "narrower"),
    [
        ("- 使用绝对导入。", "- 对于不同文件夹下的模块，使用绝对导入。"),
        ("- 对于所有模块，使用绝对导入。", "- 在处理异步时，使用绝对导入。"),
        ("- 不要使用 `any`。", "- 如果是公共接口，不要使用 `any`。"),
        ("- Не используй `any`.", "- Если тип известен, не используй `any`."),
        ("- No comments, no type assertions.", "- No `// SAFETY:` comment, no type assertion."),
        ("- Never commit secrets or logs.", "- Never include secrets in errors or logs."),
        ("- Do not store secrets in the repo.", "- Do not store raw prompts, secrets or host paths."),
        ("- Replace `<img>` with `Image`.", "- Replace `<type>` with `codex` or `claude`."),
        ("## Formatting\n- Keep lines under 120 characters.", "## Plan formatting\n- Keep lines under 120 characters."),
        ("## Docs\n- Leave `versioned/` alone.", "## Renaming or removing a page\n- Leave `versioned/` alone."),
        ("## Code & commit style\n- Subjects are lowercase.", "## Code & commit style\n- Package names are lowercase."),
        (
            "Always write:\n- Godoc comments on exported symbols",
            "Jargon must not appear in:\n- Godoc comments on exported symbols",
        ),
        ("- Avoid spaces; use tabs.", "- Avoid repeating the block; instead: `Tabs`"),
        ("- Do not read `process.env`.", "- Do not read `process.env` throughout the app."),
        ("- Use `testify/assert` for tests", "- Use `testify/suite` for integration tests"),
        ("## Code style\n- Lines: max 80 chars", "## Output style\n- Lines: max 80 chars"),
        ("## Commits\n- A blank line follows the title.", "## Commits\n- The title is NOT followed by a blank line."),
        (
            "## Commits\n- Put a blank line before the body.",
            "## Commits\n- Put a blank line between body and trailers.",
        ),
    ],
)
def test_a_few_more_words_change_what_is_asked(plain, narrower):
    assert enforced(plain)
    assert not enforced(narrower)


@pytest.mark.parametrize(("label", "of"), [("Commit messages", "commit"), ("PR descriptions", "pull-request")])
def test_a_label_says_which_message_is_meant(label, of):
    text = f"## Commit rules\n- {label}: plain language, no AI attribution"
    assert [check.of for check in enforced(text)] == [of]


@pytest.mark.parametrize(("form", "limit"), [("<type>: <subject>", 0), ("<type>: <what>", 50)])
def test_a_limit_on_what_follows_the_prefix_is_not_held_against_the_whole_line(form, limit):
    (check,) = enforced(f"- Commit messages use `{form}`, subject at most 50 characters.")
    assert (check.max_subject or 0) == limit


@pytest.mark.parametrize(
    ("name", "languages"), [("java-style", ("java",)), ("go.instructions", ("go",)), ("go-live", ()), ("style", ())]
)
def test_a_file_that_is_named_after_a_language_is_about_it(name, languages):
    (rule,) = mine_bytes(b"- Keep lines under 100 characters.", f".claude/rules/{name}.md").rules
    assert rule.check.languages == languages


@pytest.mark.parametrize("rule", ["Never use `any`", "No `unwrap()`", "All functions must have type annotations"])
@pytest.mark.parametrize("more", [", including in tests", " (including tests)", ", including test files"])
def test_a_rule_that_takes_in_tests_is_still_about_the_rest(rule, more):
    assert [set(check.paths) for check in enforced(f"- {rule}{more}.")] == [{"<source>", "<tests>"}]


@pytest.mark.parametrize(
    "text",
    [
        "- 任何时候，禁止使用 `git push --force`。",
        "- 当前项目使用 pnpm，不要使用 npm。",
        "- 提交代码时，不要使用 `--no-verify`。",
        "- 对于 Python 项目，使用 uv，不要使用 pip。",
        "- Branch names and commit messages must not mention Claude.",
        "## Planning & Code Structure\n- Keep functions under 50 lines",
        "# report-generator\n- Max line length: 100",
        "## Deleting and editing files\n- Never modify `.env`.",
        "- Use `env` from `@/env` instead of `process.env` throughout the codebase.",
        "- Replace `<img>` with `next/image`.",
        "- No `any` without a comment, no `@ts-ignore`.",
        "- Never store secrets in code or logs.",
        "- No secrets in logs or code.",
        "- Do not put credentials in logs, tests or code.",
    ],
)
def test_a_rule_that_only_resembles_a_narrower_one_is_enforced(text):
    assert enforced(text)


def test_a_limit_on_a_whole_template_is_kept():
    (check,) = enforced("- Commit format: `<type>(<scope>): <subject>` (max 72 chars)")
    assert check.max_subject == 72


def test_a_title_says_no_more_than_the_sentence_after_it():
    (check,) = enforced("- Explicit return types - All exported functions must declare return types")
    assert check.require == ("<public-return-types>",)


def test_a_comment_that_is_asked_for_is_not_banned_in_a_task():
    (rule,) = mine_bytes(b"- No `// SAFETY:` comment, no type assertion.", "AGENTS.md").rules
    assert "// SAFETY:" not in getattr(task_check(rule), "forbid", ())


@pytest.mark.parametrize("gap", ["\nIt is for old code. ", "\n\n"])
@pytest.mark.parametrize(("lead_in", "is_banned"), [("The approved calls are:", False), ("The worst calls are:", True)])
def test_what_a_list_of_bans_goes_on_to_approve_is_not_banned(gap, lead_in, is_banned):
    text = f"## Never\n- Use `eval()`\n- Skip review{gap}{lead_in}\n- `AutoMigrate` (no context)"
    statements = [rule.statement for rule in mine_bytes(text.encode(), "AGENTS.md").rules]
    assert "eval()" in banned(text)
    assert any(one.startswith("Avoid `AutoMigrate`") for one in statements) == is_banned


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("Never put file paths (`Sync.jsx`, `a/b.js`) in the notes (they are detail).", "Never add `Sync.jsx`."),
        ("For imports across packages, use absolute imports.", "Use absolute imports across the codebase."),
        ("Use absolute imports for cross-module imports.", "Use absolute imports."),
        (
            "- Use `isinstance` instead of `hasattr`. If dynamic access is unavoidable, isolate it in a helper.",
            "- Use `isinstance` instead of `hasattr`. If the type is a union, narrow it.",
        ),
        (
            "- Line length: 100.\n- Rules E and F (E501 ignored).",
            "- Line length: 100.\n- Rules E and F (E501 ignored in tests).",
        ),
        ("- Line length: 100.\n- Ruff ignores `E501`.", "- Line length: 100.\n- Ruff never ignores `E501`."),
        (
            "# A\n## Logging\n- Use template literals for string interpolation",
            "# A\n## Style\n- Use template literals for string interpolation",
        ),
    ],
)
def test_a_narrower_rule_beside_its_plain_twin(text, plain):
    assert (enforced(text), len(enforced(plain))) == ([], 1)


TITLES = '## Commits and PRs\n- **{}:** Use human-readable titles (no "feat:"/"doc:" prefixes).'
BINDINGS = "After editing `api.proto`, run:\n\n```sh\nmake protos\n```\n\n{}\n\n```sh\npodman run builder\n```\n"


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("Use `make test`, not just `pytest`.", "Use `python -m pytest`, not just `pytest`."),
        (TITLES.format("PRs"), TITLES.format("Commits")),
        (BINDINGS.format("Or with podman:"), BINDINGS.format("To look at the result:")),
        ("Before committing, test failures → run `make test` and fix", "Before committing, run `make test` and fix"),
        ("## File naming\n- Use kebab-case names: `a-b.gif`", "## File naming\n- Use kebab-case names: `a-b.ts`"),
    ],
)
def test_what_leaves_another_way_open(text, plain):
    assert (enforced(text), len(enforced(plain))) == ([], 1)


@pytest.mark.parametrize(
    ("text", "of"),
    [
        ("# A\n## PR Titles\n- Follow the same conventional format as commit messages.", "pull-request"),
        ("# A\n## Pull Requests\n### Titles\n- Always use Conventional Commits.", "pull-request"),
        ("# A\n## PR Titles\n- Commit messages must follow Conventional Commits too.", "commit"),
        ("# A\n## PR title\n- Follow Conventional Commits.", "pull-request"),
        ("# A\n## Commits\n### Titles\n- Always use Conventional Commits.", "commit"),
    ],
)
def test_a_rule_under_titles_is_for_pull_requests(text, of):
    assert [check.of for check in enforced(text)] == [of]


def test_tests_for_new_features_are_not_due_for_a_fix():
    assert compile_check("Write tests before implementation for new features.").changes == ("feature",)


def test_a_sample_gives_the_language_of_tests():
    assert compile_check("Co-locate tests with the source (`*_test.go`).").languages == ("go",)


def test_a_list_of_what_to_use_goes_on_after_a_ban():
    assert banned("- Use double quotes, no semicolons, Prettier, and ESLint.") == ["<semicolon>", "<single-quotes>"]
    assert {"npm", "yarn"} <= set(banned("- Use `pnpm`, no npm, bun or yarn."))


@pytest.mark.parametrize(
    "extra",
    [
        "make auth  # If auth changed",
        "make e2e  # Slow tests (if applicable)",
        "\n# Optional full build\nmake build\nmake docs",
        "\n# Run a single test\nmake one",
    ],
)
def test_a_comment_may_keep_a_command_for_some_cases(extra):
    [check] = enforced(f"Before committing, run:\n\n```sh\nmake lint  # Fails if a file is untidy\n{extra}\n```\n")
    assert check.commands == ("make lint",)


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        (
            "Only run `./a.sh` and `./b.sh` if you have modified `a.ac` or `m4/` files.",
            "Run `./a.sh` before committing.",
        ),
        ("- Use async/await, never sync file ops", "- Use async/await"),
        ("- Run `cargo fmt` before committing. If Rust is not installed, skip this step.", "Always run `cargo fmt`."),
        ("- Avoid `any` - use `unknown`. If `any` is unavoidable, say why.", "- Avoid `any` - use `unknown`."),
        ("- Never use `any`.\n\n## Types\n\nIf `any` is unavoidable, say why.", "- Never use `any`."),
        ("# A\n## YAML configuration\n- Use 2-space indentation", "# A\n## Style\n- Use 2-space indentation"),
        ("# A\n## Frontend-only scope\n- Never run `cargo build`", "# A\n## Scope\n- Never run `cargo build`"),
        ("## Example contribution workflow\n- Never run `npm`", "## Contribution workflow\n- Never run `npm`"),
    ],
)
def test_a_rule_for_some_cases_blames_no_others(text, plain):
    assert (enforced(text), len(enforced(plain))) == ([], 1)


@pytest.mark.parametrize(
    "remark", ["If any fail, do not commit", "Format (fix if needed)", "Required, not optional", "When done, test"]
)
def test_other_comments_leave_a_command_due(remark):
    [check] = enforced(f"Before committing, run:\n\n```sh\nmake lint\n\n# {remark}\nmake test\n```\n")
    assert check.commands == ("make lint", "make test")


@pytest.mark.parametrize(
    "text",
    [
        "Use `pnpm` instead of `npm`. If you must add a dependency, ask first.",
        "- Max line length: 100\n- Avoid ignoring E501.",
        "- Line length: 88\n- Ruff: E501 ignored (handled by the formatter)",
        "Never use relative imports; use absolute imports across packages.",
        "# Log viewer\n## Code style\n- Use template literals instead of string concatenation.",
        "Run `make lint` before every commit (lint errors → CI fails).",
        "Always run `npm test` before committing. If a test is flaky, skip it.",
    ],
)
def test_words_that_take_nothing_back(text):
    assert len(enforced(text)) == 1


def test_a_concession_is_to_the_ban_and_not_to_its_remedy():
    assert enforced("Never use `any`. Use `unknown` instead of `any`. If unavoidable, add a comment.") == []


def test_a_list_of_code_after_a_ban_is_all_banned():
    assert len(banned("Write clean code, no `console.log`, `debugger` and `any`.")) == 3


def test_a_title_under_a_heading_for_both_is_the_commit_s():
    assert [check.of for check in enforced("## Commit & PR Guidelines\n### Title\n- Max 72 characters")] == ["commit"]


@pytest.mark.parametrize(
    ("text", "field", "value"),
    [
        ("- Imports: use isort order (enforced by ruff)", "languages", ("python",)),
        ("# A\n\n## Style\n\n### C/C++ and eBPF code\n\n- Column limit: 80 characters", "languages", ("c", "cpp")),
        ("## Style\n- Public functions and modules require docstrings.", "require", ("<public-function-docstrings>",)),
        ("- Type hints throughout the codebase", "require", ("<some-type-hints>",)),
        ("- Use `pathlib` — never `os.path` — for new file paths.", "forbid", ("os.path",)),
        ("- Use async/await for all asynchronous operations", "forbid", (".then()",)),
        ("# A\n\n## PR titles must use Conventional Commits\n\n- Rules: imperative mood", "of", "pull-request"),
    ],
)
def test_a_check_reaches_as_far_as_its_rule(text, field, value):
    assert [getattr(check, field) for check in enforced(text)] == [value]
