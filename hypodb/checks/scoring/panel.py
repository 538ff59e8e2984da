"""Many checks score a commit together. Only those that it cues are called, and each usual score is found once."""

import re
from collections.abc import Hashable, Sequence, Set
from functools import lru_cache
from typing import NamedTuple

from hypodb.checks.kinds import Check, parts
from hypodb.checks.scoring import Score, score
from hypodb.checks.scoring.cues import Usual, cues_of
from hypodb.checks.scoring.result import worst
from hypodb.episodes.episode import Edit, Episode


class _Hints(NamedTuple):
    """The checks that each hint cues. Those built on a plain word are apart, as most text is refused by the word."""

    words: dict[str, dict[re.Pattern[str], list[int]]]
    patterns: dict[re.Pattern[str], list[int]]


class _Watch(NamedTuple):
    """Who cares about one path."""

    touching: tuple[int, ...]
    creating: tuple[int, ...]
    hints: _Hints
    groups: tuple[int, ...]


class Panel:
    """Checks are known by their position. Those with the same usual scores make a group."""

    def __init__(self, checks: Sequence[Check]) -> None:
        self._checks = checks
        self._cues = [(at, cues_of(part)) for at, check in enumerate(checks) for part in parts(check)]
        self._always = {at for at, cues in self._cues if cues.always}
        self._words = [(word, at) for at, cues in self._cues for word in cues.words]
        usuals: list[list[Usual]] = [[] for _ in checks]
        for at, cues in self._cues:
            usuals[at] += [cues.usual] if cues.usual else []
        numbers: dict[Hashable, int] = {}
        self.groups = [numbers.setdefault(tuple(one.key for one in own), len(numbers)) for own in usuals]
        self._usuals = dict(zip(self.groups, usuals, strict=True))
        self._everywhere = {group for group, own in self._usuals.items() if any(not one.concerns for one in own)}
        self._watch = lru_cache(maxsize=16384)(self._watch_for)
        self._hints = lru_cache(maxsize=256)(_index)

    def score(self, episode: Episode, due: Set[int]) -> tuple[dict[int, Score], dict[int, Score]]:
        """A commit's scores by group and by check. A check with none has its group's, or else no occasion."""
        cued, groups = self._always | self._cued_by_message(episode), set(self._everywhere)
        for edit in episode.edits:
            watch = self._watch(edit.path)
            cued.update(watch.touching, watch.creating if edit.created else ())
            if edit.renamed_from:
                cued.update(self._watch(edit.renamed_from).touching)
            if edit.added and not edit.generated:
                cued.update(_cued_by_text(edit, watch.hints))
                groups.update(watch.groups)
        usual = {group: worst((one.score(episode) for one in self._usuals[group]), "") for group in groups}
        return usual, {at: score(self._checks[at], episode) for at in cued & due}

    def _cued_by_message(self, episode: Episode) -> set[int]:
        text = "\n".join(episode.commits).lower()
        # Beyond ASCII, a pattern that ignores case takes letters for the same that `lower` does not.
        unsure = not all(map(str.isascii, episode.commits))
        return {at for word, at in self._words if unsure or word in text}

    def _watch_for(self, path: str) -> _Watch:
        return _Watch(
            tuple(at for at, cues in self._cues if cues.touching and cues.touching(path)),
            tuple(at for at, cues in self._cues if cues.creating and cues.creating(path)),
            self._hints(tuple((hint, at) for at, cues in self._cues if cues.hints for hint in cues.hints(path))),
            tuple(at for at, own in self._usuals.items() if any(one.concerns and one.concerns(path) for one in own)),
        )


def _index(hints: tuple[tuple[str, int], ...]) -> _Hints:
    index = _Hints({}, {})
    for hint, at in hints:
        word = re.fullmatch(r"(?:\\[b.])?(\w*)(?:\\b)?", hint)
        (index.words.setdefault(word[1], {}) if word else index.patterns).setdefault(re.compile(hint), []).append(at)
    return index


def _cued_by_text(edit: Edit, hints: _Hints) -> list[int]:
    text = edit.added
    likely = (hints.patterns, *map(hints.words.__getitem__, filter(text.__contains__, hints.words)))
    return [at for some in likely for pattern, checks in some.items() if pattern.search(text) for at in checks]
