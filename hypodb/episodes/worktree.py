"""What an agent did in a workspace, as an Episode."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from hypodb.episodes.diffs import read_staged
from hypodb.episodes.episode import Edit, Episode, Run, Step
from hypodb.episodes.history import marked_generated, to_edit
from hypodb.workspace.git import Repository


class Snapshot:
    """A workspace as the agent found it. It keeps an index of its own, so the agent's staging makes no difference."""

    def __init__(self, repository: Repository, touched: bool) -> None:
        """`touched` says that something has run in the workspace since it was checked out."""
        self._repository = repository
        index = repository.root.parent / "index"
        shutil.copy2(repository.root / ".git/index", index)
        self._env = {"GIT_INDEX_FILE": str(index)}
        self.commit = repository.resolve("HEAD") or "HEAD"
        self._tree = self.commit
        if touched:
            self._stage()
            self._tree = repository.run("write-tree", env=self._env).decode().strip()

    @contextmanager
    def episode(self, reported: Sequence[Step]) -> Iterator[tuple[Episode, bool]]:
        """The Episode, and whether anything changed at all. Whole files can be loaded only inside the block."""
        repository = self._repository
        self._stage()
        changes = read_staged(repository, self._tree, self._env)
        log = ("log", "-z", "--reverse", "--no-show-signature", "--format=%B", "--branches", "--ignore-missing", "HEAD")
        messages = repository.run(*log, f"^{self.commit}", "--").decode(errors="replace").split("\0")[:-1]
        branch = (
            repository.run("symbolic-ref", "--quiet", "--short", "HEAD", ok=(0, 1)).decode(errors="replace").strip()
        )
        generated = marked_generated(repository)
        with repository.blobs() as blobs:
            edits = [to_edit(change, blobs, generated(change.path)) for change in changes]
            commits = tuple(message.strip() for message in messages)
            roots = (str(repository.root.resolve()),)
            steps = [replace(step, roots=roots) if isinstance(step, Run) else step for step in reported]
            yield Episode(merge_steps(steps, edits), commits, branch or None), bool(edits or commits)

    def _stage(self) -> None:
        self._repository.run("add", "--all", "--ignore-errors", env=self._env, ok=(0, 1))


def merge_steps(reported: Sequence[Step], edits: Sequence[Edit]) -> tuple[Step, ...]:
    """The agent's report gives the order and the diff gives the content.

    A file's net change stands at its last reported edit. One that no edit was reported for was made before any command.
    """
    net = {edit.path: edit for edit in edits}
    last = {step.path: at for at, step in enumerate(reported) if isinstance(step, Edit)}
    steps: list[Step] = [edit for edit in edits if edit.path not in last]
    for at, step in enumerate(reported):
        if not isinstance(step, Edit):
            steps.append(step)
        elif step.path in net and last[step.path] == at:
            steps.append(net[step.path])
        else:
            steps.append(replace(step, hunks=(), created=False, deleted=False))
    return tuple(steps)
