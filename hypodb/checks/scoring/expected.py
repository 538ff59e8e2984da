"""Whether the work did one of the things that were expected of it."""

import re
from collections.abc import Iterator

from hypodb.checks import files
from hypodb.checks.kinds import Expected
from hypodb.checks.scoring import timeline
from hypodb.checks.scoring.result import Score, broken, followed
from hypodb.checks.shell import match, required
from hypodb.checks.shell.parse import Invocation
from hypodb.checks.shell.writes import written_by
from hypodb.episodes.episode import Episode


def score_expected(check: Expected, episode: Episode) -> Score:
    wanted = " or ".join(item.strip("<>") for item in (*check.commands, *check.changes, *check.code))
    return next(_signs(check, episode), None) or broken(f"no sign of {wanted}")


def _signs(check: Expected, episode: Episode) -> Iterator[Score]:
    for run in timeline.runs(episode):
        written = any(files.matches(check.changes, path) for path in written_by(run, "change"))
        if written or any(_is_run(command, run) for command in check.commands):
            yield followed(run.text)
    for edit in episode.edits:
        if files.matches(check.changes, edit.path) and not edit.deleted:
            yield followed(f"changed {edit.path}", edit.path)
        if not files.is_about(check, edit.path) or files.matches(("<docs>",), edit.path):
            continue
        for name in check.code:
            pattern = re.compile(_as_a_pattern(name))
            if len(pattern.findall(edit.added)) > len(pattern.findall(edit.removed)):
                yield followed(f"{edit.path} gains {name}", edit.path)


def _is_run(command: str, run: Invocation) -> bool:
    """A flag alone counts with any program."""
    return match.exact_layer(command, run) is not None if command.startswith("-") else required.satisfies(command, run)


def _as_a_pattern(name: str) -> str:
    """A `*` beside a part of a name stands for the rest of it."""
    text = re.sub(r"(?<=[\w.])\\\*|\\\*(?=\w)", r"\\w+", re.escape(name))
    return "(?i)" + r"(?<![\w-])" * (name[0] not in "._") + text + r"(?!\w)" * name[-1].isalnum()
