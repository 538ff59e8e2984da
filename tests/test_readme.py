"""The README's examples, run as they stand."""

import re
import shlex

from tests.clients import MockModel, Say, Write, client_environment
from tests.support import ROOT, Repo


def examples():
    """What follows `hypodb` in each command. The set-up before the first is tested by `.ci/run`."""
    blocks = "".join(re.findall(r"```sh\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL))
    found = re.findall(r"(?m)(?:^|/)hypodb (.*)", blocks.replace("\\\n", ""))
    return [shlex.split(line, comments=True) for line in found]


def test_every_example_runs(tmp_path):
    with MockModel(lambda request: [Write("short.txt", "Tried.\n"), Say("Shorten it")]) as model:
        repo = Repo(tmp_path / "project", client_environment("claude-code", tmp_path / "home", model.url)).init()
        rules = {"AGENTS.md": (ROOT / "AGENTS.md").read_text(), ".gitignore": "rules.html\n_meta/\n"}
        repo.queue("Start", rules | {"app.py": "x = 1\n", "test_app.py": "import app\n"})
        repo.commit("Added a handler", {"app.py": "try:\n    x = 1\nexcept:\n    pass\n"})
        shown = {arguments[0]: repo.run(*arguments).stdout for arguments in examples()}
    assert list(shown) == ["experiment", "hypothesis", "report", "evolve", "doctor", "optimize"]
    assert "H001" in shown["hypothesis"] and "bare" in repo.read("rules.html")
    assert len(repo.json("optimize", "log", "--json")[0]["iterations"]) == 3
