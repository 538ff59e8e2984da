"""What a command line means in the folder where it runs. Checks take every path to start from the root."""

# ruff: noqa: PTH111, PTH112, PTH118, PTH119
# pathlib is slow to import.

import os
import re
import shlex
from collections.abc import Iterator

from hypodb.checks.scoring.timeline import is_moment
from hypodb.checks.shell.argv import Argv
from hypodb.checks.shell.folders import is_scratch
from hypodb.checks.shell.looking import only_looks
from hypodb.checks.shell.parse import UNKNOWN, Invocation, invocations
from hypodb.episodes.episode import Edit
from hypodb.hooks.location import branch_at, relative

_READERS = ("cat", "head", "tail", "less", "more", "bat", "nl", "view", "awk")
_LOOKERS = (*_READERS, "ls", "grep", "rg", "wc", "echo", "printf", "cd", "pwd", "diff", "stat", "file", "test", "git")
_BRINGS_WORK = ("pull", "merge", "rebase", "stash", "cherry-pick", "revert", "am")
_MOST_NAMES = 40


def located(command: str, cwd: str) -> Iterator[tuple[Invocation, str | None]]:
    """Each program with the folder that it works in, or None where that cannot be told."""
    folder: str | None = cwd
    for run in invocations(command):
        if run.argv.program in ("cd", "pushd", "popd"):
            # A subshell's `cd` ends with it, which a flat list of programs does not show.
            nested = re.search(r"(?:\(|-\w*c ['\"])\s*(?:cd|pushd)\b", command)
            folder = None if nested else _into(folder, next(iter(run.argv.words), "-"))
        elif run.argv.program == "git" and run.raw[1:2] == ("-C",) and run.raw[2:]:
            yield run, _into(folder, run.raw[2])
        else:
            yield run, None if run.argv.has("--git-dir", "--work-tree") else folder


def _into(folder: str | None, target: str) -> str | None:
    if folder is None or target == "-" or UNKNOWN in target:
        return None
    return os.path.realpath(os.path.join(folder, os.path.expanduser(target)))


def starting_branch(command: str, cwd: str) -> str | None:
    """The branch that is checked out where the command commits or pushes."""
    places = {folder for run, folder in located(command, cwd) if is_moment(run, "commit") or is_moment(run, "push")}
    return branch_at(folder) if len(places) == 1 and (folder := places.pop()) else None


def is_elsewhere(command: str, cwd: str, root: str) -> bool:
    """All that it asks of git is asked in a folder outside the project."""
    places = [folder for run, folder in located(command, cwd) if run.argv.program in ("git", "gh", "glab")]
    return bool(places) and all(folder and relative(".", folder, root) is None for folder in places)


def outside_scratch(command: str, cwd: str, root: str) -> Iterator[str]:
    """Each program, but for those that work in a temporary folder that is not the project's."""
    for run, folder in located(command, cwd):
        away = folder and is_scratch(folder) and relative(".", folder, root) is None
        if not away and run.argv.program not in ("cd", "pushd", "popd"):
            yield run.text


def from_root(command: str, cwd: str, root: str) -> list[str]:
    """Each program as it would be typed at the root, with the files outside the project left out."""
    lines = []
    for run, folder in located(command, cwd):
        if folder is None:
            continue
        argv = run.argv
        lead = 1 if argv.program == "git" or (argv.program in ("sed", "awk") and not argv.has("-e")) else 0
        flags = [word for flag, value in argv.options if flag not in ("-C", "--") for word in (flag, value) if word]
        files = [path for word in argv.words[lead:] if (path := _named(word, folder, root))]
        if argv.program == "rm" or argv.is_git("rm"):
            files = [f"{path}/*" if os.path.isdir(os.path.join(root, path)) else path for path in files]
        outputs = [f" > {shlex.quote(path)}" for word in run.writes if (path := _named(word, folder, root))]
        lines.append(shlex.join([argv.program, *argv.words[:lead], *flags, *files]) + "".join(outputs))
    return lines


def edits_of(command: str, cwd: str, root: str) -> Iterator[Edit]:
    """What `cp`, `mv` and redirections will do. Whether they make a file or overwrite one, only the checkout shows."""
    for run, folder in located(command, cwd):
        if folder is None:
            continue
        yield from (_written(path, root) for word in run.writes if (path := _named(word, folder, root)))
        if _transfers(run.argv):
            *sources, target = run.argv.words[run.argv.program == "git" :]
            for source in sources:
                yield from _transfer(source, target, run.argv.program != "cp", folder, root)


def _transfers(argv: Argv) -> bool:
    unusual = argv.has("-n", "--no-clobber", "--dry-run", "-t", "--target-directory", "-T", "-S", "--suffix")
    return (argv.program in ("cp", "mv") or argv.is_git("mv")) and len(argv.words) > 1 and not unusual


def _transfer(source: str, target: str, moves: bool, folder: str, root: str) -> Iterator[Edit]:
    if target.endswith("/") or os.path.isdir(os.path.join(folder, os.path.expanduser(target))):
        target = os.path.join(target, os.path.basename(source.rstrip("/")))
    old, new = _named(source, folder, root) if moves else None, _named(target, folder, root)
    if old and os.path.isdir(os.path.join(root, old)):
        old += "/*"
    # Which files a copy into an existing folder overwrites cannot be told.
    if new and not os.path.isdir(os.path.join(root, new)):
        yield _written(new, root)
    if old:
        yield Edit(new, renamed_from=old, created=True) if new else Edit(old, deleted=True, opaque=True)


def _written(path: str, root: str) -> Edit:
    return Edit(path, created=not os.path.lexists(os.path.join(root, path)), opaque=True)


def _named(word: str, folder: str, root: str) -> str | None:
    return relative(os.path.expanduser(word), folder, root) if word and UNKNOWN not in word else None


def files_named(command: str, cwd: str, root: str) -> list[str]:
    """The files that the command may write, as far as it names them, in a script of its own too."""
    names: list[str | None] = []
    for run, folder in located(command, cwd):
        argv = run.argv
        looks = argv.program in _LOOKERS or (argv.program == "sed" and not argv.has("--in-place"))
        text = "" if looks and not argv.is_git("mv", "rm") else " ".join((*run.raw[1:], run.stdin))
        words = [*run.writes, *(word for word in re.findall(r"[\w./@+-]+", text) if "." in word.strip("."))]
        names += (_named(word, folder, root) for word in words[:_MOST_NAMES] if folder)
    return [path for path in dict.fromkeys(names) if path and not os.path.isdir(os.path.join(root, path))]


def brings_other_work(command: str) -> bool:
    """After it, a file may differ from its copy by changes that are not the agent's."""
    return any(_brings_work(run.argv) for run in invocations(command) if not only_looks(run.argv))


def _brings_work(argv: Argv) -> bool:
    if argv.is_git("checkout", "switch"):
        return not (argv.has("-b", "-c") and len(argv.words) == 1)
    if argv.is_git("reset", "restore"):
        return argv.has("--hard", "--merge", "--keep", "--source", "-s")
    return argv.is_git(*_BRINGS_WORK) or (argv.program, *argv.words[:2]) == ("gh", "pr", "checkout")
