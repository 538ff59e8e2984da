"""Several processes on one store, and a store that fails under one."""

import json
import re
import resource
import shlex
import signal
import subprocess
import time
from contextlib import ExitStack, closing

import pytest
from sqlalchemy import select, update

from hypodb.store import leases, trials
from hypodb.store.connection import Store, database_time
from hypodb.store.models.trials import LeaseRow, RunRow
from tests.methods.lab import HELPFUL, REDUNDANT
from tests.mounts import can_mount


@pytest.fixture
def shared(lab, database_url):
    lab.repo.env["HYPODB_URL"] = database_url
    return lab


@pytest.fixture
def store(database_url):
    with closing(Store.open(database_url)) as opened:
        yield opened


def arms_run(store):
    with store.read() as session:
        return sorted(map(tuple, session.execute(select(RunRow.trial_id, RunRow.arm).where(RunRow.trial_id > 0))))


def test_processes_share_the_sampling_and_repeat_nothing(shared, store):
    shared.start(HELPFUL + REDUNDANT)
    with ExitStack() as held:
        crowd = [held.enter_context(shared.running("--max-cost", 50)) for _ in range(3)]
        errors = [process.communicate()[1] for process in crowd]
    assert [process.returncode for process in crowd] == [0] * 3, errors
    assert [(one["status"], one["finding"]) for one in shared.repo.hypotheses()] == [
        ("supported", "helps"),
        ("refuted", "redundant"),
    ]
    arms, pairs = arms_run(store), shared.pairs()
    assert len(arms) == len(set(arms)) == len(shared.runs)
    assert len({pair[arm]["episode"] for pair in pairs for arm in ("with", "without")}) == 2 * len(pairs) == 24
    assert all(one["verdict"] for one in shared.repo.json("experiment", "list", "--json"))
    with store.read() as session:
        assert len(trials.list_trials(session, "pruning")) == 5
        assert session.scalars(select(LeaseRow)).all() == []


def test_a_claim_holds_until_it_expires_and_its_late_holder_counts_for_nothing(shared, store):
    shared.start(HELPFUL)
    with shared.running("--max-runs", 2, modes=["hold=1"]) as sleeper:
        shared.await_runs(2, sleeper)
        shared.run("--max-runs", 1, modes=["hold=1"])
        assert len(shared.runs) == 2
        sleeper.send_signal(signal.SIGSTOP)
        with store.write() as session:
            session.execute(update(LeaseRow).values(expires_at=database_time(session) - 1))
        shared.run("--max-runs", 1, modes=["hold=1"])
        assert len(shared.pairs()) == 1
        shared.release()
        sleeper.send_signal(signal.SIGCONT)
        assert "2 of 2 runs" in sleeper.communicate()[0]
    assert (arms_run(store), len(shared.pairs())) == ([(1, 0), (1, 1), (1, 1)], 1)


def test_another_machines_claim_goes_by_the_databases_clock_alone(store, monkeypatch):
    theirs, ours = "elsewhere 4194303 token", leases.new_holder()
    with store.write() as session:
        assert database_time(session) == pytest.approx(time.time(), abs=60)
        assert leases.take(session, theirs, "trial 1")
        monkeypatch.setattr(time, "time", lambda: 2.0**32)
        assert not leases.take(session, ours, "trial 1")
        session.execute(update(LeaseRow).values(expires_at=database_time(session) - 1))
        leases.renew(session, theirs)
        assert not leases.take(session, ours, "trial 1")
        session.execute(update(LeaseRow).values(expires_at=database_time(session) - 1))
        assert leases.take(session, ours, "trial 1")


def failure_of(process):
    errors = process.communicate()[1]
    assert process.returncode == 1, errors
    assert "Traceback" not in errors
    [line] = [line for line in errors.splitlines() if line.startswith("hypodb:")]
    return line


def assert_the_held_run_was_kept(lab):
    assert len(lab.pairs()) == 1
    lab.run("--max-runs", 2, modes=["hold=3"])
    assert (len(lab.runs), len(lab.pairs())) == (6, 3)
    assert list(lab.repo.root.glob(".git/hypodb/*")) == []


def test_a_database_that_goes_away_loses_no_finished_run(lab, cluster, postgres_url):
    lab.start(HELPFUL).repo.env["HYPODB_URL"] = postgres_url
    with lab.running(modes=["hold=3"]) as process:
        lab.await_runs(4, process)
        cluster.stop()
        try:
            lab.release()
            line = failure_of(process)
        finally:
            cluster.start()
    assert all(words in line for words in ("Cannot reach the store", "stores the 1 run it missed"))
    assert "Sesame" not in line
    assert_the_held_run_was_kept(lab)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux can limit a running process")
def test_a_store_that_cannot_grow_loses_no_finished_run(lab):
    with lab.start(HELPFUL).running(modes=["hold=3"]) as process:
        lab.await_runs(4, process)
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (65536, 65536))
        lab.release()
        assert "free space" in failure_of(process)
    assert_the_held_run_was_kept(lab)


@pytest.mark.parametrize(("holds", "runs"), [("project", 6), ("workspaces", 5)])
def test_a_full_disk_loses_no_finished_run_and_gives_no_evidence(lab, tmp_path, holds, runs):
    if not can_mount():
        pytest.skip("a small file system cannot be mounted here")
    (disk := tmp_path / "disk").mkdir()
    fill = f"test $(wc -l < {lab.log}) != 4 || cat /dev/zero > {disk}/filler"
    lab.start(HELPFUL, f"---\nrules: all\nverify: {fill}\n---\nAdd a part.\n")
    again = shlex.join(lab.repo.command(*lab.arguments("--max-runs")))
    script = f"""
        mount -t tmpfs -o size=4m none {disk} || exit
        {f"cp -a . {disk}/project && cd {disk}/project" if holds == "project" else f"export TMPDIR={disk}"}
        {again} 20 >&2; echo "status $?" >&2
        rm {disk}/filler
        {again} {runs - 4} >&2 && {shlex.join(lab.repo.command("hypothesis", "export", "--format", "json"))}
    """
    options = {"cwd": lab.repo.root, "env": lab.repo.env, "capture_output": True, "text": True}
    done = subprocess.run(["unshare", "-m", "sh", "-c", script], **options)
    assert re.search(r"^hypodb: .*Free some space.*\nstatus 1$", done.stderr, re.MULTILINE), done.stderr
    pairs = [pair for one in json.loads(done.stdout)[0]["experiment_log"] for pair in one["pairs"]]
    assert (len(lab.runs), len(pairs)) == (runs, runs // 2)
