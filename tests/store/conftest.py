from contextlib import closing

import pytest

from hypodb.store.connection import Store


@pytest.fixture
def store(database_url):
    """In this folder, each test of a store runs on both databases."""
    with closing(Store.open(database_url)) as opened:
        yield opened
