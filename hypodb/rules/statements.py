"""Word a rule so that it reads correctly alone."""

import re

from hypodb.rules import languages
from hypodb.rules.classify import REMINDER, polarity_of
from hypodb.rules.conditions import is_condition
from hypodb.rules.context import Context
from hypodb.rules.frames import READ_FIRST, Frame
from hypodb.rules.grammar import (
    Force,
    first_word,
    force_of,
    imperative_verb,
    is_clause,
    opens_sentence,
    shape,
    split_label,
)
from hypodb.rules.verbs import PLAIN, base_of_gerund, is_third_person, is_verb, words

_BAN_MARK = re.compile(r"[❌🚫⛔✗✘✖👎]|:(?:x|no_entry(?:_sign)?): ")
_CLOSING_BAN_MARK = re.compile(r"(\w+ `[^`]+`) [❌🚫]")
_WANTED_MARK = re.compile(r"(?:[✅✓✔]\ufe0f? ?)?DO:? (?!NOT\b|not\b)")
_DOCUMENT = re.compile(r"`[\w./*-]+`|[\w./-]+\.\w{2,4}\b(?!\.\w)")
_DECORATION = re.compile(
    r"^(?:[\u2190-\u2bff\U0001f000-\U0001faff\ufe0f\u200d・•]+\s*|\[![A-Z]+\]\s*"
    r"|\d\d?(?:\. |、)|（\d\d?）|\d\.\d\d?\.? (?=[A-Z])|-(?=[A-Z][a-z])|:[a-z_]{1,20}: )+"
)
_BARE_LABEL = re.compile(r"\[?(never|do not|don't|always|do)(?:\s*[:：]|\])\s+(?=\S)", re.IGNORECASE)
_POINTER = re.compile(
    r"\s*\b(?:(?:all|any|each) of )?(?:the following|these)\b(?: (?:commands?|things|steps|checks))?$", re.IGNORECASE
)
_PROCEDURE = re.compile(r"\b(?:follow|do|complete|observe|apply|adhere to|keep)\b.*\b(?:these|following|below|this)\b")
_TAKES_A_CLAUSE = re.compile(
    r"\b(?:verify|ensure|check|confirm|sure|that|assume|where|because|while|until|after|once)\b"
)
_OMISSION = re.compile(r"not (\w+ing)\b", re.IGNORECASE)
_REMEDIES = words("keep preserve maintain retain ensure use run")
_ANY_ACT = r"do|make|try|attempt|allow|perform|repeat"
_SMALL_WORDS = words("a an anything it there their its some new more one two")


def statement_of(text: str, context: Context, entry: bool) -> str:
    """`entry` says that the text opens a list item or fills a tag, where the frame above it applies."""
    if (crossed := _CLOSING_BAN_MARK.fullmatch(text)) and imperative_verb(shape(text)):
        text = f"❌ {crossed[1]}"
    marked = bool(_BAN_MARK.match(text))
    wanted = _WANTED_MARK.match(text) or (text[:1] in "✅✓✔" and context.frame and context.frame.ban == "Avoid")
    text = _unlabelled(_DECORATION.sub("", text) or text)
    frame = context.frame if entry and not (wanted and context.bans) else None
    self_contained = is_condition(text) or bool(split_label(shape(text))[0]) or not context.condition.isascii()
    if marked:
        text = _forbidden(text, frame if frame and frame.ban != "Avoid" and frame.ban else Frame("Do not"))
    elif frame:
        text = _forbidden(text, frame) if frame.ban else _completed(text, frame)
    if not context.condition:
        return text
    if re.search(r" (?:in|on|with)$", context.condition) and not entry and not self_contained:
        return f"{context.condition} {text}"
    if self_contained and not frame:
        return f"{context.condition}: {text}"
    return f"{context.condition}, {lower_first(text)}"


def joined(opening: str, text: str) -> str:
    """A colon goes before a phrase whose capital may be that of a name."""
    lowered = lower_first(text)
    needs_gerund = opening.lower().endswith(" before") and imperative_verb(shape(text))
    if opening.endswith(":") or text.endswith("?") or needs_gerund:
        return f"{opening.rstrip(':')}: {text}"
    keeps_capital = lowered.split(" ")[0].istitle() and lowered[0].isalpha() and " " in lowered
    return f"{opening}{':' if keeps_capital else ''} {lowered}"


def lower_first(text: str) -> str:
    """Only a word known to be no name loses its capital."""
    word = first_word(text)
    verb = is_verb(word) or base_of_gerund(word) or is_third_person(word)
    common = verb or word in _SMALL_WORDS or opens_sentence(text) or re.fullmatch(r"\w{4,}(?:ly|ing|ed|ive|tion)", word)
    return text[0].lower() + text[1:] if common and text.split(" ")[0][1:].lower() == text.split(" ")[0][1:] else text


def upper_first(text: str) -> str:
    return text[:1].upper() + text[1:]


def has_own_ban(text: str) -> bool:
    label, body = split_label(shape(text))
    return any(polarity_of(part) == "dont" for part in (label, _opening(body)) if part)


def _opening(text: str) -> str:
    return re.split(r"[.;,] | \(| [—–-] ", text)[0]


def _unlabelled(text: str) -> str:
    """Turn "Don't: use tabs" into "Don't use tabs"."""
    label = _BARE_LABEL.match(text)
    if not label or not imperative_verb(shape(body := text[label.end() :])):
        return text
    return upper_first(body) if label[1].lower() == "do" else f"{label[1]} {lower_first(body)}"


