"""Code or words that a sentence quotes and rules out, to be looked for just as they are written."""

import re

from hypodb.checks import kinds
from hypodb.checks.compiler import spans
from hypodb.checks.compiler.exceptions import NEGATION
from hypodb.checks.compiler.text import SPAN, Text, has, rx, spans_in
from hypodb.checks.kinds import Check

LIST = rf"({SPAN}(?:(?:,| and| or|, and|, or| ?[/+]) ?{SPAN})*)"
_DESCRIBED = (
    r"(?:(?:^|[,:] )(?:(?:never|do not|don't) (?:use|import|render|call|introduce|add)|avoid(?! \w+ing))|(?<=\) )not)"
    r"(?: (?!for |with|from |to |of |when |if |that )[a-z-]+){1,5} \((?:e\.g\.?,?)?"
)
"""A sort of thing, before the brackets that list it."""
_DENIED = (
    r"(?:(?:^|[,:(] ?|\b(?:and|but|must|should) )(?:never|do not|don't|avoid|not)|(?:^|[,:] )no)"
    r"(?: (?:use|using|set|write|say|add|put|include|the|an?|any|raw|floating|ad-hoc|terms?|words?|generic names like"
    r"|files containing|commit(?= files containing)))*"
)
_RULES_OUT = (
    rf"(?:{_DENIED}|{_DESCRIBED}|(?P<contrast>\b(?:instead of|rather than)(?: using| the| raw)*|(?<!ing) over))"
    rf" ?(?P<code>{LIST})"
)
_CHOOSES = rf"(?:^|: )(?:always )?(?:use|prefer|favou?r|call|write|{SPAN})(?!.*\b{NEGATION}\b)"
"""Without such an opening, what follows "instead of" may be the right way."""
_TURNS_A_BAN = r"^ ?(?:without|alone|only|directly|from|outside|unless|except|before|is|are|needed|required|files?)\b"
_IS_NO_BAN = rf"\b(?:e\.g|for example)\b[^)]*$|\bin {SPAN}$"
"""The contrast is between two samples, or two places."""
_OF_WORDS = r"\b(?:say|write|terms?|words?|avoid)\b"
_IS_A_SAMPLE = r"(?<![\w~])[A-Z](?!\w)|\b(?:package|module)\b"
_A_BLANK = r"\.\.\.|…|<[a-z][\w-]*>|\{[a-z_]+\}|\b(?:foo|bar|baz)\b"
_SHORTEST, _MOST_WORDS = 4, 4


def ruled_out(order: Text, statement: str) -> Check | None:
    for found in rx(_RULES_OUT).finditer(order.words):
        before = order.words[: found.start()]
        is_a_choice = not found["contrast"] or has(_CHOOSES, before)
        if not is_a_choice or has(_IS_NO_BAN, before) or has(_TURNS_A_BAN, order.words[found.end() :]):
            continue
        held = [one for one in spans_in(found["code"], order.spans) if not _is_prose(one) or has(_OF_WORDS, found[0])]
        wanted = [span for span in order.spans if span not in held]
        texts = filter(None, (as_text(span) for span in held if _is_prose(span) or f"`{span}`" in statement))
        if banned := [text for text in texts if not any(text.lower() in span.lower() for span in wanted)]:
            return kinds.AddedLines(forbid_pattern="|".join(map(as_a_pattern, banned)))
    return None


def _is_prose(span: str) -> bool:
    return span.startswith('"')


def as_text(span: str) -> str:
    """Up to its first blank. A command or a path is not banned from text, and a plain word is in too much code."""
    if not _is_prose(span) and (spans.is_command(span) or spans.is_path(span) or has(r"^[a-z]+$|^-|^[\w-]+:$", span)):
        return ""
    text = rx(rf"{_A_BLANK}|(?<=\w\()(?=\w+,)").split(span.removeprefix('"'))[0].strip()
    if len(text.split()) > _MOST_WORDS or has(_IS_A_SAMPLE, text):
        return ""
    return text if len(text) >= _SHORTEST or has(r"^[%~@$]\S", text) else ""


def as_a_pattern(text: str) -> str:
    return r"\b" * text[0].isalnum() + re.escape(text).replace(r"\ ", " ") + r"\b" * text[-1].isalnum()
