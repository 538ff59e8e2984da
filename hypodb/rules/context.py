"""What headings, tags and lead-ins lend to the text below them: a condition, a ban or the start of a sentence."""

import re
from dataclasses import dataclass, replace

from hypodb.rules import languages
from hypodb.rules.conditions import is_condition, is_place, split_condition
from hypodb.rules.frames import AREA_AND_BAN, Frame, frame_of
from hypodb.rules.grammar import Force, force_of, shape
from hypodb.rules.topics import Topic, reports_facts, topic_of


@dataclass(frozen=True)
class Context:
    trail: tuple[str, ...] = ()
    topic: Topic = Topic.UNKNOWN
    condition: str = ""
    """As it opens a sentence: "Before committing"."""
    frame: Frame | None = None
    fenced: bool = False
    after_entries: bool = False
    """The ban has had a list, a table or a block already."""

    @property
    def bans(self) -> bool:
        return bool(self.frame and self.frame.ban)


_LONGEST_LABEL = 300
_HOLDS_BELOW = re.compile(r"Never|Do not|(?!.*(?:反模式|アンチパターン|[Аа]нтипаттерн)).+:")
_ALLOWED = re.compile(r"(?:allowed|permitted|safe to \w+|you (?:may|can)|ok(?:ay)? to \w+)(?: without .*| actions)?")
_TURNS_BACK = re.compile(
    r"^(?:do|do's|dos|always|good|prefer|allowed|correct|required|fix|solution)\b|\binstead\b"
    rf"|{languages.REMEDY_HEADING.pattern}"
)
_REACH = re.compile(r"^(?:these|the following)\b.* apply(?: only)? (to|in|when|if) (?!all\b|every)(.+)", re.IGNORECASE)
_TITLES_A_LIST = re.compile(r"(?i)^(.*(?= checklist$)|(?:before|after) .*|\w+ \w+ing) (?:checklist|rules)$")
"""In "When adding new rules", the last word belongs to the condition."""
_NUMBERING = re.compile(r"^[^\w`.@/\"'(]*(?:(?:step |phase )?\d+(?:(?:\.\d+)*[.):]|\.\d+(?= \D))\s+)?", re.IGNORECASE)
_TRIMMINGS = re.compile(r"^(?::[a-z_]{1,20}: |::: ?\w+ )|(?: ?\{#[\w-]+\}| [-=]{1,20}|(?<=^\[NEVER)\])$")
_ADMONITION = re.compile(r'^!!! \w+ "(.*)"$')
_ONLY_A_CROSS = re.compile(r"[❌🚫⛔👎]\ufe0f?:?")
_ENDS_A_BAN = re.compile(
    r"(?:alternatives?|replacements?|safe|ok(?:ay)?|why|reasons?|rationale|tip|workflow$|if you (?:need|must|have|want)"
    r"|preferred|recommend(?:ed(?! against)|ations?)|best practices?"
    r"|you (?:can|may)\b(?! not| never|'t)|(?:the )?(?:only )?(?:approved|allowed|permitted|sanctioned)(?! ?not)"
    r"|(?:these|the following) (?:is|are) (?:\w+ly )?(?:fine|ok|okay|safe|allowed))\b"
)
"""Under a ban, such a label has gone on to something else."""
_MAY_END_A_BAN = re.compile(
    r"(?!.*\b(?:avoid|not?|never|n't)\b)(?:to |before |after |.* (?:lives?|is|are) (?:in|under|at)$)"
)


def under_heading(context: Context, title: str) -> Context:
    """The context below a heading or inside a tag."""
    label = clean_label(title)
    if AREA_AND_BAN.fullmatch(shape(label)) and (area := re.match(r"(.+?)(?:: | [—–-] | \()", label)):
        return under_heading(under_heading(context, area[1]), "Don'ts")
    # "Never" holds for its subsections. A subsection of "Anti-patterns" names one, and then gives advice.
    inherits = context.frame and _HOLDS_BELOW.fullmatch(context.frame.ban) and force_of(label) is not Force.BINDING
    outer = replace(context, trail=(*context.trail, label), frame=context.frame if inherits else None)
    outer = replace(_past_a_ban(outer, shape(label)), after_entries=False)
    return _under(outer, _sentence_case(label), topic_of(shape(label)))


