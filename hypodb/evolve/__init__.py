"""Proposals: working each out, carrying out a person's answer, and taking it back."""
