"""Rules in no known wording, whose quoted code has a telling word before it, and entries of checklists."""

import pytest

from hypodb.checks.compiler import compile_check
from hypodb.checks.compiler.for_tasks import compile_for_tasks
from hypodb.checks.kinds import Code, Expected, MustRead, unconditional
from hypodb.checks.scoring import score
from hypodb.episodes.episode import Episode
from hypodb.rules.miner import mine_bytes


@pytest.mark.parametrize(
    ("rule", "check"),
    [
        ("All remote calls need `ctx.WithDeadline`", Expected(code=("ctx.WithDeadline",))),
        ("Avoid new queries without `withTenant()`", Expected(code=("withTenant",))),
        ("Launch scripts must include `--no-cache-dir`", Expected(commands=("--no-cache-dir",))),
        ("`forwardRef` is mandatory on inputs", Expected(code=("forwardRef",))),
        ("The job is not done until `git push` succeeds", Expected(commands=("git push",))),
        ("If you added a migration: `alembic upgrade head`", Expected(commands=("alembic upgrade head",))),
        ("Use `tk claim` for work that others may pick up", Expected(commands=("tk claim",))),
        ("Screens: `*_screen.dart`", Expected(changes=("*_screen.dart",))),
        ("Golden files in `testdata/` for long output", Expected(changes=("testdata/",))),
        ("Add new guides to the `nav` section of `site.yml`.", Expected(changes=("site.yml",))),
        ("Errors: see docs/errors.md before changing how they are wrapped.", MustRead(files=("**/docs/errors.md",))),
        ("If the task changes the client, also read `../sdk/AGENTS.md`.", MustRead(files=("**/sdk/AGENTS.md",))),
        ("Docs updated for visible changes", Expected(changes=("<docs>",))),
        ("Tests added/updated at the right layer", Expected(changes=("<tests>",))),
        ("Before finishing, entry added to `src/menu.py`", Expected(changes=("**/src/menu.py",))),
        ("JavaDoc added for public methods", Code(require=("<public-docstrings>",))),
    ],
)
def test_what_is_asked_for_gets_a_check_for_tasks(rule, check):
    assert compile_for_tasks(rule) == type(check)(**{**vars(check), "needs_task": True})


def test_a_mark_for_some_commits_is_looked_for_in_the_message():
    check = compile_for_tasks("When closing an issue, include `fixes #<number>` in the commit message")
    found = [
        score(unconditional(check), Episode((), commits=(text,))).outcome
        for text in ("Mend it\n\nFixes #12", "Mend it")
    ]
    assert found == ["followed", "broken"]


@pytest.mark.parametrize(
    "rule",
    [
        "Follow existing patterns in `cmd/app/`",
        "The crate is in `engine/`",
        "Cursor: `.cursor/rules/*.mdc`",
        "The compiler answers with `expected closing tag`",
        "CI may skip the job when `make test` passes",
        "The index is updated by the release job",
        "Reject any change that requires `unsafe_mode`.",
        "When searching with `grep`, always leave out the build folder",
        "unit-testing: `**/*.test.ts`",
        "Ignore files in `build/`.",
        "Nothing added to `dist/`",
        "Never strip unicode characters in user names",
    ],
)
def test_a_sample_a_place_or_a_description_gets_none(rule):
    assert compile_for_tasks(rule) is None


@pytest.mark.parametrize("entry", ["`make test` passes", "`prek run` exits 0", "`pnpm lint` — 0 errors"])
def test_a_command_that_has_to_pass_is_a_rule_on_a_checklist(entry):
    assert [rule.statement for rule in mine_bytes(f"## Verification\n\n- {entry}\n".encode(), "AGENTS.md").rules] == [
        entry
    ]


@pytest.mark.parametrize(
    ("rule", "plain"),
    [
        ("Do use `pathlib` instead of `os.path`.", "Use `pathlib` instead of `os.path`."),
        ("Use `import type { ... }` for type-only imports.", "Use `import type` for type-only imports."),
    ],
)
def test_stress_and_blanks_change_no_check(rule, plain):
    assert compile_check(plain)
    assert compile_check(rule) == compile_check(plain)
