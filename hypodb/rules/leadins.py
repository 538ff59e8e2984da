"""A sentence that leads into the list, table or fence after it."""

import re
from dataclasses import dataclass, replace

from hypodb.rules.blocks import Block, Fence, Items, Paragraph, opening_of, paragraph_text, text_of
from hypodb.rules.classify import polarity_of
from hypodb.rules.conditions import is_condition, split_condition
from hypodb.rules.context import Context, clean_label, under_lead_in
from hypodb.rules.fences import commands_in, format_in, line_in, listed
from hypodb.rules.frames import Frame
from hypodb.rules.grammar import Force, force_of, imperative_verb, names_occasion, shape
from hypodb.rules.prose import CODE_SPAN, Prose, without_inner_stops
from hypodb.rules.topics import Topic
from hypodb.rules.verbs import PLAIN, is_verb

_MOST_DETAILS = 12
_COLONS = (":", "：")
_CHOICE = re.compile(r"\b(?:one of|either|types?|prefix(?:es)?|formats?|scopes?|names|labels|values|order)\b")
_POINTS_ON = re.compile(r"\b(?:the following|these|below)\b|以下|次の")
_ANNOUNCES_COMMANDS = re.compile(r"\b[Rr]un (?:\w+ of )?the following\b")
_HEDGES_ALL = re.compile(
    r"(?i)\b(?:(?:usually|typically|often|generally) (?:needs?|requires?|means?)|(?<!not )rules? of thumb"
    r"|(?:guidelines|suggestions|defaults|targets), not (?:hard |strict )?(?:rules|laws|limits|requirements)"
    r"|(?:are|is) not (?:hard|strict) (?:rules|limits|requirements)|soft limits|(?:pick|choose) the ones? that)\b"
    r"|\b(?:when|if|where|as) (?:it (?:is )?)?(?:help(?:ful|s)|useful|appropriate"
    r"|practical|desired)(?=\W*$)"
    r"|\b(?:run|use|do) (?:any |either )?one of(?: these| the following)?(?=\W*$)"
    r"|^(?:the following|these|this section)(?: rules)? "
    r"(?:only appl(?:y|ies) .*|appl(?:y|ies) (?:.* )?(?<!not )only\b.*)"
)
_OPEN_END = re.compile(
    r"\b(?:must|should|shall|to|when|if|unless|for|with|in|on|by|be|before|after|that|always|sure|of|from|as|whenever"
    r"|(?:when|whenever|if|unless|before|after) you)$"
)
_LACKS_ITS_TEXT = re.compile(
    r"\b(?:include|contain|carry|append|(?:start|begin|end)s? with)"
    r"(?: (?:this|the following)(?: (?:line|trailer|header|footer|comment|notice|disclosure))?)?$"
)
_TIMED = re.compile(r"\b(?:before|after|whenever|prior to)\b|[前后後]|перед|после")
_LIMITS = re.compile(r" (?:before|after|when|whenever|if|unless|except)\b (?:(?!; | [—–] ).)*", re.IGNORECASE)
_OPENS_A_BAN = re.compile(r"(?:never|do not|don't) ")
_IS_A_BARE_BAN = re.compile(r"(?i)\W*(?:never|do not|don'?ts?)")
_TRAILS_OFF = re.compile(r"(?i)(?:never|always|do not|don't)\.\.\.")
_REMINDS = re.compile(r"(?i)(?:don't|do not|never) (?:forget|neglect|omit) (?!to$)")
"""What stands under it is to be done, though the section is one of things to avoid."""


@dataclass(frozen=True)
class LeadIn:
    sentence: Prose
    below: Context
    """The context of the block that follows."""
    stands_alone: bool
    """It says something of its own, besides introducing that block."""
    ending: str = ""
    """The commands or choices in that block, where they are the end of this sentence and no rules of their own."""