def _forbidden(text: str, frame: Frame) -> str:
    # Among faults, "Not using the helper" is one of them and no ban on the helper.
    if (omitted := _OMISSION.match(text)) and (verb := base_of_gerund(omitted[1].lower())):
        return _with_tail(f"Do not forget to {verb}{text[omitted.end() :]}", frame.tail)
    if has_own_ban(text) or text.startswith("No ") or REMINDER.match(shape(text)):
        return _with_tail(text, frame.tail)
    if frame.ban.endswith(":"):
        return text if languages.DUTY.search(shape(text)) else f"{frame.ban} {text}"
    opening = _opening(shape(text))
    if _is_advice(opening, frame):
        return text
    # In "Commit too large → split it", what stands before the arrow is a fault and no order.
    if " → " in text and not frame.stem and not re.match(r"\w+ (?:`|an? |the )", text):
        return _with_tail(joined("Avoid", text), frame.tail)
    # Below "Never", even "Force push" and "Hardcode" are verbs.
    reads_as_verb = frame.ban != "Avoid" and is_verb(first_word(opening)) and not frame.stem
    # Among things to avoid, "Test passes at once" is a symptom and no order.
    is_symptom = frame.ban == "Avoid" and first_word(opening) not in PLAIN and re.match(r"\w+ \w+s\b", opening)
    # Below "Do not include", "Test plan sections" is the object.
    is_object = frame.stem and first_word(opening) not in PLAIN
    orders = imperative_verb(opening) and not is_symptom and not is_object
    # Below "Do not skip", an order is what must not be skipped, and to negate it would say the opposite.
    is_other_deed = orders and frame.stem and not re.search(rf"\b(?:{first_word(opening)}|{_ANY_ACT})\b", frame.stem)
    if is_other_deed or (is_clause(opening) and not reads_as_verb and not frame.stem.endswith((" when", " if"))):
        return f"{frame.stem.rstrip(':') or 'Avoid'} {frame.tail}".rstrip() + f": {text}"
    if reads_as_verb or orders:
        return _with_tail(f"{'Do not' if frame.ban == 'Avoid' else frame.ban} {lower_first(text)}", frame.tail)
    return _with_tail(joined(frame.stem or "Avoid", text), frame.tail)


def _is_advice(opening: str, frame: Frame) -> bool:
    """A list of things to avoid also holds what to do about them."""
    if re.search(r"^(?:always|prefer|instead)\b|\binstead\b(?! of)", opening):
        return True
    if frame.ban != "Avoid":
        return False
    if not frame.stem and re.match(r"spot |(?:look|watch) (?:out )?for ", opening):
        return True
    contrasts = imperative_verb(opening) and re.search(r"\b(?:instead of|rather than)\b", opening)
    # Below "Don't mock", an order to use something is the way round it.
    verb = imperative_verb(opening)
    is_a_remedy = verb in _REMEDIES and frame.stem and not re.search(rf"\b(?:{verb}|{_ANY_ACT})\b", frame.stem)
    return bool(contrasts or is_a_remedy) or " may be " in opening or force_of(opening) is Force.BINDING


def _with_tail(text: str, tail: str) -> str:
    if not tail:
        return text
    end = re.search(r"(?<=`)(?: [—–-] |: | \()|\. (?=[A-Z])|\.?$", text)
    at = end.start() if end else len(text)
    return f"{text[:at]} {tail}{text[at:]}"


def _to_read(text: str) -> str:
    """An entry of a reading list is due at the start, unless it says for which work it is."""
    if not _DOCUMENT.match(text):
        return text if force_of(text) >= Force.IMPERATIVE else f"Required reading: {text}"
    for_some_work = re.search(r"\b(?:if|when(?:ever)?|before|only|optional|as needed|chang\w+|work)\b", shape(text))
    return f"{'Read' if for_some_work else READ_FIRST} {text}"


def _completed(text: str, frame: Frame) -> str:
    if frame.stem == READ_FIRST:
        return _to_read(text)
    stem, shaped = upper_first(frame.stem), shape(frame.stem)
    if stem.endswith(":") or re.search(r" (?:(?:when|whenever|if|unless|before)(?: you)?|after you)$", shaped):
        return joined(stem, text)
    if imperative_verb(shape(text)):
        takes_verb = re.search(r"\b(?:must|should|shall|always|to)$", shaped)
        is_addressed = re.match(r"(?:you|please|remember|make sure|be sure)\b", shaped) or (
            shaped == "always" and re.match(r"(?:always|never|do not|don't|avoid)\b", shape(text))
        )
        return _with_tail(joined(stem, text) if takes_verb and not is_addressed else text, frame.tail)
    is_what_to_keep = shaped.startswith("keep ") and text.startswith("`")
    if force_of(text) is Force.BINDING or has_own_ban(text) or (_PROCEDURE.search(shaped) and not is_what_to_keep):
        return _with_tail(text, frame.tail)
    # A whole clause finishes "verify", and would garble "keep the order".
    if is_clause(_opening(shape(text))) and not _TAKES_A_CLAUSE.search(shaped):
        return f"{stem}: {text}"
    if _POINTER.search(stem) or not re.search(r"\b(?:following|these|below)\b", shaped):
        if not stem.endswith(frame.tail):
            return joined(stem, text) if is_verb(shaped.split()[-1]) else f"{stem}: {text}"
        opening = stem.removesuffix(frame.tail).rstrip(", ") if frame.tail else stem
        return _with_tail(joined(_POINTER.sub("", opening), text), frame.tail)
    return f"{stem}: {text}"
