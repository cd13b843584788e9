"""An option, and the values that it takes."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from ..base.diagnostics import Code, InputError, Suggestion, did_you_mean, number_meant
from ..base.numbers import TOO_BIG, UNLIMITED, Number, exact, read_number, write_number
from ..base.source import Span, normalised
from .types import Kind, Type

OptionValue = bool | int | Fraction | str

TRUTHS = {"true": True, "false": False, "yes": True, "no": False, "on": True, "off": False}


@dataclass
class Option:
    """A value that is settled before play."""

    name: str
    span: Span
    about: str
    type: Type
    choices: tuple[OptionValue, ...] = ()
    at_least: Number | None = None
    at_most: Number | None = None
    unlimited: bool = False
    default: OptionValue = 0

    def read(self, given: object) -> OptionValue:
        """`given`, a Python value or its text, as one of this option's values. Raises InputError."""
        try:
            text = _as_text(given)
            value = self._value(given, text)
        except OverflowError:
            raise InputError(
                f'the option "{self.name}" cannot be so large: {TOO_BIG}', code=Code.LIMIT
            ) from None
        if value is None:
            hint = did_you_mean(text, map(write_option, self.choices))
            if self.type.kind is not Kind.TRUTH and (number := number_meant(text)):
                hint = Suggestion(text, number)
            raise InputError(f'the option "{self.name}" is {self.takes()}, not "{text[:40]}"', hint)
        return value

    def _value(self, given: object, text: str) -> OptionValue | None:
        if self.type.kind is Kind.TRUTH:
            return TRUTHS.get(text.lower())
        if self.unlimited and (text == "unlimited" or given == UNLIMITED):
            return UNLIMITED
        number = exact(given) if isinstance(given, Fraction) else read_number(text)
        if number is None and (parts := text.partition("/"))[1]:
            top, bottom = read_number(parts[0]), read_number(parts[2])
            number = exact(Fraction(top) / bottom) if top is not None and bottom else None
        if self.choices:
            return next((choice for choice in self.choices if choice in (text, number)), None)
        if number is None or (self.type.kind is Kind.NUMBER and not isinstance(number, int)):
            return None
        too_low = self.at_least is not None and number < self.at_least
        return None if too_low or (self.at_most is not None and number > self.at_most) else number

    def takes(self) -> str:
        """The values, in words."""
        if self.type.kind is Kind.TRUTH:
            return "true or false"
        if self.choices:
            words = "one of " + ", ".join(map(write_option, self.choices))
        else:
            words = "a whole number" if self.type.kind is Kind.NUMBER else "a number"
            words += "" if self.at_least is None else f" from {write_number(self.at_least)}"
            words += "" if self.at_most is None else f" up to {write_number(self.at_most)}"
        return f"{words}, or unlimited" if self.unlimited else words


def write_option(value: OptionValue) -> str:
    """The text that `Option.read` takes back."""
    if isinstance(value, bool):
        return str(value).lower()
    return value if isinstance(value, str) else write_number(value)


def _as_text(given: object) -> str:
    if isinstance(given, bool):
        return write_option(given)
    if isinstance(given, int | Fraction):
        return str(exact(given))
    if isinstance(given, float):
        return f"{Decimal(repr(given)):f}"
    return normalised(str(given)).strip()
