"""Reading the one number that a user's command prints."""

import math
import re
import threading
from pathlib import Path

from hypodb.errors import HypodbError
from hypodb.methods.tasks.suite import last_words, passed, run_in
from hypodb.text import redact, shorten

_ANSI = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_NAMED = re.compile(r"^METRIC\s+[^=\n]+=(.*)$", re.MULTILINE)
_NUMBER = re.compile(
    r"(?<![\w.])([-+]?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+|(?=\.\d))(?:\.\d+)?(?:[eE][-+]?\d+)?)(?:\s?(ns|[uµμ]s|ms|s|min)\b)?"
)
_SECONDS = {"ns": 1e-9, "us": 1e-6, "µs": 1e-6, "μs": 1e-6, "ms": 1e-3, "min": 60}


def measure_with(command: str, folder: Path, timeout: float, stop: threading.Event | None = None) -> float:
    finished = run_in(folder, command, timeout, stop)
    # `grep -c` exits 1 when it prints 0.
    if not passed(finished) and (finished.status, finished.output.strip()) != (1, "0"):
        raise HypodbError(f"The metric command failed: {last_words(finished)}", "Try it by hand, and mend it.")
    return read_metric(finished.output)


def read_metric(output: str) -> float:
    """From the one `METRIC name=value` line, or else the last line. A time is given in seconds."""
    text = _ANSI.sub("", output).strip()
    line = " ".join(_NAMED.findall(text)) or text.rpartition("\n")[2]
    numbers = [float(digits.replace(",", "")) * _SECONDS.get(unit, 1) for digits, unit in _NUMBER.findall(line)]
    if len(numbers) != 1 or not math.isfinite(numbers[0]) or re.search(r"\d\.\d+\.\d", line):
        cause = f'The metric command printed "{shorten(redact(line), 80)}", which is not one number'
        raise HypodbError(cause, "Make its last line the number, or print one line `METRIC name=value`.")
    return numbers[0]
