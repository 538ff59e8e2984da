"""The rule cycle: a state machine with one module per phase."""
