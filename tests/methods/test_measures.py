import pytest

from hypodb.methods.trials.measures import parse_measure
from hypodb.methods.trials.result import Result


@pytest.mark.parametrize(
    ("first", "second", "ahead"),
    [
        ({"seconds": 10}, {"seconds": 20}, (True, False)),
        ({"seconds": 10}, {"seconds": 10.2}, (True, True)),
        ({"seconds": 1, "verified": False}, {"seconds": 20}, (False, True)),
        ({"verified": False}, {"verified": False}, None),
    ],
)
def test_a_quick_failure_is_no_win(first, second, ahead):
    assert parse_measure("time", False).ahead(Result(changed=True, **first), Result(changed=True, **second)) == ahead
