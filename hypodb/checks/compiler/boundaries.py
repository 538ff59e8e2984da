"""Rules about which part of the tree may import or use what."""

from hypodb.checks.compiler import parts, places, spans
from hypodb.checks.compiler.clauses import Clause
from hypodb.checks.compiler.text import SPAN, cut, has, items, rx, spans_in
from hypodb.checks.kinds import Check, Code

_BARRED = (
    r"(?P<importer>.+?) (?:(?:must|should|may|can|does|do) ?(?:not|never)|never) (?:imports?|depends? on)"
    r"(?: anything)?(?: directly)?(?: from)? (?P<modules>.+?)(?: directly)?(?: in production code)?"
)
_NOT_INTO = rf"import (?:from )?(?P<modules>{SPAN})(?: code| modules)?(?: directly)? into (?P<importer>{SPAN})"
_CONFINED = (
    rf"(?:real |direct |only )*(?:use |call |access |import )?({SPAN})(?: access| calls| usage)?"
    r"(?: lives?| belongs?| (?:may|can|must|should|is|are)(?: only)?(?: be)? \w+ed)?(?: only)? "
    r"(?:in|inside|within|from) (.+)"
)
_LAYERS = r"domain|core|entities|infrastructure|application|presentation|shared"


def compile_boundary(clause: Clause) -> list[Check]:
    return _barred(clause) or ([] if clause.negative else _confined(clause))


def _barred(clause: Clause) -> list[Check]:
    found = rx(_NOT_INTO if clause.negative else _BARRED).fullmatch(clause.words)
    importer = _importer(found["importer"], clause) if found else ()
    if not found or not importer:
        return []
    listed = [cut(r"^the | (?:package|layer|module|crate)s?$", item) for item in items(found["modules"])]
    # A word that is not understood is one more thing that is barred, unless it goes on to say when.
    if any(" " in item for item in listed):
        return []
    targets = [rx(r"^src/|/\*+$").sub("", span) for span in spans_in(" ".join(listed), clause.held)]
    modules = tuple(f"import {name}" for target in targets for name in {target, target.rstrip("/") + "/"})
    return [Code(forbid=modules, paths=importer, except_paths=("<tests>",))] if modules else []


def _importer(phrase: str, clause: Clause) -> tuple[str, ...]:
    rest = cut(r"\b(?:code|source|files|modules|in|under|the|layer|package|crate|and|or)\b", phrase)
    if not has(SPAN, rest):
        if rx(_LAYERS).fullmatch(rest):
            return (f"{rest}/",)
        named = None if " " in rest else parts.part(rest)
        return named.paths if named else ()
    quoted = spans_in(rest, clause.held)
    globs = [span.strip("/") + "/" if has(r"^[\w/-]+$", span) else spans.glob(span) for span in quoted]
    return tuple(filter(None, globs)) if all(globs) and not cut(SPAN, rest) else ()


def _confined(clause: Clause) -> list[Check]:
    found = rx(_CONFINED).fullmatch(clause.words)
    if found and has(r"\bonly\b", clause.words) and (place := places.place(found[2], clause.held)) and place.paths:
        span = spans_in(found[1], clause.held)[0]
        if not spans.is_command(span) and (code := spans.snippet(span)):
            # A part may have a folder of the same name inside another part.
            alike = (f"{path.rstrip('/').rpartition('/')[2]}/" for path in place.paths if has(r"\w/$", path))
            return [
                Code(
                    forbid=(code,),
                    except_paths=(*place.paths, *alike, "<tests>"),
                    languages=spans.languages_of((code,)),
                )
            ]
    return []
