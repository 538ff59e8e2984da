"""Quoted code that the word just before it asks for, whatever the rest of the sentence says."""

import re

from hypodb.checks import kinds
from hypodb.checks.compiler import demands, literals
from hypodb.checks.compiler.chores import is_verification
from hypodb.checks.compiler.exceptions import NEGATION
from hypodb.checks.compiler.text import SPAN, Text, cut, has, held_by, rx, spans_in
from hypodb.checks.kinds import Check

_LIST = rf"({SPAN}(?:(?:,| and| or|, and|, or| ?[/+]) ?{SPAN})*)"
_A_REASON = r" \(?(?:because|since|so|which|otherwise|as it|as they)\b.*"
_NOT_IN_FILES = r"\b(?:commit messages?|prs?|pull requests?|titles?|branch\w*|labels?|repl(?:y|ies)|chat|the user)\b"
_HOLDS_BACK = rf"\b(?:{NEGATION}|\w+n't|cannot|fail\w*|automatically|may|can|could|might|skip\w*|optional\w*|only)\b"

_OF_A_FAULT = r"^(?:remove|delete|reject|flag|watch|ignore|preserve|protect|leave|nothing|using)\b"

_NEEDS = (
    r"(?:\b(?:needs?|requires?|(?:all|every) (?:[a-z-]+ ){1,3}takes?"
    r"|(?:must|should) (?:always |also )?(?:be|carry|have|include|set|take|contain))"
    rf"(?: (?:an?|the|explicit))* |\b{NEGATION} [^.;]{{3,60}}\bwithout (?:an? |using |calling )?){_LIST}"
)
_IS_NEEDED = rf"^{_LIST} (?:is|are) (?:mandatory|required|not optional)\b"
_ADDS_TO_A_MESSAGE = rf"\b(?:add|include|put|append) {_LIST} (?:in|to) (?:the |your )?commit messages?"
_PASSES = rf"{_LIST} (?:still )?(?:pass(?:es|ing)?|succeeds?|exits 0|(?:is |stays? )?(?:green|clean))\b"
_IS_DUE = r"\b(?:must|always|mandatory|required|before|after|once|ensure|verify|smoke-test|if you|when)\b"
_LEADS_TO_A_COMMAND = rf"(?P<cue>\b(?:run|with|via|using|use)|:|→) \(?(?P<code>{_LIST})"
_A_PROGRAM = r"^[a-z]+-[a-z]+ "
"""After "with", plain words are as likely to be a message."""
_TO_READ = rf"\b(?:see|use|open|consult|load|(?:re-?)?read|check)(?: (?:these|the|documents|files|first))*:? {_LIST}"
_FIRST = r"\b(?:before|first|always|read)\b"
_PLACE = (
    rf"^(?:[a-z-]+:? ){{0,3}}[a-z-]+(?: (?:in|under|at)|:| →)(?: located at)? {_LIST}"
    r"(?=$|[.,]| (?:for|and|or|with|under|\(|/)[ \W])"
)
_ENTERED_IN = (
    r"(?:^(?:prefer )?(?:add(?:ing)?|create|define|register|copy|archive)|\bmust be (?:mirrored|listed|declared))"
    r"(?: (?!(?:no|not|never|like|from|by|using|with|as|if|when|that|instead|rather|route|endpoint)s?\b)\S+){0,7}"
    rf" (?:in|into|to|under|at|section of|→)(?: the| your project's)? ({SPAN})(?= |$|[.,])(?! section)"
)
_ONLY_POINTS = (
    r"\b(?:see|docs?|documentation|reference|examples?|source|details|config\w*|entry|defined|generated|e\.g"
    r"|is|are|lives|patterns|walk|keep)\b"
)


def cued_in(sentence: Text) -> Check | None:
    said = sentence._replace(words=rx(_A_REASON).sub("", sentence.words))
    if has(demands.OF_THE_CLIENT, said.words):
        return None
    found = _to_read(said) or _due(said)
    if found or has(_NOT_IN_FILES, said.words):
        return found or _in_the_message(said)
    order = said._replace(words=cut(demands.OPENING_CONDITION, said.words))
    if has(_OF_A_FAULT, order.words):
        return None
    return _needed(order) or _placed(order)


def _to_read(said: Text) -> Check | None:
    found = rx(_TO_READ).search(said.words)
    if not found or not has(_FIRST, said.words) or has(_HOLDS_BACK, said.words[: found.start()]):
        return None
    held = [span.lstrip("./") if span.startswith("../") else span for span in spans_in(found[0], said.spans)]
    documents = literals.documents(held)
    return kinds.MustRead(files=(documents[0],)) if documents else None


def _due(said: Text) -> Check | None:
    passing = rx(_PASSES).search(said.words)
    if passing and (not has(_HOLDS_BACK, said.words[: passing.start()]) or "until" in said.words):
        commands = literals.commands(spans_in(passing[1], said.spans))
        return kinds.Expected(commands=commands) if commands else None
    led = rx(_LEADS_TO_A_COMMAND).search(said.words)
    if (
        not led
        or has(_HOLDS_BACK, cut(r"\bensure no\b", said.words[: led.start()]))
        or has(demands.HOLDS_BACK, said.words)
    ):
        return None
    held = spans_in(led["code"], said.spans)
    # A program's bare name is more often mentioned than asked for.
    if commands := tuple(one for one in literals.commands(held) if " " in one):
        checks_work = led["cue"] != ":" and all(map(is_verification, commands))
        return kinds.Expected(commands=commands) if checks_work or has(_IS_DUE, said.words) else None
    unknown = [span for span in held if has(_A_PROGRAM if led["cue"] == "with" else r"^[a-z-]+ ", span)]
    commands = literals.typed(unknown) if led["cue"].isalpha() else ()
    return kinds.Expected(commands=commands) if commands else None


def _needed(order: Text) -> Check | None:
    found = rx(_NEEDS).search(order.words) or rx(_IS_NEEDED).match(order.words)
    if not found or has(_HOLDS_BACK, order.words[: found.start()]):
        return None
    held = spans_in(found[1], order.spans)
    if commands := literals.commands(held) or literals.flags(held):
        return kinds.Expected(commands=commands)
    names = literals.pieces(held) or literals.names(held)
    return kinds.Expected(code=names) if names else None


def _in_the_message(said: Text) -> Check | None:
    found = rx(_ADDS_TO_A_MESSAGE).search(said.words)
    if not found or has(rf"\b{NEGATION}\b", rx(demands.OPENING_CONDITION).sub("", said.words[: found.start()])):
        return None
    marks = [rx(r"[<{]").split(span)[0].strip('" ') for span in spans_in(found[1], said.spans)]
    is_telling = all(len(mark) > 3 for mark in marks)
    return kinds.CommitMessage(require_pattern=f"(?i){'|'.join(map(re.escape, marks))}") if is_telling else None


def _placed(order: Text) -> Check | None:
    if files := literals.globs([span.removeprefix("/") for span in held_by(_ENTERED_IN, order)]):
        return kinds.Expected(changes=files)
    if has(f"{_HOLDS_BACK}|{_ONLY_POINTS}", rx(rf"{SPAN}.*").sub("", order.words)):
        return None
    globs = literals.places([span for span in held_by(_PLACE, order) if not has(r"^\.|\*\*", span)])
    return kinds.Expected(changes=globs) if globs else None
