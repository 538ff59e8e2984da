"""The verbs of the deeds that checks know, from their forms in "-ing"."""

from hypodb.checks.compiler.text import rx

_VERB = (
    r"add|alter|amend|change|check|commit|create|delete|discard|edit|end|import|include|install|introduce|make|merge"
    r"|modify|omit|open|place|prefix|promote|publish|pull|push|put|rebase|reference|remove|run|skip|stage|switch|tag"
    r"|touch|update|use|write"
)


def base_form(gerund: str) -> str | None:
    stem = rx(r"^generat$").sub("creat", gerund.removesuffix("ing"))
    return next((one for one in (stem, f"{stem}e", stem[:-1]) if rx(rf"(?:\w+-)?(?:{_VERB})").fullmatch(one)), None)
