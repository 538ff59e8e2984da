"""Signs that a ban holds only in some case that the rule describes, though no word of condition says so."""

from dataclasses import replace

from hypodb.checks.compiler import lexicon, phrases, spans
from hypodb.checks.compiler.banned_items import VERB
from hypodb.checks.compiler.clauses import CONDITION, STRONG_CONDITION, Clause
from hypodb.checks.compiler.text import SPAN, cut, has, rx
from hypodb.checks.vocabulary import is_name

_ORDINARY_WORDS = (
    *("<mock>", "<try>", "<emoji>", "<comment>", "<object-type-alias>", "<interface>", "<top-level-arrow>"),
    *("<function-keyword>", "<type-assertion>", "<em-dash>", "<class>", "<string-concatenation>"),
)
"""Constructs that most code may use, so that a ban on one is usually about some part of it."""

_PRIMITIVES = (
    r"(?:float|int|str|string|bool|None|null|nil|undefined|true|false|Decimal|dict|list|object|number)(?:\(.*\))?"
)
_ANYONES_NAMES = (
    rf"{_PRIMITIVES}|args?|options|opts|params|props|data|config|ctx|context|err|error|logger|id|name|value|result"
    r"|item|key|state|response|client|reject|resolve|compact|filter|map|get|set|test|integration|unit|default"
    r"|return|extends"
)
"""Words that any code may have for a variable, a field or a keyword, so that finding one shows nothing."""
_FORMATTERS = r"(?i)(?:(?:fmt\.)?Sprintf|(?:String|str)?\.format|format!)(?:\(\))?|<old-string-format>"
_DESCRIBES = (
    rf"^(?:the|this|an?|each|{SPAN})\W(?:\S+ ){{0,5}}?(?:is|are|returns|calls|builds|emits|bundles|has|takes)\b"
)
_OF_SOME_CODE = (
    r"^(?!(?:all |new )*(?:code|tests|imports)\b)(?:\S+ ){1,5}(?:must|should) (?:return|raise|throw|call"
    r"|emit|be|stay)\b"
)
_ANOTHER_USER = (
    rf"^(?:the |our )?(?:{SPAN}|images?|containers?|ci|pipeline|workflows?|scripts?|hooks?|release \w+) uses?\b"
)
_HAS_SUBJECT = (
    rf"^(?:every|each|all|any) (?!code\b|new code\b)|^{SPAN} is (?:the |an? )?\w+ \w|^(?!we |you )[\w-]+ does\b|→"
    rf"|{SPAN} \w+ .* returns? {SPAN}$|^[\w-]+ \w+s [a-z]+$|^the (?:\S+ ){{1,3}}\w+s no \w"
)
_PLURAL_SUBJECT = (
    r"^(?!(?:use|prefer|keep|make|let|ensure|always|only|write|run|add|no|all)\b)(?:[\w-]+ ){0,2}"
    r"(?!(?:function|method|test|agent|contributor|commit|change|import|error|type|log|dependencie|file|rule|linter"
    r"|secret|credential|path|command|hook)s\b)[a-z-]{3,}s (?:must |should |always |only )*"
    r"(?:return|raise|throw|take|accept|call|consume|emit|hold|own|receive|delegate|report|render|fail|stay"
    r"|are (?:pure|thin))\b"
)
"""One sort of code, as in "handlers return a status"."""
_CHOICE = (
    rf"^(?:(?:always|only|(?:this|the) \w+|project|tests|code) )?(?:must |should )?"
    rf"(?:{SPAN}|(?:uses?|prefer|favou?r|choose|call|import"
    r"|log|stick|go with|access|catch|indent)\b)"
)
_MAKES_ONE_THING = rf"^(?:define|declare|create|build|construct|represent|model|store) (?!{SPAN}).*{SPAN}"
_OFTEN_BANNED = r"^(?:<[\w-]+>|print|console\b|\.unwrap|panic|eval\b)"
_OFTEN_RIGHT = r"^(?:<(?:button|a|input)$|Math\.(?!pow)|fmt\.(?!Print|Errorf))"
_PLAIN_WORDS = (
    rf"{SPAN}|[,/()]|\b(?:always|only|uses?|using|prefer|favou?r|choose|call|calling|import|importing|add|log|with"
    rf"|leave"
    r"|the|an?|or|and|nor|from|project|our|we|this|directly|instead|deprecated|raw|new|library|package|module|calls?"
    r"|comments?"
    r"|statements?|function|method|decorators?|keyword|macro|blocks?|constructs|access|read|write|rely on"
    r"|commits?|in|helpers?|tags?|functions|methods|elements?)\b"
)
_BESIDE_THE_NAME = (
    rf"(?<={SPAN}) (?:from [a-z]+[-_][\w-]+$|or (?:(?!{CONDITION})[a-z -])+$|outside (?:of )?config(?:uration)? files$)"
)
"""The library that it comes from, or another thing that is banned with it."""
_GENERAL_TOPIC = (
    rf"{lexicon.LANGUAGE}|[^a-z]|\b(?:code|coding|style|guide(?:line)?s?|conventions?|rules?|standards?|practices|best"
    r"|general|important|critical|core|key|principles|development|quality|notes?"
    r"|do'?s|don'?ts?|don|ts?|not|never|always|avoid"
    r"|forbidden|banned|anti|patterns?|and|of|to|the|what|things|error|exception|handling|logging|security|imports?"
    r"|libraries|dependencies|tooling|tools|testing|tests|types?|typing|safety|project|instructions|requirements"
    r"|constraints|boundaries|preferences|claude|agents|md|checklist|lessons|common|pitfalls|mistakes|gotchas"
    r"|writing|idioms|basics|formatting|format|naming|lint(?:ing)?|specifics|non|negotiables?|hard|ground|golden"
    r"|mandatory|strict|modern|syntax|repository|additional|other|misc|contributing|for|ai|agent|indentation|quotes?"
    r"|contribution|contributor|checks?|changes|programmatic|build|test|dev|assurance|workflow|process"
    r"|reminders|tips|policy|prose|generation|consistency|summary|quick|start|must|you|do|use|very"
    r"|usage|language|specific|philosophy|environment|commands|package|management|git|overview|file|c|strings?"
    r"|semicolons|hints|annotations|docstrings|documentation|docs|frontend|backend)\b"
)


