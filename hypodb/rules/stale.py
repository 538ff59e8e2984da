"""Files, scripts and make targets that a rule names and that history shows were removed."""

import json
import posixpath
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from hypodb.rules.prose import CODE_SPAN
from hypodb.rules.rule import Rule
from hypodb.workspace.git import Repository, frugal
from hypodb.workspace.paths import is_outside

_PATH = re.compile(r"(?<![\w./*:@~$<{}-])(?:\./)?((?:[\w.-]+/)+[\w.-]*|[\w-][\w.-]*\.[A-Za-z]\w{0,7})(?![\w/*<{-])")
_TASK = re.compile(
    r"(?<![\w./-])(make|just|npm run|npm(?= (?:test|start)\b)|pnpm(?: run)?|yarn(?: run)?|bun run)"
    r"(?: -C \S+| -[jks]\d*)*((?: [A-Za-z][\w:.-]*(?![\w=/:.-]))+)"
)
_UNWANTED = re.compile(
    r"(?i)(?:\b(?:never|not|don't|no) (?:add|create|use|run|re-?introduce|re-?create|restore|bring back)"
    r"(?: an?| the| any| new)* `?"
    r"|\b(?:not|instead of|rather than|replaces?|there is no) (?:an? |the )?`?"
    r"|\bif (?:you find|there is|(?:it|the \w+) (?:already |still )?(?:has|uses))(?: an?| the)? `?)$"
)
"""The rule wants what follows to be gone, or knows that it may be."""
_KNOWS_IT_IS_GONE = re.compile(
    r"(?i)\b(?:we (?:have )?(?:removed|deleted)|(?:was|were|has been|have been) (?:removed|deleted)|no longer exists?"
    r"|leftovers)\b"
)
_COMES_AND_GOES = 3
_MANAGER_VERBS = frozenset({"add", "audit", "dlx", "exec", "install", "link", "pack", "publish", "remove", "update"})


class Removal(NamedTuple):
    rule: Rule
    what: str
    commit: str
    date: str


def _recipes(text: str) -> set[str]:
    heads = re.findall(r"^@?([A-Za-z][^:=\n#]*):(?!=)", text, re.MULTILINE)
    return {name for head in heads for name in head.split()}


def _scripts(text: str) -> set[str]:
    try:
        return set(json.loads(text)["scripts"])
    except (ValueError, KeyError, TypeError):
        return set()


class _Runner(NamedTuple):
    noun: str
    files: str
    names: Callable[[str], set[str]]


_RUNNERS = {
    "make": _Runner("make target", r"(?:GNUm|M|m)akefile|.*\.mk", _recipes),
    "just": _Runner("recipe", r"\.?[Jj]ustfile|.*\.just", _recipes),
}
_NODE = _Runner("script", r"package\.json", _scripts)


def find_removals(repository: Repository, rules: Sequence[Rule]) -> list[Removal]:
    rules = [rule for rule in rules if not (is_outside(rule.path) or _KNOWS_IT_IS_GONE.search(rule.statement))]
    listed = repository.paths("ls-files", "-z", "--cached", "--others", "--exclude-standard")
    return [*_removed_paths(repository, rules, listed), *_removed_tasks(repository, rules, listed)]


def _removed_paths(repository: Repository, rules: Sequence[Rule], listed: Sequence[str]) -> Iterator[Removal]:
    # A rule often gives only the end of a path, so a name counts as present wherever it still occurs.
    present = {
        "/".join(parts[a:b])
        for path in listed
        for parts in [path.split("/")]
        for b in range(len(parts) + 1)
        for a in range(b)
    }
    named = [
        (rule, name, {name, posixpath.join(posixpath.dirname(rule.path), name)})
        for rule in rules
        for name in _wanted_paths(rule.statement)
        if name and name not in present and not {"", ".", "..", ".git"} & set(name.split("/"))
    ]
    deleted = _deletions(repository, {path for _, _, paths in named for path in paths})
    # A file that is ignored now, such as .env or a build folder, is gone from git but not from anyone's checkout.
    asked = b"".join(f"{path}\0{path}/\0".encode() for path in deleted)
    ignored = {
        path.rstrip("/") for path in repository.paths("check-ignore", "-z", "--stdin", stdin=asked, ok=(0, 1, 128))
    }
    for rule, name, paths in named:
        if (gone := sorted(paths & deleted.keys())) and paths.isdisjoint(ignored):
            yield Removal(rule, f"`{name}`", *deleted[gone[0]])


