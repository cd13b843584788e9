"""Plays batches in other processes on this machine."""

import ctypes
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from typing import Any

from .interrupts import uninterrupted
from .jobs import B, Job, Workers, WorkersFailed, timed

_MOST_ON_WINDOWS = 61

_job: Job[Any]
"""In a worker, the job that it was started for."""


@contextmanager
def _deaf_children() -> Iterator[None]:
    """A new Python takes a while to reach `_start_worker`. Started here, it hears no Ctrl-C meanwhile."""
    with ExitStack() as stack:
        if hasattr(signal, "pthread_sigmask"):
            usual = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, usual)
        elif sys.platform == "win32":
            ctypes.windll.kernel32.SetConsoleCtrlHandler(None, True)
            stack.callback(ctypes.windll.kernel32.SetConsoleCtrlHandler, None, False)
        yield


@contextmanager
def processes(job: Job[B], count: int) -> Iterator[Workers[B]]:
    count = min(count, _MOST_ON_WINDOWS) if sys.platform == "win32" else count
    others = set(multiprocessing.active_children())
    executor = ProcessPoolExecutor(count, initializer=_start_worker, initargs=(job,))

    def submit(games: range) -> Callable[[], tuple[B, float]]:
        with uninterrupted(), _deaf_children():  # this may start a worker
            return executor.submit(_play, games).result

    try:
        yield Workers(submit, lambda: count)
    except BrokenExecutor:
        raise WorkersFailed("a worker process was killed; the machine may be short of memory") from None
    finally:
        with uninterrupted():
            # A batch of slow bots could take minutes, so nothing is waited for.
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
            executor.shutdown()


def _start_worker(job: Job[Any]) -> None:
    global _job
    _job = job
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _play(games: range) -> tuple[Any, float]:
    return timed(_job, games)
