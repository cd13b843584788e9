"""Ranges of numbers, and selections of a size or a range of sizes."""

from ...base.diagnostics import Code, shortened
from ...base.limits import MAX_NUMBER
from ...model import typed
from ...model.types import DECIMAL, NUMBER, list_of
from ...syntax import tree as syntax
from ..context import Context, Scope, local_value, quote
from .coercion import as_list, checked_list, present


def check_range(cx: Context, node: syntax.Binary, scope: Scope) -> typed.Expression:
    return cx.operation("range", node.span, list_of(NUMBER), *_ends(cx, node, scope))


def check_stride(cx: Context, node: syntax.Stride, scope: Scope) -> typed.Expression:
    """`low + n * stride`, for each `n` from 0 that does not take it past `high`."""
    span, written = node.span, (node.low, node.high, node.stride)
    given = tuple(present(cx, cx.value(each, scope, NUMBER)) for each in written)
    match [each.value if isinstance(each, typed.Constant) else None for each in given]:
        case _, _, 0:
            return cx.fail(Code.BAD_VALUE, node.stride.span, "counting by 0 gets nowhere")
        case int(start), int(end), int(by) if (end - start) * by < 0:
            cx.report.warning(Code.BAD_VALUE, span, f"{quote(span)} is an empty list", f"count by {-by}")
    locals = [typed.Local(name, NUMBER) for name in ("low", "high", "stride", "n")]
    low, high, stride, n = (local_value(local, span) for local in locals)
    strides = cx.operation("divide", span, DECIMAL, cx.operation("subtract", span, NUMBER, high, low), stride)
    last = cx.operation("round_down", span, NUMBER, strides)
    counts = cx.operation("range", span, list_of(NUMBER), typed.Constant(span, NUMBER, 0), last)
    item = cx.operation("add", span, NUMBER, low, cx.operation("multiply", span, NUMBER, n, stride))
    items = typed.Comprehension(span, list_of(NUMBER), item, (typed.Binder(n.local, counts),))
    return typed.TermCall(span, items.type, typed.Term(tuple(locals[:3]), items), given)


def _ends(cx: Context, node: syntax.Binary, scope: Scope) -> list[typed.Expression]:
    low, high = node.left, node.right
    if isinstance(high, syntax.Number):
        hint = f"to count down, write backwards({high.span.written} to {shortened(low.span.written)})"
        if isinstance(low, syntax.Number) and low.value > high.value:
            cx.report.warning(Code.BAD_VALUE, node.span, f"{quote(node.span)} is an empty list", hint)
        elif high.value == 1 and not isinstance(low, syntax.Number | syntax.Unary):
            message = f"{quote(node.span)} is an empty list if {quote(low.span)} is above 1"
            cx.report.warning(Code.BAD_VALUE, node.span, message, hint)
    return [cx.value(end, scope, NUMBER) for end in (low, high)]


def check_subsets(cx: Context, node: syntax.Binary, scope: Scope) -> typed.Expression:
    size = node.left
    if node.operator == "or more of":
        sizes = [cx.value(size, scope, NUMBER), typed.Constant(node.span, NUMBER, MAX_NUMBER)]
    elif isinstance(size, syntax.Binary) and size.operator == "to":
        sizes = _ends(cx, size, scope)
    else:
        sizes = [cx.value(size, scope, NUMBER)]
    items = as_list(cx, cx.expression(node.right, scope))
    name = "card_subsets" if items.type.is_cards else "subsets"
    type = checked_list(cx, list_of(items.type.item), node.span)
    return cx.operation(name, node.span, type, items, sizes[0], sizes[-1])
