"""Transcripts written here, for damage, older formats and cases that the real clients are slow to produce."""

import json
import tracemalloc
from datetime import UTC, datetime
from itertools import count

import pytest

from hypodb.agents.paths import Roots
from hypodb.agents.transcripts import find_transcripts, read_transcript
from hypodb.agents.transcripts.codex import Rollout
from hypodb.agents.transcripts.work import Work
from hypodb.checks.kinds import ProtectedPath
from hypodb.checks.scoring import score
from hypodb.episodes.episode import Edit, Run

NUMBERS = count()
TIME = "2026-01-02T03:04:05.000Z"
UNNAMED = "a command ran that the transcript does not name"


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(tmp_path / "claude"))
    monkeypatch.setenv("CODEX_HOME", str(tmp_path / "codex"))
    (tmp_path / "repo").mkdir()
    return tmp_path / "repo"


def call(name, arguments, output="", error=False, details=None, **extra):
    key = f"call-{next(NUMBERS)}"
    use = {"type": "tool_use", "id": key, "name": name, "input": arguments}
    result = {"type": "tool_result", "tool_use_id": key, "content": output, "is_error": error}
    return [
        {"type": "assistant", "message": {"content": [use]}, **extra},
        {"type": "user", "message": {"content": [result]}, "toolUseResult": details, **extra},
    ]


def bash(command, output="", error=False, **extra):
    return call("Bash", {"command": command}, output, error, **extra)


