"""Where the condition that opens a sentence ends, and its order starts."""

import re

from hypodb.rules import languages
from hypodb.rules.grammar import Force, first_word, force_of, imperative_verb, shape
from hypodb.rules.prose import without_inner_stops
from hypodb.rules.verbs import PLAIN, words

_CONDITION = re.compile(
    r"(?:if|when(?! (?:not )?to )|whenever|any ?time|before(?! (?:and|vs) )|after|while|unless|during|prior to|once"
    r"|only (?:if|when|after|for|in)|for(?! example| more| instance| details| reference))\b \S"
)
_PLACE = re.compile(r"(?:in|on|inside|within|under|outside) (?!general|addition|short|summary|particular|order$)")
_MAIN_CLAUSE = re.compile(
    r"(?i),? (?:(?:you|we) (?:must|should)|we follow|always|never|please|remember to|make sure|be sure|ensure|follow"
    r"|(?<!you )(?<!they )(?:do not|don't))(?![\w-])"
)
_ENDS_IN_S = r"\w*[^\Wsu]s"
_HAS_ITS_OWN_VERB = re.compile(
    rf"(?i)(?:if|when(?:ever)?|unless) (?!\w+ing\b)(?:(?!you\b|we\b)[^,])*?"
    rf"(?:\b{_ENDS_IN_S}(?= (?:do not|don't) \w)|(?= (?:always|never) {_ENDS_IN_S}\b))"
)
"""Up to the verb in "if the types don't match" or "if the caller always sets it", which starts no order."""
_SELDOM_NOUNS = PLAIN | words("check document fix test update")
_MOST_COMMAS = 8
_LONGEST_MEMBER = 5


def is_condition(label: str) -> bool:
    text = shape(label)
    return bool(_CONDITION.match(text) or languages.CONDITION.search(text))


def is_place(label: str) -> bool:
    return bool(_PLACE.match(shape(label)))


def split_condition(label: str) -> tuple[str, str]:
    """Part "Before pushing, always run" into "Before pushing" and "always run"."""
    if not is_condition(label) and not is_place(label):
        return "", label
    outer = without_inner_stops(label)
    mains = [main.start() for main in _MAIN_CLAUSE.finditer(outer) if _may_end_at(outer, main.start())]
    commas = [comma.start() for comma in re.finditer(r"[,:] ", outer)][:_MOST_COMMAS]
    cut = min([*mains, *(at for at in commas if _is_main_clause(label[at + 2 :], outer[at + 2 :]))], default=len(label))
    return label[:cut], label[cut:].lstrip(",: ")


def _may_end_at(outer: str, at: int) -> bool:
    """In "if you must pass objects", the first word is no condition alone."""
    subject = _HAS_ITS_OWN_VERB.match(outer)
    return " " in outer[:at] and not (subject and subject.end() == at)


def _is_main_clause(text: str, outer: str) -> bool:
    """`outer` is the text with its code and its asides hidden."""
    piece, *later = outer.split(", ")
    if re.match(r"\w+(?:,| or) |(?:or|and|etc)\b", text):
        return False
    if _is_in_a_series(piece, later):
        return False
    orders = imperative_verb(shape(f"{text} `x`")) or force_of(text[: len(piece)]) is Force.BINDING
    return bool(orders) or text.lower().startswith("no ")


def _is_in_a_series(piece: str, later: list[str]) -> bool:
    """As "view components" is in "when a change touches styles, view components, or scripts"."""
    for at, member in enumerate([piece, *later]):
        if member.startswith(("or ", "and/or ")):
            return at < len(later) or first_word(piece) not in _SELDOM_NOUNS
        if len(member.split()) > _LONGEST_MEMBER:
            break
    return False
