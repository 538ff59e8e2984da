"""The data form, plain words and traits of checks."""

import json
import pickle
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from hypodb.checks import kinds, traits, vocabulary
from hypodb.checks.check import fingerprint, from_data, to_data
from hypodb.checks.code.constructs import _CONSTRUCTS
from hypodb.checks.compiler import compile_check
from hypodb.checks.compiler.for_tasks import compile_for_tasks
from hypodb.checks.explain import describe
from hypodb.checks.scoring.messages import _BANNED, _REQUIRED
from hypodb.errors import HypodbError

MANUAL = (Path(__file__).parents[2] / "reference" / "checks.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```toml\n# ([^\n]+)\n(.*?)```", MANUAL, re.DOTALL)


def test_the_manual_shows_every_kind_and_name():
    assert {tomllib.loads(table)["kind"] for _, table in EXAMPLES} == {kind.kind for kind in kinds.KINDS}
    tables = (
        getattr(vocabulary, name)
        for name in dir(vocabulary)
        if name.isupper() and name not in ("EMOJI", "OTHER_ALPHABETS")
    )
    assert [name for table in tables for name in table if f"`{name}`" not in MANUAL] == []


@pytest.mark.parametrize(("rule", "table"), EXAMPLES)
def test_examples_in_the_manual(rule, table):
    check = from_data(tomllib.loads(table))
    assert check == (compile_check(rule) or compile_for_tasks(rule)) or rule == "Written by hand"
    assert from_data(json.loads(json.dumps(to_data(check)))) == check == pickle.loads(pickle.dumps(check))
    assert describe(check).endswith(".")


def test_every_name_can_be_scored():
    assert set(_CONSTRUCTS) == {*vocabulary.BANNED_CONSTRUCTS, *vocabulary.REQUIRED_CONSTRUCTS}
    assert (set(_BANNED), set(_REQUIRED)) == (set(vocabulary.BANNED_IN_MESSAGES), set(vocabulary.REQUIRED_IN_MESSAGES))


def test_order_and_repeats_do_not_change_a_check():
    one, other = (from_data({"kind": "command", "forbid": forbid}) for forbid in (["b", "a", "b"], ["a", "b"]))
    assert (one, hash(one), fingerprint(one)) == (other, hash(other), fingerprint(other))
    assert fingerprint(one) != fingerprint(from_data({"kind": "command", "forbid": "a"}))


def test_the_data_form_is_stable():
    check = compile_check("Keep lines under 100 characters.")
    assert to_data(check) == {"kind": "length", "max": 100}
    assert describe(check) == "In code, no line grows past 100 characters."


@pytest.mark.parametrize(
    ("data", "named"),
    [
        ("command", "kind"),
        ({}, "kind"),
        ({"kind": ["a"]}, "kind"),
        ({"kind": "command"}, "forbid"),
        ({"kind": "command", "forbid": "a", "ban": "b"}, "ban"),
        ({"kind": "command", "forbid": [1]}, "forbid"),
        ({"kind": "command", "forbid": [" "]}, "forbid"),
        ({"kind": "code", "forbid": "<no-such-thing>"}, "forbid"),
        ({"kind": "code", "forbid": "a", "languages": "cobol"}, "languages"),
        ({"kind": "length", "max": True}, "max"),
        ({"kind": "length", "max": -1}, "max"),
        ({"kind": "must-run", "commands": "a", "when": "never"}, "when"),
        ({"kind": "must-run", "commands": "a", "any_of": "yes"}, "any_of"),
        ({"kind": "protected-path", "paths": "!a"}, "paths"),
        ({"kind": "protected-path", "paths": "*a*a*a*a*a*a*a*b"}, "paths"),
        ({"kind": "added-lines", "forbid_pattern": "("}, "forbid_pattern"),
        ({"kind": "added-lines", "forbid_pattern": "((a{999}){999}){999}"}, "forbid_pattern"),
        ({"kind": "all", "checks": {"kind": "length"}}, "checks"),
        ({"kind": "all", "checks": [{"kind": "length"}]}, "max"),
    ],
)
def test_bad_data_names_its_field(data, named):
    with pytest.raises(HypodbError, match=f"`{named}`"):
        from_data(data)


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("Never force-push.", {"is_ban"}),
        ("Run `make lint` before committing.", set()),
        ("Never edit `gen/` by hand.", {"is_ban", "is_path_rule"}),
        ("Never edit `legacy/`.", {"is_ban", "is_path_rule", "history_can_score"}),
        ("New features need tests.", {"is_path_rule", "history_can_score"}),
        ("No Co-authored-by trailers.", {"is_ban", "is_attribution", "history_can_score"}),
        ("Use Conventional Commits.", {"history_can_score"}),
        ("All functions need type hints.", {"history_can_score"}),
    ],
)
def test_traits(rule, expected):
    names = ("is_ban", "is_path_rule", "is_attribution", "history_can_score")
    assert {name for name in names if getattr(traits, name)(compile_check(rule))} == expected


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("Use pnpm, not npm.", "Use npm, not pnpm.", True),
        ("Always use pnpm.", "Always use yarn.", True),
        ("Never run `npm test`.", "Run `npm test` before committing.", True),
        ("Use `httpx`, not `requests`.", "Use `requests`, not `httpx`.", True),
        ("Name files in kebab-case.", "Name files in snake_case.", True),
        ("Use single quotes.", "Use double quotes.", True),
        ("Use Conventional Commits.", "Start commit messages with `[component]`.", True),
        ("Never edit `CHANGELOG.md`.", "Update `CHANGELOG.md` whenever you change `src/`.", True),
        ("Use pnpm, not npm.", "Use pnpm, not yarn.", False),
        ("Use `uv run pytest`, not `pytest`.", "Run `pytest` before committing.", False),
        ("Name files in kebab-case.", "Python files use snake_case names.", False),
        ("Keep lines under 80 characters.", "Keep lines under 100 characters.", False),
    ],
)
def test_contradictions(one, other, expected):
    a, b = compile_check(one), compile_check(other)
    assert traits.contradicts(a, b) == traits.contradicts(b, a) == expected


def test_rules_for_separate_folders_do_not_contradict():
    a, b = compile_check("Use pnpm, not npm.", ("/a/**",)), compile_check("Use npm, not pnpm.", ("/b/**",))
    assert not traits.contradicts(a, b)


def test_scoring_imports_nothing_heavy():
    code = "import sys, hypodb.checks.check, hypodb.checks.scoring; print(*sys.modules)"
    loaded = set(
        subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    )
    assert not loaded & {"tree_sitter", "pygments", "regex", "pathspec", "hypodb.checks.compiler"}
