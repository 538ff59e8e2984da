"""Controlled trials: an agent does one task twice, with a rule and without it."""
