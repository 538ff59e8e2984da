"""Hypotheses with their evidence, as `hypodb hypothesis export --format json` writes them."""
