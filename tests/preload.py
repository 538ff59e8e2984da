"""The work that every hypodb process starts with, done once in the process that the tests fork from."""

import pkgutil
from importlib import import_module
from pathlib import Path

from sqlalchemy.orm import configure_mappers

import hypodb
from hypodb.rules.miner import mine_bytes

for found in pkgutil.walk_packages(hypodb.__path__, "hypodb."):
    # Dask is slow to import and starts threads.
    if not found.name.endswith(("__main__", ".cluster")):
        import_module(found.name)
for name in ("alembic.command", "jinja2", "pathspec", "pytest", "scipy.special", "sqlalchemy.dialects.sqlite"):
    import_module(name)
configure_mappers()
# This compiles the miner's patterns.
mine_bytes(Path(__file__).parents[1].joinpath("AGENTS.md").read_bytes(), "AGENTS.md")
