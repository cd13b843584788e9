"""All that a bot is given: what one seat knows, and never the game or its seed."""

from copy import deepcopy
from random import Random
from typing import Any

from ...interpreter import Game, Rules
from ...interpreter.engine import Position, Shown
from .sampling import Present, Sampler


class Observation:
    """One seat's knowledge at one moment. `legal` is empty unless it is that seat's turn."""

    def __init__(self, sampler: Sampler, present: Present) -> None:
        self.rules, self.seat, self.legal = sampler.rules, sampler.seat, present.legal
        self.work = 0
        """How many decisions its samples have had to replay."""
        self._sampler, self._present = sampler, present

    def view(self) -> dict[str, dict[str, Any]]:
        return deepcopy(self._present.view)

    def events(self) -> list[Shown]:
        return deepcopy(list(self._present.events))

    def sample(self, rng: Random) -> Game | None:
        """A game that fits all that the seat has seen, with a new seed. None if bounded work finds none."""
        game, work = self._sampler.sample(self._present, rng)
        self.work += work
        return game


class Observer:
    """Observes for one seat. Keeping it for a whole game saves time, and changes no outcome."""

    def __init__(self, rules: Rules, seat: int) -> None:
        self._sampler = Sampler(rules, seat)
        self._last: tuple[int, object] | None = None
        self._shown: tuple[Shown, ...] = ()

    def observe(self, game: Game) -> Observation:
        seat, position = self._sampler.seat, Position(game)
        if not (self._last and position.follows(self._last)):
            self._shown = ()
        self._shown += tuple(game.events(seat, len(self._shown)))
        self._last = position.bookmark()
        legal = tuple(game.legal()) if game.actor == seat else ()
        return Observation(self._sampler, Present(self._shown, game.actor, game.view(seat), legal))
