"""Checks the figures that a simulation takes as each game ends."""

from collections.abc import Iterator, Sequence
from typing import Any

from ..base.diagnostics import Code
from ..base.source import Text
from ..model import fields, typed
from ..model.document import Mapping
from ..model.ruleset import PLAYER_COUNT, Measure
from ..model.types import DECIMAL, NONE, NUMERIC, PLAYERS, UNKNOWN, WORDY, Kind
from ..syntax.parser import parse_expression
from .context import Context, Scope, quote
from .expressions.functions import check_for
from .expressions.names import is_own_value
from .expressions.sizes import setting

MAX_MEASURED_ITEMS = 500


def check_measures(cx: Context, key: Text, entry: Mapping) -> Iterator[Measure]:
    """One measure, or with `for`, one for each item."""
    winners, about = typed.Local("winners", PLAYERS), fields.string(entry, "about")
    scope = Scope() if is_own_value(cx, "winners", Scope()) else Scope().inner(winners)
    binder = None
    if written := fields.text(entry, "for"):
        if (found := check_for(cx, written, scope)) is None:
            return
        binder, scope = found
    value, by = _value(cx, fields.text(entry, "value") or key, scope), _by(cx, entry, scope)
    if binder and binder.test:
        untaken = typed.Constant(value.span, NONE, None)
        value = cx.operation("if", value.span, value.type.or_none(), binder.test, value, untaken)
    parameters = (winners, binder.local) if binder else (winners,)
    value_term, by_term = typed.Term(parameters, value), typed.Term(parameters, by) if by else None

    def measure(name: str, *item: typed.Expression) -> Measure:
        def taken(term: typed.Term) -> typed.Expression:
            span = term.body.span
            return typed.TermCall(span, term.body.type, term, (cx.operation("winners", span, PLAYERS), *item))

        cx.count_parts(10, key.span)
        return Measure(name, key.value, about, taken(value_term), taken(by_term) if by_term else None)

    if binder is None:
        yield measure(key.value)
        return
    for item in _items(cx, binder.source):
        label = cx.ruleset.cards[item].id if binder.local.type.kind is Kind.CARD else item
        yield measure(f"{key.value}[{label}]", typed.Constant(binder.source.span, binder.local.type, item))


def _value(cx: Context, text: Text, scope: Scope) -> typed.Expression:
    value = cx.value(parse_expression(text, cx.report), scope, UNKNOWN)
    return value if value.kind is Kind.TRUTH else cx.coerce(value, DECIMAL)


def _by(cx: Context, entry: Mapping, scope: Scope) -> typed.Expression | None:
    text = fields.text(entry, "by")
    by = cx.value(parse_expression(text, cx.report), scope, UNKNOWN) if text else None
    if by and by.kind in (Kind.LIST, Kind.TEXT, Kind.CHANGES):
        message = f"{quote(by.span)} is {by.type}, but games are told apart by one value"
        cx.report.error(Code.WRONG_TYPE, by.span, message)
    return by


def _items(cx: Context, source: typed.Expression) -> Sequence[Any]:
    kind, items = source.type.item.kind, _known_before_play(cx, source)
    if kind is Kind.UNKNOWN:
        return ()
    if (
        items is None
        or kind not in {*WORDY, *NUMERIC, Kind.CARD} - {Kind.DECIMAL}
        or source.type.item.optional
    ):
        message = f"a report cannot have a line for each of {quote(source.span)}"
        hint = 'name a table, "all cards" or "players", or write the list out; "where" can narrow it'
        cx.report.error(Code.WRONG_PLACE, source.span, message, hint)
        return ()
    if items[MAX_MEASURED_ITEMS:]:
        cx.report.error(Code.LIMIT, source.span, f"a measure can be for at most {MAX_MEASURED_ITEMS} items")
        return ()
    return items


def _known_before_play(cx: Context, source: typed.Expression) -> Sequence[Any] | None:
    ruleset = cx.ruleset
    match source:
        case typed.Constant():
            return tuple(source.value or ())
        case typed.TermCall(arguments=()):
            return _known_before_play(cx, source.term.body)
        case typed.Operation(name="players"):
            return range(1, setting(cx, PLAYER_COUNT, ruleset.default_players) + 1)
        case typed.Operation(name="teams") if isinstance(ruleset.team_count, typed.Constant):
            return range(1, ruleset.most_teams + 1)
        case typed.Operation(name="range" | "list", operands=operands):
            values = [each.value for each in operands if isinstance(each, typed.Constant)]
            if len(values) == len(operands) and None not in values:
                return values if source.name == "list" else range(values[0], values[1] + 1)
    return None