def lead_in(prose: Prose, following: Block, context: Context, in_item: bool) -> LeadIn | None:
    sentence = _leading_sentence(prose, following, in_item)
    if sentence is None:
        return None
    label = clean_label(sentence.text)
    is_title = _is_title(sentence, label)
    if in_item and not is_title and (not sentence.text.endswith(_COLONS) or _REMINDS.match(label)):
        # What stands under a finished rule explains it.
        context = replace(context, frame=None, topic=Topic.UNKNOWN if context.topic is Topic.RULES else context.topic)
    below = under_lead_in(context, sentence.text)
    if below.frame != context.frame and _is_a_whole_ban(sentence, following, below):
        below = replace(below, frame=context.frame, topic=context.topic)
    if below.topic is Topic.EXAMPLES:
        return LeadIn(sentence, below, force_of(label) >= Force.IMPERATIVE)
    if ending := _ending(sentence, following, below):
        return LeadIn(sentence, replace(below, topic=Topic.EXAMPLES), True, ending)
    if isinstance(following, Fence):
        orders = force_of(label) >= Force.IMPERATIVE or shape(label).startswith("no ")
        return LeadIn(sentence, below, orders or (in_item and not is_title))
    if (
        below.frame == context.frame
        and not below.bans
        and below.topic is not Topic.FACTS
        and (frame := _frame(sentence, following))
    ):
        below = replace(below, frame=frame)
    introduces = is_title or (below.frame is not None and below.frame != context.frame)
    says_more = force_of(label) >= Force.IMPERATIVE or not sentence.text.endswith(_COLONS)
    return LeadIn(sentence, below, says_more and not introduces)


def hedge_of(block: Block) -> str:
    """What a paragraph says to make the whole list or table after it a guide, and no law."""
    text = paragraph_text(block)
    # In "follow these rules, and add a scope where it helps", the hedge is on the last order alone.
    found = _HEDGES_ALL.search(re.sub(r"(?i)(\b(?:these|following) rules),? and .*", r"\1", text))
    return found[0].lower() if found else ""


def _leading_sentence(prose: Prose, following: Block, in_item: bool) -> Prose | None:
    *earlier, last = prose.sentences()
    if isinstance(following, Paragraph):
        heads_another = following.prose.text.endswith(_COLONS) and _IS_A_BARE_BAN.fullmatch(prose.text)
        return last if last.text.endswith(_COLONS) or heads_another else None
    if force_of(last.text) < Force.IMPERATIVE:
        pointing = [s for s in earlier if force_of(s.text) is Force.BINDING and _POINTS_ON.search(shape(s.text))]
        if pointing:
            return pointing[-1]
    # "Run the following commands" leads into them, even with another order in between.
    announcing = [one for one in earlier if _ANNOUNCES_COMMANDS.search(one.text) and names_occasion(one.text)]
    if announcing and isinstance(following, Fence) and not last.text.endswith(_COLONS):
        return announcing[-1]
    if last.text.endswith(_COLONS) or _POINTS_ON.search(shape(last.text)):
        return last
    if isinstance(following, Items) and (
        in_item or not (earlier or last.text.endswith(".")) or _TRAILS_OFF.fullmatch(prose.text)
    ):
        return last
    return last if prose.strong >= len(prose.text) else None


def _is_a_whole_ban(sentence: Prose, following: Block, below: Context) -> bool:
    """ "Never commit to main" lacks no object, unless a colon, a pointer or a list of names says so."""
    leads_on = sentence.text.endswith(_COLONS) or _POINTS_ON.search(shape(sentence.text))
    has_place = below.frame and below.frame.stem and below.frame.tail
    is_an_order = _OPENS_A_BAN.match(shape(sentence.text))
    return bool(
        has_place and is_an_order and not leads_on and isinstance(following, Items) and not _lists_code(following)
    )


