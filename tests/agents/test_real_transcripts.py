"""Transcripts that the real clients wrote, read back."""

import json
from datetime import UTC, datetime

import pytest

from hypodb.agents.transcripts import find_transcripts, read_transcript
from hypodb.episodes.episode import Edit, Run
from hypodb.workspace.supervise import supervise
from tests.clients import Call, Look, MockModel, Replace, Shell, Write

both = pytest.mark.parametrize("client", ["claude-code", "codex"])
FILES = {"claude-code": "CLAUDE.md", "codex": "AGENTS.md"}
COMMIT = 'git add -A && git commit -m "$(cat <<\'EOF\'\nfeat: change b\n\nIt\'s "needed".\nEOF\n)"'


def converse(bench, client, prompt="Do the task.", fork=None, resume=None):
    """Run a client as its user would, so that it stores a transcript. Gives the session's id."""
    if client == "codex":
        again = ["fork", fork] if fork else ["resume", resume] if resume else []
        command = ["codex", "exec", "--json", "--sandbox", "danger-full-access", *again, "-"]
    else:
        again = ["--resume", fork, "--fork-session"] if fork else ["--resume", resume] if resume else []
        command = ["claude", "--print", "--output-format", "json", "--allowedTools", "Bash,Edit,Write,Read", *again]
    env = {"CLAUDE_CODE_DISABLE_BACKGROUND_TASKS": "1"}
    finished = supervise(command, bench.workspace, stdin=prompt.encode(), env=env, timeout=120)
    assert finished.status == 0, finished.errors
    first = json.loads(finished.output.splitlines()[0])
    return first.get("session_id") or first["thread_id"]


def sessions(bench):
    found = (read_transcript(file, [bench.workspace]) for file in find_transcripts([bench.workspace]))
    return {session.id.partition(":")[2]: session for session in found}


def commands(session):
    return [step.command for step in session.episode.steps if isinstance(step, Run)]


@both
def test_a_session_reads_back_with_its_sub_agent(bench, client):
    if client == "codex":
        spawn = Call("spawn_agent", {"message": "SUBTASK", "task_name": "t", "fork_turns": "none"}, "collaboration")
        delegate = [spawn, Call("wait_agent", {"timeout_ms": 60_000}, "collaboration")]
    else:
        delegate = [Call("Agent", {"description": "Help", "prompt": "SUBTASK", "subagent_type": "general-purpose"})]

    def script(request):
        if "Do the task" not in request.text:
            return [Write("inner.py", "def f():\n\treturn 1\n")]
        edits = [Replace("a.py", "b = 2", "b = 5"), Replace("a.py", "absent", "x"), Write("../outside.py", "x\n")]
        return [
            Look("a.py"),
            *edits,
            *delegate,
            Shell("git switch -c topic"),
            Shell(COMMIT),
            Shell("git commit -m none"),
        ]

    for folder, name in ((".claude", "CLAUDE.md"), (".codex", "AGENTS.md")):
        bench.write(bench.home / folder / name, "PERSONAL")
    began = datetime.now(UTC).replace(microsecond=0)
    with MockModel(script) as model:
        bench.connect(client, model.url)
        name = converse(bench, client)
    [(found, session)] = sessions(bench).items()
    assert (found, session.client, session.note) == (name, client, "")
    assert began <= session.started <= datetime.now(UTC)
    done = [(s.path, s.added, s.removed, s.created) if isinstance(s, Edit) else s for s in session.episode.steps[1:]]
    assert done[:2] == [("a.py", "b = 5", "b = 2", False), ("inner.py", "def f():\n\treturn 1", "", True)]
    assert done[2:] == [Run("git switch -c topic"), Run(COMMIT), Run("git commit -m none")]
    assert session.episode.commits == (bench.git("log", "-1", "--format=%B"),) == ('feat: change b\n\nIt\'s "needed".',)
    assert session.episode.branch == "topic"
    assert session.instructions == {FILES[client]: "- Always run the linter."}


@both
def test_forks_and_resumes_count_each_call_once(bench, client):
    def script(request):
        return [Shell("echo first"), Shell("echo forked" if "FORK" in request.text else "echo resumed")][
            : 1 + ("AGAIN" in request.text)
        ]

    with MockModel(script) as model:
        bench.connect(client, model.url)
        original = converse(bench, client)
        fork = converse(bench, client, "FORK AGAIN", fork=original)
        bench.write(FILES[client], "- A new rule.\n")
        converse(bench, client, "AGAIN", resume=original)
    found = sessions(bench)
    assert {name: commands(one) for name, one in found.items()} == {
        original: ["echo first", "echo resumed"],
        fork: ["echo forked"],
    }
    assert found[fork].started > found[original].started
    assert found[original].instructions == {FILES[client]: "- Always run the linter."}
    assert (found[original].revised, found[fork].revised) == ({FILES[client]: "- A new rule."}, {})


@both
def test_no_instruction_file_is_recorded_as_empty(bench, client):
    for name in FILES.values():
        (bench.workspace / name).unlink()
    with MockModel() as model:
        bench.connect(client, model.url)
        name = converse(bench, client)
    assert sessions(bench)[name].instructions == {}


@pytest.mark.parametrize("name", FILES.values())
def test_claude_records_files_that_it_loads_late(bench, name):
    (bench.workspace / ("AGENTS.md" if name == "CLAUDE.md" else "CLAUDE.md")).unlink()
    bench.write(f"sub/{name}", "- A nested rule.")
    bench.write("sub/s.py", "s = 1\n")
    with MockModel([Look("sub/s.py")]) as model:
        bench.connect("claude-code", model.url)
        session = converse(bench, "claude-code")
    assert sessions(bench)[session].instructions == {
        name: "- Always run the linter.",
        f"sub/{name}": "- A nested rule.",
    }
