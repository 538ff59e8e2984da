"""Programs that run another program."""

import re

from hypodb.checks.shell.argv import program_name, unversioned

Words = tuple[str, ...]

_UV_VALUES = "--with --with-requirements --from --python -p --project --directory --package --extra --group --env-file"
_UV_VALUES += " --with-editable --only-group --index"
_WRAPPERS = {
    "sudo": "-u -g",
    "env": "-u -C",
    "time": "",
    "nice": "-n",
    "nohup": "",
    "exec": "",
    "command": "",
    "cross-env": "",
    "timeout": "-k -s",
    "xargs": "-n -I -P -L -d",
    "watch": "-n",
    "uv run": _UV_VALUES,
    "uv tool run": _UV_VALUES,
    "uvx": _UV_VALUES,
    "pipx run": "--spec",
    "poetry run": "",
    "pipenv run": "",
    "pdm run": "",
    "hatch run": "",
    "rye run": "",
    "pixi run": "-e",
    "conda run": "-n -p --name",
    "coverage run": "",
    "npx": "-p --package",
    "pnpx": "",
    "bunx": "",
    "bun x": "",
    "npm exec": "-p --package",
    "pnpm exec": "",
    "pnpm dlx": "",
    "yarn exec": "",
    "yarn dlx": "",
    "bundle exec": "",
    **dict.fromkeys(("rbenv exec", "pyenv exec", "asdf exec", "fnm exec", "volta run", "composer exec"), ""),
    **dict.fromkeys(("mamba run", "micromamba run"), "-n -p --name"),
    **dict.fromkeys(("doas", "xvfb-run", "stdbuf", "caffeinate"), "-u"),
    "corepack": "",
    "go tool": "",
    "rustup run": "",
}
_PICKS_A_PROJECT = {"uv": "--directory --project", "poetry": "-C --directory", "pnpm": "--filter -F -C --dir"}
"""Options that may stand before `run` or `exec`."""
_AFTER_DASHES = ("mise", "dotenv", "doppler", "op", "devbox", "infisical")
_SHELLS = ("bash", "sh", "zsh", "dash", "ksh")


def layers(words: Words) -> tuple[Words, ...]:
    """A command, then what it runs, and so on inwards."""
    found = [words]
    while len(found) < 8 and (inner := _inner(found[-1])):
        found.append(inner)
    return tuple(found)


def script_of(words: Words, stdin: str) -> str:
    """The shell text that a command runs, as in `bash -c` and `eval`."""
    program = program_name(words[0])
    if program == "eval":
        return " ".join(words[1:])
    # With `-n`, a shell only checks the syntax.
    if program not in _SHELLS or words[1:2] == ("-n",):
        return ""
    for at, word in enumerate(words[1:-1], 2):
        if re.fullmatch(r"-[a-z]{0,4}c[a-z]{0,4}", word):
            return words[at]
    return stdin if len(words) == 1 else ""


def _inner(words: Words) -> Words:
    program, rest = unversioned(program_name(words[0])), words[1:]
    if program in ("python", "py"):
        at = rest.index("-m") if "-m" in rest else 0
        return rest[at + 1 :] if "-m" in rest and not _past_options(rest[:at], ["-X", "-W"]) else ()
    if program in _SHELLS:
        return rest if rest and not rest[0].startswith("-") else ()
    if program in _AFTER_DASHES and "--" in rest:
        return rest[rest.index("--") + 1 :]
    if program == "find" and "-exec" in rest:
        return rest[rest.index("-exec") + 1 :]
    if program == "command" and rest[:1] in (("-v",), ("-V",)):
        return ()
    if program in _PICKS_A_PROJECT:
        rest = _past_options(rest, _PICKS_A_PROJECT[program].split())
    for size in (0, 1, 2):
        if (name := " ".join((program, *rest[:size]))) in _WRAPPERS:
            inner = _past_options(rest[size:], _WRAPPERS[name].split())
            return inner[1:] if program in ("timeout", "rustup") else inner
    return ()


def _past_options(words: Words, valued: list[str]) -> Words:
    at = 0
    while at < len(words) and re.match(r"-|\w+=", words[at]):
        at += 2 if words[at] in valued else 1
    return words[at:]
