"""Steps that give a result, and where that or a `may` stands for a value."""

from ...base.diagnostics import Code
from ...base.source import Span
from ...model import typed
from ...model.types import NOTHING, TRUTH, Kind, Type, join
from ...syntax import tree as syntax
from ..context import Context, Definition, Scope, kept_type, local_value, quote, unknown
from ..expressions.functions import FUNCTIONS
from ..expressions.names import check_argument, is_declared, is_own_value
from .choices import check_may

Outcome = tuple[typed.Body, typed.Expression]
"""What must be done first, and then the value."""


def check_outcome(
    cx: Context, node: syntax.Expression, scope: Scope, expected: Type | None = None
) -> Outcome:
    """A statement's whole value, which alone may do something."""
    if not _does_something(cx, node, scope):
        return (), cx.expression(node, scope, expected)
    match node:
        case syntax.May():
            return check_may(cx, node, scope)
        case syntax.Unary():
            first, test = check_test(cx, node.operand, scope.inner())
            return first, cx.operation("not", node.span, TRUTH, test)
        case syntax.Binary():
            return _logic(cx, node, scope if node.operator == "and" else scope.inner())
    assert isinstance(node, syntax.Name | syntax.Call)
    return _result(cx, node, scope, expected)


def check_test(cx: Context, node: syntax.Expression, scope: Scope) -> Outcome:
    first, value = check_outcome(cx, node, scope, TRUTH)
    return first, cx.coerce(value, TRUTH)


def _does_something(cx: Context, node: syntax.Expression, scope: Scope) -> bool:
    """A step's name is the last thing that a name can mean."""
    match node:
        case syntax.Unary(_, "not", operand):
            return _does_something(cx, operand, scope)
        case syntax.Binary(_, left, "and" | "or", right):
            return _does_something(cx, left, scope) or _does_something(cx, right, scope)
        case syntax.Name(_, name) | syntax.Call(_, syntax.Name(_, name)) if name in cx.steps:
            if isinstance(node, syntax.Name):
                is_taken = is_own_value(cx, name, scope)
            else:
                is_taken = is_declared(cx, name, scope) or name in cx.prefixes or name in FUNCTIONS
            return not is_taken and bool(_written_gives(cx, cx.steps[name]))
    return isinstance(node, syntax.May)


def _written_gives(cx: Context, step: Definition) -> list[syntax.Give]:
    waiting = list(cx.parsed_steps(step))
    for node in waiting:
        if isinstance(node, syntax.If | syntax.For | syntax.Repeat):
            waiting += node.body + (node.otherwise if isinstance(node, syntax.If) else ())
    return [node for node in waiting if isinstance(node, syntax.Give)]


def _logic(cx: Context, node: syntax.Binary, scope: Scope) -> Outcome:
    """The right side is done only if the left leaves the answer open."""
    span, holds = node.span, local_value(typed.Local("holds", TRUTH.or_none()), node.span)
    first, left = check_test(cx, node.left, scope)
    # What is bound on the right exists only inside the branch.
    then, right = check_test(cx, node.right, scope.inner())
    is_open = holds if node.operator == "and" else cx.operation("not", span, TRUTH, holds)
    rest = typed.If(span, is_open, (*then, typed.Assign(span, holds, right)))
    return (*first, typed.Assign(span, holds, left, declares=True), rest), holds


def _result(cx: Context, node: syntax.Name | syntax.Call, scope: Scope, expected: Type | None) -> Outcome:
    name, written = (node.name, node.arguments) if isinstance(node, syntax.Call) else (node, ())
    arguments = [check_argument(cx, argument, scope) for argument in written]
    routine = cx.step(cx.steps[name.text], arguments, node.span)
    if routine is None:
        return (), unknown(node.span)
    if routine.gives is None:  # it is still being checked, so this is a use of itself
        so_far = expected or _foreseen(cx, cx.steps[name.text])
        if so_far.kind is Kind.NOTHING:
            message = f'nothing has told yet what "{name.text}" gives'
            return (), cx.fail(Code.WRONG_TYPE, node.span, message, 'put its simplest "give" first')
        routine.gives = kept_type(so_far)
    result = typed.Local("result", routine.gives)
    return (typed.Run(node.span, routine, tuple(arguments), result),), local_value(result, node.span)


def _foreseen(cx: Context, step: Definition) -> Type:
    """What it gives, to judge by what has been checked so far and by the plain values further on."""
    plain = (
        cx.expression(give.value, Scope())
        for give in _written_gives(cx, step)
        if isinstance(give.value, syntax.Number) or give.value.span.written in ("true", "false")
    )
    return _common([*(give.value for give in cx.gives[step.name.text].values()), *plain])


def check_give(cx: Context, node: syntax.Give, scope: Scope) -> typed.Body:
    is_handing_over = isinstance(node.value, syntax.Binary) and node.value.operator == "to"
    if scope.step not in cx.steps or (is_handing_over and not node.span.written.startswith("give (")):
        message, hint = 'only a step can "give", and only its result', 'move cards with "top(deck) ⇒ pile"'
        cx.report.error(Code.WRONG_PLACE, node.span, message, hint)
        return ()
    first, value = check_outcome(cx, node.value, scope.inner())
    cx.gives[scope.step][node] = give = typed.Give(node.span, value)
    return *first, give


def _common(values: list[typed.Expression]) -> Type:
    common = NOTHING
    for value in values:
        common = join(common, value.type) or common
    return common


def settle_result(
    cx: Context, routine: typed.Routine, gives: dict[syntax.Give, typed.Give], assumed: Type | None
) -> Type | None:
    """The one type of all that a step gives. `assumed` is what its uses of itself took that to be."""
    if not gives:
        return None
    type = assumed or kept_type(_common([give.value for give in gives.values()]))
    for give in gives.values():
        give.value = cx.coerce(give.value, type if type.kind is Kind.LIST else type.or_none())
    if may_run_out(routine.body):
        message = f'the step "{routine.name}" gives a result, but can also end without one'
        cx.report.error(Code.WRONG_PLACE, routine.span, message, 'end it with a "give"')
    return type


def may_run_out(body: typed.Body) -> bool:
    return not any(map(_is_final, body))


def _is_final(node: typed.Statement) -> bool:
    match node:
        case typed.If():
            return not (may_run_out(node.body) or may_run_out(node.otherwise))
        case typed.While(test=typed.Constant(value=True)):
            return not _leaves_loop(node.body)
    return isinstance(node, typed.Give | typed.End | typed.Leave)


def _leaves_loop(body: typed.Body) -> bool:
    return any(
        _leaves_loop(node.body + node.otherwise)
        if isinstance(node, typed.If)
        else isinstance(node, typed.Leave) and node.step is None
        for node in body
    )


def refuse_leaving_without_result(cx: Context, step: Definition, span: Span) -> None:
    if _written_gives(cx, step):
        message = f"{quote(span)} would end a step without its result"
        cx.report.error(Code.WRONG_PLACE, span, message, 'in that step, write "give ..."')
