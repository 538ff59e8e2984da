import codecs

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hypodb.rules.decoding import LINE_END, decode
from hypodb.rules.miner import MAX_BYTES, mine_bytes

CLEAN = '# Rules\n\n- Don\'t write "café" in\n  comments.\n- Always run `make test`.\n'
PIECES = [
    *("\n", "\n\n", "\r\n", "\r", " ", "    ", "\t", "- ", "1. ", "# ", "> ", "|", "|---|---|", "```", "```sh", "---"),
    *("`", "**", "_", "[", "](x)", "(", ")", '"', ":", ". ", "?", "<never>", "</never>", "<!--", "-->", "❌", "\\"),
    *("Never", "Don't", "use", "Run", "the", "tests", "`x`", "Before committing", "Exception:", "must", "禁止", "İ"),
    *("\u2060", "\u2028", "\0", "§", "paths:", "{a,b}", "@a.md", "[ ] ", "<br>", "~~", "instead", "these"),
]
texts = st.one_of(st.text(), st.lists(st.sampled_from(PIECES), max_size=40).map("".join))


def mine(text, path="CLAUDE.md", scope=()):
    return mine_bytes(text.encode(), path, scope)


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-le"),
        CLEAN.encode("utf-16-be"),
        codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
        CLEAN.encode("utf-32"),
        CLEAN.replace("'", "’").encode("cp1252"),
        CLEAN.replace("- ", "• ").encode(),
        CLEAN.replace("- ", "•\t").encode(),
        CLEAN.replace('"café"', "“café”").encode(),
        CLEAN.replace(" ", "\u00a0").encode(),
        CLEAN.replace("\n", "  \n").encode(),
        CLEAN.replace("Always", "\x1b[1mAlways\x1b[0m").encode(),
    ],
)
def test_a_file_saved_another_way_gives_the_same_rules(data):
    assert len(mine(CLEAN).rules) == 2
    assert mine_bytes(data, "CLAUDE.md") == mine(CLEAN)


@pytest.mark.parametrize(
    ("data", "reason"),
    [(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"), (b"\xff\xfeabc", "binary"), (b"a" * (MAX_BYTES + 1), "5 MB")],
    ids=["image", "cut UTF-16", "large"],
)
def test_an_unreadable_file_is_skipped_with_a_warning(data, reason):
    mined = mine_bytes(data, "CLAUDE.md")
    (warning,) = mined.warnings
    assert warning.startswith("CLAUDE.md: skipped")
    assert reason in warning
    assert mined.rules == ()


def test_an_unclosed_fence_warns_and_the_rules_below_it_are_read():
    mined = mine("Text\n\n```sh\nnever mind\n\n- Never use tabs.\n")
    assert [warning.split(" ")[0] for warning in mined.warnings] == ["CLAUDE.md:3:"]
    assert [rule.source for rule in mined.rules] == ["CLAUDE.md:6"]


def test_an_unclosed_comment_warns_and_hides_the_rest():
    mined = mine("- Never write `<!--` here.\n<!-- old\n\n- Never use tabs.\n")
    assert [warning.split(" ")[0] for warning in mined.warnings] == ["CLAUDE.md:2:"]
    assert [rule.line for rule in mined.rules] == [1]


@pytest.mark.parametrize(
    ("front", "folder", "scope"),
    [
        ("globs: *.py", (), ("*.py",)),
        ("globs: *.py, src/**/*.{ts,tsx}", (), ("*.py", "src/**/*.ts", "src/**/*.tsx")),
        ("globs: [*.py, *.pyi]", (), ("*.py", "*.pyi")),
        ("paths:\n  - 'a/**'\n  - b/*.md  # docs", (), ("a/**", "b/*.md")),
        ("paths:\n  - **/*.go\n  - *.mod", (), ("**/*.go", "*.mod")),
        ("description: a: b: [\napplyTo: '**/*.cs'", (), ("**/*.cs",)),
        ("applyTo: '**'", (), ()),
        ("globs:", ("/pkg/**",), ("/pkg/**",)),
        ("globs: *.py\nalwaysApply: true", (), ()),
        ("globs: *.py, src/*.c, pkg/x/**", ("/pkg/**",), ("/pkg/**/*.py", "/pkg/src/*.c", "/pkg/x/**")),
    ],
)
def test_front_matter_sets_the_scope(front, folder, scope):
    (rule,) = mine(f"---\n{front}\n---\nNever use tabs.\n", "a.mdc", folder).rules
    assert (rule.scope, rule.line) == (scope, front.count("\n") + 4)


def test_a_horizontal_rule_is_not_front_matter():
    assert len(mine("---\n\n- Never use tabs.\n\n---\n").rules) == 1


@pytest.mark.parametrize(
    ("path", "front", "on_demand"),
    [
        ("skills/a/SKILL.md", "name: a", True),
        (".cursor/rules/a.mdc", "alwaysApply: false", True),
        (".cursor/rules/a.mdc", "alwaysApply: true", False),
        (".cursor/rules/a.mdc", "globs: *.py", False),
        (".claude/rules/a.md", "name: a", False),
    ],
)
def test_on_demand(path, front, on_demand):
    assert mine(f"---\n{front}\n---\nNever use tabs.\n", path).rules[0].on_demand is on_demand


def test_imports():
    text = "@AGENTS.md\nSee @docs/a.md, @~/b.md and @../c.md.\nme@x.org `@no.md`\n```\n@no.md\n```\n<!-- @no.md -->"
    assert mine(text).imports == ("AGENTS.md", "docs/a.md", "~/b.md", "../c.md")


@settings(derandomize=True, deadline=None, max_examples=400, database=None)
@given(texts)
def test_any_text_gives_one_line_statements_inside_the_file(text):
    for rule in mine(text).rules:
        assert 1 <= rule.line <= rule.end_line <= len(LINE_END.split(text))
        assert rule.statement.strip()
        assert rule.statement.splitlines() == [rule.statement]


@settings(derandomize=True, deadline=None, database=None)
@given(st.binary())
def test_any_bytes_are_skipped_or_survive_a_round_trip(data):
    decoded = decode(data)
    if decoded is None:
        assert mine_bytes(data, "a.md").warnings
    else:
        assert decoded.encode(decoded.exact) == data
        assert len(decoded.text) == len(decoded.exact)
