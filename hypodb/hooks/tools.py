"""The steps that a tool call is about to take."""

import re
from collections.abc import Iterator
from typing import Any

from hypodb.episodes.episode import Edit, Read, Run, Step
from hypodb.hooks.changes import UNSEEN, edit_between, hunks_between, text_at
from hypodb.hooks.location import relative

Row = dict[str, Any]

_PATCH = "*** Begin Patch"
_SECTION = r"(?m)^\*\*\* (Add|Update|Delete) File: (.+)\n(?:\*\*\* Move to: (.+)\n)?((?:(?!\*\*\* ).*\n)*)"


def steps_of(tool: str, given: Row, cwd: str, root: str) -> list[Step]:
    command, name = given.get("command"), given.get("file_path") or given.get("notebook_path")
    if isinstance(command, str) and tool in ("Bash", "apply_patch"):
        # Codex also takes a patch through its shell.
        patches = _PATCH in command and (tool == "apply_patch" or "apply_patch" in command.partition(_PATCH)[0])
        edits: list[Step] = list(_patched(command, cwd, root)) if patches else []
        return edits if tool == "apply_patch" else [Run(command), *edits]
    if not isinstance(name, str) or (path := relative(name, cwd, root)) is None:
        return []
    if tool == "Read":
        return [Read(path)]
    if tool == "Write" and isinstance(content := given.get("content"), str):
        return [edit_between(path, text_at(root, path), content.replace("\r\n", "\n"))]
    if tool in ("Edit", "MultiEdit"):
        return [_replaced(path, text_at(root, path), given.get("edits") or [given])]
    return [Edit(path, opaque=True)] if tool == "NotebookEdit" else []


def _replaced(path: str, before: str | None, replacements: list[Row]) -> Edit:
    sides = [[one[key].replace("\r\n", "\n") for key in ("old_string", "new_string")] for one in replacements]
    text = before or ""
    for (old, new), one in zip(sides, replacements, strict=True):
        if old not in text or text == UNSEEN:
            return _in_fragments(path, sides)
        text = text.replace(old, new, -1 if old and one.get("replace_all") else 1)
    return edit_between(path, before, text)


def _in_fragments(path: str, sides: list[list[str]]) -> Edit:
    """Clients match more loosely than this module, so an edit that finds no place here may still be made."""
    return Edit(path, tuple(hunk for old, new in sides for hunk in hunks_between(old, new)))


def _patched(patch: str, cwd: str, root: str) -> Iterator[Edit]:
    for kind, name, target, body in re.findall(_SECTION, patch.replace("\r\n", "\n") + "\n"):
        if (path := relative(name.strip(), cwd, root)) is None:
            continue
        before = text_at(root, path)
        sides = [[_side(chunk, " -"), _side(chunk, " +")] for chunk in re.split(r"(?m)^@@.*\n", body) if chunk]
        moved_to = relative(target.strip(), cwd, root) if target else None
        if kind == "Delete":
            yield edit_between(path, before or "", None)
        elif kind == "Add":
            yield edit_between(path, before, _side(body, "+"))
        elif (after := _applied(before, sides)) is None:
            yield _in_fragments(path, sides)
        else:
            yield edit_between(moved_to or path, before, after, path if moved_to else None)


def _side(chunk: str, signs: str) -> str:
    return "".join(f"{line[1:]}\n" for line in chunk.rstrip("\n").split("\n") if line[:1] in signs)


def _applied(before: str | None, sides: list[list[str]]) -> str | None:
    if before is None or before == UNSEEN:
        return None
    text, at = "\n" + before.removesuffix("\n") + "\n", 0
    for old, new in sides:
        if (at := text.find(f"\n{old}", at) if old else len(text) - 1) < 0:
            return None
        text = text[: at + 1] + new + text[at + 1 + len(old) :]
        at += len(new)
    return text[1:]
