"""What a commit must hold before a check can say anything of its own about it.

Without its cue a check has no occasion, or gives a usual score that it shares with others: every ban on Python code
says "nothing banned was added". A cue may be met in vain, but must never be missed, so a kind of check that is not
known here is always cued.
"""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

from hypodb.checks import files, kinds
from hypodb.checks.scoring import Score, score
from hypodb.checks.scoring.code import search_for
from hypodb.checks.scoring.content import Search, finders_for, languages_of, score_unfound
from hypodb.checks.scoring.outskirts import may_lie_outside, outskirts_of
from hypodb.checks.traits import history_can_score
from hypodb.checks.vocabulary import is_name
from hypodb.episodes.episode import Episode

_ABSENT = "\0"
"""No path and no commit message holds it."""


class Usual(NamedTuple):
    key: Hashable
    """Equal for checks whose usual scores are equal."""
    score: Callable[[Episode], Score]
    concerns: Callable[[str], bool] | None = None
    """If given, only a commit that edits such a path has an occasion."""


class Cues(NamedTuple):
    always: bool = False
    touching: Callable[[str], bool] | None = None
    """A path that is changed, removed or moved."""
    creating: Callable[[str], bool] | None = None
    hints: Callable[[str], Iterable[str]] | None = None
    """For a path, patterns for the text that is added to it."""
    words: tuple[str, ...] = ()
    """In the message, in lower case."""
    usual: Usual | None = None


def cues_of(check: kinds.Check) -> Cues:
    """`check` is a single one, not an `All`."""
    about = partial(files.is_about, check)
    match check:
        case _ if not history_can_score(check) and not isinstance(check, kinds.CommitMessage):
            return Cues()
        case kinds.ProtectedPath():
            return Cues(touching=about, usual=_like(kinds.ProtectedPath(paths=(_ABSENT,))))
        case kinds.PairedPaths() | kinds.Length(of="file"):
            return Cues(touching=about)
        case kinds.NewFiles():
            return Cues(creating=about)
        case kinds.Code() | kinds.Argument() | kinds.AddedLines() | kinds.Length() | kinds.Naming():
            names_files = isinstance(check, kinds.Naming) and "files" in check.of
            return _for_content(check, search_for(check, committed=True))._replace(
                creating=about if names_files else None
            )
        case kinds.CommitMessage() if _only_bans_words(check):
            words = tuple(word.lower() for word in check.forbid)
            return Cues(words=words, usual=_like(replace(check, forbid=(_ABSENT,))))
    return Cues(always=True)


def _like(stand_in: kinds.Check) -> Usual:
    return Usual(stand_in, partial(score, stand_in))


def _for_content(check: kinds.Check, search: Search) -> Cues:
    def hints(path: str) -> list[str]:
        return [finder.hint for finder in finders_for(check, path, *search)]

    if not search.finders or any(finder.two_sided for finder in search.finders):
        return Cues(hints=hints)
    # All that `finders_for` and `may_lie_outside` read.
    reach = frozenset((one.languages, one.spares_tests, one.spares_scripts) for one in search.finders)
    key = (check.scope, check.paths, check.except_paths, check.languages, search.any_text, reach, outskirts_of(check))
    languages = languages_of(search.finders)
    concerns = lru_cache(maxsize=16384)(lambda path: bool(hints(path)))

    def usual(episode: Episode) -> Score:
        edits = (edit for edit in episode.edits if edit.added and concerns(edit.path))
        return score_unfound(edit for edit in edits if not may_lie_outside(check, episode, edit.path, languages))

    return Cues(hints=hints, usual=Usual(key, usual, concerns))


def _only_bans_words(check: kinds.CommitMessage) -> bool:
    plain = all(word.isascii() and not is_name(word) for word in check.forbid)
    return plain and bool(check.forbid) and check == kinds.CommitMessage(forbid=check.forbid, scope=check.scope)
