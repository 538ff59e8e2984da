"""The global options, and what they lead to."""

import os
import shlex
import shutil
import sys
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hypodb.errors import HypodbError

if TYPE_CHECKING:
    from hypodb.store.address import Server
    from hypodb.store.connection import Store
    from hypodb.workspace.project import Project


class Context:
    def __init__(self, folder: Path | None, database: str | None) -> None:
        self.started_in = Path.cwd()
        self._folder, self._database = folder, database
        self._inherited = database == os.environ.get("HYPODB_URL")
        self._store: Store | None = None
        if folder:
            try:
                os.chdir(folder)
            except OSError as error:
                raise HypodbError(
                    f"Cannot work in {folder}: {error.strerror}", "Give -C a folder that exists."
                ) from error
        self._server = _withdraw_passwords(database)

    @cached_property
    def project(self) -> "Project":
        from dataclasses import replace

        from hypodb.workspace.project import Project

        project = Project.at(Path.cwd())
        return replace(project, config=replace(project.config, outside_files=False)) if self.shared else project

    @property
    def shared(self) -> bool:
        """Whether a whole team can read the store, so that personal files must stay out of it."""
        return self._server is not None

    @property
    def address(self) -> "Path | Server":
        from hypodb.store.location import store_address

        return store_address(self.project, self._server or self._database)

    def store(self, *, scratch: bool = False) -> "Store":
        from hypodb.store.location import open_store

        self._store = self._store or open_store(self.project, self._server or self._database, scratch=scratch)
        return self._store

    def has_store(self) -> bool:
        from hypodb.store.connection import Store

        address = self.address
        return address.exists() if isinstance(address, Path) else Store.stored_revision(address) is not None

    def command(self, arguments: str, room: int) -> str:
        """A command that the user can paste, with the way they called this one if there is room for it."""
        on_path = shutil.which("hypodb")
        program = "hypodb" if on_path or Path(sys.argv[0]).name != "hypodb" else sys.argv[0]
        database = self._server.url if self._server else self._database
        store = ["--db", database] if database and not self._inherited else []
        options = [*(["-C", str(self._folder)] if self._folder else []), *store]
        forms = (f"{shlex.join(words)} {arguments}" for words in ([program, *options], ["hypodb", *options]))
        # Without --db it would work, and on another store.
        shortest = f"hypodb --db URL {arguments}" if store else f"hypodb {arguments}"
        return next((form for form in forms if len(form) <= room), shortest)

    def close(self) -> None:
        if self._store:
            self._store.close()


def _withdraw_passwords(database: str | None) -> "Server | None":
    """The server that is named, if one is. A faulty URL is reported later, by a command that needs the store."""
    if not database:
        return None
    from hypodb.store.address import withdraw

    overridden = os.environ.get("HYPODB_URL")
    server = withdraw(database)
    if overridden:
        withdraw(overridden)
    return server


pass_context = click.make_pass_decorator(Context)
