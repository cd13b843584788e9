"""Bots and simulation for Python programs."""

import json
import secrets
import warnings
from collections.abc import Sequence
from typing import Any, SupportsIndex

from ..interpreter import Action, Game, Rules, SetupError
from .bots.seats import Seats, read_seats
from .reports.json_figures import as_json
from .simulation.batches import Plan
from .simulation.jobs import GameFailed, batches
from .simulation.outcomes import Setup
from .simulation.rehearsal import broken_invariants
from .simulation.results import Results
from .simulation.tally import Tally
from .simulation.workers import MAX_JOBS, local_workers


class Bot:
    """Any kind that `--seats` takes. With no seed, any."""

    def __init__(self, kind: str = "search", seed: int | None = None) -> None:
        if not isinstance(kind, str) or "," in kind:
            raise SetupError('a bot is of one kind, such as "search:200"')
        self._kind, self._seed = kind, _seed(seed)
        self._seats: Seats | None = None

    def choose(self, game: Game) -> Action:
        """From what `game.actor` has seen. Raises SetupError if the rules have no such bot."""
        if self._seats is None or self._seats.rules is not game.rules:
            self._seats = Seats(game.rules, read_seats(game.rules, self._kind, humans=False), self._seed)
        return self._seats.choose(game)


def simulate(
    rules: Rules,
    games: int = 1000,
    seats: str | Sequence[str] = "random",
    seed: int | None = None,
    jobs: int = 1,
) -> dict[str, Any]:
    """What `cardwright simulate --format json` prints. Raises RulesetError if a rule fails in any game."""
    if not isinstance(rules, Rules):
        raise SetupError(f"simulate takes the rules that load gives, not {type(rules).__name__}")
    games, jobs = _whole("games", games), _whole("jobs", jobs)
    if games < 1 or not 1 <= jobs <= MAX_JOBS:
        raise SetupError("games is at least 1" if games < 1 else f"jobs is from 1 to {MAX_JOBS}")
    kinds = read_seats(rules, seats if isinstance(seats, str) else ",".join(map(str, seats)), humans=False)
    plan, tally = Plan((Setup(rules.loaded_as, rules, kinds),), games, _seed(seed)), Tally()
    for broken in broken_invariants(plan.setups, plan.games, plan.seed):
        warnings.warn(f"the figures may be wrong:\n{broken.error}", RuntimeWarning, stacklevel=2)
    try:
        with local_workers(plan, jobs) as workers:
            for batch in batches(plan, workers):
                tally.add(batch.tally)
    except GameFailed as failure:
        failure.error.add_note(f"This was game {failure.game:,}, whose seed is {failure.seed}.")
        raise failure.error from None
    figures: dict[str, Any] = json.loads(json.dumps(as_json(Results(plan, tally))))
    return figures


def _seed(seed: int | None) -> int:
    return secrets.randbelow(10**9) if seed is None else _whole("a seed", seed)


def _whole(name: str, number: object) -> int:
    if isinstance(number, bool) or not isinstance(number, SupportsIndex):
        raise SetupError(f"{name} is a whole number, not {type(number).__name__}")
    return number.__index__()