def under_lead_in(context: Context, lead_in: str) -> Context:
    label = clean_label(lead_in)
    text, force = shape(label), force_of(f"{label} `x`")
    topic = topic_of(text)
    context = _past_a_ban(context, text)
    if topic is not Topic.EXAMPLES and force is Force.BINDING:
        topic = Topic.RULES
    elif topic is Topic.FACTS and force is Force.IMPERATIVE and len(text.split()) > 3:
        topic = Topic.UNKNOWN
    elif force < Force.IMPERATIVE and not is_condition(label) and reports_facts(text):
        topic = Topic.FACTS
    below = _under(replace(context, trail=(*context.trail, label)), label, topic)
    if reach := _REACH.search(label):
        condition = f"{'For' if reach[1].lower() == 'to' else reach[1]} {reach[2]}"
        return _with_condition(replace(below, topic=Topic.RULES), condition)
    return _with_condition(below, label) if is_place(label) else below


def unclear(context: Context) -> Context:
    return replace(context, frame=None, topic=Topic.UNCLEAR)


def clean_label(text: str) -> str:
    if _ONLY_A_CROSS.fullmatch(text):
        return "Don't"
    text = _ADMONITION.sub(r"\1", text)
    return _NUMBERING.sub("", _TRIMMINGS.sub("", text[:_LONGEST_LABEL])).rstrip(" :：.!…")


def goes_past_a_ban(entry: str) -> bool:
    """A paragraph with no blank line above it joins the last entry, and may lead into the rest of the list."""
    _, stop, last = entry.rpartition(". ")
    return bool(stop and last.endswith(":") and _ENDS_A_BAN.match(shape(last)))


def _past_a_ban(context: Context, label: str) -> Context:
    if context.bans and _ENDS_A_BAN.match(label):
        return replace(context, frame=None, topic=Topic.UNKNOWN)
    is_aside = re.fullmatch(r"exceptions?|notes?", label) or languages.EXCEPTIONS_HEADING.match(label)
    is_unclear = is_aside or (context.after_entries and _MAY_END_A_BAN.match(label))
    return unclear(context) if context.bans and is_unclear else context


def _under(context: Context, label: str, topic: Topic) -> Context:
    text = shape(label)
    if Topic.EXAMPLES in (context.topic, topic):
        return replace(context, topic=Topic.EXAMPLES)
    if is_condition(label):
        topic = Topic.UNKNOWN if topic is Topic.FACTS else topic
        context = _with_condition(context, _TITLES_A_LIST.sub(r"\1", label))
        is_timed = text.startswith(("before", "after")) and context.topic is not Topic.UNCLEAR
        topic = Topic.RULES if topic is Topic.UNKNOWN and is_timed else topic
    if frame := frame_of(split_condition(label)[1]):
        return replace(context, topic=Topic.RULES, frame=frame)
    if _ALLOWED.fullmatch(text):
        return replace(context, topic=Topic.FACTS, frame=None)
    if _TURNS_BACK.search(text):
        context = replace(context, frame=None)
    return context if topic is Topic.UNKNOWN else replace(context, topic=topic)


def _with_condition(context: Context, label: str) -> Context:
    outer, inner = context.condition, split_condition(label)[0]
    if not outer or outer.lower() == inner.lower():
        return replace(context, condition=inner[:1].upper() + inner[1:])
    return replace(context, condition=f"{outer}, {inner[:1].lower()}{inner[1:]}"[-2 * _LONGEST_LABEL :])


def _sentence_case(title: str) -> str:
    first, *rest = title.split(" ")
    if title.isupper() and "`" not in title:
        return title.capitalize()
    if not all(word[:1].isupper() or len(word) < 5 or not word.isalpha() for word in rest):
        return title
    return " ".join([first, *(word.lower() if word.istitle() and word.isalpha() else word for word in rest)])
