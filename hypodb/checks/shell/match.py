"""Whether what was run is the command that a check names."""

import re
import shlex
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import lru_cache

from hypodb.checks.shell import activities, wrappers
from hypodb.checks.shell.argv import PACKAGE_MANAGERS, Argv, read_argv, unversioned
from hypodb.checks.shell.looking import asks_to_look, looks_the_same, only_looks
from hypodb.checks.shell.parse import Invocation
from hypodb.checks.vocabulary import ACTIVITIES

_MANY_TARGETS = ("make", "rake", "mvn", "mvnw", "gradle", "gradlew", "rm", "chmod", "kill", "pkill")
_TAKE_NAMES = ("echo", "printf", "grep", "rg", "git", "gh", "cat", "ls", "which", "type", "command", "man", "cd", "rm")
"""Programs to which a tool's name is only a word."""
_BINARIES = ("jest", "vitest", "mocha", "eslint", "prettier", "biome", "tsc", "nx", "turbo", "prisma", "playwright")
_ELSEWHERE = ("docker", "docker-compose", "podman", "kubectl", "nix", "nix-shell", "ssh")


@lru_cache(maxsize=4096)
def pattern_words(pattern: str) -> wrappers.Words:
    try:
        return tuple(shlex.split(pattern)) or (pattern,)
    except ValueError:
        return tuple(pattern.split())


def exact_layer(pattern: str, run: Invocation, *, any_flags: bool = False) -> int | None:
    """The outermost layer at which `run` has the pattern's program, words and flags. A ban needs all three."""
    if only_looks(run.argv) and not asks_to_look(_innermost(pattern)):
        return None
    if setting := re.match(r"([A-Z_]+=\S+) ?", pattern):
        pattern = pattern[setting.end() :]
        if not any(fnmatchcase(one, setting[1]) for one in run.settings):
            return None
        if not pattern:
            return 0
    feeder, _, pattern = pattern.rpartition(" | ")
    if feeder and feeder != run.piped_from:
        return None
    for depth, argv in enumerate(run.layers):
        if activities.does(argv, pattern) if pattern in ACTIVITIES else _is(pattern, argv, any_flags):
            return depth
    return None


def with_its_binary(run: Invocation) -> Invocation:
    """`yarn jest` starts Jest, or else a script of that name, which hands it the flags."""
    argv = run.argv
    if argv.program not in PACKAGE_MANAGERS[1:] or not argv.words or argv.words[0] not in _BINARIES:
        return run
    flags = ("=".join(filter(None, option)) for option in argv.options)
    return run._replace(layers=(*run.layers, read_argv((*argv.words, *flags))))


def elsewhere(run: Invocation) -> Iterator[Invocation]:
    """What `docker exec` and the like may start. Their own arguments vary, so each later word is tried as the first."""
    if run.argv.program == "ssh" or (run.argv.program in _ELSEWHERE and {"exec", "run"} & set(run.argv.words[:2])):
        for at in range(2, min(len(run.raw), 16)):
            yield run._replace(layers=tuple(map(read_argv, wrappers.layers(run.raw[at:]))))
            if run.raw[at] in _TAKE_NAMES:
                return


@lru_cache(maxsize=1024)
def _innermost(pattern: str) -> Argv:
    return read_argv(wrappers.layers(pattern_words(pattern))[-1])


def _is(pattern: str, argv: Argv, any_flags: bool) -> bool:
    words = pattern_words(pattern)
    if words[0].startswith("-"):
        return argv.program not in ("echo", "printf", "grep", "rg") and (any_flags or argv.has(words[0]))
    wanted = read_argv(words)
    if wanted.program not in (argv.program, unversioned(argv.program)) or not _has_words(wanted, argv):
        return False
    if argv.program == "git" and not wanted.words and not any_flags:
        return all(argv.has(flag) or _git_alias(argv, flag) for flag, _ in wanted.options)
    return any_flags or (
        all(value in argv.values(flag) if value else argv.has(flag) or flag == "--" for flag, value in wanted.options)
        and (not wanted.has("--") or bool(wanted.words[1:]) or argv.has("--"))
    )


