"""A ruleset as IR, for one set of options and one number of players. Both back ends start from this."""

from typing import Any

from ...dsl.model import typed
from ...dsl.model.options import OptionValue
from ...dsl.model.ruleset import Action, Requirement, Strategy
from ...dsl.model.types import PLAYER, Kind
from ..fuel import FULL_TANK
from ..layout import FUEL, Layout
from . import ir
from .builder import Builder, Evaluator, get
from .offers import pick_shape, picks_of
from .passes.flattening import Flattening
from .shapes import Shape
from .statements import Statements
from .variables import scoring


class Lowered:
    """What only watches a game, such as a display or a measure, is lowered when it is first asked for."""

    def __init__(self, layout: Layout, options: dict[str, OptionValue], evaluator: Evaluator) -> None:
        self.layout, self._evaluator = layout, evaluator
        self._build = Builder(layout, evaluator)
        self._statements = Statements(self._build, options)
        self._terms: dict[object, typed.Term] = {}
        self._ratings: dict[typed.Term, ir.Function] = {}
        self._flattening = Flattening(layout, layout.ruleset.document.root.span)
        self.blocks, self.decisions = self._flattening.blocks, self._flattening.decisions
        self.holders = self._flattening.holders
        """Where the steps keep cards, and the arguments of the actions on offer."""
        self.holders += [
            (slot, ()) for each, slot in layout.arguments.items() if each.type.innermost.kind is Kind.CARD
        ]
        self.places = self._statements.steps.places
        self.first_block = 0

    def lower_game(self, first_step: typed.Routine) -> None:
        """Raises Fault if a starting value fails."""
        self._set_starting_values()
        steps, site = self._statements.steps, ir.Site(first_step.span)
        settle = steps.watch()
        _, play = steps.call(steps.step(first_step), (), site)
        body = *settle, play, *scoring(self._statements.expressions)
        self.first_block = self._flattening.entry(self._build.step("start", (), body, site)).block

    def _set_starting_values(self) -> None:
        expressions, initial = self._statements.expressions, self.layout.initial
        initial[FUEL] = FULL_TANK
        for variable in self.layout.ruleset.variables.values():
            if variable.start:
                start: Any = expressions.kept(variable.start)
                if isinstance(start, ir.Const):
                    start = start.value
                else:
                    function = self._build.term("start", (), start, ir.Site(variable.start.span))
                    start = self._evaluator.function(function)(initial)
                for slot in self.layout.slots[variable.name].values():
                    initial[slot] = start

    def function(self, body: typed.Expression, parameters: tuple[typed.Local, ...] = ()) -> ir.Function:
        """Any checked expression as a function of the parameters."""
        if (body, parameters) not in self._terms:
            self._terms[body, parameters] = typed.Term(parameters, body)
        return self._statements.expressions.function(self._terms[body, parameters])

    def offer(self, action: Action, duties: int | None = None) -> ir.Function:
        return self._statements.offers.offer(action.name, duties)

    def rating(self, bot: Strategy, action: Action) -> ir.Function | None:
        """How well a bot likes one of the action's picks, as a function of the actor, the player and that."""
        term = bot.prefer.get(action.name)
        if term and term not in self._ratings:
            site, expressions = ir.Site(term.body.span), self._statements.expressions
            given = (
                ir.Local("actor", Shape(PLAYER)),
                ir.Local("player", Shape(PLAYER)),
                ir.Local("pick", pick_shape(action)),
            )
            arguments = [get(given[0]), get(given[1]), *picks_of(self._build, action, get(given[2]), site)]
            value = expressions.shorthands.or_zero(expressions.call(term, arguments, site.span), site)
            self._ratings[term] = self._build.term(bot.name, given, value, site)
        return self._ratings[term] if term else None

    def asks_origins(self, bot: Strategy) -> bool:
        ratings = (self.rating(bot, action) for action in self.layout.ruleset.actions.values())
        return any(rating and ir.ORIGINS in rating.facts.reads for rating in ratings)

    def picks_needed(self, requirement: Requirement) -> int:
        return self._statements.offers.levels[requirement]

    @property
    def compares_sentences(self) -> bool:
        return self._build.compares_sentences

    def effort(self) -> tuple[int, int]:
        """The nodes lowered so far, and the ticks that went into constants."""
        return self._statements.expressions.work, FULL_TANK - self._build.folding_fuel
