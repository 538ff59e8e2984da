"""The skill through which an agent runs the cycle."""

from importlib import resources
from pathlib import Path

from hypodb.artifacts.names import SKILL_FOLDERS
from hypodb.artifacts.settings import HANDLER
from hypodb.artifacts.skills import with_front_matter

MARK = b"generated-by: hypodb"

_FIELDS = {
    "name": "hypodb",
    "description": (
        "Test the rules in CLAUDE.md and AGENTS.md against evidence with hypodb. Use when asked which rules work, "
        "which are broken or ignored, or to run a rule experiment or record its result."
    ),
    "metadata": {"generated-by": "hypodb"},
}
# Not `hypodb experiment` with any options, because `--agent` can name any program.
_WITHOUT_ASKING = (
    *("experiment", "experiment add *", "experiment verdict *", "experiment list *", "experiment show *"),
    *("hypothesis list *", "hypothesis show *", "hypothesis add *", "check *", "evolve"),
)
_FOR_CLAUDE = {
    "allowed-tools": ", ".join(f"Bash(hypodb {command})" for command in _WITHOUT_ASKING),
    # The hook refuses `evolve --apply`, also in a project where no rule has graduated.
    "hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [HANDLER]}]},
}


def own_skill(root: Path) -> dict[str, bytes]:
    """Its files, by their paths from a project's root or from the home folder."""
    body = resources.files(__package__).joinpath("own_skill.md").read_text(encoding="utf-8")
    claude, codex = (f"{folder}/hypodb/SKILL.md" for folder in SKILL_FOLDERS)
    files = {claude: with_front_matter(_FIELDS | _FOR_CLAUDE, body).encode()}
    linked = (root / claude).resolve() == (root / codex).resolve()
    return files if linked else files | {codex: with_front_matter(_FIELDS, body).encode()}
