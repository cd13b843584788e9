"""Warns where `hand`, which is a list of zones, is taken for the cards in one of them."""

from ...base.diagnostics import Code
from ...model import typed
from ...model.types import Kind
from ..context import Context, quote


def warn_of_testing_zones(cx: Context, items: typed.Expression) -> None:
    """For `is empty` and `any`, whose answer would never change."""
    if _is_family(items):
        _warn(cx, items, "this asks whether there are zones, not cards")


def warn_of_counting_zones(cx: Context, items: typed.Expression) -> None:
    """To count numbered zones makes sense, since an option may size them."""
    if isinstance(items, typed.ZoneValue) and _is_family(items):
        family = cx.ruleset.zones[items.name].family
        if family and family.per in ("player", "team") and not family.second:
            _warn(cx, items, "this counts zones, not cards")


def warn_of_picking_zones(cx: Context, name: str, items: typed.Expression) -> None:
    if name in ("card", "cards") and _is_family(items):
        _warn(cx, items, f'this picks a whole zone as "{name}"')


def _is_family(items: typed.Expression) -> bool:
    return isinstance(items, typed.ZoneValue | typed.Row) and items.type.item.kind is Kind.ZONE


def _warn(cx: Context, items: typed.Expression, problem: str) -> None:
    hint = f"say which one in [ ], or write cards_in({items.span.written[:60]}) for the cards of them all"
    cx.report.warning(
        Code.WRONG_TYPE, items.span, f"{quote(items.span)} is several zones, so {problem}", hint
    )
