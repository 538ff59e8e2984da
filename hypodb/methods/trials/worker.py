"""Running trials on a Dask cluster: the worker's side. It sees neither the store nor the client's disk."""

# mypy: allow-untyped-calls

import logging
import os
import pickle
import shutil
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from distributed import Event, get_client, get_worker

from hypodb import __version__
from hypodb.agents.run import AgentRun, Failure
from hypodb.agents.spec import require_installed
from hypodb.errors import HypodbError
from hypodb.methods.trials.runner import Job, Ran, RunSpec, SetupFailed, perform
from hypodb.methods.trials.strays import owned_folder
from hypodb.store.address import withdraw
from hypodb.workspace.checkout import scratch_root

LOST = Ran(AgentRun(failure=Failure.CRASH, note="its worker was lost"), lost=True)


@dataclass(frozen=True)
class NeedsTree:
    worker: str


Answer = Ran | NeedsTree | HypodbError


def attempt(version: str, session: str, key: str, pickled: bytes) -> Answer:
    """Failures are returned, and in a plain form, since Dask cannot carry every exception."""
    worker: Any = get_worker()
    if version != __version__:
        cause = f"The worker {worker.address} has hypodb {__version__}, and this is {version}"
        return HypodbError(cause, "Install the same release everywhere.")
    # Dask gives a dead worker's task to another. That would be a paid run which the budget never saw.
    started = Event(f"{key}-started", get_client())
    if started.is_set():
        return LOST
    job: Job = pickle.loads(pickled)
    if isinstance(job, RunSpec):
        if not has_tree(session, job.base.tree, worker):
            return NeedsTree(worker.address)
        job = replace(job, base=replace(job.base, pack=_pack(worker, session, job.base.tree)))
    started.set()
    try:
        return _perform(worker, key, job)
    except SetupFailed as error:
        return LOST if _is_closing(worker) else error
    except HypodbError as error:
        return HypodbError(f"On the worker {worker.address}: {error.cause}", error.remedy)


def _perform(worker: Any, key: str, job: Job) -> Ran:
    withdraw(os.environ.get("HYPODB_URL", ""))
    if job.agent.command is None:
        require_installed(job.agent)
    with owned_folder(scratch_root(Path(worker.local_directory))) as scratch, _until_unwanted(worker, key) as stop:
        ran = perform(replace(job, scratch=scratch), stop)
    if ran.run.failure and _is_closing(worker):
        return LOST
    error = ran.error and HypodbError(ran.error.cause, ran.error.remedy)
    return replace(ran, run=replace(ran.run, steps=()), error=error)


def _is_closing(worker: Any) -> bool:
    return worker.status.name in ("closing", "closed")


@contextmanager
def _until_unwanted(worker: Any, key: str) -> Iterator[threading.Event]:
    """An event that is set once the client has cancelled the task or died, or the worker is closing."""
    stop = threading.Event()

    def watch() -> None:
        while not stop.wait(0.1):
            task = worker.state.tasks.get(key)
            if task is None or task.state == "cancelled" or _is_closing(worker):
                stop.set()

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield stop
    finally:
        stop.set()


def has_tree(session: str, tree: str, dask_worker: Any) -> bool:
    return _pack(dask_worker, session, tree).is_dir()


def receive_tree(session: str, tree: str, files: Mapping[str, bytes], dask_worker: Any) -> None:
    pack = _pack(dask_worker, session, tree)
    draft = pack.with_name("draft")
    draft.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        (draft / name).write_bytes(data)
    draft.rename(pack)
    logging.getLogger("distributed.worker").info("hypodb received the tree %s", tree)


def forget(session: str, dask_worker: Any) -> None:
    shutil.rmtree(_folder(dask_worker, session), ignore_errors=True)


def _folder(worker: Any, session: str) -> Path:
    """Dask removes a worker's own folder when it ends, so a client that dies leaves nothing for good."""
    return Path(worker.local_directory, f"trees-{session}")


def _pack(worker: Any, session: str, tree: str) -> Path:
    return _folder(worker, session) / tree / "pack"
