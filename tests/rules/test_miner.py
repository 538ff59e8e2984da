from textwrap import dedent

import pytest

from hypodb.rules.miner import mine_bytes


def mine(text):
    return mine_bytes(dedent(text).lstrip("\n").encode(), "CLAUDE.md").rules


def statements(text):
    return [rule.statement for rule in mine(text)]


ORDINARY = [
    "Use 4 spaces for indentation.",
    "Tests live in `tests/`.",
    "Never commit secrets. Use environment variables.",
    "Don't forget to run `ruff check`.",
    "Exceptions: raise specific ones.",
    "Unless told otherwise, target Python 3.11.",
    "Package manager: `pnpm`",
    "One topic per commit",
    "CI must be green. No exceptions.",
    "Keep __init__.py and src/**/*.ts free of logic, e.g. Parsers.",
]


@pytest.mark.parametrize("title", ["", "# Rules\n\n", "# Sample app\n\n", "# Overview\n\n"])
@pytest.mark.parametrize("bullet", ["- ", "* ", "1. ", "- [ ] "])
def test_a_plain_list_gives_its_items_unchanged(title, bullet):
    assert statements(title + "".join(f"{bullet}{rule}\n" for rule in ORDINARY)) == ORDINARY


def test_a_wrapped_rule_spans_its_lines():
    (rule,) = mine("Intro text.\n\n- **Never** call\n  `os.system` from\n  library code.\n")
    assert (rule.statement, rule.line, rule.end_line) == ("Never call `os.system` from library code.", 3, 5)


def test_a_paragraph_may_hold_several_rules():
    rules = mine("The server is small. Keep handlers short.\nAlways run `make test`. The suite is quick.\n")
    assert [(rule.statement, rule.line) for rule in rules] == [
        ("Keep handlers short.", 1),
        ("Always run `make test`.", 2),
    ]


def test_lines_without_bullets_or_stops_stand_alone():
    assert statements("Write small functions\nNo global state\nPrefer [pathlib](https://example.org)\n") == [
        "Write small functions",
        "No global state",
        "Prefer pathlib",
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("## Files to Never Edit\n- `LICENSE`", "Never edit `LICENSE`"),
        ("## Protected files\n- `.env`", "Do not modify `.env`"),
        ("## Don'ts\n- Push to main", "Do not push to main"),
        ("## Never\n### Git\n- Force push", "Never force push"),
        ("## Anti-patterns\n- Catching every error", "Avoid catching every error"),
        ("You must NOT:\n- use `eval`", "Do not use `eval`"),
        ("Do not edit these files unless asked:\n- `uv.lock`", "Do not edit `uv.lock` unless asked"),
        ("Never edit generated files:\n- `api/gen.py`", "Never edit generated files: `api/gen.py`"),
        ("Forbidden without approval:\n- Dropping tables", "Avoid dropping tables without approval"),
        ("In tests, never:\n- call the network", "In tests, never call the network"),
        ("<rules>\n    <never>Skip the hooks.</never>\n</rules>", "Never skip the hooks."),
        ("❌ Use `var`", "Do not use `var`"),
        ("- **Never:** Rename a migration", "Never rename a migration"),
        ("## Forbidden commands\n```sh\ngit stash  # loses work\n```", "Do not run `git stash`"),
        ("## Never commit to main\nIt is protected.", "Never commit to main"),
        ("## 禁止事項\n- `any` の使用", "禁止事項: `any` の使用"),
        ("## Запрещено\n- Коммитить в main", "Запрещено: Коммитить в main"),
    ],
)
def test_structure_gives_a_ban_its_negation(text, expected):
    assert [(rule.statement, rule.polarity) for rule in mine(text)] == [(expected, "dont")]


def test_what_is_not_required_is_not_banned():
    assert statements("These work well, and do not require any tool:\n- Keep methods small") == ["Keep methods small"]


