"""Git, subprocesses and files."""
