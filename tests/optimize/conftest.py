import pytest

from tests.optimize.lab import Lab


@pytest.fixture
def lab(repo):
    return Lab(repo)
