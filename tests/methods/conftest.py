import pytest

from tests.methods.lab import Lab


@pytest.fixture
def lab(repo, tmp_path):
    return Lab(repo, tmp_path / "agent.log")
