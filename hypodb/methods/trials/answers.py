"""Reading data out of a model's prose."""

import json
from typing import Any

_LONGEST = 200_000


def objects_with_id(answer: str) -> dict[str, dict[str, Any]]:
    """Every JSON object in the text that has an `id`, by that id. Whatever stands around them is passed over."""
    text, decoder, found, at = answer[-_LONGEST:], json.JSONDecoder(), {}, 0
    while (at := text.find("{", at)) >= 0:
        try:
            value, end = decoder.raw_decode(text, at)
        except (ValueError, RecursionError):
            value, end = {}, at
        if isinstance(value.get("id"), str):
            found[value["id"]], at = value, end
        else:
            at += 1
    return found
