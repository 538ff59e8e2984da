"""Finding, in the files, the rules that were imported or entered in slightly other words."""

from collections.abc import Sequence

from hypodb.rules.dedupe import gist_of
from hypodb.rules.matching import Group
from hypodb.store.records import Hypothesis, Presence


def says_the_same(a: str, b: str) -> bool:
    """The same content words in the same order, which is what makes two rules of a file duplicates."""
    return a == b or gist_of(a) == gist_of(b)


def link(groups: Sequence[Group], hypotheses: Sequence[Hypothesis], matched: dict[int, Hypothesis]) -> None:
    """Add to `matched` those that say the same as a rule, or have its check and name its file as their source.

    Mere likeness is not enough: a wrong link would lay one rule's evidence at the door of another.
    """
    taken = {one.id for one in matched.values()}
    free = [one for one in hypotheses if one.presence is Presence.ADDED and not one.parent and one.id not in taken]
    index: dict[object, list[Hypothesis]] = {}
    for one in free if len(matched) < len(groups) else ():
        index.setdefault(gist_of(one.statement), []).append(one)
        for source in one.sources if one.claim.check else ():
            index.setdefault((source.path, one.claim.check), []).append(one)
    for by_words in (True, False) if index else ():
        for number, group in enumerate(groups):
            if number in matched:
                continue
            keys = (gist_of(rule.statement) if by_words else (rule.path, rule.check) for rule in group)
            if found := next((one for key in keys for one in index.get(key, ()) if one.id not in taken), None):
                matched[number] = found
                taken.add(found.id)
