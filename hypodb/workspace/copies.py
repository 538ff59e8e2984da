"""Work trees of a repository that share its objects and none of its refs, remotes or hooks.

A `git worktree` would let a program in it move the user's branches, push, or plant a hook. So a copy gets a small
repository of its own for such programs to use. hypodb never reads that one: it works on the copy's files through the
user's repository, with the user's filters and ignore rules, and an index that lies outside the copy.
"""

import os
import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path

from hypodb.workspace.checkout import CACHES, remove_folder
from hypodb.workspace.git import Repository

_PLAIN = (
    *("core.sparseCheckout=false", "core.splitIndex=false", "core.fsmonitor=false", "core.untrackedCache=false"),
    *("core.ignoreStat=false", "core.trustctime=true", "submodule.recurse=false", f"core.hooksPath={os.devnull}"),
    "core.safecrlf=false",
)
_SETTINGS = """\
[core]
\trepositoryformatversion = {version}
\thooksPath = .git/hooks
{extensions}[user]
\tname = hypodb
\temail = hypodb@localhost
[commit]
\tgpgsign = false
[gc]
\tauto = 0
[url "/dev/null/pushing-is-off/"]
\tpushInsteadOf =
"""


class Copy:
    def __init__(self, source: Repository, folder: Path, links: Sequence[str] = ()) -> None:
        """`folder` is the copy's alone. `links` are paths that lead to the same path in the user's checkout."""
        self.root = folder / source.root.name
        self.commit = ""
        self._source, self._index, self._links = source, folder / "index", links
        self._git_folder, self._common = source.git_folder(), source.git_folder(common=True)
        self._tags = source.run("for-each-ref", "--format=%(objectname) %(refname)", "refs/tags")
        self._lasting = set(links)
        # A script that runs in the checkout, where it was written with LF, would not run here with CRLF.
        converts = source.run("config", "--type=bool-or-str", "core.autocrlf", ok=(0, 1)).strip() == b"true"
        self._settings = (*_PLAIN, *(["core.autocrlf=input"] if converts else []))
        self.root.mkdir(parents=True)

    def move(self, commit: str) -> None:
        """Make the copy hold that commit, its links and what `settle` kept, and nothing else."""
        self.root.mkdir(exist_ok=True)
        self._git("read-tree", "--reset", "-u", commit)
        for path in self._untracked():
            if path not in self._lasting and not any(one.startswith(f"{path}/") for one in self._lasting):
                _remove(self.root / path)
        for path in self._links:
            if not (link := self.root / path).is_symlink():
                _remove(link)
                link.parent.mkdir(parents=True, exist_ok=True)
                link.symlink_to(self._source.root / path)
        self.commit = commit
        self._make_repository()

    def settle(self) -> None:
        """Let what is now here and untracked, such as installed dependencies, outlast every move."""
        # Python takes a file of the same size, written in the same second, for the one that it has compiled.
        self._lasting.update(path for path in self._untracked() if not path.endswith("__pycache__"))
        self.move(self.commit)

    def put_back(self, paths: Iterable[str], commit: str) -> None:
        """Give these paths their content in another commit, until the next move."""
        self._git("checkout", "--quiet", commit, "--", *(f":(literal){path}" for path in paths))

    def changed(self) -> list[str]:
        """Paths that differ from the commit, ignored files aside. A repository inside the copy ends in a slash."""
        caches = [f"--exclude={pattern}" for pattern in CACHES]
        paths = self._paths("ls-files", "-z", "--modified", "--deleted", "--others", "--exclude-standard", *caches)
        return sorted({path for path in paths if self._lasting.isdisjoint(_with_parents(path.rstrip("/")))})

    def tree_with(self, paths: Iterable[str]) -> str:
        """The commit's tree with exactly these paths as they are now."""
        draft = self._index.with_name("draft")
        shutil.copy2(self._index, draft)
        listing = b"".join(os.fsencode(path) + b"\0" for path in paths)
        self._git("update-index", "--add", "--remove", "--replace", "-z", "--stdin", stdin=listing, index=draft)
        return self._git("write-tree", index=draft).decode().strip()

    def _untracked(self) -> list[str]:
        return [path.rstrip("/") for path in self._paths("ls-files", "-z", "--others", "--directory")]

    def _paths(self, *arguments: str) -> list[str]:
        return [os.fsdecode(path) for path in self._git(*arguments).split(b"\0") if path]

    def _git(self, *arguments: str, stdin: bytes = b"", index: Path | None = None) -> bytes:
        env = {
            "GIT_DIR": str(self._git_folder),
            "GIT_WORK_TREE": str(self.root),
            "GIT_INDEX_FILE": str(index or self._index),
        }
        settings = (word for setting in self._settings for word in ("-c", setting))
        return Repository(self.root).run(*settings, *arguments, stdin=stdin, env=env)

    def _make_repository(self) -> None:
        git, sha256 = self.root / ".git", len(self.commit) == 64
        _remove(git)
        for folder in ("refs/heads", "objects/info", "info"):
            (git / folder).mkdir(parents=True)
        extensions = "[extensions]\n\tobjectformat = sha256\n" if sha256 else ""
        (git / "config").write_text(_SETTINGS.format(version=int(sha256), extensions=extensions))
        (git / "HEAD").write_text("ref: refs/heads/attempt\n")
        (git / "refs/heads/attempt").write_text(f"{self.commit}\n")
        (git / "packed-refs").write_bytes(self._tags)
        (git / "objects/info/alternates").write_bytes(os.fsencode(self._common / "objects") + b"\n")
        ignored = [*CACHES, *(f"/{path}" for path in self._lasting)]
        (git / "info/exclude").write_bytes(os.fsencode("\n".join(ignored)))
        shutil.copy2(self._index, git / "index")
        if (self._common / "shallow").exists():
            shutil.copy(self._common / "shallow", git)


def _with_parents(path: str) -> list[str]:
    parts = path.split("/")
    return ["/".join(parts[:size]) for size in range(1, len(parts) + 1)]


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        remove_folder(path)
    else:
        path.unlink(missing_ok=True)
