"""The client's own record, for the part of a session that the hook did not see."""

from datetime import UTC, datetime
from pathlib import Path

from hypodb.agents.transcripts import TranscriptFile, read_transcript
from hypodb.episodes.episode import Step


def read_steps(name: str, root: str) -> list[Step] | None:
    """None unless all of it could be read, because a step that is missing would look like one that was not taken."""
    path = Path(name)
    with path.open("rb") as file:
        opening = file.read(200)
    client = "codex" if b'"session_meta"' in opening else "claude-code"
    sub_agents = tuple(sorted((path.with_suffix("") / "subagents").glob("**/agent-*.jsonl")))
    found = read_transcript(TranscriptFile(client, path.stem, path, 0, datetime.now(UTC), sub_agents), [Path(root)])
    return None if found.note or not opening else list(found.episode.steps)
