"""The cycle on generated repositories with planted truths."""

import re

import pytest

from tests.planting import CONVENTIONAL, NO_PRINT, plant, work
from tests.support import AGENT_TRAILER, find, pattern, project_in, said
from tests.transcripts import write_transcript

OLD_HABIT = "- Name Python files in snake_case.\n"
VAGUE = "- Write clear, maintainable code.\n"


def the_rule(repo):
    repo.run("experiment")
    return repo.hypotheses()[0]


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    repo = project_in(tmp_path_factory.mktemp("planted")).init()
    rules = CONVENTIONAL + NO_PRINT + OLD_HABIT + VAGUE
    birth = plant(
        repo, rules, pattern(0.1, 40, 1), pattern(0.9, 40, 2), prints=pattern(0.95, 40), trailer=AGENT_TRAILER
    )
    repo.commit("docs: reorder", {"CLAUDE.md": "# Rules\n\n" + VAGUE + OLD_HABIT + NO_PRINT + CONVENTIONAL})
    return repo, birth, repo.run("experiment"), repo.hypotheses()


def test_planted_truths(planted):
    *_, hypotheses = planted
    found = [find(hypotheses, words) for words in ("Conventional", "print", "snake_case", "maintainable")]
    assert [(one["status"], one["finding"]) for one in found] == [
        ("supported", "helps"),
        ("refuted", "ignored"),
        ("testing", "unchanged"),
        ("unproven", "undecided"),
    ]
    assert [(one["confidence"], one["experiments"]) for one in found[2:]] == [(0.5, 1), (0.5, 0)]


def test_moving_a_rule_does_not_change_its_birth(planted):
    _, birth, _, hypotheses = planted
    assert {one["history"]["birth"] for one in hypotheses if one["check"]} == {birth}


def test_receipts_name_the_real_commits(planted):
    repo, _, _, hypotheses = planted
    pairs = [pair for one in find(hypotheses, "Conventional")["experiment_log"] for pair in one["pairs"]]
    observations = [pair[arm] for pair in pairs for arm in ("with", "without")]
    assert len({one["episode"] for one in observations}) == len(observations) >= 24
    for one in observations:
        assert repo.git("log", "-1", "--format=%s", one["episode"]).startswith("feat") == one["followed"]


def test_every_phase_is_visible_and_the_summary_leads_with_violations(planted):
    repo, _, done, _ = planted
    phases = list(dict.fromkeys(re.findall(r"^[A-Z]+", done.stderr, re.MULTILINE)))
    assert phases == ["SENSE", "SEED", "PICK", "DESIGN", "RUN", "CONCLUDE", "JUDGE", "EVOLVE"]
    headings = (
        "Being broken now",
        "all by agents",
        "Newest:",
        "Changed behaviour",
        "Correlational",
        "Untested",
        "evolve",
    )
    positions = [done.stdout.index(heading) for heading in headings]
    assert positions == sorted(positions)
    assert re.search(r"4 of 40 \(.*\) times before, 36 of 40", done.stdout)
    assert "correlational" in repo.read("_meta/research/experiment-report.md")


def test_a_second_run_adds_no_evidence_and_no_tracked_file_changes(planted):
    repo, _, _, hypotheses = planted
    assert "PICK" not in repo.run("experiment").stderr
    assert repo.hypotheses() == hypotheses
    assert repo.git("status", "--porcelain", "--untracked-files=all").split("\n") == [
        "?? .hypodb/.gitignore",
        "?? _meta/research/experiment-report.md",
    ]


def test_the_proposal_says_how_weak_history_is(planted):
    shown = said(planted[0].run("evolve"))
    assert re.search(r"Graduate.*Correlational: 2 days, 1 author before", shown)
    assert "Enforce H003" in shown and "--apply H003 --as removal" in shown


