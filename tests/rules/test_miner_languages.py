"""A rule of style that names no language takes the one that its section or its file is about."""

import pytest

from hypodb.rules.miner import mine_bytes

PROSE = "## About\n\n" + "The service stores what people send it.\n\n" * 40
WEB = "## Tools\n\nBuilt with TypeScript.\nIt has ESLint.\nIt has Vitest.\nIt has pnpm.\nSee `main.ts`.\n\n"
API = "## Server\n\nBuilt with Python.\nIt has ruff.\nIt has mypy.\nIt has pytest.\nSee `main.py`.\n\n"
STYLE = "## Style\n\n"
SCRIPTS = ("javascript", "typescript")


@pytest.mark.parametrize(
    ("above", "rule", "expected"),
    [
        (PROSE + WEB + STYLE, "Use single quotes", SCRIPTS),
        (PROSE + WEB + STYLE + "A Python script builds it.\n\n", "Use single quotes", SCRIPTS),
        (PROSE + WEB + API + "### Style\n\n", "Keep lines under 90 characters", ("python",)),
        (PROSE + WEB + API + STYLE, "Keep lines under 90 characters", ()),
        (WEB + STYLE, "Use single quotes", ()),
        (PROSE + WEB + STYLE, "Keep Python lines under 90 characters", ("python",)),
        (PROSE + WEB + STYLE, "Never commit secrets", ()),
        (PROSE + API + STYLE, "No semicolons", ()),
    ],
)
def test_the_language(above, rule, expected):
    assert mine_bytes(f"{above}- {rule}\n".encode(), "AGENTS.md").rules[-1].check.languages == expected
