"""Writing a plan and, with an agent's help, the metric script that it lacks."""

import json
import posixpath
import re
import shlex
from dataclasses import dataclass, replace
from pathlib import Path

import yaml

from hypodb.agents.launch import run_agent
from hypodb.agents.scripts import missing
from hypodb.agents.spec import require_installed
from hypodb.errors import HypodbError
from hypodb.optimize.dependencies import Dependencies
from hypodb.optimize.session import repository_of
from hypodb.optimize.settings import Settings
from hypodb.optimize.sources.plan import DIRECTIONS
from hypodb.optimize.styles import slug
from hypodb.rules.decoding import decode
from hypodb.store.optimize_records import Direction
from hypodb.text import shorten
from hypodb.workspace.checkout import scratch_folder, scratch_root
from hypodb.workspace.copies import Copy
from hypodb.workspace.files import write_atomically
from hypodb.workspace.project import Project

FOLDER = "docs/plans"
_RUNNERS = {
    **dict.fromkeys((".mjs", ".js", ".cjs"), "node"),
    **{".py": "python3", ".sh": "bash", ".rb": "ruby", ".pl": "perl", ".php": "php", ".go": "go run", ".ts": "npx tsx"},
}
_PROMPT = """\
Write one script that measures this goal, and change nothing else.

Goal: {goal}
Direction: {direction}
File: {file}

It is run from the folder {folder} as often as needed. It must exit 0, print the raw value (not a pass or a fail) as \
the only number on its last line, and exit with another status if it cannot measure. It must give the same value each \
time as far as that can be done, use only what the project already has, and leave no file behind. Try it once.
"""


@dataclass(frozen=True)
class Wish:
    settings: Settings
    name: str
    """The metric's."""
    delta: float | None
    path: Path


def plan_path(goal: str) -> Path:
    return Path(FOLDER, f"{slug(goal)}.md")


def write_plan(project: Project, wish: Wish) -> list[Path]:
    """Return the files that were written, the plan first."""
    settings, written = wish.settings, [wish.path]
    if wish.path.exists():
        raise HypodbError(f"{wish.path} exists, and a plan is never rewritten", "Name another file with --output.")
    if not re.fullmatch(r"\w[\w.-]{0,60}", wish.name, re.ASCII):
        raise HypodbError(f'"{shorten(wish.name, 40)}" cannot name a metric', "Use letters, digits, _ and -.")
    settings.agent_specs(project.root)
    lacking = missing(settings.metric, Path.cwd()) if settings.metric else None
    if lacking and not (settings.agents and _is_script(lacking)):
        raise HypodbError(f"The metric cannot run {shorten(lacking, 80)}", "Write it, or name an --agent to write it.")
    if lacking or not settings.metric:
        script = _draft(project, wish, lacking and posixpath.normpath(lacking))
        command = settings.metric or f"{_RUNNERS[script.suffix]} {shlex.quote(script.as_posix())}"
        settings = replace(settings, metric=command)
        written += [script, *_add_package_script(f"metric:{wish.name}", command)]
    write_atomically(wish.path, _text(replace(wish, settings=settings)).encode(errors="replace"))
    return written


def _is_script(path: str) -> bool:
    inside = not posixpath.isabs(path) and not posixpath.normpath(path).startswith("..")
    return inside and bool(Path(path).suffix) and not Path(path).exists()


