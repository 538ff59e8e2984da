"""Git history as Episodes."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache, partial

from pathspec import GitIgnoreSpec

from hypodb.episodes.commits import Commit
from hypodb.episodes.contents import Contents, KnownFiles
from hypodb.episodes.diffs import Change, read_changes
from hypodb.episodes.episode import Edit, Episode
from hypodb.episodes.housekeeping import is_housekeeping, is_release
from hypodb.workspace.git import Blobs, Repository

_SUBMODULE = "160000"
_MONTH = 30 * 24 * 3600
_MARKS = ("linguist-generated", "linguist-vendored")


def read_episodes(
    repository: Repository, commits: Sequence[Commit], known: KnownFiles | None = None
) -> Iterator[tuple[Commit, Episode | None]]:
    """Each commit with its Episode, or with None where it is left out. Use an Episode before taking the next."""
    shallow = repository.shallow_commits()
    wanted = {commit.id: commit for commit in commits if commit.id not in shallow and not is_housekeeping(commit)}
    yield from ((commit, None) for commit in commits if commit.id not in wanted)
    generated, known = marked_generated(repository), known or KnownFiles()
    tip = repository.resolve("HEAD")
    with repository.blobs() as blobs:
        for sha, changes in read_changes(repository, wanted):
            commit = wanted[sha]
            edits = tuple(to_edit(change, blobs, generated(change.path), known) for change in changes)
            tree, listing = cache(partial(blobs.text_at, sha)), _listing(repository, tip, commit.time // _MONTH)
            beside = cache(partial(blobs.files_beside, sha))
            episode = Episode(edits, (commit.message,), shows_commands=False, tree=tree, listing=listing, beside=beside)
            yield commit, None if is_release(commit, edits) else episode


@lru_cache(maxsize=8)
def _listing(repository: Repository, tip: str | None, month: int) -> Callable[[], list[str]]:
    """One function for all the commits of a month, as a listing for each would cost more than scoring them."""

    def paths() -> list[str]:
        trunk = _trunk(repository, tip)
        start = next((sha for sha, time in trunk if time <= month * _MONTH), trunk[-1][0])
        return repository.paths("ls-tree", "-r", "-z", "--name-only", "--full-tree", start)

    return cache(paths)


@lru_cache(maxsize=1)
def _trunk(repository: Repository, tip: str | None) -> list[tuple[str, int]]:
    """Newest first, with the dates of writing, which a rebase keeps."""
    lines = repository.run("log", "--first-parent", "--no-show-signature", "--format=%H %at", tip or "HEAD", "--")
    return [(sha, int(time or 0)) for sha, _, time in (line.partition(" ") for line in lines.decode().splitlines())]


def to_edit(change: Change, blobs: Blobs, generated: bool, known: KnownFiles | None = None) -> Edit:
    loader = Contents(change, blobs, known or KnownFiles())
    return Edit(
        path=change.path,
        hunks=change.hunks or (),
        created=change.status == "A",
        deleted=change.status == "D",
        renamed_from=change.old_path if change.status == "R" else None,
        generated=generated,
        opaque=change.hunks is None,
        submodule=change.mode == _SUBMODULE,
        versions=None if change.hunks is None else loader.versions,
        loader=loader,
    )


def marked_generated(repository: Repository) -> Callable[[str], bool]:
    """A test for the paths that the top `.gitattributes` marks as generated or vendored."""
    try:
        lines = (repository.root / ".gitattributes").read_text(errors="replace").splitlines()
    except OSError:
        lines = []
    patterns = []
    for pattern, *attributes in (line.split() for line in lines if line.strip() and not line.startswith(("#", "!"))):
        if any(mark in attributes or f"{mark}=true" in attributes for mark in _MARKS):
            patterns.append(pattern)
        elif any(f"-{mark}" in attributes or f"{mark}=false" in attributes for mark in _MARKS):
            patterns.append(f"!{pattern}")
    try:
        return cache(GitIgnoreSpec.from_lines(patterns).match_file)
    except ValueError:
        return lambda path: False
