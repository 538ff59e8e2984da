"""Scoring a range of commits as a reviewer sees it: each message, and the change that they make together."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from hypodb.artifacts.ladder import is_preference
from hypodb.checks import kinds
from hypodb.checks.kinds import Check, parts
from hypodb.checks.scoring import Score, score
from hypodb.checks.traits import commit_can_show
from hypodb.episodes.commits import read_commits
from hypodb.episodes.diffs import read_changes
from hypodb.episodes.episode import Edit, Episode
from hypodb.episodes.history import marked_generated, read_episodes, to_edit
from hypodb.errors import HypodbError
from hypodb.hooks.enforced import Enforced, load
from hypodb.hooks.location import HOOKS, read_bytes
from hypodb.rules.seeding import plan_seeding, survey
from hypodb.store.records import Presence
from hypodb.text import redact, shorten
from hypodb.workspace.git import Repository
from hypodb.workspace.project import Project

_TRUNKS = ("origin/HEAD", "origin/main", "origin/master", "main", "master")
_DEEPEN = "`git fetch --unshallow`, or `fetch-depth: 0` in GitHub Actions"


class Violation(NamedTuple):
    rule: Enforced
    commit: str
    receipt: str
    path: str | None
    line: int | None


@dataclass
class Scoring:
    commits: int = 0
    """Those that were scored, which merges, reverts, releases and bots' commits are not."""
    violations: list[Violation] = field(default_factory=list)


def graduated_rules(project: Project) -> list[Enforced] | None:
    """None where no rule has graduated to a hook. Unlike a hook, this must not pass over a file that is damaged."""
    if (data := read_bytes(str(project.root), HOOKS)) is None:
        return None
    rules, faults = load(data)
    if faults:
        raise faults[0]
    return rules


def written_rules(project: Project) -> list[Enforced]:
    """The project's own rules that have a check, as seeding would find them."""
    found = survey(replace(project, config=replace(project.config, outside_files=False)), ())
    return [
        Enforced(claim.statement, check, mode, source=sources[0].path)
        for claim, presence, sources in plan_seeding(found, ()).new
        if (check := claim.general_check)
        and presence is Presence.IN_FILE
        and not all(source.on_demand for source in sources)
        for mode in ["advise" if is_preference(claim.statement, claim.safety) else "block"]
    ]


def resolve_range(repository: Repository, given: str | None) -> tuple[str, str]:
    """The commit that the work forked from, and its tip."""
    if given is None and (given := next(filter(repository.resolve, _TRUNKS), None)) is None:
        raise HypodbError("There is no main branch to compare with", "Give a range, such as origin/trunk..HEAD.")
    start, _, end = given.replace("...", "..").partition("..")
    base, tip = (_commit(repository, name or "HEAD") for name in (start, end))
    fork = repository.run("merge-base", base, tip, ok=(0, 1)).decode().strip()
    inside = repository.run("rev-list", f"{base}..{tip}", "--").decode().split()
    if not fork or not repository.shallow_commits().isdisjoint(inside):
        raise HypodbError(f"This clone does not show where {shorten(given, 80)} begins", f"Deepen it with {_DEEPEN}.")
    return fork, tip


def _commit(repository: Repository, name: str) -> str:
    if found := repository.resolve(name):
        return found
    remedy = f"The clone is shallow: deepen it with {_DEEPEN}." if repository.shallow_commits() else "Fetch it first."
    raise HypodbError(f"There is no commit {shorten(name, 80)} in this clone", remedy)


def score_range(repository: Repository, base: str, tip: str, rules: Sequence[Enforced]) -> Scoring:
    checks = [(rule, part) for rule in rules for part in parts(rule.check) if commit_can_show(part)]
    generated, found = marked_generated(repository), Scoring()
    last_change: dict[str, str] = {}
    with repository.blobs() as blobs:
        changes = [change for _, listed in read_changes(repository, [f"{tip} {base}"]) for change in listed]
        net = [to_edit(change, blobs, generated(change.path)) for change in changes] if base != tip else []
        for commit, episode in read_episodes(repository, read_commits(repository, f"{base}..{tip}")):
            if episode:
                # With its tree, a commit is excused for what its project accepted, and this work is yet to be.
                episode = replace(episode, tree=None, listing=None, beside=None)
                found.commits += 1
                last_change |= dict.fromkeys((edit.path for edit in episode.edits), commit.id)
                scored = ((rule, one) for rule, part in checks for one in _in_commit(part, episode, net))
                found.violations += (_violation(rule, commit.id, one, episode) for rule, one in scored)
        # What only a bot or a revert changed is nobody's work.
        whole = Episode(tuple(edit for edit in net if edit.path in last_change), shows_commands=False)
        on_whole = [(rule, part) for rule, part in checks if not _is_per_commit(part)]
        scored = ((rule, one) for rule, part in on_whole for one in _file_by_file(part, whole))
        found.violations += (_violation(rule, last_change.get(one.path or "", tip), one, whole) for rule, one in scored)
    # Several commits may show one fault, and the last of them stands for it.
    found.violations = list({(one.rule, one.path or one.commit, one.line): one for one in found.violations}.values())
    return found


def _is_per_commit(check: Check) -> bool:
    """These depend on a commit's message, or are not mended by a later commit."""
    return isinstance(check, kinds.CommitMessage | kinds.PairedPaths | kinds.ProtectedPath) or (
        isinstance(check, kinds.Code) and "<secret>" in check.forbid
    )


def _in_commit(check: Check, episode: Episode, net: Sequence[Edit]) -> Iterator[Score]:
    if not _is_per_commit(check):
        return
    if isinstance(check, kinds.PairedPaths):
        # The companion may come in another commit of the range.
        if all(score(check, one).outcome == "broken" for one in (episode, replace(episode, steps=tuple(net)))):
            yield score(check, episode)
    elif isinstance(check, kinds.ProtectedPath) and check.action != "commit":
        # A change that a later commit took back is none, and a file made in the range may be worked on.
        touched = {edit.path for edit in episode.edits}
        yield from _file_by_file(check, replace(episode, steps=tuple(edit for edit in net if edit.path in touched)))
    else:
        yield from _file_by_file(check, episode)


def _file_by_file(check: Check, episode: Episode) -> Iterator[Score]:
    """A score names one place, so the file is set aside to find the next."""
    while (result := score(check, episode)).outcome == "broken":
        yield result
        rest = tuple(edit for edit in episode.edits if result.path not in (edit.path, edit.renamed_from))
        if result.path is None or len(rest) == len(episode.edits):
            return
        episode = replace(episode, steps=rest)


def _violation(rule: Enforced, commit: str, found: Score, episode: Episode) -> Violation:
    """A fault of a whole file is put at its first changed line."""
    starts = (max(1, hunk.start) for edit in episode.edits if edit.path == found.path for hunk in edit.hunks)
    receipt = found.receipt.removeprefix(f"{found.path}:{found.line}: ")
    line = found.line or (next(starts, 1) if found.path else None)
    return Violation(rule, commit, redact(receipt), found.path, line)
