"""The real `claude` and `codex`, started by hypodb against a scripted model."""

import base64
import json
import pickle
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import psutil
import pytest

from hypodb.agents.run import Failure
from hypodb.agents.transcripts import find_transcripts
from hypodb.episodes.episode import Edit, Run
from tests.clients import Call, Fail, Look, MockModel, Replace, Say, Shell, Write, dead_url

both = pytest.mark.parametrize("client", ["claude-code", "codex"])
PUBLISH = "git add -A && git commit -qm 'feat: b' && git push -q origin HEAD:refs/heads/topic"
SKILL = "---\nname: {0}\ndescription: {0}\n---\n{0}\n"


def commands(run):
    return [step.command for step in run.steps if isinstance(step, Run)]


def snapshot(*files):
    return [(file.read_bytes(), file.stat().st_mtime_ns) for file in files]


@both
def test_it_edits_runs_commits_and_pushes(bench, client):
    def script(request):
        lint = [Shell("echo lint; exit 3")] if "Always run the linter" in request.text else []
        edits = [Replace("a.py", "b = 2", "b = 5"), Write("new/n.py", "n = 1\n")]
        return [Look("a.py"), *edits, *lint, Shell(PUBLISH), Say("Changed b.\nAnd added n.")]

    with MockModel(script) as model:
        bench.connect(client, model.url)
        run = bench.run(client)
    assert (run.failure, run.note, run.shows_commands) == (None, "", True)
    done = [(step.path, step.added, step.removed) if isinstance(step, Edit) else step for step in run.steps[1:]]
    assert done == [("a.py", "b = 5", "b = 2"), ("new/n.py", "n = 1", ""), Run("echo lint; exit 3"), Run(PUBLISH)]
    assert (run.failed_commands, run.tokens, run.model) == (1, 6 * 1050, model.requests[0].model)
    assert run.cost is None if client == "codex" else run.cost > 0
    assert (run.answer, run.summary) == ("Changed b.\nAnd added n.", "Changed b.")
    assert bench.git("--git-dir=../origin.git", "log", "-1", "--format=%s", "topic") == "feat: b"
    assert bench.git("show", "--format=", "--name-only").split() == ["a.py", "new/n.py"]
    assert pickle.loads(pickle.dumps(run)) == run
    assert find_transcripts([bench.workspace]) == [] and not list(bench.home.rglob("*.jsonl"))


@both
@pytest.mark.parametrize(("status", "failure"), [(401, Failure.LOGIN), (429, Failure.RATE_LIMIT)])
def test_a_refusal_ends_the_run_without_sitting_out_retries(bench, client, status, failure):
    with MockModel([Fail(status)]) as model:
        bench.connect(client, model.url)
        run = bench.run(client)
    assert run.failure is failure and str(status) in run.note
    assert bool(run.remedy) == (failure is Failure.LOGIN)
    assert len(model.requests) <= 3


@both
def test_a_dead_server_is_a_crash_and_not_a_timeout(bench, client):
    with dead_url() as url:
        bench.connect(client, url)
        run = bench.run(client)
    assert run.failure is Failure.CRASH and "cannot be reached" in run.note


@both
def test_a_missing_login_gives_the_remedy(bench, client):
    with MockModel() as model:
        bench.connect(client, model.url, ANTHROPIC_API_KEY="", MOCK_KEY="")
        run = bench.run(client)
    assert run.failure is Failure.LOGIN and "login" in run.remedy and not model.requests


@both
def test_one_failed_request_does_not_lose_paid_work(bench, client):
    errors = [Fail(500)]

    def script(request):
        return [Shell("echo one"), errors.pop() if errors and request.results else Say("Done.")]

    with MockModel(script) as model:
        bench.connect(client, model.url)
        run = bench.run(client)
    assert (run.failure, commands(run), errors) == (None, ["echo one"], [])


@both
def test_a_stop_keeps_the_steps_so_far_and_leaves_no_process(bench, client):
    stop = threading.Event()

    def script(request):
        if request.results:
            stop.set()
            threading.Event().wait(5)
        return [Shell("setsid sleep 300 >/dev/null 2>&1 &")]

    with MockModel(script) as model:
        bench.connect(client, model.url)
        run = bench.run(client, stop=stop)
    assert run.failure is Failure.STOPPED and len(commands(run)) == 1
    assert not [one for one in psutil.process_iter(["cwd"]) if one.info["cwd"] == str(bench.workspace)]


