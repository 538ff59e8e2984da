"""Running hypodb in a process of its own, forked from one that has done the imports, which take most of a short run."""

import multiprocessing
import os
import signal
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

CONTEXT = multiprocessing.get_context("forkserver")
CONTEXT.set_forkserver_preload(["tests.preload"])


class Forked:
    """As much of a Popen as the tests need. It leads a session of its own, and is killed if it outlasts the block.

    `prepare` is called in the new process, before hypodb is.
    """

    def __init__(self, arguments, cwd, env, stdin="", prepare=None):
        self._folder = tempfile.TemporaryDirectory()
        self._streams = [Path(self._folder.name, name) for name in ("in", "out", "err")]
        for path, text in zip(self._streams, (stdin, "", ""), strict=True):
            path.write_text(text)
        given = (list(map(str, arguments)), cwd, env, self._streams, prepare)
        self._process = CONTEXT.Process(target=_become_hypodb, args=given)
        self._process.start()
        self.pid = self._process.pid

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.send_signal(signal.SIGKILL)
        self.wait()
        self._folder.cleanup()

    @property
    def returncode(self):
        return self._process.exitcode

    def errors_so_far(self):
        return self._streams[2].read_text()

    def send_signal(self, number):
        if self.returncode is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def wait(self):
        self._process.join()
        return self.returncode

    def communicate(self):
        self.wait()
        return self._streams[1].read_text(), self.errors_so_far()


def _become_hypodb(arguments, cwd, env, streams, prepare):
    from hypodb.cli.main import main

    os.setsid()
    # A suite that a shell started in the background would pass on its deafness to Ctrl-C.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    tempfile.tempdir = None
    for number, path in enumerate(streams):
        os.dup2(os.open(path, os.O_WRONLY if number else os.O_RDONLY), number)
    sys.stdin, sys.argv = os.fdopen(0), ["hypodb", *arguments]
    if prepare:
        prepare()
    main()
