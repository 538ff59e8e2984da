"""The words that a heading or a lead-in puts around each entry below it."""

import re
from dataclasses import dataclass

from hypodb.rules import languages
from hypodb.rules.grammar import Force, force_of, shape
from hypodb.rules.prose import without_asides
from hypodb.rules.verbs import PLAIN, is_verb, words

READ_FIRST = "Before starting, read"
_LIMIT = r"(?:without|unless|except|when|while|if|in|during|by|on|at|for|from|to|directly|manually)\b"
_MANNER = r"(?:manually|directly)"
_STRESS = re.compile(r"(?i),? (?:under any circumstances|by any means|for any reason|in any (?:way|case))\b,?")
_BARE_BAN = re.compile(
    r"(?:(?:you|we|claude|agents?|the \w+|ai|things|what|that|absolutely|please|to|must|should|will|shall|may|can) )*"
    r"(?:(never)|do not|do-nots?|don'?ts?|don t|not|mustn't|cannot)(?: ever)?(?: to)?(?: do)?"
    rf"(?: (?:any of )?(?:this|these|the following|list|rules?)(?: things)?)?"
    rf"(?P<tail> (?!{_MANNER} (?!{_LIMIT})\w){_LIMIT}.*)?"
)
_VERB_BAN = re.compile(
    rf"\b(never|don't|not)(?: to| be| ever)?( {_MANNER})? ([a-z-]+(?:(?:,| or|, or| and) [a-z-]+)*)\b"
)
_BANS_NO_ENTRY = re.compile(
    r"\b(?:never|don't|not)(?: to| be| ever)? (?:forget|accept|require|need|apply|break|regress|violate|weaken)"
    r"|\b(?:commit|push|merge)(?: directly)? (?:to|on|into) `?(?:main|master|develop)\b|, (?:never|not) \w+$"
)
"""A negation that is whole as it stands, or asks for the entries below it to be kept."""
_AN_AGENT = (
    r"^(?:\w+ ){0,3}\w*(?:agent|claude|assistant|model|developer|contributor|reviewer|\bai)s?(?: do(?:es)?| will)?$"
)
_TAKES_A_LIST = words("add change commit delete edit modify remove run touch use")
_OTHER_HALF = re.compile(r"(?:.*(?: [—–-]|:) )?(.+?)(?:[,;]| [—–(-]) ?(?:do)?")
_AFTER_A_VERB = ("the", "a", "an", "it", "them", "your", "on", "first")
_READING_LIST = re.compile(
    r"(?:(?:always|must|please) )?read (?:these |this |the following )?(?:(?:files|docs|documents) )?first"
    r"|(?:read(?:ing)? order|(?:required|mandatory) reading|must[ -]read(?: files| docs)?)"
)
_POINTER = re.compile(rf"(?:any of )?(?:these|those|the following)(?: (?!{_LIMIT})[\w-]+){{0,2}}", re.IGNORECASE)
_NOUN_BAN = re.compile(
    r"^(?:\w+ ){0,2}(?:forbidden|prohibited|banned|disallowed|prohibitions)\b|\b(?:anti[- ]?patterns?|red flags)\b"
    r"|\bto avoid\b(?! (?!these|the following|in\b|when\b|while\b|during\b|for\b|with\b|at\b|and\b|[—–-])\S)"
    r"|\b(?:not allowed|not permitted|off[- ]limits|not accept(?:ed|able)?|will be (?:closed|rejected))\b"
    r"|^avoid(?: (?:these|this|the following)\b.*)?$|\b(?:are|is) (?:\w+ly )?(?:forbidden|prohibited|banned)\b"
    r"|^(?:common |frequent |typical )?(?:mistakes|bad practices)$"
    r"|^(?:zero tolerance(?: for)?|no-gos?|deal-?breakers|never allowed|not recommended|discouraged)$"
)
AREA_AND_BAN = re.compile(r"(?!do\b|always)[\w ]{2,30}(?:: | [—–-] | \()(?:don'?ts|do-nots)\)?")
_DOES_NOT_BELONG = re.compile(r"(?:what|things that) (?:does not|doesn't|do not|don't) belong\b")
_PROTECTED = re.compile(r"(?:protected|read[- ]only|frozen|off[- ]limits) (?:files|paths|directories|folders)")
_ASK_FIRST = re.compile(
    r"(?:(?:always )?ask (?:\w+ ){0,2}(?:first|before(?: doing)?)"
    r"|(?:\w+ ){0,3}(?:requir|need)\w* (?:\w+ ){0,2}(?:approval|confirmation|permission))"
)
_BOTH_SIDES = re.compile(r"\b(?:do'?s?|always|allowed|patterns|practices|required) ?(?:and|&|/|vs\.?) ?\w")
_PARTICIPLES = {
    "modified": "modify",
    "edited": "edit",
    "changed": "change",
    "committed": "commit",
    "used": "use",
    "touched": "touch",
    "deleted": "delete",
    "run": "run",
}


