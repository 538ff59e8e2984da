"""Running trials on a Dask cluster: the client's side. Dask itself may never start a paid run a second time."""

# mypy: allow-untyped-calls

import asyncio
import logging
import pickle
import threading
import time
import uuid
import warnings
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from typing import Any

from distributed import Client, Event, KilledWorker, Security, rpc

from hypodb import __version__
from hypodb.agents.run import AgentRun, Failure
from hypodb.errors import HypodbError
from hypodb.methods.trials import worker
from hypodb.methods.trials.runner import Job, Ran, RunSpec
from hypodb.text import shorten

CONNECT_SECONDS = 10
WORKERLESS_SECONDS = 60
_POLL_SECONDS = 0.02
_SAME_RELEASE = f"Install hypodb {__version__} with its `cluster` extra on the scheduler and on every worker."


class Cluster:
    def __init__(self, address: str, warn: Callable[[str], None]) -> None:
        self._address, self._warn, self._session = shorten(address, 100), warn, uuid.uuid4().hex
        self._sent: set[tuple[str, str]] = set()
        self._sending = threading.Lock()
        # Each failure that matters is reported in our own words.
        logging.disable()
        warnings.filterwarnings("ignore", module="distributed")
        try:
            asyncio.run(asyncio.wait_for(_greet(address), CONNECT_SECONDS))
            self._client: Any = Client(address, timeout=CONNECT_SECONDS, set_as_default=False, name="hypodb")
            self.slots = sum(self._client.nthreads().values())
        except Exception as error:
            cause = f"Cannot reach a Dask scheduler at {self._address}: {shorten(str(error) or 'none answered', 160)}"
            raise HypodbError(
                cause, "Give the address that `dask scheduler` prints, such as tcp://HOST:8786."
            ) from error

    def close(self) -> None:
        with suppress(Exception):
            if self._sent and self._client.status == "running":
                self._client.run(worker.forget, self._session, on_error="ignore", callback_timeout=CONNECT_SECONDS)
        with suppress(Exception):
            self._client.close(timeout=CONNECT_SECONDS)

    def perform(self, job: Job, stop: threading.Event) -> Ran:
        """One attempt at most. Whether a lost one is tried again is for the budget to say."""
        preferred = None
        while True:
            answer = self._attempt(job, preferred, stop)
            if isinstance(answer, HypodbError):
                raise answer
            if isinstance(answer, Ran):
                return answer
            assert isinstance(job, RunSpec)
            self._send_tree(job, preferred := answer.worker)

    def _attempt(self, job: Job, preferred: str | None, stop: threading.Event) -> worker.Answer:
        key = f"hypodb-{uuid.uuid4().hex}"
        place = {"workers": [preferred], "allow_other_workers": True} if preferred else {}
        try:
            order = (__version__, self._session, key, pickle.dumps(job))
            future = self._client.submit(worker.attempt, *order, key=key, **place)
            if (answer := self._result(future, stop)) is None:
                future.cancel()
                return Ran(AgentRun(failure=Failure.STOPPED, note="the agent was stopped"))
            future.release()
            with suppress(Exception):
                Event(f"{key}-started", self._client).clear()
            return answer
        except KilledWorker:
            return worker.LOST
        except HypodbError:
            raise
        except (Exception, CancelledError) as error:
            raise self._explained(error) from error

    def _result(self, future: Any, stop: threading.Event) -> worker.Answer | None:
        staffed = asked = time.monotonic()
        while True:
            # A timeout that falls while Dask fetches an answer spoils every later fetch, so the waiting is done here.
            if future.done():
                answer: worker.Answer = future.result(timeout=WORKERLESS_SECONDS)
                return answer
            if stop.wait(_POLL_SECONDS) and not future.done():
                return None
            if self._client.status != "running":
                raise ConnectionError
            if time.monotonic() - asked > 2:
                asked = time.monotonic()
                staffed = asked if self._client.nthreads() else staffed
                self._mind_the_wait(asked - staffed)

    def _mind_the_wait(self, workerless: float) -> None:
        if workerless > WORKERLESS_SECONDS:
            cause = f"The cluster at {self._address} has had no worker for {WORKERLESS_SECONDS} s"
            raise HypodbError(cause, f"Start one with `dask worker {self._address}`; the finished runs are kept.")
        if workerless:
            self._warn(f"The cluster has no worker. Waiting up to {WORKERLESS_SECONDS} s for one.")

    def _send_tree(self, spec: RunSpec, address: str) -> None:
        """Straight to the worker's disk. Data that Dask holds would be lost with a worker, and fill its memory."""
        with self._sending:
            if (address, spec.base.tree) in self._sent and self._ask(address, worker.has_tree, spec.base.tree):
                return
            pack = {path.name: path.read_bytes() for path in spec.base.pack.iterdir()}
            self._sent.add((address, spec.base.tree))
            self._ask(address, worker.receive_tree, spec.base.tree, pack)

    def _ask(self, address: str, function: Callable[..., object], *arguments: object) -> object:
        """None if the worker has gone meanwhile."""
        try:
            return self._client.run(function, self._session, *arguments, workers=[address]).get(address)
        except Exception as error:
            if self._client.status == "running" and address not in self._client.nthreads():
                return None
            raise self._explained(error) from error

    def _explained(self, error: BaseException) -> HypodbError:
        if isinstance(error, CancelledError | ConnectionError) or self._client.status != "running":
            return HypodbError(f"Lost the Dask scheduler at {self._address}", "Run again; the finished runs are kept.")
        cause = f"The cluster could not run a trial: {type(error).__name__}: {shorten(str(error), 160)}"
        return HypodbError(
            cause, "Check the worker's disk and its log." if isinstance(error, OSError) else _SAME_RELEASE
        )


async def _greet(address: str) -> None:
    """Dask's client waits for ever on a port that is no scheduler's, such as the dashboard's."""
    async with rpc(address, connection_args=Security().get_connection_args("client")) as peer:
        if (kind := (await peer.identity())["type"]) != "Scheduler":
            raise ConnectionError(f"that is a {kind.lower()}")
