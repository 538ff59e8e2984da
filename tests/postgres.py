"""A private PostgreSQL cluster, in a temporary folder and on a free loopback port."""

import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path
from urllib.parse import quote

from tests.support import lacking

PASSWORD = "open@Sesame/7413"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def _programs():
    installed = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")) or [*filter(None, [shutil.which("initdb")])]
    if not installed:
        lacking("PostgreSQL is not installed: initdb was not found")
    return Path(installed[-1]).resolve().parent


class Cluster:
    def __enter__(self):
        self._programs, self._numbers = _programs(), itertools.count()
        # PostgreSQL refuses to run as root, and its own user cannot enter pytest's folders.
        self._as = {"user": "postgres", "group": "postgres", "extra_groups": []} if os.geteuid() == 0 else {}
        self._folder = Path(tempfile.mkdtemp(prefix="hypodb-postgres-", dir="/tmp"))
        self.port, self._server = free_port(), None
        try:
            self._create()
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.stop(signal.SIGQUIT)  # With no checkpoint, since the folder goes.
        shutil.rmtree(self._folder)

    def start(self):
        import psycopg

        settings = ("listen_addresses=127.0.0.1", f"port={self.port}", "unix_socket_directories=", "fsync=off")
        with (self._folder / "log").open("ab") as log:
            self._server = self._launch("postgres", "-D", "data", *(f"--{one}" for one in settings), stderr=log)
        deadline = time.monotonic() + 60
        while True:
            try:
                return self.execute("SELECT 1")
            except psycopg.OperationalError:
                assert self._server.poll() is None and time.monotonic() < deadline, (self._folder / "log").read_text()
                time.sleep(0.05)

    def stop(self, how=signal.SIGINT):
        if self._server:
            self._server.send_signal(how)
            self._server.wait()

    def url(self, database):
        return f"postgresql://team:{quote(PASSWORD, safe='')}@127.0.0.1:{self.port}/{database}"

    def execute(self, statement):
        import psycopg

        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def new_database(self):
        name = f"db{next(self._numbers)}"
        self.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def _create(self):
        (self._folder / "password").write_text(PASSWORD)
        for path in (self._folder, self._folder / "password") if self._as else ():
            shutil.chown(path, "postgres")
        options = ("--username=team", "--pwfile=password", "--auth=scram-sha-256", "--encoding=UTF8", "--no-locale")
        made = self._launch("initdb", "--no-sync", *options, "data", stderr=subprocess.PIPE)
        errors = made.communicate()[1]
        assert made.returncode == 0, errors

    def _launch(self, program, *arguments, stderr):
        command = [self._programs / program, *arguments]
        env = {"PATH": os.defpath, "LC_ALL": "C"}
        return subprocess.Popen(
            command, cwd=self._folder, env=env, stdout=subprocess.DEVNULL, stderr=stderr, **self._as
        )
