"""What headings, tags and lead-ins say about the text below them."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto

from hypodb.rules import languages
from hypodb.rules.grammar import Force, force_of, shape
from hypodb.rules.prose import without_asides
from hypodb.rules.verbs import is_verb


class Topic(Enum):
    UNKNOWN = auto()
    RULES = auto()
    FACTS = auto()
    """Overviews, layouts, command lists and set-up steps."""
    EXAMPLES = auto()


@dataclass(frozen=True)
class Context:
    trail: tuple[str, ...] = ()
    topic: Topic = Topic.UNKNOWN
    condition: str = ""
    """As it opens a sentence: "Before committing"."""
    ban: str = ""
    """How to forbid an entry that has no negation of its own: "Never", "Do not" or "Avoid"."""
    stem: str = ""
    """The start of a sentence that each entry finishes: "Never modify"."""
    tail: str = ""
    """What follows each entry: "without approval"."""
    fenced: bool = False


_RULES = re.compile(
    r"\b(?:rules?|guidelines?|guidance|conventions?|standards?|style|styling|principles?|practices?|polic(?:y|ies)|"
    r"requirements?|required|constraints?|checklists?|invariants?|etiquette|naming|formatting|preferences?|mandatory|"
    r"must|always|do's|dos|expectations?|guardrails?|boundaries|non-negotiables?|discipline|hygiene|philosophy|"
    r"safety|code quality|error handling|definition of done|reminders?|commits?|commit messages?|pull requests?|prs?|"
    r"instructions|hard stops|criteria|tone|communication|responses?)\b|^(?:do|instead|prefer|good)$"
)
_FACTS = re.compile(
    r"\b(?:overview|about|introduction|architecture|structure|layout|(?:key|core|main|important|related) "
    r"(?:files?|paths|components|modules|classes|concepts|directories|packages|types|technologies)|stack|technolog\w+|"
    r"commands?|scripts|features|capabilities|installation|install|set ?up|getting started|quick ?start|prerequisites|"
    r"usage|references?|resources|links|contents|directories|dependencies|endpoints|environment variables|env vars|"
    r"how it works|flow|pipeline|lifecycle|components|responsibilities|glossary|metadata|roadmap|status|changelog entries|"
    r"troubleshooting|running|building|purpose|background|history|see also|options|parameters|available|supported|"
    r"when to (?:use|apply|activate|invoke)|use cases|triggers|benefits|recent changes|todo)\b"
)
_EXAMPLES = re.compile(
    r"^(?:\w+[ -]){0,2}(?:examples?|samples?)\b|\b(?:for example|e\.g\.|an example|like this)|\(example"
)
_STRONG_RULES = re.compile(
    r"\b(?:rules|guidelines|conventions|standards|principles|practices|invariants|constraints)\b"
)
_BARE_BAN = re.compile(
    r"(?:(?:you|we|claude|agents?|the (?:agent|assistant)|things|what|absolutely|please|to|must|should|will|shall) )*"
    r"(?:(never)|do not|don'?ts?|not|must not|mustn't|cannot)(?: ever)?(?: to)?(?: do)?"
    r"(?: (?:any of )?(?:this|these|the following|list|rules?)(?: things)?)?(?P<tail> (?:without|unless|when|while|in|during) .*)?"
)
_VERB_BAN = re.compile(
    r"(?:^|\b)(never|do not|don't|must not|should not|not)(?: to| be| ever)? ([a-z-]+(?:(?:,| or|, or| and) [a-z-]+)*)\b(.*)"
)
_NOUN_BAN = re.compile(
    r"^(?:\w+ ){0,2}(?:forbidden|prohibited|banned|disallowed|prohibitions)\b|\b(?:anti[- ]?patterns?|red flags|bad practices)\b"
    r"|\b(?:to avoid|not allowed|not permitted|off[- ]limits|not accept(?:ed|able)?|will be (?:closed|rejected))\b"
    r"|^avoid(?: (?:these|this|the following)\b.*)?$|\b(?:are|is) (?:\w+ly )?(?:forbidden|prohibited|banned)\b"
    r"|^(?:common )?mistakes$"
)
_BOTH_SIDES = re.compile(r"\b(?:do'?s?|always|allowed|patterns|practices|required) ?(?:and|&|/|vs\.?) ?\w")
_CONDITION = re.compile(
    r"(?:if|when(?! (?:not )?to )|whenever|before|after|while|unless|during|prior to|once|for (?!example|more|instance|details))\b"
)
_LEAD_CONDITION = re.compile(r"(?:in|on|inside|within|under|to) (?!general|addition|short|summary|particular|order:)")
_MAIN_CLAUSE = re.compile(
    r",? (?:(?:you|we) (?:must|should|need to|have to)|always|never|please|remember to|make sure|be sure|ensure|follow"
    r"|do not|don't)\b.*|,(?!.*,) (?!or |and |etc).*",
    re.IGNORECASE,
)
_PARTICIPLES = {"modified": "modify", "edited": "edit", "changed": "change", "committed": "commit", "used": "use",
                "touched": "touch", "deleted": "delete"}  # fmt: skip
_NUMBERING = re.compile(r"^[^\w`.@/\"'(]*(?:(?:step |phase )?\d+(?:\.\d+)*[.):]\s+)?", re.IGNORECASE)


def under_heading(context: Context, title: str) -> Context:
    """The context below a heading or inside a tag. A ban or stem holds only for the section that states it."""
    label = clean_label(title)
    inherited = replace(context, trail=(*context.trail, label), stem="", tail="")
    below = _under(inherited, label, _sentence_case(label))
    if context.ban and below.ban and _topic(shape(label)) is Topic.RULES and not _ban(label):
        return replace(below, ban="")
    return below


def under_lead_in(context: Context, lead_in: str) -> Context:
    label = clean_label(lead_in)
    below = _under(replace(context, trail=(*context.trail, label)), label, label)
    if _LEAD_CONDITION.match(shape(label)) and not shape(label).startswith("to "):
        below = replace(below, condition=_joined(context.condition, _MAIN_CLAUSE.sub("", label)))
    if below.topic is not Topic.EXAMPLES and force_of(label) is Force.BINDING:
        below = replace(below, topic=Topic.RULES)
    return below


def clean_label(text: str) -> str:
    return _NUMBERING.sub("", text).rstrip(" :：.!…")


def is_condition(label: str) -> bool:
    text = shape(label)
    return bool(_CONDITION.match(text) or languages.CONDITION.search(text))


def _under(context: Context, label: str, cased: str) -> Context:
    text = shape(label)
    topic = _topic(text)
    if context.topic is Topic.EXAMPLES:
        return context
    if is_condition(label) and len(label) < 200:
        condition = _MAIN_CLAUSE.sub("", re.sub(r" (?:checklist|rules)$", "", cased, flags=re.IGNORECASE))
        context = replace(context, condition=_joined(context.condition, condition))
        topic = Topic.RULES if topic is Topic.UNKNOWN and text.startswith(("before", "after")) else topic
    if topic is not Topic.EXAMPLES and (ban := _ban(cased)):
        return replace(context, topic=Topic.RULES, ban=ban[0], stem=ban[1], tail=ban[2])
    if re.search(r"^(?:do|do's|dos|always|good|prefer|allowed|correct|required|fix|solution)\b|\binstead\b", text):
        context = replace(context, ban="", stem="", tail="")
    return context if topic is Topic.UNKNOWN else replace(context, topic=topic)


def _topic(text: str) -> Topic:
    if _EXAMPLES.search(text) or languages.EXAMPLE_HEADING.search(text):
        return Topic.EXAMPLES
    if _STRONG_RULES.search(text) or languages.RULES_HEADING.search(text):
        return Topic.RULES
    facts, rules = _FACTS.search(text) or languages.FACTS_HEADING.search(text), _RULES.search(text)
    if facts and not (rules and rules.start() > facts.start()):
        return Topic.FACTS
    return Topic.RULES if rules else Topic.UNKNOWN


def _ban(label: str) -> tuple[str, str, str] | None:
    """The ban, stem and tail that a label puts on its entries."""
    text = without_asides(shape(label)).rstrip(" ❌🚫⛔")
    if is_condition(label) and ", " in text:
        text = text.rsplit(", ", 1)[1]
    if _BOTH_SIDES.search(text):
        return None
    if bare := _BARE_BAN.fullmatch(text):
        return "Never" if bare[1] else "Do not", "", label[-len(bare["tail"]) :].strip() if bare["tail"] else ""
    if stem := _verb_ban(label):
        return "Avoid", *stem
    if _NOUN_BAN.search(text):
        return "Avoid", "", ""
    if languages.BANS_HEADING.search(text):
        return f"{label}:", "", ""
    return None


def _verb_ban(label: str) -> tuple[str, str] | None:
    """Turn "Files to never modify in CI" into "Never modify" and "in CI"."""
    match = _VERB_BAN.search(label.lower())
    if not match or len(label.lower()) != len(label):
        return None
    verbs = _PARTICIPLES.get(match[2], match[2])
    rest = label[match.end(2) :].strip()
    pointer = re.match(
        r"(?:any of )?(?:these|those|the following)(?: (?!without|unless|in|by|during|when)\w+){0,2}", rest, re.I
    )
    tail = rest[pointer.end() :].strip() if pointer else rest
    if not is_verb(verbs.split(" ")[0].rstrip(",")) or verbs.startswith(("forget", "accept")):
        return None
    if tail and not re.match(r"(?:without|unless|during|in|by|when|while|except|directly|manually)\b|\(", tail, re.I):
        return None
    if re.match(r"when\b", label, re.IGNORECASE) and "," not in label:
        return None
    return f"{'Never' if match[1] == 'never' else 'Do not'} {verbs}", tail


def _joined(outer: str, inner: str) -> str:
    return f"{outer}, {inner[:1].lower()}{inner[1:]}" if outer and outer != inner else inner


def _sentence_case(title: str) -> str:
    first, *rest = title.split(" ")
    if title.isupper():
        return title.capitalize()
    if not all(word[:1].isupper() or len(word) < 5 or not word.isalpha() for word in rest):
        return title
    return " ".join([first, *(word.lower() if word.istitle() and word.isalpha() else word for word in rest)])
