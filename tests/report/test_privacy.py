"""Reports get committed and passed round, so they leave out one person's own instruction files."""

import re

import pytest

from hypodb.config import REPORT
from tests.verdicts import REFUTED, SUPPORTED, judge

PRIVATE = r"zebra|Always use tabs|local\.md|mine\.md|own\.md|~/"


@pytest.fixture
def personal(repo):
    repo.commit("Start", {"CLAUDE.md": "- Never use tabs.\n", ".gitignore": ".claude/\n"})
    repo.write("CLAUDE.local.md", "- Never use tabs.\n- Always greet zebra1.\n\n@mine.md\n")
    repo.write("mine.md", "- Always greet zebra2 twice.\n")
    repo.write(".claude/rules/own.md", "- Never mention zebra3.\n")
    repo.write("../home/.claude/CLAUDE.md", "- Always use tabs.\n- Never feed zebra4.\n")
    return repo


def zebras(text):
    return len(set(re.findall(r"zebra\d", text)))


def test_private_files_stay_off_the_page_unless_asked_for(personal):
    personal.run("experiment")
    done = personal.run("report", "--html", "-")
    assert "Never use tabs" in done.stdout
    assert "Left out as private: 4 files and 5 rules" in done.stdout
    assert not re.search(PRIVATE, done.stdout)
    assert "CLAUDE.local.md" in done.stderr
    assert zebras(personal.run("report", "--html", "-", "--include-private").stdout) == 4


def test_the_markdown_file_never_holds_private_files_or_what_was_learned_of_them(personal):
    ids = {one["statement"]: one["id"] for one in personal.json("seed", "--json")}
    judge(personal, {ids["Never use tabs."]: SUPPORTED, ids["Always use tabs."]: REFUTED}).run("experiment")
    written = personal.read(REPORT)
    assert "Left out as private: 4 files and 5 rules" in written and "Supported: Never use tabs" in written
    assert not re.search(PRIVATE, written)
    assert personal.run("report").stdout == written
    whole = personal.run("report", "--include-private").stdout
    assert (zebras(whole), "Refuted: Always use tabs" in whole, personal.read(REPORT)) == (4, True, written)
