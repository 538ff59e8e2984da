"""Times finding and reading transcripts against `json.loads` on every line of the same files.

usage: python benchmarks/transcripts.py [MEGABYTES]

The transcripts are made up. Their rows have the fields that the real clients write, and their text is the source of
Python's standard library. Each session has 150 calls: 35% reads, 35% commands, 25% edits, 3% new files, 2% commits.
"""

import json
import os
import random
import sys
import tempfile
import time
import tracemalloc
import uuid
from functools import cache
from pathlib import Path

from hypodb.agents.transcripts import find_transcripts, read_transcript
from hypodb.checks.shell.parse import invocations

CALLS = 150
KINDS = {"read": 35, "run": 35, "edit": 25, "write": 3, "commit": 2}
TIME = "2026-01-02T03:04:05.678Z"
USAGE = {"input_tokens": 9, "cache_read_input_tokens": 61234, "output_tokens": 210, "total_tokens": 61453}
ROUNDS = 5
rng = random.Random(1)


@cache
def source_lines():
    files = sorted(Path(os.__file__).parent.glob("*.py"))
    return [line for file in files for line in file.read_text(errors="replace").splitlines()]


def text(median_lines):
    start = rng.randrange(len(source_lines()) - 2000)
    return "\n".join(source_lines()[start : start + min(2000, 1 + int(median_lines * rng.lognormvariate(0, 1)))])


def new_id():
    return str(uuid.UUID(int=rng.getrandbits(128)))


def marked(sign, lines):
    return [sign + line for line in lines.split("\n")]


def command(kind):
    if kind == "commit":
        return f"git add -A && git commit -m \"$(cat <<'EOF'\nfix: {new_id()}\n\nIt was wrong.\nEOF\n)\""
    return rng.choice(["pytest -q tests/{}.py", "git diff -- {}", "grep -rn {} src | head"]).format(new_id())


def claude_call(kind, path):
    """The tool, its input, its result and the result's structured twin."""
    if kind == "read":
        body = text(80)
        shown = "\n".join(f"{number}\t{line}" for number, line in enumerate(body.split("\n"), 1))
        return "Read", {"file_path": path}, shown, {"type": "text", "file": {"filePath": path, "content": body}}
    if kind == "edit":
        old, new = text(5), text(8)
        patch = [{"oldStart": 1, "lines": marked(" ", text(3)) + marked("-", old) + marked("+", new)}]
        details = {"oldString": old, "newString": new, "originalFile": text(200), "structuredPatch": patch}
        return "Edit", {"file_path": path, "old_string": old, "new_string": new}, "The file was updated.", details
    if kind == "write":
        body = text(60)
        return "Write", {"file_path": path, "content": body}, "File created.", {"type": "create", "content": body}
    output = text(15)
    return "Bash", {"command": command(kind)}, output, {"stdout": output, "stderr": "", "interrupted": False}


def claude_rows(root, session, bookkeeping):
    def row(kind, **rest):
        place = {"cwd": root, "sessionId": session, "version": "2.1.358", "gitBranch": "main", "userType": "external"}
        return (
            {"parentUuid": new_id(), "isSidechain": False, "type": kind, "uuid": new_id(), "timestamp": TIME}
            | place
            | rest
        )

    def said(block):
        message = {"id": new_id(), "role": "assistant", "model": "model", "content": [block], "usage": USAGE}
        return row("assistant", message=message)

    yield row("user", message={"role": "user", "content": text(5)})
    if bookkeeping:
        yield row(
            "attachment", attachment={"type": "instructions", "files": [{"path": "CLAUDE.md", "content": text(80)}]}
        )
        yield {"type": "api-request-shape", "shape": {"tools": [{"description": text(30)} for _ in range(40)]}}
    for kind in rng.choices(list(KINDS), list(KINDS.values()), k=CALLS):
        key, (name, given, result, details) = new_id(), claude_call(kind, f"{root}/src/m{rng.randrange(99)}.py")
        yield said({"type": "text", "text": text(3)})
        yield said({"type": "tool_use", "id": key, "name": name, "input": given})
        if bookkeeping:
            yield {"type": "api-request", "sessionId": session, "hashes": [new_id() for _ in range(25)]}
            yield {"type": "call-started", "sessionId": session, "toolUseId": key, "name": name, "input": given}
        content = [{"type": "tool_result", "tool_use_id": key, "content": result}]
        yield row("user", message={"role": "user", "content": content}, toolUseResult=details)


