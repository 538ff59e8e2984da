"""Which runs are started, and what becomes of one that is stopped or lost."""

import signal

import psutil
import pytest

from tests.methods.lab import HELPFUL, SAFETY


def test_an_agent_starts_only_when_the_user_names_it(lab):
    lab.start(HELPFUL).repo.run("experiment")
    assert lab.runs == []
    lab.repo.run("experiment", "--max-runs", 2, env={"HYPODB_AGENT": lab.arguments()[2]})
    assert len(lab.runs) == 2


def test_a_dry_run_starts_and_stores_nothing(lab):
    shown = lab.start(HELPFUL + SAFETY).run("--dry-run", "--max-runs", 20).stdout
    assert all(
        text in shown for text in ("H001 Never use", "1 from files", "about 20", "$2.00 to $20.00", "for safety")
    )
    assert lab.runs == []
    assert not (lab.repo.root / ".hypodb/hypodb.sqlite").exists()


def test_the_caps_hold_and_the_next_invocation_goes_on(lab):
    lab.start(HELPFUL)
    done = lab.run("--max-runs", 5, "-j", 3)
    assert len(lab.runs) == 4
    assert "Stopped at --max-runs 5" in done.stdout
    assert "more runs" in done.stdout
    assert "Stopped at --max-cost 1.1" in lab.run("--max-cost", 1.1, "-j", 3).stdout
    assert (len(lab.runs), len(lab.pairs())) == (8, 4)


def test_a_price_that_rises_is_not_multiplied_by_the_jobs(lab):
    lab.start(HELPFUL).run("--max-cost", 1.5, "-j", 6, modes=["dear"])
    assert len(lab.runs) <= 3


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_pair_is_finished_next_time(lab, ending):
    with lab.start(HELPFUL).running(modes=["hang=3"]) as process:
        lab.await_runs(4, process)
        agent = psutil.Process(lab.runs[3]["pid"])
        assert "is the engine's" in lab.repo.fails("experiment", "verdict", "EXP-002", "supports", "a hunch")
        process.send_signal(ending)
        process.communicate()
    assert process.returncode == (130 if ending == signal.SIGINT else -9)
    assert psutil.wait_procs([agent], timeout=30)[1] == []
    assert len(lab.pairs()) == 1
    lab.run("--max-runs", 1, modes=["hang=3"])
    assert (len(lab.runs), len(lab.pairs())) == (5, 2)
    assert lab.runs[4]["told"] == lab.runs[3]["told"]


def test_a_lost_run_voids_its_pair_and_no_other(lab):
    lab.start(HELPFUL).repo.write(".hypodb/config.toml", "run_timeout = 3")
    done = lab.run("--max-runs", 7, modes=["crash=3", "hang=4"])
    assert "it fell over" in done.stderr
    assert "still running" in done.stderr
    assert (len(lab.runs), len(lab.pairs())) == (7, 2)


def test_an_agent_that_never_works_gives_an_error_and_no_evidence(lab):
    assert "3 runs in a row failed" in lab.start(HELPFUL).run(modes=["crash"], status=1).stderr
    assert "changed nothing" in lab.run(modes=["idle"]).stdout
    assert (len(lab.runs), lab.pairs()) == (3 + 6, [])
