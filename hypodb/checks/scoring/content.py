"""Score what a change adds: a rule is broken only where its violations rise on net over the whole episode."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hypodb.checks import files
from hypodb.checks.code.finder import Finder
from hypodb.checks.code.source import Site, Source, source
from hypodb.checks.kinds import Check
from hypodb.checks.scoring.edits import is_handwritten
from hypodb.checks.scoring.result import Score, broken, followed, no_occasion
from hypodb.episodes.episode import Edit, Episode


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

    @property
    def receipt(self) -> str:
        return f"{self.path}{f':{self.line}' if self.line else ''}: {self.text}"


def score_content(check: Check, episode: Episode, finders: Sequence[Finder], *, any_text: bool = False) -> Score:
    edits = [(edit, usable) for edit in episode.edits if (usable := _usable(check, edit, finders, any_text))]
    hinted = [
        (edit, [one for one in usable if re.search(one.hint, edit.added)]) for edit, usable in edits if edit.added
    ]
    after = [found for edit, usable in hinted for found in _sites(check, edit, usable, new=True)]
    if any(found.added and not found.ok for found in after) and (new := _net_new(check, edits)):
        return broken(new.receipt, new.path, new.line, in_tests=new.in_tests)
    bad_lines = {(found.path, found.text) for found in after if not found.ok}
    if kept := next((one for one in after if one.added and one.ok and (one.path, one.text) not in bad_lines), None):
        return followed(kept.receipt, kept.path, kept.line)
    plain_ban = not any(finder.two_sided for finder in finders)
    if plain_ban and (written := next((edit for edit, _ in hinted if is_handwritten(edit)), None)):
        return followed(f"{written.path}: nothing banned was added", written.path)
    return no_occasion("nothing that the rule is about was added")


def _usable(check: Check, edit: Edit, finders: Sequence[Finder], any_text: bool) -> list[Finder]:
    if not edit.hunks or not files.is_about(check, edit.path) or files.is_machine_made(edit):
        return []
    language = files.language_of(edit.path)
    suits = any_text or files.is_code(edit.path) or language in check.languages
    return [finder for finder in finders if (language in finder.languages if finder.languages else suits)]


def _net_new(check: Check, edits: list[tuple[Edit, list[Finder]]]) -> Found | None:
    """The best witness of a rise: in source rather than tests, and in a file whose own count rose."""
    before: list[Found] = []
    after: list[Found] = []
    for edit, usable in edits:
        hinted = [one for one in usable if re.search(one.hint, edit.added) or re.search(one.hint, edit.removed)]
        now = [found for found in _sites(check, edit, hinted, new=True) if not found.ok]
        after += now
        # Where no violation can have gone or been there already, the old file need not be parsed.
        if not any(re.search(one.hint, edit.removed) for one in hinted) and not any(
            one.added and one.spread for one in now
        ):
            before += (found for found in now if not found.added)
        else:
            before += (found for found in _sites(check, edit, hinted, new=False) if not found.ok)
    if len(after) <= len(before):
        return None
    surplus = Counter(found.key for found in after) - Counter(found.key for found in before)
    risen = Counter(found.path for found in after) - Counter(found.path for found in before)
    in_source = sum(not found.in_tests for found in after) > sum(not found.in_tests for found in before)
    new = [found for found in after if found.added and found.key in surplus and (in_source or found.in_tests)]
    old_keys = {found.key for found in before}
    return min(new, key=lambda one: (one.in_tests, one.path not in risen, one.key in old_keys), default=None)


def _sites(check: Check, edit: Edit, finders: Sequence[Finder], *, new: bool) -> Iterator[Found]:
    if not finders or not is_handwritten(edit):
        return
    for finder in finders:
        for text, first_line, spans in _views(edit, finder, new):
            for site in finder.find(text):
                in_tests = text.is_test_line(site.line)
                if in_tests and ("<tests>" in check.except_paths or "<source>" in check.paths):
                    continue
                line = text.lines[min(site.line, len(text.lines)) - 1].strip()
                number = first_line and first_line + site.line - 1
                yield Found(
                    edit.path,
                    number,
                    line,
                    site.name or line,
                    site.ok,
                    in_tests,
                    _touches(site, spans),
                    site.end > site.line,
                )


def _views(edit: Edit, finder: Finder, new: bool) -> Iterator[tuple[Source, int | None, list[range] | None]]:
    """Each text to search, with its first line's number if known, and its added lines unless all of them are."""
    if edit.versions and not finder.by_line:
        spans = [range(hunk.start, hunk.start + hunk.added.count("\n") + 1) for hunk in edit.hunks if hunk.added]
        yield source(edit.path, edit.versions()[new], True), 1, spans
        return
    for hunk in edit.hunks:
        if text := hunk.added if new else hunk.removed:
            first_line = hunk.start if edit.versions or edit.created else None
            yield source(edit.path, text, edit.created), first_line, None


def _touches(site: Site, spans: list[range] | None) -> bool:
    return spans is None or any(span.start <= max(site.end, site.line) and site.line < span.stop for span in spans)
