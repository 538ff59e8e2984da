"""Skills and sub-agents, in the forms that Claude Code and Codex read."""

import re
import sys
from collections.abc import Callable, Mapping

import tomlkit
import yaml

from hypodb.artifacts.draft import Draft
from hypodb.artifacts.names import SKILL_FOLDERS, names_for
from hypodb.errors import HypodbError
from hypodb.store.records import Hypothesis
from hypodb.text import one_line, shorten

_LONGEST_DESCRIPTION = 1024


def add_skill(draft: Draft, hypothesis: Hypothesis) -> str:
    def files(name: str) -> dict[str, str]:
        summary = _description("Use when the work calls for this method of the project's", hypothesis)
        text = with_front_matter({"name": name, "description": summary}, _body("Work by this method", hypothesis))
        return {f"{folder}/{name}/SKILL.md": text for folder in SKILL_FOLDERS}

    return _add(draft, hypothesis, files)


def add_sub_agent(draft: Draft, hypothesis: Hypothesis) -> str:
    def files(name: str) -> dict[str, str]:
        fields = {"name": name, "description": _description("Use proactively for the role in this rule", hypothesis)}
        body = _body("You are the agent that fills the role in this rule of the project", hypothesis) + (
            "\nDo that part yourself, and only that part. Report what you found or changed, with files and lines.\n"
        )
        return {
            f".claude/agents/{name}.md": with_front_matter(fields, body),
            f".codex/agents/{name}.toml": tomlkit.dumps(
                fields | {"developer_instructions": tomlkit.string(body, multiline=True)}
            ),
        }

    return _add(draft, hypothesis, files)


def with_front_matter(fields: Mapping[str, object], body: str) -> str:
    front = yaml.safe_dump(dict(fields), sort_keys=False, allow_unicode=True, width=sys.maxsize)
    return f"---\n{front}---\n\n{body}"


def _add(draft: Draft, hypothesis: Hypothesis, files: Callable[[str], dict[str, str]]) -> str:
    """Write under the first name that holds nothing else, and return it."""
    for name in names_for(hypothesis.statement):
        wanted = {path: text.encode() for path, text in files(name).items()}
        if all(draft.read(path) in (None, data) for path, data in wanted.items()):
            for path, data in wanted.items():
                draft.write(path, data)
            return name
    raise HypodbError(f"{next(iter(wanted))} exists, with other text", "Move it aside, then try again.")


def _description(purpose: str, hypothesis: Hypothesis) -> str:
    """Clients refuse tags in a description, and some end the front matter at any three dashes."""
    plain = re.sub(r"-{3,}", "--", _inert(hypothesis.statement)).replace("<", "‹").replace(">", "›")
    return shorten(f"{purpose}: {plain}", _LONGEST_DESCRIPTION)


def _body(lead: str, hypothesis: Hypothesis) -> str:
    scope = ", ".join(dict.fromkeys(f"`{glob}`" for source in hypothesis.sources for glob in source.scope))
    paths = ", ".join(dict.fromkeys(source.path for source in hypothesis.sources if not source.outside))
    lines = [f"{lead}:", hypothesis.statement, scope and f"It applies to {scope}.", paths and f"More is in {paths}."]
    return "\n\n".join(_inert(line) for line in lines if line) + "\n"


def _inert(text: str) -> str:
    """Claude Code runs what a skill has in backticks after an exclamation mark."""
    return one_line(text).replace("!`", "! `").replace("```!", "``` !")