def position(clause: Clause, rule: list[Clause]) -> int:
    """A clause that was cut from another is not in the rule, and counts as its first."""
    return rule.index(clause) if clause in rule else 0


def follows_a_description(clause: Clause, rule: list[Clause]) -> bool:
    """In "the mock is `A`, not `B`", the second half describes as the first does."""
    at = position(clause, rule)
    elliptical = clause.contrasted or not has(rf"^{VERB}\b", clause.words)
    if at == 0 or not elliptical or rule[at - 1].negative:
        return False
    return has(f"{_DESCRIBES}|{_OF_SOME_CODE}|{_ANOTHER_USER}", rule[at - 1].words) and not has(
        "package manager", rule[at - 1].words
    )


def _has_a_subject_before_it(clause: Clause, earlier: list[Clause]) -> bool:
    """In "handlers return a status, and no panics", the ban is on that subject alone."""
    if any(not one.negative and has(_PLURAL_SUBJECT, one.words) for one in earlier):
        return True
    if has(rf"^{VERB}\b", clause.words) and not clause.contrasted and not clause.lacks_subject:
        return False
    return any(not one.negative and has(_HAS_SUBJECT, one.words) for one in earlier)


def _is_narrowed_later(code: tuple[str, ...], clause: Clause, rule: list[Clause]) -> bool:
    """In "No unsafe: never add `unsafe` to a public API", the title says less than it seems to."""
    later = rule[rule.index(clause) + 1 :] if clause in rule and len(clause.words.split()) == 1 else []
    return any(
        one.negative and any(item in one.plain for item in code) and has(r"\b(?:in|for|on|when)\b", one.placed().words)
        for one in later
    )


