"""About how long a tally will stay undecided."""

from hypodb.belief.gate import DIFFERENCE_THRESHOLD, EQUIVALENCE_THRESHOLD, Finding, Gate, e_value


def pairs_needed(gate: Gate) -> int:
    """Further pairs until a finding or the cap, if wins, losses and ties keep coming at about their rates so far."""
    if gate.finding is not Finding.UNDECIDED:
        return 0
    counts = (gate.wins, gate.losses, gate.ties)
    # A little weight on wins and ties keeps a tally with no pairs yet from looking hopeless.
    rates = [(seen + weight) / (gate.pairs + 1) for seen, weight in zip(counts, (0.3, 0.0, 0.7), strict=True)]
    no_gain, no_loss = gate.gain_ruled_out, gate.loss_ruled_out
    for more in range(1, gate.cap - gate.pairs):
        wins, losses, ties = (seen + more * rate for seen, rate in zip(counts, rates, strict=True))
        no_gain = no_gain or e_value(losses, wins, ties, -gate.margin) >= EQUIVALENCE_THRESHOLD
        no_loss = no_loss or e_value(wins, losses, ties, -gate.margin) >= EQUIVALENCE_THRESHOLD
        difference = max(e_value(wins, losses, ties, 0), e_value(losses, wins, ties, 0))
        if difference >= DIFFERENCE_THRESHOLD or (no_gain and no_loss):
            return more
    return gate.cap - gate.pairs
