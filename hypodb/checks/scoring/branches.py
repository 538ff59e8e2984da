"""Checks on the branch that work lands on."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase

from hypodb.checks.kinds import Branch
from hypodb.checks.scoring import timeline
from hypodb.checks.scoring.result import Score, broken, followed, no_occasion, worst
from hypodb.checks.shell.argv import Argv
from hypodb.checks.shell.parse import UNKNOWN, Invocation
from hypodb.episodes.episode import Episode

_TRUNKS = ("main", "master", "develop", "dev", "trunk")
_LEAVES_THE_BRANCH = r"git (?:worktree|flow)\b|gh (?:pr checkout|issue develop)|gt (?:create|checkout|co|up|down)\b"


def score_branch(check: Branch, episode: Episode) -> Score:
    scores = (_judge(check, branch, run) for branch, run in _landings(check, episode) if UNKNOWN not in branch)
    return worst(scores if timeline.concerns(check, episode) else (), f"no {check.action} on a known branch")


def _judge(check: Branch, branch: str, run: Invocation) -> Score:
    receipt = f"{branch}: {run.text}"
    if branch.startswith(("dependabot/", "renovate/")) and check.action == "commit":
        return no_occasion("a bot named the branch")
    if any(fnmatchcase(branch, glob) for glob in check.forbid):
        return broken(receipt)
    if check.must_match and not any(fnmatchcase(branch, glob) for glob in check.must_match):
        exempt = branch in _TRUNKS and check.action != "pull-request"
        return no_occasion("a naming rule is not about the trunk") if exempt else broken(receipt)
    return followed(receipt)


def _landings(check: Branch, episode: Episode) -> Iterator[tuple[str, Invocation]]:
    runs = [event for event in timeline.events_with_commits(episode) if isinstance(event, Invocation)]
    runs = [run for run in runs if not run.folder.foreign]
    switches = {at: target for at, run in enumerate(runs) if (target := _switches_to(run.argv, episode.branch))}
    last_switch = max(switches, default=0)
    last_renaming = max((at for at, run in enumerate(runs) if _renames(run.argv)), default=0)
    of_names = check.action == "commit" and (check.must_match or any(glob.startswith("*") for glob in check.forbid))
    current = UNKNOWN
    for at, run in enumerate(runs):
        # The Episode gives only the last branch, which says nothing of the time before a switch.
        if at >= last_switch and episode.branch:
            current = UNKNOWN if run.folder.is_another_checkout or episode.branch == "HEAD" else episode.branch
        else:
            current = switches.get(at, current)
        if of_names and at >= last_renaming and (created := _creates(run.argv)) and not _tracks(run.argv):
            yield created, run
        if timeline.is_moment(run, check.action):
            yield from ((branch, run) for branch in _targets(run.argv, current))


def _tracks(argv: Argv) -> bool:
    """A branch that follows a remote one takes its name."""
    remote = ("origin/", "upstream/", "FETCH_HEAD")
    return any(word.startswith(remote) and not word.endswith(_TRUNKS) for word in argv.words[1:])


def _creates(argv: Argv) -> str | None:
    return next(iter(argv.values("-b", "-B", "-c", "-C")[-1:]), None) if _names_new_branch(argv) else None


def _names_new_branch(argv: Argv) -> bool:
    if argv.is_git("checkout"):
        return argv.has("-b", "-B")
    return argv.is_git("switch") and len(argv.words) <= 2 and argv.has("-c", "-C")


def _renames(argv: Argv) -> bool:
    return argv.is_git("branch") and argv.has("-m", "-M", "--move") and len(argv.words) > 1


def _switches_to(argv: Argv, last: str | None) -> str | None:
    if re.match(_LEAVES_THE_BRANCH, " ".join((argv.program, *argv.words[:2]))):
        return UNKNOWN
    if argv.is_git("switch", "checkout") and argv.has("--detach"):
        return UNKNOWN
    if argv.is_git("rebase") and len(argv.words) == 3 and not argv.options:
        return argv.words[2]
    if _renames(argv):
        return argv.words[-1] if len(argv.words) == 2 else None
    if not argv.is_git("switch", "checkout") or argv.has("--", "--ours", "--theirs", "-p", "--patch"):
        return None
    if created := _creates(argv):
        return created
    target = argv.words[1] if len(argv.words) == 2 else None
    if (
        target
        and argv.is_git("checkout")
        and target != last
        and re.search(r"\.|/$|^[A-Z][a-z]+file$|^LICENSE$", target)
    ):
        # A version, or a name such as `fix/next.js`, is as likely a branch's.
        return (
            UNKNOWN
            if re.search(r"\.[\dx]+$|\d\.\d[\w-]*$|^(?:feat|feature|fix|chore|release|hotfix)/", target)
            else None
        )
    return UNKNOWN if target == "-" else target


def _targets(argv: Argv, current: str) -> list[str]:
    if argv.program != "git":
        return argv.values("--base")
    if argv.is_git("commit"):
        return [current]
    names = [spec.lstrip("+").rpartition(":")[2].removeprefix("refs/heads/") for spec in argv.words[2:]]
    return [current if name == "HEAD" else name for name in names] or ([] if argv.has("--tags") else [current])