def sure_of(code: tuple[str, ...], clause: Clause, rule: list[Clause]) -> tuple[str, ...]:
    """The banned code that the rule surely bans everywhere. An API that nobody knows needs the plainest wording."""
    at = position(clause, rule)
    # In "examples use A, not B" and "store it in A, not B", the first half says where B is wrong.
    alone = rx(SPAN).fullmatch(clause.words) and not all(has(_OFTEN_BANNED, item) for item in code)
    answers = clause.contrasted or (alone and has(_MAKES_ONE_THING, rule[at - 1].words))
    if answers and at and not rule[at - 1].negative and not has(_CHOICE, rule[at - 1].words):
        return tuple(item for item in code if rx(lexicon.SUPERSEDED).fullmatch(item))
    # In "annotate for fields, use A, not B", the choice is about the fields.
    if clause.contrasted and any(has(r"\bfor\b", cut(phrases.PURPOSES, one.words)) for one in rule[: max(at - 1, 0)]):
        return ()
    if _has_a_subject_before_it(clause, rule[:at]) or _is_narrowed_later(code, clause, rule):
        return ()
    # Where a rule is about secrets, other settings may still be read from the environment.
    said = " ".join(f"{one.label} {one.words}" for one in rule)
    if has(r"\b(?:secrets?|credentials?|keys|tokens)\b", said) and not has(r"\b(?:config\w*|env\w*|settings)\b", said):
        code = tuple(item for item in code if not has(lexicon.READS_ENVIRONMENT, item))
    # Where a rule is about logs, errors or queries, other text may still be formatted.
    if has(
        r"\b(?:log(?:s|ging|ger)?|errors?|sql|quer(?:y|ies))\b", " ".join(f"{one.label} {one.plain}" for one in rule)
    ):
        code = tuple(item for item in code if not rx(_FORMATTERS).fullmatch(item))
    if has(r"\berror types?\b", said):
        code = tuple(item for item in code if item != "<any-type>")
    if not has(r"\btabs?\b|indent", " ".join(f"{one.label} {one.words}" for one in rule)):
        code = tuple(item for item in code if item != "<space-indent>")
    # A ban that names its own files, or what to go through instead, does not take its reach from the heading.
    wrapped = has(rf"^(?:call|use) {SPAN} directly$", clause.words) and has(r"^\w+\.\w+\(\)$", clause.spans[0])
    placed = set(clause.placed().place.paths) - {"<code>", "<source>", "<tests>"}
    plain = (has_general_topic(clause) or bool(placed) or (wrapped and len(rule) > 1)) and _is_plain(clause, rule)
    known = [item for item in code if is_name(item) or spans.languages_of((item,)) or has(lexicon.KNOWN_APIS, item)]
    # What is wrong for one page or one job is right for the others.
    if not has_general_topic(clause) and not has(
        r"\bui\b|component|design|accessib|a11y|forms|crypto|randomness", clause.heading
    ):
        known = [item for item in known if not has(_OFTEN_RIGHT, item)]
    known += filter(rx(lexicon.SUPERSEDED).fullmatch, code)
    if not _stands_alone(clause, rule, at) and not (at == 0 and clause.spans == ["as"]):
        code = tuple(item for item in code if item not in _ORDINARY_WORDS)
    return tuple(item for item in code if item in known or (plain and not rx(_ANYONES_NAMES).fullmatch(item)))


def _stands_alone(clause: Clause, rule: list[Clause], at: int) -> bool:
    """It opens the rule or answers a choice of few words, under a heading that narrows nothing."""
    answers = at == 1 and has(_CHOICE, rule[0].words) and len(rule[0].words.split()) <= 3
    # A heading that only names what the rule bans narrows nothing either.
    named = "|".join(rx(r"\b[a-z]{4}").findall(clause.words))
    topic = rx(rf"\b(?:{named})\w*").sub("", clause.topic) if named else clause.topic
    return (at == 0 or answers) and len(clause.words.split()) <= 8 and has_general_topic(replace(clause, topic=topic))


def has_general_topic(clause: Clause) -> bool:
    # The first heading is the file's title.
    return not cut(_GENERAL_TOPIC, " ".join(clause.topic.split(" | ")[1:][-2:]))


def is_plain_choice(code: tuple[str, ...], clause: Clause, rule: list[Clause]) -> bool:
    """ "Use this API, not that", where only the heading leaves open which code it is for."""
    apis = all(has(r"[.(:_]|[a-z][A-Z]", item) and not rx(_PRIMITIVES).fullmatch(item) for item in code)
    chosen = clause.contrasted and has(_CHOICE, rule[0].words)
    return bool(code) and apis and chosen and not any(map(is_name, code)) and _is_plain(clause, rule)


def _is_plain(clause: Clause, rule: list[Clause]) -> bool:
    at = position(clause, rule)
    if has(rf"e\.g|for example|{STRONG_CONDITION}", " ".join(one.words for one in rule[: at + 2])):
        return False
    # Names under a rule for naming are samples, as are calls with made-up arguments.
    if has(r"\bnam(?:es|ing)$", rule[0].label) or any(has(r"\(\w+, ?\w+\)|_value\)", span) for span in clause.held):
        return False
    purposes = phrases.PURPOSES if clause.contrasted else r"$^"
    said = (one.saying(cut(f"{purposes}|{_BESIDE_THE_NAME}", one.words)).placed().words for one in rule[: at + 1])
    return not any(cut(_PLAIN_WORDS, words) for words in said)
