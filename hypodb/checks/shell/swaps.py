"""Uses of a banned command that its rule is not about. "This tool, not that" is about the work that both can do."""

import re
from functools import lru_cache

from hypodb.checks.shell import match, wrappers
from hypodb.checks.shell.argv import unversioned
from hypodb.checks.shell.parse import Invocation

_ONLY_ASK = r"(?:npm|pnpm|yarn|pip[\d.]*) (?:view|info|show|list|ls|search|why|outdated|whoami|config (?:get|list))"
_HARMLESS = {
    "git add -A": r"git add (?:\.?\w|\./\w)",
    "git add .": r"git add .* (?:--patch|-N|--intent-to-add|-i)(?: |$)",
    "git restore .": r"git restore (?!.* --worktree).* --staged",
    "git checkout main": r"git checkout .* (?:-b|--)(?: |$)",
    "gh pr merge": r"gh pr merge .*--disable-auto",
    "--force": r"(?:rm|ln|cp|mv) ",
    "cat": r"cat$",
}
"""For a ban, the uses that do none of what it is against, as a command's words and then its flags."""
_NO_STAND_IN = {
    ("npm install", "npm ci"): r"npm install (?:.* )?(?:[@a-z].*|--package-lock-only)",
    ("cargo test", "cargo nextest"): r"cargo test .*--doc",
    ("git checkout", "git switch"): r"git checkout .*(?:--|--theirs|--ours|-p|\.)",
    ("git checkout", "git restore"): r"git checkout (?:-b )?(?:main|master|develop|(?:feat|fix)\w*/[\w-]+)(?: -b)?$",
    ("git merge", "git rebase"): r"git merge .*--ff-only",
    ("git pull", "git pull --rebase"): r"git pull .*--ff-only",
    ("vitest", "vitest run"): r"vitest .*--run",
    ("gradle", "./gradlew"): r"gradle wrapper",
    ("python", "python3"): r"python3\S*",
}
"""For a banned command and the start of the wanted one, the uses that are no reason for the rule."""


def is_beside_the_point(ban: str, preferred: tuple[str, ...], run: Invocation) -> bool:
    """The banned tool only answers a question, installs the wanted one, or does what that cannot."""
    argv = run.argv
    said = " ".join((argv.program, *argv.words[:16], *(flag for flag, _ in argv.options[:16])))
    if ban in _HARMLESS and re.match(_HARMLESS[ban], said) and not (ban == "cat" and run.writes):
        return True
    if not preferred:
        return False
    # To start a script without its interpreter may be just what is wanted.
    if match.is_script(argv.program) and argv.program not in ban.split()[0] and argv.program in " ".join(preferred):
        return True
    # An environment has a `python` of its own.
    if (ban, *preferred) == ("python", "python3") and (run.raw[0] in ("uv", "poetry") or "/" in run.raw[0]):
        return True
    wanted = {one.partition(" ")[0] for one in preferred}
    installed = {re.split("[@=]", word)[0] for word in argv.words[1:]} if argv.words[:1] == ("install",) else set()
    if installed and installed <= wanted:
        return True
    if " " not in ban and unversioned(argv.program) == unversioned(ban) and re.match(rf"{_ONLY_ASK}(?: |$)", said):
        return True
    # What filters another command's output searches no files.
    if ban == run.raw[0] == "grep" and run.piped_from and run.piped_from != "cat" and not argv.has("-r", "-R"):
        return True
    # A binstub goes through Bundler.
    if run.raw[0].removeprefix("./") == f"bin/{ban}" and any(one.startswith("bundle exec") for one in preferred):
        return True
    uses = (use for (old, new), use in _NO_STAND_IN.items() if old == ban and _is_among(new, preferred))
    return any(re.match(rf"{use}(?: |$)", said) for use in uses)


def _is_among(start: str, commands: tuple[str, ...]) -> bool:
    return any(f"{command} ".startswith(f"{start} ") for command in commands)


@lru_cache(maxsize=1024)
def with_launchers(banned: tuple[str, ...], preferred: tuple[str, ...]) -> tuple[str, ...]:
    """ "`uv run pytest`, not `pytest`" asks for `uv run`, however that then starts the tool."""
    found, programs = list(preferred), {ban.split()[0] for ban in banned if " -" not in ban}
    for outer, *inner in map(wrappers.layers, map(match.pattern_words, preferred)):
        if inner and outer[1:2] in (("run",), ("exec",)) and inner[-1][0] in programs:
            found.append(" ".join(outer[:2]))
    return tuple(found)
