"""A plan: YAML front matter that names the agents and the metrics, above a brief for the agent."""

import difflib
import math
import re
from collections.abc import Callable, Collection
from pathlib import PurePath
from typing import Any

import yaml

from hypodb.agents.spec import parse_agent
from hypodb.errors import HypodbError
from hypodb.metrics.reading import check_pattern
from hypodb.optimize.settings import Metric, Settings, Style
from hypodb.store.optimize_records import Direction
from hypodb.text import redact, shorten

DIRECTIONS = {"minimize": Direction.LOWER, "maximize": Direction.HIGHER, "stable": Direction.STABLE}
_FRONT = re.compile(r"\s*---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$(.*)", re.DOTALL | re.MULTILINE)
_READ = ("kind", "version", "agent", "metric", "baseline", "max_experiments", "metric_timeout")
_OURS = ("goal", "threshold", "guard", "scope", "setup")
_PASSED_OVER = ("$schema", "status", "name", "title", "description")
_METRIC_FIELDS = ("name", "script", "direction", "delta", "pattern")


class _Fields:
    """A mapping of the plan. Its errors name the field."""

    def __init__(self, data: object, plan: str, path: str, known: Collection[str], warn: Callable[[str], None]) -> None:
        if not isinstance(data, dict):
            raise HypodbError(f"{plan}: `{path[:-1] or 'front matter'}` is {_shown(data)}", "Make it a set of fields.")
        self._plan, self._path = plan, path
        self.data = {re.sub(r"(?<=[a-z])(?=[A-Z])", "_", str(key)).lower(): value for key, value in data.items()}
        for key in self.data.keys() - set(known):
            if close := difflib.get_close_matches(key, known, 1, 0.75):
                raise HypodbError(f"{plan} has no field `{path}{key}`", f"Did you mean `{close[0]}`?")
            warn(f"{plan}: `{path}{shorten(key, 40)}` is not a field that hypodb reads.")

    def get(self, key: str, expected: str, valid: Callable[[Any], object], *, required: bool = False) -> Any:
        value = self.data.get(key)
        if (required or value is not None) and not (value is not None and valid(value)):
            raise HypodbError(f"{self._plan}: `{self._path}{key}` is {_shown(value)}", f"Make it {expected}.")
        return value

    def texts(self, key: str, expected: str) -> tuple[str, ...]:
        value = self.get(key, expected, lambda value: _listed(value) and all(map(_is_text, _listed(value))))
        return tuple(_listed(value)) if value else ()

    def through(self, key: str, check: Callable[[str], object], text: str) -> None:
        try:
            check(text)
        except HypodbError as error:
            raise HypodbError(f"{self._plan}: `{self._path}{key}`: {error.cause}", error.remedy) from error


def has_front_matter(text: str) -> bool:
    return text.lstrip().startswith("---")


def read_plan(text: str, name: str, warn: Callable[[str], None]) -> Settings:
    data, body = _split(text, name)
    plan = _Fields(data, name, "", (*_READ, *_OURS, *_PASSED_OVER), warn)
    plan.get("kind", "`experiment`", lambda value: value == "experiment")
    plan.get("version", "1, the only version that this hypodb reads", lambda value: str(value) == "1")
    metrics = _metrics(plan, name, warn)
    names = {metric.name for metric in metrics}
    if plan.get(
        "baseline",
        "null, or a number for each metric's name",
        lambda value: isinstance(value, dict) and names >= value.keys() and all(map(_is_number, value.values())),
    ):
        warn(f"{name}: `baseline` is measured anew, since an old figure cannot show the noise.")
    agents = plan.texts("agent", "an agent such as claude-code, or a list of them")
    for agent in agents:
        plan.through("agent", parse_agent, agent)
    headline = next((line.strip("# \t") for line in body.splitlines() if line.strip("# \t")), PurePath(name).stem)
    threshold = plan.get("threshold", "a number", lambda value: _is_number(value) or _is_text(value))
    return Settings(
        style=Style.PLAN,
        goal=plan.get("goal", "a sentence", _is_text) or shorten(headline, 200),
        notes=body.strip(),
        listed=metrics,
        agents=agents,
        budget=plan.get("max_experiments", "a whole number", lambda value: type(value) is int and value >= 0),
        metric_timeout=plan.get(
            "metric_timeout", "seconds above 0", lambda value: _is_number(value) and 0 < value < 1e9
        ),
        threshold="" if threshold is None else str(threshold),
        guard=plan.get("guard", "a command", _is_text) or "",
        setup=plan.get("setup", "a command", _is_text) or "",
        scope=plan.texts("scope", "a glob, or a list of them"),
        source=name,
    )


def _split(text: str, name: str) -> tuple[object, str]:
    if not (found := _FRONT.match(text)):
        raise HypodbError(f"{name} has no front matter", "Put `metric` and `agent` between two lines of `---`.")
    try:
        return yaml.safe_load(found[1]), found[2]
    except (yaml.YAMLError, RecursionError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        lines = found[1].split("\n")[: mark.line + 1] if mark else []
        key = next((match[1] for line in reversed(lines) if (match := re.match(r"[\s-]*([\w$]+):", line))), "")
        where = f" at `{key}`, line {text[: found.start(1)].count(chr(10)) + len(lines)}" if key else ""
        cause = f"{name}: the front matter is not valid YAML{where} ({getattr(error, 'problem', error)})"
        raise HypodbError(cause, "Put a value that holds `: ` or starts with a symbol in quotes.") from error


def _metrics(plan: _Fields, name: str, warn: Callable[[str], None]) -> tuple[Metric, ...]:
    given = plan.get("metric", "a name, script and direction, or a list of those", _listed, required=True)
    metrics: dict[str, Metric] = {}
    for at, data in enumerate(_listed(given)):
        one = _Fields(data, name, f"metric[{at}]." if isinstance(given, list) else "metric.", _METRIC_FIELDS, warn)
        label = one.get(
            "name",
            "a name that no other metric has",
            lambda value: _is_text(value) and value not in metrics,
            required=True,
        )
        script = one.get("script", "the command that prints the number", _is_text, required=True)
        direction = one.get("direction", "minimize, maximize or stable", list(DIRECTIONS).count, required=True)
        delta = one.get("delta", "a number that is not negative", lambda value: _is_number(value) and value >= 0)
        if pattern := one.get("pattern", "a regular expression", _is_text):
            one.through("pattern", check_pattern, pattern)
        metrics[label] = Metric(label, script, DIRECTIONS[direction], delta, pattern)
    return tuple(metrics.values())


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _is_text(value: object) -> bool:
    return isinstance(value, str) and bool(value.strip()) and "\0" not in value


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < math.inf


def _shown(value: object) -> str:
    if isinstance(value, list | dict):
        return ("a list" if isinstance(value, list) else "a set of fields") if value else "empty"
    return "missing" if value is None else shorten(redact(repr(value)), 60)
