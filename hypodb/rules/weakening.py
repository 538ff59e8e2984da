"""What the blocks and entries around a rule take back from it."""

import re
from collections.abc import Sequence

from hypodb.rules.blocks import Block, Fence, Item, openings_below, paragraph_text, text_of
from hypodb.rules.grammar import Force, force_of, shape
from hypodb.rules.leadins import hedge_of
from hypodb.rules.nesting import interrupts
from hypodb.rules.passages import is_allowance, is_concession, is_exception
from hypodb.rules.prose import CODE_SPAN
from hypodb.rules.statements import has_own_ban

_EXCEPTS_FROM_ALL = re.compile(r"(?i)exceptions? to (?:these|the above)\b")
_NARROWS = re.compile(r"(?i)(?!.*\b(?:all|every\w*)\b).*\b(?:(?<!not )only|(?:is|are) (?:meant )?for)\b")
_GIVES_LEAVE = re.compile(
    r"(?i)(?:only (\w+) .*|(?:\w+ ){1,2}(?:it|them) only )"
    r"(?:if|when|with (?:\w+ )?(?:approval|permission)|on request)\b"
)
_WAIVES = re.compile(
    r"(?i)optional (?:for|in|on|if|when)\b|.*\b(?:can|may) skip this\b|this is a guideline\b|applies to .* only\b"
    r"|if (?:necessary|needed), ask\b"
)
_OFFERS_ANOTHER_WAY = re.compile(r"(?i)alternatively\b|or,? (?:with|using|via|use|if)\b(?!.*one[- ]line)")
_WEAKENS_ALL_ABOVE = re.compile(
    r"(?i)these (?:are (?:just )?guidelines, not|(?:rules )?(?:can|may) be skipped)[^.:]*(?=\.|$)"
)


def qualifies(text: str, statement: str) -> bool:
    """Whether a text is an exception to the rule before it: by its opening, or by allowing what that rule names."""
    if is_exception(text):
        return True
    names_it = any(code[0] in statement for code in CODE_SPAN.finditer(text))
    refers_back = names_it or shape(text).startswith(("however", "but ", "it ", "it's ", "they "))
    return refers_back and is_allowance(text) and force_of(text) < Force.IMPERATIVE


def leave_before(blocks: Sequence[Block], at: int) -> str:
    """A lead-in, or a remark between it and its list, may except something from every entry."""
    if not at:
        return ""
    remark = text_of(blocks[at - 1]) if interrupts(blocks, at - 1) else ""
    excepts = is_exception(remark) or is_allowance(remark) or _NARROWS.match(remark)
    return hedge_of(blocks[at - 1]) or (remark.rstrip(".") if excepts else "")


def leave_for_all(opening: str) -> str:
    """An entry that excepts something from all those before it."""
    return opening.rstrip(".") if _EXCEPTS_FROM_ALL.match(opening) else ""


def leave_below(item: Item, statement: str) -> str:
    """An entry below a rule may say when it need not be kept."""
    return next((text.rstrip(".") for text in openings_below(item) if _gives_leave(text, statement)), "")


def leave_after(blocks: Sequence[Block], at: int) -> str:
    """A remark after a list may make all of it a guide."""
    remark = paragraph_text(blocks[at + 1]) if at + 1 < len(blocks) else ""
    found = _WEAKENS_ALL_ABOVE.match(remark)
    return found[0] if found else ""


def other_way_after(blocks: Sequence[Block], at: int) -> str:
    """Below the commands that an order ends in, other commands may be offered in their place."""
    has_commands = at + 2 < len(blocks) and isinstance(blocks[at + 2], Fence)
    offer = paragraph_text(blocks[at + 1]) if has_commands else ""
    return offer.rstrip(":") if _OFFERS_ANOTHER_WAY.match(offer) else ""


def _gives_leave(text: str, statement: str) -> bool:
    leave = _GIVES_LEAVE.match(text)
    is_about_it = leave and (not leave[1] or leave[1].lower() in statement.lower().split())
    return bool(_WAIVES.match(text)) or (bool(is_about_it or is_concession(text)) and has_own_ban(statement))
