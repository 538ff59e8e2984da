"""Checks and wordings that the named agent drafts. Both are data, and both are marked as model-made."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from typing import Any

from hypodb.checks.check import Check, from_data
from hypodb.checks.kinds import KINDS, All, Expected
from hypodb.checks.scoring import score
from hypodb.episodes.given import parse_episodes
from hypodb.errors import HypodbError
from hypodb.rules.dedupe import statement_key
from hypodb.store.records import Hypothesis
from hypodb.text import one_line, redact

RULES_PER_QUESTION = 15
_LONGEST_WORDING = 400
_CHECKS = """\
Turn these rules for a coding agent into mechanical checks. Use no tools, and change nothing.

{rules}

A check is a JSON object with a "kind" and that kind's fields. Lists are of strings, and may hold the names shown:
{kinds}
Every kind also takes "paths" and "except_paths" (gitignore globs) and "languages", to narrow the files it is about.

An episode is a piece of work:
{{"steps": [{{"read": "a.md"}}, {{"edit": "a.py", "added": "x = 1"}}, {{"run": "pytest"}}], \
"commits": ["fix: a"], "branch": "main"}}. An edit that makes a new file has "created": true.

For each rule print one line of JSON, with two episodes that follow the rule and two that break it:
{{"id": "...", "check": {{...}}, "follows": [EPISODE, EPISODE], "breaks": [EPISODE, EPISODE]}}
Make one of those that follow it a near miss. Where a rule takes judgement, or has a condition or an exception that no
check can see, print {{"id": "...", "check": null}}. A check that blames honest work is worse than none.
"""
_WORDINGS = """\
Experiments could not tell whether these rules for a coding agent work, perhaps because they are badly put.
Use no tools, and change nothing.

{rules}

Reword each as one specific sentence that keeps its intent and says when it applies. For each, print one line of JSON:
{{"id": "...", "wording": "..."}}
"""


def checks_prompt(hypotheses: Sequence[Hypothesis]) -> str:
    kinds = "\n".join(f"- {kind.kind}: {_fields_of(kind)}" for kind in KINDS if kind not in (All, Expected))
    return _CHECKS.format(rules=_listed(hypotheses), kinds=kinds)


def wordings_prompt(hypotheses: Sequence[Hypothesis]) -> str:
    return _WORDINGS.format(rules=_listed(hypotheses))


def _listed(hypotheses: Sequence[Hypothesis]) -> str:
    return redact("\n".join(f"- {one.id}: {one.statement}" for one in hypotheses))


def _fields_of(kind: type[Check]) -> str:
    common = {item.name for item in fields(Check)}
    described = []
    for item in (item for item in fields(kind) if item.name not in common):
        form = (
            "regular expression"
            if item.metadata.get("pattern")
            else type(item.default).__name__.replace("tuple", "list")
        )
        words = " ".join(filter(None, item.metadata.get("choices") or item.metadata.get("names") or ()))
        described.append(f"{item.name} ({form}{': ' if words else ''}{words})")
    return ", ".join(described)


def accept_check(hypothesis: Hypothesis, draft: Mapping[str, Any]) -> Check:
    """The drafted check, if it gets its own examples right. Otherwise the error says why not."""
    if draft.get("check") is None:
        raise HypodbError("The agent gave no check", "")
    check = from_data(draft["check"])
    for side, expected in (("follows", ("followed", "no-occasion")), ("breaks", ("broken",))):
        examples = draft.get(side)
        if not examples or not isinstance(examples, list):
            raise HypodbError(f"The draft has no example under `{side}`", "")
        outcomes = [score(check, episode).outcome for episode in parse_episodes(map(json.dumps, examples))]
        if expected[0] not in outcomes or not set(outcomes) <= set(expected):
            raise HypodbError(f"The check scores its own `{side}` examples as {', '.join(outcomes)}", "")
    scope = hypothesis.sources[0].scope if hypothesis.sources else ()
    return _within(check, scope) if scope else check


def _within(check: Check, scope: tuple[str, ...]) -> Check:
    if isinstance(check, All):
        return replace(check, checks=tuple(_within(part, scope) for part in check.checks))
    return replace(check, scope=scope)


def accept_wording(hypothesis: Hypothesis, draft: Mapping[str, Any]) -> str:
    wording = one_line(draft["wording"]) if isinstance(draft.get("wording"), str) else ""
    if statement_key(wording) in ("", statement_key(hypothesis.statement)) or len(wording) > _LONGEST_WORDING:
        raise HypodbError("The agent gave no new wording of one sentence", "")
    return redact(wording)
