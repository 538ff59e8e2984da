"""An entry that says what has been done, as a checklist's do, worded as the order to do it."""

from hypodb.checks.compiler.exceptions import NEGATION
from hypodb.checks.compiler.text import has, rx

_ORDER_OF = {
    "added": "add",
    "created": "create",
    "documented": "document",
    "exported": "export",
    "placed": "place",
    "registered": "register",
    "smoke-tested": "test",
    "tested": "test",
    "updated": "update",
    "used": "use",
    "written": "write",
}
_DONE = "|".join(_ORDER_OF)
_ENTRY = (
    rf"(?P<opening>(?:before|after|when)\b[^,:]*[,:] (?:if [^,]*, )?)?(?P<what>(?:[^\s,:]+ ){{0,3}}?)(?:is |are )?"
    rf"(?P<done>{_DONE})(?:(?:/| or )(?:{_DONE}))?(?P<rest>(?: (?!by\b).*)?)"
)


def as_an_order(words: str) -> str:
    """ "Docs updated for new flags" becomes "update docs for new flags"."""
    entry = rx(_ENTRY).fullmatch(words.rstrip("."))
    if not entry or has(rf"\b(?:{NEGATION}|nothing|none|be|been|was|were|if|when|or|and|auto\w*)\b", entry["what"]):
        return ""
    return f"{entry['opening'] or ''}{_ORDER_OF[entry['done']]} {entry['what']}".rstrip() + entry["rest"]
