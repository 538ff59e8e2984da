"""Disposable repositories that hold one tree and nothing of where it came from."""

import os
import shutil
import stat
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from hypodb.errors import HypodbError
from hypodb.workspace.git import Repository
from hypodb.workspace.spares import Pristine, take_spare

_IDENTITY = ("Developer", "developer@example.invalid")
_INHERITED = (
    "CLAUDE.md",
    "CLAUDE.local.md",
    ".claude/CLAUDE.md",
    ".claude/rules",
    "AGENTS.md",
    "GEMINI.md",
    ".git/HEAD",
)
CACHES = (
    "__pycache__/",
    "*.pyc",
    ".pytest_cache/",
    ".mypy_cache/",
    ".ruff_cache/",
    "node_modules",
    ".venv",
    "*.egg-info/",
)
_SETTINGS = """\
[user]
\tname = {name}
\temail = {email}
[commit]
\tgpgsign = false
[core]
\thooksPath = .git/hooks
\tautocrlf = false
\tfsmonitor = false
[gc]
\tauto = 0
[remote "origin"]
\turl = ../origin.git
\tfetch = +refs/heads/*:refs/remotes/origin/*
[branch "{branch}"]
\tremote = origin
\tmerge = refs/heads/{branch}
"""


class File(NamedTuple):
    data: bytes
    link: bool = False


@dataclass(frozen=True)
class Base:
    """A tree, and a folder with one pack that holds exactly its objects."""

    tree: str
    pack: Path
    object_format: str = "sha1"


def scratch_root(project_root: Path) -> Path:
    """A temporary folder above which no client finds instructions, so outside the checkout and the home folder."""
    for candidate in (tempfile.gettempdir(), "/tmp", "/var/tmp", "/dev/shm"):
        folder = Path(candidate).resolve()
        above = (folder, *folder.parents)
        inside = project_root in above or (Path.home().resolve() in above and Path.home() != Path("/"))
        if (
            os.access(folder, os.W_OK)
            and not inside
            and not any(os.path.lexists(one / name) for one in above for name in _INHERITED)
        ):
            return folder
    cause = "Every temporary folder lies inside your home, a repository or a folder with instruction files"
    raise HypodbError(cause, "Set TMPDIR to one that does not.")


@contextmanager
def scratch_folder(root: Path) -> Iterator[Path]:
    """It lies in a folder that cannot be listed, so that a search from one workspace does not run into another."""
    cover = Path(tempfile.mkdtemp(prefix="work-", dir=root))
    try:
        folder = Path(tempfile.mkdtemp(prefix="", dir=cover))
        cover.chmod(stat.S_IXUSR)
        yield folder
    finally:
        cover.chmod(stat.S_IRWXU)
        remove_folder(cover)


def remove_folder(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    if folder.exists():  # Some build tools leave folders that they have made read-only.
        for parent, folders, _ in os.walk(folder):
            for path in (Path(parent, name) for name in folders):
                if not path.is_symlink():
                    path.chmod(stat.S_IRWXU)
        shutil.rmtree(folder, ignore_errors=True)


def make_base(
    source: Repository,
    folder: Path,
    commit: str,
    omit: Callable[[str], bool],
    overlay: tuple[str, Sequence[str]] | None = None,
) -> Base:
    """Pack a commit's tree, less the omitted paths and with some from another commit. The source is only read."""
    entries = _entries(source, commit)
    if overlay:
        entries |= {path: entry for path, entry in _entries(source, overlay[0]).items() if path in overlay[1]}
    objects, pack = folder / "objects", folder / "pack"
    objects.mkdir(parents=True)
    pack.mkdir()
    theirs = source.git_folder(common=True) / "objects"
    (objects / "info").mkdir()
    (objects / "info/alternates").write_bytes(os.fsencode(theirs) + b"\n")
    env = {"GIT_INDEX_FILE": str(folder / "index"), "GIT_OBJECT_DIRECTORY": str(objects)}
    listing = b"".join(entry + b"\0" for path, entry in entries.items() if not omit(path))
    source.run("-c", "core.splitIndex=false", "update-index", "-z", "--index-info", stdin=listing, env=env)
    tree = source.run("write-tree", env=env).decode().strip()
    source.run(
        "pack-objects", "--revs", "--quiet", "--window=0", str(pack / "pack"), stdin=f"{tree}\n".encode(), env=env
    )
    shutil.rmtree(objects)
    (folder / "index").unlink(missing_ok=True)
    return Base(tree, pack, "sha1" if len(tree) == 40 else "sha256")


def _entries(source: Repository, commit: str) -> dict[str, bytes]:
    listing = source.run("ls-tree", "-r", "-z", "--full-tree", commit).split(b"\0")
    return {os.fsdecode(entry.partition(b"\t")[2]): entry for entry in listing if entry}


@contextmanager
def fresh_checkout(
    root: Path, base: Base | None, files: Mapping[str, File], branch: str = "main"
) -> Iterator[Repository]:
    """A repository with one neutral commit of the base and the files, and a bare `origin` beside it."""
    with scratch_folder(root) as folder:
        repository = Repository(folder / "project")
        index = take_spare(base.pack.parent, repository.root) if base else None
        repository.root.mkdir(exist_ok=True)
        repository.run("init", "--quiet", "--template=", f"--object-format={base.object_format if base else 'sha1'}")
        git = repository.root / ".git"
        with (git / "config").open("a") as config:
            config.write(_SETTINGS.format(name=_IDENTITY[0], email=_IDENTITY[1], branch=branch))
        (git / "HEAD").write_text(f"ref: refs/heads/{branch}\n")
        (git / "info").mkdir()
        (git / "info/exclude").write_text("".join(f"{pattern}\n" for pattern in CACHES))
        for packed in base.pack.iterdir() if base else ():
            _share(packed, git / "objects/pack" / packed.name)
        # Through git, and not by writing files: a link in the tree could lead a write out of the workspace.
        repository.run("fast-import", "--quiet", "--date-format=now", stdin=_first_commit(base, files, branch))
        repository.run("clone", "--quiet", "--bare", "--template=", ".", "../origin.git")
        if index:
            (git / "index").write_bytes(index)
        repository.run("read-tree", "--reset", "-u", "HEAD", env={"GIT_LFS_SKIP_SMUDGE": "1"})
        pristine = Pristine(repository, files)
        yield repository
        if base:
            pristine.give_back(base.pack.parent)


def _share(source: Path, target: Path) -> None:
    try:
        target.hardlink_to(source)
    except OSError:
        shutil.copyfile(source, target)


def _first_commit(base: Base | None, files: Mapping[str, File], branch: str) -> bytes:
    message = "Initial commit\n"
    committer = f"committer {_IDENTITY[0]} <{_IDENTITY[1]}> now"
    lines = [f"commit refs/heads/{branch}\n{committer}\ndata {len(message)}\n{message}".encode()]
    if base:
        lines.append(f'M 040000 {base.tree} ""\n'.encode())
    for path, (data, link) in files.items():
        quoted = "".join(f"\\{byte:03o}" for byte in os.fsencode(path))
        lines.append(
            f'M {"120000" if link else "100644"} inline "{quoted}"\ndata {len(data)}\n'.encode() + data + b"\n"
        )
    return b"".join([*lines, f"\nreset refs/remotes/origin/{branch}\nfrom refs/heads/{branch}\n".encode()])