def _draft(project: Project, wish: Wish, wanted: str | None) -> Path:
    """The agent works in a copy, and only the one script is taken from it. The command is never the agent's text."""
    repository, settings, head = repository_of(project), wish.settings, project.head()
    if head is None:
        raise HypodbError("This repository has no commits", "Commit the code that is to be measured.")
    [agent, *_] = settings.agent_specs(project.root)
    require_installed(agent)
    stem = f"scripts/metric-{wish.name}"
    names = [wanted] if wanted else [stem + suffix for suffix in _RUNNERS]
    if taken := next((name for name in names if Path(name).exists()), None):
        raise HypodbError(f"{taken} exists", "Give the command that runs it with --metric, or choose another --name.")
    usual = ".mjs" if Path("package.json").exists() else ".py" if any(Path().glob("pyproject.toml")) else ".sh"
    file = wanted or f"{stem}{usual} (or the same name with one of {', '.join(_RUNNERS)}, to suit the project)"
    prompt = _PROMPT.format(goal=settings.goal, direction=settings.direction, file=file, folder=settings.folder or ".")
    dependencies = Dependencies(settings, repository)
    with scratch_folder(scratch_root(project.root)) as folder:
        copy = Copy(repository, folder, dependencies.links)
        copy.move(head)
        env = dependencies.environment(copy.root)
        run = run_agent(agent, copy.root, prompt, timeout=project.config.run_timeout, env=env)
        if run.failure:
            raise HypodbError(f"The agent wrote no script: {run.note}", run.remedy or "Try again, or give --metric.")
        here = copy.root / settings.folder
        name = next((name for name in names if (here / name).is_file()), None) or _other_script(copy, settings, wanted)
        write_atomically(Path(name), (here / name).read_bytes())
    Path(name).chmod(0o755)
    return Path(name)


def _other_script(copy: Copy, settings: Settings, wanted: str | None) -> str:
    """It may have chosen a name of its own."""
    made = [posixpath.relpath(path, settings.folder or ".") for path in copy.changed()]
    scripts = [path for path in made if _is_script(path) and re.fullmatch(r"\w[\w./-]*", path, re.ASCII)]
    if wanted or len(scripts) != 1 or Path(scripts[0]).suffix not in _RUNNERS:
        raise HypodbError("The agent did not write the script that it was asked for", "Try again, or give --metric.")
    return scripts[0]


def _add_package_script(name: str, command: str) -> list[Path]:
    """One entry is put in, and every other byte stays."""
    path = Path("package.json")
    if not path.is_file() or not (decoded := decode(path.read_bytes())):
        return []
    text, entry = decoded.exact, f"{json.dumps(name)}: {json.dumps(command)}"
    try:
        old = json.loads(text)
        wanted = old | {"scripts": {name: command} | old.get("scripts", {})}
    except (ValueError, TypeError, AttributeError):
        return []
    openings = [(found, entry) for found in re.finditer(r'"scripts"\s*:\s*\{(\s*)', text)]
    openings += [(found, f'"scripts": {{ {entry} }}') for found in re.finditer(r"\A\s*\{(\s*)", text)]
    for found, addition in openings if wanted != old else []:
        rest = text[found.end() :]
        edited = text[: found.end()] + addition + ("" if rest.startswith("}") else ",") + found[1] + rest
        if json.loads(edited) == wanted:
            write_atomically(path, decoded.encode(edited))
            return [path]
    return []


def _text(wish: Wish) -> str:
    settings = wish.settings
    direction = next(word for word, one in DIRECTIONS.items() if one is (settings.direction or Direction.LOWER))
    metric = {"name": wish.name, "script": settings.metric, "direction": direction}
    extras = {"delta": wish.delta, "pattern": settings.pattern}
    optional = {
        "max_experiments": settings.budget,
        "metric_timeout": settings.metric_timeout,
        "threshold": settings.threshold or None,
        "guard": settings.guard or None,
        "scope": list(settings.scope) or None,
    }
    front = {
        "kind": "experiment",
        "version": 1,
        "agent": list(settings.agents) if settings.agents[1:] else next(iter(settings.agents), "claude-code"),
        "metric": metric | {key: _plain(value) for key, value in extras.items() if value is not None},
        "baseline": None,
    } | {key: _plain(value) for key, value in optional.items() if value is not None}
    return f"---\n{yaml.safe_dump(front, sort_keys=False, allow_unicode=True, width=10_000)}---\n\n# {settings.goal}\n"


def _plain(value: object) -> object:
    return int(value) if isinstance(value, float) and value.is_integer() else value
