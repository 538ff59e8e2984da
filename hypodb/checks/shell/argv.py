"""One program's arguments in a form that can be compared: aliases resolved, flags apart from words."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

PACKAGE_MANAGERS = ("npm", "pnpm", "yarn", "bun")

_CLUSTERING = {"git", "rm", "cp", "mv", "ls", "grep", "sed", "chmod", "chown", "pip", "pytest", "docker", "curl", "tar"}
_TAKE_A_VALUE = {
    "git": "-C -c --git-dir --work-tree",
    "git commit": "-m --message -F --file -C -c --author --date --fixup --squash --trailer -t",
    "git tag": "-m --message -F --sort",
    "git config": "-f --file",
    "git merge": "-m -F -s -X",
    "git stash": "-m --message",
    "git push": "-o --push-option --repo",
    "git checkout": "-b -B",
    "git init": "-b --initial-branch --template",
    "git switch": "-c -C --create",
    "git log": "-S -G --grep -n",
    "git grep": "-e",
    "gh": "-R --repo -t --title -b --body -B --base -H --head -T --template -F --body-file",
    "npm": "--prefix -w --workspace --loglevel --registry --cache --omit --include --tag --access --otp",
    "pnpm": "--filter -F -C --dir --loglevel --registry --reporter",
    "yarn": "--cwd --mode",
    "bun": "--cwd --filter --backend",
    "pip": "-i --index-url --extra-index-url -c --constraint -t --target",
    "uv": "--directory --project --python",
    "gradle": "-x --exclude-task --tests -p",
    "gradlew": "-x --exclude-task --tests -p",
    "mvn": "-pl -f",
    "mvnw": "-pl -f",
    "make": "-C -f",
    "cargo": "-p --package --manifest-path",
    "go": "-C",
    "docker": "-f --file -p --context -H",
    "kubectl": "-n --namespace --context --kubeconfig",
    "oc": "-n --namespace --context",
    "helm": "-n --namespace --kube-context -f --values",
    "aws": "--profile --region --output",
    "gcloud": "--project --account",
    "pulumi": "-s --stack -C --cwd",
    "poetry": "-C --directory",
    "just": "-f --justfile -d",
    "task": "-d --dir -t",
    "pytest": "-k -m -p -n -c",
    "sed": "-e -f",
    "grep": "-e",
}
_SHORT_FLAGS = {
    "git push": {"-f": "--force", "-d": "--delete", "-u": "--set-upstream", "-n": "--dry-run", "-h": "--help"},
    "git add": {"-A": "--all", "-f": "--force", "-u": "--update", "-p": "--patch", "-n": "--dry-run"},
    "git commit": {
        "-n": "--no-verify",
        "-a": "--all",
        "-m": "--message",
        "-s": "--signoff",
        "-S": "--gpg-sign",
        "-h": "--help",
    },
    "git clean": {"-f": "--force", "-n": "--dry-run"},
    "git branch": {"-d": "--delete", "-f": "--force"},
    "git checkout": {"-f": "--force"},
    "git rebase": {"-i": "--interactive"},
    "git switch": {"--create": "-c"},
    "git restore": {"-S": "--staged", "-W": "--worktree"},
    "git pull": {"-r": "--rebase"},
    "make": {"-n": "--dry-run", "--just-print": "--dry-run"},
    "ansible-playbook": {"-C": "--check"},
    "pytest": {"--co": "--collect-only"},
    "go": {"--race": "-race"},
    "rm": {"-r": "--recursive", "-R": "--recursive", "-f": "--force"},
    "chmod": {"-R": "--recursive"},
    "sed": {"-i": "--in-place"},
    "curl": {"-k": "--insecure"},
    "docker": {"-v": "--volumes", "-a": "--all"},
    "pip": {"-U": "--upgrade", "-e": "--editable"},
    "gh": {"-B": "--base", "-d": "--draft"},
    "jest": {"-u": "--updateSnapshot"},
    "tsc": {"-w": "--watch"},
    "vitest": {"-u": "--update"},
    "cargo": {"-r": "--release", "-n": "--dry-run", "--package": "-p"},
    "terraform": {"--auto-approve": "-auto-approve", "-help": "--help"},
    **{name: {"-g": "--global", "-f": "--force", "-u": "--update"} for name in PACKAGE_MANAGERS},
}
_SUBCOMMANDS = {"npm": {"i": "install", "add": "install", "t": "test"}, "pnpm": {"i": "install", "t": "test"}}

_BUILT_IN = (
    "add|audit|create|dedupe|exec|i|init|install|link|outdated|pack|prune|publish|remove|require|uninstall|update"
    "|upgrade|use|version"
)


class Argv(NamedTuple):
    program: str
    words: tuple[str, ...]
    options: tuple[tuple[str, str], ...]
    """Each flag with its value, or with an empty one."""

    def has(self, *flags: str) -> bool:
        return any(flag in flags for flag, _ in self.options)

    def values(self, *flags: str) -> list[str]:
        return [value for flag, value in self.options if flag in flags]

    def is_git(self, *subcommands: str) -> bool:
        return self.program == "git" and bool(self.words) and self.words[0] in subcommands


def program_name(word: str) -> str:
    name = word.rpartition("/")[2].removesuffix(".exe")
    return "pre-commit" if name == "pre_commit" else name.partition("@")[0] or name


def unversioned(program: str) -> str:
    return re.sub(r"^(python|pip)[\d.]+$", r"\1", program)


@lru_cache(maxsize=4096)
def read_argv(raw: tuple[str, ...]) -> Argv:
    program, rest = program_name(raw[0]), list(raw[1:])
    if program == "docker-compose":
        return Argv(program, *_split("docker", rest))
    if program.startswith("cargo-"):
        program, rest = "cargo", [program.removeprefix("cargo-"), *rest]
    words, options = _split(unversioned(program), rest)
    if program == "git" and words[:1] == ("push",) and any(word.startswith("+") for word in words):
        options += (("--force", ""),)
    if program == "git" and words[:1] == ("branch",) and {("--delete", ""), ("--force", "")} <= set(options):
        options += (("-D", ""),)
    return Argv(program, _plain_words(program, words), options)


def _split(program: str, raw: Sequence[str]) -> tuple[tuple[str, ...], tuple[tuple[str, str], ...]]:
    words: list[str] = []
    options: list[tuple[str, str]] = []
    rest = iter(raw)
    for word in rest:
        if word == "--" and program in _CLUSTERING:
            options.append((word, ""))
            words.extend(rest)
        elif word.startswith("-") and word != "-":
            context = f"git {words[0]}" if program == "git" and words else program
            aliases = _SHORT_FLAGS.get(context, {})
            options.extend((aliases.get(flag, flag), value) for flag, value in _flags(word, rest, program, context))
        elif not (program == "cargo" and word.startswith("+")):
            words.append(word)
    return tuple(words), tuple(options)


def _flags(word: str, rest: Iterator[str], program: str, context: str) -> Iterator[tuple[str, str]]:
    valued = _TAKE_A_VALUE.get(context, "").split()
    if word.startswith("--") or program not in _CLUSTERING:
        flag, equals, value = word.partition("=")
        yield flag, next(rest, "") if flag in valued and not equals else value
        return
    for at, letter in enumerate(word[1:], 2):
        if context == "git commit" and letter in "uS":  # Their value is optional, so it has to be attached.
            yield f"-{letter}", word[at:]
            return
        if f"-{letter}" in valued:
            yield f"-{letter}", word[at:] or next(rest, "")
            return
        yield f"-{letter}", ""


def is_built_in(program: str, subcommand: str) -> bool:
    """The tool's own, so that a script of the same name is another command and needs `run`."""
    own = {"npm": ("ci",), "bun": ("test", "build")}.get(program, ())
    return bool(re.fullmatch(_BUILT_IN, subcommand)) or subcommand in own


def _plain_words(program: str, words: tuple[str, ...]) -> tuple[str, ...]:
    if program not in (*PACKAGE_MANAGERS, "composer", "mise") or not words:
        return words
    if words[0] in ("run", "run-script") and words[1:]:
        return ("run", *words[1:]) if is_built_in(program, words[1]) else words[1:]
    return (_SUBCOMMANDS.get(program, {}).get(words[0], words[0]), *words[1:])
