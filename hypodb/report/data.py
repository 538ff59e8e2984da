"""JSON and CSV renderings. Their field names are a public interface."""

import csv
import io
import json
from collections.abc import Iterable
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from hypodb.checks.check import to_data
from hypodb.store.records import Experiment, Hypothesis
from hypodb.text import as_cell

if TYPE_CHECKING:
    from hypodb.store.journal import Event, Learning

_CSV_FIELDS = (
    *("id", "statement", "source", "domain", "status", "confidence", "evidence_for", "evidence_against"),
    *("experiments", "finding", "basis", "check_origin", "presence", "parent"),
)


def to_json(data: object) -> str:
    """ASCII only, so that no terminal obeys any of it and no locale garbles it."""
    return json.dumps(data, indent=2)


def hypothesis_data(hypothesis: Hypothesis) -> dict[str, Any]:
    claim, standing = hypothesis.claim, hypothesis.standing
    return {
        "id": hypothesis.id,
        "statement": claim.statement,
        "source": hypothesis.source,
        "domain": claim.domain,
        "status": standing.status,
        "confidence": standing.confidence,
        "evidence_for": standing.evidence_for,
        "evidence_against": standing.evidence_against,
        "experiments": hypothesis.experiments,
        "check": claim.check and to_data(claim.check),
        "finding": standing.finding,
        "basis": standing.tally and str(standing.tally),
        "correlational": standing.tally and not standing.tally.controlled,
        "check_origin": claim.check_origin if claim.check else None,
        "safety": claim.safety,
        "sources": [str(source) for source in hypothesis.sources],
        "outside": bool(hypothesis.sources) and all(source.outside for source in hypothesis.sources),
        "presence": hypothesis.presence,
        "revision": hypothesis.revision,
        "parent": hypothesis.parent,
    }


def experiment_data(experiment: Experiment) -> dict[str, Any]:
    return {
        "id": experiment.id,
        "hypothesis": experiment.hypothesis,
        "revision": experiment.revision,
        **asdict(experiment.design),
        "basis": experiment.tally and str(experiment.tally),
        "verdict": experiment.verdict,
        "evidence": experiment.evidence,
        "verdict_by": experiment.verdict and ("person" if experiment.by_person else "engine"),
        "confidence": experiment.confidence,
        "created_at": experiment.created_at.isoformat(),
    }


def learning_data(learning: "Learning") -> dict[str, Any]:
    data = learning._asdict()
    return {"id": data.pop("label"), **data, "created_at": learning.created_at.isoformat()}


def event_data(event: "Event") -> dict[str, Any]:
    return event._asdict() | {"created_at": event.created_at.isoformat()}


def to_csv(hypotheses: Iterable[Hypothesis]) -> str:
    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow(_CSV_FIELDS)
    writer.writerows([_inert(data[name]) for name in _CSV_FIELDS] for data in map(hypothesis_data, hypotheses))
    return output.getvalue()


def _inert(cell: object) -> object:
    return as_cell(cell) if isinstance(cell, str) else cell