def _git_alias(argv: Argv, flag: str) -> bool:
    return bool(argv.words) and argv.has(*(name for name, _ in read_argv(("git", argv.words[0], flag)).options))


def _has_words(wanted: Argv, argv: Argv) -> bool:
    """Subcommands must lead; other words may stand anywhere after them."""
    leading = 0 if argv.program in _MANY_TARGETS else 1 if argv.program == "git" else 2
    at = 0
    while at < min(leading, len(wanted.words)) and re.fullmatch(r"[a-z][\w:-]*", wanted.words[at]):
        at += 1
    rest = [word.rstrip("/") or word for word in argv.words[at:]]
    return wanted.words[:at] == argv.words[:at] and all(
        any(_same_word(word.rstrip("/") or word, found) for found in rest) for word in wanted.words[at:]
    )


def _same_word(wanted: str, found: str) -> bool:
    return wanted == found or ("*" in wanted and any(map(str.isalpha, wanted)) and fnmatchcase(found, wanted))


def satisfies(pattern: str, run: Invocation) -> bool:
    """Whether `run` does what a required command does. Wrappers, flags and file arguments may differ."""
    if only_looks(run.argv) and not looks_the_same(_innermost(pattern), run.argv):
        return False
    layers = run.layers
    if run.argv.program in _ELSEWHERE:
        layers += tuple(read_argv(run.raw[at:]) for at in range(1, min(len(run.raw), 16)))
    if pattern in ACTIVITIES:
        return any(activities.does(argv, pattern) for argv in layers)
    wanted = _core(pattern)
    return any(_does_same(wanted, argv) for argv in layers)


def may_satisfy(pattern: str, run: Invocation) -> bool:
    """`run` is one of the project's own tasks or an unknown wrapper, and may well run the required tool inside."""
    if only_looks(run.argv):
        return False
    if pattern not in ACTIVITIES and _is_handed_on(_core(pattern), run):
        return True
    if not activities.is_task(run.argv):
        return False
    if pattern in ACTIVITIES:
        return activities.may_do_anything(run.argv)
    wanted = _core(pattern)
    purposes = activities.activities_of(wanted)
    if activities.is_task(wanted):
        return bool(purposes) and activities.may_do_anything(run.argv) and wanted.program == run.argv.program
    return bool(purposes & activities.activities_of(run.argv) or (purposes and activities.may_do_anything(run.argv)))


def _is_handed_on(wanted: Argv, run: Invocation) -> bool:
    if run.argv.program in _TAKE_NAMES or {"install", "add", "remove", "uninstall", "show"} & set(run.argv.words[:1]):
        return False
    return any(_does_same(wanted, read_argv(run.raw[at:])) for at in range(1, min(len(run.raw), 16)))


@lru_cache(maxsize=1024)
def _core(pattern: str) -> Argv:
    words = wrappers.layers(pattern_words(pattern))[-1]
    before_flags = next((at for at, word in enumerate(words) if at > 1 and word.startswith("-")), len(words))
    argv = read_argv(words[:before_flags])
    if re.fullmatch(r"python[\d.]*|node", argv.program):
        return argv._replace(words=argv.words[:2])
    subcommand = r"[a-z][\w.]*" if argv.program == "mix" else r"[a-z][\w:-]*"
    return argv._replace(words=tuple(word for word in argv.words[:2] if re.fullmatch(subcommand, word)))


def _does_same(wanted: Argv, argv: Argv) -> bool:
    if wanted.program in PACKAGE_MANAGERS and argv.program in PACKAGE_MANAGERS:
        script = [word for word in wanted.words if word != "run"][:1]
        return all(any(f"{found}:".startswith(f"{word}:") for found in argv.words[:3]) for word in script)
    if argv.program in PACKAGE_MANAGERS and argv.words[:1] == (wanted.program,):
        return _does_same(wanted, Argv(wanted.program, argv.words[1:], ()))
    if unversioned(wanted.program).removesuffix("w") != unversioned(argv.program).removesuffix("w"):
        return False
    return wanted.program in ("pytest", "mypy", "black", "eslint", "prettier") or _has_words(wanted, argv)
