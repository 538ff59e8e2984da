"""The commits of a repository, without their content."""

from dataclasses import dataclass

from hypodb.workspace.git import Repository

_FIELDS = ("%H", "%P", "%at", "%aN", "%aE", "%B")


@dataclass(frozen=True, slots=True)
class Commit:
    id: str
    parents: tuple[str, ...]
    time: int
    """When it was written, in seconds since 1970."""
    author: str
    email: str
    message: str

    @property
    def subject(self) -> str:
        return self.message.partition("\n")[0]


def read_commits(repository: Repository, tip: str) -> list[Commit]:
    """Every commit that `tip` holds, oldest first and never before its parents."""
    options = ("-z", "--date-order", "--reverse", "--no-show-signature", "--no-notes", "--encoding=UTF-8")
    output = repository.run("log", *options, "--format=" + "%x00".join(_FIELDS), tip, "--")
    fields = output.decode(errors="replace").split("\0")
    rows = zip(*[iter(fields)] * len(_FIELDS), strict=False)
    return [
        Commit(sha, tuple(parents.split()), int(time or 0), author, email, message.strip())
        for sha, parents, time, author, email, message in rows
    ]
