"""A scratch CODEX_HOME. No flag keeps the user's own AGENTS.md out of a run, so the run gets another home."""

import json
import os
from collections.abc import Iterator
from pathlib import Path

from hypodb.agents import homes
from hypodb.agents.fields import Row, mapping

_CARRIED = frozenset(
    {"openai_base_url", "chatgpt_base_url", "oss_provider", "service_tier", "web_search", "features"}
    | {"forced_login_method", "forced_chatgpt_workspace_id", "analytics", "feedback"}
    | {"sandbox_workspace_write", "shell_environment_policy", "allow_login_shell"}
    | {"project_doc_max_bytes", "project_doc_fallback_filenames"}
)
_FEATURES_OFF = dict.fromkeys(("plugins", "apps", "memories"), False)
# The lock makes runs that share a login refresh it one at a time.
_LOGIN_FILES = ("auth.json", ".auth_storage.lock", ".env")


def build(home: Path, loans: homes.Loans) -> None:
    own = homes.codex_home()
    config = _config(homes.read_settings(own / "config.toml"), own)
    homes.write_private(
        home / "config.toml", "".join(f"{_toml(key)} = {_toml(value)}\n" for key, value in config.items())
    )
    for name in _LOGIN_FILES:
        loans.lend(own / name, home / name)


def _config(user: Row, own: Path) -> Row:
    user = user | mapping(mapping(user.get("profiles")).get(str(user.get("profile"))))
    about_model = {key for key in user if key.startswith("model") and "instructions" not in key}
    config = homes.only(user, _CARRIED | about_model)
    if isinstance(catalog := config.get("model_catalog_json"), str):
        config["model_catalog_json"] = str(own / Path(catalog).expanduser())
    # Someone who has switched the sandbox off is usually in a container, where it cannot start.
    unconfined = user.get("sandbox_mode") == "danger-full-access"
    return config | {
        "sandbox_mode": "danger-full-access" if unconfined else "workspace-write",
        "approval_policy": "never",
        "check_for_update_on_startup": False,
        "features": mapping(config.get("features")) | _FEATURES_OFF,
        "skills": {"config": [{"path": str(path), "enabled": False} for path in _personal_skills()]},
    }


def _personal_skills() -> Iterator[Path]:
    """These are found through HOME, wherever CODEX_HOME points."""
    seen = set()
    for folder, inner, files in os.walk(Path.home() / ".agents/skills", followlinks=True):
        if (real := Path(folder).resolve()) in seen:
            inner.clear()
        elif "SKILL.md" in files:
            yield real / "SKILL.md"
        seen.add(real)


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_toml(key)} = {_toml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False, default=str)
