import gc
import os
import signal
import subprocess
import sys
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from hypodb.errors import HypodbError
from hypodb.workspace.supervise import LINE_BYTES, TAIL_BYTES, supervise
from tests.support import is_alive, wait_until

# Each prints the id of a process that would outlive the shell.
STRAYS = {
    "background": "sleep 300 & echo $!",
    "own session": "setsid sleep 300 >/dev/null 2>&1 & echo $!",
    "daemon with an emptied environment": "(setsid env -i sleep 300 & echo $!)",
    "suspended": "sleep 300 & kill -STOP $!; echo $!",
}


def shell(script, cwd, **options):
    return supervise(["sh", "-c", script], cwd, **{"timeout": 60, **options})


def test_it_gives_status_output_and_errors(tmp_path):
    finished = shell('cat; echo "$ADDED $(pwd)"; echo oops >&2; exit 3', tmp_path, stdin=b"in\n", env={"ADDED": "x"})
    assert (finished.status, finished.output, finished.errors) == (3, f"in\nx {tmp_path}\n", "oops\n")
    assert not finished.timed_out and not finished.stopped


def test_variables_can_be_taken_out(tmp_path, monkeypatch):
    monkeypatch.setenv("DROPPED", "1")
    monkeypatch.setenv("GIT_DIR", "/elsewhere")
    assert shell('echo "[$DROPPED$GIT_DIR]"', tmp_path, unset={"DROPPED"}).output == "[]\n"


def test_lines_arrive_whole_and_the_last_needs_no_newline(tmp_path):
    lines, errors = [], []
    script = r"printf 'a\n\nb'; sleep 0.05; printf 'c\n\377\nlast'; echo e >&2"
    shell(script, tmp_path, on_line=lines.append, on_error_line=errors.append)
    assert (lines, errors) == (["a", "", "bc", "\ufffd", "last"], ["e"])


def test_input_that_is_never_read_blocks_nothing(tmp_path):
    assert shell("true", tmp_path, stdin=b"x" * 5_000_000).status == 0


def test_a_missing_program_is_an_expected_failure(tmp_path):
    with pytest.raises(HypodbError, match="Cannot start no-such-program: No such file"):
        supervise(["no-such-program"], tmp_path, timeout=60)


def test_a_closed_pipe_ends_its_writer_as_in_a_shell(tmp_path):
    assert shell("yes | head -n 1", tmp_path).errors == ""


def test_a_flood_takes_flat_memory(tmp_path):
    sizes = []
    tracemalloc.start()
    finished = shell(
        "head -c 200000000 /dev/zero; echo; echo end", tmp_path, on_line=lambda line: sizes.append(len(line))
    )
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert sizes == [LINE_BYTES, 3]
    assert len(finished.output) == TAIL_BYTES and finished.output.endswith("\nend\n")
    assert peak < 4 * LINE_BYTES


def test_an_endless_flood_times_out(tmp_path):
    assert shell("yes & yes >&2", tmp_path, timeout=0.2, on_line=len).timed_out


@pytest.mark.parametrize("stray", STRAYS)
def test_nothing_outlives_an_exit(tmp_path, stray):
    finished = shell(STRAYS[stray], tmp_path)
    assert finished.status == 0 and not is_alive(finished.output)


@pytest.mark.parametrize("stray", STRAYS)
def test_nothing_outlives_a_stop(tmp_path, stray):
    stop = threading.Event()
    finished = shell(f"{STRAYS[stray]}; sleep 300", tmp_path, stop=stop, on_line=lambda _: stop.set())
    assert finished.stopped and not finished.timed_out and not is_alive(finished.output)


def test_a_stop_that_is_already_set_starts_nothing(tmp_path):
    stop = threading.Event()
    stop.set()
    assert shell("touch ran", tmp_path, stop=stop).stopped
    assert not (tmp_path / "ran").exists()


def test_term_comes_before_kill(tmp_path):
    lines = []
    script = "trap 'echo asked' TERM; echo $$; while :; do sleep 0.1; done"
    finished = shell(script, tmp_path, on_line=lines.append, until=lambda: bool(lines))
    assert lines[1:] == ["asked"] and finished.status == -signal.SIGKILL and not is_alive(lines[0])


@pytest.mark.parametrize("error", [RuntimeError, KeyboardInterrupt])
def test_nothing_outlives_an_exception(tmp_path, error):
    def interrupt(line):
        raise error(line)

    with pytest.raises(error) as raised:
        shell("setsid sleep 300 & echo $!; sleep 300", tmp_path, on_line=interrupt)
    assert not is_alive(raised.value.args[0])


def test_nothing_outlives_a_killed_caller(tmp_path):
    program = (
        "from hypodb.workspace.supervise import supervise\n"
        "supervise(['sh', '-c', 'setsid sleep 300 & echo $! $$; sleep 300'], '.', timeout=300,"
        " on_line=lambda line: print(line, flush=True))"
    )
    with subprocess.Popen([sys.executable, "-c", program], cwd=tmp_path, stdout=subprocess.PIPE) as caller:
        pids = caller.stdout.readline().split()
        caller.kill()
    assert len(pids) == 2
    wait_until(lambda: not any(map(is_alive, pids)))


def test_nothing_outlives_a_killed_keeper(tmp_path):
    finished = shell("setsid sleep 300 & echo $!; kill -9 $PPID; sleep 300", tmp_path)
    assert finished.status == -signal.SIGKILL and not is_alive(finished.output)


def test_a_program_that_signals_its_group_reaches_only_itself(tmp_path):
    assert shell("kill 0", tmp_path).status == -signal.SIGTERM


def test_runs_in_threads_leave_each_other_and_bystanders_alone(tmp_path):
    gc.collect()  # It may close a file that an earlier test dropped.
    open_files = psutil.Process(os.getpid()).num_fds()
    with subprocess.Popen(["cat"], cwd=tmp_path, stdin=subprocess.PIPE) as bystander, ThreadPoolExecutor(4) as pool:
        runs = list(pool.map(lambda n: shell(f"sleep 300 & sleep 0.{n % 3} && echo {n}", tmp_path), range(8)))
        assert bystander.poll() is None
    assert [run.output for run in runs] == [f"{n}\n" for n in range(8)]
    assert psutil.Process(os.getpid()).num_fds() == open_files
