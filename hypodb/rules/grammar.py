"""Tell a directive from a description, by the grammar of one sentence."""

import re
from enum import IntEnum
from functools import lru_cache

from hypodb.rules import languages
from hypodb.rules.prose import CODE, masked, without_asides
from hypodb.rules.verbs import ADVISING, PLAIN, STATIVE, base_of_gerund, is_third_person, is_verb, words


class Force(IntEnum):
    NONE = 0
    CONVENTION = 1
    """Worded as a fact, the way conventions are: "One problem per PR"."""
    IMPERATIVE = 2
    """A rule or a step of a how-to, depending on where it stands."""
    BINDING = 3


_LONGEST = 1200
_WORD = re.compile(rf"{CODE}|[^\W_][\w'+#-]*(?:[./][\w*]+)*|[^\w\s]")
_DECORATION = re.compile(rf"^(?::[a-z_]{{1,20}}: |[^\w{CODE}.@/~#$-]|\d\d?\. |\d\.\d\d?\.? (?=[A-Z])|-(?=[A-Z][a-z]))+")
_SEPARATOR = re.compile(r": |：|; | ?[—–→·] ?| --? | [-=]> ")
_LABEL = re.compile(r"([^:：]{1,60}?)(?:: |：| [—–-] )(?=\S)")
SUBORDINATORS = words("if when whenever before after while unless once where until for upon during")
_FRONTED = SUBORDINATORS | words("""
    in on at to as with without within inside outside by instead rather due because since given otherwise first then
    next finally also additionally however generally ideally afterwards especially so but prior from under
""")
_ADVERBS = words("""
    also just please first then next now finally only still instead again so but and or otherwise always ever even
    additionally afterwards kindly
""")
_OBJECT_OPENERS = words("""
    a an the all any each every your our their its this that these those it them one no only both some new existing up
    out back off down away what how why whether yourself everything anything something sure
""") | {CODE}
_LINKS = words("""
    that which who when if where before after so because unless until to and or but as while whether what how why for
    with without in on at by from of via using into instead rather not
""")
_OPENERS = words("always never no all every each when if before after don't do only the this you we please for any")
_ALSO_PLURAL = words("edit run read write delete insert install use build")
_FINITE = words("is are was were isn't aren't does doesn't has have will won't can cannot can't may runs")
_POINTERS = words("see refer note visit learn let")

_NO_VERBS = (
    _FRONTED
    | _LINKS
    | _OPENERS
    | _OBJECT_OPENERS
    | STATIVE
    | words("""
    about above across against along among around below between beyond during except here like near once over per such
    than though through throughout toward twice unlike within yet although half quite almost even am i they he she
""")
)
_VERB_SUFFIX = re.compile(r"[a-z]{3,}(?:ize|ify)")

