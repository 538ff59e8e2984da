"""Keeping the clients' settings in step with the graduated checks."""

import json
import re
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from hypodb.artifacts import json_text
from hypodb.artifacts.draft import Draft
from hypodb.checks import kinds
from hypodb.checks.kinds import Check, parts
from hypodb.errors import HypodbError
from hypodb.hooks import timing
from hypodb.hooks.enforced import load, read_entries
from hypodb.hooks.location import HOOKS
from hypodb.rules.decoding import decode

CLAUDE, CODEX = ".claude/settings.json", ".codex/hooks.json"
HANDLER = {"type": "command", "command": "hypodb hook 2>/dev/null || true", "timeout": 20}
"""It answers in JSON, so no exit status is needed, and a hypodb that is missing or broken blocks nothing.

Codex asks for a new review whenever this changes.
"""

_MATCHERS = {
    CLAUDE: {"command": "Bash", "edit": "Edit|MultiEdit|NotebookEdit|Write", "read": "Read"},
    CODEX: {"command": "Bash", "edit": "apply_patch"},
}
_SESSION_EVENTS = ("SessionStart", "UserPromptSubmit", "Stop")
_OURS = re.compile(r"\bhypodb\b.* hook\b")
"""A team may have put `uv run` or a path in front of it."""


def sync_settings(draft: Draft) -> None:
    """Call the hook on exactly the events that some graduated check needs."""
    # A rule that is switched off keeps its events, so that one word switches it on again.
    entries = [entry | {"mode": "block"} for entry in read_entries(draft.read(HOOKS))]
    rules, _ = load(json.dumps({"rules": entries}).encode())
    needs = set(_needs([part for rule in rules for part in parts(rule.check)]))
    for path, matchers in _MATCHERS.items():
        slots = {need: ("PreToolUse", matcher) for need, matcher in matchers.items()}
        slots |= {event: (event, "") for event in _SESSION_EVENTS}
        for need, (event, matcher) in slots.items():
            _set(draft, path, event, matcher, need in needs)


def is_settings(path: str, changed: Collection[str]) -> bool:
    """Whether one of the files that a decision changed is a client's settings, which may hold keys.

    A link gives the settings another name, but nothing else changes together with the hooks.
    """
    return path in _MATCHERS or (HOOKS in changed and path != HOOKS)


def _needs(checks: Sequence[Check]) -> Iterator[str]:
    journal = timing.needs_journal(checks)
    if journal or any(map(timing.before_command, checks)):
        yield "command"
    if journal or any(map(timing.before_edit, checks)):
        yield "edit"
    if any(timing.before_read(check) or isinstance(check, kinds.MustRead) for check in checks):
        yield "read"
    if any(map(timing.at_stop, checks)):
        yield from _SESSION_EVENTS
    elif journal:
        yield "SessionStart"


def read_settings(draft: Draft, path: str) -> dict[str, Any]:
    decoded = decode(draft.read(path) or b"")
    remedy = "Correct it, then try again. It was not changed."
    try:
        settings = json.loads(decoded.exact.strip() or "{}") if decoded else None
    except (ValueError, RecursionError) as error:
        raise HypodbError(f"{path} is not valid JSON: {error}", remedy) from error
    hooks = settings.get("hooks", {}) if isinstance(settings, dict) else None
    events = ("PreToolUse", *_SESSION_EVENTS)
    if not isinstance(hooks, dict) or not all(isinstance(hooks.get(event, []), list) for event in events):
        raise HypodbError(f"{path} is not an object whose `hooks` holds a list for each event", remedy)
    return dict(settings or {})


def _set(draft: Draft, path: str, event: str, matcher: str, wanted: bool) -> None:
    settings, decoded = read_settings(draft, path), decode(draft.read(path) or b"")
    assert decoded
    groups = settings.get("hooks", {}).get(event, [])
    ours = [at for at, group in enumerate(groups) if _calls_hook(group) and group.get("matcher", "") == matcher]
    if wanted and not ours:
        group = ({"matcher": matcher} if matcher else {}) | {"hooks": [HANDLER]}
        text = _with_group(decoded.exact if decoded.exact.strip() else "{}\n", settings, event, group)
        draft.write(path, decoded.encode(text))
    elif not wanted and ours and len(groups[ours[-1]]["hooks"]) == 1:
        # What would be left empty goes too.
        depth = 3 if len(groups) > 1 else 2 if len(settings["hooks"]) > 1 else 1
        text = json_text.remove(decoded.exact, ("hooks", event, ours[-1])[:depth])
        draft.write(path, decoded.encode(text) if json.loads(text) else None)


def _with_group(text: str, settings: dict[str, Any], event: str, group: dict[str, Any]) -> str:
    if "hooks" not in settings:
        return json_text.append(text, [], "hooks", {event: [group]})
    if event not in settings["hooks"]:
        return json_text.append(text, ["hooks"], event, [group])
    return json_text.append(text, ["hooks", event], None, group)


def _calls_hook(group: object) -> bool:
    handlers = group.get("hooks") if isinstance(group, dict) else None
    return isinstance(handlers, list) and any(
        isinstance(handler, dict) and _OURS.search(str(handler.get("command"))) for handler in handlers
    )
