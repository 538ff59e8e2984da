"""Checking what `hypothesis export --format json` wrote, before any of it is stored."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import msgspec

from hypodb.belief.tally import Basis
from hypodb.checks.check import from_data
from hypodb.errors import HypodbError
from hypodb.importing.damage import damaged
from hypodb.methods.history.reading import Reading
from hypodb.report.exchange import HypothesisRecord
from hypodb.rules.classify import DOMAINS
from hypodb.workspace.paths import stays_inside


def read_hypotheses(data: list[Any], name: str) -> list[HypothesisRecord]:
    try:
        # Not strict: a tool that the file has been through may have written 6 as 6.0.
        entries = msgspec.convert(data, list[HypothesisRecord], strict=False)
    except (ValueError, msgspec.ValidationError) as error:
        raise damaged(name, str(error)) from error
    for ids in ([one.id for one in entries], [found.id for one in entries for found in one.experiment_log]):
        if twice := [label for label, times in Counter(ids).items() if times > 1]:
            raise damaged(name, f"it has {twice[0]} twice")
    for entry in entries:
        if problem := next(_problems(entry), None):
            raise damaged(name, f"{entry.id} {problem}")
    return entries


def _problems(entry: HypothesisRecord) -> Iterator[str]:
    numbers = [revision.number for revision in entry.revisions]
    if numbers != list(range(1, len(numbers) + 1)):
        yield "lacks a revision"
    if (entry.revision, entry.statement) not in ((one.number, one.statement) for one in entry.revisions):
        yield "has one statement, and its revision another"
    if not {one.revision for one in entry.experiment_log} | {one.revision for one in entry.decisions} <= set(numbers):
        yield "has an experiment or a decision on a revision that it lacks"
    yield from (f"has the domain {one.domain!r}" for one in entry.revisions if one.domain not in DOMAINS)
    yield from (
        f"has the basis {one!r}" for one in _tallies(entry) if one and one.partition(": ")[0] not in list(Basis)
    )
    paths = (file["path"] for decision in entry.decisions for file in decision.files)
    if not all(map(stays_inside, paths)):
        yield "has a decision on a file outside the project"
    if any(one.verdict_by == "engine" and not one.basis for one in entry.experiment_log):
        yield "has a verdict of the engine's with no basis"
    try:
        for revision in entry.revisions:
            if revision.check is not None:
                from_data(revision.check)
        if entry.history is not None:
            Reading.from_data(entry.history)
    except (HypodbError, msgspec.ValidationError) as error:
        yield f"has a check or a history that cannot be read ({getattr(error, 'cause', error)})"


def _tallies(entry: HypothesisRecord) -> Iterator[str | None]:
    for revision in entry.revisions:
        yield from (one.tally or "none" for one in revision.findings)
        yield from (one.tally for one in revision.standings)
    for experiment in entry.experiment_log:
        yield from (experiment.basis, experiment.designed_basis, *(pair.tally or "none" for pair in experiment.pairs))
