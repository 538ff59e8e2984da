"""Running the user's commands in one folder."""

import os
import re
import shutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from hypodb.errors import HypodbError
from hypodb.metrics.reading import Quantity, quantity_of
from hypodb.metrics.zero import as_counted
from hypodb.optimize.score import Part, points_of
from hypodb.optimize.settings import Metric
from hypodb.text import redact, shorten, without_colour
from hypodb.workspace.shell import last_words
from hypodb.workspace.supervise import Finished, supervise

_REMEDY = "Make its last line the number, print one line `METRIC name=value`, or give --pattern"
_MOST_OUTPUT = 64 * 1024 * 1024
_SHOWN_OUTPUT = 3000


class MetricFailed(HypodbError):
    def __init__(self, error: HypodbError, finished: Finished) -> None:
        super().__init__(error.cause, "Mend it, or give --metric-timeout." if finished.timed_out else error.remedy)
        self.output = tail_of(finished)


@dataclass(frozen=True)
class Shell:
    folder: Path
    env: Mapping[str, str]

    def run(self, command: str, timeout: float, on_line: Callable[[str], object] | None = None) -> Finished:
        # Commands are written for bash, whose `time` and `[[` a plain sh lacks.
        program = shutil.which("bash") or "/bin/sh"
        # Compiled files must stay in the copy, where they are removed with the code that they were made from.
        unset = {"PYTHONPYCACHEPREFIX", *(name for name in os.environ if name.startswith("HYPODB_"))}
        env = {**self.env, "PWD": str(self.folder)}
        return supervise([program, "-c", command], self.folder, env=env, timeout=timeout, unset=unset, on_line=on_line)

    def read(self, metric: Metric, timeout: float, unit: str | None = None) -> Quantity:
        finished = as_counted(self.run(metric.command, timeout), metric.command, self.folder)
        try:
            found = quantity_of(finished, metric.name, metric.pattern, _REMEDY)
            return found if unit is None else Quantity(found.in_unit(unit), unit)
        except HypodbError as error:
            raise MetricFailed(error, finished) from error

    def score(self, part: Part, timeout: float) -> float:
        output = bytearray()

        def keep(line: str) -> None:
            if len(output) < _MOST_OUTPUT:
                output.extend(f"{line}\n".encode())

        finished = self.run(f"exec 2>&1\n{part.command}", timeout, keep)
        if part.kind in ("penalty", "printed"):
            finished = as_counted(finished, part.command, self.folder)
        try:
            return points_of(part, finished, bytes(output))
        except HypodbError as error:
            raise MetricFailed(error, finished) from error


def why_failed(finished: Finished) -> str:
    """A test runner's last line is a count, so the line that names a failure comes first."""
    named = re.findall(r"(?m)^\s*(?:(?:--- )?FAIL(?:ED)?:? [^(\s]|ERROR\b|not ok\b).*", tail_of(finished))
    return shorten(named[0], 160) if named and not finished.timed_out else last_words(finished).strip("= ")


def tail_of(finished: Finished) -> str:
    """The end of what a command printed, for an agent to read."""
    streams = (without_colour(text[-_SHOWN_OUTPUT:]).strip() for text in (finished.output, finished.errors))
    return redact("\n".join(filter(None, streams)))