_BINDING_CLAUSE = re.compile(
    r"(?:(?:and|but|so|then|please|also|just|you|we) )*"
    r"(?:(?:never(?! \w+[^su]s\b)|don'?t|do not|under no circumstances|no need to|make sure|be sure)\b"
    r"|always (?!\w+(?:[^e]ed|[^su]s)\b)|(?:forbidden|prohibited|banned|disallowed|mandatory)\b|(?:avoid|prefer): )"
)
_MODAL = re.compile(
    r"\b(?:must(?:n't)?|shall|should(?:n't)?|ought to|ha(?:ve|s) to|needs? to|you (?:cannot|can't|may not|may only)"
    r"|(?:is|are) (?:\w+ly )?(?:forbidden|prohibited|banned|mandatory|disallowed|discouraged|preferred|encouraged"
    r"|expected to|required to|off[- ]limits|unacceptable|not (?:allowed|permitted|acceptable|accepted|optional))"
    r"|will (?:not be (?:accepted|merged)|be (?:rejected|closed))|(?:do|does) not belong"
    r"|(?:it's|it is) (?:\w+ )?(?:a )?(?:better|best|important|essential|critical|crucial|recommended)(?: \w+)? to"
    r"|(?:required|mandatory) (?:before|after|for (?:all|every|each|any|new)|on (?:all|every))"
    r"|(?:every|each|all|any|new) [^.;:]{1,50} (?:requires?|needs?)"
    r"|(?:changes|prs|commits|features|fixes) (?:need|require) (?:an?|tests)"
    r"|(?:needs?|requires?) [^.;:]{0,30}(?:approval|sign-off))\b"
)
_NEEDS_A_COMPANION = re.compile(
    r"(?:changes?|prs?|commits?) (?:to|that|in|under)\b[^.;:]{1,90} (?:needs?|requires?) "
    r"(?:an? )?(?:(?!no )\w+ )?(?:changeset|changelog|tests?|migration)\b"
)
_EXPECTATION = re.compile(
    r"\b(?:you should (?:now )?(?:see|get)|should (?:now|already)|(?:don't|not|no) (?:need|have|has) to)\b"
)
_SUBORDINATE = re.compile(r"\b(?:if|when|whether|that|which|what|how|why|where|because|since|so)\b[^,;:—]*")
_CONVENTION = re.compile(
    rf"^(?:no|one|only|max|maximum|minimum|at (?:least|most))\b(?!-)|\b(?:required|preferred|recommended|mandatory)\b"
    rf"|\b(?:never|always|instead of|rather than)\b|[,(] ?not (?!here)[\w{CODE}]"
    r"|^(?:all|every|each) (?:[\w-]+ ){1,4}(?:uses?|extends?|returns?|ha(?:ve|s)|go(?:es)?)\b|\btakes? precedence\b"
    r"|\b(?:belongs?|go(?:es)?) (?:in|under|into|to)\b|^tests (?:live|sit) (?:in|under|next to|alongside|beside)\b"
    r"|\b(?:camel|pascal|snake|kebab|upper|lower|title|sentence)[ _-]?(?:snake_)?case\b|\bconventional commits?\b"
    r"|^\w+(?: \w+){0,2} over \w+|\bco-?located\b|\b(?:requires?|needs?) (?:\w+ ){0,2}tests?\b|\bonly$"
    r"|\b(?:is|are) (?:better|faster|safer|cheaper) than\b|\bfollows? the (?:\w+ )?(?:pattern|format|convention)"
)
_ADOPTED = re.compile(
    r"(?:we|(?:this|the) (?:project|repo|repository)) (?:uses?|follows?|enforces?) (?:the )?conventional commits?\b"
)
"""A fact about the project that each commit has to keep true."""
_QUESTION = re.compile(r"(?:^|(?<=\w)(?:: | [—–-] ))(?:(?!: | [—–-] ).)*$")
_MARKED = re.compile(r"\s*(?:[❌🚫⛔✗✘👎]|:(?:x|no_entry(?:_sign)?): )")
_REFERENCE = re.compile(
    rf"(?:{CODE}|[\w.@*-]*[/.][\w./*-]+)(?:(?:,| or| and| /) {CODE})*(?:$|\.$|: | ?[—–→#] ?| --? | -> |：)"
    rf"|[^:{CODE}]{{1,50}}(?::| [—–-]) (?:run )?{CODE}(?:(?:,| or| and| then| /|, then) {CODE})* ?\.?$"
)
_OCCASION = re.compile(r"\b(?:before|after|whenever|when|every time|instead|only|prior to)\b")


@lru_cache(maxsize=8192)
def shape(sentence: str) -> str:
    """Lower case, with code masked and leading decoration gone: what the patterns here are read against."""
    return _DECORATION.sub("", masked(sentence[:_LONGEST])).lower().strip()


@lru_cache(maxsize=8192)
def force_of(sentence: str) -> Force:
    whole = shape(sentence)
    text = without_asides(whole)
    if text.endswith(("?", "？")):
        text = _QUESTION.sub("", text)
    if not text:
        return Force.NONE
    if _is_binding(text) or _is_binding_aside(whole) or _ADOPTED.match(text):
        return Force.BINDING
    verbs = [verb for clause in clauses(text) if (verb := imperative_verb(clause)) and verb not in _POINTERS]
    if verbs:
        return Force.BINDING if ADVISING.intersection(verbs) else Force.IMPERATIVE
    if languages.IMPERATIVE.search(text) or _MARKED.match(sentence) or re.match(r"(?:see|refer)\b.* before ", text):
        return Force.IMPERATIVE
    bodies = (whole, split_label(whole)[1])
    return Force.CONVENTION if any(_CONVENTION.search(body.rstrip(".")) for body in bodies) else Force.NONE


def clauses(text: str) -> list[str]:
    """The places in a shaped sentence where a main clause may start."""
    found = []
    for part in _SEPARATOR.split(text):
        head, *rest = part.split(", ")
        found.append(part)
        fronted = first_word(head) in _FRONTED or " " not in head
        for index, piece in enumerate(rest[:8]):
            if fronted or re.match(r"(?:(?:so|but|then|please|always|never|avoid|prefer|don't|do not) )", piece):
                found.append(", ".join(rest[index:]))
        if first_word(head) in SUBORDINATORS and (main := re.search(r" (?:then|always|never|please|make sure) ", head)):
            found.append(part[main.start() + 1 :])
    return found


