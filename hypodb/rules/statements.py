"""Word a rule so that it reads correctly alone."""

import re

from hypodb.rules import languages
from hypodb.rules.classify import polarity_of
from hypodb.rules.context import Context, is_condition
from hypodb.rules.grammar import Force, first_word, force_of, imperative_verb, opens_sentence, shape, split_label
from hypodb.rules.verbs import base_of_gerund, is_verb

_BAN_MARK = re.compile(r"(?:❌|🚫|⛔|✗|✘|✖)\ufe0f?\s*")
_DECORATION = re.compile(r"^(?:[\u2190-\u2bff\U0001f000-\U0001faff\ufe0f\u200d・]+\s*|\[![A-Z]+\]\s*)+")
_BARE_LABEL = re.compile(r"(never|do not|don't|avoid|always|do)\s*[:：]\s+(?=\S)", re.IGNORECASE)
_POINTER = re.compile(
    r"\s*\b(?:all of |any of |each of )?(?:the following|these)\b(?: (?:commands?|things|steps|checks))?$", re.I
)
_OPEN_END = re.compile(
    r"\b(?:must|should|shall|to|when|if|for|with|in|on|by|be|before|after|that|always|never|not|sure|of|from|as)$"
)


def statement_of(text: str, context: Context, entry: bool) -> str:
    """`entry` says that the text opens a list item or fills a tag, where a ban or stem above it applies."""
    marked = bool(_BAN_MARK.match(text))
    text = _unlabelled(_DECORATION.sub("", text) or text)
    if marked or (entry and context.ban):
        text = _forbidden(text, context, marked)
    elif entry and context.stem:
        text = _completed(text, context.stem)
    if not context.condition:
        return text
    return f"{context.condition}{':' if is_condition(text) or split_label(text)[0] else ','} {lower_first(text)}"


def stem_of(lead_in: str, context: Context) -> str:
    """The lead-in without its condition, if it is a directive that its entries must finish."""
    text = lead_in
    if context.condition and (at := text.lower().find(context.condition.lower().rsplit(", ", 1)[-1])) == 0:
        text = text[at + len(context.condition.rsplit(", ", 1)[-1]) :].lstrip(", ")
    shaped = shape(text)
    last = shaped.rsplit(" ", 1)[-1]
    if not shaped or (force_of(f"{text} `x`") < Force.IMPERATIVE and shaped != "always"):
        return ""
    unfinished = _OPEN_END.search(shaped) or re.search(r"\b(?:following|these|below)\b", shaped)
    before = shaped.split(" ")[-2:-1]
    ends_in_verb = is_verb(last) and (not before or before[0] in ("must", "should", "always", "to", "then", "and"))
    return text if unfinished or ends_in_verb else ""


def lower_first(text: str) -> str:
    """Only a word known to be no name loses its capital."""
    word = first_word(text)
    common = is_verb(word) or base_of_gerund(word) or opens_sentence(text) or word in ("a", "an", "anything", "it")
    return text[0].lower() + text[1:] if common and not text[1:2].isupper() else text


def upper_first(text: str) -> str:
    return text[:1].upper() + text[1:]


def _unlabelled(text: str) -> str:
    """Turn "Don't: use tabs" into "Don't use tabs"."""
    label = _BARE_LABEL.match(text)
    if not label or not imperative_verb(shape(body := text[label.end() :])):
        return text
    return upper_first(body) if label[1].lower() == "do" else f"{label[1]} {lower_first(body)}"


def _forbidden(text: str, context: Context, marked: bool) -> str:
    shaped = shape(text)
    label, body = split_label(shaped)
    opening = re.split(r"[.;,(] ?| [—–-] ", shaped)[0]
    if polarity_of(opening) == "dont" or (label and polarity_of(body.split(". ")[0]) == "dont"):
        return text
    ban = context.ban or "Do not"
    if ban.endswith(":"):
        return text if languages.DUTY.search(shaped) else f"{ban} {text}"
    verb = imperative_verb(opening) or (is_verb(opening) and opening)
    if ban == "Avoid" and not marked and _is_advice(text, opening, bool(verb)):
        return text
    if verb:
        return _with_tail(
            f"{'Do not' if ban == 'Avoid' else ban} {text[0].lower()}{text[1:]}"
            if not text[1:2].isupper()
            else f"{'Do not' if ban == 'Avoid' else ban} {text}",
            context.tail,
        )
    return _with_tail(f"{context.stem or 'Avoid'} {lower_first(text)}", context.tail)


def _is_advice(text: str, opening: str, imperative: bool) -> bool:
    """A list of things to avoid also holds what to do about them."""
    return force_of(opening) is Force.BINDING or (
        imperative and bool(re.search(r"\b(?:instead|rather than|not)\b", text))
    )


def _with_tail(text: str, tail: str) -> str:
    if not tail:
        return text
    end = re.search(r"(?<=`)(?: [—–-] |: | \()|\.?$", text)
    at = end.start() if end else len(text)
    return f"{text[:at]} {tail}{text[at:]}"


def _completed(text: str, stem: str) -> str:
    shaped, force = shape(stem), force_of(text)
    if imperative_verb(shape(text)):
        takes_verb = re.search(r"\b(?:must|should|shall|always|to)$", shaped)
        return f"{upper_first(stem)} {lower_first(text)}" if takes_verb and not shaped.startswith("you ") else text
    if force is Force.BINDING and not re.search(r"\b(?:when|if)$", shaped):
        return text
    if _POINTER.search(stem) or not re.search(r"\b(?:following|these|below)\b", shaped):
        return f"{upper_first(_POINTER.sub('', stem))} {lower_first(text)}"
    return f"{upper_first(stem)}: {text}"
