"""Find the rules in one paragraph or list item, each with the sentences that belong to it."""

import re
from dataclasses import dataclass

from hypodb.checks.compiler import compile_check
from hypodb.checks.compiler.leniency import is_lenient
from hypodb.checks.traits import can_blame
from hypodb.rules import languages
from hypodb.rules.classify import polarity_of
from hypodb.rules.conditions import is_condition, split_condition
from hypodb.rules.context import Context
from hypodb.rules.grammar import (
    Force,
    clauses,
    first_word,
    force_of,
    imperative_verb,
    is_reference,
    names_occasion,
    shape,
    split_label,
)
from hypodb.rules.prose import CODE, Prose, without_asides
from hypodb.rules.statements import has_own_ban
from hypodb.rules.topics import Topic
from hypodb.rules.verbs import PLAIN, base_of_gerund, is_third_person, is_verb

_LONGEST_WITH_REASONS = 200
_EXCEPTION = re.compile(
    r"(?:the )?(?:only |one |sole |an )?exception(?: to this(?: rule)?)?(?::| is\b| -| —|$)"
    r"|exceptions \([^()]*\):"
    r"|(?:this |it )?(?:rule )?(?:does not|doesn't|only) appl(?:y|ies)\b|(?:this (?:rule )?)?applies only\b"
)
# These open an exception only in a sentence that gives no order of its own.
_PROVISO = re.compile(r"(?:the (?:only )?)?exceptions(?::| are\b|$)|(?:except|unless|exempt|only (?:if|when|for|in))\b")
_ALLOWANCE = re.compile(
    r"\b(?:(?:is|are|it's|that's) (?:\w+ )?(?:fine|ok|okay|acceptable|allowed|permitted|exempt(?:ed)?|tolerated)"
    r"|(?:an|the|only|one|sole) exceptions? (?:is|are|to|here)|(?:is|are) (?:an|the) exceptions?"
    r"|may (?!not|be\b|cause|fail|break|take|have|need)|you can|feel free)\b"
    r"|^(?:skip (?:this|it|for|if|when|only)|however|but|(?:ok|okay|fine|allowed) (?:in|for|when|if)"
    r"|not (?:needed|required|necessary)|if [^,]+, skip this(?: step)?(?=\W*$))\b"
)
_CONCESSION = re.compile(
    r"(?:if|when|where|should)\b[^,(]*\b(?:unavoidable|you (?:\w+ly )?(?:must|have to)|no (?:other|alternative)"
    r"|(?:can't|cannot) (?:be )?avoid\w*|(?:genuinely|truly|really|absolutely|strictly) (?:necessary|needed|required))"
)
_SEQUEL = re.compile(
    r"(?:instead(?! of)|then|and|or|otherwise|if (?:not|so|it|they|that)|after that|afterwards|only then)\b"
    r"|[^;]*\binstead(?! of)\b"
)
_PRONOUN = re.compile(
    r"(?:[\w']+ ){0,3}(?:it|them|they|(?:this|these|those)(?! (?:repo\w*|project|codebase))|one\W*$"
    r"|that (?:file|folder|directory|command|script)|(?:its|their) contents?)\b"
    r"|(?:never|do not|don't) (?:manually |hand-)?(?:edit|modify|commit|reorder|rename)"
    r"(?: manually| by hand| directly)?\W*$"
    r"|.*\b(?:there\W*$|(?:in|for|under) (?:that|those|these|such) )"
)
_DESCRIPTION = re.compile(
    r"(?:see|refer to|examples?|e\.g|for (?:example|more|details)|why|located|built|based|powered|there (?:is|are)"
    r"|this (?:is|file|project|repo\w*|document|guide|skill|section|\w+s)"
    r"|you are|you're|it|here|currently)\b"
    rf"|(?:[\w{CODE}'-]+ ){{0,4}}(?:runs|enforces|provides|handles|supports|triggers|generates|manages"
    r"|serves|ensures|can|(?:is|are) (?:auto\S+|available|enabled|configured|enforced|installed))\b"
)
_BEHAVIOUR = re.compile(
    r"\b(?:by default|(?:is|are) (?:opt-in|pluggable|stored|returned|keyed|derived|exposed|loaded|cached))\b"
    r"|\benv(?:ironment)? var(?:iable)?s?\W*$|\benabled\W*$|^(?:they|it) \w+|[;.] see \S+\W*$"
)
_LABEL = re.compile(r"((?:[^\s:.`]+|`[^`]+`)(?: [^\s:.`]+| `[^`]+`){0,4}): (?=\S)")
_EMPHASIS = re.compile(r"(?:no exceptions?|never|always|ever|this is (?:mandatory|not optional))\W*")
_METADATA = re.compile(
    r"(?:name|description|version|priority|author|status|tags|last updated|why|reason|rationale|benefits?|result"
    r"|purpose|key features|examples?|用途|示例|例|пример)(?:: |：)(?!.*\b(?:must|never|always)\b)"
)
_NO_SENTENCE = re.compile(r"@|\[[^\[\]]*\]$")
"""An import, or a gap in a template."""
_REPORTS_A_LACK = re.compile(
    r"no [^.,;:(]*\b(?:(?:is|are) (?:currently |yet )?(?:configured|present|set up)|detected in this)\b"
)
_GLOSSES_A_TYPE = re.compile(r"`?(?:feat|fix|docs|style|refactor|perf|tests?|chore|ci|build|revert)`?(?::| [—–-]) ")
_ROUTINE = re.compile(
    rf"{CODE} (?:before|after) (?:every|each|any|you|commit|push|opening|submitting)"
    rf"|^(?:before|after) [\w ]{{3,30}}: {CODE}|^conventional commits?: |^(?:prs|commits) require: "
    rf"|^use {CODE} for (?:all )?(?:\w+ )?(?:dependency|package) management"
)
_HAS_PASSED = re.compile(
    rf"{CODE} (?:(?:passes|succeeds|exits 0)(?:$|\.| \(| with)|[—–-] (?:(?:zero|0|no) \w+s|all passing|must pass))"
)
_OF_A_GATE = re.compile(r"(?i)\b(?:before|check|verif|validat|must|requir|done|gate|criteria|quality|complet)")
_TIMED_REFERENCE = re.compile(
    r"[:(,—–-] ?(?:(?:run|use|read|update)\b.*\b(?:before|after|when(?:ever)?)|before) "
    r"|^(?:(?:run|read)\b[^:]* )?(?:before|after) |^when \w+ing[^:]*, (?:use|run): "
    r"|^[^:]* before (?:\w+ ){0,2}(?:commit|push|pr\b|finish|submit)[^:]*: "
)
_HOW_TO = re.compile(
    rf"(?:to|for) [^,]+, (?:run|use|see)\b|(?:run|use|execute) {CODE} (?:to|for)\b"
    r"|(?:run|install|start|build|open|clone|copy|download|launch|navigate|go|click|think|get|set up|enable)\b"
)
_CHOOSES_AN_API = re.compile(r"Use `(?:[@${]|\w+[(.]|[a-z]*[A-Z])[^`]*` for ")
_PLACING = re.compile(
    r"(?:[^,:]+, )?(?:use|put|place|add|write|register|define|store|organi[sz]e|separate|maintain|utili[sz]e)\b"
)


