"""The commits of a repository, without their content."""

import re
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

from hypodb.workspace.git import Repository

_FIELDS = ("%H", "%P", "%at", "%aN", "%aE", "%B")
_LONGEST_BRANCH = 20
"""A longer one, or one with several authors, is a line of development, and not one piece of work."""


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


def merged_branches(commits: Sequence[Commit]) -> dict[str, str]:
    """The commits that came by a merge, each with the tip of its branch. One that was squashed stands alone."""
    unplaced = {commit.id: commit for commit in commits}
    tips = deque(commit.id for commit in commits[-1:])
    branches: dict[str, str] = {}
    while tips:
        at = tip = tips.popleft()
        line: list[Commit] = []
        while commit := unplaced.pop(at, None):
            line.append(commit)
            at = commit.parents[0] if commit.parents else ""
        # The older merge first, as a later branch may have grown from its commits.
        tips.extend(parent for commit in reversed(line) for parent in commit.parents[1:])
        if tip != commits[-1].id and len(line) <= _LONGEST_BRANCH and len({commit.author for commit in line}) == 1:
            branches |= {commit.id: tip for commit in line if not re.search(r"\(#\d+\)$", commit.subject)}
    return branches
