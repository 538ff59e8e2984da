"""Compile a rule into a check, and score an episode with it."""
