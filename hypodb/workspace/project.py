"""The project that a command works on."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from hypodb.config import Config, load_config
from hypodb.workspace.git import Repository


@dataclass(frozen=True)
class Project:
    root: Path
    repository: Repository | None
    config: Config

    @classmethod
    def at(cls, folder: Path) -> Self:
        """The repository that holds the folder, or the folder itself outside one."""
        repository = Repository.containing(folder)
        root = (repository.root if repository else folder).resolve()
        return cls(root, repository, load_config(root))

    def head(self) -> str | None:
        return self.repository.resolve("HEAD") if self.repository else None
