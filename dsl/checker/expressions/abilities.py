"""An action as a choice or `can` names it, with the values that it is given."""

from ...base.diagnostics import Code
from ...model import typed
from ...model.ruleset import Action
from ...model.types import PLAYER, TRUTH, Kind, list_of
from ...syntax import tree as syntax
from ..context import Context, Scope, how_to_write, kept_type, quote
from .action_groups import offered
from .coercion import present
from .names import check_argument

_UNTOLD = (Kind.NOTHING, Kind.UNKNOWN)


def check_can(cx: Context, node: syntax.Can, scope: Scope) -> typed.Expression:
    """An action's name means it alone, so that one in its group may require `player cannot` of it."""
    span = node.span
    cx.reads_state(span)
    offers = (node.action,) if node.action.name.text in cx.action_entries else offered(cx, [node.action])
    given = [(offer.name.text, check_offer(cx, offer, scope, with_effect=False)) for offer in offers]
    seat = present(cx, cx.value(node.seat, scope, PLAYER))
    tests = [typed.Can(span, TRUTH, name, seat, arguments) for name, arguments in given]
    if len(tests) == 1:
        return tests[0]
    return cx.operation("any", span, TRUTH, cx.operation("list", span, list_of(TRUTH), *tests))


def check_offer(
    cx: Context, offer: syntax.Offer, scope: Scope, with_effect: bool
) -> tuple[typed.Expression, ...]:
    """The arguments. An action is checked only once, so its first use settles their types."""
    name = offer.name.text
    wanted = cx.action_parameters.get(name, ())
    if name in cx.action_entries and len(wanted) != len(offer.arguments):
        cx.used.add(("action", name))
        message = f'this is not what "{name}" takes'
        cx.report.error(Code.WRONG_COUNT, offer.span, message, how_to_write(name, wanted))
        return ()
    if wanted and name not in cx.given:
        values = [check_argument(cx, each, scope) for each in offer.arguments]
        if any(value.type.innermost.kind is Kind.UNKNOWN for value in values) and not cx.report.errors:
            return ()  # a step that nothing uses has no types to give, so another use may settle them
        cx.given[name] = tuple(_parameter(cx, *each) for each in zip(wanted, values, strict=True))
    action = cx.action(offer.name, with_effect)
    return _arguments(cx, action, offer, scope) if action else ()


def _parameter(cx: Context, written: syntax.Name, value: typed.Expression) -> typed.Local:
    name = written.text
    type = PLAYER if name == "seat" and value.kind is Kind.NUMBER else kept_type(value.type)
    if type.kind is Kind.NONE or type.depth > 1 or type.innermost.kind in (Kind.TEXT, Kind.CHANGES):
        message = f'{quote(value.span)} is {value.type}, which cannot be the first "{name}" of an action'
        type = cx.fail(Code.WRONG_TYPE, value.span, message, "give cards, players, numbers or words").type
    return typed.Local(name, type, named_at=written.span)


def _arguments(
    cx: Context, action: Action, offer: syntax.Offer, scope: Scope
) -> tuple[typed.Expression, ...]:
    arguments = []
    for local, written in zip(action.given, offer.arguments, strict=False):
        type = local.type if local.type.kind is Kind.LIST else local.type.or_none()
        is_word = type.kind is Kind.WORD and not type.closed
        value = check_argument(cx, written, scope) if is_word else cx.expression(written, scope, type)
        if type.innermost.kind is Kind.NOTHING and value.type.innermost.kind not in _UNTOLD:
            message = f'the first use of "{action.name}" does not tell what its "{local.name}" holds'
            value = cx.fail(Code.WRONG_TYPE, value.span, message)
        arguments.append(cx.coerce(value, type))
    return tuple(arguments)
