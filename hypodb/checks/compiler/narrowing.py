"""Limit a rule that names no language to the one that its surroundings are about."""

from dataclasses import replace

from hypodb.checks import files, kinds
from hypodb.checks.code.constructs import finder_for
from hypodb.checks.kinds import Check, Strings
from hypodb.checks.vocabulary import EXTENSIONS, IN_ANY_TEXT, is_name


def lacks_language(check: Check) -> bool:
    return any(map(_open_to, kinds.parts(check)))


def narrowed(check: Check, languages: Strings) -> Check:
    if isinstance(check, kinds.All):
        return replace(check, checks=tuple(narrowed(part, languages) for part in check.checks))
    return replace(check, languages=languages) if _open_to(check) & set(languages) else check


def _open_to(check: Check) -> set[str]:
    """The languages that a check of style reaches, where they are of more than one family and the rule chose none."""
    if check.languages or any(files.language_of(glob) or glob.endswith("}") for glob in (*check.paths, *check.scope)):
        return set()
    if isinstance(check, kinds.Length | kinds.Naming):
        return set(EXTENSIONS)
    if isinstance(check, kinds.NewFiles) and check.paths == ("<tests>",):
        return set(EXTENSIONS)
    if not isinstance(check, kinds.Code):
        return set()
    items = (*check.forbid, *check.require)
    if not all(map(is_name, items)) or set(items) & IN_ANY_TEXT:
        return set()
    reached = {language for item in items for language in finder_for(item).languages or EXTENSIONS}
    return reached if len(reached - {"javascript"}) > 1 else set()
