"""Score an Episode with a check."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any

from hypodb.checks import kinds
from hypodb.checks.scoring.result import Outcome, Score, no_occasion, worst
from hypodb.episodes.episode import Episode

__all__ = ["SCORER_VERSION", "TIMED_OUT", "Outcome", "Score", "score"]

SCORER_VERSION = 16
"""Raise it with any change that gives some check and episode another score: stored scores are kept by it."""

TIMED_OUT = no_occasion("the check's pattern timed out")

_SCORERS: dict[type[kinds.Check], str] = {
    kinds.Command: "commands.score_command",
    kinds.MustRun: "commands.score_must_run",
    kinds.MustRead: "commands.score_must_read",
    kinds.Expected: "expected.score_expected",
    kinds.Branch: "branches.score_branch",
    kinds.ProtectedPath: "protected.score_protected",
    kinds.PairedPaths: "paired.score_paired",
    kinds.NewFiles: "new_files.score_new_files",
    kinds.NoNewDependency: "dependencies.score_dependencies",
    kinds.CommitMessage: "messages.score_message",
    kinds.Code: "code.score_search",
    kinds.Argument: "code.score_search",
    kinds.AddedLines: "code.score_search",
    kinds.Length: "code.score_length",
    kinds.Naming: "code.score_naming",
}


def score(check: kinds.Check, episode: Episode) -> Score:
    if isinstance(check, kinds.All):
        return worst((score(part, episode) for part in check.checks), "the check is empty")
    if check.unless:
        return no_occasion("an episode does not show whether the rule's exception applies")
    if check.needs_task:
        return no_occasion("an episode does not show whether the rule's condition holds")
    if not episode.shows_commands and isinstance(check, kinds.Command | kinds.MustRun | kinds.MustRead | kinds.Branch):
        return no_occasion("a commit does not show commands, reads or its branch")
    found = _score(check, episode)
    # What was undone can only take blame away, as the undoing is read from commands and may be misread.
    if found.outcome == "broken" and episode.shows_commands and episode.steps[1:] and _is_about_results(check):
        from hypodb.checks.scoring.remains import what_remains

        if (left := what_remains(episode)) != episode:
            return _score(check, left)
    if found.outcome == "broken" and episode.beside:
        from hypodb.checks.scoring.doubts import with_doubt

        return with_doubt(check, episode, found)
    return found


def _score(check: kinds.Check, episode: Episode) -> Score:
    try:
        return _scorer(_SCORERS[type(check)])(check, episode)
    except TimeoutError:
        return TIMED_OUT


def _is_about_results(check: kinds.Check) -> bool:
    if isinstance(check, kinds.ProtectedPath):
        return check.action == "create"
    return isinstance(check, (*kinds.CONTENT, kinds.NewFiles, kinds.PairedPaths, kinds.NoNewDependency, kinds.MustRun))


@cache
def _scorer(path: str) -> Callable[[Any, Episode], Score]:
    """Imported on first use: a hook starts afresh for every command, and needs few of them."""
    module, _, name = path.partition(".")
    scorer: Callable[[Any, Episode], Score] = getattr(import_module(f"{__name__}.{module}"), name)
    return scorer
