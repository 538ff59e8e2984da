"""What a fenced block holds: commands, a format, prose or just an example."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from hypodb.rules.blocks import Fence
from hypodb.rules.grammar import Force, force_of

_SHELLS = frozenset({"bash", "sh", "shell", "zsh", "console", "fish", "powershell", "pwsh", "ps1", "cmd", "bat"})
_PLAIN = frozenset({"", "text", "txt", "plain", "plaintext", "indented"})
_COMMAND = re.compile(r"(?:[A-Z_]+=\S* )*[a-z.][\w./-]*(?: (?![=(])[^│─→]*)?")
_DRAWING = re.compile(r"[│├└┌─▼{};]|\w\(|^\s*(?:\$|#|//) ")
_FAULTS = re.compile(r"(?i)\s*(?:❌|(?:bad|wrong|incorrect|not this)(?! \w))")
"""After some commands and not all, it shows a block of right and wrong ways."""
_MOST_COMMANDS, _MOST_MEANS = 8, 4
_NEEDS_NO_MEANS = re.compile(
    r"(?i)`[^`]* [^`]*`|\b(?:never|not|no|avoid|away|stop|skip|leave|let|wrong|bad|old|examples?)\b|n't|[.!?] [A-Z]"
)
"""It has a command of its own, is a ban, or has gone on to something else."""
_MOMENT = (
    r"before (?:\w+ ){0,3}?(?:commit|push|prs?\b|pull request|merg|finish|submit|hand|done)[^()]*"
    r"|after (?:\w+ ){0,2}?(?:chang|edit|modif)[^()]*"
)
_ORDERS = re.compile(
    rf"(?i)(?:^|\b(?:run|use|required|mandatory|must pass)\b(?: (?!on\b|by\b|automatic)\w+){{0,4}}? )({_MOMENT})"
)
_NOT_ALWAYS = re.compile(r"(?i)\b(?:if|when|only|optional\w*|not|never|don't|automatic\w*|hooks?|or)\b")
_FOR_SOME_CASES = re.compile(
    r"(?i)^optional\b|\((?:optional|if applicable)\)$|^(?:only )?if (?:\S+ ){1,3}(?:changed|touched|modified)$"
    r"|^(?:(?:run|test) )?(?:an? )?(?:single|specific) (?:test|file|crate|package)"
)


class Routine(NamedTuple):
    """Commands that a comment in a shell block says when to run."""

    moment: str
    commands: list[str]
    rows: range
    """Among the lines of the block."""


def commands_in(fence: Fence) -> list[str]:
    """Empty unless the block is a short run of shell commands."""
    if fence.language not in _SHELLS | _PLAIN:
        return []
    lines = [line.strip() for line in re.sub(r"\s*\\\n\s*", " ", "\n".join(fence.lines)).split("\n")]
    if any(re.match(r"(?:#\s*)?(?:❌|✅|bad\b|good\b|wrong\b|don't|do not|never|or\b)", line, re.I) for line in lines):
        return []
    remarks = [line.partition(" # ")[2] for line in lines if line and line[0] != "#"]
    if any(map(_FAULTS.match, remarks)) and not all(map(_FAULTS.match, remarks)):
        return []
    prompted = [line[2:] for line in lines if line.startswith("$ ")]
    due = prompted or list(_always_due(lines)) or lines
    commands = [" ".join(re.sub(r"\s#\s.*", "", line).split()) for line in due if line and line[0] != "#"]
    plausible = all(_COMMAND.fullmatch(command) and "`" not in command for command in commands)
    return commands if plausible and len(commands) <= _MOST_COMMANDS else []


def _always_due(lines: list[str]) -> Iterator[str]:
    """Without the commands that a comment, beside them or above their group, keeps for some cases."""
    above = ""
    for line in lines:
        if not line or line[0] == "#":
            above = line.lstrip("# ")
        elif not any(map(_FOR_SOME_CASES.search, (above, line.partition(" # ")[2].strip()))):
            yield line


def means_in(fence: Fence, order: str) -> tuple[str, ...]:
    """The commands with which the order just above the block is carried out."""
    lacks_them = force_of(order) >= Force.IMPERATIVE and not _NEEDS_NO_MEANS.search(order)
    commands = commands_in(fence) if lacks_them and fence.language in _SHELLS else []
    return tuple(commands) if len(commands) <= _MOST_MEANS else ()


def moment_in(remark: str) -> str:
    """When a comment or a heading says that its commands are always due."""
    order = _ORDERS.search(remark[:200].strip())
    if not order or _NOT_ALWAYS.search(order.string[: order.start(1)]) or order[1].endswith((" it", " this")):
        return ""
    return order[1].rstrip(" .:!")


def routines_in(fence: Fence) -> Iterator[Routine]:
    """A comment is about the command on its line, or else about those up to the next blank line or comment."""
    for at, line in enumerate(fence.lines):
        command, _, comment = f" {line}".partition(" # ")
        if not (moment := moment_in(comment)):
            continue
        end = at + 1
        while not command.strip() and end < len(fence.lines) and re.match(r"\s*[^#\s]", fence.lines[end]):
            end += 1
        if commands := commands_in(replace(fence, lines=fence.lines[at:end])):
            yield Routine(moment, commands, range(at, end))


def listed(commands: list[str]) -> str:
    return ", ".join(f"`{command}`" for command in commands)


def format_in(fence: Fence) -> str | None:
    """The first line of a template such as `<type>(<scope>): <subject>`."""
    first = fence.lines[0].strip() if fence.lines and fence.language in _PLAIN else ""
    return first if re.search(r"<\w[^>]*>|\btype\b", first) and len(first) < 100 and "`" not in first else None


def line_in(fence: Fence) -> str | None:
    """The text of a block that has one short line, such as a trailer or a header."""
    lines = [line.strip() for line in fence.lines if line.strip()]
    return lines[0] if len(lines) == 1 and len(lines[0]) < 100 and "`" not in lines[0] else None


def holds_prose(fence: Fence) -> bool:
    """Some authors fence their procedures to make them stand out."""
    lines = [line.strip() for line in fence.lines if line.strip()]
    if fence.language not in _PLAIN - {"indented"} or not lines or any(_DRAWING.search(line) for line in lines):
        return False
    bare = [re.sub(r"^(?:[-*]|\d+[.)]) ", "", line) for line in lines]
    orders = sum(
        line[0].isupper() and (force_of(line) >= Force.IMPERATIVE or bool(re.match(r"[A-Z]{2,}\b", line)))
        for line in bare
        if line
    )
    return orders * 2 >= len(lines)
