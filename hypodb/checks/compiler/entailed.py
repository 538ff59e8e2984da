"""The single bans in a ban on several acts or things. Whoever may do none of them may not do the first."""

from collections.abc import Iterator

from hypodb.checks.compiler.clauses import STRONG_CONDITION
from hypodb.checks.compiler.text import SPAN, has, rx

_ACTS = (
    "add|alter|amend|assign|bump|bypass|call|change|check out|comment|commit|create|delete|edit|force[ -]push|import"
    "|install|make|merge|modify|open|post|promote|publish|push|rebase|remove|rewrite|run|skip|stage|switch|tag|update"
    "|use"
)
_COMPLETE = ("commit", "push", "rebase", "force-push", "stage", "tag", "publish")
"""Verbs that need no object."""
_SAYS_MORE = (
    rf"{STRONG_CONDITION}|\b(?:in|inside|outside|for|on|from|before|after|during|behind|through|via|as|with|just"
    rf"|to (?!{SPAN}|main|master|it$))\b"
)
_OPENS_THEM_ALL = r"^\w+ly\b|\bto (?!main|master|git|the|an?\b)[a-z]+ \w"
"""In "do not start it to read code or edit docs", the later acts go on with the first one's purpose."""
_LIST = r",? n?or |, "


def each_act(words: str) -> list[str]:
    """Acts that are banned in one breath, where the last has no words that could narrow them all."""
    acts = _acts(words)
    # Without "or", what follows a comma is what to do instead.
    if not words.endswith(f" or {acts[-1]}") or has(_SAYS_MORE, acts[-1]) or has(_OPENS_THEM_ALL, acts[0]):
        return []
    # In "never add, remove or change comments", the verbs share one object.
    shared = " " not in acts[0] and " " in acts[-1] and not has(r"\b(?:prs?|pull)\b", acts[-1])
    return [] if shared or not all(" " in act or act in _COMPLETE for act in acts) else acts


def each_ban(words: str) -> Iterator[str]:
    """Each act with each of its things. The words of the last may narrow the others, so this is not for blaming."""
    acts = _acts(words)
    last = rx(rf"(?:{_ACTS}) (.*)").fullmatch(acts[-1])
    # In "create, push or delete tags", even a verb that needs no object has that one.
    complete = () if rx(_ACTS).fullmatch(acts[0]) and acts[0] not in _COMPLETE else _COMPLETE
    for act in () if has(_OPENS_THEM_ALL, acts[0]) else acts:
        if not rx(_ACTS).fullmatch(act):
            yield from _with_each_thing(act)
        elif not has(STRONG_CONDITION, acts[-1]):
            yield f"{act} {last[1]}" if last and act not in complete else act


def _with_each_thing(act: str) -> list[str]:
    found = rx(rf"((?:{_ACTS}|write|generate) )?(.+)").fullmatch(act)
    if not found or has(rf"{_SAYS_MORE}|\bunder\b", found[2]) or (not found[1] and has(SPAN, act)):
        return [act]
    things = rx(rf"(?:{_LIST}| and )(?![^()]*\))").split(found[2])
    # A single word may share a later noun, as in "unit or integration tests".
    return [f"{found[1] or ''}{one}" for one in things if len(things) == 1 or not has(r"^\w+[^s]$", one)]


def _acts(words: str) -> list[str]:
    return rx(rf"(?:{_LIST})(?=(?:{_ACTS})\b)").split(words)
