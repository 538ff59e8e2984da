"""How a verdict moves confidence."""

from enum import StrEnum


class Verdict(StrEnum):
    SUPPORTS = "supports"
    REFUTES = "refutes"
    INCONCLUSIVE = "inconclusive"


def updated(confidence: float, verdict: Verdict) -> float:
    if verdict is Verdict.SUPPORTS:
        return confidence + (1 - confidence) * 0.25
    if verdict is Verdict.REFUTES:
        return confidence - confidence * 0.3
    return confidence
