"""The signs and keywords that stand between or before values."""

from typing import assert_never

from ...base.diagnostics import Code
from ...base.source import Span, normalised
from ...model import typed
from ...model.types import DECIMAL, NUMERIC, TRUTH, WORDY, Kind, Type, join, list_of
from ...syntax import tree as syntax
from ..context import Context, Scope, quote, unknown
from ..lints.zones_as_cards import warn_of_testing_zones
from .coercion import (
    as_key,
    as_list,
    as_number,
    ids_of,
    may_be_equal,
    names_kinds,
    number_type,
    present,
    unify,
)
from .names import is_declared
from .ranges import check_range, check_subsets
from .rule_fields import check_needed

_ARITHMETIC = {"+": "add", "-": "subtract", "*": "multiply", "/": "divide", "mod": "mod"}
_COLLECTIONS = (Kind.LIST, Kind.ZONE)


def check_unary(cx: Context, node: syntax.Unary, scope: Scope) -> typed.Expression:
    match node.operator:
        case "!":
            return check_needed(cx, node, scope)
        case "not":
            return cx.operation("not", node.span, TRUTH, cx.test(node.operand, scope))
        case "empty":
            warn_of_testing_zones(cx, items := as_list(cx, cx.expression(node.operand, scope)))
            return cx.operation("empty", node.span, TRUTH, items)
        case "-":
            number = as_number(cx, cx.expression(node.operand, scope))
            if isinstance(number, typed.Constant) and number.kind in NUMERIC:
                return typed.Constant(node.span, number_type(number), -number.value)
            return cx.operation("negate", node.span, number_type(number), number)
    assert_never(node.operator)


def check_binary(cx: Context, node: syntax.Binary, scope: Scope, expected: Type | None) -> typed.Expression:
    operator, span = node.operator, node.span
    match operator:
        case "and" | "or":
            return cx.operation(operator, span, TRUTH, cx.test(node.left, scope), cx.test(node.right, scope))
        case "=" | "!=":
            return _equality(cx, operator, *_by_kind(cx, *_both(cx, node, scope)), span)
        case "<" | "<=" | ">" | ">=":
            return _order(cx, operator, *_both(cx, node, scope), span)
        case "in":
            return _membership(cx, *_by_kind(cx, *_both(cx, node, scope)), span)
        case "to":
            return check_range(cx, node, scope)
        case "of" | "or more of":
            return check_subsets(cx, node, scope)
        case "with" | "after":
            items = as_list(cx, cx.expression(node.left, scope))
            first = cx.value(node.right, scope, items.type.item)
            return cx.operation(f"starting_{operator}", span, items.type, items, first)
        case "+" | "-" | "*" | "/" | "mod":
            left = cx.expression(node.left, scope, expected)
            right = cx.expression(node.right, scope, left.type if left.kind in _COLLECTIONS else None)
            return combine(cx, operator, left, right, span)
    assert_never(operator)


def combine(
    cx: Context, sign: str, left: typed.Expression, right: typed.Expression, span: Span
) -> typed.Expression:
    """Arithmetic, and `+` and `-` on lists."""
    if Kind.UNKNOWN in (left.kind, right.kind):
        return unknown(span)
    if (sign in "+-" and left.kind in _COLLECTIONS) or (sign == "+" and right.kind in _COLLECTIONS):
        return _combine_lists(cx, sign, left, right, span)
    if Kind.NOTHING in (left.kind, right.kind):
        # It might have been a list, a whole number or a decimal, so the result is no better known.
        return present(cx, left if left.kind is Kind.NOTHING else right)
    left, right = as_number(cx, left), as_number(cx, right)
    type = DECIMAL if sign == "/" else number_type(left, right)
    name = _ARITHMETIC[sign] + ("_exact" if type == DECIMAL and sign != "/" else "")
    return cx.operation(name, span, type, left, right)


def _combine_lists(
    cx: Context, sign: str, left: typed.Expression, right: typed.Expression, span: Span
) -> typed.Expression:
    def as_operand(value: typed.Expression, other: typed.Expression) -> typed.Expression:
        is_one_zone = value.kind is Kind.ZONE and other.type.item.kind is Kind.ZONE
        is_one_list = value.kind is Kind.LIST and value.type.item.kind is not Kind.NOTHING
        if (
            value.kind in _COLLECTIONS
            and not is_one_zone
            and not (is_one_list and value.type.depth < other.type.depth)
        ):
            return as_list(cx, value)
        return cx.operation("single", value.span, list_of(value.type.or_none(False)), value)

    first, second = as_operand(left, right), as_operand(right, left)
    if NUMERIC & {left.kind, right.kind} and any(side.type.is_cards for side in (first, second)):
        return as_number(cx, left if left.kind in _COLLECTIONS else right)
    type, operands = unify(cx, [first, second])
    if sign == "-":
        _warn_of_equal_dice(cx, left, right, span)
        return cx.operation("without", span, first.type, *operands)
    return cx.operation("concatenate", span, type, *operands)


def _warn_of_equal_dice(cx: Context, left: typed.Expression, right: typed.Expression, span: Span) -> None:
    """Taking a 4 from the dice takes every 4, which is seldom meant of one that a player has picked."""
    if not isinstance(right, typed.LocalValue) or right.type.innermost.kind in (Kind.CARD, Kind.UNKNOWN):
        return
    name = left.local.name if isinstance(left, typed.LocalValue) else getattr(left, "name", "")
    is_picked = any(right.local is pick.local for each in cx.ruleset.actions.values() for pick in each.picks)
    if is_picked and (("dice", name) in cx.used or right.kind is Kind.LIST):
        message = f"this takes out every item that equals one in {quote(right.span)}"
        hint = f"to take out one for each, use rest(LIST, {right.local.name})"
        cx.report.warning(Code.AMBIGUOUS, span, message, hint)


