import shlex
import sys
import tomllib
from pathlib import Path

import pytest

from hypodb.extras import EXTRAS, missing_extra


def test_each_extra_installs_what_the_package_declares():
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
    assert {name: [one] for name, one in EXTRAS.items()}.items() <= project["optional-dependencies"].items()


@pytest.mark.parametrize(
    ("pip", "installer"),
    [
        (object(), [sys.executable, "-m", "pip", "install"]),
        (None, ["uv", "pip", "install", "--python", sys.executable]),
    ],
)
def test_the_command_is_for_the_environment_that_hypodb_runs_in(monkeypatch, pip, installer):
    monkeypatch.setattr("hypodb.extras.find_spec", lambda name: pip)
    command = missing_extra("postgres", "").remedy.split("`")[-2]
    assert shlex.split(command) == [*installer, EXTRAS["postgres"]]