def codex_call(kind, path):
    """The JavaScript, the item that it makes and its output."""
    if kind in ("edit", "write"):
        diff = "\n".join(["@@", *marked("-", text(5)), *marked("+", text(8))])
        item = {"type": "FileChange", "changes": {path: {"type": "update", "unified_diff": diff}}}
        return f"text(await tools.apply_patch({json.dumps(diff)}))", item, "{}"
    line, output = (f"cat {path}", text(80)) if kind == "read" else (command(kind), text(15))
    item = {
        "type": "CommandExecution",
        "command": ["/bin/bash", "-lc", line],
        "aggregated_output": output,
        "exit_code": 0,
    }
    program = f"text(await tools.exec_command({json.dumps({'cmd': line})}))"
    return program, item, json.dumps({"exit_code": 0, "output": output})


def codex_rows(root, session):
    def row(kind, **payload):
        return {"timestamp": TIME, "ordinal": 1, "type": kind, "payload": payload}

    def response(**payload):
        turn = {"turn_id": session, "create_time": 1798179136.7}
        history = {"history_sequence": 8, "sampled_through_sequence": 7, "client_authored": False}
        return row("response_item", id=new_id(), internal_chat_message_metadata_passthrough=turn, **payload) | {
            "metadata": history
        }

    yield row("session_meta", id=session, cwd=root, base_instructions={"text": text(400)})
    yield row("world_state", full=True, state={"agents_md": {"directory": root, "text": text(80)}})
    for kind in rng.choices(list(KINDS), list(KINDS.values()), k=CALLS):
        key, (program, item, output) = new_id(), codex_call(kind, f"{root}/src/m{rng.randrange(99)}.py")
        yield response(type="custom_tool_call", call_id=key, name="exec", input=program)
        yield row("token_usage_record", thread_id=session, response_id=new_id(), usage=USAGE, turn_usage=USAGE)
        yield row(
            "event_msg", type="item_completed", thread_id=session, item=item | {"id": new_id(), "status": "completed"}
        )
        yield response(type="custom_tool_call_output", call_id=key, output=[{"type": "input_text", "text": output}])
        yield row("event_msg", type="token_count", info={"total_token_usage": USAGE, "last_token_usage": USAGE})


CORPORA = {
    "Claude Code": ("claude/projects/slug/{}.jsonl", lambda root, name: claude_rows(root, name, True)),
    "Claude Code, messages only": ("claude/projects/slug/{}.jsonl", lambda root, name: claude_rows(root, name, False)),
    "Codex": ("codex/sessions/2026/01/02/rollout-{}.jsonl", codex_rows),
}


def write(folder, corpus, files, megabytes):
    """Add sessions until the files hold that much."""
    pattern, make = CORPORA[corpus]
    while sum(file.stat().st_size for file in files) < megabytes * 1e6:
        name = new_id()
        files.append(folder / pattern.format(name))
        files[-1].parent.mkdir(parents=True, exist_ok=True)
        rows = make(str(folder / "repo"), name)
        files[-1].write_text("".join(json.dumps(row, separators=(",", ":"), ensure_ascii=False) + "\n" for row in rows))


def load_every_line(files):
    for path in files:
        with path.open("rb", buffering=1 << 18) as file:
            for line in file:
                json.loads(line)


def scan(roots, files):
    # An earlier round would have parsed the same commands.
    invocations.cache_clear()
    steps = sum(len(read_transcript(file, roots).episode.steps) for file in find_transcripts(roots))
    assert steps == CALLS * len(files), "the reader lost steps"


def seconds(work, *arguments):
    began = time.process_time()
    work(*arguments)
    return time.process_time() - began


def peak_megabytes(roots, files):
    tracemalloc.start()
    scan(roots, files)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def measure(corpus, megabytes):
    with tempfile.TemporaryDirectory() as name:
        folder, files = Path(name), []
        roots = [folder / "repo"]
        os.environ.update(CLAUDE_CONFIG_DIR=str(folder / "claude"), CODEX_HOME=str(folder / "codex"))
        write(folder, corpus, files, megabytes / 10)
        scan(roots, files)
        small = peak_megabytes(roots, files)
        write(folder, corpus, files, megabytes)
        rounds = [(seconds(load_every_line, files), seconds(scan, roots, files)) for _ in range(ROUNDS)]
        loads, ours = map(min, zip(*rounds, strict=True))
        peaks = f"{small:.1f} MB at a tenth of the size, {peak_megabytes(roots, files):.1f} MB at the whole"
    print(f"{corpus}: {ours:.2f} s against {loads:.2f} s, ratio {ours / loads:.2f}; peak heap {peaks}", flush=True)


if __name__ == "__main__":
    for corpus_name in CORPORA:
        measure(corpus_name, float(sys.argv[1]) if sys.argv[1:] else 200)
