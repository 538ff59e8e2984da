"""One run: a function from a picklable spec to a result, with no store and no checkout of the user's."""

import shutil
import threading
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from hypodb.agents.launch import run_agent
from hypodb.agents.run import AgentRun, Failure
from hypodb.agents.spec import AgentSpec
from hypodb.checks.check import Check
from hypodb.checks.kinds import unconditional
from hypodb.checks.scoring import score
from hypodb.checks.traits import commit_can_show
from hypodb.episodes.episode import Edit, Episode, Run
from hypodb.episodes.worktree import Snapshot
from hypodb.errors import HypodbError
from hypodb.methods.tasks.task import Task
from hypodb.methods.trials import judging
from hypodb.methods.trials.result import Result
from hypodb.metrics.reading import measure_with
from hypodb.text import clean
from hypodb.workspace.checkout import Base, File, fresh_checkout
from hypodb.workspace.git import Repository
from hypodb.workspace.shell import last_words, passed, run_in

_LEAST_ROOM = 65536


class SetupFailed(HypodbError):
    """The agent was never started, so nothing was spent."""


@dataclass(frozen=True)
class RunSpec:
    agent: AgentSpec
    task: Task
    scratch: Path
    base: Base
    files: Mapping[str, File]
    branch: str
    timeout: float
    checks: Mapping[str, Check] = field(default_factory=dict)
    rubric: Mapping[str, str] = field(default_factory=dict)
    """Statements for a model to judge, by hypothesis id."""
    metric: str | None = None
    max_cost: float | None = None

    @property
    def paid_runs(self) -> int:
        return 2 if self.rubric else 1


@dataclass(frozen=True)
class Question:
    agent: AgentSpec
    scratch: Path
    prompt: str
    timeout: float
    max_cost: float | None


Job = RunSpec | Question


@dataclass(frozen=True)
class Ran:
    run: AgentRun
    result: Result = field(default_factory=Result)
    judge: AgentRun | None = None
    error: HypodbError | None = None
    """Something that the user must mend before another run is worth paying for."""
    lost: bool = False
    """Its worker died, so nothing is known of it, and it may be tried again."""


Runner = Callable[[Job, threading.Event], Ran]


def perform(job: Job, stop: threading.Event) -> Ran:
    return run_trial(job, stop) if isinstance(job, RunSpec) else Ran(_ask(job, stop))


def run_trial(spec: RunSpec, stop: threading.Event | None = None) -> Ran:
    with fresh_checkout(spec.scratch, spec.base, spec.files, spec.branch) as workspace:
        task = spec.task
        if task.setup and not passed(setup := run_in(workspace.root, task.setup, spec.timeout, stop)):
            raise SetupFailed(f"The setup of task {task.name} failed: {last_words(setup)}", "Mend its `setup` command.")
        snapshot = Snapshot(workspace, touched=bool(task.setup))
        run = run_agent(
            spec.agent, workspace.root, task.prompt, timeout=spec.timeout, max_cost=spec.max_cost, stop=stop
        )
        if full := _out_of_room(spec, run):
            return full
        if run.failure:
            return Ran(run)
        try:
            with snapshot.episode(run.steps) as (episode, changed):
                result, account = _scored(spec, run, episode, changed), judging.account(episode) if spec.rubric else ""
            result = replace(result, verified=_verify(spec, workspace, snapshot, stop))
        except (OSError, HypodbError) as error:
            return Ran(
                replace(run, failure=Failure.CRASH, note=clean(f"the agent left its repository unreadable: {error}"))
            )
        try:
            if spec.metric and result.succeeded:
                result = replace(result, metric=measure_with(spec.metric, workspace.root, spec.timeout, stop))
        except HypodbError as error:
            return Ran(replace(run, failure=Failure.CRASH, note=error.cause), error=error)
        if full := _out_of_room(spec, run):
            return full
    if stop and stop.is_set() and (task.verify or spec.metric):
        return Ran(replace(run, failure=Failure.STOPPED))  # An interrupted `verify` would read as a failed task.
    if not (spec.rubric and changed):
        return Ran(run, result)
    prompt = judging.prompt(task.prompt, account, spec.rubric)
    judge = _ask(Question(spec.agent, spec.scratch, prompt, spec.timeout, spec.max_cost), stop)
    judged = {} if judge.failure else judging.read_scores(judge.answer, spec.rubric)
    return Ran(run, replace(result, scores=result.scores | judged), judge)


def _ask(question: Question, stop: threading.Event | None) -> AgentRun:
    """Put a question to the agent in an empty repository, where it can read no instruction file."""
    agent, prompt = question.agent, question.prompt
    with fresh_checkout(question.scratch, None, {}) as workspace:
        return run_agent(agent, workspace.root, prompt, timeout=question.timeout, max_cost=question.max_cost, stop=stop)


def _out_of_room(spec: RunSpec, run: AgentRun) -> Ran | None:
    """An agent or a `verify` that could not write would read as one that did badly."""
    disk = shutil.disk_usage(spec.scratch)
    if disk.free >= _LEAST_ROOM or not disk.total:
        return None
    error = HypodbError(f"The disk of {spec.scratch.parent} is full", "Free some space, or set TMPDIR to another disk.")
    return Ran(replace(run, failure=Failure.STOPPED, note=error.cause), error=error)


def _scored(spec: RunSpec, run: AgentRun, episode: Episode, changed: bool) -> Result:
    # What an exception may excuse is settled later, with both runs in view.
    plain = {label: unconditional(check) for label, check in spec.checks.items()}
    visible = {label: check for label, check in plain.items() if run.shows_commands or commit_can_show(check)}
    scores = {label: score(check, episode) for label, check in visible.items()}
    edits = Counter(step.path for step in run.steps if isinstance(step, Edit))
    return Result(
        scores={label: (found.outcome, clean(found.receipt)) for label, found in scores.items()},
        changed=changed,
        seconds=run.seconds,
        tokens=run.tokens,
        failed_commands=run.failed_commands if run.shows_commands else None,
        rework=edits.total() - len(edits) if edits else None,
        commands=sum(isinstance(step, Run) for step in run.steps),
        summary=run.summary,
    )


def _verify(spec: RunSpec, workspace: Repository, snapshot: Snapshot, stop: threading.Event | None) -> bool | None:
    if spec.task.verify is None:
        return None
    if spec.task.tests:
        # An agent that bends the tests has not solved the task.
        workspace.run("checkout", "--quiet", snapshot.commit, "--", *(f":(literal){path}" for path in spec.task.tests))
    return passed(run_in(workspace.root, spec.task.verify, spec.timeout, stop))
