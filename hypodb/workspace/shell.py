"""Running one of the user's commands, and saying how it ended."""

import os
import threading
from pathlib import Path

from hypodb.text import redact, shorten
from hypodb.workspace.supervise import Finished, supervise


def run_in(workspace: Path, command: str, timeout: float, stop: threading.Event | None = None) -> Finished:
    """Run a `setup`, `verify` or metric command, with the workspace's own tools first on PATH."""
    tools = (str(workspace / folder) for folder in (".venv/bin", "node_modules/.bin"))
    env = {"PATH": os.pathsep.join([*tools, os.environ.get("PATH", os.defpath)]), "PWD": str(workspace)}
    return supervise(["/bin/sh", "-c", command], workspace, env=env, timeout=timeout, stop=stop, unset=["HYPODB_URL"])


def passed(finished: Finished) -> bool:
    return finished.status == 0 and not finished.timed_out and not finished.stopped


def last_words(finished: Finished) -> str:
    if finished.timed_out:
        return f"it was still running after {finished.seconds:.0f} s"
    return (
        shorten(redact((finished.errors.strip() or finished.output.strip()).rpartition("\n")[2]), 160)
        or f"exit {finished.status}"
    )
