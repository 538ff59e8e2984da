"""An order that breaks off, as "Reset it with" does, and the words from the next block that finish it."""

import re

from hypodb.rules.blocks import Block, Fence, Items, only_text
from hypodb.rules.fences import commands_in, line_in, listed

_BREAKS_OFF = re.compile(
    r"(?i)\b(?:with|via|using|to|for|from|when|if|you see|use|run|are|is"
    r"|(?:the following|these|this)(?: [\w-]+){0,2})$|^(?:\S+ ){0,2}run the following commands?\b[^`]*$"
)
_SHOWS_A_WAY = re.compile(r"(?i)or |do this")
"""One way of several, or a sample, which would read as a duty with its command."""
_MOST_ENTRIES = 8
_LONGEST_ENTRY = 100


def ending_of(statement: str, block: Block) -> str:
    """Nothing where the statement is whole, or the block too long to quote."""
    if not _BREAKS_OFF.search(statement) or _SHOWS_A_WAY.match(statement):
        return ""
    if isinstance(block, Fence):
        line = line_in(block)
        return listed(commands_in(block) or ([line] if line else []))
    entries = [only_text(item).rstrip(".;,:") for item in block.items] if isinstance(block, Items) else []
    is_short = len(entries) <= _MOST_ENTRIES and all(0 < len(one) <= _LONGEST_ENTRY for one in entries)
    return "; ".join(entries) if is_short else ""
