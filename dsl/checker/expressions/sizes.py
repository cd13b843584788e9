"""How many copies or zones there are, where the options or the number of players decide it.

Types rest on these numbers, so they are worked out here, and the ruleset is checked anew for other settings.
"""

import math
import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

from ...base.diagnostics import Code
from ...base.limits import MAX_NUMBER
from ...base.numbers import write_number
from ...model.ruleset import PLAYER_COUNT, Key, Table
from ...model.types import WORDY
from ...syntax import tree as syntax
from ..context import Context, quote

Row = Mapping[str, tuple[Table, Key]]
"""For each column of a card, its table and its row there."""

_ON_NUMBERS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda a, b: Fraction(a) / b if b else None,
    "mod": lambda a, b: a % b if b else None,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_FUNCTIONS: dict[tuple[str, int], Callable[..., Any]] = {
    ("max", 2): max,
    ("min", 2): min,
    ("round_up", 1): math.ceil,
    ("round_down", 1): math.floor,
}


class _Reported(Exception):
    pass


def setting(cx: Context, name: str, default: Any) -> Any:
    """An option or the number of players, on which this check of the ruleset then rests."""
    value = cx.ruleset.sized_by[name] = cx.settings.get(name, default)
    return value


def work_out_size(cx: Context, node: syntax.Expression, row: Row | None = None) -> int | None:
    """None after a report."""
    try:
        size = _Sizer(cx, row or {}).number(node)
    except _Reported:
        return None
    if size is None or size % 1 or size < 0:
        message = f"{quote(node.span)} comes to {'none' if size is None else write_number(size)}"
        cx.report.error(Code.BAD_VALUE, node.span, message, "it must be a whole number from 0")
        return None
    return int(size)


class _Sizer:
    """Both branches of an `if` are worked out, so that a mistake shows under any settings."""

    def __init__(self, cx: Context, row: Row) -> None:
        self.cx, self.row = cx, row

    def refusal(self, code: Code, node: syntax.Expression, problem: str, hint: str = "") -> _Reported:
        self.cx.report.error(code, node.span, f"{quote(node.span)} {problem}", hint)
        return _Reported()

    def number(self, node: syntax.Expression) -> Any:
        value = self.value(node)
        if value is not None and type(value) not in (int, Fraction):
            raise self.refusal(Code.WRONG_TYPE, node, "is not a number")
        if value is not None and max(abs(value.numerator), value.denominator) > MAX_NUMBER:
            raise self.refusal(Code.LIMIT, node, "is too large")
        return value

    def truth(self, node: syntax.Expression) -> bool:
        value = self.value(node)
        if value is not None and not isinstance(value, bool):
            raise self.refusal(Code.WRONG_TYPE, node, "is neither true nor false")
        return bool(value)

    def applied(self, function: Callable[..., Any], *operands: syntax.Expression) -> Any:
        numbers = [self.number(each) for each in operands]
        return None if None in numbers else function(*numbers)

    def value(self, node: syntax.Expression) -> Any:
        self.cx.count_parts(1, node.span)
        match node:
            case syntax.Invalid():
                raise _Reported
            case syntax.Number(_, number):
                return number
            case syntax.Name():
                return self.named(node)
            case syntax.Attribute(_, syntax.Name(text="card"), name) if self.row:
                return self.cell(name)
            case syntax.Call(_, syntax.Name(text="count"), (syntax.Name(text="players"),)):
                return setting(self.cx, PLAYER_COUNT, self.cx.ruleset.default_players)
            case syntax.Call(_, name, operands) if (name.text, len(operands)) in _FUNCTIONS:
                return self.applied(_FUNCTIONS[name.text, len(operands)], *operands)
            case syntax.Unary(_, "-", operand):
                return self.applied(operator.neg, operand)
            case syntax.Unary(_, "not", operand):
                return not self.truth(operand)
            case syntax.Binary(_, left, sign, right) if sign in _ON_NUMBERS:
                return self.applied(_ON_NUMBERS[sign], left, right)
            case syntax.Binary(_, left, "and" | "or" as joint, right):
                return (all if joint == "and" else any)([self.truth(left), self.truth(right)])
            case syntax.Binary(_, left, "=" | "!=" as sign, right):
                return self.are_equal(left, right) == (sign == "=")
            case syntax.Conditional(_, test, yes, no):
                branches = self.number(no), self.number(yes)
                return branches[self.truth(test)]
        hint = 'use numbers, options, count(players), a card\'s columns, arithmetic and "if"'
        raise self.refusal(Code.WRONG_PLACE, node, "cannot say how many there are", hint)

    def named(self, name: syntax.Name) -> Any:
        options = self.cx.ruleset.options
        if name.text in self.row:
            return self.cell(name)
        if name.text not in options:
            what = "column or option" if self.row else "option"
            self.cx.no_such(what, name.text, name.span, [*self.row, *options])
            raise _Reported
        self.cx.used.add(("name", name.text))
        return setting(self.cx, name.text, options[name.text].default)

    def cell(self, column: syntax.Name) -> Any:
        if column.text not in self.row:
            self.cx.no_such("column", column.text, column.span, self.row)
            raise _Reported
        self.cx.used.add(("column", column.text))
        table, key = self.row[column.text]
        return table.cells[column.text].get(key)

    def are_equal(self, left: syntax.Expression, right: syntax.Expression) -> bool:
        """A word on the right must be one that the left can be."""
        value, name = self.value(left), left.name if isinstance(left, syntax.Attribute) else left
        text = right.text if isinstance(right, syntax.Name | syntax.Quoted | syntax.Symbol) else None
        if text in ("none", "true", "false") and not isinstance(value, str):
            return value is {"none": None, "true": True, "false": False}[text]
        if isinstance(name, syntax.Name):
            column = self.row.get(name.text)
            kind = column[0].types[name.text] if column else self.cx.ruleset.options[name.text].type
            if kind.kind in WORDY and text is not None:
                if text not in kind.words and text != "none":
                    self.cx.no_such(name.text, text, right.span, sorted(map(str, kind.words)))
                    raise _Reported
                self.cx.named_words.add(text)
                return bool(value == text)
            if kind.kind in WORDY:
                return bool(value == self.number(right))
        return bool(self.number(left) == self.number(right))