@dataclass(frozen=True)
class Setting:
    """Where a passage stands."""

    context: Context
    listed: bool = False
    among_rules: bool = False
    """Many of its neighbours in the list are directives."""
    self_worded: bool = False
    """Its neighbours bring their own "don't", so an order without one is meant as it stands."""
    checkbox: bool = False

    def frames(self, text: str) -> bool:
        """Whether the frame of the context applies to a text that opens this passage."""
        return self.listed and not (self.self_worded and force_of(text) >= Force.IMPERATIVE)


def passages(prose: Prose, setting: Setting) -> list[list[Prose]]:
    """The rules of a text, each as its run of sentences."""
    if setting.context.topic is Topic.EXAMPLES:
        return []
    sentences = list(prose.sentences())
    found: list[list[Prose]] = []
    loose: list[Prose] = []
    for index, sentence in enumerate(sentences):
        rule = _is_rule(sentence.text, setting, first=index == 0)
        if (ban := _conceded(sentence, found)) is not None:
            found[ban:] = [[one for run in found[ban:] for one in run] + [*loose, sentence]]
        elif found and not loose and is_lenient(sentence.text, orders=rule) and _is_enforced(found[-1]):
            found[-1].append(sentence)
        elif found and _must_follow(sentence, found[-1], rule and not loose, setting.listed):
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


