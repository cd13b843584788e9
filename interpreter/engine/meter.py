"""Counts work instead of time, so that a check finds the same things on every machine."""

from collections.abc import Callable, Sequence
from typing import Any

from ...dsl.base.source import Span
from ..fuel import STEP, fuel_left
from ..layout import FUEL, TRACE, State
from ..lowering import ir
from ..lowering.lowered import Lowered
from ..program import Choice, Program
from ..rules import Rules

# In ticks, what the interpreter does around the rules, for which they pay no fuel.
_CALL = 40
_LOUD_CALL = 300
_A_BUILD = 40_000
_A_NODE = 400
_AN_EVENT = 200
_A_VARIABLE = 4
# What is worked out while compiling stays in memory, so it must run out sooner than time alone would ask.
_KEPT = 8

Place = tuple[str, str, Span]


class OutOfWork(Exception):
    """A stage has done all the work that it may."""


class Meter:
    """The work that one stage has done, and what its games have come across."""

    def __init__(self, most_steps: int, ticks_a_pick: int = 1) -> None:
        self.ticks, self.ticks_a_pick = 0, ticks_a_pick
        self.offered: set[str] = set()
        """The actions that have been legal."""
        self.fired: set[str] = set()
        """The changes of rules that have been carried out."""
        self._most = most_steps * STEP
        self._programs: list[Program] = []

    @property
    def steps(self) -> int:
        return self.ticks // STEP

    def spend(self, ticks: int) -> None:
        self.ticks += ticks
        if self.ticks > self._most:
            raise OutOfWork

    def build(self, rules: Rules, loud: bool) -> Program:
        self.spend(_A_BUILD)
        program = _MeteredProgram(rules.lowered, loud, self)
        nodes, folding = rules.lowered.effort()
        self.ticks += nodes * _A_NODE + folding * _KEPT + len(program.layout.initial) * _CALL
        self._programs.append(program)
        return program

    def reached(self) -> set[Place]:
        return {place for program in self._programs for place, was in program.coverage().items() if was}


class _MeteredProgram(Program):
    """Each way into the compiled rules tells the meter how much fuel it used."""

    def __init__(self, lowered: Lowered, loud: bool, meter: Meter) -> None:
        self._meter, self._overhead = meter, _LOUD_CALL if loud else _CALL
        super().__init__(lowered, loud)
        self.decisions = [
            each._replace(choices=tuple(map(self._noting, each.choices))) for each in self.decisions
        ]

    def compiled(self, function: ir.Function) -> Callable[..., Any]:
        run, meter, overhead = super().compiled(function), self._meter, self._overhead

        def quietly(state: State, *arguments: Any) -> Any:
            meter.spend(overhead)
            fuel = state[FUEL]
            try:
                return run(state, *arguments)
            finally:
                meter.ticks += fuel - max(state[FUEL], 0)

        def loudly(state: State, *arguments: Any) -> Any:
            meter.spend(overhead)
            fuel, events = fuel_left(state), state[TRACE].events if state[TRACE] else ()
            told = len(events)
            try:
                return run(state, *arguments)
            finally:
                meter.ticks += fuel - fuel_left(state) + (len(events) - told) * _AN_EVENT

        return loudly if self.loud else quietly

    def _noting(self, choice: Choice) -> Choice:
        # After each decision, a loud game looks through all the variables for changes.
        looking = len(self.layout.variables) * _A_VARIABLE * self.loud

        def offer(state: State, actor: int, player: int) -> Sequence[Any]:
            if picks := choice.offer(state, actor, player):
                self._meter.offered.add(choice.action.name)
                self._meter.ticks += len(picks) * self._meter.ticks_a_pick
            return picks

        def take(state: State, pick: Any) -> int:
            self._meter.ticks += looking
            return choice.take(state, pick)

        return Choice(choice.action, offer, take)
