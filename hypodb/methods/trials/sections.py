"""A section that exists for one rule states it again, in its heading and its examples."""

import re
from collections.abc import Collection
from itertools import pairwise

from markdown_it import MarkdownIt

from hypodb.rules.decoding import decode
from hypodb.rules.dedupe import statement_key
from hypodb.rules.miner import mine_bytes
from hypodb.text import lines_of

_STEM = re.compile(r"\b[^\W\d]{5}")


def remove_own_sections(data: bytes, path: str, keys: Collection[str]) -> bytes:
    """The file without each innermost section that holds only these rules, and whose heading shares a word with one."""
    decoded = decode(data)
    if decoded is None:
        return data
    lines = lines_of(decoded.exact)
    tokens = MarkdownIt().parse(decoded.text)
    headings = [
        (token.map[0], token.tag) for token in tokens if token.markup[:1] == "#" and token.nesting == 1 and token.map
    ]
    rules, cut = mine_bytes(data, path).rules, set()
    for (start, level), (end, next_level) in pairwise([*headings, (len(lines), "h1")]):
        inside = [rule.statement for rule in rules if start < rule.line <= end]
        restated = set(_STEM.findall(lines[start].lower())) & set(_STEM.findall(" ".join(inside).lower()))
        if restated and next_level <= level and all(statement_key(statement) in keys for statement in inside):
            cut |= set(range(start, end))
    return decoded.encode("".join(line for number, line in enumerate(lines) if number not in cut))
