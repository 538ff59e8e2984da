"""Compile a rule's text to a check. When in doubt there is none, as a wrong check is worse."""

from dataclasses import replace
from functools import lru_cache

from hypodb.checks import files
from hypodb.checks.compiler import (
    bans,
    choices,
    context,
    foreign,
    git,
    layout,
    messages,
    order,
    paths,
    placement,
    style,
)
from hypodb.checks.compiler.clauses import CONDITION, STRONG_CONDITION, Clause, clauses
from hypodb.checks.compiler.merging import merged
from hypodb.checks.compiler.references import resolved
from hypodb.checks.compiler.rewordings import reworded
from hypodb.checks.compiler.text import SPAN, has, read, rx, spelt
from hypodb.checks.kinds import Check
from hypodb.checks.traits import contradicts

_LONGEST = 1000
"""A longer statement is an essay, and the limit bounds the cost of every pattern."""


@lru_cache(maxsize=65536)
def compile_check(statement: str, scope: tuple[str, ...] = (), headings: tuple[str, ...] = ()) -> Check | None:
    """`scope` limits the check to some files. `headings` may give it a language, a topic or a condition."""
    topic = _topic(headings)
    if len(statement) > _LONGEST or context.has_unseen_condition(topic) or not all(map(files.is_glob, scope)):
        return None
    text = read(statement)
    if has(foreign.FOREIGN, text.words):
        text = text._replace(words=foreign.to_english(text.words))
    found = clauses(resolved(text._replace(words=reworded(text.words))), topic)
    checks = _checks(found, spelt(text.words, text.spans))
    everywhere = any(glob.strip("/") in ("**", "**/*", "*") for glob in scope)
    check = merged([replace(check, scope=() if everywhere else scope) for check in checks])
    # A check that no work could follow has misread its rule.
    return None if check and contradicts(check, check) else check


@lru_cache(maxsize=4096)
def _topic(headings: tuple[str, ...]) -> str:
    return context.topic_of(headings)


def _checks(found: list[Clause], statement: str) -> list[Check]:
    compiled = [(clause, _read(clause, found, statement)) for clause in found]
    # A rule that names what not to use has said all that it means by "use this".
    if not any(clause.negative and (checks or clause.contrasted) for clause, checks in compiled):
        compiled = [(clause, checks or choices.compile_choice(clause)) for clause, checks in compiled]
    placed = (context.in_context(check, clause) for clause, checks in compiled for check in checks)
    return [context.with_named_language(check, statement) for check in placed if check]


def _read(clause: Clause, others: list[Clause], statement: str) -> list[Check]:
    return _shape(clause, others, statement) or _halves(clause, others, statement) or _head(clause, others, statement)


def _head(clause: Clause, others: list[Clause], statement: str) -> list[Check]:
    """A ban without the gloss or the further order that follows it, where that holds no condition."""
    found = rx(r"([^:]+?)(?:: |, (?:and )?(?=(?:pass|keep|clean|follow|fix|remove) [a-z]))(.+)").fullmatch(clause.words)
    if (
        not clause.negative
        or not found
        or has(
            rf"{STRONG_CONDITION}|^(?:{CONDITION})|^{SPAN}(?! is| are)|\bor\b.* in |\b(?:to|in|under|inside"
            rf"|from) (?:\S+ ){{0,2}}{SPAN}",
            found[2],
        )
    ):
        return []
    head = clause.saying(found[1])
    return _shape(head, [head if one == clause else one for one in others], statement)


def _halves(clause: Clause, others: list[Clause], statement: str) -> list[Check]:
    """Two orders joined by "and", where no condition could govern both."""
    halves = rx(r",? and (?=(?:always |then )?(?:run|validate|verify|use|add|write|update|keep|include)\b)").split(
        clause.words
    )
    if (
        clause.negative
        or len(halves) < 2
        or has(STRONG_CONDITION + r"|\b(?:before|after)\b|\bfor\b(?! changes)", clause.words)
    ):
        return []
    return [check for half in halves for check in _shape(clause.saying(half), others, statement)]


def _shape(clause: Clause, others: list[Clause], statement: str) -> list[Check]:
    return (
        order.compile_order(clause)
        or git.compile_branch(clause)
        or paths.compile_paired(clause)
        or messages.compile_message(clause)
        or git.compile_dependencies(clause)
        or paths.compile_protected(clause, statement) + bans.compile_ban(clause, others)
        or layout.compile_naming(clause)
        or layout.compile_length(clause)
        or placement.compile_placement(clause)
        or style.compile_style(clause)
    )
