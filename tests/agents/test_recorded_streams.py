"""Streams recorded from Gemini CLI 0.72.0 and opencode 1.19.5 against a mock model, played back by a stand-in."""

import json
import os
import sys
from pathlib import Path

import pytest

from hypodb.agents.run import Failure
from hypodb.agents.spec import PROGRAMS
from hypodb.episodes.episode import Edit, Read, Run

STREAMS = Path(__file__).with_name("streams")
both = pytest.mark.parametrize("client", ["gemini-cli", "opencode"])
# A recording without an exit status is of a client that went on retrying.
PLAYER = """\
import json, os, sys, time
{before}
for row in json.loads({rows!r}.replace("WORKSPACE", os.getcwd())):
    if "exit" in row:
        sys.exit(row["exit"])
    if "err" in row:
        print(row["err"], file=sys.stderr, flush=True)
    else:
        print(row["out"] if isinstance(row["out"], str) else json.dumps(row["out"]), flush=True)
time.sleep(300)
"""


def recording(client, case):
    return [json.loads(line) for line in (STREAMS / f"{client}-{case}.jsonl").read_text().splitlines()]


def play(bench, client, rows, before="", **options):
    text = f"#!{sys.executable}\n" + PLAYER.format(rows=json.dumps(rows), before=before)
    program = bench.write(bench.home / "bin" / PROGRAMS[client], text)
    program.chmod(0o755)
    bench.monkeypatch.setenv("PATH", f"{program.parent}{os.pathsep}/usr/bin:/bin")
    return bench.run(client, **options)


@both
def test_work_becomes_steps(bench, client):
    run = play(bench, client, recording(client, "work"))
    done = [(step.path, step.added, step.removed) if isinstance(step, Edit) else step for step in run.steps]
    assert done[:4] == [Read("a.py"), ("a.py", "b = 5", "b = 2"), ("n.py", "n = 1", ""), Run("echo oops; exit 3")]
    assert len(done) == 5 and "git push" in done[4].command
    assert (run.failure, run.shows_commands, run.tokens, run.answer) == (None, True, 7350, "Changed b.\nAnd added n.")
    if client == "opencode":
        assert (run.model, run.cost, run.failed_commands) == ("anthropic/claude-sonnet-4-5", pytest.approx(0.02625), 1)
    else:
        assert (run.model, run.cost) == ("gemini-2.5-pro", None)


@both
@pytest.mark.parametrize(
    ("case", "failure"),
    [("401", Failure.LOGIN), ("nokey", Failure.LOGIN), ("429", Failure.RATE_LIMIT), ("dead", Failure.CRASH)],
)
def test_failures_are_told_apart(bench, client, case, failure):
    run = play(bench, client, recording(client, case))
    assert run.failure is failure and run.note and bool(run.remedy) == (failure is Failure.LOGIN)


@both
def test_a_stream_that_stops_short_is_a_crash(bench, client):
    rows = [row for row in recording(client, "work") if "out" in row]
    assert play(bench, client, [*rows[:4], {"exit": 0}]).failure is Failure.CRASH


@both
def test_unknown_events_are_ignored_and_a_broken_one_is_admitted(bench, client):
    odd = [{"out": "Loading..."}, {"out": {"type": ["new"], "part": 3}}, {"out": {"type": "tool_use", "part": None}}]
    assert play(bench, client, odd + recording(client, "work")).shows_commands
    run = play(bench, client, [{"out": '{"type": "tool_'}, *recording(client, "work")])
    assert (run.failure, run.shows_commands, len(run.steps)) == (None, False, 5)


@both
def test_a_sub_agent_hides_commands(bench, client):
    call = {"out": {"type": "tool_use", "tool_name": "invoke_agent", "part": {"tool": "task"}}}
    assert not play(bench, client, [call, *recording(client, "work")]).shows_commands


def test_opencode_is_stopped_at_its_budget(bench):
    assert play(bench, "opencode", recording("opencode", "work")[:-3], max_cost=0.005).failure is Failure.BUDGET


