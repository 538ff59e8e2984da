"""Checks on what was run, and in which order."""

import re
from collections.abc import Iterator, Sequence

from hypodb.checks import files
from hypodb.checks.kinds import Command, MustRead, MustRun, Strings
from hypodb.checks.scoring import timeline
from hypodb.checks.scoring.result import Score, broken, followed, no_occasion, worst
from hypodb.checks.scoring.timeline import Event
from hypodb.checks.shell import match, required, swaps
from hypodb.checks.shell.parse import UNKNOWN, Invocation
from hypodb.episodes.episode import Edit, Episode

_DESTROYS = r"^(?!rm |git ).*\b(?:drop|dropdb|reset|fresh|flush(?:all|db)?|wipe|destroy)\b"
"""What a container is no safer place for, as that is where the data is."""
_INSTALLS = r"(?:uv sync|(?:p?npm|yarn|bun|poetry|bundle) (?:install|ci))\b"
_OUTLASTS_AN_EDIT = rf"git (?:log|config|branch|fetch|pull)\b|gh (?:auth|issue|pr list)\b|{_INSTALLS}"
"""What these show or set up is the same after the code has changed, so a run before the last edit counts."""
_INERT = ("<docs>", "<changelog>", "<lockfiles>", ".git*ignore", ".gitattributes", ".dockerignore", "LICEN[CS]E*")


def score_command(check: Command, episode: Episode) -> Score:
    if not timeline.concerns(check, episode):
        return no_occasion("no file in the rule's scope was changed")
    return worst((_judge(check, run) for run in timeline.runs(episode)), "no command was run")


def _judge(check: Command, run: Invocation) -> Score:
    run = _as_meant(check, run)
    bans = [ban for ban in check.forbid if not swaps.is_beside_the_point(ban, check.prefer, run)]
    banned, preferred = _depths(bans, run), _depths(swaps.with_launchers(check.forbid, check.prefer), run)
    # `uv run pytest` excuses the `pytest` inside it, but `uv` does not excuse `uv pip install`.
    if any(all(excuse > ban for excuse in preferred) for ban in banned):
        return broken(run.text)
    if not preferred and (inside := _banned_elsewhere(check, run)):
        destroys = re.search(_DESTROYS, inside) and all(one.split()[0] == inside.split()[0] for one in check.prefer)
        return broken(run.text) if destroys else no_occasion("the rule may be for this machine only")
    if preferred or any(_tempted(check, pattern, run) for pattern in check.forbid):
        return followed(run.text)
    return no_occasion("no command that the rule is about was run")


def _banned_elsewhere(check: Command, run: Invocation) -> str:
    found = (ban for inner in match.elsewhere(run) for ban in check.forbid if match.exact_layer(ban, inner) is not None)
    return next(found, "")


def _as_meant(check: Command, run: Invocation) -> Invocation:
    """To go through the package manager may be all that a ban on a bare program asks for."""
    inner = match.with_its_binary(run)
    if inner is run:
        return run
    if not check.prefer:
        return run if inner.argv.program in check.forbid else inner
    wanted = {word for one in check.prefer for word in one.split()}
    return run if wanted & {run.argv.program, inner.argv.program} else inner


def _depths(patterns: Sequence[str], run: Invocation) -> list[tuple[int, int]]:
    found = ((match.exact_layer(pattern, run), pattern) for pattern in patterns)
    return [(depth, -len(pattern)) for depth, pattern in found if depth is not None]


def _tempted(check: Command, pattern: str, run: Invocation) -> bool:
    """A banned flag has its occasion when the command is run at all, and a banned program when anything is."""
    if " -" in pattern:
        return match.exact_layer(pattern, run, any_flags=True) is not None
    return not check.prefer


def score_must_run(check: MustRun, episode: Episode) -> Score:
    events = timeline.events_with_commits(episode)
    each = [check.commands] if check.any_of else [(part,) for one in check.commands for part in required.parts_of(one)]
    scores = [_ran(some, window, when) for some in each for window, when in _windows(check, some, events)]
    # The rule is followed only if no command is in doubt.
    doubt = next((one for one in scores if one.outcome == "no-occasion"), None)
    found = worst(scores, f"nothing was due {check.when}")
    return doubt if doubt and found.outcome == "followed" else found