def test_instead_turns_a_ban_back():
    rules = mine("**Never:**\n- Guess an API\n\n**Instead:**\n- Read its source\n\n## Style\n- Name things well\n")
    assert [rule.statement for rule in rules] == ["Never guess an API", "Read its source", "Name things well"]


def test_advice_among_things_to_avoid_is_not_turned_into_a_ban():
    text = "## Anti-patterns\n- Don't share state\n- Pass values explicitly\n### God objects\n- Split large classes\n"
    assert statements(text) == ["Don't share state", "Pass values explicitly", "Split large classes"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("When editing `api/`:\n- Update `docs/api.md`", "When editing `api/`, update `docs/api.md`"),
        ("## After Changing the Schema\nRun `make gen`.", "After changing the schema, run `make gen`."),
        ("Before pushing, run the following:\n1. `make a`", "Before pushing, run `make a`"),
        ("Before committing, run:\n```sh\nmake a  # lint\nmake b\n```", "Before committing, run: `make a`, `make b`"),
        ("Before committing:\n\n    make check\n", "Before committing, run: `make check`"),
        ("## Before a release\n```\n$ make dist\nok\n```", "Before a release, run: `make dist`"),
        ("## Commit format\n```\n<type>: <subject>\n```", "Commit format: `<type>: <subject>`"),
        ("Use one of these prefixes:\n- `fix` - bugs\n- `feat` - news", "Use one of these prefixes: `fix`, `feat`"),
        (
            "Use raw SQL only in these cases, sparingly:\n- Reports",
            "Use raw SQL only in these cases, sparingly: Reports",
        ),
        ("These rules apply only to `api/`.\n\n- Use `log`", "For `api/`, use `log`"),
        ("## Notes\n- Run the checks before a PR: `make ci`", "Run the checks before a PR: `make ci`"),
        ("**Ask first:**\n- Adding a dependency", "Ask first before adding a dependency"),
        ("Keep the imports in order:\n1. Standard\n2. Local", "Keep the imports in order: Standard; Local"),
    ],
)
def test_a_statement_carries_its_condition_and_commands(text, expected):
    assert statements(text) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "Never use `print`. Exception: scripts.",
        "Never use `print`. It is fine in scripts.",
        "Never use `print`. It clutters the output of a server. The only exception is scripts.",
        "Never use `print`. It is noisy. Prefer a logger. When it is unavoidable, as in scripts, you must say why.",
        "- **Never use `print`.** It is noisy. Prefer a logger. If you really must, keep it to scripts.",
        "Never use `print`.\n\nExceptions:\n- scripts",
        "- Never use `print`\n  - Except in scripts",
        "- Never use `print`\n  - Allowed in scripts",
        "- Never use `print`\n- Exception: scripts",
        "- Never use `print`\n- In scripts, `print` is fine",
    ],
)
def test_an_exception_stays_with_its_rule(text):
    (rule,) = mine(text)
    assert rule.statement.startswith("Never use `print`")
    assert "scripts" in rule.statement
    assert rule.end_line == text.count("\n") + 1


def test_a_condition_covers_the_orders_after_it():
    text = "When you add a model, write a migration. Do not edit `schema.sql`."
    assert statements(text) == [text]


def test_a_place_covers_the_orders_after_it():
    text = "In tests, use the fake clock. Never call `sleep`."
    assert statements(text) == [text]


def test_a_label_covers_every_rule_of_its_item():
    assert statements("- **Tests:** Use pytest. Never call `print`.") == [
        "Tests: Use pytest.",
        "Tests: Never call `print`.",
    ]


def test_a_pronoun_brings_its_antecedent():
    assert statements("We use Vite. `dist/` is generated. Never edit it.") == ["`dist/` is generated. Never edit it."]


