"""Score what a change adds: a rule is broken only where its violations rise on net over the whole episode."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from operator import add, attrgetter
from typing import NamedTuple

from hypodb.checks import files
from hypodb.checks.code.excerpt import excerpt
from hypodb.checks.code.finder import Finder
from hypodb.checks.code.source import Source, source
from hypodb.checks.kinds import Check, Naming
from hypodb.checks.scoring import allowances, linters
from hypodb.checks.scoring.edits import is_handwritten
from hypodb.checks.scoring.novelty import Change, Found, is_declared_again, place_and_key, was_copied, was_moved
from hypodb.checks.scoring.outskirts import avoids_a_cycle, is_no_public_api, may_lie_outside
from hypodb.checks.scoring.result import Score, followed, no_occasion
from hypodb.episodes.episode import Edit, Episode

_HABIT = 3
_UNFORMATTED = 20


class Search(NamedTuple):
    finders: Sequence[Finder]
    any_text: bool = False
    """Files that are not code are searched too."""


def score_content(check: Check, episode: Episode, search: Search) -> Score:
    finders, any_text = search
    if episode.shows_commands:
        # An agent at work may not excuse itself.
        finders = [finder._replace(can_be_silenced=False) for finder in finders]
    written = (edit for edit in episode.edits if edit.hunks and not edit.generated)
    edits = [(edit, usable) for edit in written if (usable := finders_for(check, edit.path, finders, any_text))]
    hinted = [
        (edit, [one for one in usable if re.search(one.hint, edit.added)]) for edit, usable in edits if edit.added
    ]
    plain_ban = not any(finder.two_sided for finder in finders)
    near_first = not episode.shows_commands
    outside = partial(may_lie_outside, check, episode, languages=languages_of(finders))

    def is_reached(found: Found) -> bool:
        return not outside(found.path) and not is_no_public_api(check, episode, found.path, found.line or 0)

    after = [found for edit, usable in hinted if usable for found in _new_sites(check, edit, usable, near_first)]
    if any(found.added and not found.ok for found in after):
        change = _change(check, edits, near_first)
        if new := change.new_violations():
            meant = new if episode.shows_commands else _beyond_habit(check, episode, new, change)
            held = (one for one in meant if is_reached(one) and not _is_excused(check, episode, one))
            if not (first := next(held, None)):
                return no_occasion("the project may not hold that file to the rule")
            return replace(first.as_broken(), others=partial(_in_other_files, held, first.path))
        if not plain_ban and not change.keeps_more():
            return no_occasion("code of both forms was only moved or reworded")
    bad_lines = {(found.path, found.text) for found in after if found.added and not found.ok}
    good = (one for one in after if one.added and one.ok and (one.path, one.text) not in bad_lines)
    if kept := next(filter(is_reached, good), None):
        return followed(kept.receipt, kept.path, kept.line)
    return score_unfound(edit for edit, _ in hinted if plain_ban and not outside(edit.path))


def languages_of(finders: Sequence[Finder]) -> tuple[str, ...]:
    """Those in which they can find anything, or none where that is all."""
    return tuple(name for one in finders for name in one.languages) if all(one.languages for one in finders) else ()


def _in_other_files(found: Iterable[Found], path: str) -> Iterator[Score]:
    seen = {path}
    for one in found:
        if one.path not in seen:
            seen.add(one.path)
            yield one.as_broken()


def score_unfound(edits: Iterable[Edit]) -> Score:
    """A ban is followed by adding to a file that it is about, and that holds nothing new against it."""
    if first := next(filter(is_handwritten, edits), None):
        return followed(f"{first.path}: nothing banned was added", first.path)
    return no_occasion("nothing that the rule is about was added")


def finders_for(check: Check, path: str, finders: Sequence[Finder], any_text: bool) -> list[Finder]:
    if not files.is_about(check, path) or files.has_machine_name(path):
        return []
    if files.is_fixture(path) and not any(map(files.is_fixture, (*check.paths, *check.scope))):
        return []
    language = files.language_of(path)
    # A folder of documentation also holds the styles and scripts of its site.
    if any_text and check.paths == ("<docs>",) and language in ("css", "javascript", "typescript"):
        return []
    suits = any_text or files.is_code(path) or language in check.languages
    return [
        finder
        for finder in finders
        if (language in finder.languages if finder.languages else suits)
        and not allowances.is_spared(check, path, tests=finder.spares_tests, scripts=finder.spares_scripts)
    ]


def _is_excused(check: Check, episode: Episode, found: Found) -> bool:
    """By another file of the project."""
    if (tree := episode.tree) is None or "<secret>" in getattr(check, "forbid", ()):
        return False
    allowed = linters.is_allowed(check, tree, found.path) or avoids_a_cycle(check, tree, found.path, found.text)
    return allowed or was_moved(found, episode) or was_copied(found, episode)


def _beyond_habit(check: Check, episode: Episode, new: list[Found], change: Change) -> list[Found]:
    """A file that is full of a construct shows that the project does not hold its tests, or its formatter, to it."""
    before, after = change
    old = Counter(one.path for one in after if not one.ok and not one.added)
    required = getattr(check, "require", ())
    if allowances.is_formatting(check):
        # Only the first line of a block shows how it is indented.
        by_blocks = any(item.endswith("-space-indent>") for item in required)
        new = [one for one in new if old[one.path] < (_HABIT if by_blocks else _UNFORMATTED)]
    # An import that joins others has no right place where they are out of order, and a name may be used again.
    if "<import-order>" in required:
        disordered = {one.path for one in before if not one.ok}
        new = [one for one in new if one.path not in disordered]
    if isinstance(check, Naming):
        known = set(map(place_and_key, before))
        new = [one for one in new if place_and_key(one) not in known and not is_declared_again(one, episode)]
    # There a function may be documented by an interface or a module in another file.
    if any(item.endswith("docstrings>") for item in required):
        new = [one for one in new if not one.path.endswith((".go", ".rs")) or old[one.path] < _HABIT]
    return [one for one in new if not one.in_tests or allowances.names_tests(check) or old[one.path] < _HABIT]


def _change(check: Check, edits: list[tuple[Edit, list[Finder]]], near_first: bool) -> Change:
    change = Change([], [])
    for edit, usable in edits:
        hinted = [one for one in usable if re.search(one.hint, edit.added) or re.search(one.hint, edit.removed)]
        may_have_gone = any(re.search(one.hint, edit.removed) for one in hinted)
        now = _new_sites(check, edit, hinted, near_first and not may_have_gone)
        change.after.extend(now)
        # Where no violation can have gone or been there already, the old file need not be parsed.
        if not may_have_gone and not any(one.added and one.spread and not one.ok for one in now):
            change.before.extend(found for found in now if not found.added)
        else:
            change.before.extend(_sites(check, edit, hinted, new=False))
    return change


def _new_sites(check: Check, edit: Edit, finders: Sequence[Finder], near_first: bool) -> list[Found]:
    """History is long, so there the touched blocks are read first. A violation is only ever taken from the file."""
    if near_first and edit.versions and not edit.created:
        near = list(_sites(check, edit, finders, new=True, near=True))
        if not any(found.added and not found.ok for found in near):
            return near
    return list(_sites(check, edit, finders, new=True))


def _sites(check: Check, edit: Edit, finders: Sequence[Finder], *, new: bool, near: bool = False) -> Iterator[Found]:
    if not finders or not is_handwritten(edit):
        return
    for finder in finders:
        no_tests = "<tests>" in check.except_paths or ("<source>" in check.paths and "<tests>" not in check.paths)
        no_tests = no_tests or (finder.spares_tests and not allowances.names_tests(check))
        for text, file_line, spans in _views(edit, finder, new, near):
            for site in text.sites(finder.find):
                number = file_line(site.line) if file_line else None
                added = spans is None or _touches(number or 0, max(site.end - site.line, 0), spans)
                # What was right already, and is untouched, is the same on both sides of the change.
                if near and site.ok and not added:
                    continue
                at, in_tests = min(site.line, len(text.lines)), text.is_test_line(site.line)
                line = text.lines[at - 1].strip()
                silenced = finder.can_be_silenced and not site.ok and allowances.is_silenced(text, at)
                # A line that moves, or that only loses its excuse, is not new.
                if (in_tests and no_tests) or (silenced and (new or line not in edit.removed)):
                    continue
                key, spread = site.name or line, site.end > site.line
                replaces = new and added and not site.ok and _replaces(edit, finder, number)
                yield Found(edit.path, number, line, key, site.ok, in_tests, added, spread, site.remark, replaces)


def _replaces(edit: Edit, finder: Finder, line: int | None) -> bool:
    at = bisect_right(edit.hunks, line, key=attrgetter("start")) if line else 0
    return at > 0 and _holds(finder.hint, edit.hunks[at - 1].removed)


@lru_cache(maxsize=8)
def _holds(hint: str, text: str) -> bool:
    return bool(text and re.search(hint, text))


class _View(NamedTuple):
    text: Source
    file_line: Callable[[int], int] | None
    """Where a line of the text stands in the file, if that is known."""
    added: tuple[range, ...] | None = None
    """Lines of the file, unless all of the text is added."""


def _views(edit: Edit, finder: Finder, new: bool, near: bool) -> Iterator[_View]:
    if edit.versions and not finder.by_line:
        text, file_line = edit.whole(new=new), partial(add, 0)
        if near and not finder.reads_all:
            part = excerpt(text, files.language_of(edit.path), edit.added_lines)
            text, file_line = part.text, partial(part.file_line)
        yield _View(source(edit.path, text, True), file_line, edit.added_lines)
        return
    for hunk in edit.hunks:
        if text := hunk.added if new else hunk.removed:
            numbered = edit.versions or edit.created
            yield _View(
                source(edit.path, text.removeprefix("\ufeff"), edit.created),
                partial(add, hunk.start - 1) if numbered else None,
            )


def _touches(line: int, more: int, spans: Sequence[range]) -> bool:
    at = bisect_right(spans, line, key=attrgetter("stop"))
    return at < len(spans) and spans[at].start <= line + more
