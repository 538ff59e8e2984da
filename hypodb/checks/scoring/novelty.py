"""Which of a change's violations are new, and which of those is the surest to cite."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

from hypodb.checks import files
from hypodb.checks.scoring.result import Score, broken
from hypodb.episodes.episode import Episode

_DISTINCT = 25
"""A shorter line may well be written twice."""
_ABOVE = 4
_MOST_GONE = 50
_MOST_NAMESAKES = 5
_DECLARES = r"(?m)^[ \t]*(?:pub |export )?(?:class|struct|union|enum|trait|interface|type|const|let|var) (\w+)"
place_and_key = attrgetter("path", "key")


class Found(NamedTuple):
    path: str
    line: int | None
    text: str
    key: str
    ok: bool
    in_tests: bool
    added: bool
    spread: bool
    """It covers several lines, so a change inside it may not have made it."""
    remark: str
    replaces: bool
    """It took the place of lines that may have held such a thing."""

    @property
    def receipt(self) -> str:
        remark = f"({self.remark}) " if self.remark else ""
        return f"{self.path}{f':{self.line}' if self.line else ''}: {remark}{self.text}"

    def as_broken(self) -> Score:
        return broken(self.receipt, self.path, self.line, in_tests=self.in_tests)


class Change(NamedTuple):
    before: list[Found]
    after: list[Found]

    def keeps_more(self) -> bool:
        return sum(found.ok for found in self.after) > sum(found.ok for found in self.before)

    def new_violations(self) -> list[Found]:
        """Those in files whose own count rose, if any. First comes one in source that is least like an old one."""
        before, after = ([found for found in side if not found.ok] for side in self)
        risen = Counter(found.path for found in after) - Counter(found.path for found in before)
        was, now = (Counter(map(place_and_key, side)) for side in (before, after))
        if len(after) > len(before):
            surplus = Counter(found.key for found in after) - Counter(found.key for found in before)
            in_source = sum(not found.in_tests for found in after) > sum(not found.in_tests for found in before)
            new = [found for found in after if found.key in surplus and (in_source or found.in_tests)]
            # A function keeps its key when its line changes, and another file may have gained one of that name.
            new = [found for found in new if now[place_and_key(found)] > was[place_and_key(found)]]
        else:
            # A file that trades the wanted form for the banned one is not excused by what is deleted elsewhere.
            kept_before, kept_after = (Counter(found.path for found in side if found.ok) for side in self)
            traded = risen.keys() & (kept_before - kept_after).keys()
            old_keys = {found.key for found in before}
            new = [found for found in after if found.path in traded and found.key not in old_keys]
        lost = (found for found in before if was[place_and_key(found)] > now[place_and_key(found)])
        gone = list(islice(map(_words, lost), _MOST_GONE))

        def rank(one: Found) -> tuple[bool, ...]:
            is_like_another = place_and_key(one) in was or one.text.startswith("from ")
            return one.in_tests, _is_like_any(one, gone), one.replaces, is_like_another

        added = [found for found in new if found.added]
        return sorted([found for found in added if found.path in risen] or added, key=rank)


def _words(found: Found) -> set[str]:
    return set(re.findall(r"\w+", found.text[:300]))


def _is_like_any(found: Found, others: list[set[str]]) -> bool:
    """It may be one of them, reworded."""
    own = _words(found) if others else set()
    return any(2 * len(own & other) > len(own | other) for other in others)


def was_moved(found: Found, episode: Episode) -> bool:
    """A line may come from code that the check passes over, and so not count as gone."""
    others = (one for one in episode.edits if one.path != found.path and found.text in one.removed)
    alike = [one for one in others if files.is_code(one.path) and (found.in_tests or not files.is_test(one.path))]
    if not alike or found.remark:
        return False
    passage = (found.text,) if len(found.text) >= _DISTINCT else _with_lines_above(found, episode)
    return sum(map(len, passage)) >= _DISTINCT and any(passage in _runs(one.removed, len(passage)) for one in alike)


def was_copied(found: Found, episode: Episode) -> bool:
    """Its new file is, byte for byte, one that the project had under the same name."""
    if not (episode.tree and episode.listing) or found.path not in episode.new_paths:
        return False
    namesakes = _by_name(episode.listing).get(files.basename(found.path), ())
    others = [path for path in namesakes[:_MOST_NAMESAKES] if path not in episode.new_paths]
    return bool(others) and episode.tree(found.path) in map(episode.tree, others)


@lru_cache(maxsize=4)
def _by_name(listing: Callable[[], Sequence[str]]) -> dict[str, list[str]]:
    paths: dict[str, list[str]] = {}
    for path in listing():
        paths.setdefault(files.basename(path), []).append(path)
    return paths


def _with_lines_above(found: Found, episode: Episode) -> tuple[str, ...]:
    """Only in a new file, as when a module is split."""
    edit = next(one for one in episode.edits if one.path == found.path)
    lines = _lines(edit.added if edit.created else "")
    return lines[max(0, found.line - 1 - _ABOVE) : found.line] if found.line else ()


@lru_cache(maxsize=8)
def _lines(text: str) -> tuple[str, ...]:
    return tuple(map(str.strip, text.split("\n")))


@lru_cache(maxsize=16)
def _runs(text: str, length: int) -> frozenset[tuple[str, ...]]:
    lines = _lines(text)
    return frozenset(lines[at : at + length] for at in range(len(lines)))


def is_declared_again(found: Found, episode: Episode) -> bool:
    """As when a union becomes a struct."""
    return any(found.key in _declared(edit.removed) for edit in episode.edits if edit.path == found.path)


@lru_cache(maxsize=8)
def _declared(code: str) -> frozenset[str]:
    return frozenset(re.findall(_DECLARES, code))
