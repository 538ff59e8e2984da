"""An environment in which a client finds no real login, settings or model."""

import os
import shutil
import socket
from contextlib import contextmanager

from hypodb.agents.spec import PROGRAMS
from tests.support import ROOT, lacking

BIN = ROOT / ".clients/bin"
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


def client_environment(client, home, url):
    """The whole environment for a client, or for hypodb starting one. It writes the client's settings in `home`.

    `home` must not hold the temporary folder. Only the pinned copy of a client is used, never one on PATH.
    """
    if not (BIN / PROGRAMS[client]).exists():
        lacking(f"{client} is not installed in .clients/: run .ci/install-clients")
    home.mkdir(parents=True, exist_ok=True)
    (home / ".gitconfig").write_text("[user]\n\tname = Tester\n\temail = tester@example.invalid\n")
    env = {"HOME": str(home), "PATH": f"{BIN}:{_tools(home)}:/usr/bin:/bin", "LANG": "C.UTF-8", "TERM": "dumb"}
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


_SETUPS = {"claude-code": _claude, "codex": _codex}
