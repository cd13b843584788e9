"""Cuts a run into batches of games, has workers play them, and hands them back in order."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from time import perf_counter
from typing import NamedTuple, Protocol

from ...dsl.base.limits import MAX_BOT_DECISIONS
from ...interpreter import RulesetError
from ...interpreter.engine import Board, derive
from .outcomes import Outcome, Recorder, Setup
from .tally import Tally

_SECONDS_A_BATCH = 0.2
_LARGEST_BATCH = 500
_FASTEST_GROWTH = 8
_SEEDS = 10**15
"""A spreadsheet keeps only 15 digits of a number."""


@dataclass(frozen=True)
class Plan:
    """Games 1 to `games`, each played once under every setup."""

    setups: tuple[Setup, ...]
    games: int
    seed: int
    limit: int = MAX_BOT_DECISIONS
    keep_outcomes: bool = False

    def __post_init__(self) -> None:
        for setup in self.setups:
            Board(setup.rules)  # so a mistake shows here, and forked workers inherit this build

    def seed_of(self, game: int) -> int:
        return derive(self.seed, f"game/{game}") % _SEEDS


class Batch(NamedTuple):
    """If a game failed, the batch stops short of it, and `failed` is the number of the setup at fault."""

    games: range
    tally: Tally
    outcomes: list[list[Outcome]]
    """For each setup, if the plan keeps them."""
    seconds: float
    failed: int | None


class GameFailed(Exception):
    """A rule failed in one game of a run."""

    def __init__(self, setup: Setup, game: int, seed: int, error: RulesetError) -> None:
        super().__init__(f"game {game} (seed {seed}) failed: {error}")
        self.setup, self.game, self.seed, self.error = setup, game, seed, error


class WorkersFailed(Exception):
    """The processes or the cluster let us down. The message is for the user."""


class Workers(Protocol):
    """Somewhere to play the batches of one plan."""

    @property
    def count(self) -> int: ...

    def submit(self, games: range) -> Callable[[], Batch]:
        """Gives a function that waits for the batch."""


class ThisProcess:
    """Plays each batch when it is waited for."""

    count = 1

    def __init__(self, plan: Plan) -> None:
        self.plan = plan

    def submit(self, games: range) -> Callable[[], Batch]:
        return lambda: play_batch(self.plan, games)


def play_batch(plan: Plan, games: range) -> Batch:
    recorders = [Recorder(setup, plan.limit) for setup in plan.setups]
    started = perf_counter()
    seeds = [plan.seed_of(game) for game in games]
    outcomes: list[list[Outcome]] = []
    failed = None
    for number, recorder in enumerate(recorders):
        outcomes.append(played := [])
        try:
            for seed in seeds:
                played.append(recorder.play(seed))
        except RulesetError:
            seeds, failed = seeds[: len(played)], number
    outcomes = [played[: len(seeds)] for played in outcomes]
    tally = Tally.of(plan.setups, outcomes)
    kept = outcomes if plan.keep_outcomes else []
    return Batch(games[: len(seeds)], tally, kept, perf_counter() - started, failed)


def batches(plan: Plan, workers: Workers) -> Iterator[Batch]:
    """In game order, with only a few under way at a time. Raises GameFailed at the first game that fails."""
    waiting: deque[Callable[[], Batch]] = deque()
    left, size = range(1, plan.games + 1), 1
    while left or waiting:
        count = workers.count
        # A worker needs batches in hand, or it would idle while we wait for a slow one.
        while left and len(waiting) < 4 * count - 3:
            share = min(size, len(left[: size * count * 2]) // count or 1)
            waiting.append(workers.submit(left[:share]))
            left = left[share:]
        batch = waiting.popleft()()
        yield batch
        if batch.failed is not None:
            raise _replayed_failure(plan, plan.setups[batch.failed], batch.games.stop)
        fitting = int(len(batch.games) * _SECONDS_A_BATCH / max(batch.seconds, 1e-6))
        size = max(1, min(fitting, len(batch.games) * _FASTEST_GROWTH, _LARGEST_BATCH))


def _replayed_failure(plan: Plan, setup: Setup, game: int) -> Exception:
    """A worker may have only the merged ruleset. Played again here, the error points into the real files."""
    try:
        Recorder(setup, plan.limit).play(plan.seed_of(game))
    except RulesetError as error:
        return GameFailed(setup, game, plan.seed_of(game), error)
    return WorkersFailed(f"game {game} failed on a worker but not here; has it another Cardwright release?")


def run(plan: Plan, workers: Workers | None = None) -> Tally:
    tally = Tally()
    for batch in batches(plan, workers or ThisProcess(plan)):
        tally.add(batch.tally)
    return tally
