"""What a fenced block holds: commands, a format, prose or just an example."""

import re

from hypodb.rules.blocks import Fence
from hypodb.rules.grammar import Force, force_of

_SHELLS = frozenset({"bash", "sh", "shell", "zsh", "console", "fish", "powershell", "pwsh", "ps1", "cmd", "bat"})
_PLAIN = frozenset({"", "text", "txt", "plain", "plaintext", "indented"})
_COMMAND = re.compile(r"(?:[A-Z_]+=\S* )*[a-z.][\w./-]*(?: (?![=(])[^│─→]*)?")
_DRAWING = re.compile(r"[│├└┌─▼{};]|\w\(|^\s*(?:\$|#|//) ")
_MOST_COMMANDS = 8


def commands_in(fence: Fence) -> list[str]:
    """Empty unless the block is a short run of shell commands."""
    if fence.language not in _SHELLS | _PLAIN:
        return []
    lines = [line.strip() for line in re.sub(r"\s*\\\n\s*", " ", "\n".join(fence.lines)).split("\n")]
    if any(re.match(r"(?:#\s*)?(?:❌|✅|bad\b|good\b|wrong\b|don't|do not|never|or\b)", line, re.I) for line in lines):
        return []
    prompted = [line[2:] for line in lines if line.startswith("$ ")]
    commands = [" ".join(re.sub(r"\s#\s.*", "", line).split()) for line in prompted or lines if line and line[0] != "#"]
    plausible = all(_COMMAND.fullmatch(command) and "`" not in command for command in commands)
    return commands if plausible and len(commands) <= _MOST_COMMANDS else []


def listed(commands: list[str]) -> str:
    return ", ".join(f"`{command}`" for command in commands)


def format_in(fence: Fence) -> str | None:
    """The first line of a template such as `<type>(<scope>): <subject>`."""
    first = fence.lines[0].strip() if fence.lines and fence.language in _PLAIN else ""
    return first if re.search(r"<\w[^>]*>|\btype\b", first) and len(first) < 100 and "`" not in first else None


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
