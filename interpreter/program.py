"""A ruleset compiled for one set of options and one number of players."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from inspect import getmembers, isfunction
from typing import Any, NamedTuple

from ..dsl.base.diagnostics import Code, Diagnostic, RulesetError
from ..dsl.base.source import Span
from ..dsl.base.stack_room import make_stack_room
from ..dsl.model import typed
from ..dsl.model.options import OptionValue
from ..dsl.model.ruleset import Action, Requirement, Rule, Ruleset
from ..dsl.variants.edit_notes import name_the_variant
from . import primitives
from .compiler.flow import Flow
from .compiler.module import RULE_FAILURES, Module
from .errors import GameOver, LeaveStep
from .handling import Handling
from .layout import FUEL, TRACE, Layout, State
from .primitives import FULL_TANK
from .trace import TracedHandling
from .view.sentences import Phrase, Text
from .view.values import Values

Offer = Callable[[State, int, int], Sequence[Any]]


class Choice(NamedTuple):
    """One action at one decision. `take` does a pick, and gives the program counter."""

    action: Action
    offer: Offer
    take: Callable[[State, Any], int]


class Decision(NamedTuple):
    """A `chooses` statement."""

    span: Span
    choices: tuple[Choice, ...]


class Program:
    """The fast build keeps no events and tests no invariants. Both builds have the same layout of state."""

    def __init__(
        self,
        ruleset: Ruleset,
        options: dict[str, OptionValue],
        players: int,
        traced: bool,
        first_step: typed.Routine | None = None,
        teams: int | None = None,
        flow: type[Flow] = Flow,
    ) -> None:
        make_stack_room()
        self.ruleset, self.traced = ruleset, traced
        self.layout = Layout(ruleset, players, teams or _count_teams(ruleset, options, players))
        self.values = Values(self.layout)
        self.handling = (TracedHandling if traced else Handling)(self.layout)
        self.reached: set[int] = set()
        self._module = Module(self._helpers())
        self._expressions = flow.expressions_class(self.layout, options, self._module, traced)
        self._terms: dict[object, typed.Term] = {}
        self._flow = flow(self._expressions, self.handling)
        routine = first_step or ruleset.game
        assert routine is not None
        self.first_block, names = self._flow.compile(routine)
        get = self._module.get
        self.blocks: list[Any] = [name and get(name) for name in names]
        self.decisions = [
            Decision(
                question.span, tuple(Choice(action, get(o), get(t)) for action, o, t in question.choices)
            )
            for question in self._flow.questions
        ]
        self.sealed = {number for number, question in enumerate(self._flow.questions) if question.sealed}
        """The decisions that are made `at once`."""
        self.only_choices: list[Any] = [c[0][1:] if len(c) == 1 else (None, None) for _, c in self.decisions]
        """For each decision that has just one action, its offer and its take."""
        self.settle: Callable[[State], None] = get("settle")
        if ruleset.card_value:
            self.handling.card_value = lambda card: get(self._expressions.worth())[card]
        self._set_starting_values()

    def _helpers(self) -> dict[str, Any]:
        handling = {name: getattr(self.handling, name) for name in vars(Handling) if not name.startswith("_")}
        return {
            **dict(getmembers(primitives, isfunction)),
            **handling,
            **{
                each.__name__: each
                for each in (math.ceil, math.floor, type, int, Phrase, GameOver, LeaveStep)
            },
            "can": lambda offer, state, seat: bool(offer(state, seat, seat)),
            "nothing": lambda state: None,
            "compared": _compared,
            "run": self.run,
            "reached": self.reached,
            "INITIAL": self.layout.initial,
        }

    def run(self, state: State, block: int) -> None:
        """Runs blocks that come to no decision."""
        while block:
            block = self.blocks[block](state)

    def _set_starting_values(self) -> None:
        initial = self.layout.initial
        initial[FUEL] = FULL_TANK
        for variable in self.ruleset.variables.values():
            if variable.start:
                value = self.evaluate(variable.start, initial, refuel=False)
                if variable.type.depth:
                    with self.explaining(variable.start.span):
                        value = primitives.storable(initial, value)
                for slot in self.layout.slots[variable.name].values():
                    initial[slot] = value

    def function(
        self, body: typed.Expression, parameters: tuple[typed.Local, ...] = ()
    ) -> Callable[..., Any]:
        """Any checked expression as a function of the state and the parameters. The caller gives it fuel."""
        if (body, parameters) not in self._terms:
            self._terms[body, parameters] = typed.Term(parameters, body)
        function: Callable[..., Any] = self._expressions.function(self._terms[body, parameters])
        return function

    def evaluate(
        self, what: typed.Expression | typed.Term, state: State, *arguments: Any, refuel: bool = True
    ) -> Any:
        """The value in this state. Raises RulesetError if it fails."""
        body, parameters = (what.body, what.parameters) if isinstance(what, typed.Term) else (what, ())
        if refuel:
            state[FUEL] = FULL_TANK
        with self.explaining(body.span):
            return self.function(body, parameters)(state, *arguments)

    def offer(self, action: Action, duties: int | None = None) -> Offer:
        offer: Offer = self._module.get(self._flow.offers.offer(action.name, duties).text)
        return offer

    def effort(self) -> tuple[int, int]:
        """The characters of Python compiled so far, and the ticks that went into constants."""
        return self._module.size, self._expressions.simplifier.spent

    def picks_needed(self, requirement: Requirement) -> int:
        return self._flow.offers.levels[requirement]

    def coverage(self) -> dict[tuple[str, str, Span], bool]:
        """For each ("step" or "rule", name, place) that play could reach, whether any traced game has."""
        return {place: number in self.reached for place, number in self._flow.places.items()}

    @contextmanager
    def explaining(self, span: Span) -> Iterator[None]:
        try:
            yield
        except RULE_FAILURES as error:
            raise self.failure(error, span) from None

    def failure(self, error: Exception, span: Span) -> RulesetError:
        return self.error(self._module.explain(error, span))

    def error(self, diagnostic: Diagnostic) -> RulesetError:
        return RulesetError(name_the_variant(self.ruleset.document, [diagnostic]))


def _count_teams(ruleset: Ruleset, options: dict[str, OptionValue], players: int) -> int:
    """The layout rests on this, so it is worked out in a program that has no steps."""
    written = ruleset.team_count
    if written is None or isinstance(written, typed.Constant):
        return ruleset.most_teams
    bare = Program(ruleset, options, players, False, typed.Routine("", written.span, (), ()), teams=players)
    teams: int = bare.evaluate(written, bare.layout.initial)
    if not 1 <= teams <= players:
        message = f"{players} players cannot make {teams} teams"
        raise bare.error(Diagnostic("error", Code.FAILED_RULE, written.span, message))
    return teams


def _compared(state: State, rule: Rule, holds: bool, working: Callable[[], Text]) -> bool:
    trace = state[TRACE]
    if trace and trace.narrating:
        trace.compared(state, rule, holds, working())
    return holds