@pytest.mark.parametrize(
    ("before", "after", "trailer", "finding"),
    [
        ([False] * 40, [False] * 40, "", "unchanged"),
        ([True] * 40, [False] * 40, AGENT_TRAILER, "unchanged"),
        ([True] * 40, [True] * 40, AGENT_TRAILER, "unchanged"),
        ([], [False] * 40, AGENT_TRAILER, "undecided"),
        ([False] * 14, [False] * 14 + [True] * 30, AGENT_TRAILER, "unchanged"),
        ([False] * 14, [False] * 14 + [True] * 60 + [False] * 20, AGENT_TRAILER, "unchanged"),
        ([True] * 10 + [False] * 10, [True] * 10 + [False] * 10, "", "undecided"),
        ([True] * 60 + [False] * 24, [True] * 12 + [False] * 12, "", "undecided"),
        ([True] * 3 + [False] * 12, [True] * 15 + [False] * 70, "", "undecided"),
    ],
    ids=[
        "people ignore it",
        "harms",
        "redundant",
        "no before",
        "taken up later",
        "mostly kept",
        "a gain that does not hold",
        "a gain only on a lapse",
        "a gain lost after the last pair",
    ],
)
def test_what_history_may_not_conclude(repo, before, after, trailer, finding):
    plant(repo, CONVENTIONAL, before, after, trailer=trailer)
    rule = the_rule(repo)
    assert (rule["status"], rule["finding"], rule["confidence"], rule["experiments"]) == ("testing", finding, 0.5, 1)


def test_a_rule_on_attribution_is_never_found_ignored(repo):
    plant(repo, "- Do not add `Co-Authored-By` lines to commits.\n", [True] * 30, [True] * 30, trailer=AGENT_TRAILER)
    rule = the_rule(repo)
    assert (rule["status"], rule["history"]["since"]) == ("testing", {"followed": 0, "total": 30})


def test_a_changelog_entry_may_follow_in_a_commit_of_its_own(repo):
    work(repo, [True] * 20, trailer=AGENT_TRAILER)
    repo.queue("Add rules", {"CLAUDE.md": "- Update `CHANGELOG.md` whenever you change `src/`.\n"})
    for n in range(10):
        work(repo, [True] * 2, trailer=AGENT_TRAILER)
        repo.queue(f"Note change {n}", {"CHANGELOG.md": str(n)})
    work(repo, [True])
    repo.flush()
    rule = the_rule(repo)
    assert (rule["finding"], rule["history"]["since"]) == ("helps", {"followed": 20, "total": 21})


def test_a_rule_is_not_removed_because_of_an_agent_that_never_loads_it(repo):
    work(repo, [False] * 20, trailer=AGENT_TRAILER)
    repo.queue("Add rules", {"AGENTS.md": CONVENTIONAL, "CLAUDE.md": VAGUE})
    work(repo, [False] * 20, trailer=AGENT_TRAILER)
    repo.flush()
    repo.run("experiment")
    assert "does not load AGENTS.md:1" in said(repo.run("evolve", "--apply", "all"))
    assert repo.read("AGENTS.md") == CONVENTIONAL
    repo.run("evolve", "--apply", "H002", "--as", "removal")
    assert repo.read("AGENTS.md") == ""
    repo.git("checkout", "AGENTS.md")
    assert "Killed, but in a file still or again: H002" in repo.run("experiment").stdout


@pytest.mark.parametrize(("followed", "each", "doubted"), [(1, 20, True), (6, 20, False), (0, 5, True), (1, 5, False)])
def test_a_check_that_hardly_any_commit_follows_is_questioned(repo, followed, each, doubted):
    plant(repo, CONVENTIONAL, [False] * each, [True] * followed + [False] * each)
    assert ("does its check read the rule rightly?" in repo.run("experiment").stdout) == doubted


