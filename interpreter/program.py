"""A ruleset compiled for one set of options and one number of players, as the reference back end runs it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any, NamedTuple

from ..dsl.base.diagnostics import Code, Diagnostic, RulesetError
from ..dsl.base.source import Span
from ..dsl.base.stack_room import make_stack_room
from ..dsl.model import typed
from ..dsl.model.options import OptionValue
from ..dsl.model.ruleset import Action, Ruleset
from ..dsl.variants.edit_notes import name_the_variant
from .errors import Fault
from .fuel import refuel
from .layout import Layout, State
from .lowering import ir
from .lowering.lowered import Lowered
from .reference.module import Module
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
    sealed: bool
    choices: tuple[Choice, ...]


def lower(
    ruleset: Ruleset, options: dict[str, OptionValue], players: int, first_step: typed.Routine | None = None
) -> Lowered:
    """Raises RulesetError if the number of teams or a starting value fails."""
    make_stack_room()
    layout = Layout(ruleset, players, _count_teams(ruleset, options, players))
    folder, routine = Module(layout, loud=False), first_step or ruleset.game
    lowered = Lowered(layout, options, folder)
    assert routine is not None
    try:
        lowered.lower_game(routine)
    except Fault as fault:
        raise _error(ruleset, folder.explain(fault, routine.span)) from None
    return lowered


def _count_teams(ruleset: Ruleset, options: dict[str, OptionValue], players: int) -> int:
    """The layout rests on this, so it is worked out in a program that has no steps."""
    written = ruleset.team_count
    if written is None or isinstance(written, typed.Constant):
        return ruleset.most_teams
    layout = Layout(ruleset, players, players)
    bare = Program(Lowered(layout, options, Module(layout, loud=False)), loud=False)
    teams: int = bare.evaluate(written, layout.initial)
    if not 1 <= teams <= players:
        message = f"{players} players cannot make {teams} teams"
        raise bare.error(Diagnostic("error", Code.FAILED_RULE, written.span, message))
    return teams


def _error(ruleset: Ruleset, diagnostic: Diagnostic) -> RulesetError:
    return RulesetError(name_the_variant(ruleset.document, [diagnostic]))


class Program:
    """Only a `loud` one keeps events, words sentences and tests invariants. The game is the same.

    A `watched` one keeps just the events of actions, cards and rolls.
    """

    def __init__(self, lowered: Lowered, loud: bool, watched: bool = False) -> None:
        self.lowered, self.layout, self.ruleset = lowered, lowered.layout, lowered.layout.ruleset
        self.loud = loud or lowered.compares_sentences
        self.is_traced = self.loud or watched
        self.values = Values(self.layout)
        self.watcher: Callable[[Any, int], None] | None = None
        """Is given each machine that has run to a decision or failed, and the fuel that it burnt."""
        self._module = Module(self.layout, self.loud, watched)
        self._functions: dict[object, Callable[..., Any]] = {}
        self.handling = self._module.handling
        self.handling.card_value = self._card_value
        self.blocks = [self._module.function(block) for block in lowered.blocks]
        self.decisions = [
            Decision(
                span,
                sealed,
                tuple(Choice(a, *map(self._module.function, functions)) for a, *functions in choices),
            )
            for span, sealed, choices in lowered.decisions
        ]

    @cached_property
    def invariants(self) -> list[tuple[str, Span, Callable[[State], Any]]]:
        return [(name, test.span, self.function(test)) for name, test in self.ruleset.invariants.items()]

    def _card_value(self, card: int) -> Any:
        assert self.ruleset.card_value is not None
        return self.evaluate(self.ruleset.card_value, self.layout.copy(self.layout.initial), card) or 0

    def compiled(self, function: ir.Function) -> Callable[..., Any]:
        """As a function of the state and its parameters. The caller gives it fuel."""
        return self._module.function(function)

    def function(
        self, body: typed.Expression, parameters: tuple[typed.Local, ...] = ()
    ) -> Callable[..., Any]:
        if (known := self._functions.get((body, parameters))) is None:
            known = self._functions[body, parameters] = self.compiled(self.lowered.function(body, parameters))
        return known

    def offer(self, action: Action, duties: int | None = None) -> Offer:
        return self.compiled(self.lowered.offer(action, duties))

    def evaluate(self, what: typed.Expression | typed.Term, state: State, *arguments: Any) -> Any:
        """The value in this state, on a tank of its own. Raises RulesetError if it fails."""
        body, parameters = (what.body, what.parameters) if isinstance(what, typed.Term) else (what, ())
        refuel(state)
        with self.explaining(body.span):
            return self.function(body, parameters)(state, *arguments)

    def coverage(self) -> dict[tuple[str, str, Span], bool]:
        """For each ("step" or "rule", name, place) that play could reach, whether any of its games has."""
        return {place: number in self._module.reached for place, number in self.lowered.places.items()}

    @contextmanager
    def explaining(self, span: Span) -> Iterator[None]:
        try:
            yield
        except Fault as fault:
            raise self.failure(fault, span) from None

    def failure(self, fault: Fault, span: Span) -> RulesetError:
        return self.error(self._module.explain(fault, span))

    def error(self, diagnostic: Diagnostic) -> RulesetError:
        return _error(self.ruleset, diagnostic)
