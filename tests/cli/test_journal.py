import shlex

import pytest

AGENTDB_SESSION = """
read-start
emit command "experiment-start" "" '{}'
hypothesis list
hypothesis add "Run tests before commit" --domain testing --source "CLAUDE.md:3"
emit command "experiment-seed" "" '{"seeded":1}'
experiment add H001 "historical" "failure rate" --pass-criteria "<5%"
experiment verdict EXP-001 supports "2 of 50 failed"
learn pattern "Tests catch broken imports" "2 of 9 commits"
learn failure "-O hides asserts" "-3 failures"
emit command "experiment-conclude" "" '{"H":"H001","EXP":"EXP-001","verdict":"supports","confidence":0.63}'
hypothesis export
emit command "experiment-evolve" "" '{"graduated":0,"killed":0,"mutated":0}'
write-end
write-end '{"skill":"experiment","cycles":1,"experiments_run":1,"graduated":0,"refuted":0,"mutated":0}'
"""


def test_an_agentdb_session_runs_as_it_is_and_is_read_back(folder):
    for line in AGENTDB_SESSION.strip().splitlines():
        folder.run(*shlex.split(line))
    assert [event["name"].removeprefix("experiment-") for event in folder.json("events", "--json")] == [
        *("start", "seed", "conclude", "conclude", "evolve", "checkpoint", "checkpoint")
    ]
    assert [event["data"] for event in folder.json("events", "--name", "experiment-seed", "--json")] == [{"seeded": 1}]
    [failure] = folder.json("learnings", "--type", "failure", "--json")
    assert (failure["insight"], failure["evidence"]) == ("-O hides asserts", "-3 failures")
    briefing = folder.run("read-start").stdout
    assert "1 in force: 1 testing" in briefing and '"cycles": 1' in briefing
    assert briefing.index("[failure] -O hides asserts") < briefing.index("[pattern] Tests catch broken imports")


def test_a_learning_is_kept_once_and_one_for_people_is_not_shown_to_agents(folder):
    folder.run("learn", "gotcha", "Staging \x1b[2J is shared", "", "Infra")
    assert "Already known" in folder.run("learn", "gotcha", "Staging \x1b[2J is shared", "--domain", "infra").stdout
    folder.run("learn", "preference", "Ask before deploys", "--visibility", "human_only")
    assert [one["domain"] for one in folder.json("learnings", "--json")] == ["infra"]
    shown = folder.run("read-start", "--full").stdout + folder.run("learnings").stdout
    assert shown.count("is shared") == 2 and "deploys" not in shown and "\x1b" not in shown
    assert "[human_only] Ask before deploys" in folder.run("learnings", "--all").stdout


@pytest.mark.parametrize("text", ['{"seeded":N}', '{"x":NaN}', '{"x":1e999}', "[1]", "plain words"])
def test_data_that_is_no_json_object_is_kept_as_text(folder, text):
    assert "not a JSON object" in folder.run("emit", "hook", "guard", "28", text, "surgeon", "S1").stderr
    [event] = folder.json("events", "--last", "1", "--json")
    assert (event["data"], event["duration_ms"], event["agent"], event["session"]) == (
        {"text": text},
        28,
        "surgeon",
        "S1",
    )


def test_wrong_arguments_record_nothing(folder):
    assert "DURATION_MS" in folder.run("emit", "command", "start", "{}", status=2).stderr
    folder.run("learn", "hunch", "x", status=2)
    assert "empty" in folder.fails("learn", "pattern", " ")
    assert folder.json("events", "--json") == folder.json("learnings", "--json") == []
