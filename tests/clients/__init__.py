"""Driving real agent clients against a scripted model on loopback.

def script(request):
    work = [Shell("pytest")] if "Run the tests" in request.text else []
    return [Write("a.py", "x = 1\\n"), *work, Say("Done.")]

with MockModel(script) as model:
    env = client_environment("claude-code", tmp_path / "home", model.url)
"""

from tests.clients.actions import Call, Fail, Look, Replace, Request, Say, Shell, Write
from tests.clients.environment import client_environment, dead_url, use_environment
from tests.clients.mock import MockModel

__all__ = [
    "Call",
    "Fail",
    "Look",
    "MockModel",
    "Replace",
    "Request",
    "Say",
    "Shell",
    "Write",
    "client_environment",
    "dead_url",
    "use_environment",
]
