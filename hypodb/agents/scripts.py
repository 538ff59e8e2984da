"""The program and script of a `cmd:` agent, which is typed in one folder and started in another.

Only these two words are looked up where the user typed them. Any other may name a file that the agent is to edit, and
must not come to point at the user's checkout.
"""

import filecmp
import os
import re
import shlex
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

_WORD = re.compile(r"""[ \t]*((?:[^\s'"\\;&|<>()]|\\.|'[^']*'|"(?:[^"\\]|\\.)*")+)""")
_ASSIGNMENT = re.compile(r"\w+=")
_INTERPRETER = re.compile(r"(?:python|pypy|(?:ba|da|z|k|fi)?sh|node|tsx|deno|bun|ruby|perl|php|lua|uv|Rscript)[\d.]*")
_WRAPPERS = frozenset({"env", "exec", "nice", "nohup", "time", "run", "poetry", "pipenv", "npx"})
_INLINE_PROGRAM = re.compile(r"-[a-zA-Z]*[cm]|--eval|--print|-")
_SHELL_WORDS = frozenset(
    {*"!{.:", "case", "cd", "command", "eval", "exit", "export", "for", "if", "read", "set", "trap", "ulimit"}
    | {"umask", "unset", "until", "wait", "while"}
)


class _Word(NamedTuple):
    text: str
    span: tuple[int, int]
    is_script: bool


def anchor(command: str, typed_in: Path, workspace: Path) -> str:
    """The command, made to run the user's program and script from the workspace."""
    for word in reversed(list(_launched(command))):
        original, copy = typed_in / word.text, workspace / word.text
        if not (word.is_script or "/" in word.text) or not original.is_file():
            continue
        # The workspace's own copy is better where it is the same: a script may look for files beside itself.
        if not (copy.is_file() and filecmp.cmp(original, copy, shallow=False) and _same_mode(original, copy)):
            command = command[: word.span[0]] + shlex.quote(str(original)) + command[word.span[1] :]
    return command


def missing(command: str, typed_in: Path) -> str | None:
    """The program or script, if it is certain that it cannot be run."""
    for word in _launched(command):
        if word.is_script:
            found = (typed_in / word.text).exists() or not Path(word.text).suffix
        elif "/" in word.text:
            found = (typed_in / word.text).is_file() and os.access(typed_in / word.text, os.X_OK)
        else:
            found = word.text in _SHELL_WORDS or "PATH=" in command or shutil.which(word.text) is not None
        if not found:
            return word.text
    return None


def _same_mode(one: Path, other: Path) -> bool:
    return os.access(one, os.X_OK) == os.access(other, os.X_OK)


def _launched(command: str) -> Iterator[_Word]:
    """The first command's program and, if that is an interpreter, its script."""
    position, interpreted = 0, False
    while match := _WORD.match(command, position):
        position, raw = match.end(), match[1]
        if _ASSIGNMENT.match(raw) or raw in _WRAPPERS:
            continue
        if _INLINE_PROGRAM.fullmatch(raw) or re.search(r"[$`~*?#]", raw) or command.startswith("(", position):
            return
        if raw.startswith("-") or raw.isdigit():
            continue
        text = shlex.split(raw)[0]
        is_interpreter = bool(_INTERPRETER.fullmatch(Path(text).name))
        yield _Word(text, match.span(1), is_script=interpreted and not is_interpreter)
        if not is_interpreter:
            return
        interpreted = True
