"""Where generated skills and sub-agents go. Their names mark them, so no list of them need be kept."""

import hashlib
import re
import unicodedata

SKILL_FOLDERS = (".claude/skills", ".agents/skills")
"""Claude Code reads only the first, and Codex only the second."""

_GENERATED = re.compile(r"(?:^|/)(?:skills/hypodb(?:-[^/]+)?/|\.(?:claude|codex)/agents/hypodb-[^/]+$)")
_FILLERS = frozenset({"a", "an", "the", "always", "please", "you", "your", "to", "of", "is", "are", "any", "it", "and"})
_WORDS = 5


def is_generated(path: str) -> bool:
    """Whether hypodb wrote the file from a rule, so that a trial's workspace must not hold it."""
    return bool(_GENERATED.search(path))


def names_for(statement: str) -> tuple[str, str]:
    """A name that every client accepts, and a longer one for when another rule has taken it."""
    plain = unicodedata.normalize("NFKD", statement.lower()).encode("ascii", "ignore").decode()
    words = [word for word in re.findall(r"[a-z0-9]+", plain.replace("'", "")) if word not in _FILLERS]
    name = f"hypodb-{'-'.join(words[:_WORDS])[:48].strip('-') or 'rule'}"
    return name, f"{name}-{hashlib.sha256(statement.encode(errors='replace')).hexdigest()[:6]}"
