"""Plays batches on a Dask cluster. Dask itself plays again those that a lost worker held."""

import asyncio
import logging
import pickle
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress
from importlib.metadata import version
from pkgutil import resolve_name
from time import monotonic
from typing import Any, NamedTuple

from ..extras import needing
from .jobs import B, Job, Workers, WorkersFailed, timed
from .release import RELEASE

with needing("cluster", "--cluster"):
    from distributed import Client, Security, rpc

SECONDS_TO_CONNECT = 3
SECONDS_WITHOUT_WORKERS = 60
_SECONDS_BETWEEN_COUNTS = 1

_one_at_a_time = threading.Lock()


class _Task(NamedTuple):
    """Unpickling it plays the games. Sent as a function, it would bring down a worker that lacks `_play`."""

    job: bytes
    games: range

    def __reduce__(self) -> tuple[Any, ...]:
        return _play, (RELEASE, *self)


class _Cluster:
    def __init__(self, client: Any, job: Job[Any]) -> None:
        self.client, self.job = client, pickle.dumps(job)
        self._counted_at = self._manned_at = monotonic()
        self._count = len(client.nthreads())
        self._check_releases()

    def _check_releases(self) -> None:
        """It asks through the standard library, which is all that another release is sure to share."""
        answers = self.client.run(resolve_name, f"{__package__}.release:RELEASE", on_error="return")
        for worker, release in answers.items():
            if isinstance(release, ImportError | AttributeError):  # 1.0.0 has only its number
                release = self.client.run(version, "cardwright", workers=[worker])[worker]
            if isinstance(release, str):
                _check_release(RELEASE, release, f"the worker at {worker}")

    def count(self) -> int:
        """Workers come and go. Raises WorkersFailed if there has long been none."""
        if monotonic() - self._counted_at >= _SECONDS_BETWEEN_COUNTS:
            self._count, self._counted_at = len(self.client.nthreads()), monotonic()
            if self._count:
                self._manned_at = self._counted_at
            elif self._counted_at - self._manned_at > SECONDS_WITHOUT_WORKERS:
                raise WorkersFailed(f"the cluster has had no worker for {SECONDS_WITHOUT_WORKERS} seconds")
        return max(self._count, 1)

    def submit(self, games: range) -> Callable[[], tuple[Any, float]]:
        with _explained():
            future = self.client.submit(pickle.loads, pickle.dumps(_Task(self.job, games)), pure=False)

        def wait() -> tuple[Any, float]:
            with _explained():
                while not future.done():
                    try:
                        future.exception(timeout=_SECONDS_BETWEEN_COUNTS)
                    except TimeoutError:
                        self.count()
                if future.status == "error":  # perhaps on a worker that came later
                    self._check_releases()
                batch: tuple[Any, float] = future.result()
                return batch

        return wait


@contextmanager
def _explained() -> Iterator[None]:
    """Dask has many errors of its own, and passes on any that a worker met."""
    try:
        yield
    except WorkersFailed:
        raise
    except CancelledError:
        raise WorkersFailed("the scheduler was lost, or it cancelled the run") from None
    except Exception as error:
        raise WorkersFailed(
            f"the cluster failed ({type(error).__name__}: {str(error).strip():.200}). Its scheduler and "
            "workers must be running, with the same releases of Cardwright and Dask as here"
        ) from None


@contextmanager
def cluster(job: Job[B], address: str) -> Iterator[Workers[B]]:
    with ExitStack() as stack:
        # Dask and its libraries log tracebacks for troubles that we put into words.
        stack.callback(logging.disable, logging.root.manager.disable)
        logging.disable()
        _find_scheduler(address)
        with _explained():
            client = Client(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)
            stack.callback(_close, client)
            workers = _Cluster(client, job)
        yield Workers(workers.submit, workers.count)


def _close(client: Any) -> None:
    with suppress(Exception):  # the results are ours by now, whatever has become of the scheduler
        client.close()


def _find_scheduler(address: str) -> None:
    """A Client that fails to start is slow to say so, and leaves a traceback when it is collected."""

    async def identify() -> Any:
        async with rpc(address, connection_args=Security().get_connection_args("client")) as server:
            return (await asyncio.wait_for(server.identity(), SECONDS_TO_CONNECT))["type"]

    try:
        found = asyncio.run(identify())
    except OSError:
        found = None
    except Exception as error:
        raise WorkersFailed(
            f'cannot use "{address}" as a scheduler ({error!s:.200}); an address is like tcp://HOST:8786'
        ) from None
    if found != "Scheduler":
        raise WorkersFailed(f"no Dask scheduler answers at {address}")


def _check_release(ours: str, theirs: str, worker: str) -> None:
    if theirs != ours:
        raise WorkersFailed(
            f"this is Cardwright {ours}, but {worker} has {theirs}, whose figures could differ. "
            "Install one release everywhere, and start the scheduler and the workers again"
        )


def _play(release: str, job: bytes, games: range) -> tuple[Any, float]:
    _check_release(release, RELEASE, "a worker")
    # The threads of a worker share compiled rules, and would gain nothing by running together.
    with _one_at_a_time:
        return timed(pickle.loads(job), games)
