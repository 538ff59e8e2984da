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
    from hypodb.store.connection import Store
    from hypodb.workspace.project import Project


class Context:
    def __init__(self, folder: Path | None, database: str | None) -> None:
        self.started_in = Path.cwd()
        self._folder, self._database = folder, database
        self._store: Store | None = None
        if folder:
            try:
                os.chdir(folder)
            except OSError as error:
                raise HypodbError(
                    f"Cannot work in {folder}: {error.strerror}", "Give -C a folder that exists."
                ) from error

    @cached_property
    def project(self) -> "Project":
        from hypodb.workspace.project import Project

        return Project.at(Path.cwd())

    def store(self, *, scratch: bool = False) -> "Store":
        from hypodb.store.location import open_store

        self._store = self._store or open_store(self.project, self._database, scratch=scratch)
        return self._store

    def has_store(self) -> bool:
        from hypodb.store.location import store_path

        return store_path(self.project, self._database).exists()

    def command(self, arguments: str, room: int) -> str:
        """A command that the user can paste, with the way they called this one if there is room for it."""
        on_path = shutil.which("hypodb")
        program = "hypodb" if on_path or Path(sys.argv[0]).name != "hypodb" else sys.argv[0]
        options = [
            *(["-C", str(self._folder)] if self._folder else []),
            *(["--db", self._database] if self._database else []),
        ]
        forms = (f"{shlex.join(words)} {arguments}" for words in ([program, *options], ["hypodb", *options]))
        return next((form for form in forms if len(form) <= room), f"hypodb {arguments}")

    def close(self) -> None:
        if self._store:
            self._store.close()


pass_context = click.make_pass_decorator(Context)
