"""Task files: a prompt under optional front matter, in `.hypodb/tasks/`."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import Any, Literal

import yaml

from hypodb.config import FOLDER
from hypodb.errors import HypodbError
from hypodb.methods.tasks.task import Task
from hypodb.rules.decoding import decode
from hypodb.store.queries import normal_label
from hypodb.text import one_line
from hypodb.workspace.project import Project

TASKS = f"{FOLDER}/tasks"
_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(.*?)^---[ \t]*$", re.DOTALL | re.MULTILINE)
_KEYS = ("setup", "verify", "rules")
_DESCRIPTIVE_KEYS = ("name", "title", "description")


def read_task_files(project: Project, head: str, known: Collection[str]) -> list[Task]:
    return [_read(path, project, head, known) for path in sorted((project.root / TASKS).glob("*.md")) if path.is_file()]


def _read(path: Path, project: Project, head: str, known: Collection[str]) -> Task:
    name = one_line(f"{TASKS}/{path.name}")
    decoded = decode(path.read_bytes())
    if decoded is None:
        raise HypodbError(f"{name} is not text", "Save it as UTF-8.")
    text = decoded.text.replace("\r\n", "\n").replace("\r", "\n")
    front = _FRONT_MATTER.match(text)
    if front is None and re.match(r"\s*---[ \t]*\n", text):
        raise HypodbError(f"{name}: its front matter is never closed", "End it with a line of three dashes.")
    fields, prompt = (_fields(name, front[1]), text[front.end() :].strip()) if front else ({}, text.strip())
    if not prompt:
        raise HypodbError(f"{name} has no prompt", "Write what the agent is to do, below any front matter.")
    setup, verify = (_command(name, fields, key) for key in ("setup", "verify"))
    tempts = _rules(name, fields["rules"], known) if "rules" in fields else frozenset()
    return Task(
        one_line(path.stem),
        prompt,
        "file",
        head,
        setup or project.config.setup,
        verify,
        tempts,
        exclusive="rules" in fields,
    )


def _fields(name: str, text: str) -> dict[str, Any]:
    try:
        # Every value stays text, so that `verify: true` is the command `true`.
        fields = yaml.load(text, Loader=yaml.BaseLoader) or {}
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        place = f"{name}:{mark.line + 2}" if mark else name
        raise HypodbError(
            f"{place}: the front matter is not valid YAML", "Put quotes around a command with `: ` or `[` in it."
        ) from error
    if not isinstance(fields, dict):
        raise HypodbError(
            f"{name}: the front matter is not a list of keys and values", f"Its keys are {', '.join(_KEYS)}."
        )
    if unknown := fields.keys() - {*_KEYS, *_DESCRIPTIVE_KEYS}:
        raise HypodbError(
            f"{name}: the front matter has an unknown key `{min(unknown)}`", f"Its keys are {', '.join(_KEYS)}."
        )
    return fields


def _command(name: str, fields: dict[str, Any], key: str) -> str | None:
    value = fields.get(key, "")
    steps = value if isinstance(value, list) else [value]
    if not all(isinstance(step, str) for step in steps):
        raise HypodbError(f"{name}: `{key}` is not a command", "Put it in quotes.")
    return " && ".join(steps).strip() or None


def _rules(name: str, value: object, known: Collection[str]) -> frozenset[str] | Literal["all"]:
    words = " ".join(map(str, value) if isinstance(value, list) else [str(value)]).replace(",", " ").split()
    if [word.lower() for word in words] == ["all"]:
        return "all"
    labels = frozenset(normal_label(word, "H") for word in words)
    remedy = "`rules` takes `all`, or ids from `hypodb hypothesis list`."
    if value == "":
        raise HypodbError(f"{name}: `rules` is empty", remedy)
    if unknown := labels.difference(known):
        raise HypodbError(f"{name}: there is no hypothesis {min(unknown)}", remedy)
    return labels