@pytest.mark.parametrize(
    ("header", "row", "expected"),
    [
        ("Don't | Do", "`os.path` | `pathlib`", ["Use `pathlib`, not `os.path`"]),
        ("Mistake | Fix", "Guessing | Ask the user", ["Avoid guessing; instead, ask the user"]),
        ("Change | Run", "`api/**` | `make api`", ["When changing `api/**`, run `make api`"]),
        ("Thing | Convention", "Classes | PascalCase", ["Classes: PascalCase"]),
        ("Command | Purpose", "`make prod` | Never run this locally", ["`make prod`: Never run this locally"]),
        ("Rule | Why", "Never guess. | It costs time.", ["Never guess. It costs time."]),
        ("Command | Purpose", "`make test` | Run the tests", []),
    ],
)
def test_table_rows(header, row, expected):
    assert statements(f"| {header} |\n|---|---|\n| {row} |\n") == expected


def test_a_fenced_procedure_holds_rules():
    rules = mine("## Debugging\n```\n1. Reproduce the failure\n2. Write a test for it\n```\n")
    assert [(rule.statement, rule.line) for rule in rules] == [("Reproduce the failure", 3), ("Write a test for it", 4)]


def test_an_array_of_strings_is_a_list():
    text = 'const rules = [\n  "Use strict mode.",\n  "Avoid globals."\n];\n'
    assert statements(text) == ["Use strict mode.", "Avoid globals."]


@pytest.mark.parametrize(
    "text",
    [
        "<!-- Never use tabs. -->",
        "<!--\n\n- Never use tabs.\n\n-->",
        "[//]: # (Never use tabs.)",
        "```python\n# Never use tabs.\n```",
        "## Examples\n- Never use tabs.",
        "<example>\nNever use tabs.\n</example>",
        "Bad:\n```\nDelete the old tests\n```",
        "## Commands\n- `make test` - run the tests\n- Build: `make`\n\nRun the server:\n```sh\nmake up\n```",
        "## Layout\n- `src/` - the source\n- Test files live beside it",
        "This file gives guidance to agents. The build uses Vite. You should see a green tick.",
        "The hook runs:\n- Format the code\n- Check the types",
        "## When to use\n- You need to plan a release",
        "---\ndescription: Never use tabs\n---\n",
        "- Python\n- PostgreSQL",
        "",
    ],
)
def test_what_is_not_a_rule(text):
    assert statements(text) == []


@pytest.mark.parametrize(
    ("text", "polarity"),
    [
        ("提交前必须运行测试。", "do"),
        ("不要修改生成的文件。", "dont"),
        ("コミット前に必ずテストを実行すること。", "do"),
        ("生成ファイルを編集しないでください。", "dont"),
        ("Всегда запускай тесты.", "do"),
        ("Не используй глобальные переменные.", "dont"),
    ],
)
def test_other_languages(text, polarity):
    assert [(rule.statement, rule.polarity) for rule in mine(text)] == [(text, polarity)]


def test_the_compiler_sees_statement_scope_and_headings(monkeypatch):
    calls = []
    monkeypatch.setattr("hypodb.rules.miner.compile_check", lambda *arguments: calls.append(arguments))
    mine_bytes(b"# App\n## Python\n**Never:**\n- Use `eval`\n", "api/CLAUDE.md", ("/api/**",))
    assert calls == [("Never use `eval`", ("/api/**",), ("App", "Python", "Never"))]


def test_a_tag_that_a_rule_speaks_of_stays_and_one_that_marks_up_goes():
    text = "- Never put <script>...</script> in a <b>page</b>.\n"
    assert statements(text) == ["Never put <script>...</script> in a page."]


@pytest.mark.parametrize(
    "above",
    [
        "Follow this checklist to avoid CI failures:",
        "## Token refresh (do not break)",
        "Some of their rules do not apply to our services:",
        "## Sending a command: paste, never Enter",
        "## Never commit to main",
    ],
)
def test_a_negation_that_is_not_about_the_entries_leaves_them_as_they_are(above):
    assert statements(f"{above}\n\n- Run `cargo fmt`\n- Keep the retry guard\n")[-2:] == [
        "Run `cargo fmt`",
        "Keep the retry guard",
    ]