def _both(cx: Context, node: syntax.Binary, scope: Scope) -> tuple[typed.Expression, typed.Expression]:
    """Both operands, the less doubtful first, so that it can tell what a bare word in the other means."""
    left = node.left
    is_bare = isinstance(left, syntax.Name) and not is_declared(cx, left.text, scope)
    if is_bare or isinstance(left, syntax.Quoted | syntax.Symbol):
        second = cx.expression(node.right, scope)
        return cx.expression(left, scope, second.type), second
    first = cx.expression(left, scope)
    return first, cx.expression(
        node.right, scope, list_of(first.type) if node.operator == "in" else first.type
    )


def _by_kind(
    cx: Context, left: typed.Expression, right: typed.Expression
) -> tuple[typed.Expression, typed.Expression]:
    """Cards go by their ids beside the id of alike copies, and beside any word if they were written out."""

    def met(value: typed.Expression, other: typed.Expression) -> typed.Expression:
        is_cards = Kind.CARD in (value.kind, value.type.item.kind) or value.kind is Kind.ZONE
        is_written_out = value.type.innermost.words and other.type.innermost.kind in WORDY
        return ids_of(cx, value) if is_cards and (is_written_out or names_kinds(cx, other)) else value

    return met(left, right), met(right, left)


def _comparable(cx: Context, value: typed.Expression, other: typed.Expression, type: Type) -> bool:
    """Whether `value` can equal something of `type`, which `other` is or holds."""
    if Kind.UNKNOWN in (value.kind, type.kind):
        return False
    for side in (value, other):
        is_card = isinstance(side, typed.Constant) and side.kind is Kind.CARD
        if is_card and cx.ruleset.is_first_of_copies(normalised(side.span.written)):
            message = f"{quote(side.span)} is only the first of its copies"
            hint = 'to mean any of them, compare a column, such as "card.name", or make the copies "alike"'
            cx.report.warning(Code.AMBIGUOUS, side.span, message, hint)
    kinds = {value.kind, type.kind}
    clash = (
        kinds == {Kind.PLAYER, Kind.TEAM} or (Kind.WORD in kinds and kinds & NUMERIC) or Kind.TEXT in kinds
    )
    if clash or join(value.type, type) is None:
        message = f"{quote(value.span)} is {value.type}, and can never equal {type} from {quote(other.span)}"
        hint = "compare one of the card's columns" if Kind.CARD in kinds and kinds & (WORDY | NUMERIC) else ""
        for name in (side.span.written for side in (value, other) if isinstance(side, typed.Constant)):
            hint = (
                f'for the column, say whose: "card.{name}"' if name in cx.card_columns and not hint else hint
            )
        cx.report.error(Code.WRONG_TYPE, value.span, message, hint, about=[other.span.written])
        return False
    return may_be_equal(cx, value, type)


def _equality(
    cx: Context, sign: str, left: typed.Expression, right: typed.Expression, span: Span
) -> typed.Expression:
    if Kind.LIST in (left.kind, right.kind) and Kind.NONE in (left.kind, right.kind):
        return cx.fail(Code.WRONG_TYPE, span, "a list is never none", 'write "is empty"')
    value, other = (left, right) if right.type.closed and not left.type.closed else (right, left)
    if not _comparable(cx, value, other, other.type):
        return typed.Constant(span, TRUTH, False)
    if Kind.LIST in (left.kind, right.kind):
        _, lists = unify(cx, [as_list(cx, left), as_list(cx, right)])
        equal = cx.operation("same_items", span, TRUTH, *lists)
        return equal if sign == "=" else cx.operation("not", span, TRUTH, equal)
    return _comparison(cx, sign, left, right, span)


def _order(
    cx: Context, sign: str, left: typed.Expression, right: typed.Expression, span: Span
) -> typed.Expression:
    if Kind.UNKNOWN in (left.kind, right.kind):
        return typed.Constant(span, TRUTH, False)
    if {left.kind, right.kind} - {Kind.NOTHING} == {Kind.LIST}:
        return cx.operation(sign, span, TRUTH, *(as_key(cx, as_list(cx, side)) for side in (left, right)))
    return _comparison(cx, sign, as_number(cx, left), as_number(cx, right), span)


def _comparison(
    cx: Context, sign: str, left: typed.Expression, right: typed.Expression, span: Span
) -> typed.Expression:
    test = cx.operation(sign, span, TRUTH, left, right)
    if isinstance(test, typed.Operation) and span.source is cx.ruleset.document.source:
        cx.own_comparisons.append(test)
    return test


def _membership(
    cx: Context, value: typed.Expression, items: typed.Expression, span: Span
) -> typed.Expression:
    items = as_list(cx, items)
    if value.kind is Kind.CARD and items.type.item.kind is Kind.ZONE:
        cx.reads_state(span)
        value = cx.operation("zone", value.span, items.type.item, value)
    if not _comparable(cx, value, items, items.type.item):
        return typed.Constant(span, TRUTH, False)
    if isinstance(items, typed.Operation):
        if items.name == "list":
            for item in items.operands:
                may_be_equal(cx, item, value.type)
        if items.name == "range" and value.kind in NUMERIC - {Kind.DECIMAL}:
            return cx.operation("between", span, TRUTH, value, *items.operands)
    # Beside a list of cards, a zone stands for its cards.
    if (common := join(value.type, items.type.item)) and common.kind is Kind.LIST:
        value, items = cx.coerce(value, common), cx.coerce(items, list_of(common))
    return cx.operation("in", span, TRUTH, value, items)