@pytest.mark.parametrize(("where", "finding"), [("", "unchanged"), (" in scripts", "ignored")])
def test_agents_do_not_ignore_a_rule_for_code_by_what_they_do_in_scripts(repo, where, finding):
    def script(n):
        repo.queue(f"Add tool {n}{AGENT_TRAILER}", {f"scripts/tool_{n}.py": "import os\nos.path.exists('a')\n"})

    for n in range(20):
        script(n)
    repo.queue("Add rules", {"CLAUDE.md": f"- Never use `os.path`{where}.\n"})
    for n in range(20, 40):
        script(n)
    repo.flush()
    rule = the_rule(repo)
    assert (rule["finding"], rule["history"]["agents"]) == (finding, {"followed": 0, "total": 20})
    repo.run("hypothesis", "set-check", "H001", "--as", f"Never use `os.path`{where}.")
    assert the_rule(repo)["finding"] == "ignored"


def test_a_proposal_that_rests_on_doubtful_violations_says_so(repo):
    plant(repo, CONVENTIONAL, pattern(0.2, 40, 1), pattern(0.2, 40, 2), trailer=AGENT_TRAILER)
    assert the_rule(repo)["finding"] == "ignored"
    assert "does its check read the rule rightly?" in said(repo.run("evolve"))
    repo.run("hypothesis", "set-check", "H001", "--as", CONVENTIONAL[2:].strip())
    assert the_rule(repo)["finding"] == "ignored"
    assert "rightly?" not in said(repo.run("evolve"))


@pytest.mark.parametrize(
    ("rule", "by_people", "withheld"),
    [
        ("- Update `CHANGELOG.md` whenever you change `src/`.\n", 8, True),
        ("- Update `CHANGELOG.md` whenever you change `src/`.\n", 3, False),
        (CONVENTIONAL, 8, False),
    ],
)
def test_a_check_that_people_break_too_is_withheld_unless_it_is_plain(repo, rule, by_people, withheld):
    plant(repo, rule, [False] * 20, [False] * 20, trailer=AGENT_TRAILER)
    work(repo, [False] * by_people)
    repo.flush()
    assert the_rule(repo)["finding"] == "ignored"
    assert ("People broke its check too, 8 of 8 times" in said(repo.run("evolve", "--apply", "all"))) == withheld
    assert repo.hypotheses()[0]["status"] == ("refuted" if withheld else "graduated")


def test_a_skill_gets_no_verdict_from_history(repo):
    work(repo, [False] * 20, trailer=AGENT_TRAILER)
    repo.queue("Add a skill", {"skills/release/SKILL.md": CONVENTIONAL})
    work(repo, [False] * 20, trailer=AGENT_TRAILER)
    repo.flush()
    assert "Being broken now: 1" not in repo.run("experiment").stdout
    assert repo.hypotheses()[0]["finding"] == "undecided"


def test_new_commits_are_scored_alone_and_recorded_only_when_there_is_news(repo):
    plant(repo, CONVENTIONAL, [False] * 20, [True] * 2)
    assert the_rule(repo)["experiments"] == 1
    work(repo, [True] * 2)
    repo.flush()
    assert "scored 2 commits" in repo.run("experiment").stderr
    assert repo.hypotheses()[0]["experiments"] == 1
    work(repo, [True] * 16)
    repo.flush()
    rule = the_rule(repo)
    assert (rule["status"], rule["evidence_for"], rule["experiments"]) == ("supported", 4, 5)


def test_a_rebase_counts_nothing_twice(repo):
    birth = plant(repo, CONVENTIONAL, [False] * 20, [True] * 9)
    assert the_rule(repo)["evidence_for"] == 3
    repo.git("rebase", "--quiet", "--force-rebase", birth)
    assert the_rule(repo)["evidence_for"] == 3


def test_a_shallow_clone_does_what_it_can_and_more_once_deepened(repo):
    plant(repo, CONVENTIONAL, [False] * 20, [True] * 19 + [False])
    clone = repo.clone("shallow", "--depth=5")
    assert "git fetch --unshallow" in clone.run("experiment").stderr
    [rule] = clone.hypotheses()
    assert (rule["finding"], rule["history"]["since"]) == ("undecided", {"followed": 3, "total": 4})
    clone.git("fetch", "--quiet", "--unshallow")
    rule = the_rule(clone)
    assert (rule["status"], rule["history"]["since"]) == ("supported", {"followed": 19, "total": 20})


