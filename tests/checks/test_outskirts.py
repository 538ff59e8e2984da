"""What history passes over because the rule may not reach it, on real commits."""

import pytest

from hypodb.checks.compiler import compile_check
from hypodb.checks.scoring import score
from hypodb.episodes.commits import read_commits
from hypodb.episodes.history import read_episodes
from hypodb.workspace.git import Repository
from tests.checks.test_everyday import added

ANY = "Never use `any`."
DOCS = "Public functions must have doc comments."
README = "When you change `README.md`, update `README.zh.md`."
LOOSE, BARE = "let a: any\n", "pub fn a() {}\n"


def outcome(repo, rule, before, after, message="change"):
    repo.queue("start", {"README.md": "A.\n", **before})
    repo.commit(message, after)
    repository = Repository(repo.root)
    found = read_episodes(repository, read_commits(repository, "HEAD")[-1:])
    return next(score(compile_check(rule), episode).outcome for _, episode in found)


@pytest.mark.parametrize(
    ("rule", "after", "expected"),
    [
        (ANY, {"src/a.ts": LOOSE}, "broken"),
        (ANY, {"examples/a.ts": LOOSE}, "no-occasion"),
        ("Use single quotes.", {"tests/test_utils.py": "a('b')\n"}, "followed"),
        (ANY, {"src/mocks/a.ts": LOOSE}, "no-occasion"),
        (ANY, {"src/features/docs/a.ts": LOOSE}, "broken"),
        (README, {"README.md": "B.\n"}, "broken"),
        (README, {"lib/README.md": "B.\n"}, "no-occasion"),
        (ANY, {"examples/a.ts": LOOSE, "src/a.ts": LOOSE}, "broken"),
        ("Use `httpx`, not `requests`.", {"examples/a.py": "import requests\n"}, "broken"),
        ("Use single quotes.", {"examples/a.ts": "a('b')\n"}, "no-occasion"),
        ("Use single quotes.", {"src/a.ts": "a('b')\n"}, "followed"),
        ("Never use `any` in `examples/`.", {"examples/a.ts": LOOSE}, "broken"),
        (ANY, {"new/package.json": "{}", "new/src/a.ts": LOOSE}, "no-occasion"),
        (ANY, {"new/package.json": "{}", "newer/a.ts": LOOSE}, "broken"),
        (ANY, {"package.json": "{}", "src/a.ts": LOOSE}, "broken"),
        ("Name files in camelCase.", {"new/package.json": "{}", "new/a-b.ts": "a\n"}, "no-occasion"),
        ("Never use `DROP TABLE`.", {"migrations/1.sql": "DROP TABLE a;\n"}, "broken"),
        ("Never hardcode secrets.", {"scripts/a.py": 'api_key = "k9f2a81x77qz0b3c"\n'}, "broken"),
    ],
)
def test_scripts_and_new_packages(repo, rule, after, expected):
    assert outcome(repo, rule, {}, after) == expected


@pytest.mark.parametrize(
    ("message", "expected"), [("Vendor the parser", "no-occasion"), ("Add a vendor page", "broken")]
)
def test_code_that_is_copied_in(repo, message, expected):
    assert outcome(repo, ANY, {}, {"src/parser/a.ts": LOOSE}, message) == expected


def test_a_name_that_is_passed_over_keeps_a_commit_from_counting_as_followed(repo):
    made = {"packages/a/package.json": "{}", "packages/a/src/FooBar.ts": LOOSE, "src/ok.ts": LOOSE}
    assert outcome(repo, "Name files in kebab-case.", {}, made) == "no-occasion"


@pytest.mark.parametrize(("package", "expected"), [("web", "broken"), ("site", "no-occasion")])
def test_a_place_inside_one_package_is_not_for_the_files_of_another(repo, package, expected):
    before = {"web/package.json": "{}", "site/package.json": "{}"}
    made = {f"{package}/src/a.test.ts": "it('a', () => {})\n"}
    assert outcome(repo, "Put all tests in `web/tests/`.", before, made) == expected


@pytest.mark.parametrize(("subject", "expected"), [("feat: add a", "broken"), ("feat: upgrade a", "no-occasion")])
def test_an_upgrade_is_no_new_feature(repo, subject, expected):
    before = {"src/a.py": "a = 1\n", "tests/test_a.py": "def test_a(): pass\n"}
    assert (
        outcome(repo, "Add tests for new features.", before, {"src/a.py": "def b():\n    a()\n"}, subject) == expected
    )


def test_work_that_is_not_accepted_yet_is_held_to_the_rule_everywhere():
    assert score(compile_check(ANY), added("examples/a.ts", LOOSE)).outcome == "broken"


@pytest.mark.parametrize(
    ("crate", "expected"),
    [
        ({"lib.rs": "pub mod io;", "io.rs": "pub mod mem;"}, "broken"),
        ({"lib.rs": "pub mod io;", "io/mod.rs": "mod mem;"}, "no-occasion"),
        ({"lib.rs": "pub(crate) mod io;", "io.rs": "pub mod mem;"}, "no-occasion"),
        ({"lib.rs": "pub mod io;", "io.rs": "mod mem;\npub use self::{\n    mem::a,\n};"}, "broken"),
        ({"lib.rs": "mod io;\npub use io::mem::*;", "io.rs": "pub(crate) mod mem;"}, "broken"),
        ({"lib.rs": "#[doc(hidden)]\npub mod io;", "io.rs": "pub mod mem;"}, "no-occasion"),
        ({"main.rs": "pub mod io;", "io.rs": "pub mod mem;"}, "no-occasion"),
        ({}, "broken"),
    ],
)
@pytest.mark.parametrize("src", ["src", "my crates/a/src"])
def test_a_rust_item_is_public_only_if_its_crate_offers_it(repo, src, crate, expected):
    before = {f"{src}/{name}": text for name, text in crate.items()}
    assert outcome(repo, DOCS, before, {f"{src}/io/mem.rs": BARE}) == expected
