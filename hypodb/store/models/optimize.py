"""Runs of the metric loop, and their attempts."""
