"""One stored session, read whole."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from hypodb.agents.paths import Roots
from hypodb.agents.transcripts import claude, codex
from hypodb.agents.transcripts.find import TranscriptFile
from hypodb.agents.transcripts.work import Work
from hypodb.episodes.episode import Episode


@dataclass(frozen=True)
class Session:
    id: str
    client: str
    started: datetime
    """In UTC. A fork starts at its first row of its own."""
    episode: Episode
    instructions: Mapping[str, str] | None
    """The text that the agent was given, by path from the root. None where the client recorded none."""
    note: str = ""
    """What could not be read, in one line."""
    revised: Mapping[str, str] = field(default_factory=dict)
    """The last text of each instruction file that changed after work began. A rule on which it differs from
    `instructions` was there for only a part of the session, which then belongs to neither arm."""


def read_transcript(file: TranscriptFile, roots: Sequence[Path]) -> Session:
    """Read what can be read. A file that is damaged or gone gives a note, not an error."""
    work = Work(Roots(roots))
    (codex if file.client == "codex" else claude).read(file, work)
    note = "; ".join(filter(None, [*work.notes.lines(), work.gap]))
    return Session(
        file.id, file.client, work.started or file.modified, work.episode(), work.instructions(), note, work.revised
    )
