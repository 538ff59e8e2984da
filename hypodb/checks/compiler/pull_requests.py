"""Rules about pull requests that a command line shows."""

from hypodb.checks.compiler import spans
from hypodb.checks.compiler.clauses import STRONG_CONDITION, Clause
from hypodb.checks.compiler.text import cut, has, rx
from hypodb.checks.kinds import Check, Command, MustRead

_ANY_TEMPLATE = "{pull_request_template,PULL_REQUEST_TEMPLATE}*"
_NAMES_IT = r"pull_request_template(?:\.md)?(?:$|[ .,:;])|\b(?:pr|pull request) template\b"
_OPENING = (
    r"\b(?:when(?:ever)?|before) (?:you )?(?:open|creat|submitt?|compos|writ)(?:e|ing)? (?:a |the |any )?"
    r"(?:prs?|pull requests?)\b(?: body| description)?(?: in this repository)?"
)
_FOLLOWS = r"^(?:(?:always|prs?|pull requests?|body|descriptions?|should|must) )*(?:use|follows?|fill|read|complete)\b"
_SQUASH = (
    r"(?:always )?(?:use --squash when merging(?: prs| pull requests)?|squash[ -]merge (?:all )?(?:prs|pull requests))"
)


def compile_request(clause: Clause) -> list[Check]:
    if clause.negative:
        return []
    if rx(_SQUASH).fullmatch(cut(r"\(.*\)", clause.plain)):
        return [Command(forbid=("gh pr merge --merge", "gh pr merge --rebase"), prefer=("gh pr merge --squash",))]
    return _template(clause)


def _template(clause: Clause) -> list[Check]:
    """`gh pr create --body` does not show the template, so it has to be read. A skill may have quoted it, though."""
    said = cut(_OPENING, clause.plain).partition(": ")[0]
    if not has(_NAMES_IT, said) or not has(_FOLLOWS, said) or has(rf"{STRONG_CONDITION}|\bor\b", said):
        return []
    named = [span for span in clause.spans if has(r"(?i)template\.md$", span)]
    glob = spans.glob(named[0]) if named else _ANY_TEMPLATE
    unless = "" if named and has(r"\bread\b", said) else "its sections are known already"
    return [MustRead(files=(glob,), when="before-pull-request", unless=unless)] if glob else []
