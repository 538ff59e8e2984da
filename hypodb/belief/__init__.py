"""Confidence, lifecycle and sequential tests, as pure functions."""
