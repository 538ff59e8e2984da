"""Pure work, spread over a few fresh Python processes.

They are started afresh, so they inherit no database connection, and in sessions of their own, so Ctrl-C reaches only
their parent. One whose parent is gone finds its pipes closed, and ends.
"""

import gc
import os
import pickle
import selectors
import signal
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from hypodb.errors import HypodbError
from hypodb.workspace import process

Job = TypeVar("Job")
Result = TypeVar("Result")

MOST_HELPERS = 2
"""On a long history each holds about 150 MB with its git processes, and a run is to stay under 500 MB."""
_JOBS_EACH = 2
"""With less to do, a helper would not earn its start-up."""


@contextmanager
def spread(
    prepare: Callable[[], Callable[[Job], Result]], jobs: Sequence[Job]
) -> Iterator[Iterator[tuple[Job, Result]]]:
    """Each job with its result, as they finish. `prepare` makes the function that does them, once in each process."""
    count = min(_processors(), MOST_HELPERS, len(jobs) // _JOBS_EACH)
    if count < 2 or not sys.executable:
        yield _in_this_process(prepare, jobs)
        return
    with ExitStack() as held:
        with process.uninterrupted():
            helpers = [held.enter_context(_helper()) for _ in range(count)]
        for helper in helpers:
            _send(helper, prepare)
        yield _in_helpers(helpers, jobs, held.enter_context(selectors.DefaultSelector()))


def _processors() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _in_this_process(
    prepare: Callable[[], Callable[[Job], Result]], jobs: Sequence[Job]
) -> Iterator[tuple[Job, Result]]:
    if jobs:
        yield from zip(jobs, map(prepare(), jobs), strict=True)


def _in_helpers(
    helpers: Sequence[subprocess.Popen[bytes]], jobs: Sequence[Job], busy: selectors.BaseSelector
) -> Iterator[tuple[Job, Any]]:
    """Each helper takes a run of neighbouring jobs, which keeps its caches warm, and then helps the slowest."""
    edges = [len(jobs) * at // len(helpers) for at in range(len(helpers) + 1)]
    shares = {helper: deque(jobs[edges[at] : edges[at + 1]]) for at, helper in enumerate(helpers)}

    def hand_out(helper: subprocess.Popen[bytes]) -> None:
        assert helper.stdout
        if longest := max(shares.values(), key=len):
            job = shares[helper].popleft() if shares[helper] else longest.pop()
            _send(helper, job)
            busy.register(helper.stdout, selectors.EVENT_READ, (helper, job))

    for helper in helpers:
        hand_out(helper)
    while busy.get_map():
        for key, _ in busy.select():
            helper, job = busy.unregister(key.fileobj).data
            result = _receive(helper)
            hand_out(helper)
            yield job, result


@contextmanager
def _helper() -> Iterator[subprocess.Popen[bytes]]:
    # It finds the modules that this process does, and none in the user's project.
    env = {"PYTHONPATH": os.pathsep.join(str(Path(folder).absolute()) for folder in sys.path)}
    command = [sys.executable, "-P", "-m", __name__]
    helper = process.start(command, Path("/"), stdin=subprocess.PIPE, env=env, new_session=True)
    with suppress(BrokenPipeError), helper:
        try:
            yield helper
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(helper.pid, signal.SIGKILL)


def _send(helper: subprocess.Popen[bytes], message: object) -> None:
    assert helper.stdin
    try:
        helper.stdin.write(pickle.dumps(message))
        helper.stdin.flush()
    except BrokenPipeError as error:
        raise _ended() from error


def _receive(helper: subprocess.Popen[bytes]) -> Any:
    assert helper.stdout
    try:
        kind, value = pickle.load(helper.stdout)
    except (EOFError, pickle.UnpicklingError) as error:
        raise _ended() from error
    if kind == "expected":
        raise HypodbError(*value)
    if kind == "bug":
        raise RuntimeError(f"A helper process failed:\n{value}")
    return value


def _ended() -> HypodbError:
    return HypodbError("A helper process ended early, perhaps for lack of memory", "Run again; finished work is kept.")


def _serve() -> None:
    def answer(kind: str, value: object) -> None:
        sys.stdout.buffer.write(pickle.dumps((kind, value)))
        sys.stdout.buffer.flush()

    gc.set_threshold(50_000)
    try:
        work = pickle.load(sys.stdin.buffer)()
        while True:
            answer("done", work(pickle.load(sys.stdin.buffer)))
    except HypodbError as error:
        answer("expected", (error.cause, error.remedy))
    except Exception:
        import traceback

        answer("bug", traceback.format_exc())
    # The parent may be sending a job still, and must get to read the failure.
    sys.stdin.buffer.read()


if __name__ == "__main__":
    _serve()
