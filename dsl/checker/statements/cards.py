"""Checks the statements that handle cards."""

from typing import assert_never

from ...base.diagnostics import Code
from ...model import typed
from ...model.types import CARD, CARDS, NONE, NUMBER, PLAYER, PLAYERS, ZONE, Kind, list_of
from ...syntax import tree as syntax
from ..context import Context, Scope, local_value
from ..expressions.coercion import as_cards, as_key, as_players, cards_of, present
from ..expressions.functions import ranked
from ..expressions.names import is_declared


def check_card_statement(cx: Context, node: syntax.CardStatement, scope: Scope) -> typed.Handle:
    match node:
        case syntax.Move():
            return _move(cx, node, scope)
        case syntax.Deal():
            return _deal(cx, node, scope)
        case syntax.Shuffle(span, zone, reversals):
            return typed.Handle(span, "shuffle", (_zone(cx, zone, scope),), {"reversals": bool(reversals)})
        case syntax.Sort():
            return _sort(cx, node, scope)
        case syntax.TurnOver(span, zone):
            return typed.Handle(span, "turn_over", (_zone(cx, zone, scope),))
        case syntax.Show():
            return _show(cx, node, scope)
        case syntax.Hide():
            kind, what = _shown(cx, node.what, scope)
            cx.hidden.append(what)
            return typed.Handle(node.span, f"hide_{kind}", (what,))
    assert_never(node)


def _zone(cx: Context, node: syntax.Expression, scope: Scope) -> typed.Expression:
    return present(cx, cx.value(node, scope, ZONE))


def _is_built_in(cx: Context, node: syntax.Expression, scope: Scope, name: str) -> bool:
    return isinstance(node, syntax.Name) and node.text == name and not is_declared(cx, name, scope)


def audience(cx: Context, node: syntax.Expression, scope: Scope) -> typed.Expression:
    """`everyone`, `nobody`, a player, a team or a list of players."""
    if _is_built_in(cx, node, scope, "everyone"):
        return cx.operation("players", node.span, PLAYERS)
    if _is_built_in(cx, node, scope, "nobody"):
        return typed.Constant(node.span, PLAYERS, ())
    return as_players(cx, cx.expression(node, scope, PLAYERS))


def _move(cx: Context, node: syntax.Move, scope: Scope) -> typed.Handle:
    written, target = node.cards, _zone(cx, node.target, scope)
    flags = {"face_up": node.face_up, "at_bottom": node.at_bottom}
    if isinstance(written, syntax.AllCards):
        return typed.Handle(node.span, "gather", (target,), flags)
    if isinstance(written, syntax.Call) and written.name.text == "Sum" and len(written.arguments) == 1:
        written = written.arguments[0]
    source = cx.expression(written, scope, CARD)
    if source.kind is Kind.CARD:
        return typed.Handle(node.span, "move_card", (source, target), flags)
    if source.kind is Kind.ZONE:
        return typed.Handle(node.span, "move_zone", (present(cx, source), target), flags)
    return typed.Handle(node.span, "move", (as_cards(cx, source), target), flags)


def check_burial(cx: Context, node: syntax.Move, under: syntax.Expression, scope: Scope) -> typed.Body:
    """A move to the top, and then a new order for the whole zone, so that no event tells the depth."""
    span, body = node.span, list[typed.Statement]()
    if node.at_bottom:
        cx.report.error(Code.WRONG_PLACE, under.span, 'a move is "at the bottom" or "under", not both')

    def kept(name: str, value: typed.Expression) -> typed.Expression:
        named = local_value(typed.Local(name, value.type), value.span)
        body.append(typed.Assign(span, named, value, declares=True))
        return named

    moving = kept(
        "moving", cx.operation("distinct", span, CARDS, as_cards(cx, cx.expression(node.cards, scope, CARD)))
    )
    zone = kept("zone", _zone(cx, node.target, scope))
    rest = kept("rest", cx.operation("without", span, CARDS, cards_of(cx, zone), moving))
    cover = kept("cover", cx.operation("last_few", span, CARDS, rest, cx.value(under, scope, NUMBER)))
    order = cx.operation("without", span, CARDS, rest, cover)
    for upper in (moving, cover):
        order = cx.operation("concatenate", span, CARDS, order, upper)
    # The order is settled first, and a `whenever` that the move sets off may have changed the zone since.
    order, now = kept("order", order), cards_of(cx, zone)
    gone, come = (cx.operation("without", span, CARDS, *pair) for pair in ((order, now), (now, order)))
    order = cx.operation("concatenate", span, CARDS, cx.operation("without", span, CARDS, order, gone), come)
    cx.ruleset.operations.update(["move", "arrange", *["face_up"] * node.face_up])
    move = typed.Handle(span, "move", (moving, zone), {"face_up": node.face_up})
    return *body, move, typed.Handle(span, "arrange", (zone, order))


def _deal(cx: Context, node: syntax.Deal, scope: Scope) -> typed.Handle:
    span, count, packet, first = node.span, node.count, node.packet, node.first
    source = _zone(cx, node.source, scope)
    targets = cx.expression(node.targets, scope, ZONE)
    if targets.kind is Kind.ZONE:
        targets = cx.operation("list", targets.span, list_of(ZONE), present(cx, targets))
    operands = (
        source,
        cx.coerce(targets, list_of(ZONE)),
        present(cx, cx.value(count, scope, NUMBER)) if count else typed.Constant(span, NONE, None),
        cx.value(packet, scope, NUMBER) if packet else typed.Constant(span, NUMBER, 1),
        present(cx, cx.value(first, scope, PLAYER)) if first else typed.Constant(span, NONE, None),
    )
    return typed.Handle(span, "deal", operands, {"face_up": node.face_up})


def _sort(cx: Context, node: syntax.Sort, scope: Scope) -> typed.Handle:
    written = node.ranking
    ranking = ranked(cx, written, scope, lambda key: as_key(cx, key))
    if not isinstance(written, syntax.Ranking):
        return typed.Handle(node.span, "arrange", ())
    if written.binder.test:
        message = "a zone is sorted whole"
        cx.report.error(Code.WRONG_PLACE, written.binder.test.span, message, 'drop the "where"')
    order = typed.Ranked(node.span, list_of(ranking.item), "sorted_by", ranking.binder, ranking.key)
    return typed.Handle(node.span, "arrange", (_zone(cx, written.binder.source, scope), order))


def _shown(cx: Context, node: syntax.Expression, scope: Scope) -> tuple[str, typed.Expression]:
    what = cx.expression(node, scope, CARD)
    if what.kind is Kind.ZONE:
        return "zones", cx.operation("single", what.span, list_of(ZONE), what)
    return ("zones", what) if what.type.item.kind is Kind.ZONE else ("cards", as_cards(cx, what))


def _show(cx: Context, node: syntax.Show, scope: Scope) -> typed.Handle:
    kind, what = _shown(cx, node.what, scope)
    to = node.audience
    if to is None:
        seats = cx.operation("players", node.span, PLAYERS)
    elif _is_built_in(cx, to, scope, "owner"):
        seats = typed.Constant(to.span, NONE, None)
    else:
        seats = audience(cx, to, scope)
    if node.only:
        cx.used.add(("phrase", "only"))
    return typed.Handle(node.span, f"show_{kind}", (what, seats), {"only": bool(node.only)})