def test_a_stopped_cycle_is_resumed(repo):
    plant(repo, CONVENTIONAL, [False] * 20, [True] * 20)
    assert "Stopped after 0 cycles" in repo.run("experiment", "--cycles", 0).stdout
    assert repo.hypotheses()[0]["status"] == "unproven"
    assert the_rule(repo)["status"] == "supported"


def test_the_observational_method_waits_for_its_sample(repo):
    work(repo, [False] * 20)
    repo.flush()
    repo.write("CLAUDE.local.md", CONVENTIONAL)
    repo.run("seed")
    flag = repo.run("experiment", "observe", "H001").stdout.strip()
    work(repo, [True] * 4)
    repo.flush()
    repo.run("experiment")
    assert repo.json("experiment", "show", flag, "--json")["verdict"] is None
    work(repo, [True] * 10)
    repo.flush()
    rule = the_rule(repo)
    assert (rule["status"], rule["correlational"]) == ("supported", True)
    assert repo.json("experiment", "show", flag, "--json")["verdict"] == "supports"


def test_an_observation_with_no_finding_closes_as_inconclusive(repo):
    plant(repo, CONVENTIONAL, [True] * 20, [True] * 20)
    repo.run("experiment")
    flag = repo.run("experiment", "add", "H001", "observational", "subjects").stdout.strip()
    work(repo, [True] * 10)
    repo.flush()
    assert the_rule(repo)["confidence"] == 0.5
    closed = repo.json("experiment", "show", flag, "--json")
    assert (closed["verdict"], closed["evidence"][:28]) == ("inconclusive", "Followed on 10 of 10 occasio")


def test_transcripts_are_history_and_their_scores_outlive_them(repo):
    rule = "- Use `uv`, never `pip`.\n"
    repo.commit("Start", {"CLAUDE.md": rule})
    # Every session is later than the birth, so only the recorded text can tell the arms apart.
    arms = [("pip install a", VAGUE), ("uv add a", rule)]

    def session(number):
        command, instructions = arms[number % 2]
        return write_transcript(repo, command, number, instructions)

    paths = [session(number) for number in range(12)]
    with paths[0].open("a") as cut:
        cut.write('{"type": "assistant", "mess')
    assert "s0.jsonl" in repo.run("experiment").stderr
    assert repo.hypotheses()[0]["history"]["before"] == {"followed": 0, "total": 6}
    for path in paths:
        path.unlink()
    for number in range(12, 26):
        path = session(number)
    repo.run("experiment")
    with path.open("a") as grown:
        grown.write('{"type": "some-new-row"}\n')
    found = the_rule(repo)
    assert (found["status"], found["basis"]) == ("supported", "agent-history")
    assert found["history"]["since"] == {"followed": 13, "total": 13}


def test_the_summary_of_300_rules_fits_one_screen(repo):
    repo.queue("Start", {"README.md": ""})
    rules = [f"- Never edit anything under `packages/a-rather-long-name-{n}/frozen-sources/`.\n" for n in range(200)]
    rules += [f"- Prefer 明快な設計 number {n} when you write the reply.\n" for n in range(100)]
    repo.queue("Add rules", {"CLAUDE.md": "".join(rules)})
    for n in range(40):
        repo.queue(f"Change {n}", {f"packages/a-rather-long-name-{n}/frozen-sources/a.txt": "x"})
    repo.flush()
    done = repo.run("experiment")
    lines = done.stdout.splitlines()
    assert lines[0].startswith("300 rules")
    assert "Possibly broken: 40 rules" in lines
    assert len(lines) <= 40
    assert max(map(len, lines + done.stderr.splitlines())) <= 80
    assert "\x1b" not in done.stdout + done.stderr
