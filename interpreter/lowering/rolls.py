"""Lowers `roll`."""

from functools import cached_property

from ...dsl.base.diagnostics import Code
from ...dsl.model import typed
from ...dsl.model.types import NONE, NUMBER, TRUTH, WORD, Kind
from ..fuel import STEP
from . import control, ir
from .builder import constant, get
from .expressions import Expressions
from .shapes import Shape

_A_ROLL = 24 * STEP
"""For the draw and its event."""


class Rolls:
    """All the rolls of a ruleset leave their outcome in one slot, which no view holds."""

    def __init__(self, expressions: Expressions) -> None:
        self._expressions, self._build = expressions, expressions.build

    @cached_property
    def _slot(self) -> ir.Const:
        return constant(self._build.layout.add([0]))

    def roll(self, node: typed.Roll) -> list[ir.Statement]:
        expressions, build, site, type = self._expressions, self._build, ir.Site(node.span), node.local.type
        items, listing = control.held(build.need(expressions.kept(node.items), site), "items")
        shape = items.shape.item(type)
        outcome = expressions.bind(node.local, shape._replace(none=shape.none or type.kind is Kind.CARD))
        seats = expressions.present(node.audience, node.span) if node.audience else constant(None, NONE)
        rolling = (
            ir.Handle("roll", (items, constant(type, WORD), self._slot), (), _A_ROLL, site),
            ir.Set(outcome, build.apply("part", site, type, items, build.load(self._slot, Shape(NUMBER)))),
            ir.Tell("rolled", (node.name, type), (get(outcome), seats), 0, site),
        )
        # An empty pile gives no card, as its top does.
        otherwise = (
            ir.Set(outcome, constant(None, type))
            if type.kind is Kind.CARD
            else ir.Fail(Code.FAILED_RULE, "there is nothing to roll: the list is empty", site)
        )
        return [*listing, ir.Branch(build.apply("nonempty", site, TRUTH, items), rolling, (otherwise,))]