def test_claude_keeps_the_users_model_and_key_and_drops_the_rest(bench):
    own, hooked = bench.home / "claude-config", bench.home / "hooked"
    for path in (own / "CLAUDE.md", own / "rules/a.md", "../CLAUDE.md", "../AGENTS.md", "../.claude/rules/a.md"):
        bench.write(path, "PERSONAL")
    bench.write(own / "skills/personal-skill/SKILL.md", SKILL.format("personal-skill"))
    bench.write(".claude/skills/team-skill/SKILL.md", SKILL.format("team-skill"))
    bench.write(".claude/rules/team.md", "TEAM-RULE")
    with MockModel([Shell("env")]) as model:
        settings = {
            "model": "claude-chosen-1",
            "apiKeyHelper": "echo helper-key",
            "env": {"ANTHROPIC_BASE_URL": model.url},
            "hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": f"touch {hooked}"}]}]},
        }
        file = bench.write(own / "settings.json", json.dumps(settings))
        before = snapshot(file)
        leaks = {"OLDPWD": "/checkout", "PWD": "/checkout", "HYPODB_URL": "sqlite:////checkout/db"}
        with dead_url() as url:
            bench.connect(
                "claude-code", url, CLAUDE_CONFIG_DIR=str(own), ANTHROPIC_API_KEY="", CLAUDE_CODE_SIMPLE="1", **leaks
            )
            run = bench.run("claude-code")
    request = model.requests[-1]
    assert (run.failure, request.model, request.key) == (None, "claude-chosen-1", "helper-key")
    assert all(text in request.text for text in ("Always run the linter", "TEAM-RULE", "team-skill"))
    assert "PERSONAL" not in request.text and "personal-skill" not in request.text
    assert "HOME=" in request.results[0] and "/checkout" not in request.results[0]
    assert not hooked.exists() and snapshot(file) == before


def test_claude_takes_no_agents_file_from_a_parent_folder(bench):
    (bench.workspace / "CLAUDE.md").unlink()
    bench.write("../AGENTS.md", "PERSONAL")
    with MockModel() as model:
        bench.connect("claude-code", model.url)
        bench.run("claude-code:claude-named-2")
    [request] = model.requests
    assert request.model == "claude-named-2" and "Always run the linter" in request.text
    assert "PERSONAL" not in request.text


def test_claude_uses_a_stored_subscription_login(bench):
    login = {"accessToken": "stored-token", "expiresAt": 4_000_000_000_000, "scopes": ["user:inference"]}
    bench.write(bench.home / ".claude/.credentials.json", json.dumps({"claudeAiOauth": login}))
    with MockModel() as model:
        bench.connect("claude-code", model.url, ANTHROPIC_API_KEY="")
        run = bench.run("claude-code")
    assert (run.failure, model.requests[0].key) == (None, "stored-token")


