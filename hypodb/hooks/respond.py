"""From a client's hook event to the answer that both Claude Code and Codex understand."""

# pathlib is slow to import.

import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from hypodb.checks.kinds import Check, Command, parts
from hypodb.checks.scoring import Score
from hypodb.episodes.episode import Edit, Run, Step
from hypodb.errors import HypodbError
from hypodb.hooks import commands, timing
from hypodb.hooks.before import Call, broken_by, objection
from hypodb.hooks.enforced import Enforced, load
from hypodb.hooks.journal import Journal
from hypodb.hooks.location import HOOKS, nearest, read_bytes
from hypodb.hooks.tools import steps_of

Row = dict[str, Any]

_FOR_A_PERSON = (
    "Only a person may accept or undo hypodb's proposals. Show them the output of `hypodb evolve`, "
    "and ask them to run this command in their own terminal."
)


def respond(event: Row, folder: str | None = None) -> Row:
    """The answer, which is empty where there is nothing to say. `folder` stands in for the event's own."""
    name = _text(event, "hook_event_name") or "PreToolUse"
    given = event["tool_input"] if isinstance(event.get("tool_input"), dict) else {}
    if name == "PreToolUse" and _text(event, "tool_name") == "Bash" and _decides_for_a_person(_text(given, "command")):
        return _denial(_FOR_A_PERSON)
    cwd = os.path.realpath(_text(event, "cwd") or folder or ".")
    # The agent may have left the project with `cd`, and its rules still hold.
    starts = (folder, cwd, os.environ.get("CLAUDE_PROJECT_DIR"), ".")
    root = next(filter(None, (nearest(os.path.realpath(start), HOOKS) for start in starts if start)), None)
    if root is None:
        return {}
    try:
        rules, faults = load(read_bytes(root, HOOKS), thorough=False)
    except HypodbError as error:
        rules, faults = [], [error]
    journal = Journal(root, _text(event, "session_id"), _text(event, "transcript_path"))
    if name == "PreToolUse":
        answer = _before_call(rules, Call(steps_of(_text(event, "tool_name"), given, cwd, root), cwd, root, journal))
    elif name == "Stop":
        answer = _at_stop(rules, root, journal, again=bool(event.get("stop_hook_active")))
    else:
        answer = {}
        # A start on record promises that every call after it is on record too.
        if timing.needs_journal(part for rule in rules for part in parts(rule.check)):
            _note(name, _text(event, "source"), root, journal)
    return {"systemMessage": f"hypodb: not enforced: {faults[0]}"} | answer if faults else answer


def _text(row: Row, key: str) -> str:
    value = row.get(key)
    return value if isinstance(value, str) else ""


def _decides_for_a_person(command: str) -> bool:
    if "evolve" not in command:
        return False
    deciding = Command(forbid=("hypodb evolve --apply", "hypodb evolve --undo"))
    # The values of hypodb's global options would be taken for subcommands.
    plain = re.sub(r"""(?<=\s)(?:-C|--db)\s+(?:"[^"]*"|'[^']*'|\S+)""", "", command)
    return broken_by(deciding, [Run(plain)]) is not None


def _before_call(rules: Sequence[Enforced], call: Call) -> Row:
    blocks, advice = _objections(rules, partial(objection, call=call))
    if blocks:
        return _denial("\n\n".join(["This was not done, because it breaks a rule.", *blocks]))
    checks = [part for rule in rules for part in parts(rule.check)]
    if timing.needs_journal(checks):
        _record(call, keep_files=any(map(timing.at_stop, checks)))
    if not advice:
        return {}
    # No decision goes with it: "allow" would skip the user's own permission prompt.
    text = "\n\n".join(["This was allowed, but the project prefers otherwise.", *advice])
    return {"hookSpecificOutput": {"hookEventName": "PreToolUse", "additionalContext": text}}


def _denial(reason: str) -> Row:
    decision = {"permissionDecision": "deny", "permissionDecisionReason": reason}
    return {"hookSpecificOutput": {"hookEventName": "PreToolUse", **decision}}


def _record(call: Call, keep_files: bool) -> None:
    with suppress(OSError):
        call.journal.record(call.steps)
        for step in call.steps if keep_files else ():
            if isinstance(step, Run) and commands.brings_other_work(step.command):
                call.journal.forget_files()
            else:
                call.journal.keep(_files_at_stake(step, call))


def _files_at_stake(step: Step, call: Call) -> list[str]:
    if isinstance(step, Run):
        return commands.files_named(step.command, call.cwd, call.root)
    return [path for path in (step.path, step.renamed_from) if path] if isinstance(step, Edit) else []


def _at_stop(rules: Sequence[Enforced], root: str, journal: Journal, again: bool) -> Row:
    """A turn is judged once. It ends before the agent is sent back, so nothing can send it back for the same twice."""
    if not any(timing.at_stop(part) for rule in rules for part in parts(rule.check)):
        return {}
    from hypodb.hooks.stop import Turn

    turn = None if again else Turn(root, journal)
    journal.end_turn()
    if turn is None:
        return {}
    blocks, advice = _objections(rules, lambda part: turn.objection(part) if timing.at_stop(part) else None)
    if blocks:
        opening = "The change breaks a rule. Mend that, or tell the user why the rule does not apply here."
        return {"decision": "block", "reason": "\n\n".join([opening, *blocks, *advice])}
    return {"systemMessage": "\n\n".join(["hypodb: the project prefers otherwise.", *advice])} if advice else {}


def _note(name: str, source: str, root: str, journal: Journal) -> None:
    if name == "UserPromptSubmit" and journal.has_seen_work:
        # A turn that the person interrupted had no Stop, and they may have edited its files since.
        journal.end_turn()
    elif name == "SessionStart" and source in ("", "startup", "clear"):
        from hypodb.hooks.checkout import head

        journal.start(head(root))


def _objections(rules: Sequence[Enforced], judge: Callable[[Check], Score | None]) -> tuple[list[str], list[str]]:
    """What blocks, and what only advises."""
    said: dict[str, list[str]] = {"block": [], "advise": []}
    for rule in rules:
        # A bug that one check meets must not switch off the others.
        with suppress(*(() if os.environ.get("HYPODB_DEBUG") else (Exception,))):
            part, found = next(((part, found) for part in parts(rule.check) if (found := judge(part))), (None, None))
            if part and found:
                from hypodb.hooks.advice import explain
                from hypodb.text import redact

                said[rule.mode].append(explain(rule, part, redact(found.receipt)))
    return said["block"], said["advise"]
