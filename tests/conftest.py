import os
import tempfile
from contextlib import closing, suppress
from pathlib import Path

import pytest

from hypodb.store.connection import Store
from tests.postgres import Cluster
from tests.support import project_in

_MEMORY = "/dev/shm"


def pytest_configure():
    """Stores and repositories wait for the disk at every commit, so they are kept in memory where there is room."""
    with suppress(OSError):
        disk = os.statvfs(_MEMORY)
        if disk.f_bavail * disk.f_frsize > 4 << 30 and not disk.f_flag & (os.ST_NOEXEC | os.ST_RDONLY):
            os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", _MEMORY)


@pytest.fixture(autouse=True)
def _scratch_home(tmp_path_factory, monkeypatch):
    """No test may read the instruction files, logins or transcripts of whoever runs it."""
    monkeypatch.setenv("HOME", str(tmp_path_factory.mktemp("home")))
    for name in ("CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.delenv(name, raising=False)
    for name in ("HYPODB_AGENT", "HYPODB_URL", "PGPASSWORD"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def disk_path():
    """For a test that runs Codex, whose sandbox hides all that lies under /dev."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        yield Path(folder).resolve()


@pytest.fixture
def folder(tmp_path):
    """A project folder that is no repository."""
    return project_in(tmp_path)


@pytest.fixture
def repo(folder):
    return folder.init()


@pytest.fixture(scope="session")
def cluster():
    with Cluster() as running:
        yield running


@pytest.fixture
def postgres_url(cluster):
    """An empty database. The URL holds `tests.postgres.PASSWORD`."""
    return cluster.new_database()


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    """An empty database of each kind, for `--db`, `HYPODB_URL` or `Store.open`."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/store.sqlite"
    return request.getfixturevalue("postgres_url")


@pytest.fixture
def store(tmp_path):
    with closing(Store.open(tmp_path / "store.sqlite")) as opened:
        yield opened
