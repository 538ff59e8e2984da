import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hypodb.report.html.folding import stretches
from hypodb.report.html.listing import listing_of
from hypodb.report.html.marks import OPEN, UNTESTED, Mark
from hypodb.report.html.masking import masked
from hypodb.rules.miner import mine_bytes
from hypodb.rules.notes import FileCost
from hypodb.text import redact

KEY = "-----BEGIN RSA PRIVATE KEY-----\nMIIEow\nIBAAKC\n-----END RSA PRIVATE KEY-----"


def listing(folder, data, tone=lambda rule: OPEN):
    (folder / "CLAUDE.md").write_bytes(data)
    rules = enumerate(mine_bytes(data, "CLAUDE.md").rules, 1)
    marks = {(rule.path, rule.line, rule.statement): Mark(tone(rule), "", id=f"H{n}") for n, rule in rules}
    return listing_of(folder, FileCost("CLAUDE.md", 0, 0, "always"), marks)


def coloured(shown):
    return [(line.number, one.mark.id, one.text) for line in shown.lines for one in line.pieces if one.mark]


def texts(shown):
    return ["".join(piece.text for piece in line.pieces) for line in shown.lines]


@pytest.mark.parametrize(("ending", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-8-sig"), ("\r", "utf-16")])
def test_each_rule_is_coloured_to_the_character(tmp_path, ending, encoding):
    lines = ["# Café", "", "Never use tabs. Always run the linter before", "  you push.", "", "It is a web app."]
    shown = listing(tmp_path, ending.join(lines).encode(encoding))
    assert texts(shown) == lines
    assert coloured(shown) == [
        (3, "H1", "Never use tabs."),
        (3, "H2", "Always run the linter before"),
        (4, "H2", "you push."),
    ]
    assert [(line.number, end.id) for line in shown.lines for one in line.pieces for end in one.ends] == [
        (3, "H1"),
        (4, "H2"),
    ]


def test_secrets_go_and_rules_keep_their_lines(tmp_path):
    text = f"```\n{KEY}\n```\n\n- Always deploy with --token\n  hunter22 from CI.\n- Never use tabs.\n"
    shown = listing(tmp_path, text.encode())
    assert not any(part in "".join(texts(shown)) for part in ("MIIEow", "IBAAKC", "hunter22"))
    assert coloured(shown)[-2:] == [(9, "H1", "[redacted] from CI."), (10, "H2", "Never use tabs.")]


@settings(max_examples=200, deadline=None, derandomize=True, database=None)
@given(st.lists(st.sampled_from([KEY, "ghp_" + "a1" * 12, "[redacted]", "password=", "x9", " ", "\n", "-", "'"])))
def test_the_masked_text_is_the_redacted_text(pieces):
    text = "".join(pieces)
    shown = masked(text, [])
    assert (len(shown), "".join(shown)) == (len(text), redact(text))


def test_a_long_file_folds_all_but_its_evidence(tmp_path):
    text = "".join(f"- Never edit `part{n}.py`.\n" for n in range(1, 101))
    shown = listing(tmp_path, text.encode(), lambda rule: OPEN if rule.line in (40, 43) else UNTESTED)
    found = [(one.lines[0].number, one.folded, one.rules) for one in stretches(shown.lines, True) if len(one.lines) > 1]
    assert found == [(1, True, 39), (41, False, 2), (44, True, 57)]


def test_a_huge_file_shows_only_the_lines_near_its_rules(tmp_path):
    shown = listing(tmp_path, b"\n" * 3000 + b"- Never use tabs.\n" + b"\n" * 10)
    assert (shown.lines[0].skipped, len(shown.lines), shown.skipped) == (2998, 5, 8)


@pytest.mark.parametrize("data", [b"", b"\x00\x00\x01\x02" * 50])
def test_an_empty_or_binary_file_has_no_lines(tmp_path, data):
    assert not listing(tmp_path, data).lines
