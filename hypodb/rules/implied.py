"""Text that gives no order and is a rule all the same: an entry of a checklist, or a convention stated as a fact."""

import re
from collections.abc import Sequence

from hypodb.checks import kinds
from hypodb.checks.compiler import compile_check
from hypodb.checks.compiler.chores import is_verification
from hypodb.checks.compiler.clauses import Clause
from hypodb.checks.compiler.doubts import has_general_topic
from hypodb.checks.traits import can_blame
from hypodb.rules.context import Context
from hypodb.rules.fences import moment_in
from hypodb.rules.grammar import first_word
from hypodb.rules.statements import lower_first
from hypodb.rules.topics import Topic
from hypodb.rules.verbs import is_verb

_LONGEST = 160
_CHECKS = r"(?:quality )?(?:check(?:s|list)?|gates?|validation|verification|requirements|steps)"
_GATES = {
    rf"pre[-‑]?commit {_CHECKS}": "before committing",
    rf"pre[-‑]?push {_CHECKS}": "before pushing",
    rf"pre[-‑]?(?:pr|merge|submit|submission) {_CHECKS}": "before opening a pull request",
    r"definition of done|before completion": "before finishing",
}
_SOME_GATE = r"quality gates?|(?:required|mandatory) checks|validation expectations|(?:quick )?verification checklist"
"""It names no moment, so what stands under it may also be a reference to choose from."""
_AROUND_A_GATE = r"(?:[^a-z]|\b(?:code|dev(?:elopment)?|local|minimal|required|mandatory|all|must|pass|match ci)\b)*"
"""Any other word in the heading may say for which work it is."""
_COMMAND_ENTRY = re.compile(
    r"(?:(?P<label>[\w /-]{1,24}): )?`(?P<command>[a-z.][^`]* [^`]*)`"
    r"(?:(?:: | (?:--?|[—–]) | \()(?P<gloss>[^()]*)\)?| (?:passes|succeeds|(?:is )?(?:green|clean)))?\.?"
)
_SOMETIMES = re.compile(
    r"(?i)\b(?:if|when\w*|only|optional\w*|unless|automatic\w*|hooks?|manual\w*|for|ci|skip|slow)\b"
)
_NAMES_A_CHECK = re.compile(
    r"(?i)(?:runs? |unit |all |no |code )*(?:lint|format|type|test|build|style|vet|check|static|validate|verif)"
    r"[\w ,/&+-]*"
)
_ROUTED = re.compile(
    r"(?P<when>(?i:before|after) [\w /-]{3,30}|[\w /-]{3,40} (?:changes|edits)): (?P<run>run )?"
    r"(?P<commands>`[^`]+`(?:(?:,| and| then| →| ->| \+) `[^`]+`)*)(?P<rest>\.?|(?: \(| plus | → ).*)"
)
"""A kind of change or a moment, and the commands that are due then."""
_WAIVES = re.compile(r"(?i)\b(?:not?|never|optional\w*|skip\w*|unnecessary|automatic\w*|ci|hooks?)\b|n't")
_CONVENTIONS = {
    r"^(?!the (?!project|repo)).*(?:\(not |, not )|^package manager: ": (kinds.Command, kinds.Code),
    r"\b(?:indent\w*|quotes|semicolons|line (?:length|width)|import order|is deprecated)\b|^all \w+ use\b": (
        kinds.Code,
        kinds.Length,
        kinds.NewFiles,
    ),
    r"^(?:git )?commits?\b|^(?:prefix|format:|conventional commits:)": (kinds.CommitMessage,),
    r"\b(?:at most|no (?:more|longer) than|limited to|capped at) \d": (kinds.Length, kinds.CommitMessage),
    r"^branch(?:es| names?):": (kinds.Branch,),
    r"^after (?:edit|chang|modif)|^changes (?:to|under|in) |\bcomes? with a test": (kinds.MustRun, kinds.PairedPaths),
    r"^co-?locate\b": (kinds.NewFiles,),
}
"""The words that may state a convention, and the kinds of check that show them to have done so."""
_OF_THE_PROJECT = re.compile(
    r"\b(?:tech\w*|stack|architecture|tool\w*|dependencies|reference|setup|tasks|context|commits?|prs?|titles|messages"
    r"|branch\w*|structure|verification|ruff|black|prettier|biome|linter|formatter)\b"
)


def gate_of(label: str, block: Sequence[str] = ()) -> str:
    """The moment at which the checks under this heading, in a block of these lines, are due."""
    to_choose_from = sum(line.startswith("#") for line in block) > 1
    gates = _GATES if to_choose_from else {**_GATES, _SOME_GATE: "before finishing"}
    named = (moment for gate, moment in gates.items() if _is_all_of(label.lower(), gate))
    return moment_in(label) or next(named, "")


def implied_rule(text: str, context: Context, listed: bool) -> str:
    """The statement, or nothing where the text is no rule."""
    if context.topic in (Topic.EXAMPLES, Topic.UNCLEAR) or context.frame or len(text) > _LONGEST or text.endswith(":"):
        return ""
    due = _due_command(text, context.trail[-1]) if listed and context.trail else ""
    return due or _routed(text) or (text if _states_a_convention(text, context) else "")


def _is_all_of(heading: str, gate: str) -> bool:
    return bool(re.fullmatch(rf"{_AROUND_A_GATE}(?:{gate}){_AROUND_A_GATE}", heading[:_LONGEST]))


def _due_command(text: str, heading: str) -> str:
    entry = _COMMAND_ENTRY.fullmatch(text)
    if not entry:
        return ""
    remarks = filter(None, entry.group("label", "gloss"))
    if any(_SOMETIMES.search(one) or not _NAMES_A_CHECK.fullmatch(one) for one in remarks):
        return ""
    moment = gate_of(heading)
    is_due = is_verification(entry["command"]) or re.match(r"(?i)always run\b", heading)
    return f"Run `{entry['command']}` {moment}" if moment and is_due else ""


def _routed(text: str) -> str:
    entry = _ROUTED.fullmatch(text)
    if not entry or _WAIVES.search(entry["rest"]) or not is_verification(entry["commands"].split("`")[1]):
        return ""
    # "Test your changes" is no kind of change.
    if entry["run"] and is_verb(first_word(text)):
        return ""
    opening = entry["when"] if re.match(r"(?i)before|after", entry["when"]) else f"For {lower_first(entry['when'])}"
    return f"{opening}, run {entry['commands']}{entry['rest']}"


def _states_a_convention(text: str, context: Context) -> bool:
    wanted = tuple(kind for cue, some in _CONVENTIONS.items() if re.search(cue, text.lower()) for kind in some)
    of_the_product = re.search(r"(?i)\b(?:features|capabilities|api|quotas?)\b", "".join(context.trail[-1:]))
    if not wanted or context.condition or (of_the_product and re.search(r"\d", text)):
        return False
    # A fact under "Docker image" is about that image.
    topic = _OF_THE_PROJECT.sub("", " | ".join(context.trail).lower())
    check = compile_check(text, (), context.trail) if has_general_topic(Clause("", (), topic=topic)) else None
    return can_blame(check) and all(isinstance(part, wanted) for part in kinds.parts(check))
