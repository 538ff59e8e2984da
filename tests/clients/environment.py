"""An environment in which a client finds no real login, settings or model."""

import json
import os
import shutil
import socket
from contextlib import contextmanager
from pathlib import Path

import pytest

from hypodb.agents.spec import PROGRAMS

BIN = Path(__file__).resolve().parents[2] / ".clients" / "bin"
KEY = "test-key"
_CODEX_CONFIG = """\
model_provider = "mock"
check_for_update_on_startup = false

[analytics]
enabled = false

[feedback]
enabled = false

[features]
plugins = false
apps = false

[model_providers.mock]
name = "mock"
base_url = "{url}/v1"
env_key = "MOCK_KEY"
wire_api = "responses"
"""


def require_client(client):
    """Skip the test without the pinned copy of a client, or fail it in CI. A copy on PATH is never used."""
    if not (BIN / PROGRAMS[client]).exists():
        reason = f"{client} is not installed in .clients/: run .ci/install-clients"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def client_environment(client, home, url, programs=BIN):
    """The whole environment for a client, or for hypodb starting one. It writes the client's settings in `home`.

    `home` must not hold the temporary folder. Pass `programs` to use a client that is installed elsewhere.
    """
    if programs == BIN:
        require_client(client)
    home.mkdir(parents=True, exist_ok=True)
    (home / ".gitconfig").write_text("[user]\n\tname = Tester\n\temail = tester@example.invalid\n")
    env = {"HOME": str(home), "PATH": f"{programs}:{_tools(home)}:/usr/bin:/bin", "LANG": "C.UTF-8", "TERM": "dumb"}
    # Whatever a client would send to its vendor goes to the mock instead, which refuses it.
    env |= {"HTTPS_PROXY": url, "NO_PROXY": "127.0.0.1,localhost"}
    return env | _SETUPS[client](home, url)


def use_environment(monkeypatch, env):
    """Make `env` this process's whole environment until the test ends."""
    for name in os.environ.keys() - {"PYTEST_CURRENT_TEST"}:
        monkeypatch.delenv(name)
    for name, value in env.items():
        monkeypatch.setenv(name, value)


@contextmanager
def dead_url():
    """An address on loopback that refuses connections. The port is held, so that nothing else can take it."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


def _tools(home):
    """Links to what the clients need. The folders that those are in may also hold someone's own clients."""
    folder = home / "tools"
    folder.mkdir(exist_ok=True)
    for name in ("node", "git", "bwrap"):
        if (found := shutil.which(name)) and not (folder / name).exists():
            (folder / name).symlink_to(found)
    return folder


def _claude(home, url):
    switches = (
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC",
        "DISABLE_TELEMETRY",
        "DISABLE_AUTOUPDATER",
        "DISABLE_ERROR_REPORTING",
    )
    return {"ANTHROPIC_BASE_URL": url, "ANTHROPIC_API_KEY": KEY} | dict.fromkeys(switches, "1")


def _codex(home, url):
    (home / ".codex").mkdir(exist_ok=True)
    (home / ".codex/config.toml").write_text(_CODEX_CONFIG.format(url=url))
    return {"MOCK_KEY": KEY}


def _gemini(home, url):
    settings = {
        "security": {"auth": {"selectedType": "gemini-api-key"}},
        "privacy": {"usageStatisticsEnabled": False},
        "general": {"enableAutoUpdate": False},
    }
    (home / ".gemini").mkdir(exist_ok=True)
    (home / ".gemini/settings.json").write_text(json.dumps(settings))
    return {"GEMINI_API_KEY": KEY, "GOOGLE_GEMINI_BASE_URL": url}


def _opencode(home, url):
    config = {"provider": {"anthropic": {"options": {"baseURL": f"{url}/v1", "apiKey": KEY}}}}
    (home / ".config/opencode").mkdir(parents=True, exist_ok=True)
    (home / ".config/opencode/opencode.json").write_text(json.dumps(config))
    return {"OPENCODE_DISABLE_AUTOUPDATE": "1", "OPENCODE_DISABLE_MODELS_FETCH": "1"}


_SETUPS = {"claude-code": _claude, "codex": _codex, "gemini-cli": _gemini, "opencode": _opencode}