def imperative_verb(clause: str) -> str | None:
    """The verb with which a shaped clause gives an order."""
    tokens = _WORD.findall(_DECORATION.sub("", clause))[:14]
    while len(tokens) > 1 and (tokens[0] in _ADVERBS or (tokens[0].endswith("ly") and not is_verb(tokens[0]))):
        tokens = tokens[2:] if tokens[1] == "," else tokens[1:]
    if len(tokens) < 2 or tokens[1] == ":":
        return None
    verb: str = tokens[0].split("/")[0]
    following = tokens[1]
    if not is_verb(verb) and _is_unlisted_verb(verb, following):
        return verb
    if not is_verb(verb) or following in STATIVE - {"use", "include"} or following in ("of", "=", "."):
        return None
    if verb == "go":
        return verb if following in ("to", "through", "with", "back", "for", "ahead") else None
    if following in _OBJECT_OPENERS - {CODE}:
        return verb
    if following in ("case", "cases", "&") or (verb not in PLAIN and not _takes_object(tokens)):
        return None
    return None if verb in ("run", "read", "install", "write") and _has_own_verb(tokens[1:4]) else verb


def first_word(text: str) -> str:
    word = _WORD.search(_DECORATION.sub("", text))
    return word[0].lower() if word else ""


def split_label(text: str) -> tuple[str, str]:
    """Part "Imports: absolute only" into its label and its body."""
    label = _LABEL.match(text)
    return (label[1], text[label.end() :]) if label and len(label[1].split()) <= 6 else ("", text)


def opens_sentence(line: str) -> bool:
    bare = line.lstrip("*_")
    word = first_word(bare)
    if not bare[:1].isupper():
        return False
    return word in _OPENERS or word in PLAIN or (bare[1:2].islower() and bool(imperative_verb(shape(bare))))


def is_reference(sentence: str) -> bool:
    """An entry in a list of commands, files or symbols, as in "`make test`: run the tests"."""
    return bool(_REFERENCE.match(without_asides(shape(sentence))))


def is_clause(text: str) -> bool:
    """Whether shaped words open with a subject and its verb, as "the cache is shared" does."""
    tokens = _WORD.findall(text)[:8]
    for at, token in enumerate(tokens):
        if token in _FINITE:
            return at > 0 and not imperative_verb(text) and not base_of_gerund(tokens[0])
        ends_it = (token in _LINKS and token != "and") or (at and token in ("the", "a", "an", "you"))
        if ends_it or not (token[0].isalnum() or token in (CODE, "/")):
            break
    return False


def names_occasion(sentence: str) -> bool:
    return bool(_OCCASION.search(shape(sentence)))


def _is_binding(text: str) -> bool:
    if languages.BAN.search(text) or languages.DUTY.search(text) or _NEEDS_A_COMPANION.match(text):
        return True
    if any(_BINDING_CLAUSE.match(clause) for clause in (text, *clauses(text))):
        return True
    if not _MODAL.search(text) or _EXPECTATION.search(text):
        return False
    # "if you need to" obliges nobody, but a relative clause often ends unmarked before the main "must".
    return bool(
        _MODAL.search(_SUBORDINATE.sub("", text)) or re.search(r"\w \w+ (?:must|should|will (?:not )?be) ", text)
    )


def _is_binding_aside(text: str) -> bool:
    return bool(
        re.search(
            rf"[(,] ?(?:never (?:\w+[^ds\W]\b|{CODE})|do not|don't|must|required before|run (?:before|after))", text
        )
    )


def _is_unlisted_verb(word: str, following: str) -> bool:
    """No lexicon is complete, but little else than a verb stands bare before an article."""
    if _VERB_SUFFIX.fullmatch(word):
        return following not in STATIVE and following[0].isalpha() and word not in ("fastify", "netlify", "spotify")
    inflected = word.endswith(("ing", "ed", "ly", "ion")) or (word.endswith("s") and not word.endswith("ss"))
    bare = word.isascii() and word.isalpha() and not inflected and word not in _NO_VERBS | _ADVERBS
    return bare and following in ("the", "your", "an", "a")


def _takes_object(tokens: list[str]) -> bool:
    """Whether a word that could be a noun is used as a verb."""
    if tokens[1] in _LINKS or tokens[1] in (CODE, ","):
        return tokens[1] in _LINKS or not _has_own_verb(tokens[2:3])
    if not tokens[1][0].isalnum() or _has_own_verb(tokens[1:6]):
        return False
    # Two bare nouns, as in "Build system", are a name.
    return len([token for token in tokens if token[0].isalnum() or token == CODE]) > 2 or tokens[1].endswith("ly")


def _has_own_verb(tokens: list[str]) -> bool:
    for index, token in enumerate(tokens):
        if token in _LINKS or token in _OBJECT_OPENERS - {CODE} or not (token[0].isalnum() or token == CODE):
            return False
        after = tokens[index + 1] if index + 1 < len(tokens) else ""
        if token in STATIVE or (token.endswith("ed") and after in ("by", "in", "via", "with", "as")):
            return True
        if is_third_person(token) and (token[:-1] in PLAIN - _ALSO_PLURAL or after in ("a", "an", "the", "all")):
            return True
    return False
