"""The file that a sentence names, as one to read or to write, by the nearest verb before it."""

from hypodb.checks import kinds
from hypodb.checks.compiler import demands, literals
from hypodb.checks.compiler.exceptions import NEGATION
from hypodb.checks.compiler.text import SPAN, Text, cut, has, rx, spans_in
from hypodb.checks.kinds import Check

_READS = r"(?:re-?)?read|consult|check|review|search|look|study|inspect|examine|scan|skim|refer"
_WRITES = (
    r"add|update|log|save|record|write|create|register|document|maintain|store|put|place|split|define|declare|track"
    r"|append|edit|bump|pin|implement|generate|output|move|extract|organi[sz]e|capture|describe|summari[sz]e"
)
_WRITTEN = (
    r"added|updated|logged|saved|recorded|written|created|registered|documented|stored|placed|defined|declared|listed"
)
_VERB = (
    rf"(?:^|[,:] |\b(?:and|then|also|always|first|must|should|please|or) )"
    rf"(?:(?P<reads>{_READS})|{_WRITES})\b(?![:,]|\w)"
    rf"|\b(?:be|(?<=ensure ).* (?:is|are)|(?<=verify ).* (?:is|are)) (?:also )?(?:{_WRITTEN})\b"
    r"|\b(?:(?:must|should) (?:also )?(?:include|have)|(?:every|each) \w+ (?:has|needs|gets))(?= (?:an? |its own )?\W)"
)
_LEADS_AWAY = (
    rf"\b(?:{NEGATION}|\w+n't|from|like|using|use|with|via|per|by|of|than|see|as|e\.g|example|following|matching|that"
    r"|which|when|if|so|because|unless|except|against|pattern|template|reference|run|import\w*|only"
    r"|it|before|after|whether|verify)\b|^ for $"
)
"""Between the verb and the file, these give the file another part."""
_HELD_BACK = rf"\b(?:{NEGATION}|\w+n't|cannot|may|can|could|might|will|automatically|instead of|rather than|without)\b"
_NOT_TO_READ = r"(?:AGENTS|CLAUDE|GEMINI|SKILL)\.md$|\.env"
"""A client loads these by itself, or they hold secrets."""
_FURTHEST = 10
"""Words from the verb to the file."""


def named_in(sentence: Text) -> Check | None:
    words = cut(demands.OPENING_CONDITION, sentence.words)
    for code in rx(rf"{SPAN}(?:(?:,| and| or|, and|, or) {SPAN})*").finditer(words):
        before = words[: code.start()]
        paths = literals.globs(spans_in(code[0], sentence.spans))
        verbs = list(rx(_VERB).finditer(before)) if paths else []
        if not verbs or has(_HELD_BACK, before) or has(demands.HOLDS_BACK, words):
            continue
        between = before[verbs[-1].end() :]
        if has(_LEADS_AWAY, between) or len(between.split()) > _FURTHEST:
            continue
        if not verbs[-1]["reads"]:
            is_its_place = has(r"^(?: (?:an?|the|its|own|new))* $|\b(?:in|into|to|under|at)(?: \w+){0,2} $", between)
            return kinds.Expected(changes=paths) if is_its_place else None
        only_points = has(r"^for (?:more|details|further)\b", sentence.words)
        return None if only_points or has(_NOT_TO_READ, paths[0]) else kinds.MustRead(files=paths[:1])
    return None
