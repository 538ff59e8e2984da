"""Recognising stored hypotheses in freshly mined rules."""

from collections.abc import Callable, Hashable, Iterable, Sequence

from hypodb.rules.dedupe import similarity, statement_key
from hypodb.rules.rule import Rule
from hypodb.store.records import Hypothesis, Presence

REWORDED_FROM = 65
"""The similarity at which a new rule is taken for a rewording of one that left the same file."""
_NEIGHBOURS = 30

Group = Sequence[Rule]
Traits = Callable[[str, str, object], Hashable]

# The same words can stand in two files with two checks, so the closer matches are made first.
_SAME_WORDS: tuple[Traits, ...] = (
    lambda key, path, check: (key, path, check),
    lambda key, path, check: (key, path),
    lambda key, path, check: (key, check),
    lambda key, path, check: key,
)


def match(groups: Sequence[Group], hypotheses: Sequence[Hypothesis]) -> dict[int, Hypothesis]:
    """The hypothesis that each group of duplicates continues, by the group's index."""
    matched: dict[int, Hypothesis] = {}
    for traits in _SAME_WORDS:
        _match_by(traits, groups, _unmatched(hypotheses, matched), matched)
    gone = [hypothesis for hypothesis in hypotheses if hypothesis.presence is Presence.IN_FILE]
    _match_by(lambda key, path, check: check, groups, _unmatched(gone, matched), matched)
    _match_rewordings(groups, _unmatched(gone, matched), matched)
    return matched


def _unmatched(hypotheses: Iterable[Hypothesis], matched: dict[int, Hypothesis]) -> list[Hypothesis]:
    taken = {hypothesis.id for hypothesis in matched.values()}
    return [hypothesis for hypothesis in hypotheses if hypothesis.id not in taken]


def _match_by(
    traits: Traits, groups: Sequence[Group], free: Sequence[Hypothesis], matched: dict[int, Hypothesis]
) -> None:
    index: dict[Hashable, list[Hypothesis]] = {}
    for hypothesis in free:
        places = [(source.text, source.path) for source in hypothesis.sources if source.text]
        for text, path in (*places, (hypothesis.statement, "")):
            index.setdefault(traits(statement_key(text), path, hypothesis.claim.check), []).append(hypothesis)
    index.pop(None, None)
    taken: set[str] = set()
    for number, group in enumerate(groups):
        if number in matched or not index:
            continue
        keys = (traits(statement_key(rule.statement), rule.path, rule.check) for rule in group)
        if found := next((one for key in keys for one in index.get(key, ()) if one.id not in taken), None):
            matched[number] = found
            taken.add(found.id)


def _match_rewordings(groups: Sequence[Group], free: Sequence[Hypothesis], matched: dict[int, Hypothesis]) -> None:
    new: dict[str, list[tuple[int, Rule]]] = {}
    for number, group in enumerate(groups):
        for rule in () if number in matched else group:
            new.setdefault(rule.path, []).append((number, rule))
    candidates = [
        (similarity(source.text, rule.statement), number, hypothesis)
        for hypothesis in free
        for source in hypothesis.sources
        for number, rule in sorted(new.get(source.path, ()), key=lambda one: abs(one[1].line - (source.line or 0)))[
            :_NEIGHBOURS
        ]
    ]
    taken: set[str] = set()
    for score, number, hypothesis in sorted(candidates, key=lambda candidate: -candidate[0]):
        if score >= REWORDED_FROM and number not in matched and hypothesis.id not in taken:
            matched[number] = hypothesis
            taken.add(hypothesis.id)
