"""SPECs and the `cmd:` agent."""

import pickle

import pytest

from hypodb.agents.adapter import MAX_STEPS, classify
from hypodb.agents.clients.command import ANSWER_CHARACTERS
from hypodb.agents.run import Failure
from hypodb.agents.scripts import anchor
from hypodb.agents.spec import AgentSpec, parse_agent, require_installed
from hypodb.episodes.episode import Read, Run
from hypodb.errors import HypodbError


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    folder = tmp_path / "my checkout"
    folder.mkdir()
    monkeypatch.chdir(folder)
    return folder


@pytest.mark.parametrize("text", ["codex", "claude-code:opus[1m]", "opencode:ollama/qwen:7b", "cmd:python a.py 'b: c'"])
def test_a_spec_reads_back_and_pickles(text):
    spec = parse_agent(text)
    assert str(spec) == text and pickle.loads(pickle.dumps(spec)) == spec


@pytest.mark.parametrize("text", ["", "claude", "cmd", "cmd: ", "codex:", "codex:--yolo", "codex:a b"])
def test_a_wrong_spec_lists_the_forms(text):
    with pytest.raises(HypodbError, match="gemini-cli or opencode"):
        parse_agent(text)


def test_an_open_quote_is_refused():
    with pytest.raises(HypodbError, match="quote left open"):
        parse_agent("cmd:echo 'a")


def test_a_missing_client_says_how_to_install_it(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(HypodbError, match="npm install -g @openai/codex"):
        require_installed(AgentSpec("codex"))


@pytest.mark.parametrize("command", ["no-such-program -x", "./absent.sh", "sh absent.sh", "A=1 env ./plain.sh"])
def test_a_missing_program_or_script_is_found_early(checkout, command):
    (checkout / "plain.sh").touch()
    with pytest.raises(HypodbError, match="cannot run"):
        require_installed(parse_agent(f"cmd:{command}"))


def test_reports_become_steps_and_the_rest_is_the_answer(bench):
    script = """\
cat
echo '{"read": "./docs/../a.py"}'
echo '{"read": "/etc/hosts"}'
echo '{"run": "pytest", "exit": 1}'
echo '{"run": "ruff check", "exit": 0}'
echo '{"cost": 0.25, "tokens": 5}'
echo '{"cost": 0.5}'
echo '{"verdict": "followed"}'
echo 'Changed a with token=abc123456'
echo
"""
    run = bench.run(f"cmd:sh {bench.write('../agent.sh', script)}", "The prompt.\n")
    assert run.steps == (Read("a.py"), Run("pytest"), Run("ruff check"))
    assert (run.failure, run.failed_commands, run.cost, run.tokens) == (None, 1, 0.75, 5)
    assert run.answer == 'The prompt.\n{"verdict": "followed"}\nChanged a with token=abc123456'
    assert run.summary == "Changed a with token=[redacted]"


@pytest.mark.parametrize("line", ['{"run": "echo "a""}', '{"run": ["ls"]}'])
def test_a_report_that_cannot_be_read_is_admitted(bench, line):
    run = bench.run("cmd:cat", line)
    assert (run.failure, run.shows_commands) == (None, False) and "not all known" in run.note


@pytest.mark.parametrize("cost", ["NaN", "-1", '"1"', "true", "1e999"])
def test_a_cost_that_is_no_price_is_ignored(bench, cost):
    assert bench.run("cmd:cat", f'{{"cost": {cost}}}').cost is None


def test_a_crash_gives_its_last_words_redacted(bench):
    run = bench.run("cmd:echo bad key sk-abcdefghij0123456789 >&2; exit 4")
    assert (run.failure, run.note) == (Failure.CRASH, "the agent exited with 4: bad key [redacted]")


def test_a_hang_keeps_what_was_reported(bench):
    run = bench.run("cmd:cat; sleep 300", '{"run": "ls"}\n', timeout=1)
    assert (run.failure, run.steps) == (Failure.TIMEOUT, (Run("ls"),))


def test_a_flood_is_capped_and_loses_neither_reports_nor_the_summary(bench):
    run = bench.run("cmd:cat; yes noise | head -n 200000; echo last", '{"run": "ls"}\n')
    assert (run.steps, run.summary, run.shows_commands) == ((Run("ls"),), "last", True)
    assert len(run.answer) <= ANSWER_CHARACTERS


def test_a_flood_of_reports_is_capped_and_admitted(bench):
    run = bench.run("cmd:cat", '{"run": "ls"}\n' * (MAX_STEPS + 1))
    assert (len(run.steps), run.shows_commands) == (MAX_STEPS, False)


def test_only_an_agent_that_goes_on_is_stopped_for_its_budget(bench):
    assert bench.run("cmd:cat", '{"cost": 2}\n', max_cost=1).failure is None
    assert bench.run("cmd:cat; sleep 300", '{"cost": 2}\n', max_cost=1).failure is Failure.BUDGET


def test_the_checkouts_path_is_not_in_the_environment(bench, checkout, monkeypatch):
    for name in ("PWD", "OLDPWD", "HYPODB_URL", "CLAUDE_PROJECT_DIR"):
        monkeypatch.setenv(name, str(checkout))
    run = bench.run("cmd:env")
    assert f"PWD={bench.workspace}" in run.answer and str(checkout) not in run.answer
    assert sorted(path.name for path in bench.workspace.parent.iterdir()) == ["origin.git", "work"]


@pytest.mark.parametrize("command", ["./agent.sh a.py", "sh agent.sh a.py", "A=1 env sh -e 'agent.sh' a.py"])
def test_a_script_is_found_where_it_was_typed_but_its_arguments_are_not(bench, checkout, command):
    bench.write(checkout / "agent.sh", '#!/bin/sh\necho edited >"$1"\n').chmod(0o755)
    original = bench.write(checkout / "a.py", "mine")
    require_installed(parse_agent(f"cmd:{command}"))
    assert bench.run(f"cmd:{command}").failure is None
    assert (original.read_text(), (bench.workspace / "a.py").read_text()) == ("mine", "edited\n")


@pytest.mark.parametrize("command", ["sed -i s/a/b/ a.py", "python -m tool a.py", "sh -c a.py", "echo x >> ./a.py"])
def test_a_file_to_be_edited_never_points_at_the_checkout(bench, checkout, command):
    bench.write(checkout / "a.py", "mine")
    assert anchor(command, checkout, bench.workspace) == command


def test_the_workspaces_copy_of_a_script_is_used_only_if_it_is_the_same(bench, checkout):
    bench.write(checkout / "a.py", (bench.workspace / "a.py").read_text())
    assert anchor("python a.py", checkout, bench.workspace) == "python a.py"
    bench.write(checkout / "a.py", "newer")
    assert anchor("python a.py", checkout, bench.workspace) == f"python '{checkout}/a.py'"


def test_unreadable_settings_are_an_expected_failure(bench):
    bench.write(bench.home / ".codex/config.toml", "model = ")
    with pytest.raises(HypodbError, match=r"config\.toml"):
        bench.run("codex")


@pytest.mark.parametrize(
    ("message", "failure"),
    [
        ("Not logged in · Please run /login", Failure.LOGIN),
        ("Your refresh token has expired. Please sign in again.", Failure.LOGIN),
        ("429: check your plan and billing details", Failure.RATE_LIMIT),
        ("You've hit your usage limit. See https://example.invalid/billing", Failure.RATE_LIMIT),
        ("cannot connect to http://localhost:401/v1", Failure.CRASH),
    ],
)
def test_an_error_without_a_status_is_classified_by_its_words(message, failure):
    assert classify(message) is failure
