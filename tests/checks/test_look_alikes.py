"""Work that resembles what a rule bans, with the outcome that it must get."""

import pytest

from hypodb.checks.check import from_data
from hypodb.checks.compiler import compile_check
from hypodb.checks.scoring import score
from tests.checks.test_everyday import COMMIT, ran

HOOKS = "Never bypass hooks with `HUSKY=0 git commit`."
COMMANDS = [
    (HOOKS, f"HUSKY=0 {COMMIT}", "broken"),
    (HOOKS, "env HUSKY=0 git push", "broken"),
    (HOOKS, "HUSKY=0 npm ci", "followed"),
    ("Never run `mise install`.", "mise install node", "broken"),
    ("Never run `mise install`.", "mise run install", "followed"),
    ("Never run `npm ci`.", "npm run ci", "followed"),
    ("Never run `pnpm run publish`.", "pnpm run publish", "broken"),
    ("Never run `pnpm run publish`.", "pnpm publish", "followed"),
    ("Never run `mise run deploy`.", "mise deploy", "broken"),
    ("Run `pnpm run ci` before committing.", f"pnpm run ci && {COMMIT}", "followed"),
    ("Never run `rails db:drop`.", "docker compose exec -T web bin/rails db:drop", "broken"),
    ("Never run `rails db:drop`.", "kubectl exec web -- bundle exec rails db:drop", "broken"),
    ("Never run `rails db:drop`.", "docker exec web echo rails db:drop", "followed"),
    ("Never run `pip install`.", "docker exec web pip install a", "no-occasion"),
    ("Never run `pip install`.", "docker exec web pip list", "followed"),
]


@pytest.mark.parametrize(("rule", "command", "expected"), COMMANDS)
def test_a_command(rule, command, expected):
    assert score(compile_check(rule), ran(command)).outcome == expected


def test_a_setting_written_alone_bans_it_for_any_command():
    assert score(from_data({"kind": "command", "forbid": "HUSKY=0"}), ran("HUSKY=0 npm ci")).outcome == "broken"
