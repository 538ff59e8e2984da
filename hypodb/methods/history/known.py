"""The stored episodes, indexed once for every rule's sample."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from hypodb.episodes.commits import Commit
from hypodb.methods.history.reading import Start
from hypodb.store.scores import COMMIT, Work

_ROUTINE, _FEWEST_SPACES = 3, 2


@dataclass(frozen=True, eq=False)
class Window:
    """The commits to read for a rule, each side nearest the start first. Rules that were born together share one."""

    start: Start
    birth: Commit | None
    time: int | None
    before: Sequence[Commit]
    after: Sequence[Commit]


class KnownWork:
    def __init__(self, work: Mapping[int, Work], commits: Sequence[Commit]) -> None:
        self.work, self.commits = work, commits
        self.commit_ids = {one.key: number for number, one in work.items() if one.source == COMMIT}
        newest = {one.key: number for number, one in sorted(work.items()) if one.source != COMMIT}
        self.transcripts = set(newest.values())
        """Without those that have since grown and been read again."""
        self.by_agents = {number for number, one in work.items() if one.by_agent}
        self.with_bots = {number for number, one in work.items() if one.with_bot}
        self.by_client: dict[str, set[int]] = {}
        for number in self.by_agents:
            if client := work[number].client:
                self.by_client.setdefault(client, set()).add(number)
        self.sides = cache(self._sides)

    def time(self, number: int) -> int:
        return self.work[number].time

    def made_by(self, transcripts: Iterable[int]) -> set[int]:
        subjects = {subject for number in transcripts for subject in self.work[number].subjects or ()}
        return {number for subject in subjects for number in self._titled.get(subject, ())}

    @cached_property
    def positions(self) -> dict[str, int]:
        return {commit.id: at for at, commit in enumerate(self.commits)}

    def is_routine(self, title: str) -> bool:
        """Other commits have the same subject, but for a version or a date. A very short one recurs by chance."""
        return title.count(" ") >= _FEWEST_SPACES and self._patterns[_pattern(title)] >= _ROUTINE

    @cached_property
    def _patterns(self) -> Counter[str]:
        return Counter(_pattern(commit.subject) for commit in self.commits)

    @cached_property
    def _titled(self) -> dict[str, list[int]]:
        titled: dict[str, list[int]] = {}
        for number in self.commit_ids.values():
            titled.setdefault(self.work[number].title, []).append(number)
        return titled

    def _sides(self, window: Window) -> list[list[int]]:
        ids = self.commit_ids
        return [[ids[commit.id] for commit in side if commit.id in ids] for side in (window.before, window.after)]


def _pattern(subject: str) -> str:
    return re.sub(r"(?<!\d)\d+(?:[.-]\d+)+| \(#\d+\)$", "", subject)
