"""What headings, tags and lead-ins lend to the text below them: a condition, a ban or the start of a sentence."""

import re
from dataclasses import dataclass, replace

from hypodb.rules import languages
from hypodb.rules.grammar import Force, force_of, imperative_verb, shape
from hypodb.rules.prose import without_asides
from hypodb.rules.topics import Topic, reports_facts, topic_of
from hypodb.rules.verbs import is_verb


@dataclass(frozen=True)
class Frame:
    """The words that go around an entry to make it a rule."""

    ban: str = ""
    """How to forbid an entry that has no negation of its own: "Never", "Do not" or "Avoid"."""
    stem: str = ""
    """The start of a sentence that each entry finishes: "Never modify"."""
    tail: str = ""
    """What follows each entry: "without approval"."""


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


READ_FIRST = "Before starting, read"
_LONGEST_LABEL = 300
_LIMIT = r"(?:without|unless|except|when|while|if|in|during|by|on|for|from|to|directly|manually)\b"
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
_AREA_AND_BAN = re.compile(r"(?!do\b|always)[\w ]{2,30}(?:: | [—–-] | \()(?:don'?ts|do-nots)\)?")
_HOLDS_BELOW = re.compile(r"Never|Do not|(?!.*(?:反模式|アンチパターン|[Аа]нтипаттерн)).+:")
_PROTECTED = re.compile(r"(?:protected|read[- ]only|frozen|off[- ]limits) (?:files|paths|directories|folders)")
_ASK_FIRST = re.compile(
    r"(?:(?:always )?ask (?:\w+ ){0,2}(?:first|before(?: doing)?)"
    r"|(?:\w+ ){0,3}(?:requir|need)\w* (?:\w+ ){0,2}(?:approval|confirmation|permission))"
)
_ALLOWED = re.compile(r"(?:allowed|permitted|safe to \w+|you (?:may|can)|ok(?:ay)? to \w+)(?: without .*| actions)?")
_BOTH_SIDES = re.compile(r"\b(?:do'?s?|always|allowed|patterns|practices|required) ?(?:and|&|/|vs\.?) ?\w")
_TURNS_BACK = re.compile(
    r"^(?:do|do's|dos|always|good|prefer|allowed|correct|required|fix|solution)\b|\binstead\b"
    rf"|{languages.REMEDY_HEADING.pattern}"
)
_CONDITION = re.compile(
    r"(?:if|when(?! (?:not )?to )|whenever|any ?time|before(?! (?:and|vs) )|after|while|unless|during|prior to|once"
    r"|only (?:if|when|after|for|in)|for(?! example| more| instance| details| reference))\b \S"
)
_PLACE = re.compile(r"(?:in|on|inside|within|under|outside) (?!general|addition|short|summary|particular|order$)")
_REACH = re.compile(r"^(?:these|the following)\b.* apply(?: only)? (to|in|when|if) (?!all\b|every)(.+)", re.IGNORECASE)
_MAIN_CLAUSE = re.compile(
    r",? (?:(?:you|we) (?:must|should)|always|never|please|remember to|make sure|be sure|ensure|follow"
    r"|(?<!you )(?:do not|don't))\b.*",
    re.IGNORECASE,
)
_PARTICIPLES = {
    "modified": "modify",
    "edited": "edit",
    "changed": "change",
    "committed": "commit",
    "used": "use",
    "touched": "touch",
    "deleted": "delete",
}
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
    if _AREA_AND_BAN.fullmatch(shape(label)) and (area := re.match(r"(.+?)(?:: | [—–-] | \()", label)):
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
    return _with_condition(below, label) if _PLACE.match(text) else below


def unclear(context: Context) -> Context:
    return replace(context, frame=None, topic=Topic.UNCLEAR)


def clean_label(text: str) -> str:
    if _ONLY_A_CROSS.fullmatch(text):
        return "Don't"
    text = _ADMONITION.sub(r"\1", text)
    return _NUMBERING.sub("", _TRIMMINGS.sub("", text[:_LONGEST_LABEL])).rstrip(" :：.!…")


def is_condition(label: str) -> bool:
    text = shape(label)
    return bool(_CONDITION.match(text) or languages.CONDITION.search(text))


def split_condition(label: str) -> tuple[str, str]:
    """Part "Before pushing, always run" into "Before pushing" and "always run"."""
    if not is_condition(label) and not _PLACE.match(shape(label)):
        return "", label
    cuts = [main.start() for main in [_MAIN_CLAUSE.search(label)] if main]
    commas = [comma.start() for comma in re.finditer(r"[,:] ", label)][:8]
    cuts += [at for at in commas if _is_main_clause(label[at + 2 :])]
    cut = min(cuts, default=len(label))
    return label[:cut], label[cut:].lstrip(",: ")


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


def _is_main_clause(text: str) -> bool:
    listed = re.match(r"\w+(?:,| or) ", text)
    orders = imperative_verb(shape(f"{text} `x`")) or force_of(text) is Force.BINDING or text.lower().startswith("no ")
    return not listed and bool(orders)


def _under(context: Context, label: str, topic: Topic) -> Context:
    text = shape(label)
    if Topic.EXAMPLES in (context.topic, topic):
        return replace(context, topic=Topic.EXAMPLES)
    if is_condition(label):
        topic = Topic.UNKNOWN if topic is Topic.FACTS else topic
        context = _with_condition(context, re.sub(r" (?:checklist|rules)$", "", label, flags=re.IGNORECASE))
        is_timed = text.startswith(("before", "after")) and context.topic is not Topic.UNCLEAR
        topic = Topic.RULES if topic is Topic.UNKNOWN and is_timed else topic
    if frame := _frame(split_condition(label)[1]):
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


def _frame(label: str) -> Frame | None:
    label = _STRESS.sub("", label)
    text = without_asides(shape(label)).rstrip(" ❌🚫⛔")
    if _BOTH_SIDES.search(text) or languages.BOTH_SIDES_HEADING.search(text):
        return None
    if _AREA_AND_BAN.fullmatch(shape(label)):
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
    stem = f"{'Never' if match[1] == 'never' else 'Do not'}{match[2] or ''} {verbs}"
    rest = label[match.end(3) :].strip()
    pointer = _POINTER.match(rest)
    tail = rest[pointer.end() :].strip() if pointer else rest
    if verbs in ("do", "make", "perform") and pointer:
        return Frame("Do not", tail=tail)
    if re.fullmatch(r"(?i)without (?:first )?(?:running|reading|updating)", tail):
        return Frame("Avoid", f"{stem} {tail}")
    link, _, linked = tail.partition(" ")
    if re.fullmatch(_LIMIT, link, re.IGNORECASE) and not link.endswith("ly") and not _POINTER.sub("", linked, 1):
        return Frame("Avoid", f"{stem} {link}")
    return Frame("Avoid", stem, tail) if not tail or re.match(rf"{_LIMIT}|\(", tail, re.IGNORECASE) else None


def _sentence_case(title: str) -> str:
    first, *rest = title.split(" ")
    if title.isupper() and "`" not in title:
        return title.capitalize()
    if not all(word[:1].isupper() or len(word) < 5 or not word.isalpha() for word in rest):
        return title
    return " ".join([first, *(word.lower() if word.istitle() and word.isalpha() else word for word in rest)])
