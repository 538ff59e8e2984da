"""A git repository, read through commands whose output the user's settings cannot change."""

import os
import re
import subprocess
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Self

from hypodb.errors import HypodbError
from hypodb.workspace import process

# A partial clone would otherwise be free to stop and ask for a password.
_ENVIRONMENT = {"LC_ALL": "C", "GIT_TERMINAL_PROMPT": "0", "GIT_OPTIONAL_LOCKS": "0"}
# Left alone, git maps a whole pack and keeps 96 MB of unpacked objects, in each process that reads history.
_LITTLE_MAPPED = ("-c", "core.packedGitWindowSize=1m", "-c", "core.packedGitLimit=8m")


def frugal(cached_megabytes: int) -> tuple[str, ...]:
    """Options that bound git's memory, whatever the size of the repository."""
    return (*_LITTLE_MAPPED, "-c", f"core.deltaBaseCacheLimit={cached_megabytes}m")


@dataclass(frozen=True)
class Repository:
    root: Path

    @classmethod
    def containing(cls, folder: Path) -> Self | None:
        try:
            top = cls(folder).run("rev-parse", "--show-toplevel")
        except process.ProcessError as error:
            if "not a git repository" in error.output:
                return None
            if "work tree" in error.output:
                raise HypodbError(f"{folder} is not in a checkout", "Run hypodb in a clone with files.") from error
            raise
        return cls(Path(os.fsdecode(top.removesuffix(b"\n"))))

    def stream(
        self, *arguments: str, stdin: bytes = b"", env: Mapping[str, str] | None = None, ok: Sequence[int] = (0,)
    ) -> AbstractContextManager[IO[bytes]]:
        return process.stream(["git", *arguments], self.root, stdin=stdin, env=_ENVIRONMENT | dict(env or {}), ok=ok)

    def run(
        self, *arguments: str, stdin: bytes = b"", env: Mapping[str, str] | None = None, ok: Sequence[int] = (0,)
    ) -> bytes:
        with self.stream(*arguments, stdin=stdin, env=env, ok=ok) as output:
            return output.read()

    def paths(self, *arguments: str, stdin: bytes = b"", ok: Sequence[int] = (0,)) -> list[str]:
        """The NUL-separated output of a command that was given `-z`."""
        return [os.fsdecode(path) for path in self.run(*arguments, stdin=stdin, ok=ok).split(b"\0") if path]

    def ignored(self, paths: Iterable[str]) -> list[str]:
        """Those of the paths that git ignores."""
        names = list(paths)
        # Git reads a leading colon as magic.
        listing = b"".join(b"./" + os.fsencode(name) + b"\0" for name in names)
        try:
            found = self.paths("check-ignore", "-z", "--stdin", stdin=listing, ok=(0, 1)) if names else []
        except process.ProcessError:
            # It gives up at a path in a submodule or behind a link, and the rest must still be asked about.
            return [path for name in names for path in self.ignored([name])] if names[1:] else []
        return [path.removeprefix("./") for path in found]

    def resolve(self, revision: str) -> str | None:
        """The commit that a name stands for, if there is one."""
        found = self.run("rev-parse", "--quiet", "--verify", "--end-of-options", f"{revision}^{{commit}}", ok=(0, 1))
        return found.decode().strip() or None

    def git_folder(self, *, common: bool = False) -> Path:
        """This checkout's, or the one that all worktrees of the repository share."""
        found = self.run("rev-parse", "--git-common-dir" if common else "--git-dir")
        return self.root / os.fsdecode(found.removesuffix(b"\n"))

    def branch(self) -> str | None:
        """The branch that is checked out."""
        name = self.run("symbolic-ref", "--quiet", "HEAD", ok=(0, 1))
        return os.fsdecode(name.strip()).removeprefix("refs/heads/") or None

    def shallow_commits(self) -> frozenset[str]:
        """Commits whose parents a shallow clone lacks. Their diffs would show the whole tree as new."""
        listing = self.git_folder(common=True) / "shallow"
        return frozenset(listing.read_text().split()) if listing.exists() else frozenset()

    def first_commit(self) -> str | None:
        if self.resolve("HEAD") is None or self.shallow_commits():
            return None
        return self.run("rev-list", "--max-parents=0", "--first-parent", "HEAD", "--").decode().strip()

    @contextmanager
    def blobs(self) -> Iterator["Blobs"]:
        command = ["git", *frugal(8), "cat-file", "--batch"]
        with process.start(command, self.root, stdin=subprocess.PIPE, env=_ENVIRONMENT) as batch:
            yield Blobs(batch)


class Blobs:
    """File contents by object id, all through one process."""

    def __init__(self, batch: subprocess.Popen[bytes]) -> None:
        assert batch.stdin and batch.stdout
        self._requests, self._answers = batch.stdin, batch.stdout

    def read(self, blob: str) -> bytes:
        """The content, or nothing for the all-zero id that stands for no file."""
        if not blob.strip("0"):
            return b""
        if (content := self._ask(blob)) is None:
            raise HypodbError(f"Git cannot read object {blob[:12]}", "Check the clone with `git fsck`, or clone again.")
        return content

    def text_at(self, commit: str, path: str) -> str | None:
        """None where the commit holds no such file."""
        content = self._ask(f"{commit}:{path}") if path.isprintable() else None
        return None if content is None else content.decode(errors="replace")

    def files_beside(self, commit: str, path: str) -> list[str]:
        """The plain files that a commit holds in the folder of `path`."""
        folder, slash, _ = path.rpartition("/")
        tree = self._ask(f"{commit}:{folder}") if folder.isprintable() else None
        # An entry is a mode, a name and an id in binary.
        entries = re.findall(rb"(?s)(\d+) ([^\0]+)\0.{%d}" % (len(commit) // 2), tree or b"")
        return [folder + slash + name.decode(errors="replace") for mode, name in entries if mode.startswith(b"100")]

    def _ask(self, name: str) -> bytes | None:
        self._requests.write(name.encode() + b"\n")
        self._requests.flush()
        header = self._answers.readline().split()
        # Git repeats a name that it cannot find, and that may hold spaces.
        return self._answers.read(int(header[2]) + 1)[:-1] if len(header) == 3 and header[2].isdigit() else None
