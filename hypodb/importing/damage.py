"""How a faulty export is reported."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.exc import IntegrityError, StatementError

from hypodb.errors import HypodbError
from hypodb.text import shorten


def damaged(name: str, problem: str) -> HypodbError:
    return HypodbError(f"{name} is damaged: {shorten(problem, 200)}", "Export it again; nothing was imported.")


@contextmanager
def storing(name: str) -> Iterator[None]:
    """The faults of a file that only the database finds."""
    try:
        yield
    except IntegrityError as error:
        raise damaged(name, f"it has a row twice ({str(error.orig).splitlines()[0]})") from error
    except (StatementError, UnicodeError, OverflowError) as error:
        cause = getattr(error, "orig", error)
        if not isinstance(cause, UnicodeError | OverflowError):
            raise
        raise damaged(name, f"it has a text or a time that no store can hold ({cause})") from error
