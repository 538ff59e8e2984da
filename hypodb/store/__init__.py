"""The SQL store: an append-only record of hypotheses and their evidence."""
