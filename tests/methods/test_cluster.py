"""Trials on a real Dask scheduler with two workers, all on loopback."""

import logging
import signal
import subprocess
import sys
import threading
import time
from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest

from hypodb.cli import running
from hypodb.errors import HypodbError
from hypodb.methods.trials.cluster import Cluster
from tests.methods.lab import HELPFUL, REDUNDANT, Lab
from tests.mounts import can_mount
from tests.postgres import free_port
from tests.support import environment, project_in


class Dask:
    """Where mounts are allowed, the workers cannot see the clients' folders at all."""

    def __init__(self, folder, held):
        self.folder, self._held, self.workers = folder, held, {}
        self.clients = folder / "clients"
        self.clients.mkdir()
        port = free_port()
        self.address = f"tcp://127.0.0.1:{port}"
        self.scheduler = self._start("scheduler", "dask_scheduler", "--port", str(port))

    def staff(self, number):
        while sum(worker.poll() is None for worker in self.workers.values()) < number:
            name = f"worker{len(self.workers)}"
            self.workers[name] = self._start(name, "dask_worker", self.address, "--no-nanny", "--nthreads=1")
        for name, worker in self.workers.items():
            while worker.poll() is None and "Registered to" not in self.log(name):
                time.sleep(0.05)

    def log(self, name):
        return (self.folder / name / "log").read_text()

    def worker_of(self, run):
        return Path(run["cwd"]).relative_to(self.folder).parts[0]

    def _start(self, name, program, *arguments):
        (folder := self.folder / name).mkdir()
        command = [sys.executable, "-m", f"distributed.cli.{program}", *arguments]
        command += ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
        if can_mount():
            command = ["unshare", "-m", "sh", "-c", 'mount -t tmpfs none "$0" && exec "$@"', self.clients, *command]
        log = self._held.enter_context((folder / "log").open("w"))
        process = subprocess.Popen(command, cwd=folder, env=environment(folder / "home"), stdout=log, stderr=log)
        self._held.callback(process.wait)
        self._held.callback(process.kill)
        return process


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    with ExitStack() as held:
        yield Dask(tmp_path_factory.mktemp("dask").resolve(), held)


@pytest.fixture
def lab(dask, tmp_path):
    dask.staff(2)
    (folder := dask.clients / tmp_path.name).mkdir()
    return Lab(project_in(folder).init(), tmp_path / "agent.log")


def test_a_killed_workers_run_counts_twice_against_the_budget_and_once_as_evidence(lab, dask):
    lab.start(HELPFUL + REDUNDANT + "- Stay calm in code.\n")
    with lab.running("--cluster", dask.address, "--max-runs", 10, modes=["hang=4"]) as process:
        lab.await_runs(5, process)
        hung = lab.runs[4]
        agent = psutil.Process(hung["pid"])
        dask.workers[dask.worker_of(hung)].kill()
        shown, progress = process.communicate()
    assert process.returncode == 0, progress
    assert "its worker was lost" in progress
    assert "10 of 10 runs" in shown
    assert psutil.wait_procs([agent], timeout=30)[1] == []
    # One run drafted checks, one was lost, and the other eight make four pairs.
    assert (len(lab.runs), len(lab.pairs())) == (10, 4)
    assert len({pair[arm]["episode"] for pair in lab.pairs() for arm in ("with", "without")}) == 8
    assert all(pair["with"]["followed"] and not pair["without"]["followed"] for pair in lab.pairs())
    used = {dask.worker_of(run) for run in lab.runs[1:]}
    assert [dask.log(name).count("received the tree") for name in used] == [1, 1]
    [alive] = used - {dask.worker_of(hung)}
    assert [path for name in ("work-*", "trees-*") for path in (dask.folder / alive).rglob(name)] == []


def test_a_retry_that_the_budget_cannot_pay_waits_for_the_next_invocation(lab, dask):
    lab.start(HELPFUL)
    with lab.running("--cluster", dask.address, "--max-runs", 2, modes=["hang=1"]) as process:
        lab.await_runs(2, process)
        dask.workers[dask.worker_of(lab.runs[1])].kill()
        output, errors = process.communicate()
        assert "Stopped at --max-runs 2" in output, errors
    assert (len(lab.runs), lab.pairs()) == (2, [])
    lab.run("--max-runs", 1, modes=["hang=1"])
    assert (len(lab.runs), len(lab.pairs())) == (3, 1)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_the_agent_ends_with_the_client(lab, dask, ending):
    lab.start(HELPFUL)
    with lab.running("--cluster", dask.address, modes=["hang=0"]) as process:
        lab.await_runs(1, process)
        agent = psutil.Process(lab.runs[0]["pid"])
        process.send_signal(ending)
        assert process.wait() == (130 if ending == signal.SIGINT else -9)
    assert psutil.wait_procs([agent], timeout=30)[1] == []


def test_an_answer_that_is_slow_to_arrive_is_not_lost(dask):
    class Slow:
        def __reduce__(self):
            time.sleep(0.6)
            return str, ("answer",)

    dask.staff(1)
    cluster = Cluster(dask.address, print)
    try:
        assert cluster._result(cluster._client.submit(Slow), threading.Event()) == "answer"
    finally:
        cluster.close()
        logging.disable(logging.NOTSET)


def test_a_scheduler_that_goes_away_is_one_line_and_loses_no_pair(lab, dask):
    """It ends the cluster, so it is the last test to use it."""
    lab.start(HELPFUL)
    with lab.running("--cluster", dask.address, "-j", 1, modes=["hang=2"]) as process:
        lab.await_runs(3, process)
        dask.scheduler.kill()
        errors = process.communicate()[1]
    assert process.returncode == 1
    assert errors.splitlines()[-1].startswith("hypodb: Lost the Dask scheduler")
    assert "Traceback" not in errors
    assert len(lab.pairs()) == 1


def test_a_faulty_address_is_one_line(repo):
    assert "unknown address scheme" in repo.fails("experiment", "--agent", "cmd:true", "--cluster", "tpc://127.0.0.1:1")
    assert "no agent is named" in repo.fails("experiment", "--cluster", "tcp://127.0.0.1:1")


def test_a_missing_extra_prints_its_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.delitem(sys.modules, "hypodb.methods.trials.cluster", raising=False)
    with pytest.raises(HypodbError, match=r"pip install .*'distributed>="):
        running._connect(f"tcp://127.0.0.1:{free_port()}", None)
