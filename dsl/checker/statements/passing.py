"""Checks `for ... at once`, whose moves are all worked out before any is made."""

from ...base.characters import find_all
from ...base.diagnostics import Code
from ...base.source import normalised
from ...model import typed
from ...model.types import CARD, NUMBER, TRUTH, ZONE, list_of
from ...syntax import tree as syntax
from ..context import Context, Scope, local_value
from ..expressions.coercion import as_cards, present


def check_moves_at_once(cx: Context, node: syntax.For, binder: typed.Binder, scope: Scope) -> typed.Body:
    plans, moves = list[typed.Statement](), list[typed.Statement]()

    def planned(name: str, item: typed.Expression) -> typed.LocalValue:
        items = typed.Comprehension(item.span, list_of(item.type), item, (binder,))
        named = local_value(typed.Local(name, items.type), item.span)
        plans.append(typed.Assign(node.span, named, items, declares=True))
        return named

    for move in node.body:
        if not isinstance(move, syntax.Move) or move.under:
            if not isinstance(move, syntax.InvalidLine):
                message = 'only moves with "⇒", and no "under", can be made at once'
                hint = 'for sealed choices, write "players choose ACTION at once"'
                cx.report.error(Code.WRONG_PLACE, move.span, message, hint)
            continue
        if not _mentions(move.cards, binder.local.name):
            message = f'at once, this would be the same cards for every "{binder.local.name}"'
            cx.report.error(Code.WRONG_PLACE, move.cards.span, message, 'leave out "at once"')
        loads = planned("loads", as_cards(cx, cx.expression(move.cards, scope, CARD)))
        targets = planned("targets", present(cx, cx.value(move.target, scope, ZONE)))
        moves.append(_made(cx, move, loads, targets, ends_it=move is node.body[-1]))
    return *plans, *moves


def _made(
    cx: Context, move: syntax.Move, loads: typed.Expression, targets: typed.Expression, ends_it: bool
) -> typed.For:
    """Each load goes to its target. No `whenever` looks until the very last has."""
    span, flags = move.span, {"face_up": move.face_up, "at_bottom": move.at_bottom}
    cx.ruleset.operations.update(["move", *(flag for flag, is_set in flags.items() if is_set)])
    place, count = local_value(typed.Local("place", NUMBER), span), cx.operation("count", span, NUMBER, loads)
    operands = tuple(
        present(cx, cx.operation("item", span, each.type.item.or_none(), each, place))
        for each in (loads, targets)
    )
    making: typed.Statement = typed.Handle(span, "move", operands, flags, is_half_done=True)
    if ends_it:
        is_last = cx.operation("=", span, TRUTH, place, count)
        making = typed.If(span, is_last, (typed.Handle(span, "move", operands, flags),), (making,))
    places = cx.operation("range", span, list_of(NUMBER), typed.Constant(span, NUMBER, 1), count)
    return typed.For(span, typed.Binder(place.local, places), (making,))


def warn_of_passing_in_turn(cx: Context, node: syntax.For) -> None:
    """`hand[seat] ⇒ hand[left_of(seat)]`, seat by seat, carries the first hand all the way round."""
    name, seats = node.binder.name.text, node.binder.source
    if seats.span.written == "players" and not node.binder.test and _only_passes_on(node.body, name):
        message = "the cards that a seat is passed here go on again with its own"
        hint = f'to pass them all together, write "for {name} in players at once:" before the move'
        cx.report.warning(Code.WRONG_PLACE, node.body[0].span, message, hint)


def _only_passes_on(body: syntax.Body, name: str) -> bool:
    """With any other line, it may be one pack that is meant to go round the table."""
    match body:
        case [syntax.If(body=one_way, otherwise=other_way)]:
            return _only_passes_on(one_way, name) and _only_passes_on(other_way, name)
        case [syntax.Move(_, syntax.Index(_, zone, syntax.Name(_, key)), syntax.Index(_, same, other))]:
            is_anothers = not isinstance(other, syntax.Name) and _mentions(other, name)
            return key == name and is_anothers and zone.span.written == same.span.written
    return False


def _mentions(node: syntax.Expression, name: str) -> bool:
    return name in find_all(r"\w+", normalised(node.span.written))
