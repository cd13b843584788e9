"""Plays batches on a Dask cluster. Dask itself plays again those that a lost worker held."""

import logging
import pickle
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any

from .extras import needing
from .simulation import Batch, Plan, WorkersFailed, play_batch

with needing("cluster", "--cluster"):
    from distributed import Client

SECONDS_TO_CONNECT = 4
SECONDS_WITHOUT_WORKERS = 60
_SECONDS_BETWEEN_COUNTS = 1

_one_at_a_time = threading.Lock()


class _Cluster:
    def __init__(self, client: Any, plan: Plan) -> None:
        self.client, self.plan = client, pickle.dumps(plan)
        self._counted_at = self._manned_at = monotonic()
        self._count = len(client.nthreads())

    @property
    def count(self) -> int:
        """Workers come and go. Raises WorkersFailed if there has long been none."""
        if monotonic() - self._counted_at >= _SECONDS_BETWEEN_COUNTS:
            self._count, self._counted_at = len(self.client.nthreads()), monotonic()
            if self._count:
                self._manned_at = self._counted_at
            elif self._counted_at - self._manned_at > SECONDS_WITHOUT_WORKERS:
                raise WorkersFailed(f"the cluster has had no worker for {SECONDS_WITHOUT_WORKERS} seconds")
        return max(self._count, 1)

    def submit(self, games: range) -> Callable[[], Batch]:
        with _explained():
            future = self.client.submit(_play, self.plan, games.start, games.stop, pure=False)

        def wait() -> Batch:
            with _explained():
                while not future.done():
                    try:
                        future.exception(timeout=_SECONDS_BETWEEN_COUNTS)
                    except TimeoutError:
                        _ = self.count
                batch: Batch = future.result()
                return batch

        return wait


@contextmanager
def _explained() -> Iterator[None]:
    """Dask has many errors of its own, and passes on any that a worker met."""
    try:
        yield
    except WorkersFailed:
        raise
    except Exception as error:
        raise WorkersFailed(
            f"the cluster failed ({type(error).__name__}: {str(error).strip():.200}). Its scheduler and "
            "workers must be running, with the same releases of Cardwright and Dask as here"
        ) from None


@contextmanager
def cluster(plan: Plan, address: str) -> Iterator[_Cluster]:
    # Dask logs tracebacks for troubles that we put into words.
    logging.getLogger("distributed").setLevel(logging.CRITICAL + 1)
    try:
        client = Client(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)
    except OSError:
        raise WorkersFailed(f"no Dask scheduler answers at {address}") from None
    except Exception as error:
        raise WorkersFailed(
            f'cannot use "{address}" as a scheduler ({error!s:.200}); an address is like tcp://HOST:8786'
        ) from None
    try:
        with _explained():
            workers = _Cluster(client, plan)
        yield workers
    finally:
        client.close()


def _play(plan: bytes, start: int, stop: int) -> Batch:
    # The threads of a worker share compiled rules, and would gain nothing by running together.
    with _one_at_a_time:
        return play_batch(pickle.loads(plan), range(start, stop))
