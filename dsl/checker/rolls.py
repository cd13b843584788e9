"""Checks `roll`."""

from ..base.diagnostics import Code
from ..model import typed
from ..model.types import PLAYERS, UNKNOWN, Kind
from ..syntax import tree as syntax
from .card_statements import audience
from .context import Context, Scope, quote
from .expressions.coercion import as_list

RESULT = "the roll"
"""What the outcome is called until it is given to its target. No rule can spell it."""


def check_roll(cx: Context, node: syntax.Roll, scope: Scope) -> tuple[typed.Roll, syntax.Let | syntax.Assign]:
    """The roll itself, and the statement that keeps its outcome."""
    target = node.target
    while isinstance(target, syntax.Index):
        target = target.subject
    name = target.text if isinstance(target, syntax.Name) else "roll"
    variable = None if name in scope.locals else cx.ruleset.variables.get(name)

    items = as_list(cx, cx.expression(node.items, scope, variable.type if variable else None))
    type = items.type.item
    if type.innermost.kind in (Kind.TEXT, Kind.CHANGES, Kind.NOTHING, Kind.NONE):
        hint = "roll from numbers, words, cards, players or zones"
        cx.report.error(
            Code.WRONG_TYPE, node.items.span, f"{quote(node.items.span)} has nothing to roll", hint
        )
        type = UNKNOWN
    local = scope.locals[RESULT] = typed.Local(name, type.or_none() if type.kind is Kind.CARD else type)

    seats = audience(cx, node.audience, scope) if node.audience else None
    is_public = (
        variable
        and variable.seen_by == "everyone"
        and not (variable.family and variable.family.per == "card")
    )
    if is_public and node.audience:
        if not (isinstance(seats, typed.Operation) and seats.name == "players"):
            message, hint = f'everyone sees the variable "{name}"', 'roll a new name, or give it a "seen_by"'
            cx.report.warning(Code.WRONG_PLACE, node.audience.span, message, hint)
    elif variable and not seats and not is_public:
        seats = typed.Constant(node.span, PLAYERS, ())  # those who see the variable learn it from that

    outcome = syntax.Name(node.items.span, RESULT)
    roll = typed.Roll(node.span, name, local, items, seats)
    if isinstance(node.target, syntax.Name) and not variable and name not in scope.locals:
        return roll, syntax.Let(node.span, node.target, outcome)
    return roll, syntax.Assign(node.span, node.target, outcome)
