import pytest

from hypodb.store.connection import Store
from tests.postgres import Cluster
from tests.support import Repo, environment


@pytest.fixture(autouse=True)
def _scratch_home(tmp_path_factory, monkeypatch):
    """No test may read the instruction files, logins or transcripts of whoever runs it."""
    monkeypatch.setenv("HOME", str(tmp_path_factory.mktemp("home")))
    for name in ("CLAUDE_CONFIG_DIR", "CODEX_HOME", "XDG_CONFIG_HOME", "HYPODB_AGENT", "HYPODB_URL", "PGPASSWORD"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def folder(tmp_path):
    """A project folder that is no repository."""
    (tmp_path / "project").mkdir()
    return Repo((tmp_path / "project").resolve(), environment(tmp_path / "home"))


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
    opened = Store.open(tmp_path / "store.sqlite")
    yield opened
    opened.close()