@dataclass(frozen=True)
class Frame:
    """The words that go around an entry to make it a rule."""

    ban: str = ""
    """How to forbid an entry that has no negation of its own: "Never", "Do not" or "Avoid"."""
    stem: str = ""
    """The start of a sentence that each entry finishes: "Never modify"."""
    tail: str = ""
    """What follows each entry: "without approval"."""


def frame_of(label: str) -> Frame | None:
    label = _STRESS.sub("", label)
    text = without_asides(shape(label)).rstrip(" ❌🚫⛔")
    if _BOTH_SIDES.search(text) or languages.BOTH_SIDES_HEADING.search(text):
        return None
    if AREA_AND_BAN.fullmatch(shape(label)):
        return Frame("Do not")
    if _READING_LIST.fullmatch(text):
        return Frame(stem=READ_FIRST)
    if _ASK_FIRST.fullmatch(text):
        return Frame(stem="Ask first before")
    # In "What not to include", the tail is the verb.
    if (bare := _BARE_BAN.fullmatch(text)) and not (
        re.search(r"\b(?:not|never) to (?!do\b)", text) and _verb_ban(label)
    ):
        return Frame("Never" if bare[1] else "Do not", tail=_tail(label, _LIMIT) if bare["tail"] else _proviso(label))
    in_brackets = re.search(r"\((?:do not|don't|never) [\w -]+\)$", label, re.IGNORECASE)
    if frame := _verb_ban(label.removesuffix(")") if in_brackets else label):
        return frame
    if _PROTECTED.fullmatch(text):
        return Frame("Avoid", "Do not modify", _proviso(label))
    if _DOES_NOT_BELONG.match(text):
        return Frame(f"{label}:")
    if _NOUN_BAN.search(text):
        return Frame("Avoid", tail=_proviso(label) or _tail(label, r"(?:in|during|when|while)\b"))
    return Frame(f"{label}:") if languages.BANS_HEADING.search(text) else None


def _proviso(label: str) -> str:
    return _tail(label, r"\(?(?:without|unless|except)\b")


def _tail(label: str, opening: str) -> str:
    tail = re.search(rf" (?!to do\b)({opening}.*)", label, re.IGNORECASE)
    return tail[1] if tail else ""


def _verb_ban(label: str) -> Frame | None:
    """Turn "Files to never modify in CI" into "Never modify" and "in CI"."""
    match = _VERB_BAN.search(label.lower())
    if not match or len(label.lower()) != len(label):
        return None
    verbs = _PARTICIPLES.get(match[3], match[3])
    if not is_verb(verbs.split(" ")[0].rstrip(",")) or _BANS_NO_ENTRY.search(label.lower()):
        return None
    before, rest = label[: match.start()].lower().rstrip(), label[match.end() :].strip()
    if _describes(match[1], before, match[3], rest.lower()) or _is_whole(before, match[3], rest.lower()):
        return None
    stem = f"{'Never' if match[1] == 'never' else 'Do not'}{match[2] or ''} {verbs}"
    pointer = _POINTER.match(rest)
    tail = rest[pointer.end() :].strip() if pointer else rest
    if re.match(r"(?i)when (?:not to|to never) ", label) and not tail:
        return Frame("Avoid", f"{stem} when:")
    if verbs in ("do", "make", "perform") and pointer:
        return Frame("Do not", tail=tail)
    if re.fullmatch(r"(?i)without (?:first )?(?:running|reading|updating)", tail):
        return Frame("Avoid", f"{stem} {tail}")
    link, _, linked = tail.partition(" ")
    if re.fullmatch(_LIMIT, link, re.IGNORECASE) and not link.endswith("ly") and not _POINTER.sub("", linked, 1):
        return Frame("Avoid", f"{stem} {link}")
    return Frame("Avoid", stem, tail) if not tail or re.match(rf"{_LIMIT}|\(", tail, re.IGNORECASE) else None


def _describes(negation: str, before: str, verb: str, after: str) -> bool:
    """As "what the linter does not check" does. What an agent does not do, it must not."""
    if re.search(_AN_AGENT, before):
        return False
    is_passive = re.search(r"\b(?:is|are)$", before) and verb not in _PARTICIPLES
    has_a_subject = negation != "never" and _POINTER.match(after) and re.search(r"\b[a-z]{3,}s(?: do)?$", before)
    return bool(is_passive or has_a_subject or re.search(r"\b(?:does|did|(?:that|which|they|it) (?:do|will))$", before))


def _is_whole(before: str, verb: str, after: str) -> bool:
    """It has its own object ("do not try to fix it"), or is the other half of an order ("ask, don't guess")."""
    if _POINTER.search(after) or verb.split()[-1] in _TAKES_A_LIST:
        return False
    if verb in ("try", "attempt"):
        return bool(re.match(r"to \w", after))
    other_half = _OTHER_HALF.fullmatch(before)
    if not other_half:
        return False
    first, *rest = other_half[1].removeprefix("just ").split(" ")
    if not rest:
        return not after and "," in before and not first.endswith("ed")
    # A title such as "Build output files" is no order.
    return first in PLAIN or (is_verb(first) and rest[0] in _AFTER_A_VERB) or force_of(other_half[1]) is Force.BINDING
