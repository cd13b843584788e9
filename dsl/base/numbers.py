"""Numbers as people write them. All are exact."""

import re
from decimal import Decimal, localcontext
from fractions import Fraction

from .limits import MAX_NUMBER

Number = int | Fraction

UNLIMITED = MAX_NUMBER
TOO_BIG = "this number does not fit in 64 bits"
_NUMBER = re.compile(r"[-+]?([0-9]+(\.[0-9]+)?|\.[0-9]+)")
_MAX_DIGITS = 100


def read_number(text: str) -> Number | None:
    """The number that `text` spells, if any. Raises OverflowError for one beyond the limit."""
    if not _NUMBER.fullmatch(text):
        return None
    if len(text) > _MAX_DIGITS:
        raise OverflowError(TOO_BIG)
    return exact(Fraction(text))


def exact(number: Number) -> Number:
    """`number` as an int if it is whole. Raises OverflowError for one beyond the limit."""
    top, bottom = number.as_integer_ratio()
    if not -MAX_NUMBER - 1 <= top <= MAX_NUMBER or bottom > MAX_NUMBER:
        raise OverflowError(TOO_BIG)
    return top if bottom == 1 else number


def write_number(number: Number) -> str:
    """A decimal where that is exact, and otherwise a fraction."""
    if isinstance(number, int):
        return "unlimited" if number == UNLIMITED else str(number)
    with localcontext(prec=_MAX_DIGITS):
        decimal = Decimal(number.numerator) / number.denominator
    return f"{decimal:f}" if Fraction(decimal) == number else str(number)
