"""The bot that looks ahead, in samples of what its seat cannot see."""

from random import Random

from ...interpreter import Action, Game
from ...interpreter.engine import search
from .observation import Observation

_LARGEST_POOL, _POOL_WORK = 48, 2500


class Search:
    """A bot. With no number of playouts, it does as many as fit into a fixed amount of work."""

    def __init__(self, playouts: int | None = None) -> None:
        self.playouts = playouts

    def choose(self, observation: Observation, rng: Random) -> Action:
        if len(observation.legal) == 1:
            return observation.legal[0]
        pool = self._pool(observation, rng)
        return search(pool, self.playouts, rng) if pool else _at_random(observation, rng)

    def _pool(self, observation: Observation, rng: Random) -> list[Game]:
        size = min(self.playouts // 8 + 2, _LARGEST_POOL) if self.playouts else _LARGEST_POOL
        pool, limit = [], observation.work + _POOL_WORK * size // _LARGEST_POOL
        for _ in range(size):
            game = observation.sample(rng)
            if game:
                pool.append(game)
            if not game or observation.work > limit:
                break
        return pool


def _at_random(observation: Observation, rng: Random) -> Action:
    declared = observation.rules.ruleset.actions
    names = list(dict.fromkeys(action.name for action in observation.legal))
    name = rng.choice([name for name in names if not declared[name].last_resort] or names)
    return rng.choice([action for action in observation.legal if action.name == name])
