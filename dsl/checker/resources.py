"""Checks a variable's bounds, and whether its changes are told."""

from ..base.diagnostics import Code
from ..model import fields, typed
from ..model.document import Mapping
from ..model.options import TRUTHS
from ..model.ruleset import Variable
from ..model.types import Kind
from ..syntax.parser import parse_expression
from .context import Context, Scope
from .expressions.coercion import present

_NUMBERS = (Kind.NUMBER, Kind.DECIMAL, Kind.UNKNOWN)


def check_resources(cx: Context) -> None:
    for key, entry in fields.mappings(cx.ruleset.document.root, "state"):
        if variable := cx.ruleset.variables.get(key.value):
            variable.at_least, variable.at_most = (
                _bound(cx, variable, entry, each) for each in ("at_least", "at_most")
            )
            variable.told = _noun(cx, variable, entry)
            _check_start(cx, variable)


def within_bounds(cx: Context, variable: Variable, value: typed.Expression) -> typed.Expression:
    """The value, or the bound that it would pass."""
    for name, bound in (("min_of", variable.at_most), ("max_of", variable.at_least)):
        value = cx.operation(name, value.span, variable.type, value, bound) if bound else value
    return value


def _is_plain_number(variable: Variable) -> bool:
    return variable.type.kind in _NUMBERS and not (variable.type.optional or variable.type.closed)


def _bound(cx: Context, variable: Variable, entry: Mapping, name: str) -> typed.Expression | None:
    if (text := fields.text(entry, name)) is None:
        return None
    if not _is_plain_number(variable):
        message = f'only a variable of the type "number" or "decimal" can have "{name}"'
        cx.report.error(Code.WRONG_TYPE, entry.keys[name].span, message)
        return None
    node = parse_expression(text, cx.report)
    return present(cx, cx.settled("a bound", lambda: cx.value(node, Scope(), variable.type)))


def _noun(cx: Context, variable: Variable, entry: Mapping) -> str | None:
    written = fields.string(entry, "told", "false")
    if written.lower() in TRUTHS:
        return "" if TRUTHS[written.lower()] else None
    if not _is_plain_number(variable):
        message = f'"{variable.name}" is not always a number, so it cannot count "{written[:40]}"'
        cx.report.error(Code.WRONG_TYPE, entry.entries["told"].span, message, 'write "told: true"')
    return written


def _check_start(cx: Context, variable: Variable) -> None:
    if not (variable.at_least or variable.at_most):
        return
    for low, high, problem in (
        (variable.at_least, variable.at_most, '"at_least" is above "at_most"'),
        (variable.at_least, variable.start, '"at_least" is above "start"'),
        (variable.start, variable.at_most, '"start" is above "at_most"'),
    ):
        if (
            isinstance(low, typed.Constant)
            and isinstance(high, typed.Constant)
            and None not in (low.value, high.value)
            and low.value > high.value
        ):
            cx.report.error(Code.BAD_VALUE, low.span, problem)
            return
    variable.start = within_bounds(
        cx, variable, variable.start or typed.Constant(variable.span, variable.type, 0)
    )
