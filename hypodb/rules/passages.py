"""Find the rules in one paragraph or list item, each with the sentences that belong to it."""

import re
from dataclasses import dataclass

from hypodb.rules import languages
from hypodb.rules.classify import polarity_of
from hypodb.rules.context import Context, Topic, is_condition
from hypodb.rules.grammar import Force, first_word, force_of, is_reference, names_occasion, shape, split_label
from hypodb.rules.prose import CODE, Prose, without_asides
from hypodb.rules.verbs import base_of_gerund, is_third_person

_LONGEST_WITH_REASONS = 200
_EXCEPTION = re.compile(
    r"(?:(?:the )?(?:only |one |sole |an )?exceptions?(?: to this(?: rule)?)?(?::| is\b| are\b| -| —)|except\b|unless\b"
    r"|this (?:rule )?(?:does not|doesn't|only) appl|(?:does not|doesn't|only) appl(?:y|ies)\b|exempt)"
)
_ALLOWANCE = re.compile(
    r"\b(?:(?:is|are|it's|that's) (?:\w+ )?(?:fine|ok|okay|acceptable|allowed|permitted|exempt|exempted|excepted|tolerated)"
    r"|(?:an|the|only|one|sole) exceptions?|(?<!not )(?:you )?may (?!not|be\b|cause|fail|break)|you can|feel free)\b"
    r"|^(?:skip|however|but|not (?:needed|required|necessary))\b"
)
_SEQUEL = re.compile(
    r"(?:instead|then|and|or|otherwise|rather|if (?:not|so|it|they|that)|after that|afterwards|only (?:then|when|if))\b"
    r"|[^,;]*\binstead(?! of)\b"
)
_PRONOUN = re.compile(
    r"(?:[\w']+ ){0,4}(?:it|them|they|(?:this|these|those|that)(?! (?:repo|project|codebase))|one\W*$|there\b)\b"
)
_DESCRIPTION = re.compile(
    r"(?:see|refer to|examples?|e\.g|for (?:example|more|details)|why|reason|rationale|located|built|based|powered|"
    r"this (?:is|file|project|repo\w*|document|guide|skill|section)|there (?:is|are)|you are|you're|it|here|currently)\b"
)
_HOW_TO = re.compile(
    rf"(?:to|for) [^,]+, (?:run|use|see)\b|(?:run|use|execute) {CODE} (?:to|for)\b|(?:run|install|start|build|open)\b"
)


@dataclass(frozen=True)
class Setting:
    """Where a passage stands."""

    context: Context
    listed: bool = False
    among_rules: bool = False
    """Its neighbours in the list are directives, or it has a checkbox."""


def passages(prose: Prose, setting: Setting) -> list[list[Prose]]:
    """The rules of a text, each as its run of sentences."""
    if setting.context.topic is Topic.EXAMPLES:
        return []
    sentences = list(prose.sentences())
    found: list[list[Prose]] = []
    loose: list[Prose] = []
    for index, sentence in enumerate(sentences):
        rule = _is_rule(sentence.text, setting, first=index == 0)
        if found and _must_follow(sentence.text, found[-1], rule and not loose):
            found[-1] += [*loose, sentence]
        elif rule:
            found.append([*_antecedent(sentence, loose, setting.listed and not found), sentence])
        elif found and not loose and setting.listed and _length([*found[-1], sentence]) <= _LONGEST_WITH_REASONS:
            found[-1].append(sentence)
        else:
            loose.append(sentence)
            continue
        loose = []
    return found


def is_exception(text: str) -> bool:
    shaped = shape(text)
    return bool(_EXCEPTION.match(shaped) or languages.EXCEPTION.match(shaped))


def is_allowance(text: str) -> bool:
    return bool(_ALLOWANCE.search(shape(text))) and force_of(text) < Force.IMPERATIVE


