import pytest


@pytest.fixture(autouse=True)
def _no_bug_passes(monkeypatch, tmp_path):
    """A hook swallows its own bugs, which would look like an allowed call."""
    monkeypatch.setenv("HYPODB_DEBUG", "1")
    monkeypatch.delenv("CLAUDE_PROJECT_DIR", raising=False)
    monkeypatch.chdir(tmp_path)
