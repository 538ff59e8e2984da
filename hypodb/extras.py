"""The optional dependencies, and how to add one to the environment that hypodb runs in."""

import shlex
import sys
from importlib.util import find_spec

from hypodb.errors import HypodbError

EXTRAS = {"postgres": "psycopg[binary]>=3.1", "cluster": "distributed>=2024.1"}


def missing_extra(extra: str, cause: str) -> HypodbError:
    """The command names the dependency itself, so it works whether hypodb came from a clone, a git URL or an index."""
    python = sys.executable or "python3"
    # An environment that uv made has no pip.
    installer = [python, "-m", "pip", "install"] if find_spec("pip") else ["uv", "pip", "install", "--python", python]
    return HypodbError(cause, f"Add hypodb's `{extra}` extra with `{shlex.join([*installer, EXTRAS[extra]])}`.")
