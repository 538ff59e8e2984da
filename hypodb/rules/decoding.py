"""Bytes to text and back, without losing a byte."""

import codecs
import re
from dataclasses import dataclass

LINE_END = re.compile(r"\r\n|\r|\n")

# UTF-32 comes first because its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_ESCAPED_BYTE = re.compile("[\udc80-\udcff]")
_SAMPLE = 8192
_STRAY_BYTES = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0x100)}


@dataclass(frozen=True)
class Decoded:
    exact: str
    """Encodes back to the same bytes. A byte that is not UTF-8 is held as a lone surrogate."""
    encoding: str
    mark: bytes = b""

    @property
    def text(self) -> str:
        """The readable form, character for character: bytes that are not UTF-8 are read as Windows-1252."""
        return self.exact.translate(_STRAY_BYTES) if _ESCAPED_BYTE.search(self.exact) else self.exact

    def encode(self, exact: str) -> bytes:
        return self.mark + exact.encode(self.encoding, "surrogateescape")


def decode(data: bytes) -> Decoded | None:
    """None for a binary file."""
    mark, encoding = next((pair for pair in _MARKS if data.startswith(pair[0])), (b"", _unmarked_encoding(data)))
    try:
        exact = data[len(mark) :].decode(encoding, "surrogateescape" if encoding == "utf-8" else "strict")
    except UnicodeDecodeError:
        return None
    sample = exact[:_SAMPLE]
    if len(_CONTROL.findall(sample)) > max(1, len(sample) // 100) or "\0\0" in sample.rstrip("\0"):
        return None
    return Decoded(exact, encoding, mark)


def _unmarked_encoding(data: bytes) -> str:
    """UTF-16 without a mark shows as a zero in every other byte of its ASCII."""
    even, odd = data[:_SAMPLE:2].count(0), data[1:_SAMPLE:2].count(0)
    if max(even, odd) <= max(1, min(len(data), _SAMPLE) // 16) or min(even, odd) * 8 > max(even, odd):
        return "utf-8"
    return "utf-16-le" if odd > even else "utf-16-be"
