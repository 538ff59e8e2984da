"""The Episode: one piece of work, and what its source can show of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Protocol

_OPENING_LINES = 12


class Hunk(NamedTuple):
    """Neighbouring lines that an edit removed and added, with no context lines and no final newline."""

    added: str
    removed: str = ""
    start: int = 1
    """The first added line's number in the new file. It means something only where `Edit.versions` is set."""
    added_count: int = 0
    """How many lines were added, where the source says: one blank line and no line both have empty text."""
    removed_count: int | None = None
    """Given only where the hunks are enough to make the new file from the old."""


class Versions(NamedTuple):
    """A whole file on each side of an edit. A side on which it does not exist is empty."""

    before: str
    after: str


class Loader(Protocol):
    """Loads a part of `Versions`, where that costs less than all."""

    def text(self, new: bool) -> str: ...

    def lines(self, new: bool) -> list[str]: ...


def opening_of(text: str) -> str:
    return "\n".join(text[:1200].split("\n", _OPENING_LINES)[:_OPENING_LINES])


@dataclass(frozen=True)
class Edit:
    path: str
    """Relative to the repository root, with forward slashes."""
    hunks: tuple[Hunk, ...] = ()
    created: bool = False
    deleted: bool = False
    renamed_from: str | None = None
    generated: bool = False
    """The repository itself marks the file as generated or vendored."""
    opaque: bool = False
    """The content cannot be seen: a binary, a very large file, a link or a submodule."""
    submodule: bool = False
    versions: Callable[[], Versions] | None = field(default=None, compare=False, repr=False)
    """Loads the whole file, where the source has it. It is slow, so look at the hunks first."""
    loader: Loader | None = field(default=None, compare=False, repr=False)

    def whole(self, *, new: bool) -> str:
        """The file after the edit or before it. `versions` must be set."""
        assert self.versions
        return self.loader.text(new) if self.loader else self.versions()[new]

    @cached_property
    def opening(self) -> str:
        """The first lines of the file after the edit, or of what was added where the file cannot be seen."""
        if self.versions is None or self.created:
            return opening_of(self.added)
        return opening_of("\n".join(self.loader.lines(True)[:_OPENING_LINES]) if self.loader else self.versions().after)

    @cached_property
    def added(self) -> str:
        return "\n".join(hunk.added for hunk in self.hunks if hunk.added)

    @cached_property
    def longest_line(self) -> int:
        """Of those that were added."""
        return max(map(len, self.added.split("\n")))

    @cached_property
    def added_lines(self) -> tuple[range, ...]:
        return tuple(range(hunk.start, hunk.start + hunk.added.count("\n") + 1) for hunk in self.hunks if hunk.added)

    @cached_property
    def removed(self) -> str:
        return "\n".join(hunk.removed for hunk in self.hunks if hunk.removed)


@dataclass(frozen=True)
class Read:
    path: str


@dataclass(frozen=True)
class Run:
    command: str
    roots: tuple[str, ...] = field(default=(), compare=False)
    """The full paths of the project's checkouts, where the source gives them. The one that the work is in is first."""
    cwd: str = field(default="", compare=False)
    """The full path of the folder that the line starts in, where the source gives that and `roots`."""
    home: str = field(default="", compare=False)
    """What `~` stands for, where that is known."""


Step = Edit | Read | Run
Load = Callable[[str], str | None]


@dataclass(frozen=True)
class Episode:
    steps: tuple[Step, ...] = ()
    commits: tuple[str, ...] = ()
    """The whole message of each commit made."""
    branch: str | None = None
    """The branch that the work ended on, or None where that cannot be seen."""
    shows_commands: bool = True
    """False for a commit: its edits are all committed and in no order, and its commands and reads are unknown."""
    tree: Load | None = field(default=None, compare=False, repr=False)
    """Loads any file as the work left it, or gives None where there is none. Only a commit in history has it."""
    listing: Callable[[], Sequence[str]] | None = field(default=None, compare=False, repr=False)
    """Gives the path of every file that the project had up to a month earlier. It comes with `tree`."""
    beside: Callable[[str], Sequence[str]] | None = field(default=None, compare=False, repr=False)
    """Gives the files in the same folder as a path, as the work left it. It comes with `tree` too."""

    @cached_property
    def edits(self) -> tuple[Edit, ...]:
        return tuple(step for step in self.steps if isinstance(step, Edit))

    @cached_property
    def new_paths(self) -> frozenset[str]:
        return frozenset(edit.path for edit in self.edits if edit.created)
