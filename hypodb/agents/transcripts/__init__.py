"""Stored transcripts of Claude Code and Codex, as Episodes."""

from hypodb.agents.transcripts.find import TranscriptFile, find_transcripts
from hypodb.agents.transcripts.session import Session, read_transcript

__all__ = ["Session", "TranscriptFile", "find_transcripts", "read_transcript"]
