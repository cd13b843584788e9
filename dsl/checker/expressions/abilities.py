"""Whether a seat can take an action, or any of a group."""

from ...model import typed
from ...model.types import PLAYER, TRUTH, list_of
from ...syntax import tree as syntax
from ..action_groups import offered
from ..context import Context, Scope
from .coercion import present


def check_can(cx: Context, node: syntax.Can, scope: Scope) -> typed.Expression:
    """An action's name means it alone, so that one in its group may require `player cannot` of it."""
    span = node.span
    cx.reads_state(span)
    actions = (node.action,) if node.action.text in cx.action_entries else offered(cx, [node.action])
    for action in actions:
        cx.action(action, with_effect=False)
    seat = present(cx, cx.value(node.seat, scope, PLAYER))
    tests = [typed.Can(span, TRUTH, action.text, seat) for action in actions]
    if len(tests) == 1:
        return tests[0]
    return cx.operation("any", span, TRUTH, cx.operation("list", span, list_of(TRUTH), *tests))
