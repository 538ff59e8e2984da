"""Where the condition that opens a sentence ends, and its order starts."""

import re

from hypodb.rules import languages
from hypodb.rules.grammar import Force, force_of, imperative_verb, shape

_CONDITION = re.compile(
    r"(?:if|when(?! (?:not )?to )|whenever|any ?time|before(?! (?:and|vs) )|after|while|unless|during|prior to|once"
    r"|only (?:if|when|after|for|in)|for(?! example| more| instance| details| reference))\b \S"
)
_PLACE = re.compile(r"(?:in|on|inside|within|under|outside) (?!general|addition|short|summary|particular|order$)")
_MAIN_CLAUSE = re.compile(
    r",? (?:(?:you|we) (?:must|should)|always|never|please|remember to|make sure|be sure|ensure|follow"
    r"|(?<!you )(?:do not|don't))\b.*",
    re.IGNORECASE,
)


def is_condition(label: str) -> bool:
    text = shape(label)
    return bool(_CONDITION.match(text) or languages.CONDITION.search(text))


def is_place(label: str) -> bool:
    return bool(_PLACE.match(shape(label)))


def split_condition(label: str) -> tuple[str, str]:
    """Part "Before pushing, always run" into "Before pushing" and "always run"."""
    if not is_condition(label) and not is_place(label):
        return "", label
    cuts = [main.start() for main in [_MAIN_CLAUSE.search(label)] if main]
    commas = [comma.start() for comma in re.finditer(r"[,:] ", label)][:8]
    cuts += [at for at in commas if _is_main_clause(label[at + 2 :])]
    cut = min(cuts, default=len(label))
    return label[:cut], label[cut:].lstrip(",: ")


def _is_main_clause(text: str) -> bool:
    listed = re.match(r"\w+(?:,| or) ", text)
    orders = imperative_verb(shape(f"{text} `x`")) or force_of(text) is Force.BINDING or text.lower().startswith("no ")
    return not listed and bool(orders)