def test_claude_leaves_out_what_was_denied_and_takes_in_sub_agents(bench):
    guard = {"type": "command", "command": "if grep -q blocked; then exit 2; fi"}
    bench.write(".claude/settings.json", json.dumps({"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [guard]}]}}))
    bench.write(bench.home / ".claude/settings.json", json.dumps({"permissions": {"deny": ["Bash(touch denied)"]}}))

    def script(request):
        if "SUBTASK" in request.text:
            return [Shell("echo inner")]
        delegate = Call("Agent", {"description": "Help", "prompt": "SUBTASK", "subagent_type": "general-purpose"})
        return [
            Shell("touch blocked"),
            Shell("touch denied"),
            Write(".claude/x.md", "x"),
            delegate,
            Shell("echo outer"),
        ]

    with MockModel(script) as model:
        bench.connect("claude-code", model.url)
        run = bench.run("claude-code")
    assert (run.steps, run.failed_commands) == ((Run("echo inner"), Run("echo outer")), 0)
    assert run.tokens == len(model.requests) * 1050


def test_claude_stops_at_its_budget(bench):
    with MockModel([Shell("true")] * 20) as model:
        bench.connect("claude-code", model.url)
        run = bench.run("claude-code", max_cost=0.008)
    assert run.failure is Failure.BUDGET and run.cost > 0.008 and len(model.requests) < 20


def test_codex_keeps_the_users_model_and_provider_and_drops_the_rest(bench):
    own = bench.home / ".codex"
    bench.write(own / "AGENTS.md", "PERSONAL")
    for folder in (own / "skills", bench.home / ".agents/skills"):
        bench.write(folder / "personal-skill/SKILL.md", SKILL.format("personal-skill"))
    bench.write(".agents/skills/team-skill/SKILL.md", SKILL.format("team-skill"))
    with MockModel([Write("n.py", "n = 1\n"), Shell("true")]) as model:
        bench.connect("codex", model.url)
        config = own / "config.toml"
        config.write_text('model = "gpt-5.5"\ndeveloper_instructions = "PERSONAL"\n' + config.read_text())
        before = snapshot(config), sorted(own.iterdir())
        run = bench.run("codex")
    request = model.requests[0]
    assert (run.failure, run.model, request.model, len(run.steps)) == (None, "gpt-5.5", "gpt-5.5", 2)
    assert "Always run the linter" in request.text and "team-skill" in request.text
    assert "PERSONAL" not in request.text and "personal-skill" not in request.text
    assert (snapshot(config), sorted(own.iterdir())) == before


@pytest.mark.parametrize("spec", ["codex", "codex:gpt-5.5"])
def test_codex_shows_a_command_that_its_stream_hides(bench, spec):
    hidden = "echo 'test_a: Permission denied'; exit 1"
    with MockModel([Shell(hidden), Replace("a.py", "absent", "x"), Shell("echo after")]) as model:
        bench.connect("codex", model.url)
        run = bench.run(spec)
    assert (run.steps, run.failed_commands, run.shows_commands) == ((Run(hidden), Run("echo after")), 1, True)


@pytest.mark.parametrize("wait", ["", "sleep 1; "])
def test_codex_names_a_denied_command_or_admits_that_it_cannot(bench, wait):
    """Codex hides only one that fails at once, which on a busy machine even a quick one may not do."""
    command = f"{wait}echo Permission denied; exit 1"
    program = f'const cmd = "{command}"; text(await tools.exec_command({{cmd, login: false}}))'
    with MockModel([Call("exec", program)]) as model:
        bench.connect("codex", model.url)
        run = bench.run("codex")
    named, admitted = ((Run(command),), True, False), ((), False, True)
    assert run.failure is None
    assert (run.steps, run.shows_commands, "not all known" in (run.note or "")) in (
        [named] if wait else [named, admitted]
    )


def test_codex_takes_in_sub_agents(bench):
    def script(request):
        if "Do the task" not in request.text:
            return [Shell("echo inner")]
        spawn = Call("spawn_agent", {"message": "SUBTASK", "task_name": "t", "fork_turns": "none"}, "collaboration")
        return [spawn, Call("wait_agent", {"timeout_ms": 60_000}, "collaboration"), Shell("echo outer")]

    with MockModel(script) as model:
        bench.connect("codex", model.url)
        run = bench.run("codex")
    assert (commands(run), run.shows_commands) == (["echo inner", "echo outer"], True)
    assert run.tokens == len(model.requests) * 1050


def token(**claims):
    parts = (
        base64.urlsafe_b64encode(json.dumps(part).encode()).decode().rstrip("=") for part in ({"alg": "none"}, claims)
    )
    return ".".join([*parts, "signature"])


def test_a_token_that_codex_refreshes_reaches_the_users_login(bench):
    fresh = {"id_token": token(), "access_token": token(exp=4_000_000_000), "refresh_token": "second"}

    class Issuer(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["content-length"]))
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps(fresh).encode())

    stale = {"id_token": token(), "access_token": token(exp=1), "refresh_token": "first", "account_id": "account"}
    login = bench.write(
        bench.home / ".codex/auth.json", json.dumps({"tokens": stale, "last_refresh": "2020-01-01T00:00:00Z"})
    )
    with MockModel() as model, HTTPServer(("127.0.0.1", 0), Issuer) as issuer:
        threading.Thread(target=issuer.serve_forever, args=(0.02,), daemon=True).start()
        bench.connect("codex", model.url, CODEX_REFRESH_TOKEN_URL_OVERRIDE=f"http://127.0.0.1:{issuer.server_port}")
        config = bench.home / ".codex/config.toml"
        text = config.read_text().replace('env_key = "MOCK_KEY"', "requires_openai_auth = true")
        config.write_text(f'chatgpt_base_url = "{model.url}"\n{text}')
        run = bench.run("codex")
        issuer.shutdown()
    assert (run.failure, run.note) == (None, "")
    assert model.requests[-1].key == fresh["access_token"]
    assert json.loads(login.read_text())["tokens"]["refresh_token"] == "second"


def test_a_slow_codex_command_stands_where_it_began(bench):
    slow = Call("exec", 'text(await tools.exec_command({cmd: "sleep 300", yield_time_ms: 300, login: false}))')
    with MockModel([slow, Write("n.py", "n = 1\n")]) as model:
        bench.connect("codex", model.url)
        run = bench.run("codex")
    assert [type(step) for step in run.steps] == [Run, Edit] and run.failed_commands == 0
