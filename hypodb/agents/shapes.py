"""Decoding rows into shapes that name only the fields in use.

Most of a transcript's bytes are tools' output, which is skipped or kept raw until someone needs its text.
"""

import json
from typing import TypeVar

import msgspec

from hypodb.agents import fields

T = TypeVar("T")
NOTHING = msgspec.Raw(b"null")
DECODE_ERRORS = (ValueError, RecursionError, msgspec.MsgspecError)


def text_of(raw: msgspec.Raw | str) -> str:
    """The text of a field that holds a string or blocks."""
    if isinstance(raw, str):
        return raw
    try:
        return fields.text(msgspec.json.decode(raw))
    except DECODE_ERRORS:
        return fields.text((fields.parse(f'{{"text": {bytes(raw).decode(errors="replace")}}}') or {}).get("text"))


def reshape(row: fields.Row, shape: type[T]) -> T | None:
    """A row that `json` has read, in a shape. Clients cut text inside surrogate pairs, which only `json` accepts."""
    try:
        return msgspec.json.decode(json.dumps(row, ensure_ascii=False).encode(errors="replace"), type=shape)
    except DECODE_ERRORS:
        return None
