"""Short sessions in Claude Code's format, where that client would keep them."""

import json
from pathlib import Path


def write_transcript(repo, command, number=0, instructions=None):
    """A session with one command. `instructions` is the text of CLAUDE.md that it recorded."""
    common = {"cwd": str(repo.root), "sessionId": f"s{number}", "timestamp": f"2030-01-01T00:{number:02}:00Z"}
    files = [{"path": str(repo.root / "CLAUDE.md"), "type": "Project", "content": instructions}]
    call = {"type": "tool_use", "id": f"t{number}", "name": "Bash", "input": {"command": command}}
    result = {"type": "tool_result", "tool_use_id": f"t{number}", "content": "ok"}
    rows = [
        {"type": "user", "message": {"role": "user", "content": "Do it"}},
        *([{"type": "attachment", "attachment": {"type": "instructions", "files": files}}] if instructions else []),
        {"type": "assistant", "message": {"id": f"m{number}", "role": "assistant", "content": [call]}},
        {"type": "user", "message": {"role": "user", "content": [result]}},
    ]
    text = "".join(json.dumps(row | common | {"uuid": f"{number}-{at}"}) + "\n" for at, row in enumerate(rows))
    return repo.write(Path(repo.env["HOME"], f".claude/projects/project/s{number}.jsonl"), text)