def shared_label(prose: Prose) -> str:
    """The label that opens a text, colon included. It limits every rule in that text, not just the first."""
    label = _LABEL.match(prose.text)
    return label[0] if label and force_of(label[1]) is Force.NONE and not has_own_ban(label[1]) else ""


def is_exception(text: str) -> bool:
    shaped = shape(text)
    if _EXCEPTION.match(shaped) or languages.EXCEPTION.match(shaped):
        return True
    return bool(_PROVISO.match(shaped)) and force_of(text) < Force.IMPERATIVE


def is_allowance(text: str) -> bool:
    return bool(_ALLOWANCE.search(shape(text))) and force_of(text) < Force.BINDING


def is_concession(text: str) -> bool:
    return bool(_CONCESSION.match(shape(text)))


def is_advice(text: str) -> bool:
    """An order that says how to do something, where a step or a feature says what happens."""
    return bool(_PLACING.match(shape(text))) and not _HOW_TO.match(shape(text)) and not is_reference(text)


def _is_rule(text: str, setting: Setting, first: bool) -> bool:
    context, force = setting.context, force_of(text)
    opens_item = first and setting.listed
    if context.topic is Topic.UNCLEAR and not context.frame and force is not Force.BINDING:
        return False
    if opens_item and (context.frame or (setting.checkbox and context.topic is not Topic.FACTS)):
        return True
    if _METADATA.match(shape(text)) or _NO_SENTENCE.match(text) or languages.POINTER.match(shape(text)):
        return False
    if force is Force.BINDING:
        return len(shape(text).split()) > 1 or not text.isascii()
    if (
        opens_item
        and _GLOSSES_A_TYPE.match(text)
        and re.search(r"(?i)\b(?:types|prefixes)$", "".join(context.trail[-1:]))
    ):
        return False
    if setting.listed and _ROUTINE.search(shape(text)):
        return True
    if opens_item and _HAS_PASSED.match(shape(text)) and _OF_A_GATE.search(" ".join(context.trail[-2:])):
        return True
    if is_reference(text):
        return _is_ruling_reference(text, setting, first)
    if force is Force.IMPERATIVE:
        return context.topic is not Topic.FACTS or _is_rule_among_facts(text, setting.listed)
    if context.topic is Topic.FACTS or _is_description(text) or _REPORTS_A_LACK.match(shape(text)):
        return False
    if force is Force.CONVENTION:
        return opens_item or context.topic is Topic.RULES or bool(re.match(r"no [^—]*$", shape(text)))
    listed_among_rules = opens_item and (context.topic is Topic.RULES or setting.among_rules)
    return listed_among_rules and _has_substance(text) and not _tells_how_it_works(text)


def _is_ruling_reference(text: str, setting: Setting, first: bool) -> bool:
    """A command or file with its gloss is a rule only where something says when or how it has to be used."""
    context, shaped = setting.context, shape(text)
    if _TIMED_REFERENCE.search(shaped):
        return True
    if context.topic is Topic.FACTS or not first:
        return False
    if context.condition.lower().startswith(("before", "after")):
        return True
    if re.match(r"(?i)when (?:\w+ing|given|asked|you)\b", context.condition) and imperative_verb(shaped):
        return True
    labelled = bool(split_label(shaped)[0].strip(f"{CODE} ,/")) and not re.match(r"\S+\.\w{2,4} ", shaped)
    among_rules = context.topic is Topic.RULES or setting.among_rules
    return among_rules and labelled and not _is_description(text) and not _names_command(text)


def _names_command(text: str) -> bool:
    return bool(re.search(r"`[a-z./][\w./-]* [\w[-][^`]*`|https?://", text))


def _is_rule_among_facts(text: str, listed: bool) -> bool:
    """Steps, features and glosses are worded as orders too."""
    shaped = shape(text)
    if split_label(shaped)[0] and not imperative_verb(shaped):
        return _is_labelled_advice(text) if listed else names_occasion(text)
    if names_occasion(without_asides(text)) or shaped.startswith("if ") or _CHOOSES_AN_API.match(text):
        return True
    if _HOW_TO.match(shaped):
        return False
    if listed:
        return bool(_PLACING.match(shaped))
    surely_orders = any(imperative_verb(clause) in PLAIN for clause in clauses(shaped)[:2]) or not text.isascii()
    return surely_orders and not text.endswith(":")


