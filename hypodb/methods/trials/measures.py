"""What an outcome trial can judge the work on."""

from dataclasses import dataclass

from hypodb.errors import HypodbError
from hypodb.methods.trials.result import Result
from hypodb.store.trials import indexable
from hypodb.text import one_line, redact, shorten

SUCCESS = "success"
_FIELDS = {"time": "seconds", "tokens": "tokens", "failed-commands": "failed_commands", "rework": "rework"}
_ALIASES = {"task-success": SUCCESS, "failed": "failed-commands", "errors": "failed-commands", "seconds": "time"}
_NEAR_TIE = {"time": 0.05, "tokens": 0.02}
"""Two runs closer than this share are as good as each other."""


@dataclass(frozen=True)
class Measure:
    name: str
    command: str | None = None
    higher_is_better: bool = False

    def __str__(self) -> str:
        if self.command:
            command = indexable(redact(one_line(self.command)))
            return f"`{command}`, {'higher' if self.higher_is_better else 'lower'} is better"
        return self.name

    def value(self, result: Result) -> float | None:
        if self.name == SUCCESS:
            return float(result.succeeded)
        value: float | None = getattr(result, _FIELDS.get(self.name, "metric"))
        return value

    def ahead(self, first: Result, second: Result) -> tuple[bool, bool] | None:
        """Which run did better. A failure loses however cheap it was, and two failures say nothing."""
        if not (first.succeeded and second.succeeded):
            return (first.succeeded, second.succeeded) if first.succeeded or second.succeeded else None
        a, b = self.value(first), self.value(second)
        if a is None or b is None:
            return None
        if abs(a - b) <= _NEAR_TIE.get(self.name, 0) * max(abs(a), abs(b)):
            return True, True
        better = (a > b) == self.higher_is_better
        return better, not better

    def receipt(self, result: Result) -> str:
        if self.name == SUCCESS or not result.succeeded:
            return "the task succeeded" if result.succeeded else "the task failed"
        return f"{self.name} {self.value(result):g}"


def parse_measure(text: str, higher_is_better: bool) -> Measure:
    name = "-".join(text.lower().replace("_", " ").split())
    name = _ALIASES.get(name, name)
    if name == SUCCESS or name in _FIELDS:
        return Measure(name)
    command = text.removeprefix("cmd:").strip()
    # A bare word is far more often a misspelt measure than a program.
    if command and (text.startswith("cmd:") or " " in command or "/" in command):
        return Measure("metric", command, higher_is_better)
    raise HypodbError(f"`{shorten(text, 40)}` is not a measure", f"Use {SUCCESS}, {', '.join(_FIELDS)} or cmd:COMMAND.")