def _wanted_paths(statement: str) -> list[str]:
    found = (one for one in _PATH.finditer(statement) if not _is_unwanted(statement, one.start()))
    return list(dict.fromkeys(one[1].rstrip("./") for one in found))


def _is_unwanted(statement: str, at: int) -> bool:
    return bool(_UNWANTED.search(statement[max(0, at - 60) : at]))


def _deletions(repository: Repository, paths: Collection[str]) -> dict[str, tuple[str, str]]:
    """The newest commit that deleted each of these files, or something in each of these folders.

    A file that was deleted again and again comes and goes, as notes for the next release do, and is left out.
    """
    if not paths:
        return {}
    options = ("--diff-filter=D", "--no-renames", "--name-only", "--no-show-signature", "-z", "--format=%x01%h %as")
    request = "".join(f"{line}\n" for line in ("HEAD", "--", *sorted(paths))).encode()
    deleted: dict[str, tuple[str, str]] = {}
    log = repository.run(*frugal(40), "log", *options, "--stdin", stdin=request)
    times: Counter[str] = Counter()
    for record in log.decode(errors="replace").split("\1")[1:]:
        header, *names = record.split("\0")
        commit, _, date = header.partition(" ")
        for name in (one.lstrip("\n") for one in names):
            times[name] += 1
            for path in filter(paths.__contains__, _with_folders(name)):
                deleted.setdefault(path, (commit, date))
    return {path: when for path, when in deleted.items() if times[path] < _COMES_AND_GOES}


def _with_folders(path: str) -> Iterator[str]:
    while path:
        yield path
        path = posixpath.dirname(path)


def _removed_tasks(repository: Repository, rules: Sequence[Rule], listed: Sequence[str]) -> Iterator[Removal]:
    wanted: dict[_Runner, list[tuple[Rule, str]]] = {}
    for rule in rules:
        for tool, name in dict.fromkeys(_tasks(rule.statement)):
            if tool in _RUNNERS or name not in _MANAGER_VERBS:
                wanted.setdefault(_RUNNERS.get(tool, _NODE), []).append((rule, name))
    for runner, uses in wanted.items():
        files = [path for path in listed if re.fullmatch(runner.files, posixpath.basename(path))]
        defined = {name for path in files for name in runner.names(_text(repository, path))}
        missing = {name for _, name in uses} - defined
        # Yarn, pnpm and bun also run a dependency's program by its name.
        missing -= {name for name in missing if (repository.root / "node_modules/.bin" / name).exists()}
        removed = {name: _last_defined(repository, runner, files, name) for name in missing}
        yield from (
            Removal(rule, f"the {runner.noun} `{name}`", *when) for rule, name in uses if (when := removed.get(name))
        )


def _tasks(statement: str) -> Iterator[tuple[str, str]]:
    """Only make takes several. After any other runner's task, the words are its arguments."""
    spans = (span for span in CODE_SPAN.finditer(statement) if not _is_unwanted(statement, span.start()))
    for tool, words in (task for span in spans for task in _TASK.findall(span[0])):
        yield from ((tool, name) for name in words.split()[: None if tool == "make" else 1])


def _text(repository: Repository, path: str) -> str:
    try:
        return (repository.root / path).read_text(errors="replace")
    except OSError:
        return ""


def _last_defined(repository: Repository, runner: _Runner, files: Iterable[str], name: str) -> tuple[str, str] | None:
    """The newest commit whose parent defined the name."""
    for path in sorted(files, key=len)[:3]:
        options = ("--no-show-signature", "--format=%h %as", "-5", f"-S{name}")
        log = repository.run(*frugal(40), "log", *options, "--", f":(literal){path}")
        for commit, _, date in (line.partition(" ") for line in log.decode().splitlines()):
            before = repository.run("cat-file", "blob", f"{commit}^:{path}", ok=(0, 128))
            if name in runner.names(before.decode(errors="replace")):
                return commit, date
    return None