@pytest.mark.parametrize(
    ("above", "entry", "statement"),
    [
        ("## Pitfalls to avoid", "✅ **DO** run the tests", "DO run the tests"),
        ("## Pitfalls to avoid", "✅ Check the schema", "Check the schema"),
        ("## Pitfalls to avoid", "❌ Commit too large → split it", "Avoid commit too large → split it"),
        ("## Mistakes to avoid in tests", "Sleeping", "Avoid sleeping in tests"),
        ("## Do not include", "Test plan sections", "Do not include test plan sections"),
        ("## Don't reach for these", "`pip install`", "Do not reach for `pip install`"),
        ("## Generated (do not edit manually)", "`api.pyi`", "Do not edit `api.pyi` manually"),
        ("## Read first", "`README.md` for the scope", "Before starting, read `README.md` for the scope"),
        ("## Required reading", "`docs/db.md` when the schema changes", "Read `docs/db.md` when the schema changes"),
        ("## Required reading", "Storage: `docs/db.md`", "Required reading: Storage: `docs/db.md`"),
    ],
)
def test_an_entry_takes_only_the_frame_that_is_meant_for_it(above, entry, statement):
    assert statements(f"{above}\n\n- {entry}\n") == [statement]


def test_a_comment_in_a_command_list_may_say_when_commands_are_due():
    rules = mine("""
        ## Commands

        ```sh
        make dev      # start the server
        make check    # lint and types (run before committing)
        make hooks    # installs what runs before each commit
        make e2e      # optional, run before pushing

        # Gates: run both before opening a PR
        npm run lint
        npm test

        npm start
        ```
    """)
    assert [(rule.statement, rule.line, rule.end_line) for rule in rules] == [
        ("Before committing, run: `make check`", 5, 5),
        ("Before opening a PR, run: `npm run lint`, `npm test`", 9, 11),
    ]


def test_a_numbered_line_in_bold_is_a_rule_without_its_number():
    text = "## Go\n\n**1. No `init()` functions**\n```go\nfunc init() {}\n```\n\n**2. Wrap errors with `%w`**\n"
    assert statements(text) == ["No `init()` functions", "Wrap errors with `%w`"]


def test_the_moment_of_a_lead_in_is_said_once():
    assert statements("Sync before committing:\n\n- `CHANGELOG.md`\n") == ["Sync `CHANGELOG.md` before committing"]


def test_bare_labels_give_their_lists_a_polarity():
    rules = mine("REQUIRED:\n- f-strings for formatting\n\nZERO TOLERANCE:\n- Bare `except:`\n")
    assert [(rule.statement, rule.polarity) for rule in rules] == [
        ("f-strings for formatting", "do"),
        ("Avoid: Bare `except:`", "dont"),
    ]


@pytest.mark.parametrize("heading", ["常见反模式", "アンチパターン", "Антипаттерны"])
def test_an_anti_pattern_is_never_asked_for(heading):
    (rule,) = mine(f"## {heading}\n\n- 使用 `pnpm`\n")
    assert rule.polarity != "do"
    assert "pnpm" not in getattr(rule.check, "prefer", ())


def test_a_fault_that_opens_with_not_is_turned_into_its_remedy():
    assert statements("## Frequent mistakes\n\n- Not using relative imports\n") == [
        "Do not forget to use relative imports"
    ]


