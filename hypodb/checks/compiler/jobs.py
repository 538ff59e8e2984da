"""Labels and headings that keep an order to one job, or show that something else carries it out."""

from dataclasses import replace

from hypodb.checks import kinds
from hypodb.checks.compiler.chores import is_verification
from hypodb.checks.compiler.clauses import Clause
from hypodb.checks.compiler.doubts import has_general_topic
from hypodb.checks.compiler.text import has
from hypodb.checks.kinds import Check

_A_JOB = (
    r"^(?:updating|modifying|fixing|refactoring|debugging|iterating on|workflow for \w+ing)\b"
    r"(?! (?:the |this |existing )?(?:code(?:base)?|project|repo\w*|files|changes)$)|^bug ?fix workflow$"
)
_A_CASE = (
    r"^(?!(?:code|all|any|for|source|your|verify|validate|lint|test|format|check|commit|review|make|\w+(?:ing|al)) )"
    r"[\w-]+ (?:changes|failures|errors|generation)$|^bug ?fix$"
)
_OF_ALL_WORK = (
    r"\b(?:before|after|every|session|start|check\w*|verif\w+|valid\w+|finish\w*|must|done|commands|build\w*|making"
    r"|code|develop\w*)\b"
)
_ON_ONE_BRANCH = r"\b(?:restrictions|protections?) (?:on|for) (?:the )?(?:main|master)\b"


def doubt_of(check: Check, clause: Clause) -> str:
    """The exception that they amount to, or none."""
    heading = "".join(clause.topic.split(" | ")[:-1][-1:])
    if isinstance(check, kinds.Code) and check.within == "file-with-preferred" and " " in clause.label:
        general = has_general_topic(replace(clause, topic=f" | {clause.label}"))
        return "" if general else f"it is not about {clause.label}"
    if isinstance(check, kinds.Command) and "git push --force" in check.forbid:
        return "it is another branch" if has(_ON_ONE_BRANCH, clause.topic) else ""
    if not isinstance(check, kinds.MustRun) or check.paths or check.languages:
        return ""
    if has(r"^(?:pre-commit |git |claude code )?hooks(?:$| \(|:)", heading) and not has(
        r"\b(?:always|must)\b", clause.words
    ):
        return "a hook runs it"
    if has(_A_CASE, clause.label):
        return f"it is not about {clause.label}"
    # A command that checks nothing is there for what its section is about.
    special = has(r"\bafter\b", clause.words) and not all(
        one[0] == "<" or is_verification(one) for one in check.commands
    )
    general = has(_OF_ALL_WORK, heading) or has_general_topic(replace(clause, topic=f" | {heading}"))
    narrow = special and not general and " | " in clause.topic.rpartition(" | ")[0]
    return f"it is not about {heading}" if narrow or has(_A_JOB, heading) else ""
