"""Which lead-in or entry a list belongs under, where its indentation or what stands between them hides that."""

import re
from collections.abc import Sequence
from dataclasses import replace

from hypodb.rules.blocks import (
    Block,
    Item,
    Items,
    list_of,
    only_text,
    opening_of,
    openings_below,
    paragraph_text,
    text_of,
)
from hypodb.rules.context import Context, under_heading
from hypodb.rules.grammar import Force, force_of

_SIDE = re.compile(
    r"(?i)\W*(?:do|do not|don'?t|never|always|avoid|instead|allowed|forbidden|ask first|禁止|必须|нельзя)[:：]"
)
_TURNS = re.compile(r"(?i)\W*(?:do|always|allowed|ask first|必须|(?:do (?:this )?)?instead)(?:$|[:：])")
_LONGEST_TITLE = 7


def renested(blocks: Sequence[Block]) -> list[Block]:
    found: list[Block] = []
    for block in blocks:
        above = found[-1] if found else None
        if not isinstance(block, Items):
            found.append(block)
        elif isinstance(above, Items) and _heads(above, block):
            last = _adopting(above.items[-1], block)
            found[-1] = replace(above, span=(above.span[0], block.span[1]), items=(*above.items[:-1], last))
        else:
            found.append(_by_side(block))
    return found


def interrupts(blocks: Sequence[Block], at: int) -> bool:
    """Whether this is a remark that stands between a lead-in and its list."""
    if not 0 < at < len(blocks) - 1 or not isinstance(blocks[at + 1], Items):
        return False
    above, remark = map(paragraph_text, blocks[at - 1 : at + 1])
    is_a_sentence = remark[:1].isupper() and remark.endswith(".") and "`" not in remark
    announces = _SIDE.fullmatch(above) or re.search(r"\b(?:following|these)\b.*:$", above)
    return bool(announces) and is_a_sentence and force_of(remark) < Force.IMPERATIVE


def goes_on(blocks: Sequence[Block], at: int) -> bool:
    """Whether this is the rest of a numbered list, after a remark or a block that broke it."""
    block = blocks[at]
    if not isinstance(block, Items) or "instead" in text_of(blocks[at - 1]):
        return False
    earlier = next((one for one in reversed(blocks[max(0, at - 3) : at]) if isinstance(one, Items)), None)
    return bool(earlier and earlier.number and block.number == earlier.number + len(earlier.items))


def names_a_side(label: str) -> bool:
    return bool(_SIDE.fullmatch(f"{label.rstrip(':：').removesuffix(' do')}:"))


def are_banned_deeds(blocks: Sequence[Block], context: Context) -> bool:
    """Whether a section headed "Never" is all short orders, with no bullets."""
    if not context.bans or len(context.trail[-1].split()) > 2:
        return False
    own, texts = under_heading(Context(), context.trail[-1]).frame, map(paragraph_text, blocks)
    is_bare = bool(own and own.ban in ("Never", "Do not"))
    return is_bare and all(force_of(text) is Force.IMPERATIVE and len(text) < 80 and ". " not in text for text in texts)


def names_its_parts(item: Item) -> bool:
    """Whether this is a folder, above the names of what in it is meant."""
    if not re.fullmatch(r"`[^`]+/`:?", opening_of(item)):
        return False
    below = openings_below(item)
    return bool(below and all(re.match(r"`[\w.*/-]+`(?:$| [—–(-]|:)", one) for one in below))


def _heads(above: Items, below: Items) -> bool:
    """A numbered title, or an entry that ends in a colon, with bullets after it."""
    text = only_text(above.items[-1])
    if not text or below.number is not None:
        return False
    is_short = len(text.split()) <= _LONGEST_TITLE and not text.endswith(".") and "`" not in text
    is_title = above.number is not None and len(above.items) == 1 and is_short
    return text.endswith((":", "：")) or (is_title and (names_a_side(text) or force_of(text) is Force.NONE))


def _by_side(entries: Items) -> Items:
    """In a flat list, an entry that says only "Don't:" is about those after it, up to a blank line or a label."""
    groups: list[list[Item]] = []
    for item in entries.items:
        adjoins = groups and item.span[0] == groups[-1][-1].span[1] + 1
        if adjoins and _SIDE.fullmatch(only_text(groups[-1][0])) and _continues(groups[-1], item):
            groups[-1].append(item)
        else:
            groups.append([item])
    if len(groups) == len(entries.items):
        return entries
    return replace(entries, items=tuple(_adopting(one, list_of(rest)) if rest else one for one, *rest in groups))


def _continues(group: list[Item], item: Item) -> bool:
    """A group opens with its label."""
    opening = opening_of(item)
    is_a_label = opening.endswith((":", "：")) or _TURNS.match(opening)
    return not is_a_label and not (len(group) > 1 and item.indent < group[1].indent)


def _adopting(item: Item, entries: Items) -> Item:
    return replace(item, span=(item.span[0], entries.span[1]), children=(*item.children, entries))
