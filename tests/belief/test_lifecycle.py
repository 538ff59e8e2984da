from itertools import accumulate

import pytest

from hypodb.belief.confidence import Verdict, updated
from hypodb.belief.gate import Finding
from hypodb.belief.intervals import credible_interval
from hypodb.belief.lifecycle import Entry, Status, standing_of
from hypodb.belief.tally import AGENT_HISTORY, HISTORY, Basis, Tally

LETTERS = {"s": Verdict.SUPPORTS, "r": Verdict.REFUTES, "i": Verdict.INCONCLUSIVE}
CLAUDE, CODEX = (Tally(Basis.COMPLIANCE, agent) for agent in ("claude-code", "codex"))


def entries(letters, tally=None):
    return [Entry(LETTERS[letter], tally) for letter in letters]


def test_the_documented_increments():
    steps = list(accumulate((LETTERS[letter] for letter in "ssrsssss"), updated, initial=0))[1:]
    assert steps == pytest.approx([0.25, 0.4375, 0.306, 0.480, 0.610, 0.708, 0.781, 0.836], abs=0.001)


@pytest.mark.parametrize(
    ("letters", "status"),
    [
        ("", "testing"),
        ("sss", "testing"),
        ("ssss", "supported"),
        ("rr", "testing"),
        ("rrr", "refuted"),
        ("iiiiii", "testing"),
        ("ssssr", "testing"),
        ("rrrs", "testing"),
        ("rrrssssssss", "testing"),
        ("rrrsssssssss", "supported"),
    ],
)
def test_a_persons_verdicts_follow_the_thresholds_alone(letters, status):
    assert standing_of(0.5, entries(letters), {}).status == status


def test_one_refutes_is_not_enough_however_low_the_prior():
    assert standing_of(0, entries("r"), {}).status is Status.TESTING


@pytest.mark.parametrize(
    ("letters", "finding", "status"),
    [
        ("ssss", "undecided", "testing"),
        ("ssss", "helps", "supported"),
        ("ssss", "redundant", "testing"),
        ("rrr", "undecided", "testing"),
        ("rrr", "unchanged", "testing"),
        ("rrr", "helps", "testing"),
        ("rrr", "ignored", "refuted"),
        ("rrr", "harms", "refuted"),
    ],
)
def test_the_engines_verdicts_must_also_pass_the_gate(letters, finding, status):
    assert standing_of(0.5, entries(letters, CLAUDE), {CLAUDE: Finding(finding)}).status == status


def test_an_inconclusive_engine_experiment_leaves_people_ungated():
    standing = standing_of(0.5, entries("i", HISTORY) + entries("ssss"), {HISTORY: Finding.UNCHANGED})
    assert standing.status is Status.SUPPORTED


def test_the_highest_tally_decides_and_people_count_in_it():
    verdicts = entries("ssss", HISTORY) + entries("r") + entries("rr", CLAUDE)
    standing = standing_of(0.5, verdicts, {HISTORY: Finding.HELPS, CLAUDE: Finding.REDUNDANT})
    assert (standing.status, standing.finding, standing.tally) == ("refuted", "redundant", CLAUDE)
    assert (standing.evidence_for, standing.evidence_against) == (0, 3)
    assert standing.confidence == pytest.approx(0.5 * 0.7**3)


def test_a_tally_with_only_inconclusive_experiments_overrules_nothing():
    findings = {HISTORY: Finding.HELPS, AGENT_HISTORY: Finding.UNCHANGED, CLAUDE: Finding.UNDECIDED}
    standing = standing_of(0.5, entries("ssss", HISTORY) + entries("i", CLAUDE), findings)
    assert (standing.status, standing.finding) == ("supported", "helps")


def test_the_latest_agent_comes_first():
    verdicts = entries("ssss", CLAUDE) + entries("rrr", CODEX)
    assert standing_of(0.5, verdicts, {CLAUDE: Finding.HELPS, CODEX: Finding.IGNORED}).tally == CODEX


def test_credible_intervals():
    assert credible_interval(6, 20) == pytest.approx((0.146, 0.522), abs=0.001)
    assert credible_interval(0, 10) == pytest.approx((0, 1 - 0.025 ** (1 / 11)))
    assert credible_interval(10, 10)[1] == 1
