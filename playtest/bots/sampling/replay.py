"""Runs the rules over a guess at the past, one decision at a time."""

from contextlib import suppress
from typing import Any, NamedTuple

from ....dsl.base.diagnostics import RulesetError
from ....dsl.model.ruleset import Action
from ....interpreter.errors import Fault, SetupError
from ....interpreter.fuel import FULL_TANK
from ....interpreter.layout import ACTOR, DECISION, FUEL, PLAYER, SEED, STACK, TRACE, State, sees
from ....interpreter.machine import Machine, Stack
from ....interpreter.program import Choice, Program
from ....interpreter.view.events import Event
from .evidence import Picks

Decided = tuple[Action, Picks]

_FUEL_PER_DECISION = 20_000


class Replayer(Machine):
    """Works out neither offers nor invariants, which a replay seldom needs and a wrong guess may break."""

    __slots__ = ()

    def _list_offers(self) -> None:
        pass

    def _test_invariants(self) -> None:
        pass

    @classmethod
    def at(cls, program: Program, state: State, decisions: int) -> "Replayer":
        machine = cls(program, state)
        machine.decisions = decisions
        return machine

    def copy(self) -> "Replayer":
        return Replayer.at(self.program, self.clone().state, self.decisions)

    def asked(self) -> tuple[Choice, ...]:
        return self.program.decisions[self.state[DECISION]].choices

    def choice(self, action: Action) -> Choice:
        return next(choice for choice in self.asked() if choice.action is action)

    def offered(self, choice: Choice) -> Any:
        self.state[FUEL] = FULL_TANK
        with suppress(Fault, ValueError):
            return choice.offer(self.state, self.state[ACTOR], self.state[PLAYER])
        return ()

    @property
    def work(self) -> float:
        """What the latest offer cost, in decisions."""
        return 0.25 + int(FULL_TANK - self.state[FUEL]) / _FUEL_PER_DECISION

    def is_legal(self, decided: Decided) -> bool:
        return _as_pick(decided[1]) in self.offered(self.choice(decided[0]))

    def finished(self) -> Machine:
        """An ordinary machine at this decision. Raises RulesetError if the rules cannot stand here."""
        machine = self.clone()
        with self.program.explaining(self.program.decisions[machine.state[DECISION]].span):
            if not machine.over:
                machine._list_offers()
        machine._test_invariants()
        return machine


def _as_pick(picks: Picks) -> Any:
    return picks[0] if len(picks) == 1 else picks


class Trial(NamedTuple):
    """One decision tried out, with the events that the seat would learn of."""

    machine: Replayer
    events: list[Event]
    failure: Exception | None

    @property
    def work(self) -> int:
        """One for an ordinary decision, and more for one whose rules are costly."""
        return 1 + int(FULL_TANK - self.machine.state[FUEL]) // _FUEL_PER_DECISION


def attempt(
    program: Program, before: Replayer | None, decided: Decided | None, seat: int, seed: int, stack: Stack
) -> Trial:
    """With nothing before, starts the game."""
    states: list[State] = []
    failure, known = None, len(before.state[TRACE].events) if before else 0
    try:
        if before and decided:
            machine = before.copy()
            states.append(machine.state)
            machine.state[SEED], machine.state[STACK] = seed, stack
            machine.take(machine.choice(decided[0]), _as_pick(decided[1]))
        else:
            Replayer.start(program, seed, stack, states.append)
    # A probe puts one card in several places, which the handling of cards does not expect.
    except (RulesetError, SetupError, ValueError) as error:
        failure = error
    events = [event for event in states[0][TRACE].events.since(known) if sees(seat, event.audience)]
    return Trial(Replayer.at(program, states[0], before.decisions + 1 if before else 0), events, failure)
