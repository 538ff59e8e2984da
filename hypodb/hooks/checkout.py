"""What only git can tell. It is slow to ask, so the hook asks only when it is about to object."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from hypodb.episodes.episode import Edit
from hypodb.hooks.location import read_bytes
from hypodb.workspace.git import Repository
from hypodb.workspace.process import ProcessError

_SHORTEST_MOVE = 3


def _paths(root: str, *arguments: str, stdin: bytes = b"") -> list[str]:
    try:
        return Repository(Path(root)).paths(*arguments, stdin=stdin, ok=(0, 1))
    except ProcessError:
        return []  # No repository, or no commit yet.


def head(root: str) -> str | None:
    return "".join(_paths(root, "rev-parse", "--quiet", "--verify", "HEAD")).strip() or None


def not_the_projects(root: str, paths: Sequence[str]) -> set[str]:
    """Those that git ignores, or that the repository marks as generated. History never scores them either."""
    ignored = Repository(Path(root)).ignored(paths)
    if b"linguist-" not in (read_bytes(root, ".gitattributes") or b""):
        return set(ignored)
    from hypodb.episodes.history import marked_generated

    return {*ignored, *filter(marked_generated(Repository(Path(root))), paths)}


def changed_since(root: str, commit: str | None) -> list[str]:
    changed = _paths(root, "diff", "-z", "--name-only", "--relative", "--end-of-options", commit or "HEAD", "--")
    return [*changed, *_untracked(root)]


def to_be_committed(root: str, added: Sequence[str], tracked_too: bool) -> list[str]:
    """What is staged, what `git add` of these paths would stage, and with `tracked_too` what `commit -a` would."""
    differing = ("diff", "-z", "--name-only", "--relative", "--diff-filter=d")
    found = _paths(root, *differing, "--cached")
    if tracked_too or added:
        found += _paths(root, *differing, "--", *(() if tracked_too else added))
    return found + (_untracked(root, *added) if added else [])


def _untracked(root: str, *pathspecs: str) -> list[str]:
    return _paths(root, "ls-files", "-z", "--others", "--exclude-standard", "--", *pathspecs)


def may_be_moved(root: str, edit: Edit, line: int | None) -> bool:
    """Most of the added block stands in one committed file, so the next edit may take it out there."""
    blocks = (hunk.added for hunk in edit.hunks if line and hunk.start <= line <= hunk.start + hunk.added.count("\n"))
    lines = {text.strip() for text in next(blocks, edit.added).split("\n") if len(text.strip()) > 3}
    if len(lines) < _SHORTEST_MOVE:
        return False
    search = ("grep", "-z", "-I", "--only-matching", "--fixed-strings", "--no-line-number", "--no-column", "-f", "-")
    found = "\0".join(_paths(root, *search, "--no-color", "HEAD", stdin="\n".join(lines).encode(errors="replace")))
    files = Counter(row.partition("\0")[0] for row in set(found.split("\n")))
    return max(files.values()) >= max(_SHORTEST_MOVE, len(lines) * 2 / 3)


def tracked(root: str) -> list[str]:
    return _paths(root, "ls-files", "-z")


def are_uncommitted(root: str, paths: Sequence[str]) -> bool:
    """False too where there is no commit to compare with."""
    return head(root) is not None and not _paths(root, "ls-tree", "-z", "--name-only", "HEAD", "--", *paths)
