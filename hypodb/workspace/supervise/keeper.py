"""The parent of a supervised program: it times the program and outlives hypodb to end what is left.

It is run as a script for each program, so it imports little, and nothing of hypodb. Its standard input is a socket:
the order comes in, one line of report goes out, and the end of input means stop. It exits 0 only if it knows that
no descendant is left.
"""

import marshal
import os
import select
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
else:
    import _signal as signal  # The wrapper imports enum, which is a third of this script's start.

GRACE_SECONDS = 2.0
_PR_SET_CHILD_SUBREAPER = 36


class Family:
    """A program and its descendants."""

    def __init__(self, command: list[str], env: dict[str, str], given: int) -> None:
        self.status: int | None = None
        self.seconds = 0.0
        self.began = time.perf_counter()
        self.leader = os.posix_spawnp(
            command[0],
            command,
            env,
            file_actions=[(os.POSIX_SPAWN_DUP2, given, 0)],
            setpgroup=0,
            setsigdef=(signal.SIGPIPE, signal.SIGXFSZ),
        )

    def reap(self) -> bool:
        """Collect the dead, and say whether any child is alive."""
        while True:
            try:
                pid, status = os.waitpid(-1, os.WNOHANG)
            except ChildProcessError:
                return False
            if pid == 0:
                return True
            if pid == self.leader:
                self.seconds = time.perf_counter() - self.began
                self.status = os.waitstatus_to_exitcode(status)

    def send(self, number: int) -> None:
        for pid in _descendants() or [-self.leader]:
            try:
                os.kill(pid, number)
            except (ProcessLookupError, PermissionError):
                continue

    def end(self) -> bool:
        """TERM, then KILL. KILL is repeated, because a process may fork between the listing and the signal."""
        if self.reap():
            self.send(signal.SIGTERM)
            self.send(signal.SIGCONT)
        asked = time.monotonic()
        while self.reap():
            waited = time.monotonic() - asked
            if waited > 3 * GRACE_SECONDS:
                return False
            if waited > GRACE_SECONDS:
                self.send(signal.SIGKILL)
            time.sleep(min(0.02, 0.001 + waited / 4))
        return True


def _descendants() -> list[int]:
    children: dict[int, list[int]] = {}
    for name in filter(str.isdigit, os.listdir("/proc") if sys.platform == "linux" else ()):  # noqa: PTH208
        try:
            with open(f"/proc/{name}/stat", "rb") as file:  # noqa: PTH123
                children.setdefault(int(file.read().rpartition(b")")[2].split()[1]), []).append(int(name))
        except (OSError, IndexError):
            continue
    found = [os.getpid()]
    for pid in found:
        found += children.pop(pid, [])
    return found[1:]


def _adopt_orphans() -> bool:
    """Make orphaned descendants our children rather than init's, so that a daemon cannot slip away."""
    try:
        import ctypes

        return sys.platform == "linux" and bool(ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) == 0)
    except (ImportError, OSError, AttributeError):
        return False


def _signals() -> int:
    """A pipe that receives the number of each signal, so that one `select` waits for everything."""
    readable, writable = os.pipe()
    os.set_blocking(writable, False)
    signal.set_wakeup_fd(writable, warn_on_full_buffer=False)
    for number in (signal.SIGCHLD, signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
        signal.signal(number, lambda *_: None)
    return readable


def _watch(family: Family, signals: int, timeout: float, owner: int) -> str:
    while True:
        left = family.began + timeout - time.perf_counter()
        ready = select.select([0, signals], [], [], max(0, min(left, 1)))[0]
        received = set(os.read(signals, 4096)) if signals in ready else set()
        family.reap()
        if family.status is not None:
            return "exit"
        if received - {signal.SIGCHLD}:
            return "signal"
        # A fork of the owner may hold the socket open after the owner has died.
        if 0 in ready or os.getppid() != owner:
            return "stop"
        if left <= 0:
            return "timeout"


def _report(ending: str, status: int | None, seconds: float) -> None:
    try:
        os.write(0, f"{ending} {-signal.SIGKILL if status is None else status} {seconds!r}".encode())
    except OSError:
        return


def main() -> int:
    adopts, signals = _adopt_orphans(), _signals()
    try:
        command, env, path, timeout, owner = marshal.loads(
            sys.stdin.buffer.read(int.from_bytes(sys.stdin.buffer.read(8)))
        )
    except EOFError:
        return 0
    try:
        given = os.open(path or os.devnull, os.O_RDONLY)
        if path:
            os.unlink(path)  # noqa: PTH108
        family = Family(command, env, given)
    except OSError as error:
        _report("unstarted", error.errno, 0.0)
        return 0
    try:
        ending = _watch(family, signals, timeout, owner)
    finally:
        ended = family.end()
    if not adopts:
        family.send(signal.SIGTERM)
    _report(ending, family.status, family.seconds or time.perf_counter() - family.began)
    return 0 if ended and adopts else 1


if __name__ == "__main__":
    os._exit(main())
