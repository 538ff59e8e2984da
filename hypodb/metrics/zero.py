"""Telling a count of nothing from a crash. Zero is the best value of most metrics, so a crash must not pass for it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from hypodb.workspace.supervise import Finished

_COUNTER = re.compile(r"\b(?:[efpz]?grep|rg|expr)\s")
_PIPED_COUNT = re.compile(r"\|\s*(?:wc|[ef]?grep|rg)\s")
_OWN_FAILURE = re.compile(r"\bexit\W*1\b")
# By name, since `Error: 0.03` and `MeanError: 3` may well be a metric.
_EXCEPTIONS = (
    "Assertion|Attribute|FileNotFound|Import|Indentation|Index|Key|Lookup|Memory|ModuleNotFound|Name|NotImplemented|OS"
    "|Overflow|Permission|Range|Recursion|Reference|Runtime|Syntax|Timeout|Type|UnboundLocal|Value|ZeroDivision"
)
CRASH = re.compile(
    rf"^(?:Traceback \(most|(?:(?:{_EXCEPTIONS})Error|Exception|panic): |Node\.js v\d)|panicked at"
    r"|(?::|command) not found$|No such file or directory|Segmentation fault|: syntax error",
    re.MULTILINE,
)
_WORD = re.compile(r"""[^\s"';&|<>()]+""")
_DEEPEST = 2


def as_counted(finished: Finished, command: str, folder: Path) -> Finished:
    """`grep -c` and `expr` exit 1 when they print 0, and `wc` exits 0 when the program before it has crashed."""
    if finished.status not in (0, 1) or finished.output.strip().rpartition("\n")[2].strip() not in ("", "0"):
        return finished
    texts = _texts(command, folder, _DEEPEST)
    if CRASH.search(f"{finished.errors}\n{finished.output}"):
        return replace(finished, status=1) if any(map(_PIPED_COUNT.search, texts)) else finished
    if not finished.status or (finished.errors.strip() and not finished.output.strip()):
        return finished
    counts = any(_COUNTER.search(text) and not _OWN_FAILURE.search(text) for text in texts)
    return replace(finished, status=0) if counts else finished


def _texts(command: str, folder: Path, depth: int) -> Iterator[str]:
    """The command, and each file or script of package.json that it names."""
    yield command
    manifest = _start_of(folder / "package.json") if re.search(r"\b(?:p?npm|yarn|bun) ", command) else ""
    for word in dict.fromkeys(_WORD.findall(command)) if depth else ():
        for text in (_start_of(folder / word), *re.findall(rf'"{re.escape(word)}"\s*:\s*"(.*)"', manifest)):
            yield from _texts(text, folder, depth - 1) if text else ()


def _start_of(path: Path) -> str:
    with suppress(OSError):
        if path.is_file():
            with path.open(errors="replace") as file:
                return "" if "\0" in (text := file.read(20_000)) else text
    return ""