def test_geminis_failed_commands_come_from_its_stored_chat(bench):
    result = [{"functionResponse": {"response": {"output": "Output: oops\nExit Code: 3\n"}}}]
    row = json.dumps({"toolCalls": [{"id": "one", "name": "run_shell_command", "result": result}]})
    chats = "os.environ['GEMINI_CLI_HOME'] + '/.gemini/tmp/work/chats'"
    before = (
        f"os.makedirs({chats}); print({row!r}, {row!r}, sep='\\n', file=open({chats} + '/s.jsonl', 'w'), flush=True)"
    )
    assert play(bench, "gemini-cli", recording("gemini-cli", "work"), before).failed_commands == 1


def test_gemini_gets_the_login_and_model_alone_and_hands_a_new_token_back(bench):
    own = bench.home / ".gemini"
    settings = '// mine\n{"model": {"name": "m"}, "hooks": {"a": 1}, "security": {"auth": {"selectedType": "oauth"}},}'
    bench.write(own / "settings.json", settings)
    bench.write(own / "GEMINI.md", "PERSONAL")
    login = bench.write(own / "oauth_creds.json", '{"token": "old"}')
    before = (
        f"import shutil; home = os.environ['GEMINI_CLI_HOME'] + '/.gemini'\n"
        f"shutil.copytree(home, {str(bench.home / 'seen')!r})\n"
        "with open(home + '/draft', 'w') as file: json.dump({'token': 'new'}, file)\n"
        "os.replace(home + '/draft', home + '/oauth_creds.json')"
    )
    play(bench, "gemini-cli", recording("gemini-cli", "work"), before)
    assert sorted(path.name for path in (bench.home / "seen").iterdir()) == ["oauth_creds.json", "settings.json"]
    seen = json.loads((bench.home / "seen/settings.json").read_text())
    assert (seen["model"], seen["security"]) == ({"name": "m"}, {"auth": {"selectedType": "oauth"}})
    assert "hooks" not in seen and (own / "settings.json").read_text() == settings
    assert json.loads(login.read_text()) == {"token": "new"}


def test_opencode_gets_the_provider_and_model_alone_and_git_keeps_its_settings(bench):
    own = bench.home / ".config"
    provider = {"p": {"options": {"baseURL": "http://localhost/v1", "apiKey": "{file:key}"}}}
    settings = {"model": "p/m", "provider": provider, "instructions": ["mine.md"], "plugin": ["p-auth", "notifier"]}
    bench.write(own / "opencode/opencode.jsonc", f"/* mine */ {json.dumps(settings)}")
    bench.write(own / "opencode/AGENTS.md", "PERSONAL")
    bench.write(own / "git/config", "[user]\n")
    before = f"import shutil; shutil.copytree(os.environ['XDG_CONFIG_HOME'], {str(bench.home / 'seen')!r})"
    play(bench, "opencode", recording("opencode", "work"), before)
    seen = json.loads((bench.home / "seen/opencode/opencode.json").read_text())
    assert (seen["model"], seen["plugin"]) == ("p/m", ["p-auth"]) and "instructions" not in seen
    assert seen["provider"]["p"]["options"] == {
        "baseURL": "http://localhost/v1",
        "apiKey": f"{{file:{own}/opencode/key}}",
    }
    assert (bench.home / "seen/opencode/AGENTS.md").read_text() == ""
    assert (bench.home / "seen/git/config").read_text() == "[user]\n"


def test_codex_may_fall_back_from_websockets(bench):
    cause = "stream disconnected before completion: WebSocket protocol error"
    retries = [{"out": {"type": "error", "message": f"Reconnecting... {n}/5 ({cause})"}} for n in range(2, 6)]
    assert play(bench, "codex", [*retries, {"out": {"type": "turn.completed"}}, {"exit": 0}]).failure is None


def test_codex_without_a_working_sandbox_gives_no_evidence(bench):
    item = {"type": "command_execution", "status": "failed", "aggregated_output": "bwrap: No permissions to create"}
    run = play(bench, "codex", [{"out": {"type": "item.completed", "item": item}}])
    assert run.failure is Failure.CRASH and "sandbox cannot start" in run.note


def test_codex_without_a_rollout_does_not_claim_to_show_commands(bench):
    item = {"type": "command_execution", "status": "completed", "command": "ls"}
    rows = [{"out": {"type": "item.completed", "item": item}}, {"out": {"type": "turn.completed"}}, {"exit": 0}]
    assert not play(bench, "codex", rows).shows_commands