def _is_labelled_advice(text: str) -> bool:
    """A whole sentence, where a gloss is a few words."""
    body = split_label(text)[1]
    return body.endswith(".") and len(body.split()) > 5 and is_advice(body)


def _is_description(text: str) -> bool:
    shaped = shape(text)
    label, body = split_label(shaped)
    if shaped.endswith(("?", "？")):
        return not is_verb(label)
    reports = is_third_person(first_word(shaped)) and re.match(
        rf"(?:uses|includes|\w+ (?:the|an?|all|{CODE}))\b", shaped
    )
    return bool(reports or _DESCRIPTION.match(shaped) or _DESCRIPTION.match(body)) or shaped.endswith((":", "："))


def _tells_how_it_works(text: str) -> bool:
    """A sentence with no sign of a norm, about what a named piece of the program is or does."""
    body = split_label(shape(text))[1]
    verb = re.match(rf"(?:the )?(?:[\w-]+ )?{CODE}(?: [\w-]+)?? (\w+) ", body)
    if re.search(r"(?i)case\b|^\W*(?:naming|tests)\b", text):
        return False
    return bool(_BEHAVIOUR.search(body) or (verb and (verb[1] == "is" or is_third_person(verb[1]))))


def _has_substance(text: str) -> bool:
    shaped = without_asides(shape(text))
    return len(shaped.split()) > 1 or (not shaped.isascii() and len(shaped.strip(CODE)) > 4)


def _is_enforced(rule: list[Prose]) -> bool:
    return can_blame(compile_check(" ".join(sentence.text for sentence in rule)))


def _conceded(sentence: Prose, found: list[list[Prose]]) -> int | None:
    """ "If it is unavoidable, ..." softens the last ban, even where advice on what to do instead stands between."""
    if not is_concession(sentence.text):
        return None
    near = range(len(found))[-2:]
    bans = [at for at in near if polarity_of(found[at][0].text) == "dont"]
    choices = [at for at in near if " instead of " in found[at][0].text and " unavoidable" in sentence.text]
    return max(bans or choices, default=None)


def _must_follow(sentence: Prose, rule: list[Prose], adjacent_rule: bool, listed: bool) -> bool:
    """Whether a sentence would lose its sense, or change that of the rule before it, if the two were parted."""
    text = sentence.text
    shaped = shape(text)
    if is_exception(text) or is_allowance(text) or _EMPHASIS.fullmatch(shaped):
        return True
    if not adjacent_rule:
        return False
    if _SEQUEL.match(shaped) or _PRONOUN.match(shaped):
        return True
    if len(rule) == 1 and _is_title(rule[0]) and not sentence.strong:
        return True
    opening = rule[0].text
    if split_condition(split_label(opening)[1])[0] or split_condition(opening)[0]:
        return not split_condition(text)[0]
    offers_alternative = force_of(text) is Force.IMPERATIVE and not is_condition(text) and not names_occasion(text)
    related = listed or shaped.startswith("use ")
    return offers_alternative and related and len(rule) == 1 and polarity_of(opening) == "dont"


def _is_title(sentence: Prose) -> bool:
    """A few words in bold that the next sentence spells out."""
    short = len(sentence.text.split()) <= 5 and "`" not in sentence.text
    return short and sentence.strong >= len(sentence.text) - 1 and not base_of_gerund(first_word(sentence.text))


def _antecedent(sentence: Prose, before: list[Prose], opens_item: bool) -> list[Prose]:
    if opens_item and _length([*before, sentence]) <= _LONGEST_WITH_REASONS:
        return before
    shaped = shape(sentence.text)
    # A question says when the order after it holds.
    asked = before and before[-1].text.endswith("?") and not before[-1].text.lower().startswith("why")
    return before[-1:] if asked or _PRONOUN.match(shaped) or _SEQUEL.match(shaped) else []


def _length(sentences: list[Prose]) -> int:
    return sum(len(sentence.text) + 1 for sentence in sentences)
