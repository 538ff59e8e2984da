"""What a heading, tag or lead-in says that the text below it is about."""

import re
from enum import Enum, auto

from hypodb.rules import languages
from hypodb.rules.grammar import imperative_verb
from hypodb.rules.prose import without_asides
from hypodb.rules.verbs import ADVISING


class Topic(Enum):
    UNKNOWN = auto()
    RULES = auto()
    FACTS = auto()
    """Overviews, layouts, command lists and set-up steps."""
    UNCLEAR = auto()
    """A bare order may be wanted or banned, so only a sentence that says which is a rule."""
    EXAMPLES = auto()
    """Nothing here is a rule, however it is worded."""


_SURELY_RULES = re.compile(
    r"\b(?:rules|guidelines|conventions|standards|principles|practices|invariants|checklists?|non-negotiables?)\b"
    r"|\brequired (?!env|tools|dep)|^required$"
)
_RULES = re.compile(
    r"\b(?:rule|guideline|guidance|convention|style|principle|polic(?:y|ies)|requirements?|constraints?|etiquette"
    r"|naming|formatting|styling|preferences?|mandatory|must|always|do's|dos|expectations?|guardrails?"
    r"|boundaries|discipline"
    r"|hygiene|philosophy|safety|code quality|error handling|definition of done|reminders?|(?<!pre-)commits?"
    r"|pull requests?|prs?|instructions|hard stops|criteria|tone|communication"
    r"|(?:testing|verifying|validating) (?:your )?changes|exit conditions|(?:done|complete) (?:only )?when)\b"
    r"|^(?:do|instead|prefer|good)$"
)
_FACTS = re.compile(
    r"\b(?:overview|about|introduction|architecture|structure|layout|stack|technolog\w+|commands?|scripts|features"
    r"|(?:key|core|main|important|related) (?:files?|paths|modules|classes|concepts|packages|types|functions)"
    r"|capabilities|installation|install|set ?up|getting started|quick ?start|prerequisites|usage|references?"
    r"|resources|links|contents|directories|dependencies|endpoints|environment variables|env vars|flow|pipeline"
    r"|how it \w+s|what (?:it|this|the \w+) (?:is|does)|lifecycle|components|responsibilities|glossary|metadata"
    r"|roadmap|status|troubleshooting|running|building|purpose|background|see also|options|parameters|arguments"
    r"|available|supported|benefits|recent changes|todo|backlog|walk-?through|schema|tables|routes)\b"
    r"|\b(?:(?<!conflict )(?<!issue )(?<!error )resolution|priority order|precedence|(?<!style )guides|entry points)$"
    r"|^(?:goal|mission)s?$|^why\b|^(?:(?:agent|claude|custom|project) )?skills$"
)
_EXAMPLES = re.compile(
    r"^(?:[\w-]+ ){0,3}(?:examples?|samples?)(?: \d+)?(?:$|:| [-—–] )"
    r"|^(?:example|sample)s? (?:of|for|\w+$|\w+ workflow$)"
    r"|\b(?:for example|e\.g\.?|like this|such as)$|\ban example\b"
    # A skill's triggers describe the user's request, not the agent's conduct.
    r"|^when (?:not )?to (?:use|apply|activate|invoke)\b(?! \w+ (?:vs|or))|^(?:use cases|triggers)$"
    r"|\buse this (?:skill|agent|command)\b.*\b(?:when|for|to)$"
)
_UNCLEAR = re.compile(
    r"no|bad|wrong|incorrect|out[ -]of[ -]scope|non-goals|trigger conditions"
    r"|(?!do\b|always)[\w ]{2,30}(?:: | [—–-] | \()(?:never|don'?t|do not)\)?"
)
_REPORTS = re.compile(
    r"\b(?:runs|includes|contains|provides|supports|uses|creates|generates|does|has|returns|means?|handles|offers"
    r"|consists of|can be|will|with|applies to|available|into)$|^(?:it|this \w+) (?:still )?has (?!to\b)"
)


def topic_of(label: str) -> Topic:
    """Read a shaped label."""
    text = without_asides(label)
    if _EXAMPLES.search(text) or languages.EXAMPLE_HEADING.search(text):
        return Topic.EXAMPLES
    if _UNCLEAR.fullmatch(label) or (languages.BOTH_SIDES_HEADING.search(text) and languages.BANS_HEADING.search(text)):
        return Topic.UNCLEAR
    if _SURELY_RULES.search(label) or languages.RULES_HEADING.search(text) or imperative_verb(text) in ADVISING:
        return Topic.RULES
    facts, rules = _FACTS.search(text) or languages.FACTS_HEADING.search(text), _RULES.search(text)
    # The last noun of a title is its head: "Commit commands" lists commands and "Command style" sets a style.
    if facts and not (rules and (rules.start() > facts.start() or re.search(r" (?:and|&) ", text))):
        return Topic.FACTS
    return Topic.RULES if rules else Topic.UNKNOWN


def reports_facts(lead_in: str) -> bool:
    """Whether a shaped lead-in that gives no order introduces a description: "The hook runs"."""
    return " " in lead_in and bool(_REPORTS.search(lead_in))
