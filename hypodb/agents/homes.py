"""Where the clients keep the user's settings, and how a run borrows from them without changing them."""

import json
import os
import re
import tomllib
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from hypodb.agents.fields import Row, mapping
from hypodb.errors import HypodbError
from hypodb.workspace.files import write_atomically

_STRING = r'("(?:[^"\\]|\\.)*")'
_COMMENT = re.compile(_STRING + r"|//[^\n]*|/\*.*?\*/", re.DOTALL)
_LAST_COMMA = re.compile(_STRING + r"|,(?=\s*[}\]])")


def folder(variable: str, default: str) -> Path:
    """The folder that a variable names, or else the one at `default` under the user's home."""
    return Path(os.environ.get(variable) or Path.home() / default).absolute()


def claude_home() -> Path:
    return folder("CLAUDE_CONFIG_DIR", ".claude")


def codex_home() -> Path:
    return folder("CODEX_HOME", ".codex")


def read_settings(path: Path) -> Row:
    """A TOML file, or a JSON file that may hold comments. Going on without it could run the wrong model."""
    try:
        text = path.read_text(encoding="utf-8-sig")
        if path.suffix == ".toml":
            return tomllib.loads(text)
        return mapping(json.loads(_LAST_COMMA.sub(r"\1", _COMMENT.sub(r"\1", text)).strip() or "{}"))
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except (OSError, ValueError) as error:
        raise HypodbError(f"Cannot read the agent's settings in {path}: {error}", "Mend the file.") from error


def only(settings: Row, names: Collection[str]) -> Row:
    return {name: value for name, value in settings.items() if name in names}


def write_private(path: Path, text: str) -> None:
    """Settings can hold keys, so only their owner may read the copy."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(mode=0o600)
    path.write_text(text, encoding="utf-8")


class Loans:
    """Login files that are linked into a scratch home, so that a refreshed token reaches the user's own.

    A refresh token works once: a run that refreshed a mere copy would log the user out.
    """

    def __init__(self) -> None:
        self._links: list[tuple[Path, Path, int]] = []

    def lend(self, original: Path, link: Path) -> None:
        if original.is_file():
            link.parent.mkdir(parents=True, exist_ok=True)
            link.symlink_to(original)
            self._links.append((original, link, original.stat().st_mtime_ns))

    def collect(self) -> None:
        """Take back each file that the client put in a link's place, unless the user's has been renewed since."""
        for original, link, lent_at in self._links:
            with suppress(OSError, ValueError):
                if not link.is_symlink() and json.loads(data := link.read_bytes()):
                    changed_at = original.stat().st_mtime_ns
                    if changed_at == lent_at or changed_at < link.stat().st_mtime_ns:
                        write_atomically(original, data)
