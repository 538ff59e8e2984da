"""The HTML report: one file with no script, which asks nothing of the network."""
