"""An Episode's steps in order, with each command line opened up into the programs that it starts."""

import posixpath
import re
from collections.abc import Iterator, Sequence

from hypodb.checks import files
from hypodb.checks.kinds import Check
from hypodb.checks.scoring.whereabouts import Shell
from hypodb.checks.shell.folders import Folder
from hypodb.checks.shell.looking import only_looks
from hypodb.checks.shell.parse import Invocation, invocations
from hypodb.episodes.episode import Edit, Episode, Read, Run

Event = Edit | Read | Invocation

_READERS = ("cat", "head", "tail", "less", "more", "bat", "nl", "view")


def events(episode: Episode) -> list[Event]:
    return [event for some in events_by_step(episode) for event in some]


def events_by_step(episode: Episode) -> Iterator[Sequence[Event]]:
    shell = Shell()
    return (shell.programs(step) if isinstance(step, Run) else [step] for step in episode.steps)


def runs(episode: Episode) -> list[Invocation]:
    shell = Shell()
    return [run for step in episode.steps if isinstance(step, Run) for run in shell.programs(step)]


def events_with_commits(episode: Episode) -> list[Event]:
    """Where commits were made by no command that can be seen, they are taken to come last."""
    found = events(episode)
    typed = (event._replace(folder=Folder()) for event in found if isinstance(event, Invocation))
    if episode.commits and not any(is_moment(run, "commit") for run in typed):
        found += invocations("git commit")
    return found


def is_moment(event: Event, moment: str) -> bool:
    """Whether the event is a "commit", a "push" or a "pull-request" of this project."""
    if not isinstance(event, Invocation) or event.folder.foreign or only_looks(event.argv):
        return False
    if moment == "pull-request":
        return (event.argv.program, *event.argv.words[:2]) in (("gh", "pr", "create"), ("glab", "mr", "create"))
    return event.argv.is_git(moment)


def delivers(run: Invocation, moment: str) -> bool:
    """It is that moment, and more than the removal of a branch or the push of a tag."""
    refs = run.argv.words[2:]
    no_work = (
        all(re.match(r":|v?\d+\.\d+\.\d|v\d+\.\d+$|refs/tags/", ref) for ref in refs)
        if refs
        else run.argv.has("--tags")
    )
    return is_moment(run, moment) and not (moment == "push" and (no_work or run.argv.has("--delete")))


def narrowed(check: Check) -> bool:
    return bool(check.scope or check.paths or check.languages or check.except_paths)


def concerns(check: Check, episode: Episode) -> bool:
    """A rule about commands or messages that is limited to some files binds only work that touches them."""
    return not narrowed(check) or any(files.is_about(check, edit.path) for edit in episode.edits)


def paths_read(event: Event) -> Iterator[str]:
    if isinstance(event, Read):
        yield event.path
    elif isinstance(event, Invocation):
        argv = event.argv
        if argv.program in _READERS:
            yield from map(posixpath.normpath, argv.words)
        elif argv.program in ("sed", "awk") and not argv.has("--in-place"):
            yield from map(posixpath.normpath, argv.words[1:])
