"""The job of `simulate` and `compare`, and what a batch of its games gives."""

from dataclasses import dataclass
from typing import NamedTuple

from ...dsl.base.limits import MAX_BOT_DECISIONS
from ...interpreter.engine import Outcomes, game_seed, prepare
from .jobs import replayed_failure
from .outcomes import Setup
from .tally import Tally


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

    def play(self, games: range) -> "Batch":
        return play_batch(self, games)

    def failure(self, batch: "Batch") -> Exception | None:
        if batch.failed is None:
            return None
        game = batch.games.stop
        return replayed_failure(self.setups[batch.failed], game, self.seed_of(game), self.max_decisions)


class Batch(NamedTuple):
    """If a game failed, the batch stops short of it, and `failed` is the number of the setup at fault."""

    games: range
    tally: Tally
    outcomes: list[Outcomes]
    """For each setup, if the plan keeps them."""
    failed: int | None


def play_batch(plan: Plan, games: range) -> Batch:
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
    return Batch(games, tally, kept, failed)
