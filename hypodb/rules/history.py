"""When the instruction files held each rule."""

import posixpath
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from hypodb.episodes.commits import Commit
from hypodb.episodes.diffs import Change, read_changed_files
from hypodb.rules.catalog import PROSE_SUFFIXES, Scope, collect, import_targets
from hypodb.rules.dedupe import statement_key
from hypodb.rules.discovery import folder_scope, is_instruction_file, load_order
from hypodb.rules.miner import mine_bytes
from hypodb.rules.rule import Mined, Rule
from hypodb.store.records import Hypothesis
from hypodb.workspace.git import Blobs, Repository

_LINK = "120000"
Marks = frozenset[Hashable]
"""What a rule is recognised by: its check, so that a rewording is followed, and its words within its scope."""


@dataclass(frozen=True, eq=False)
class Eras:
    """The commits on each side of a rule's birth, nearest first. The birth commit is on neither."""

    birth: Commit
    before: list[Commit]
    after: list[Commit]


def marks_of_rules(rules: Iterable[Rule]) -> Marks:
    return frozenset(
        mark for rule in rules for mark in (rule.check, (statement_key(rule.statement), rule.scope)) if mark
    )


def marks_of(hypothesis: Hypothesis) -> Marks:
    words = {(statement_key(source.text), source.scope) for source in hypothesis.sources if source.text}
    key = statement_key(hypothesis.statement)
    if all(known != key for known, _ in words):
        words = {(key, ())}  # The statement was edited or entered by hand, so the files' wording is another claim.
    # A mutation shares its parent's check, and is born only when its own words enter a file.
    return frozenset(filter(None, (None if hypothesis.parent else hypothesis.claim.check, *words)))


class Timeline:
    def __init__(self, commits: Sequence[Commit], held: Mapping[str, Marks]) -> None:
        """`held` is what each commit's instruction files hold."""
        self.commits = commits
        # Equal sets become one object, so that looking one up compares nothing.
        self._states = {state: state for state in set(held.values())}
        self._held = {commit: self._states[state] for commit, state in held.items()}
        self._eras = cache(self._eras_of)

    def eras(self, marks: Marks) -> Eras | None:
        """Rules that came and went together get the same object."""
        return self._eras(frozenset(state for state in self._states if not marks.isdisjoint(state)))

    def _eras_of(self, states: frozenset[Marks]) -> Eras | None:
        """A commit on a branch that lacked the rule, or made while it was taken out, is on neither side."""
        holding = {commit.id for commit in self.commits if self._held[commit.id] in states}
        born = next((at for at, commit in enumerate(self.commits) if commit.id in holding), None)
        if born is None:
            return None
        later = self.commits[born + 1 :]
        after = [commit for commit in later if commit.id in holding and holding.issuperset(commit.parents[:1] or [""])]
        return Eras(self.commits[born], list(reversed(self.commits[:born])), after)


def read_timeline(repository: Repository, commits: Sequence[Commit], named: Collection[str] = ()) -> Timeline:
    """Replay every change to an instruction file. `named` are further files that count as such."""
    pathspecs = [*(f"*{suffix}" for suffix in PROSE_SUFFIXES), *(f":(literal){path}" for path in named)]
    requests = ((commit.id, commit.parents[0] if commit.parents else None) for commit in commits)
    changes = dict(read_changed_files(repository, requests, pathspecs))
    is_entry = cache(lambda path: path in named or is_instruction_file(path))
    with repository.blobs() as blobs:
        versions = _Versions(blobs)
        relevant = _relevant_paths([change for some in changes.values() for change in some], is_entry, versions)
        trees: dict[str, _CommitTree] = {}
        empty = _CommitTree({}, versions, is_entry)
        for commit in commits:
            parent = trees.get(commit.parents[0], empty) if commit.parents else empty
            trees[commit.id] = parent.after(
                [change for change in changes.get(commit.id, ()) if change.path in relevant]
            )
    return Timeline(commits, {commit: tree.marks for commit, tree in trees.items()})


class _Versions:
    """Each version of a file is read and mined once."""

    def __init__(self, blobs: Blobs) -> None:
        self.mine: Callable[[str, str, Scope], Mined] = cache(
            lambda blob, path, scope: mine_bytes(blobs.read(blob), path, scope)
        )
        self.target: Callable[[Change], str] = cache(
            lambda link: posixpath.normpath(
                posixpath.join(posixpath.dirname(link.path), blobs.read(link.blob).decode(errors="replace"))
            )
        )
        self.marks: Callable[[str, str, Scope], Marks] = cache(
            lambda *version: marks_of_rules(self.mine(*version).rules)
        )


def _relevant_paths(changes: Sequence[Change], is_entry: Callable[[str], bool], versions: _Versions) -> set[str]:
    """The paths that were ever an instruction file, or that one ever imported or linked to."""
    by_path: dict[str, list[Change]] = {}
    for change in changes:
        if change.status != "D" and change.mode.startswith(("100", _LINK)):
            by_path.setdefault(change.path, []).append(change)
    relevant = set(filter(is_entry, by_path))
    waiting = list(relevant)
    while waiting:
        for change in by_path.get(waiting.pop(), ()):
            if change.mode == _LINK:
                targets = {versions.target(change)}
            else:
                targets = set(
                    import_targets(change.path, versions.mine(change.blob, change.path, folder_scope(change.path)))
                )
            waiting += targets - relevant
            relevant |= targets
    return relevant


class _CommitTree:
    def __init__(self, files: Mapping[str, Change], versions: _Versions, is_entry: Callable[[str], bool]) -> None:
        self._files, self._versions, self._is_entry = files, versions, is_entry
        found = collect(sorted(filter(is_entry, files), key=load_order), self)
        self.marks: Marks = frozenset().union(
            *(versions.marks(files[file.path].blob, file.path, file.scope) for file in found)
        )

    def after(self, changes: Sequence[Change]) -> "_CommitTree":
        if not changes:
            return self
        files = {**self._files, **{change.path: change for change in changes}}
        kept = {
            path: file for path, file in files.items() if file.status != "D" and file.mode.startswith(("100", _LINK))
        }
        return _CommitTree(kept, self._versions, self._is_entry)

    def resolve(self, path: str) -> str | None:
        for _ in range(8):
            file = self._files.get(path)
            if file is None or file.mode != _LINK:
                return file and path
            path = self._versions.target(file)
        return None

    def mine(self, path: str, scope: Scope) -> Mined:
        return self._versions.mine(self._files[path].blob, path, scope)
