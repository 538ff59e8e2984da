"""A check for what a rule asks, without the condition under which it asks it.

No episode shows "when you add an endpoint". A person who lists the rule in a task's front matter says that the task
is such a case, and so the check is used on those tasks alone.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import chain, takewhile

from hypodb.checks import files, kinds
from hypodb.checks.compiler import (
    LONGEST,
    checklists,
    compile_check,
    cued,
    demands,
    foreign,
    literals,
    mentions,
    named_files,
    put_forward,
    spans,
    worded_deeds,
)
from hypodb.checks.compiler.context import NEEDS_ITS_REASON
from hypodb.checks.compiler.exceptions import NEGATION
from hypodb.checks.compiler.framing import unframed
from hypodb.checks.compiler.merging import merged
from hypodb.checks.compiler.scopes import sparing
from hypodb.checks.compiler.text import SPAN, Text, cut, has, read, rx, spans_in, tidy
from hypodb.checks.kinds import Check
from hypodb.checks.traits import contradicts, is_ban

_BREAK = r"(?<!e\.g)(?<!i\.e)(?<!etc)(?<!\bvs)[.!?;] | [—→] | -{1,2} "
_ASIDE = r"\([^()]*\)"
_BEFORE_AN_ORDER = (
    r"(?:^|(?<=[,:] )|(?<=\band )|(?<=\bthen )|(?<=[a-z] )(?=(?:make|be) sure to )"
    r"|^(?:before|after|when(?:ever)?) (?:(?!(?:to|you|we|i|it|they|can|the"
    r"|an?) run )[^,:])*? (?=run (?:the )?[^a-z ]))"
    r"(?:(?:you|we|please|also|then|first|always|just|(?:must|should)(?! ?not| never)|(?:make|be) sure to|need to"
    r"|remember to|(?:do not|don't|never) forget to),? )*"
)
_OPENS = rf"{NEGATION} |(?:{demands.VERBS})\b(?! (?:is|are|was|of|must|should)\b|[:,])"
_QUALIFIER = (
    r",? (?=(?:when(?:ever)?|where|if|while|for|to|in|inside|on|that|which|during|as|with|from|and|so)\b)|[,:] "
)
_TURNS_IT = (
    r"\b(?:without|before|until|unless|except|outside|other than|besides|but|only|just|bare|plain|alone|instead|than"
    r"|not)\b"
)
"""After a ban, these say what is wanted, and the ban is not on the deed itself."""
_BY_LEAVE = r",? \b(?:unless\b|without (?:\w+ ){0,3}(?:approval|permission|request|asking|authori[sz]ation|reason)).*"
_WORTH_A_TRY = (
    rf"{SPAN}|\b(?:tests?|docs?|documentation|docstrings?|jsdoc|changelog|changeset|readme|dependenc\w+|librar\w+"
    r"|commits?|push|amend|rebase|merge|branch|lint\w*|comments?|mock\w*|panics?|unwrap|emojis?|types?|imports?"
    r"|exports?|migrations?|lines|[a-z]+case|print|styles)\b"
)
_NAMES_A_FAULT = (
    r"\b(?:bad|wrong|incorrect|anti-?patterns?|mistakes?|pitfalls?|symptoms?|red flags?|ask|approv\w+|permission"
    r"|confirm\w*|forbidden|prohibited|banned|disallowed|off[- ]limits|not allowed|tempt\w+|urge)\b"
)
"""Before an order, these show that it is what not to do."""
_NO_ORDER = (
    r"\b(?:no need|not (?:need|have to|required|necessary)|n't (?:need|have to)|feel free|by (?:an? |the )?(?:human"
    r"|person|maintainer|user)|optional\w*)\b"
    rf"|{NEEDS_ITS_REASON}"
)
_KEEPS_OFF = (
    rf"\b(?:go(?:es)?|lives?|belongs?) (?:in|under|into) {SPAN}[^{SPAN[1:-1]}]*\b{NEGATION} (?:\w+ |hand-)?"
    r"(?:edit|modify|commit|touch)(?:ing)?(?: it| them| by hand| manually| directly|\.?$)"
)
_A_SAMPLE = rf"{literals.STANDS_IN}|→|^\.\./|\w: \w"
_MOST_READINGS = 4


@lru_cache(maxsize=65536)
def compile_for_tasks(statement: str, scope: tuple[str, ...] = ()) -> Check | None:
    """For a rule that `compile_check` gives nothing."""
    if any(glob.startswith("!") for glob in scope):
        return sparing(scope, lambda included: compile_for_tasks(statement, included))
    if len(statement) > LONGEST or not all(map(files.is_glob, scope)):
        return None
    text = unframed(read(statement))
    text = text._replace(spans=tuple(span[1:] if _is_a_quoted_command(span) else span for span in text.spans))
    if has(foreign.FOREIGN, text.words):
        readings = (
            foreign.orders_in_english,
            foreign.bans_in_english,
            foreign.wish_in_english,
            foreign.chore_in_english,
        )
        text = text._replace(words=next(filter(None, (reading(text.words) for reading in readings)), ""))
    sentences = [text._replace(words=one) for one in rx(_BREAK).split(text.words) if not has(_NO_ORDER, one)]
    check = next((check for one in sentences if (check := _of_sentence(one, statement, scope))), None)
    check = check or _loosely(text, sentences, statement) or _mentioned(sentences)
    check = check or _ticked(sentences, statement, scope) or _cued(sentences)
    if check and any(has(_A_SAMPLE, item) for part in kinds.parts(check) for item in getattr(part, "forbid", ())):
        return None
    # In "the reports go in `out/`; do not edit them", the place is no order.
    if isinstance(check, kinds.Expected) and check.changes and has(_KEEPS_OFF, text.words):
        return None
    return check and merged([replace(part, unless="", needs_task=True) for part in kinds.parts(check)])


def compile_means(statement: str, means: tuple[str, ...]) -> Check | None:
    """For an order that stands above the commands with which it is carried out."""
    commands = literals.commands(list(means))
    unwanted = commands and has(f"{_NAMES_A_FAULT}|{_NO_ORDER}|{demands.HOLDS_BACK}", read(statement[:LONGEST]).words)
    return kinds.Expected(commands=commands, needs_task=True) if commands and not unwanted else None


def _is_a_quoted_command(span: str) -> bool:
    return span.startswith('"') and " " in span and spans.is_command(span[1:])


def _of_sentence(text: Text, statement: str, scope: tuple[str, ...]) -> Check | None:
    for start in rx(f"{_BEFORE_AN_ORDER}(?={_OPENS})").finditer(text.words):
        if has(r"\([^()]+$", text.words[: start.start()]):
            continue
        order = text._replace(words=text.words[start.end() :])
        if has(rf"^{NEGATION} ", order.words):
            # What follows a ban may be more things that it bans.
            return _ban(order, scope)
        if has(rf"{_NAMES_A_FAULT}|\b(?:never|not|don't)(?: \w+)?: $|\bwill, $", text.words[: start.start()]):
            return None
        if check := demands.named_by(order, statement) or _duty(order, scope):
            return check
    return None if has(_NAMES_A_FAULT, text.words) else demands.stated_by(text) or demands.shown_by(text)


def _loosely(text: Text, sentences: list[Text], statement: str) -> Check | None:
    """For a rule in none of the known wordings. Past its first sentence with code, it is giving reasons."""
    if check := next(filter(None, (worded_deeds.named_in(one.words) for one in sentences)), None):
        return check
    first = next((one for one in sentences if has(SPAN, one.words)), None)
    if first is None:
        return None
    so_far = text.words[: text.words.index(first.words)]
    return None if has(_NAMES_A_FAULT, so_far + first.words) else put_forward.asked_by(first, statement)


def _until_a_fault(sentences: list[Text]) -> Iterator[Text]:
    return takewhile(lambda one: not has(_NAMES_A_FAULT, cut(_BY_LEAVE, one.words)), sentences)


def _mentioned(sentences: list[Text]) -> Check | None:
    """Later sentences give reasons more often than orders."""
    orders = _until_a_fault(sentences[:2])
    readings = (reading(one) for one in orders for reading in (mentions.mentioned_in, named_files.named_in))
    return next(filter(None, readings), None)


def _ticked(sentences: list[Text], statement: str, scope: tuple[str, ...]) -> Check | None:
    if not sentences or not (words := checklists.as_an_order(sentences[0].words)):
        return None
    order = sentences[0]._replace(words=words)
    return _of_sentence(order, statement, scope) or _mentioned([order])


def _cued(sentences: list[Text]) -> Check | None:
    return next(filter(None, map(cued.cued_in, _until_a_fault(sentences[:3]))), None)


def _ban(order: Text, scope: tuple[str, ...]) -> Check | None:
    order = order._replace(words=cut(_BY_LEAVE, order.words))
    # The same name may be wanted from another library.
    turned = has(rf"{_TURNS_IT}|{SPAN} from {SPAN}", cut(rf"^{NEGATION} |{_ASIDE}", order.words))
    if turned or order.words.startswith("not "):
        return None
    found = chain(_readings(order, scope), filter(None, [demands.banned_by(order)]))
    return next((check for check in found if is_ban(check) and not _is_also_wanted(check, order)), None)


def _is_also_wanted(check: Check, order: Text) -> bool:
    """In "never call `pytest` from a script; use `uv run pytest`", work that keeps the rule holds the banned word."""
    banned = (item.strip(".()") for part in kinds.parts(check) for item in getattr(part, "forbid", ()))
    return any(sum(item in span for span in order.spans) > 1 for item in banned)


def _duty(order: Text, scope: tuple[str, ...]) -> Check | None:
    """One that the compiler knows, unless that takes its occasion from the words that are gone."""
    by_occasion = (kinds.PairedPaths, kinds.NewFiles, kinds.MustRun)
    found = _readings(order, scope)
    return next((one for one in found if not any(isinstance(part, by_occasion) for part in kinds.parts(one))), None)


def _readings(order: Text, scope: tuple[str, ...]) -> Iterator[Check]:
    """The order whole, and then up to each word that may open a condition."""
    plain = cut(_ASIDE, order.words)
    heads = (tidy(plain[: found.start()]) for found in rx(_QUALIFIER).finditer(plain))
    worth = [one for one in dict.fromkeys([plain, *heads]) if " " in one and has(_WORTH_A_TRY, one)]
    for words in [*worth[:1], *worth[1:_MOST_READINGS][::-1]]:
        check = compile_check(_written(order._replace(words=words)), scope)
        if check and not contradicts(check, check):
            yield check


def _written(text: Text) -> str:
    def marked(span: str) -> str:
        return f'{span}"' if span.startswith('"') else f"`{span}`"

    return rx(SPAN).sub(lambda mark: marked(spans_in(mark[0], text.spans)[0]), text.words)