def _is_title(sentence: Prose, label: str) -> bool:
    """A few words that name a group of entries."""
    force = force_of(label)
    names_code = "`" in label or (force is Force.IMPERATIVE and re.search(r"\w\.md$", label))
    if force is Force.BINDING or names_code or sentence.text.endswith("."):
        return False
    surely_orders = imperative_verb(shape(label)) in PLAIN or re.search(r"\b(?:the|an?|all|your)\b", label)
    return len(label.split()) <= (2 if surely_orders and force is Force.IMPERATIVE else 4)


def _frame(sentence: Prose, following: Block) -> Frame | None:
    """The frame of a directive that its entries must finish."""
    stem = split_condition(clean_label(sentence.text))[1]
    shaped = shape(stem)
    if not shaped or (force_of(f"{stem} `x`") < Force.IMPERATIVE and shaped != "always"):
        return None
    if polarity_of(stem) == "dont" and not _OPEN_END.search(shaped):
        names_things = sentence.text.endswith(_COLONS) and isinstance(following, Items) and _lists_code(following)
        return Frame("Avoid", f"{stem}:") if names_things else None
    *before, last = shaped.split(" ")
    ends_in_verb = is_verb(last) and before[-1:] in ([], ["must"], ["should"], ["always"], ["to"], ["then"], ["and"])
    if _OPEN_END.search(shaped) or (ends_in_verb and (before or sentence.text.endswith(_COLONS))):
        return Frame(stem=stem)
    limit = _limit_of(stem)
    if _POINTS_ON.search(shaped) or (limit and isinstance(following, Items) and _lists_code(following)):
        return Frame(stem=stem, tail=limit)
    return None


def _limit_of(stem: str) -> str:
    """The words that say when the order holds, without any clause after them."""
    found = _LIMITS.search(without_inner_stops(stem))
    return split_condition(stem[found.start() : found.end()].strip())[0] if found else ""


def _lists_code(entries: Items) -> bool:
    return all(CODE_SPAN.match(opening_of(item)) for item in entries.items)


def _ending(sentence: Prose, following: Block, below: Context) -> str:
    label = clean_label(sentence.text)
    if isinstance(following, Fence):
        return _ending_in_fence(label, following, below)
    if not isinstance(following, Items) or below.bans or force_of(label) < Force.IMPERATIVE:
        return ""
    shaped = shape(label)
    if _lists_code(following) and _CHOICE.search(shaped) and "run" not in shaped and polarity_of(label) != "dont":
        choices = (CODE_SPAN.match(opening_of(item)) for item in following.items)
        return ": " + ", ".join(choice[0] for choice in choices if choice)
    if not sentence.text.endswith(_COLONS) or _is_title(sentence, label) or _frame(sentence, following):
        return ""
    details = [text_of(item).rstrip(".") for item in following.items]
    only_details = all(force_of(detail) is Force.NONE and len(detail) < 120 for detail in details)
    return ": " + "; ".join(details) if only_details and len(details) <= _MOST_DETAILS else ""


def _ending_in_fence(label: str, fence: Fence, below: Context) -> str:
    force = force_of(f"{label} `x`")
    if (template := format_in(fence)) and force >= Force.IMPERATIVE and _CHOICE.search(shape(label)):
        return f": `{template}`"
    if (line := line_in(fence)) and force >= Force.IMPERATIVE and _LACKS_ITS_TEXT.search(shape(label)):
        return f": `{line}`"
    commands = commands_in(fence)
    if not commands:
        return ""
    if is_condition(label) and force < Force.IMPERATIVE:
        timed = _TIMED.search(shape(label)) and below.topic is not Topic.FACTS
        return f"{', run' if label.isascii() else ''}: {listed(commands)}" if timed else ""
    timed_order = names_occasion(label) and (force >= Force.IMPERATIVE or _TIMED.search(shape(label)))
    in_routine = below.condition and imperative_verb(shape(f"{label} `x`"))
    return f": {listed(commands)}" if force is Force.BINDING or timed_order or in_routine else ""
