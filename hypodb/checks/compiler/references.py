"""Put back the subject that a later clause leaves out: "`dist/` is generated; never edit it"."""

from hypodb.checks.compiler.chores import is_verification
from hypodb.checks.compiler.text import SPAN, Text, has, rx, spans_in

_DENIAL = r"(?:do not|don't|never|must not be|should not be)"


def _it(text: Text) -> Text:
    """In "the rules are in `a.md`; read it before editing", there is one thing that "it" can be."""
    found = rx(
        r"(?:[;.]| —| -) (?:(?:always )?(?:read|run) (it|them|this(?: command)?|these(?: commands)?|both)"
        r"(?=(?: locally)? (?:before|after) )|(?:never|do not|don't) (?:run|use) (it)(?=$|\.| yourself))"
    ).search(text.words)
    named = rx(SPAN).findall(text.words[: found.start()]) if found else []
    if found and "run" in found[0] and (len(named) > 1 or has("them|these|both", found[0])):
        named = [mark for mark in named if is_verification(spans_in(mark, text.spans)[0])]
    if not found or not named or (len(named) > 1 and not has("them|these|both", found[0])):
        return text
    start, end = found.span(1 if found[1] else 2)
    return text._replace(words=text.words[:start] + " and ".join(named) + text.words[end:])


def _generated(text: Text) -> Text:
    """ "Generated bundles are in `dist/`; avoid editing them"."""
    found = rx(
        rf"((?:auto-?)?generated [a-z ]+ (?:in|under) ({SPAN}))(?:[,;.]| —| -)(?: so)? (?:{_DENIAL}|avoid) "
        r"(?:manually |hand-)?(?:edit|modify)(?:ing)?(?: (?:it|them))?(?: directly| manually| by hand)?\.?"
    ).fullmatch(text.words)
    return text._replace(words=f"{found[1]}. never edit {found[2]} by hand") if found else text


def resolved(text: Text) -> Text:
    text = _it(text)
    subject = rx(
        rf"(?:the |all |files (?:in|under) |everything (?:in|under) )*({SPAN}(?:(?:,| and|, and) {SPAN})*)"
        rf"(?::| —| -| is| are| has| holds| contains| files| directory| folder)"
    ).match(text.words)
    if not subject:
        return _generated(text)
    if rx(r"\b(?:run|use) (?:this|it|these) (?:only )?(?:when|if|for)\b").search(text.words):
        return text._replace(words="")
    head, tail = text.words[: subject.end()], text.words[subject.end() :]
    ban = (
        rf"(?:,|;|\.| —| -|:|^|,? (?:so|and)) {_DENIAL} ((?:manually |hand-)?(?:edit|modify|change|touch"
        rf"|commit|use|run))(?:ed)?(?: (?:it|them|this|these)(?: files?)?)?(?=$|[.;,]| by hand| manually"
        rf"| directly| during)"
    )
    tail = rx(ban).sub(lambda found: f". never {found[1]} {subject[1]}", tail)
    tail = rx(r"(?:\.| —| -|;|^|,) ((?:always |must )?run)(?: (?:it|this|them))?(?= (?:before|after) )").sub(
        lambda found: f". {found[1]} {subject[1]}", tail
    )
    return text._replace(words=head + tail)
