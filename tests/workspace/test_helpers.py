import os
import signal
from functools import partial

import pytest

from hypodb.errors import HypodbError
from hypodb.workspace import helpers


@pytest.fixture(autouse=True)
def _two_processors(monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0, 1})


def spread(function, jobs):
    with helpers.spread(partial(partial, function), jobs) as results:
        return dict(results)


def test_each_job_is_done_once_in_a_process_that_is_gone_afterwards():
    assert spread(abs, range(-9, 0)) == {-number: number for number in range(1, 10)}
    processes = set(spread(os.readlink, ["/proc/self" + "/../self" * at for at in range(6)]).values())
    assert len(processes) == 2
    assert not any(os.path.isdir(f"/proc/{one}") for one in processes)  # noqa: PTH112


def test_a_helper_that_dies_gives_a_remedy_and_a_bug_its_traceback():
    with pytest.raises(HypodbError, match="ended early"):
        spread(signal.raise_signal, [int(signal.SIGKILL)] * 4)
    with pytest.raises(RuntimeError, match="invalid literal"):
        spread(int, ["1", "2", "three", "4"])
