import pytest

from hypodb.store.connection import Store


@pytest.fixture
def store(database_url):
    """In this folder, each test of a store runs on both databases."""
    opened = Store.open(database_url)
    yield opened
    opened.close()