@pytest.mark.parametrize(
    "text",
    [
        "# CLAUDE.md\n\n# App guidelines\n\n## Tunnels\n\n- Password and key-based logins\n",
        "## Conventions\n\n- `Mode::Off` stores no payload\n- Tracing is off by default\n",
        "## Secret resolution\n\n1. Check the active profile\n2. Apply defaults\n",
        "## Guidelines\n\n- src/main/AGENTS.md — the main process\n",
    ],
)
def test_how_the_program_works_is_no_rule(text):
    assert not mine(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("### Quality (ALWAYS RUN AFTER CHANGES)\n\n```sh\nyarn lint\n```\n", "After changes, run: `yarn lint`"),
        ("| Change | Test command |\n|---|---|\n| `ui/` | `npm test` |\n", "When changing `ui/`, run `npm test`"),
        (
            "## When working in…\n\n| Area | Read |\n|---|---|\n| `ui/` | `a.md` |\n",
            "When working in `ui/`, read `a.md`",
        ),
        ("## Commands\n\n- Install: `pnpm install` (never `npm`)\n", "Install: `pnpm install` (never `npm`)"),
        ("## Workflow\n\n- Conventional commits: `feat:`, `fix:`\n", "Conventional commits: `feat:`, `fix:`"),
    ],
)
def test_a_rule_among_references_is_found_and_checked(text, expected):
    (rule,) = mine(text)
    assert rule.statement == expected
    assert rule.check


@pytest.mark.parametrize("then", ["Older modules can keep using it.", "Use your discretion in scripts."])
def test_a_sentence_that_weakens_a_rule_stays_with_it(then):
    (rule,) = mine(f"Never use `os.path`. {then}\n")
    assert rule.statement.endswith(then)
    assert rule.check.unless


@pytest.mark.parametrize("heading", ["Style guides", "TypeScript support", "Conflict resolution"])
def test_a_terse_rule_is_found_under_a_heading_that_only_sounds_like_facts(heading):
    assert statements(f"## {heading}\n\n- No `any`\n") == ["No `any`"]


def test_a_question_stays_with_the_order_that_answers_it():
    (rule,) = mine("**Adding a skill?** Read `docs/skills.md` first.\n")
    assert (rule.statement, rule.check) == ("Adding a skill? Read `docs/skills.md` first.", None)


def test_an_order_to_read_takes_its_file_from_a_link():
    (rule,) = mine("- Read the [theming guide](docs/themes.md#colours) before editing `ui/`.\n")
    assert rule.statement == "Read the theming guide before editing `ui/`."
    assert (rule.check.files, rule.check.paths) == (("docs/themes.md",), ("ui/",))


def test_a_pointer_to_details_is_no_rule():
    assert not mine("詳細は `docs/setup.md` を参照してください。\n")


@pytest.mark.parametrize("order", ["Mantener los módulos pequeños", "Preferir código simples", "執行 `make test`"])
def test_an_order_in_another_language_is_a_rule(order):
    assert statements(f"- {order}\n") == [order]


@pytest.mark.parametrize(
    ("opening", "reach"),
    [
        ("These rules govern work on the `radio-link` firmware.", ("radio-link/",)),
        ("These rules apply to everything under `cmd/` and\n`internal/`.", ("cmd/", "internal/")),
        ("Path scope: anything under `.github/`.", (".github/",)),
        ("These rules apply everywhere except `legacy/`.", ()),
        ("These rules apply to every use of `cargo`.", ()),
    ],
)
def test_the_opening_of_a_file_may_limit_its_checks(opening, reach):
    rule = mine(f"# Rules\n\n{opening}\n\n## Logging\n\n- Never use `println!`\n")[-1]
    assert (rule.scope, rule.check.scope) == ((), reach)


def test_what_stands_under_a_ban_among_pitfalls_is_its_remedy():
    text = "## Pitfalls to avoid\n\n1. **Don't forget translation files:**\n   - Update `strings.json`\n"
    assert statements(text)[-1] == "Update `strings.json`"


def test_what_stands_under_any_other_ban_there_is_banned_too():
    assert statements("## Don't\n\n- Don't bypass our tooling:\n  - Edit `vendor/`\n")[-1] == "Do not edit `vendor/`"
