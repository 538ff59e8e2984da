"""Text that gives no order and is a rule all the same: an entry of a checklist, or a convention stated as a fact."""

import re
from collections.abc import Sequence

from hypodb.checks import kinds
from hypodb.checks.compiler import compile_check
from hypodb.checks.traits import can_blame
from hypodb.rules.context import Context
from hypodb.rules.fences import moment_in
from hypodb.rules.topics import Topic

_LONGEST = 160
_CHECKS = r"(?:quality )?(?:check(?:s|list)|gates?|validation|verification|requirements|steps)"
_GATES = {
    rf"pre[-‑]?commit {_CHECKS}": "before committing",
    rf"pre[-‑]?push {_CHECKS}": "before pushing",
    rf"pre[-‑]?(?:pr|merge|submit|submission) {_CHECKS}": "before opening a pull request",
    r"definition of done|before completion": "before finishing",
}
_SOME_GATE = re.compile(
    r"(?i)^(?!.*\bci\b).*\b(?:quality gates?|(?:required|mandatory) checks|validation expectations)\b"
)
"""It names no moment, so what stands under it may also be a reference to choose from."""
_COMMAND_ENTRY = re.compile(
    r"(?:(?P<label>[\w /-]{1,24}): )?(?P<command>`[a-z.][^`]* [^`]*`)"
    r"(?P<gloss>(?::| [-—–]) .*| \(.*\)| (?:passes|succeeds|(?:is )?(?:green|clean))\b.*)?\.?"
)
_FOR_SOME_WORK = re.compile(r"(?i)\b(?:if|when(?:ever)?|only|optional\w*|unless|automatic\w*|hooks?|manual\w*)\b")
_KINDS_OF_CHECK = re.compile(r"(?i)(?:run |unit )*(?:lint|format|type|test|build|style|vet|check)\w*(?: check\w*)?")
_CONVENTIONS = {
    r"\(not |, not |^package manager: ": (kinds.Command, kinds.Code),
    r"\b(?:indent\w*|quotes|semicolons|line (?:length|width)|import order|is deprecated)\b|^all \w+ use\b": (
        kinds.Code,
        kinds.Length,
        kinds.NewFiles,
    ),
    r"^(?:git )?commits?\b|^(?:prefix|format:|conventional commits:)": (kinds.CommitMessage,),
    r"^branch(?:es| names?):": (kinds.Branch,),
    r"^after (?:edit|chang|modif)|^changes (?:to|under|in) |\bcomes? with a test": (kinds.MustRun, kinds.PairedPaths),
    r"^co-?locate\b": (kinds.NewFiles,),
}
"""The words that may state a convention, and the kinds of check that show them to have done so."""


def gate_of(label: str, block: Sequence[str] = ()) -> str:
    """The moment at which the checks under this heading, in a block of these lines, are due."""
    named = (moment for pattern, moment in _GATES.items() if re.search(rf"(?i)\b(?:{pattern})\b", label))
    to_choose_from = sum(line.startswith("#") for line in block) > 1
    unnamed = "before finishing" if _SOME_GATE.search(label) and not to_choose_from else ""
    return moment_in(label) or ("" if _FOR_SOME_WORK.search(label) else next(named, unnamed))


def implied_rule(text: str, context: Context, listed: bool) -> str:
    """The statement, or nothing where the text is no rule."""
    if context.topic is Topic.EXAMPLES or context.frame or len(text) > _LONGEST or text.endswith(":"):
        return ""
    due = _due_command(text, context.trail[-1]) if listed and context.trail else ""
    return due or (text if _states_a_convention(text, context) else "")


def _due_command(text: str, heading: str) -> str:
    entry = _COMMAND_ENTRY.fullmatch(text)
    if not entry or _FOR_SOME_WORK.search(text) or (entry["label"] and not _KINDS_OF_CHECK.fullmatch(entry["label"])):
        return ""
    moment = gate_of(heading)
    return f"Run {entry['command']} {moment}" if moment else ""


def _states_a_convention(text: str, context: Context) -> bool:
    wanted = tuple(kind for cue, some in _CONVENTIONS.items() if re.search(cue, text.lower()) for kind in some)
    check = compile_check(text, (), context.trail) if wanted and not context.condition else None
    return can_blame(check) and all(isinstance(part, wanted) for part in kinds.parts(check))
