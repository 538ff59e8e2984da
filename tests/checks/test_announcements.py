"""A change that calls itself breaking faces users, and must be written down for them."""

import pytest

from hypodb.checks.compiler import compile_check
from hypodb.checks.scoring import score
from tests.checks.test_history import change, commit

CODE = change("src/a.py", "a = 1\n", "a = 2\n")


@pytest.mark.parametrize(
    ("rule", "written"),
    [
        ("Update the guide in `docs/` when behaviour, flags or defaults change.", "docs/a.rst"),
        ("If your change affects the public API or the wire format, add a changeset.", ".changeset/a.md"),
        (
            "For user-visible changes, update `CHANGELOG.md` under `Added` or `Fixed` within `Unreleased`.",
            "CHANGELOG.md",
        ),
        ("For breaking changes, update the changelog or `UPGRADING.md`.", "UPGRADING.md"),
        ("For user-facing changes, add a changelog fragment to `unreleased/`.", "unreleased/12.yml"),
        ("Each user-facing PR needs a towncrier news fragment in `changes/`.", "changes/12.rst"),
        ("Any change to the public API or its behaviour must be reflected in the README.", "README.md"),
    ],
)
def test_only_a_breaking_change_is_an_occasion(rule, written):
    check = compile_check(rule)
    work = [
        commit(CODE, message="feat!: drop the flag"),
        commit(CODE, change(written, "", "Dropped.\n"), message="feat!: drop the flag"),
        commit(CODE, message="feat: add a flag"),
    ]
    assert [score(check, one).outcome for one in work] == ["broken", "followed", "no-occasion"]


@pytest.mark.parametrize(
    "rule",
    [
        "If a change alters that behaviour, update the README too.",
        "Update the docs when the parser's behaviour changes.",
        "Update the docs when behaviour in the parser changes.",
        "When the public API changes, update its doc comments and inline documentation.",
        "User-facing changes need a documentation PR in the website repository.",
        "If behaviour changes, consider whether the docs need updating.",
        "When reviewing a PR, update the docs if behaviour changes.",
        "This applies to `tools/`. Update the README when behaviour or flags change.",
        "Breaking changes need a `BREAKING CHANGE:` footer so they show up in the changelog.",
        "For breaking changes, add `!` to the type, which puts it in the changelog.",
        "For user-facing changes, add a changelog entry to the PR body.",
        "Breaking changes require approval from the docs team.",
        "Keep the docs short for user-facing changes.",
        "For user-facing changes, add a `Changelog: added` git trailer.",
        "Update the README when behaviour or flags change (CLI only).",
        "Update the README or `--help` text when behaviour or flags change.",
        "For user-facing changes, update the docs or examples.",
        "For user-facing changes, update the docs in the wiki.",
        "For user-facing changes, update the changelog at release time.",
        "For breaking changes, update the docs as appropriate.",
        "Update the changelog for breaking changes (skip for internal packages).",
        "Update the docs when adding a public API.",
        "Behaviour changes must not update the changelog.",
    ],
)
def test_a_narrower_or_weaker_duty_gets_no_check(rule):
    assert compile_check(rule) is None
