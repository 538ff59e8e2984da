import re
import tomllib
from dataclasses import fields

import click
import pytest

from hypodb.cli.group import cli
from hypodb.config import Config
from hypodb.rules.overrides import parse_override
from hypodb.store.models import all_tables
from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "reference").glob("*.md"))]


def page(name):
    return (ROOT / "reference" / f"{name}.md").read_text()


def commands(command=cli, path="hypodb"):
    yield path, command
    for name, inner in getattr(command, "commands", {}).items():
        yield from commands(inner, f"{path} {name}")


@pytest.mark.parametrize(("path", "command"), list(commands()))
def test_every_command_and_option_is_in_the_manual_and_has_an_example(path, command):
    flags = [flag for option in command.params if isinstance(option, click.Option) for flag in option.opts]
    assert [word for word in (path, *flags) if word not in page("commands")] == []
    assert f"Example:\n      {path}" in command.help.replace("\n  hypodb", "\n      hypodb")


def test_every_setting_and_table_is_in_the_manual():
    assert [item.name for item in fields(Config) if f"`{item.name}`" not in page("configuration")] == []
    assert [name for name in all_tables().tables if f"`{name}`" not in page("store")] == []


def test_the_example_corrections_are_valid():
    [example] = re.findall(r"```toml\n(.*?)```", page("configuration"), re.DOTALL)
    overrides = [parse_override(entry) for entry in tomllib.loads(example)["rule"]]
    assert [one.check_in(()) is not None for one in overrides] == [True, True, False, False]


@pytest.mark.parametrize("source", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(source):
    for target, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", source.read_text()):
        text = (source.parent / target if target else source).read_text()
        headings = {
            re.sub(r"[^\w -]", "", line).strip().lower().replace(" ", "-") for line in re.findall(r"(?m)^#.*", text)
        }
        assert not anchor or re.sub(r"-\d$", "", anchor) in headings, f"{target}#{anchor}"


def test_ci_runs_the_readmes_test_command():
    [command] = [line for line in (ROOT / "README.md").read_text().splitlines() if "bin/pytest" in line]
    assert command in (ROOT / ".ci/run").read_text()
