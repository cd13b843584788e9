"""Lowers what goes with a variable's value: telling of its changes, and keeping a score that is a term."""

from ...dsl.base.diagnostics import Code
from ...dsl.model.ruleset import Variable
from ...dsl.model.types import PLAYER, TRUTH
from ..fuel import STEP
from . import control, ir
from .builder import constant
from .expressions import Expressions
from .openness import Openness

_A_TELLING = 12 * STEP


def stored(
    expressions: Expressions, variable: Variable, slot: ir.Expression, value: ir.Expression, site: ir.Site
) -> list[ir.Statement]:
    layout = expressions.layout
    may_mark_a_copy = variable.family and variable.family.per == "card" and layout.ruleset.likenesses
    if variable.told is None and not may_mark_a_copy:
        return [ir.Store(slot, value)]
    (value, first), (slot, second) = control.held(value, "value"), control.held(slot, "slot")
    body = [*first, *second]
    if may_mark_a_copy:
        are_alike = {
            at: layout.ruleset.cards[card].is_alike for card, at in layout.slots[variable.name].items()
        }
        message = (
            f'this card is one of alike copies, so it cannot have a "{variable.name}" of its own;'
            ' take "alike" off its cards, or keep the marked ones in a zone of their own'
        )
        body.append(
            ir.Branch(
                expressions.build.lookup(are_alike, slot, site, TRUTH),
                (ir.Fail(Code.FAILED_RULE, message, site),),
            )
        )
    return [*body, *told(variable, slot, value, site), ir.Store(slot, value)]


def told(
    variable: Variable, slot: ir.Expression, value: ir.Expression, site: ir.Site, count: int = 1
) -> list[ir.Statement]:
    """For just before the value is stored in so many slots."""
    return (
        []
        if variable.told is None
        else [ir.Tell("changing", (count,), (slot, value), _A_TELLING * count, site)]
    )


def scoring(expressions: Expressions, openness: Openness | None = None) -> list[ir.Statement]:
    """Brings the scores up to date. With `openness`, one that could give a secret away stays 0."""
    ruleset, build = expressions.ruleset, expressions.build
    if ruleset.score is None or (openness and not openness.is_public(ruleset.score)):
        return []
    score, site, type = (
        expressions.function(ruleset.score),
        ir.Site(ruleset.score.body.span),
        ruleset.score.body.type,
    )
    return [
        ir.Store(
            constant(slot),
            build.apply(
                "within_limit",
                site,
                type,
                build.need(build.call(score, (constant(seat, PLAYER),), site), site),
            ),
        )
        for seat, slot in expressions.layout.slots["score"].items()
    ]
