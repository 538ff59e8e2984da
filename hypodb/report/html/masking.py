"""Redacting a file without moving its rules."""

from collections.abc import Iterator, Sequence

from hypodb.rules.extraction import Found
from hypodb.rules.prose import Span
from hypodb.text import redact

_REDACTED = "[redacted]"


def masked(text: str, rules: Sequence[Found]) -> list[str]:
    """What to show in place of each character. A secret can span lines and rules, so the file is redacted whole."""
    shown = list(text)
    for start, end in (*_secrets(text), *(span for rule in rules for span in _wrapped_secrets(text, rule))):
        shown[start:end] = [_REDACTED, *[""] * (end - start - 1)]
    return shown


def _secrets(text: str) -> Iterator[Span]:
    """The gaps left when the redacted text is laid over the original. However it aligns, only its own text shows."""
    first, *pieces = redact(text).split(_REDACTED)
    start = len(first)
    for number, piece in enumerate(pieces, 1):
        end = len(text) - len(piece) if number == len(pieces) else text.index(piece, start + 1)
        yield start, end
        start = end + len(piece)


def _wrapped_secrets(text: str, rule: Found) -> Iterator[Span]:
    """A line break can part a secret from the label that gives it away. The rule's statement has them together."""
    for start, end in _secrets(rule.statement):
        secret = rule.statement[start:end].rstrip("`.,;)")
        for span in rule.spans if secret else ():
            if (at := text.find(secret, *span)) >= 0:
                yield at, at + len(secret)
