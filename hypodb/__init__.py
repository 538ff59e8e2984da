"""Test the rules in CLAUDE.md and AGENTS.md against evidence."""

__version__ = "0.1.0"
