"""Which agent the user named."""

import shlex
import shutil
from dataclasses import dataclass, field
from pathlib import Path

from hypodb.agents import scripts
from hypodb.errors import HypodbError
from hypodb.text import shorten

PROGRAMS = {"claude-code": "claude", "codex": "codex", "gemini-cli": "gemini", "opencode": "opencode"}
_PACKAGES = {
    "claude-code": "@anthropic-ai/claude-code",
    "codex": "@openai/codex",
    "gemini-cli": "@google/gemini-cli",
    "opencode": "opencode-ai",
}
_FORMS = "Name claude-code, codex, gemini-cli or opencode, each with an optional :MODEL, or cmd:COMMAND."


@dataclass(frozen=True)
class AgentSpec:
    client: str
    """A key of PROGRAMS, or `cmd`."""
    model: str | None = None
    command: str | None = None
    """For `cmd`: a shell command, as it was typed."""
    typed_in: Path | None = field(default=None, compare=False)
    """For `cmd`: the folder that a relative script path starts from."""

    def __str__(self) -> str:
        detail = self.command or self.model
        return f"{self.client}:{detail}" if detail else self.client


def parse_agent(text: str, typed_in: Path | None = None) -> AgentSpec:
    """Read a SPEC. `typed_in` is the current folder unless given."""
    client, colon, detail = (part.strip() for part in text.partition(":"))
    if client != "cmd" and client not in PROGRAMS:
        raise HypodbError(f"`{shorten(text, 60)}` names no agent", _FORMS)
    if client == "cmd":
        _validate_command(detail)
        return AgentSpec(client, command=detail, typed_in=(typed_in or Path()).absolute())
    if colon and (len(detail.split()) != 1 or detail.startswith("-") or not detail.isprintable()):
        raise HypodbError(f"`{shorten(text, 60)}` names no model after the colon", _FORMS)
    return AgentSpec(client, model=detail or None)


def _validate_command(command: str) -> None:
    if not command or "\0" in command:
        raise HypodbError("`cmd:` needs a command after the colon", _FORMS)
    try:
        # A heredoc's text may hold a lone quote.
        shlex.split(command.partition("<<")[0] if "\n" in command else command, comments=True)
    except ValueError as error:
        raise HypodbError(f"`cmd:{shorten(command, 60)}` has a quote left open", "Close it.") from error


def require_installed(spec: AgentSpec) -> None:
    """Fail now, rather than in every run, if the agent's program or script is missing."""
    if spec.command is not None:
        if missing := scripts.missing(spec.command, spec.typed_in or Path.cwd()):
            remedy = "Check the path after `cmd:`, and that a program run directly is executable."
            raise HypodbError(f"Cannot start the agent: cannot run {shorten(missing, 120)}", remedy)
    elif shutil.which(PROGRAMS[spec.client]) is None:
        cause = f"Cannot start {spec.client}: `{PROGRAMS[spec.client]}` is not on PATH"
        raise HypodbError(cause, f"Install it with `npm install -g {_PACKAGES[spec.client]}`, and log in.")
