import pytest

from hypodb.belief.tally import HISTORY, Basis, Tally
from hypodb.methods.trials.measures import parse_measure


def outcome(measure, agent):
    return Tally.of_outcome(str(parse_measure(measure, False)), agent)


@pytest.mark.parametrize(
    ("tally", "client"),
    [
        (Tally.of_compliance("claude-code:opus"), "claude-code"),
        (Tally.of_compliance("codex on gpt-5.5"), "codex"),
        (Tally.of_compliance("codex", judged=True), "codex"),
        (Tally.of_compliance("cmd:./try.sh first, codex"), "cmd"),
        (outcome("time", "cmd:sh -c 'echo a: b'"), "cmd"),
        (outcome("failed-commands", "gemini-cli"), "gemini-cli"),
        (outcome("cmd:grep -c 'a, codex' `ls`", "opencode"), "opencode"),
        (Tally(Basis.OUTCOME, "`echo a, codex` is faster than `true`"), None),
        (HISTORY, None),
    ],
    ids=str,
)
def test_a_tally_survives_its_text_form_and_names_its_client(tally, client):
    stored = Tally.parse(str(tally))
    assert (stored, stored.client) == (tally, client)
