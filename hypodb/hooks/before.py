"""Scoring a tool call before it is made. Only this call is judged: what went before is its setting."""

import shlex
from collections.abc import Sequence
from typing import NamedTuple

from hypodb.checks import files, kinds
from hypodb.checks.kinds import Check
from hypodb.checks.scoring import Score, score, timeline
from hypodb.checks.scoring.timeline import is_moment
from hypodb.checks.shell.match import exact_layer
from hypodb.checks.shell.parse import Invocation, invocations
from hypodb.episodes.episode import Edit, Episode, Read, Run, Step
from hypodb.hooks import commands, timing
from hypodb.hooks.changes import text_at
from hypodb.hooks.journal import Journal

_WRITERS = ("rm", "sed", "perl", "tee", "cp", "mv")


class Call(NamedTuple):
    steps: Sequence[Step]
    cwd: str
    root: str
    journal: Journal


def objection(check: Check, call: Call) -> Score | None:
    for step in call.steps:
        if isinstance(step, Run) and timing.before_command(check) and (found := _to_command(check, step, call)):
            return found
        if isinstance(step, Read) and timing.before_read(check) and (found := broken_by(check, [step])):
            return found
    edits = [step for step in call.steps if isinstance(step, Edit)]
    return _to_edits(check, edits, call) if edits and timing.before_edit(check) else None


def broken_by(check: Check, steps: Sequence[Step]) -> Score | None:
    result = score(check, Episode(tuple(steps)))
    return result if result.outcome == "broken" else None


def _to_command(check: Check, run: Run, call: Call) -> Score | None:
    programs = invocations(run.command)
    if isinstance(check, kinds.ProtectedPath):
        return _to_files(check, run, call) if _may_touch_files(check, programs) else None
    if isinstance(check, kinds.NoNewDependency) and "@" in run.command:
        from hypodb.checks.scoring.dependencies import as_additions
        from hypodb.hooks.checkout import tracked

        manifests = (text_at(call.root, path) for path in tracked(call.root) if files.matches(("<manifests>",), path))
        run = Run(as_additions(run.command, "\n".join(filter(None, manifests))))
    if isinstance(check, kinds.NoNewDependency):
        lines = commands.outside_scratch(run.command, call.cwd, call.root)
        return broken_by(check, [*_edited(check, call), *map(Run, lines)])
    if isinstance(check, kinds.Command):
        return broken_by(check, [*_edited(check, call), run])
    if not any(_is_due(check, program) for program in programs):
        return None
    if commands.is_elsewhere(run.command, call.cwd, call.root):
        return None
    # The file system has placed it, which is surer than reading its `cd`. Every folder is in a checkout at `/`.
    run = Run(run.command, roots=("/",), cwd=call.cwd)
    if isinstance(check, timing.ORDERINGS):
        return _out_of_order(check, [run], call)
    # An episode gives the branch that it ended on, and here the one that it starts on is known.
    branch = commands.starting_branch(run.command, call.cwd) if isinstance(check, kinds.Branch) else None
    start = [Run(shlex.join(["git", "switch", branch]))] if branch else []
    return broken_by(check, [*_edited(check, call), *start, run])


def _edited(check: Check, call: Call) -> list[Edit]:
    steps = call.journal.past.steps if timing.binds_only_some_work(check) else []
    return [step for step in steps if isinstance(step, Edit)]


def _is_due(check: Check, program: Invocation) -> bool:
    if isinstance(check, timing.ORDERINGS) and check.before:
        return any(exact_layer(pattern, program) is not None for pattern in check.before)
    if isinstance(check, timing.ORDERINGS):
        return is_moment(program, check.when.removeprefix("before-"))
    if isinstance(check, kinds.Branch):
        return is_moment(program, check.action) or program.argv.is_git("switch", "checkout")
    return is_moment(program, "commit")


def _may_touch_files(check: kinds.ProtectedPath, programs: Sequence[Invocation]) -> bool:
    if check.action == "commit":
        return any(is_moment(program, "commit") for program in programs)
    if check.action == "read":
        return any(any(timeline.paths_read(program)) for program in programs)
    return any(one.writes or one.argv.program in _WRITERS or one.argv.is_git("rm", "mv") for one in programs)


