"""Score an Episode with a check."""

import re

from hypodb.checks import files, kinds
from hypodb.checks.scoring.result import Outcome, Score, broken, followed, no_occasion
from hypodb.episodes.episode import Episode

__all__ = ["SCORER_VERSION", "Outcome", "Score", "score"]

SCORER_VERSION = 0


def score(check: kinds.Check, episode: Episode) -> Score:
    if isinstance(check, kinds.CommitMessage) and episode.commits:
        subject = episode.commits[0].partition("\n")[0]
        return followed(subject) if re.match(r"\w+(\(.*\))?!?: ", subject) else broken(subject)
    if isinstance(check, kinds.ProtectedPath) and episode.edits:
        hit = [edit.path for edit in episode.edits if files.is_about(check, edit.path)]
        return broken(hit[0], hit[0]) if hit else followed("left alone")
    return no_occasion("nothing to judge")
