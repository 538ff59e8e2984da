"""Limit a rule that names no language to the one that its surroundings are about."""

from dataclasses import replace

from hypodb.checks import files, kinds
from hypodb.checks.code.constructs import finder_for
from hypodb.checks.kinds import Check, Strings
from hypodb.checks.vocabulary import EXTENSIONS, IN_ANY_TEXT, is_name

_FOREIGN_TO = {"camelCase": {"python", "rust"}, "kebab-case": {"go"}}


def lacks_language(check: Check) -> bool:
    return any(map(_is_open, kinds.parts(check)))


def narrowed(check: Check, languages: Strings) -> Check:
    if isinstance(check, kinds.All):
        return replace(check, checks=tuple(narrowed(part, languages) for part in check.checks))
    # The rule is for another language than the rest of its file, as no such project has such names.
    foreign = isinstance(check, kinds.Naming) and not _FOREIGN_TO.get(check.case, set()).isdisjoint(languages)
    return replace(check, languages=languages) if _is_open(check) and not foreign else check


def with_guess_corrected(check: Check, languages: Strings) -> Check:
    """For a rule that names no language. "Type hints" are mostly Python's, and two spaces JavaScript's."""
    if isinstance(check, kinds.All):
        return replace(check, checks=tuple(with_guess_corrected(part, languages) for part in check.checks))
    if not isinstance(check, kinds.Code) or check.forbid or not languages:
        return check
    hints = languages == ("php",) and all(item.endswith(("type-hints>", "-types>")) for item in check.require)
    indents = check.require == ("<two-space-indent>",) and not {"python", "go", "rust", *check.languages} & set(
        languages
    )
    if hints:
        check = replace(check, require=tuple(item.replace("<some-", "<") for item in check.require))
    return replace(check, languages=languages) if hints or indents else check


def _is_open(check: Check) -> bool:
    """It is a check of style that reaches more than one family of languages, and the rule chose none."""
    if check.languages or any(files.language_of(glob) or glob.endswith("}") for glob in (*check.paths, *check.scope)):
        return False
    if not isinstance(check, kinds.Code):
        places_tests = isinstance(check, kinds.NewFiles) and check.paths == ("<tests>",)
        return places_tests or isinstance(check, kinds.Length | kinds.Naming)
    items = (*check.forbid, *check.require)
    if not all(map(is_name, items)) or set(items) & IN_ANY_TEXT:
        return False
    reached = {language for item in items for language in finder_for(item).languages or EXTENSIONS}
    return len(reached - {"javascript"}) > 1
