import pytest

from hypodb.belief.gate import Finding, Gate
from hypodb.belief.tally import Tally
from hypodb.evolve.objections import untried_copies
from hypodb.report.dossier import Dossier
from hypodb.rules.seeding import seed, survey
from hypodb.store.hypotheses import list_hypotheses
from hypodb.workspace.project import Project

RULE = "- Never use tabs.\n"


@pytest.mark.parametrize(
    ("claude_md", "agents", "unread"),
    [
        (RULE, ["claude-code:opus"], ["AGENTS.md"]),
        (RULE, ["codex"], ["CLAUDE.md"]),
        (RULE, ["claude-code", "codex"], []),
        (RULE, ["cmd:./codex.sh"], []),
        ("@AGENTS.md\n", ["claude-code"], []),
    ],
)
def test_a_copy_that_no_tried_client_loads_gets_a_caution(folder, store, claude_md, agents, unread):
    folder.write("CLAUDE.md", claude_md)
    folder.write("AGENTS.md", RULE)
    found = survey(Project.at(folder.root), ())
    with store.write() as session:
        seed(session, found)
        [hypothesis] = list_hypotheses(session)
    trials = {Tally.of_compliance(agent): Gate(finding=Finding.REDUNDANT) for agent in agents}
    cautions = untried_copies(folder.root, found.catalog.files, Dossier(hypothesis, (), None, trials, None))
    assert [caution.split()[4].rstrip(",") for caution in cautions] == unread
