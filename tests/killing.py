"""`kill -9` at a chosen point of a command.

A point is a step that changes something: a statement, a commit, a file written, moved or removed, or a program started.
So the points fall where harm could be done, however fast the machine is. The signal comes just before the step, or up
to 3 ms into it.
"""

import itertools
import os
import signal
import sys
import threading
from functools import partial

from sqlalchemy import Engine, event

from tests.forked import CONTEXT

_CHANGES = frozenset({"os.rename", "os.remove", "os.mkdir", "os.rmdir", "os.chmod", "os.link", "subprocess.Popen"})


def run_until(repo, arguments, point=None, delay=0.0):
    """The exit status, and how many points were passed. With no `point`, the command runs to its end."""
    passed = CONTEXT.RawValue("i", 0)
    return _status(repo, arguments, partial(_doom, point, delay, passed)), passed.value


def run_until_a_file_moves(repo, arguments, point):
    """The exit status, where the only points are the renames and removals of the project's files."""
    return _status(repo, arguments, partial(_doom_at_a_move, point, str(repo.root)))


def _status(repo, arguments, prepare):
    with repo.start(*arguments, prepare=prepare) as process:
        assert process.wait() in (0, -signal.SIGKILL), process.errors_so_far()
    return process.returncode


def _doom_at_a_move(point, root):
    moves = itertools.count(1)

    def on_audit(name, details):
        if name in ("os.rename", "os.remove") and root in str(details[0]) and next(moves) == point:
            os.kill(os.getpid(), signal.SIGKILL)

    sys.addaudithook(on_audit)


def _doom(point, delay, passed):
    steps, pid = itertools.count(1), os.getpid()

    def step(*_):
        passed.value = number = next(steps)
        if number == point and delay:
            threading.Timer(delay, os.kill, (pid, signal.SIGKILL)).start()
        elif number == point:
            os.kill(pid, signal.SIGKILL)

    def on_statement(connection, cursor, statement, *_):
        if statement.lstrip().startswith(("INSERT", "UPDATE", "DELETE", "CREATE", "ALTER")):
            step()

    def on_audit(name, details):
        writes = name == "open" and details[2] & (os.O_WRONLY | os.O_RDWR)
        # Clearing a workspace away takes a step for each file, which would draw most of the kills.
        within_tree = name in ("os.remove", "os.rmdir") and details[-1] not in (-1, None)
        if (writes or name in _CHANGES) and not within_tree and os.getpid() == pid:
            step()

    event.listen(Engine, "before_cursor_execute", on_statement)
    event.listen(Engine, "commit", step)
    sys.addaudithook(on_audit)
