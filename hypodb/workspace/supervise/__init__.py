"""Running a program that may hang, flood its output or leave children behind."""

import marshal
import os
import selectors
import socket
import subprocess
import sys
import tempfile
import threading
import time
import uuid
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from hypodb.errors import HypodbError
from hypodb.workspace import process

TAIL_BYTES = 256 * 1024
LINE_BYTES = 8 * 1024 * 1024
_CHUNK_BYTES = 64 * 1024
_POLL_SECONDS = 0.05
_KEEPER = Path(__file__).with_name("keeper.py")


@dataclass(frozen=True)
class Finished:
    status: int
    """The exit status, or minus the signal that ended the program."""
    output: str
    """The last TAIL_BYTES of standard output."""
    errors: str
    """The last TAIL_BYTES of standard error."""
    seconds: float
    """From the program's start to its exit. Neither the keeper's start nor the clean-up is in it."""
    timed_out: bool = False
    stopped: bool = False


def supervise(
    command: Sequence[str],
    cwd: Path,
    *,
    stdin: bytes = b"",
    env: Mapping[str, str] | None = None,
    timeout: float,
    on_line: Callable[[str], object] | None = None,
    stop: threading.Event | None = None,
    unset: Collection[str] = (),
    on_error_line: Callable[[str], object] | None = None,
    until: Callable[[], bool] | None = None,
) -> Finished:
    """Run a program to its end, and end everything that it started.

    `env` is added to the inherited environment and `unset` is taken out of it. `on_line` and `on_error_line` get each
    line without its newline, cut at LINE_BYTES. The program is stopped once `stop` is set or `until()` holds.
    """

    def should_stop() -> bool:
        return bool(stop and stop.is_set()) or bool(until and until())

    if should_stop():
        return Finished(-15, "", "", 0.0, stopped=True)
    mark = f"SUPERVISED_{uuid.uuid4().hex}"
    variables = {name: value for name, value in process.environment(env).items() if name not in unset} | {mark: "1"}
    output, errors = _Capture(on_line), _Capture(on_error_line)
    began = time.perf_counter()
    with _input_file(stdin) as given, _kept(cwd, variables, mark) as (keeper, channel):
        order = marshal.dumps(([os.fspath(word) for word in command], variables, given, float(timeout), os.getpid()))
        with suppress(ConnectionError):
            channel.sendall(len(order).to_bytes(8) + order)
        report = _follow(keeper, channel, output, errors, should_stop)
    ending, status, seconds = report.split() or ("lost", "-9", str(time.perf_counter() - began))
    if ending == "unstarted":
        raise HypodbError(f"Cannot start {command[0]}: {os.strerror(int(status))}", "Install it and put it on PATH.")
    return Finished(int(status), output.text(), errors.text(), float(seconds), ending == "timeout", ending == "stop")


class _Capture:
    """The tail of one stream, and its lines for whoever wants them."""

    def __init__(self, on_line: Callable[[str], object] | None) -> None:
        self._on_line = on_line
        self._tail = bytearray()
        self._line = bytearray()

    def feed(self, chunk: bytes) -> None:
        self._tail += chunk
        del self._tail[:-TAIL_BYTES]
        if self._on_line is None:
            return
        first, *others = chunk.split(b"\n")
        self._line += first[: LINE_BYTES - len(self._line)]
        if others:
            whole, self._line = [bytes(self._line), *others[:-1]], bytearray(others[-1])
            for line in whole:
                self._on_line(line.decode(errors="replace"))

    def drain(self, pipe: int) -> None:
        """Take what is left, without waiting for a writer that could not be ended."""
        os.set_blocking(pipe, False)
        with suppress(BlockingIOError):
            self.feed(os.read(pipe, LINE_BYTES // 8))
        if self._line and self._on_line:
            self._on_line(self._line.decode(errors="replace"))

    def text(self) -> str:
        return self._tail.decode(errors="replace")


@contextmanager
def _input_file(data: bytes) -> Iterator[str]:
    """A file, because a pipe would fill if the program never read it. The keeper removes it once it is open."""
    if not data:
        yield ""
        return
    handle, name = tempfile.mkstemp()
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(data)
        yield name
    finally:
        Path(name).unlink(missing_ok=True)


@contextmanager
def _kept(cwd: Path, env: Mapping[str, str], mark: str) -> Iterator[tuple[subprocess.Popen[bytes], socket.socket]]:
    """A keeper and the channel to it. The channel's end, our own death included, tells it to clean up."""
    channel, far_end = socket.socketpair()
    with channel:
        with far_end:
            command = [sys.executable, "-I", "-S", str(_KEEPER)]
            keeper = process.start(
                command, cwd, stdin=far_end.fileno(), stderr=subprocess.PIPE, env=env, new_session=True
            )
        try:
            with keeper:
                try:
                    yield keeper, channel
                finally:
                    _hang_up(channel)
                    keeper.wait()
        finally:
            if keeper.returncode != 0:
                _sweep(mark, spare=keeper.pid)


def _hang_up(channel: socket.socket) -> None:
    with suppress(OSError):
        channel.shutdown(socket.SHUT_WR)


def _follow(
    keeper: subprocess.Popen[bytes],
    channel: socket.socket,
    output: _Capture,
    errors: _Capture,
    should_stop: Callable[[], bool],
) -> str:
    """Read both streams until the keeper reports. The report is empty if the keeper was killed."""
    assert keeper.stdout and keeper.stderr
    captures = {keeper.stdout.fileno(): output, keeper.stderr.fileno(): errors}
    with selectors.DefaultSelector() as selector:
        for source in (*captures, channel.fileno()):
            selector.register(source, selectors.EVENT_READ)
        while channel.fileno() not in (ready := [key.fd for key, _ in selector.select(_POLL_SECONDS)]):
            for pipe in ready:
                if chunk := os.read(pipe, _CHUNK_BYTES):
                    captures[pipe].feed(chunk)
                else:
                    selector.unregister(pipe)
            if should_stop():
                _hang_up(channel)
    for pipe, capture in captures.items():
        capture.drain(pipe)
    try:
        return channel.recv(256).decode()
    except ConnectionError:
        return ""


def _sweep(mark: str, spare: int) -> None:
    """End what a keeper could not vouch for: the processes whose environment holds this run's mark."""
    import psutil

    def marked() -> list[psutil.Process]:
        found = []
        for pid in psutil.pids():
            with suppress(psutil.Error, OSError):
                if pid != spare and mark in (candidate := psutil.Process(pid)).environ():
                    found.append(candidate)
        return found

    for end in (psutil.Process.terminate, psutil.Process.kill, psutil.Process.kill):
        if not (left := marked()):
            return
        for member in left:
            with suppress(psutil.Error):
                end(member)
        psutil.wait_procs(left, timeout=1)
