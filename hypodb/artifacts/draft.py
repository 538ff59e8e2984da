"""Changes to a project's files, held in memory until all of them are known to work."""

from pathlib import Path

from hypodb.errors import HypodbError
from hypodb.store.decisions import FileChange
from hypodb.workspace.files import remove_file, remove_leftovers, require_writable, write_atomically
from hypodb.workspace.paths import name_of, stays_inside


class Draft:
    """A file goes by the name that its links lead to, so two names for one file make one change."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._on_disk: dict[str, bytes | None] = {}
        self._marked: dict[str, bytes | None] = {}
        self._now: dict[str, bytes | None] = {}

    def read(self, path: str) -> bytes | None:
        name = self._name(path)
        if name not in self._now:
            self._on_disk[name] = self._marked[name] = self._now[name] = self._load(name)
        return self._now[name]

    def write(self, path: str, data: bytes | None) -> None:
        """None removes the file."""
        name = self._name(path)
        if data != self.read(path):
            require_writable(self.root / name, name)
        self._now[name] = data

    def mark(self) -> list[FileChange]:
        """The changes since the last mark."""
        changes, self._marked = self._since(self._marked), dict(self._now)
        return changes

    def changes(self) -> list[FileChange]:
        return self._since(self._on_disk)

    def save(self) -> None:
        for name, _, after in self.changes():
            if after is None:
                remove_leftovers(self.root / name)
                remove_file(self.root / name, self.root)
            else:
                write_atomically(self.root / name, after)

    def _since(self, earlier: dict[str, bytes | None]) -> list[FileChange]:
        return [FileChange(name, earlier[name], data) for name, data in self._now.items() if data != earlier[name]]

    def _name(self, path: str) -> str:
        if not stays_inside(path) or not stays_inside(name := name_of(self.root / path, self.root)):
            raise HypodbError(f"{path} is outside the repository, where other projects read it", "Edit it yourself.")
        return name

    def _load(self, name: str) -> bytes | None:
        try:
            return (self.root / name).read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise HypodbError(f"Cannot read {name}: {error.strerror}", "Mend that, then try again.") from error
