"""Checks `swap`, of two cards or of all that two zones hold."""

from ...base.source import Span
from ...model import typed
from ...model.types import CARD, CARDS, TRUTH, ZONE, Kind
from ...syntax import tree as syntax
from ..context import Context, Scope, local_value
from ..expressions.coercion import as_cards, present


def check_swap(cx: Context, node: syntax.Swap, scope: Scope) -> typed.Body:
    one, other = (cx.expression(each, scope, CARD) for each in (node.one, node.other))
    if one.kind is other.kind is Kind.ZONE:
        return _of_zones(cx, node.span, present(cx, one), present(cx, other))
    cx.ruleset.operations.add("swap")
    return (
        typed.Handle(node.span, "swap", tuple(present(cx, cx.coerce(each, CARD)) for each in (one, other))),
    )


def _of_zones(cx: Context, span: Span, *zones: typed.Expression) -> typed.Body:
    one, other = (local_value(typed.Local(name, ZONE), span) for name in ("one", "other"))
    held = local_value(typed.Local("held", CARDS), span)
    cx.ruleset.operations.update(("move_zone", "move"))
    exchange = (
        typed.Assign(span, held, as_cards(cx, one), declares=True),
        typed.Handle(span, "move_zone", (other, one), is_half_done=True),
        typed.Handle(span, "move", (held, other)),
    )
    return (
        typed.Assign(span, one, zones[0], declares=True),
        typed.Assign(span, other, zones[1], declares=True),
        typed.If(span, cx.operation("!=", span, TRUTH, one, other), exchange, ()),
    )
