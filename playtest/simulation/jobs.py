"""Cuts a job into batches of games, has workers play them, and hands them back in order."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from time import perf_counter
from typing import Generic, Protocol, TypeVar

from ...interpreter import RulesetError
from ..bots.seats import play_out
from .outcomes import Setup

_SECONDS_A_BATCH = 0.2
_LARGEST_BATCH = 4096
_FASTEST_GROWTH = 8

B = TypeVar("B")


class Job(Protocol[B]):
    """Games 1 to `games`. It pickles, and what a game gives depends only on its number."""

    @property
    def games(self) -> int: ...

    def play(self, games: range) -> B:
        """If a game fails, the batch stops short of it."""

    def failure(self, batch: B) -> Exception | None:
        """What cut the batch short, if anything did."""


@dataclass
class GameFailed(Exception):
    """A rule failed in one game of a run."""

    setup: Setup
    game: int
    seed: int
    error: RulesetError


class WorkersFailed(Exception):
    """The processes or the cluster let us down. The message is for the user."""


@dataclass
class Workers(Generic[B]):
    """Somewhere to play one job. `submit` gives a function that waits for what `timed` gives."""

    submit: Callable[[range], Callable[[], tuple[B, float]]]
    how_many: Callable[[], int]


def timed(job: Job[B], games: range) -> tuple[B, float]:
    started = perf_counter()
    return job.play(games), perf_counter() - started


def this_process(job: Job[B]) -> Workers[B]:
    return Workers(lambda games: partial(timed, job, games), lambda: 1)


def batches(job: Job[B], workers: Workers[B]) -> Iterator[B]:
    """In game order, with only a few under way at a time. Raises GameFailed at the first game that fails."""
    waiting: deque[tuple[int, Callable[[], tuple[B, float]]]] = deque()
    left, size = range(1, job.games + 1), 1
    while left or waiting:
        count = workers.how_many()
        # A worker needs batches in hand, or it would idle while we wait for a slow one.
        while left and len(waiting) < 4 * count - 3:
            share = min(size, len(left[: size * count * 2]) // count or 1)
            waiting.append((share, workers.submit(left[:share])))
            left = left[share:]
        games, wait = waiting.popleft()
        batch, seconds = wait()
        yield batch
        if failure := job.failure(batch):
            raise failure
        fitting = int(games * _SECONDS_A_BATCH / max(seconds, 1e-6))
        size = max(1, min(fitting, games * _FASTEST_GROWTH, _LARGEST_BATCH))


def replayed_failure(setup: Setup, game: int, seed: int, limit: int) -> Exception:
    """A worker may have only the merged ruleset. Played again here, the error points into the real files."""
    try:
        play_out(setup.rules, setup.seats, seed, limit)
    except RulesetError as error:
        return GameFailed(setup, game, seed, error)
    return WorkersFailed(f"game {game} failed on a worker but not here")
