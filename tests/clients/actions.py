"""What a script sees of a request, and what it can make the model do."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Request:
    text: str
    """All that the model is told, instruction files and prompt included. Its own calls and their results are not."""
    results: list = field(repr=False)
    """The text of each tool result so far."""
    model: str
    key: str
    """The API key or token that came with it."""
    body: dict = field(repr=False)


@dataclass(frozen=True)
class Shell:
    command: str


@dataclass(frozen=True)
class Write:
    """Create a file."""

    path: str
    content: str


@dataclass(frozen=True)
class Replace:
    """Replace whole lines, given without the last newline. Claude Code wants a Look at the file first."""

    path: str
    old: str
    new: str


@dataclass(frozen=True)
class Look:
    """Read a file."""

    path: str


@dataclass(frozen=True)
class Call:
    """Any tool, by the client's own name for it."""

    name: str
    arguments: dict | str
    namespace: str | None = None


@dataclass(frozen=True)
class Say:
    """End the turn with a message."""

    text: str


@dataclass(frozen=True)
class Fail:
    """Answer with an HTTP error."""

    status: int
    message: str = "refused by the mock"