def _is_rule(text: str, setting: Setting, first: bool) -> bool:
    context, force = setting.context, force_of(text)
    if force is Force.BINDING:
        return len(shape(text).split()) > 1 or not text.isascii()
    if first and setting.listed and (context.ban or context.stem):
        return True
    if is_reference(text):
        return _is_ruling_reference(text, force, setting, first)
    if force is Force.IMPERATIVE:
        return context.topic is not Topic.FACTS or _is_rule_among_facts(text)
    if context.topic is Topic.FACTS or _is_description(text):
        return False
    if force is Force.CONVENTION:
        return first if setting.listed else context.topic is Topic.RULES
    return first and setting.listed and (context.topic is Topic.RULES or setting.among_rules) and _has_substance(text)


def _is_ruling_reference(text: str, force: Force, setting: Setting, first: bool) -> bool:
    """A command or file with its gloss is a rule only where something says when or how it has to be used."""
    context = setting.context
    if force is Force.IMPERATIVE and re.search(r"\b(?:run|use|read|update)\b.*\b(?:before|after|when)\b", shape(text)):
        return True
    if context.topic is Topic.FACTS or not first:
        return False
    if context.condition.lower().startswith(("before", "after")):
        return True
    labelled = bool(split_label(shape(text))[0].strip(f"{CODE} ,/"))
    return context.topic is Topic.RULES and labelled and not _is_command_entry(text)


def _is_command_entry(text: str) -> bool:
    return bool(re.search(r"`[a-z./][\w./-]* [\w-][^`]*`|`[\w./-]+/[\w./-]*`", text))


def _is_rule_among_facts(text: str) -> bool:
    shaped = shape(text)
    if names_occasion(text) and not shaped.startswith("first"):
        return True
    return not _HOW_TO.match(shaped) and bool(
        re.match(r"(?:[^,:]+, )?(?:use|put|place|add|write|register|define)\b", shaped)
    )


def _is_description(text: str) -> bool:
    shaped = shape(text)
    word = first_word(shaped)
    reports = is_third_person(word) and word in (
        "uses",
        "provides",
        "supports",
        "handles",
        "ensures",
        "includes",
        "runs",
    )
    return bool(_DESCRIPTION.match(shaped)) or reports or shaped.endswith(("?", ":", "："))


def _has_substance(text: str) -> bool:
    shaped = without_asides(shape(text))
    return len(shaped.split()) > 1 or (not shaped.isascii() and len(shaped.strip(CODE)) > 4)


def _must_follow(text: str, rule: list[Prose], adjacent_rule: bool) -> bool:
    """Whether a sentence would lose its sense, or change that of the rule before it, if the two were parted."""
    shaped = shape(text)
    if is_exception(text) or (_ALLOWANCE.search(shaped) and force_of(text) < Force.BINDING):
        return True
    if not adjacent_rule:
        return False
    if _SEQUEL.match(shaped) or _PRONOUN.match(shaped) or (len(rule) == 1 and _is_title(rule[0])):
        return True
    opening = rule[0].text
    if is_condition(split_label(opening)[1]) or is_condition(opening):
        return not is_condition(text)
    offers_alternative = force_of(text) is Force.IMPERATIVE and not is_condition(text) and not names_occasion(text)
    return offers_alternative and len(rule) == 1 and polarity_of(opening) == "dont"


def _is_title(sentence: Prose) -> bool:
    """A few words in bold that the next sentence spells out."""
    short = len(sentence.text.split()) <= 5 and "`" not in sentence.text
    return short and sentence.strong >= len(sentence.text) - 1 and not base_of_gerund(first_word(sentence.text))


def _antecedent(sentence: Prose, before: list[Prose], opens_item: bool) -> list[Prose]:
    if opens_item and _length([*before, sentence]) <= _LONGEST_WITH_REASONS:
        return before
    shaped = shape(sentence.text)
    return before[-1:] if _PRONOUN.match(shaped) or _SEQUEL.match(shaped) else []


def _length(sentences: list[Prose]) -> int:
    return sum(len(sentence.text) + 1 for sentence in sentences)
