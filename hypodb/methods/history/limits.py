"""What history may conclude.

It is not randomised, it drifts, and it is mostly people's work, so the gate's error bound does not hold for it. Left
to itself the gate refutes a good rule whenever the habit is older than the rule.
"""

from functools import lru_cache

from hypodb.belief.gate import DIFFERENCE_THRESHOLD, IGNORED_UP_TO, Finding, Gate, Outcomes

MOST_PAIRS = 120
CONCLUSIVE = (Finding.HELPS, Finding.IGNORED)


@lru_cache(maxsize=256)
def finding_of(pairs: tuple[Outcomes, ...], *, safety: bool, may_help: bool, may_be_ignored: bool) -> Finding:
    gate = Gate(safety=safety).after(pairs[:MOST_PAIRS])
    # The gate keeps its first finding. Here the later pairs must bear it out too.
    match gate.finding:
        case Finding.HELPS:
            return Finding.HELPS if may_help and gate.helps >= DIFFERENCE_THRESHOLD else Finding.UNDECIDED
        case _ if gate.helps >= DIFFERENCE_THRESHOLD:
            return Finding.UNDECIDED
        case Finding.IGNORED if may_be_ignored and gate.compliance <= IGNORED_UP_TO:
            return Finding.IGNORED
        case Finding.UNDECIDED:
            return Finding.UNDECIDED
    return Finding.UNCHANGED