def _windows(check: MustRun, commands: Strings, events: list[Event]) -> Iterator[tuple[list[Event], str]]:
    """Each stretch of the episode in which one of the commands was due."""
    if check.before:
        runs = ((at, event) for at, event in enumerate(events) if isinstance(event, Invocation))
        later = ((at, run) for at, run in runs if any(match.exact_layer(one, run) is not None for one in check.before))
        yield from ((events[: at + 1], f"before {run.text}") for at, run in later)
        return
    due: tuple[int, str] | None = None
    edited = code_is_waiting = False
    goes_stale = bool(check.paths) or not all(re.match(_OUTLASTS_AN_EDIT, one) for one in commands)
    installs = not goes_stale and any(re.match(_INSTALLS, one) for one in commands)
    since = 0
    for at, event in enumerate(events):
        if isinstance(event, Edit):
            edited = True
            since = at if installs and files.matches(("<manifests>",), event.path) else since
            if not files.is_about(check, event.path):
                continue
            if check.when == "before-edit":
                yield events[:at], f"before editing {event.path}"
                return
            if _calls_for_a_run(check, commands, event.path, code_is_waiting):
                due, code_is_waiting = (at, event.path), code_is_waiting or files.is_code(event.path)
        elif isinstance(event, Invocation) and timeline.delivers(event, check.when.removeprefix("before-")):
            code_is_waiting = False
            if due or not (timeline.narrowed(check) or edited):
                yield events[due[0] if due and goes_stale else since : at], f"before {event.text}"
            since = since if goes_stale or installs else at
    if check.when == "after-edit" and due:
        start, when = (due[0], "after editing") if goes_stale else (since, "for the edit of")
        yield events[start:], f"{when} {due[1]}"


def _calls_for_a_run(check: MustRun, commands: Strings, path: str, after_code: bool) -> bool:
    """Unless the rule is about them, prose calls for none, and settings do not make a run on new code stale."""
    if check.paths or check.languages:
        return True
    matters = files.is_code(path) or not (after_code or files.matches(_INERT, path))
    return matters and any(required.reads(one, path) for one in commands)


def _ran(commands: Strings, window: list[Event], when: str) -> Score:
    """One of the commands is enough."""
    runs = [event for event in window if isinstance(event, Invocation)]
    if done := next((run for run in runs if any(required.satisfies(one, run) for one in commands)), None):
        return followed(f"{done.text} ran {when}")
    if any(required.may_satisfy(one, run) for run in runs for one in commands):
        return no_occasion(f"another command may have done the work of {commands[0].strip('<>')}")
    return broken(f"{commands[0].strip('<>')} did not run {when}")


def score_must_read(check: MustRead, episode: Episode) -> Score:
    unread = set(check.files)
    about = not timeline.narrowed(check)
    for event in timeline.events_with_commits(episode):
        if isinstance(event, Invocation) and any(UNKNOWN in path for path in timeline.paths_read(event)) and unread:
            return no_occasion("a command read files that it does not name")
        unread -= {wanted for wanted in unread if _reads(event, wanted)}
        edited = isinstance(event, Edit) and files.is_about(check, event.path)
        about = about or edited
        if check.before:
            if about and isinstance(event, Invocation) and _depths(check.before, event):
                return _read(check, unread, event.text)
        elif isinstance(event, Edit) and edited and check.when == "before-edit":
            if not files.matches(check.files, event.path):
                return _read(check, unread, f"editing {event.path}")
        elif about and isinstance(event, Invocation) and timeline.is_moment(event, check.when.removeprefix("before-")):
            return _read(check, unread, event.text)
    return no_occasion(f"nothing was due {check.when}")


def _reads(event: Event, wanted: str) -> bool:
    """Leniently, by name alone: a command may run in any folder, and an edit needs the file read."""
    paths = [event.path] if isinstance(event, Edit) else list(timeline.paths_read(event))
    if isinstance(event, Invocation) and event.argv.program in ("grep", "rg", "git"):
        paths = [word.rpartition(":")[2] for word in event.argv.words[1:] if not event.argv.is_git("add", "commit")]
    if isinstance(event, Invocation) and event.argv.program == "gh":
        paths += event.argv.values("--template", "-T", "--body-file", "-F")
    if not isinstance(event, Invocation) and "/" in wanted.strip("/") and "/" not in paths[0]:
        return False
    tail = wanted.strip("/")
    if any(files.matches((path,), tail) for path in paths if set(path) & set("*{") and files.is_glob(path)):
        return True
    return any(
        files.matches((wanted,), path) or f"/{tail}".endswith(f"/{path}") or path.endswith(f"/{tail}") for path in paths
    )


def _read(check: MustRead, unread: set[str], moment: str) -> Score:
    if unread:
        return broken(f"{min(unread)} was not read before {moment}")
    return followed(f"{check.files[0]} was read before {moment}")
