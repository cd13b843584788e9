"""Cuts a run into batches of games, has workers play them, and hands them back in order."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from time import perf_counter
from typing import NamedTuple

from ...dsl.base.limits import MAX_BOT_DECISIONS
from ...interpreter import RulesetError
from ...interpreter.engine import Outcomes, game_seed, prepare
from ..bots.seats import play_out
from .outcomes import Setup
from .tally import Tally

_SECONDS_A_BATCH = 0.2
_LARGEST_BATCH = 4096
_FASTEST_GROWTH = 8


@dataclass(frozen=True)
class Plan:
    """Games 1 to `games`, each played once under every setup."""

    setups: tuple[Setup, ...]
    games: int
    seed: int
    max_decisions: int = MAX_BOT_DECISIONS
    keep_outcomes: bool = False

    def __post_init__(self) -> None:
        for setup in self.setups:
            prepare(setup.rules)  # so a mistake shows here, and forked workers inherit the code

    @property
    def is_comparison(self) -> bool:
        return len(self.setups) > 1

    def seed_of(self, game: int) -> int:
        return game_seed(self.seed, game)


class Batch(NamedTuple):
    """If a game failed, the batch stops short of it, and `failed` is the number of the setup at fault."""

    games: range
    tally: Tally
    outcomes: list[Outcomes]
    """For each setup, if the plan keeps them."""
    seconds: float
    failed: int | None


@dataclass
class GameFailed(Exception):
    """A rule failed in one game of a run."""

    setup: Setup
    game: int
    error: RulesetError


class WorkersFailed(Exception):
    """The processes or the cluster let us down. The message is for the user."""


class Workers(NamedTuple):
    """Somewhere to play the batches of one plan. `submit` gives a function that waits for the batch."""

    submit: Callable[[range], Callable[[], Batch]]
    how_many: Callable[[], int]


def this_process(plan: Plan) -> Workers:
    return Workers(lambda games: partial(play_batch, plan, games), lambda: 1)


def play_batch(plan: Plan, games: range) -> Batch:
    started = perf_counter()
    runs, failed = [], None
    for number, setup in enumerate(plan.setups):
        runs.append(run := setup.play(plan.seed, games, plan.max_decisions))
        if len(run.outcomes.endings) < len(games):
            games, failed = games[: len(run.outcomes.endings)], number
    for run in runs:
        run.outcomes.cut(len(games))
    tally = Tally.of(plan.setups, [run.outcomes for run in runs])
    tally.replayed = sum(run.replayed for run in runs)
    tally.slow_because = {run.slow_because for run in runs} - {""}
    tally.doubts |= {number: run.doubts for number, run in enumerate(runs) if run.doubts}
    kept = [run.outcomes for run in runs if plan.keep_outcomes]
    return Batch(games, tally, kept, perf_counter() - started, failed)


def batches(plan: Plan, workers: Workers) -> Iterator[Batch]:
    """In game order, with only a few under way at a time. Raises GameFailed at the first game that fails."""
    waiting: deque[Callable[[], Batch]] = deque()
    left, size = range(1, plan.games + 1), 1
    while left or waiting:
        count = workers.how_many()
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
        play_out(setup.rules, setup.seats, plan.seed_of(game), plan.max_decisions)
    except RulesetError as error:
        return GameFailed(setup, game, error)
    return WorkersFailed(f"game {game} failed on a worker but not here")
