"""Counts work instead of time, so that a check finds the same things on every machine."""

from collections.abc import Callable
from typing import Any

from ...dsl.base.source import Span
from ..fuel import STEP, fuel_left
from ..layout import TRACE, State
from ..lowering import ir
from ..lowering.lowered import Lowered
from ..machine import Machine
from ..program import Program
from ..rules import Rules

# In ticks, what the interpreter does around the rules, for which they pay no fuel.
_DECISION = 60
_LOUD_DECISION = 600
_A_QUESTION = 200
_A_SLOT = 40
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
        self.reached_natively: set[Place] = set()
        self.most = most_steps * STEP
        self._programs: list[Program] = []

    @property
    def steps(self) -> int:
        return self.ticks // STEP

    def spend(self, ticks: int) -> None:
        self.ticks += ticks
        if self.ticks > self.most:
            raise OutOfWork

    def build(self, rules: Rules, loud: bool) -> Program:
        self.spend(_A_BUILD)
        program = _MeteredProgram(rules.lowered, loud, self)
        nodes, folding = rules.lowered.effort()
        self.ticks += nodes * _A_NODE + folding * _KEPT + len(program.layout.initial) * _A_SLOT
        self._programs.append(program)
        return program

    def reached(self) -> set[Place]:
        found = {place for program in self._programs for place, was in program.coverage().items() if was}
        return found | self.reached_natively


class _MeteredProgram(Program):
    """Each decision, and each question outside play, tells the meter how much fuel it used."""

    def __init__(self, lowered: Lowered, loud: bool, meter: Meter) -> None:
        super().__init__(lowered, loud)
        self._meter, self.watcher = meter, self._watch
        # After each decision, a loud game looks through all the variables for changes.
        self._overhead = _LOUD_DECISION + len(self.layout.variables) * _A_VARIABLE if loud else _DECISION
        self._latest: tuple[object, int] = None, 0

    def _watch(self, machine: Machine, burnt: int) -> None:
        meter = self._meter
        for choice, _ in machine.offers:
            meter.offered.add(choice.action.name)
        if trace := machine.state[TRACE]:
            known, self._latest = self._latest[1] * (self._latest[0] is trace), (trace, len(trace.events))
            burnt += trace.burnt + (len(trace.events) - known) * _AN_EVENT
        # What has just failed must still be reported.
        meter.ticks += self._overhead + burnt + machine.legal * meter.ticks_a_pick
        if meter.ticks > meter.most and machine.offers:
            raise OutOfWork

    def compiled(self, function: ir.Function) -> Callable[..., Any]:
        run, meter = super().compiled(function), self._meter

        def metered(state: State, *arguments: Any) -> Any:
            meter.spend(_A_QUESTION)
            fuel = fuel_left(state)
            try:
                return run(state, *arguments)
            finally:
                meter.ticks += fuel - fuel_left(state)

        return metered
