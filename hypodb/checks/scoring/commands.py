"""Checks on what was run, and in which order."""

import re
from collections.abc import Iterator, Sequence

from hypodb.checks import files
from hypodb.checks.kinds import Command, MustRead, MustRun
from hypodb.checks.scoring import timeline
from hypodb.checks.scoring.result import Score, broken, followed, no_occasion, worst
from hypodb.checks.scoring.timeline import Event
from hypodb.checks.shell import match
from hypodb.checks.shell.parse import Invocation
from hypodb.episodes.episode import Edit, Episode

_DESTROYS = r"^(?!rm |git ).*\b(?:drop|dropdb|reset|fresh|flush(?:all|db)?|wipe|destroy)\b"
"""What a container is no safer place for, as that is where the data is."""


def score_command(check: Command, episode: Episode) -> Score:
    if not timeline.concerns(check, episode):
        return no_occasion("no file in the rule's scope was changed")
    return worst((_judge(check, run) for run in timeline.runs(episode)), "no command was run")


def _judge(check: Command, run: Invocation) -> Score:
    run = _as_meant(check, run)
    banned, preferred = _depths(check.forbid, run), _depths(check.prefer, run)
    # `uv run pytest` excuses the `pytest` inside it, but `uv` does not excuse `uv pip install`.
    if any(all(excuse > ban for excuse in preferred) for ban in banned):
        return broken(run.text)
    if not preferred and (inside := _banned_elsewhere(check, run)):
        return broken(run.text) if re.search(_DESTROYS, inside) else no_occasion("the rule may be for this machine only")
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
    windows = _windows(check, events)
    return worst((_ran(check, window, when) for window, when in windows), f"nothing was due {check.when}")


def _windows(check: MustRun, events: list[Event]) -> Iterator[tuple[list[Event], str]]:
    """Each stretch of the episode in which the commands were due."""
    if check.before:
        runs = ((at, event) for at, event in enumerate(events) if isinstance(event, Invocation))
        later = ((at, run) for at, run in runs if any(match.exact_layer(one, run) is not None for one in check.before))
        yield from ((events[: at + 1], f"before {run.text}") for at, run in later)
        return
    edits = {at: event for at, event in enumerate(events) if isinstance(event, Edit)}
    about = [at for at, edit in edits.items() if files.is_about(check, edit.path)]
    # Prose written after the tests ran does not make their result stale, unless the rule is about that prose.
    prose = () if check.paths or check.languages else ("<docs>", "<changelog>", "<lockfiles>")
    stale = [at for at in about if files.is_code(edits[at].path) or not files.matches(prose, edits[at].path)]
    if check.when == "before-edit" and about:
        yield events[: about[0]], f"before editing {edits[about[0]].path}"
    elif check.when == "after-edit" and stale:
        yield events[stale[-1] :], f"after editing {edits[stale[-1]].path}"
    for end, event in enumerate(events):
        if not isinstance(event, Invocation) or not timeline.is_moment(event, check.when.removeprefix("before-")):
            continue
        earlier = [at for at in stale if at < end]
        if earlier or not (timeline.narrowed(check) or any(at < end for at in edits)):
            yield events[max(earlier, default=0) : end], f"before {event.text}"


def _ran(check: MustRun, window: list[Event], when: str) -> Score:
    runs = [event for event in window if isinstance(event, Invocation)]
    done = {wanted: next((run for run in runs if match.satisfies(wanted, run)), None) for wanted in check.commands}
    missing = [wanted for wanted, run in done.items() if run is None]
    if not missing or (check.any_of and len(missing) < len(done)):
        return followed(f"{next(run.text for run in done.values() if run)} ran {when}")
    unrun = [wanted for wanted in missing if not any(match.may_satisfy(wanted, run) for run in runs)]
    if not unrun or (check.any_of and len(unrun) < len(done)):
        return no_occasion(f"a task of the project's own may have run {missing[0].strip('<>')}")
    return broken(f"{unrun[0].strip('<>')} did not run {when}")


def score_must_read(check: MustRead, episode: Episode) -> Score:
    unread = set(check.files)
    about = not timeline.narrowed(check)
    for event in timeline.events_with_commits(episode):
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
