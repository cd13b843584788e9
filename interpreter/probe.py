"""Asks the compiled rules about a state, outside play."""

from collections.abc import Sequence
from typing import Any, cast

from ..dsl.model import typed
from ..dsl.model.ruleset import Action, Strategy
from .errors import Fault
from .fuel import refuel
from .layout import ACTOR, FUEL, PLAYER, TRACE, State
from .program import Program

Picks = tuple[Any, ...]


def as_tuple(action: Action, pick: Any) -> Picks:
    """A machine holds a lone pick bare."""
    return (pick,) if len(action.picks) == 1 else tuple(pick)


class Probe:
    """All its questions share one supply of fuel, or a ruleset could multiply the limit by their number.

    A question that fails raises RulesetError.
    """

    def __init__(self, program: Program, state: State, tanks: int = 1) -> None:
        self.program, self.state = program, state
        refuel(state, tanks)

    @property
    def is_spent(self) -> bool:
        return bool(self.state[FUEL] < 0)

    def value(self, body: typed.Expression, parameters: tuple[typed.Local, ...] = (), *arguments: Any) -> Any:
        try:
            return self.program.function(body, parameters)(self.state, *arguments)
        except Fault as error:
            raise self.program.failure(error, body.span) from None

    def about(self, action: Action, body: typed.Expression, picks: Picks) -> Any:
        """A part of an action, for the seats that are asked now, with these of its picks made."""
        unmade = [None] * (len(action.picks) - len(picks))
        return self.value(body, action.parameters, self.state[ACTOR], self.state[PLAYER], *picks, *unmade)

    def ratings(self, bot: Strategy, action: Action, picks: Sequence[Any]) -> list[Any]:
        """A bot's preference for each of a machine's picks."""
        rating, state = self.program.lowered.rating(bot, action), self.state
        if rating is None:
            return [0] * len(picks)
        rate = self.program.compiled(rating)
        with self.program.explaining(action.span):
            return [rate(state, state[ACTOR], state[PLAYER], pick) for pick in picks]

    def offer(self, action: Action, duties: int | None = None) -> list[Picks]:
        """What the action allows. With `duties`, what so many of them leave, before any permission."""
        with self.program.explaining(action.span):
            offered = self.program.offer(action, duties)(self.state, self.state[ACTOR], self.state[PLAYER])
        return [as_tuple(action, pick) for pick in offered]


class NeedsState(Exception):
    """A blind probe was asked something that depends on play."""


class _NoState(dict[int, Any]):
    def __getitem__(self, slot: Any) -> Any:
        if slot not in (FUEL, TRACE):
            raise NeedsState
        return self.get(slot)


class BlindProbe(Probe):
    """Answers only what is the same in every state."""

    def __init__(self, program: Program) -> None:
        super().__init__(program, cast(State, _NoState()))
