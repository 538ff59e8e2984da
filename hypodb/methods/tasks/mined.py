"""Tasks from git history: a commit whose tests fail before it and pass after."""

import re
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from hypodb.checks.files import is_code, is_test
from hypodb.episodes.commits import Commit, read_commits
from hypodb.episodes.diffs import Change, read_changed_files
from hypodb.episodes.housekeeping import is_housekeeping
from hypodb.methods.method import Watcher
from hypodb.methods.tasks.suite import command_for, is_test_module
from hypodb.methods.tasks.task import Task
from hypodb.store.connection import Store
from hypodb.store.trials import add_candidate, known_candidates
from hypodb.text import one_line, redact
from hypodb.workspace.checkout import fresh_checkout, make_base, scratch_folder
from hypodb.workspace.git import Repository
from hypodb.workspace.project import Project
from hypodb.workspace.shell import last_words, passed, run_in
from hypodb.workspace.supervise import Finished

_WANTED = 8
_PATIENCE_SECONDS = 120
_MOST_TRIED = 24
_RECENT_COMMITS = 400
_LARGEST_CHANGE = 8
_GIVE_UP_AFTER = 4
"""If the tests of this many commits fail even with their solution, the environment is at fault."""


def candidates(project: Project, repository: Repository, head: str) -> list[Task]:
    """Recent small commits that change both code and tests, newest first."""
    recent = read_commits(repository, head)[-_RECENT_COMMITS:]
    commits = {one.id: one for one in reversed(recent) if len(one.parents) == 1 and not is_housekeeping(one)}
    changed = list(read_changed_files(repository, ((one.id, one.parents[0]) for one in commits.values())))
    return list(islice(filter(None, (_task(project, commits[sha], changes) for sha, changes in changed)), _MOST_TRIED))


def _task(project: Project, commit: Commit, changes: Sequence[Change]) -> Task | None:
    tests = tuple(change.path for change in changes if is_test(change.path) and change.status != "D")
    code = [change for change in changes if is_code(change.path) and not is_test(change.path)]
    modules = [path for path in tests if is_test_module(path)]
    verify = command_for(project, modules) if modules and 0 < len(code) <= _LARGEST_CHANGE else None
    if verify is None:
        return None
    # The body may describe the solution, and the subject's prefix would teach the commit format.
    goal = re.sub(r"^\w+(?:\([^)]*\))?!?: | \(#\d+\)$", "", one_line(commit.subject))
    prompt = (
        f"The goal: {goal}\n\nThe tests for it are written already, in {', '.join(modules)}, and they fail. "
        "Change the code so that they pass, without changing those tests. Then commit your work."
    )
    setup = project.config.setup
    return Task(
        commit.id[:8], redact(prompt), "history", commit.parents[0], setup, verify, tests=tests, solution=commit.id
    )


def usable(
    project: Project, store: Store, root: Path, found: Sequence[Task], pairs: int, watcher: Watcher
) -> list[Task]:
    """The candidates that hold up when their tests are run, no more than `pairs` can use. Each is tried once, ever."""
    wanted, deadline = max(1, min(_WANTED, pairs)), time.monotonic() + _PATIENCE_SECONDS
    tasks: list[Task] = []
    failures: list[str] = []
    with watcher.progress("Mining tasks from history", len(found)) as advance:
        for task, works, problem in _tried(project, store, root, found):
            tasks += [task] if works else []
            failures += [problem] if problem else []
            # With slow tests it makes do with what it has, and the next invocation adds to that.
            enough = len(tasks) == wanted or (tasks and time.monotonic() > deadline)
            if enough or (len(failures) == _GIVE_UP_AFTER and not tasks):
                break
            advance()
    if failures and not tasks:
        watcher.warn(
            f"No task could be mined from history: {failures[0]}. Set `setup` and `test` in .hypodb/config.toml."
        )
    return tasks


def _tried(project: Project, store: Store, root: Path, found: Sequence[Task]) -> Iterator[tuple[Task, bool, str]]:
    for task in found:
        assert task.solution
        commands = f"{task.setup or ''}\n{task.verify}"
        with store.read() as session:
            works = known_candidates(session, commands).get(task.solution)
        if works is None:
            after = _run_tests(project, root, replace(task, commit=task.solution))
            if not passed(after):
                # Not stored: once the environment is mended, the commit deserves another try.
                yield task, False, f"the tests of {task.name} fail in a fresh checkout ({last_words(after)})"
                continue
            before = _run_tests(project, root, task)
            works = not passed(before) and not before.timed_out
            with store.write() as session:
                add_candidate(session, task.solution, commands, works, last_words(before))
        yield task, works, ""


def _run_tests(project: Project, root: Path, task: Task) -> Finished:
    assert project.repository and task.solution and task.verify
    timeout = project.config.run_timeout
    with scratch_folder(root) as folder:
        base = make_base(project.repository, folder, task.commit, lambda path: False, (task.solution, task.tests))
        with fresh_checkout(root, base, {}) as workspace:
            if task.setup and not passed(setup := run_in(workspace.root, task.setup, timeout)):
                return setup
            return run_in(workspace.root, task.verify, timeout)
