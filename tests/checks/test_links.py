"""Rules that tie a duty to a change of some files, in any order and wording."""

import pytest

from hypodb.checks.compiler import compile_check
from tests.checks.test_paraphrases import lines

SAME = """
    If you change `a/` or `b/`, run `make gen` to refresh the clients. == Run `make gen` after editing `a/` or `b/`.
    When adding, removing or editing `a/`, you must run `make gen`. == Run `make gen` after editing `a/`.
    For Rust changes, run `cargo test`. == Run `cargo test` after editing Rust code.
    When modifying `app-core`, run `make core`. == Run `make core` after editing `app-core/`.
    Before working on `db/`, review `a.md` and `b.md` in full. == Read `a.md` and `b.md` before editing `db/`.
    Before any work in a new session, read `NOTES.md`. == Read `NOTES.md` before editing.
    The rules are in `a.md`. Read that file before editing `db/`. == Read `a.md` before editing `db/`.
    A PR that touches `api/` must update `docs/api.md`. == Update `docs/api.md` whenever you change `api/`.
    `make gen` writes `api/gen.go`. Never edit that file. == Never edit `api/gen.go` by hand.
"""
NO_CHECK = """
    If you change `api/` in a way that breaks clients, run `make gen`.
    When editing `a.py`, you may run `make gen`.
    When editing `a.py`, run `make gen` only if the schema changed.
    When editing `a.py`, ask before you run `make gen`.
    After editing `a.py`, ask the user to run `make gen`.
    After editing `a.py`, offer to run `make gen`.
    After editing `a.py`, let CI run `make gen`.
    Before pushing, have a maintainer run `make gen`.
    Before committing, the hooks run `make gen`.
    When changing frontend or backend routing, run `make e2e`.
    When `a.py` changes, CI runs `make gen`.
"""


@pytest.mark.parametrize("line", lines(SAME))
def test_it_is_the_plain_rule(line):
    wordy, plain = map(compile_check, line.split(" == "))
    assert plain is not None
    assert wordy == plain


@pytest.mark.parametrize("rule", lines(NO_CHECK))
def test_a_narrowed_change_or_a_duty_that_is_optional_or_anothers_gets_no_check(rule):
    assert compile_check(rule) is None