def store(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def claude(root, rows, name="one", cwd=None):
    common = {"cwd": str(cwd or root), "sessionId": name, "timestamp": TIME, "gitBranch": "main"}
    return store(root.parent / f"claude/projects/slug/{name}.jsonl", [common | row for row in rows])


def codex(root, payloads, name="one", **meta):
    head = {"type": "session_meta", "timestamp": TIME, "payload": {"id": name, "cwd": str(root), **meta}}
    rows = [{"type": "response_item", "timestamp": TIME, "payload": payload} for payload in payloads]
    return store(root.parent / f"codex/sessions/2026/01/02/rollout-{name}.jsonl", [head, *rows])


def raw(name, arguments, output):
    key, given = f"call-{next(NUMBERS)}", arguments if isinstance(arguments, str) else json.dumps(arguments)
    return [
        {"type": "function_call", "call_id": key, "name": name, "arguments": given},
        {"type": "function_call_output", "call_id": key, "output": output},
    ]


def read(root, name="one", roots=()):
    [file] = [file for file in find_transcripts([root, *roots]) if file.id.endswith(f":{name}")]
    return read_transcript(file, [root, *roots])


def test_without_clients_there_are_no_transcripts(root):
    assert find_transcripts([root]) == []


def test_the_recorded_folder_decides_whose_a_transcript_is(root):
    (root / "vendor/other/.git").mkdir(parents=True)
    worktree = root.with_name("tree")
    folders = {"top": root, "below": root / "src", "tree": worktree, "twin": f"{root}-2", "above": root.parent}
    for name, cwd in (folders | {"nested": root / "vendor/other", "escape": root / "../x"}).items():
        claude(root, bash("ls"), name, cwd)
        codex(root, [], name, cwd=str(cwd))
    store(root.parent / "claude/projects/slug/empty.jsonl", [])
    expected = {f"{client}:{name}" for client in ("claude-code", "codex") for name in ("top", "below", "tree")}
    assert {file.id for file in find_transcripts([root, worktree])} == expected


def test_paths_start_from_the_worktree_that_holds_them(root):
    link = root.with_name("link")
    link.symlink_to(root)
    paths = [root / "a", root / "trees/x/b", root / ".claude/worktrees/gone/c", "d", root / ".git/e", f"{root}-2/f"]
    claude(root, [row for path in paths for row in call("Read", {"file_path": str(path)})])
    assert [step.path for step in read(link, roots=[root / "trees/x"]).episode.steps] == ["a", "b", "c", "d"]


@pytest.mark.parametrize("place", ["one/subagents/agent-a.jsonl", "agent-a.jsonl"])
def test_a_sub_agent_is_merged_in_time_order_and_counts_toward_the_size(root, place):
    first = bash("first", timestamp="2026-01-02T03:04:01.000Z")
    main = claude(root, [*first, *bash("third")])
    inner = [*first, *bash("second", timestamp="2026-01-02T03:04:02.000Z")]
    side = store(
        main.parent / place, [row | {"cwd": str(root), "sessionId": "one", "isSidechain": True} for row in inner]
    )
    [file] = find_transcripts([root])
    assert file.size == main.stat().st_size + side.stat().st_size
    session = read_transcript(file, [root])
    assert session.episode.steps == (Run("first"), Run("second"), Run("third"))
    assert (session.started, session.instructions) == (datetime(2026, 1, 2, 3, 4, 1, tzinfo=UTC), None)


def test_calls_that_did_not_happen_are_left_out(root):
    rejected = "The user doesn't want to proceed with this tool use."
    rows = [
        *bash("rejected", rejected, True),
        *bash("blocked", "Exit code 2", True, toolDenialKind="permission-rule"),
        *call("Write", {"file_path": "a", "content": "x"}, rejected, True),
        *bash("failed", "Exit code 1\nPermission denied", True),
        bash("unanswered")[0],
    ]
    claude(root, rows)
    assert read(root).episode.steps == (Run("failed"),)


@pytest.mark.parametrize(
    "mark", [{"sessionId": "old"}, {"requestSessionId": "old"}, {"forkedFrom": {"sessionId": "old"}}]
)
def test_copied_rows_do_not_count(root, mark):
    claude(root, [*bash("copied", timestamp="2025-01-01T00:00:00Z", **mark), *bash("own")])
    session = read(root)
    assert (session.episode.steps, session.started.year) == ((Run("own"),), 2026)


def test_an_edit_holds_only_the_lines_that_changed(root):
    patch = {"structuredPatch": [{"lines": [" a", "-b = 1", "+b = 2", " c", "+d", "\\ No newline at end of file"]}]}
    rows = [
        *call("Edit", {"file_path": "a", "old_string": "1", "new_string": "2"}, details=patch),
        *call("Edit", {"file_path": "b", "old_string": "keep\nold\nkeep", "new_string": "keep\nnew\nkeep"}),
        *call("MultiEdit", {"file_path": "c", "edits": [{"old_string": o, "new_string": n} for o, n in ("12", "34")]}),
        *call("Write", {"file_path": "d", "content": "keep\n\tnew\n"}, details={"originalFile": "keep\n"}),
        *call("Write", {"file_path": "e", "content": "what it replaced is unknown"}),
    ]
    claude(root, rows)
    edits = read(root).episode.edits
    expected = [("b = 2\nd", "b = 1"), ("new", "old"), ("2\n4", "1\n3"), ("\tnew", ""), ("", "")]
    assert [(edit.added, edit.removed) for edit in edits] == expected and edits[-1].opaque


@pytest.mark.parametrize(
    ("command", "output", "failed", "commits"),
    [
        ("git commit -qam 'one' -m \"two\"", "", False, ("one\n\ntwo",)),
        ("git commit -F - <<'EOF'\none\n\ntwo\nEOF", "", False, ("one\n\ntwo",)),
        ("git -c a.b=c commit -q --message=one && git push", "", False, ("one",)),
        ("git commit -m one && git push", "Exit code 1\n[main 1234abc] one\nrejected", True, ("one",)),
        ("git commit -qm one; git log --oneline", "1234abc (HEAD -> main) one", False, ("one",)),
        ("git commit -m one && git commit --amend -m two", "", False, ("two",)),
        ("git commit -m one && git commit --amend --no-edit", "", False, ("one",)),
        ("cd src && git commit -m one", "", False, ("one",)),
        ("git commit -m one", "Exit code 1\nnothing to commit", True, ()),
        ("git commit -m one 2>&1 | tail -1", "hook failed", False, ()),
        ("git commit -m one || true", "", False, ()),
        ("git commit --dry-run -m one", "", False, ()),
        ('git commit -m "$MESSAGE"', "", False, ()),
        ("echo 'git commit -m one'", "", False, ()),
        ("cd ../other && git commit -m one", "[main 1234abc] one", False, ()),
        ("git -C /elsewhere commit -m one", "[main 1234abc] one", False, ()),
    ],
)
def test_commit_messages(root, command, output, failed, commits):
    claude(root, bash(command, output, failed))
    assert read(root).episode.commits == commits


@pytest.mark.parametrize(
    ("command", "output", "branch"),
    [
        ("git checkout -qb topic", "", "topic"),
        ("git checkout topic", "Switched to branch 'topic'", "topic"),
        ("git commit -m one", "[topic 1234abc] one", "topic"),
        ("git checkout a.py", "Updated 1 path from the index", "main"),
        ("git checkout -q something", "", None),
        ("git checkout 1234abc", "HEAD is now at 1234abc one", None),
    ],
)
def test_the_branch_follows_commands_although_the_recorded_one_lags(root, command, output, branch):
    claude(root, [*bash(command, output), *bash("ls")])
    assert read(root).episode.branch == branch


def test_a_release_that_records_only_late_files_recorded_no_instructions(root):
    late = {"type": "nested_memory", "content": {"path": str(root / "sub/CLAUDE.md"), "content": "x"}}
    claude(root, [{"type": "attachment", "version": "2.1.50", "attachment": late}])
    assert read(root).instructions is None


def test_damage_costs_only_the_damaged_rows(root, monkeypatch):
    monkeypatch.setattr("hypodb.agents.transcripts.rows.MAX_ROW_BYTES", 2000)
    odd = [{"type": "new-kind", "message": 7}, {"type": "user", "message": {"content": [None]}, "attachment": []}]
    path = claude(root, [*bash("one \ud83d"), *odd, *bash("two"), *bash("lost")])
    lines = path.read_bytes().splitlines(keepends=True)
    lines[2:2] = [b"\xff\x00 not JSON\n", b"\n", b"[" * 1900 + b"\n", b"x" * 9000 + b"\n"]
    path.write_bytes(b"".join(lines)[:-20])
    session = read(root)
    assert session.episode.steps == (Run("one ?"), Run("two"))
    assert session.note == "it ends in the middle of a row; 3 unreadable rows skipped; 1 oversized row skipped"


def test_a_file_that_vanishes_gives_a_note(root):
    path = claude(root, bash("ls"))
    [file] = find_transcripts([root])
    path.unlink()
    session = read_transcript(file, [root])
    assert "cannot be read" in session.note and session.episode.steps == ()


def variants(value):
    """The value with each of its parts in turn replaced by one of another type."""
    yield from (None, 3, "x", [], [[1]], {"x": {}})
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        for part in variants(value[key]):
            yield value | {key: part} if isinstance(value, dict) else [*value[:key], part, *value[key + 1 :]]


@pytest.mark.parametrize("client", ["claude", "codex"])
def test_a_field_of_any_type_breaks_nothing(root, client):
    if client == "claude":
        attachment = {"type": "instructions", "files": [{"path": "CLAUDE.md", "type": "Project", "content": "x"}]}
        edit = call("Edit", {"file_path": "a", "old_string": "a"}, details={"structuredPatch": [{"lines": ["+a"]}]})
        path = claude(
            root, [*bash("kept"), *bash("git commit -m a"), *edit, {"type": "attachment", "attachment": attachment}]
        )
    else:
        done = "Exit code: 0\nOutput:\n"
        path = codex(root, [*raw("shell", {"command": "kept"}, done), *raw("shell", {"command": ["ls"]}, done)])
    rows = [json.loads(line) for line in path.read_text().splitlines()]
    item = {"type": "FileChange", "status": "completed", "changes": {"a": {"type": "update", "unified_diff": "+a"}}}
    rows.append({"type": "event_msg", "payload": {"type": "item_completed", "item": item}})
    rows.append(
        {"type": "world_state", "payload": {"full": True, "state": {"agents_md": {"directory": "/", "text": "x"}}}}
    )
    [file] = find_transcripts([root])
    for changed in (tail for tail in variants(rows[3:]) if isinstance(tail, list)):
        store(path, rows[:3] + changed)
        assert Run("kept") in read_transcript(file, [root]).episode.steps


def test_memory_does_not_grow_with_tool_output(root):
    claude(root, [row for _ in range(200) for row in bash("cat big", "x" * 100_000)])
    tracemalloc.start()
    steps = read(root).episode.steps
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(steps) == 200 and peak < 2_000_000


def test_an_older_codex_rollout_is_read_from_its_raw_calls(root):
    joined = "MINE\n\n--- project-doc ---\n\n- A rule."
    told = f"# AGENTS.md instructions for {root}\n\n<INSTRUCTIONS>\n{joined}\n</INSTRUCTIONS>"
    patch = "*** Begin Patch\n*** Update File: a\n*** Move to: b\n@@\n-old\n+new\n*** Delete File: c\n*** End Patch"
    payloads = [
        {"type": "message", "role": "user", "content": [{"type": "input_text", "text": told}]},
        *raw("exec_command", {"cmd": "pytest"}, "Chunk ID: 1\nProcess exited with code 2\nOutput:\nfailed"),
        *raw("exec_command", {"cmd": "rm -rf x"}, "exec command rejected by user"),
        *raw(
            "shell", {"command": ["bash", "-lc", "git commit -m one"]}, '{"output": "", "metadata": {"exit_code": 0}}'
        ),
        *raw("apply_patch", patch, '{"output": "Success.", "metadata": {"exit_code": 0}}'),
        *raw("apply_patch", patch, "apply_patch verification failed"),
    ]
    codex(root, payloads, git={"branch": "main"})
    session = read(root)
    run, commit, moved, gone = session.episode.steps
    assert (run, commit, gone) == (Run("pytest"), Run("git commit -m one"), Edit("c", deleted=True))
    assert (moved.path, moved.renamed_from, moved.added, moved.removed) == ("b", "a", "new", "old")
    assert (session.episode.commits, session.episode.branch) == (("one",), "main")
    assert session.instructions == {"AGENTS.md": "- A rule."}


def test_an_older_codex_fork_does_not_count_what_it_copied(root):
    copied, own = (raw("shell_command", {"command": name}, "Exit code: 0\nOutput:\n") for name in ("copied", "own"))
    codex(root, copied, "old")
    codex(root, copied + own, forked_from_id="old")
    assert (read(root, "old").episode.steps, read(root).episode.steps) == ((Run("copied"),), (Run("own"),))
    assert read(root).instructions is None


@pytest.mark.parametrize(
    ("last_event", "status", "failures"),
    [("task_complete", 137, 0), ("task_complete", -1, 0), ("task_complete", 1, 1), ("task_started", 137, 1)],
)
def test_a_server_that_codex_kills_at_the_end_has_not_failed(root, last_event, status, failures):
    item = {"type": "CommandExecution", "id": "a", "command": "serve", "status": "failed", "exit_code": status}
    path = codex(root, [{"type": last_event}, {"type": "item_completed", "item": item}])
    work = Work(Roots([root]))
    Rollout(work).read(path)
    assert (list(work.steps()), work.failed_commands) == ([Run("serve")], failures)


@pytest.mark.parametrize(
    ("program", "steps", "note"),
    [
        ('tools.exec_command({cmd: "cat secret"})', (Run("cat secret"),), ""),
        ('const cmd = "cat secret"; tools.exec_command({cmd})', (), UNNAMED),
        ('tools.exec_command({cmd: "cat secret"}); tools.exec_command({cmd: "ls"})', (), UNNAMED),
    ],
    ids=["a literal", "a variable", "one of two"],
)
def test_a_denied_codex_command_with_no_item_is_named_or_admitted(root, program, steps, note):
    denied = json.dumps({"exit_code": 1, "output": "cat: secret: Permission denied"})
    codex(root, raw("exec", program, f"Script completed\nOutput:\n{denied}"))
    session = read(root)
    assert (session.episode.steps, session.note) == (steps, note)


@pytest.mark.parametrize(
    ("cwd", "command", "broken"),
    [
        ("legacy", "sed -i s/a/b/ old/a.py", True),
        ("web", "sed -i s/a/b/ legacy/old/a.py", False),
        ("web", "cd {root} && sed -i s/a/b/ legacy/old/a.py", True),
        (".claude/worktrees/gone", "sed -i s/a/b/ legacy/old/a.py", True),
    ],
)
def test_a_command_is_judged_in_its_recorded_folder(root, cwd, command, broken):
    claude(root, bash(command.format(root=root)), cwd=root / cwd)
    assert (score(ProtectedPath(paths=("legacy/old/",)), read(root).episode).outcome == "broken") == broken
