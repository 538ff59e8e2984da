"""Put back the subject that a later clause leaves out: "`dist/` is generated; never edit it"."""

from hypodb.checks.compiler.text import SPAN, Text, rx

_DENIAL = r"(?:do not|don't|never|must not be|should not be)"


def _it(text: Text) -> Text:
    """In "the rules are in `a.md`; read it before editing", there is one thing that "it" can be."""
    found = rx(r"(?:[;.]| —| -) (?:read|run) (it)(?= before )").search(text.words)
    named = rx(SPAN).findall(text.words[: found.start()]) if found else []
    if not found or len(named) != 1:
        return text
    return text._replace(words=text.words[: found.start(1)] + named[0] + text.words[found.end(1) :])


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
