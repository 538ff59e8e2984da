"""Whether what was run is the command that a check names."""

import re
import shlex
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import lru_cache

from hypodb.checks.shell import activities, wrappers
from hypodb.checks.shell.argv import PACKAGE_MANAGERS, Argv, read_argv, unversioned
from hypodb.checks.shell.looking import asks_to_look, only_looks
from hypodb.checks.shell.parse import Invocation
from hypodb.checks.vocabulary import ACTIVITIES

_MANY_TARGETS = ("make", "rake", "mvn", "mvnw", "gradle", "gradlew", "rm", "chmod", "kill", "pkill")
TAKE_NAMES = (
    *("echo", "printf", "grep", "rg", "git", "gh", "cat", "ls", "which", "type", "command", "man", "cd", "rm", "cp"),
    *("mv", "mkdir", "touch", "head", "tail", "sed", "awk", "nl", "jq", "tree", "wc", "diff", "chmod", "tee"),
)
"""Programs to which a tool's name is only a word."""
_BINARIES = ("jest", "vitest", "mocha", "eslint", "prettier", "biome", "tsc", "nx", "turbo", "prisma", "playwright")
_ELSEWHERE = ("docker", "docker-compose", "podman", "kubectl", "nix")


@lru_cache(maxsize=4096)
def pattern_words(pattern: str) -> wrappers.Words:
    try:
        return tuple(shlex.split(pattern)) or (pattern,)
    except ValueError:
        return tuple(pattern.split())


def exact_layer(pattern: str, run: Invocation, *, any_flags: bool = False) -> int | None:
    """The outermost layer at which `run` has the pattern's program, words and flags. A ban needs all three."""
    if only_looks(run.argv) and not asks_to_look(innermost(pattern)):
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
    argv = run.argv._replace(words=run.argv.words[2:]) if run.argv.words[:1] == ("workspace",) else run.argv
    if argv.program not in PACKAGE_MANAGERS[1:] or not argv.words or argv.words[0] not in _BINARIES:
        return run
    flags = ("=".join(filter(None, option)) for option in argv.options)
    return run._replace(layers=(*run.layers, read_argv((*argv.words, *flags))))


def elsewhere(run: Invocation) -> Iterator[Invocation]:
    """What `docker exec` and the like may start. Their own arguments vary, so each later word is tried as the first."""
    if run.argv.program == "ssh" or (
        run.argv.program in _ELSEWHERE and {"exec", "run", "develop"} & set(run.argv.words[:2])
    ):
        for at in range(2, min(len(run.raw), 16)):
            yield run._replace(layers=tuple(map(read_argv, wrappers.layers(run.raw[at:]))))
            if run.raw[at] in TAKE_NAMES:
                return


@lru_cache(maxsize=1024)
def innermost(pattern: str) -> Argv:
    return read_argv(wrappers.layers(pattern_words(pattern))[-1])


def is_script(name: str) -> bool:
    return bool(re.search(r"\.(?:py|[cm]?[jt]s|rb)$", name))


def as_script(argv: Argv) -> Argv:
    """`python src/manage.py test` as `manage.py test`."""
    if re.fullmatch(r"python[\d.]*|node|tsx|ruby", argv.program) and argv.words and is_script(argv.words[0]):
        return argv._replace(program=argv.words[0].rpartition("/")[2], words=argv.words[1:])
    return argv


def _is(pattern: str, argv: Argv, any_flags: bool) -> bool:
    words = pattern_words(pattern)
    if words[0].startswith("-"):
        return argv.program not in ("echo", "printf", "grep", "rg") and (any_flags or argv.has(words[0]))
    wanted = read_argv(words)
    # Django's script is the same however it is started.
    if (script := as_script(wanted)) != wanted and script.program == "manage.py" and script.words:
        wanted, argv = script, as_script(argv)
    if wanted.program not in (argv.program, unversioned(argv.program)) or not has_words(wanted, argv):
        return False
    if argv.program == "git" and not wanted.words and not any_flags:
        return all(argv.has(flag) or _git_alias(argv, flag) for flag, _ in wanted.options)
    return any_flags or (
        all(value in argv.values(flag) if value else argv.has(flag) or flag == "--" for flag, value in wanted.options)
        and (not wanted.has("--") or bool(wanted.words[1:]) or argv.has("--"))
    )


def _git_alias(argv: Argv, flag: str) -> bool:
    return bool(argv.words) and argv.has(*(name for name, _ in read_argv(("git", argv.words[0], flag)).options))


def has_words(wanted: Argv, argv: Argv) -> bool:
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
