"""Rules about a part of a project, which hold for the files that are named after it."""

import pytest

from hypodb.checks.compiler import compile_check
from hypodb.checks.scoring import score
from tests.checks.test_everyday import new, session
from tests.checks.test_history import change, commit

REGISTER = "When adding a new command, register it in `cli/main.py`."
LISTED = "When adding a provider, add it to the `PROVIDERS` map in `src/registry.ts`."
NO_FETCH = "Never call `fetch()` directly in components."
HOME = "Parsers go in `src/parsers/`."
EDITED = change("app/cli/main.py", "a = 1\n", "a = 2\n")


def feature(*edits):
    return commit(*edits, message="feat: export")


@pytest.mark.parametrize(
    ("rule", "episode", "expected"),
    [
        (REGISTER, feature(new("app/commands/export.py")), "broken"),
        (REGISTER, feature(new("app/commands/export.py"), EDITED), "followed"),
        (REGISTER, feature(new("app/commands/base.py")), "no-occasion"),
        (REGISTER, feature(new("app/export.py")), "no-occasion"),
        (REGISTER, feature(change("app/commands/export.py", "a = 1\n", "a = 2\n")), "no-occasion"),
        (REGISTER, commit(new("app/commands/export.py"), message="refactor: split"), "no-occasion"),
        (LISTED, feature(new("src/providers/acme.ts")), "broken"),
        (NO_FETCH, feature(new("src/components/Card.tsx", "fetch(a)\n")), "broken"),
        (NO_FETCH, feature(new("src/lib/cards.ts", "fetch(a)\n")), "no-occasion"),
        (HOME, feature(new("src/csv_parser.py")), "broken"),
        (HOME, feature(new("src/io/CsvParser.ts")), "broken"),
        (HOME, feature(new("src/parsers/csv_parser.py")), "followed"),
        (HOME, feature(new("tools/csv_parser.py")), "no-occasion"),
        (HOME, feature(new("src/test_csv_parser.py")), "no-occasion"),
        ("New repositories → `data/repositories/`", feature(new("lib/data/book_repository.dart")), "broken"),
        (
            "Hooks never import `convex/react`.",
            feature(new("src/hooks/a.ts", "import a from 'convex/react'\n")),
            "broken",
        ),
        (
            "Hooks never import `convex/react`.",
            feature(new("src/a.ts", "import a from 'convex/react'\n")),
            "no-occasion",
        ),
        ("Never import `cli` code into `core`.", feature(new("core/a.py", "import cli\n")), "broken"),
        ("Never import `cli` code into `core`.", feature(new("cli/a.py", "import core\n")), "no-occasion"),
        ("After modifying queries, run `make sql`.", session(new("db/queries/a.sql")), "broken"),
        ("After modifying queries, run `make sql`.", session(new("db/a.py")), "no-occasion"),
    ],
)
def test_a_part_is_known_by_its_name(rule, episode, expected):
    assert score(compile_check(rule), episode).outcome == expected


def test_a_step_takes_its_part_from_the_heading():
    step = compile_check("Register the command in `cli/main.py`.", (), ("Guide", "Adding a new command"))
    assert step == compile_check(REGISTER)


@pytest.mark.parametrize(
    "rule",
    [
        "When adding a protected route, add it to `routes.ts`.",
        "When adding a command, update `docs/cli.md` if its flags change.",
        "When adding a command, register it in `commands/<name>.py`.",
        "When adding a command, add it to `COMMANDS`.",
        "Reusable widgets go in `ui/widgets/`.",
        "Parsers go in `src/core/`.",
        "Place internal packages in `internal/`.",
        "`core` must not import `db` when running in a browser.",
    ],
)
def test_a_part_that_no_name_shows_gets_no_check(rule):
    assert compile_check(rule) is None
