"""Checks `roll`."""

from dataclasses import replace

from ...base.diagnostics import Code, did_you_mean
from ...model import typed
from ...model.types import NUMBER, PLAYERS, UNKNOWN, Kind, list_of
from ...syntax import tree as syntax
from ..context import Context, Scope, local_value, quote
from ..expressions.coercion import as_list, checked_list, fit_to_keep
from .cards import audience

RESULT = "the roll"
"""What the outcome is called until it is given to its target. No rule can spell it."""


def check_roll(cx: Context, node: syntax.Roll, scope: Scope) -> tuple[typed.Body, syntax.Let | syntax.Assign]:
    """The rolling itself, and the statement that keeps its outcome."""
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

    cx.ruleset.rolled_words.update(word for word in type.innermost.words if isinstance(word, str))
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
    rolling = _several(cx, roll, cx.value(node.times, scope, NUMBER), scope) if node.times else (roll,)
    if isinstance(node.target, syntax.Name) and not variable and name not in scope.locals:
        cx.rolled_names.append(node.target)
        return rolling, syntax.Let(node.span, node.target, outcome)
    return rolling, syntax.Assign(node.span, node.target, outcome)


def refuse_misspelt_rolls(cx: Context) -> None:
    """A slip in a variable's name would make a new name, and silently leave the variable as it was."""
    for name in cx.rolled_names:
        if ("local", name.text) not in cx.used and (hint := did_you_mean(name.text, cx.ruleset.variables)):
            message = f'there is no variable called "{name.text}", and nothing uses this roll'
            cx.report.error(Code.UNKNOWN_NAME, name.span, message, hint)


def _several(cx: Context, roll: typed.Roll, times: typed.Expression, scope: Scope) -> typed.Body:
    """So many rolls, whose outcome is the list of them."""
    span = roll.span
    if roll.local.type.innermost.kind is Kind.CARD:
        hint = 'roll one in a "repeat", and move it before the next'
        cx.report.error(Code.WRONG_TYPE, times.span, "the same card could come up twice", hint)
    cx.used.add(("dice", roll.name))
    type = checked_list(cx, roll.local.type, span)
    scope.locals[RESULT] = typed.Local(roll.name, type, changeable=True)
    dice = local_value(scope.locals[RESULT], span)
    die = cx.operation("single", span, type, local_value(roll.local, span))
    more = fit_to_keep(cx, cx.operation("concatenate", span, type, dice, die), type)
    rounds = cx.operation("range", span, list_of(NUMBER), typed.Constant(span, NUMBER, 1), times)
    each = typed.Binder(typed.Local("round", NUMBER), rounds)
    return (
        typed.Assign(span, dice, typed.Constant(span, type, ()), declares=True),
        typed.For(span, each, (replace(roll, name="die"), typed.Assign(span, dice, more))),
    )