def _to_files(check: kinds.ProtectedPath, run: Run, call: Call) -> Score | None:
    if commands.is_elsewhere(run.command, call.cwd, call.root) and check.action == "commit":
        return None
    lines = commands.from_root(run.command, call.cwd, call.root)
    if check.action == "commit":
        lines = [*(shlex.join(["git", "add", path]) for path in _committed(check, lines, call.root)), *lines]
    ways: list[list[Step]] = [[Run(line) for line in lines]]
    # Copying a tool's output into place is how a generated file is meant to change.
    if check.action in ("change", "modify", "delete") and not any(map(files.in_generated_folder, check.paths)):
        ways += ([edit] for edit in commands.edits_of(run.command, call.cwd, call.root))
    objections = filter(None, (broken_by(check, steps) for steps in ways))
    return next((one for one in objections if not _are_free(check, [(one.path or "*").removesuffix("/*")], call)), None)


def _committed(check: Check, lines: Sequence[str], root: str) -> list[str]:
    """A transcript does not show what `git add -A` takes in, but the checkout does."""
    from hypodb.hooks.checkout import to_be_committed

    given = [program.argv for line in lines for program in invocations(line)]
    adding = [argv for argv in given if argv.is_git("add") and not argv.has("--update", "--dry-run")]
    added = [path for argv in adding for path in argv.words[1:] or (".",) * argv.has("--all")]
    tracked = any((argv.is_git("commit") and argv.has("--all")) or argv.has("--update") for argv in given)
    return [path for path in to_be_committed(root, added, tracked) if files.is_about(check, path)]


def _to_edits(check: Check, edits: Sequence[Edit], call: Call) -> Score | None:
    if not any(files.is_about(check, path) for edit in edits for path in (edit.path, edit.renamed_from) if path):
        return None
    if isinstance(check, timing.ORDERINGS):
        return _out_of_order(check, edits, call)
    if isinstance(check, kinds.ProtectedPath):
        protected = [edit for edit in edits if broken_by(check, [edit])]
        free = protected and _are_free(check, [edit.renamed_from or edit.path for edit in protected], call)
        return None if free else broken_by(check, protected)
    if (found := broken_by(check, edits)) is None:
        return None
    from hypodb.hooks.checkout import may_be_moved, not_the_projects

    passed_over = not_the_projects(call.root, [edit.path for edit in edits])
    if passed_over and (found := broken_by(check, [one for one in edits if one.path not in passed_over])) is None:
        return None
    # Moved code is not new. Whether it was moved or copied shows at the end of the turn.
    moved = (may_be_moved(call.root, edit, found.line) for edit in edits if edit.path == found.path)
    return None if isinstance(check, kinds.Code | kinds.AddedLines) and any(moved) else found


def _are_free(check: kinds.ProtectedPath, paths: Sequence[str], call: Call) -> bool:
    """A file that no commit holds, such as the migration that the agent is still writing, is free to change."""
    if check.action != "modify" or any("*" in path for path in paths):
        return False
    from hypodb.hooks.checkout import are_uncommitted

    return are_uncommitted(call.root, paths)


def _out_of_order(check: kinds.MustRun | kinds.MustRead, now: Sequence[Step], call: Call) -> Score | None:
    if isinstance(check, kinds.MustRead) and not all(_may_exist(name, call.root) for name in check.files):
        return None
    past, whole = call.journal.past
    # With the start unseen, only "not since that edit" can be known.
    since_edit = isinstance(check, kinds.MustRun) and not check.before and check.when != "before-edit"
    if not whole and not (since_edit and any(isinstance(step, Edit) for step in past)):
        return None
    return broken_by(check, [*(kept for step in past for kept in _as_setting(check, step)), *now])


def _may_exist(name: str, root: str) -> bool:
    """Nobody can read a file that is gone, so demanding it would block for ever."""
    if text_at(root, name.strip("/")) is not None:
        return True
    from hypodb.hooks.checkout import tracked

    return any(files.matches((name,), path) or path.endswith(f"/{name.strip('/')}") for path in tracked(root))


def _as_setting(check: Check, step: Step) -> list[Step]:
    """The step without the occasions that it gave the check. They are over, whatever came of them."""
    if isinstance(step, Edit) and timing.before_edit(check):
        return [Read(step.path)]
    if isinstance(step, Run) and _holds_occasion(check, step.command):
        return [Run(one.text) for one in invocations(step.command) if not _holds_occasion(check, one.text)]
    return [step]


def _holds_occasion(check: Check, command: str) -> bool:
    return any(_is_due(check, program) for program in invocations(command))
