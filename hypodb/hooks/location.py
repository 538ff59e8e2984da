"""Finding the project and its branch from the files alone. Starting git would cost a hook as much as all the rest."""

# ruff: noqa: PTH110, PTH113, PTH118, PTH120, PTH123
# pathlib is slow to import.

import os

HOOKS = ".hypodb/hooks.json"


def nearest(folder: str, name: str) -> str | None:
    """The folder, or the first above it, that holds the name."""
    while not os.path.exists(os.path.join(folder, name)):
        if folder == (folder := os.path.dirname(folder)):
            return None
    return folder


def read_bytes(*parts: str) -> bytes | None:
    """Nothing where there is no such file. A pipe or a device, which could hang the reader, is no file."""
    path = os.path.join(*parts)
    if not os.path.isfile(path):
        return None
    with open(path, "rb") as file:
        return file.read()


def git_folder(folder: str) -> str | None:
    """Git's own folder for the checkout that holds `folder`. In a worktree, `.git` is a file that names it."""
    if (top := nearest(folder, ".git")) is None:
        return None
    pointer = read_bytes(top, ".git")
    return os.path.join(top, os.fsdecode(pointer).removeprefix("gitdir:").strip() if pointer else ".git")


def branch_at(folder: str) -> str | None:
    git = git_folder(folder)
    head = os.fsdecode((git and read_bytes(git, "HEAD")) or b"").strip()
    # A repository that keeps its references in a reftable has this placeholder in HEAD.
    named = head.startswith("ref: refs/heads/") and not head.endswith("/.invalid")
    return head.removeprefix("ref: refs/heads/") if named else None


def state_folder(root: str) -> str:
    """For what belongs to one checkout, and must be neither committed nor cloned."""
    git = git_folder(root)
    return os.path.join(git, "hypodb") if git else os.path.join(root, ".hypodb", "state")


def relative(path: str, folder: str, root: str) -> str | None:
    """A path, as given in `folder`, from the root. None if it lies outside the project or in git's own folder."""
    parent, name = os.path.split(os.path.normpath(os.path.join(folder, path)))
    whole = os.path.join(os.path.realpath(parent), name)
    if whole == root:
        return "."
    inside = whole.removeprefix(os.path.join(root, "")).replace(os.sep, "/")
    return inside if whole.startswith(os.path.join(root, "")) and inside.partition("/")[0] != ".git" else None
