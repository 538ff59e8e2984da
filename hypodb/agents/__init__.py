"""Coding agents: starting them, and reading their streams and transcripts."""
