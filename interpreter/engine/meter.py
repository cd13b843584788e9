"""Counts work instead of time, so that a check finds the same things on every machine."""

from collections.abc import Callable, Sequence
from typing import Any

from ...dsl.base.source import Span
from ...dsl.model import typed
from ...dsl.model.ruleset import Action
from ..layout import FUEL, TRACE, State
from ..primitives import FULL_TANK, STEP
from ..program import Choice, Decision, Offer, Program
from ..rules import Rules

# In ticks, what the interpreter does around the rules, for which they pay no fuel.
_CALL = 40
_TRACED_CALL = 300
_A_BUILD = 40_000
_A_CHARACTER = 25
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

    def build(self, rules: Rules, traced: bool) -> Program:
        self.spend(_A_BUILD)
        program = _MeteredProgram(rules, traced, self)
        characters, folding = program.effort()
        self.ticks += characters * _A_CHARACTER + folding * _KEPT + len(program.layout.initial) * _CALL
        self._programs.append(program)
        return program

    def reached(self) -> set[Place]:
        return {place for program in self._programs for place, was in program.coverage().items() if was}


class _MeteredProgram(Program):
    """Each way into the compiled rules tells the meter how much fuel it used."""

    def __init__(self, rules: Rules, traced: bool, meter: Meter) -> None:
        self._meter, self._overhead = meter, _TRACED_CALL if traced else _CALL
        super().__init__(rules.ruleset, rules.options, rules.players, traced, rules.first_step)
        self.blocks = [block and self._metered(block) for block in self.blocks]
        self.settle = self._metered(self.settle)
        self.decisions = [
            Decision(span, tuple(map(self._choice, choices))) for span, choices in self.decisions
        ]

    def _metered(self, run: Callable[..., Any]) -> Callable[..., Any]:
        meter, overhead = self._meter, self._overhead

        def metered(state: State, *arguments: Any) -> Any:
            meter.spend(overhead)
            fuel, events = state[FUEL], state[TRACE].events if state[TRACE] else ()
            told = len(events)
            try:
                return run(state, *arguments)
            finally:
                meter.ticks += max(fuel, 0) - max(state[FUEL], 0) + (len(events) - told) * _AN_EVENT

        return metered

    def _choice(self, choice: Choice) -> Choice:
        offer, take = self._metered(choice.offer), self._metered(choice.take)
        # After each decision, the traced build looks through all the variables for changes.
        looking = len(self.layout.variables) * _A_VARIABLE * self.traced

        def noting(state: State, actor: int, player: int) -> Sequence[Any]:
            picks: Sequence[Any] = offer(state, actor, player)
            if picks:
                self._meter.offered.add(choice.action.name)
                self._meter.ticks += len(picks) * self._meter.ticks_a_pick
            return picks

        def refuelled(state: State, pick: Any) -> Any:
            self._meter.ticks += looking
            state[FUEL] = FULL_TANK
            return take(state, pick)

        return Choice(choice.action, noting, refuelled)

    def function(
        self, body: typed.Expression, parameters: tuple[typed.Local, ...] = ()
    ) -> Callable[..., Any]:
        return self._metered(super().function(body, parameters))

    def offer(self, action: Action, duties: int | None = None) -> Offer:
        return self._metered(super().offer(action, duties))
