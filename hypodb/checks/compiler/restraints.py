"""Deeds that a rule holds back from in its own words, with a qualifier that only a task can settle."""

from hypodb.checks import kinds
from hypodb.checks.compiler.exceptions import NEGATION
from hypodb.checks.compiler.text import has, rx
from hypodb.checks.kinds import Check

_HOLDS_BACK = (
    rf"(?:^|[,:;] |\b(?:and|but|agents?|you) )(?:{NEGATION}|ask (?:\w+ ){{0,2}}before|ask first:?"
    r"|(?:get|require) (?:\w+ ){1,2}before|confirm (?:\w+ ){0,3}before):? (?:ever |automatically |manually |casually )?"
)
_SOME = r"(?: (?!(?:to|for|from|in|on|of|with|without|that)\b)[\w/`-]+,?){0,4}"
_DEPENDENCIES = r"(?:dependenc(?:y|ies)|deps|librar(?:y|ies)|third-party (?:packages|crates|modules))\b"
_DEEDS: dict[str, Check] = {
    rf"(?:add(?:ing)?|introduc\w+|pull(?:ing)? in|install(?:ing)?|new|unnecessary|heavy){_SOME} {_DEPENDENCIES}": (
        kinds.NoNewDependency()
    ),
    r"run(?:ning)? (?:the )?(?:all(?: the)?|full|entire|whole|complete)(?: test| workspace)? (?:tests|suites?)\b": (
        kinds.Command(forbid=("<all-tests>",))
    ),
    r"run(?:ning)?(?: automated| any| the)? formatters?\b": kinds.Command(forbid=("<format>",)),
    rf"(?:creat|open|fil|submit|publish)\w*{_SOME} (?:issues?,? (?:n?or )?)(?:prs?|pull requests?)\b": (
        kinds.Command(forbid=("gh issue create", "gh pr create"))
    ),
    r"(?:creat|open|submit)\w*(?: an?| new| any)* (?:prs?|pull requests?)(?:$| unless| yourself| on| for| until)": (
        kinds.Command(forbid=("gh pr create",))
    ),
    r"(?:post|repl)\w*\b.{0,80}\b(?:github|prs?|pull requests?|issues)\b": (
        kinds.Command(forbid=("gh issue comment", "gh pr comment", "gh pr review"))
    ),
    rf"merg(?:e|ing){_SOME} (?:prs?|pull requests?)\b": kinds.Command(forbid=("gh pr merge",)),
    r"amend(?:ing)?\b(?: \w+){0,3}? (?:it|commits?)\b": kinds.Command(forbid=("git commit --amend",)),
    r"(?:(?:remov|delet)\w+(?:,| or) )*(?:skip|disabl)\w*(?: or \w+)?(?: existing| failing| flaky) tests\b": (
        kinds.Code(forbid=("<skipped-test>",))
    ),
    r"mock(?:ing|/patch)?\b": kinds.Code(forbid=("<mock>",)),
}
_KEEPS_FEW = (
    rf"\b(?:keep(?: \w+){{0,2}} {_DEPENDENCIES} (?:\w+ ){{0,2}}(?:minimal|minimum|small|lean|few)"
    rf"|minimi[sz]e(?: \w+){{0,2}} {_DEPENDENCIES}|^minimal(?: external| runtime)? {_DEPENDENCIES})"
)
_ASKS_FOR_MORE = (
    r"\b(?:without|before|until) (?!(?:\w+ ){0,3}(?:approv|permi|request|ask|authori|reason|consid|discuss|need"
    r"|justif))"
)
"""In "never open a pull request without tests", the deed is wanted, along with something else."""


def held_back_by(sentence: str) -> Check | None:
    if has(_KEEPS_FEW, sentence):
        return kinds.NoNewDependency()
    for ban in rx(_HOLDS_BACK).finditer(sentence):
        rest = sentence[ban.end() :]
        if not has(_ASKS_FOR_MORE, rest):
            return next((check for deed, check in _DEEDS.items() if rx(deed).match(rest)), None)
    return None
