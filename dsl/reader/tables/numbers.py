"""Numbers as spreadsheets write them in different countries, put into the one form that a ruleset has."""

import re
from decimal import Decimal

from ...base.diagnostics import Code, Report, shortened
from ...base.source import Text
from ...model.cells import NO_VALUE
from .records import Row, rewritten

_IF_LISTS = 'if the column holds lists, name it under "lists"'
_SIGN = "([-−‐‑‒–—]?)"
_EXPONENT = "([eE][-+][0-9]{1,2})?"
_FORMS = {
    mark: re.compile(
        rf"{_SIGN}([1-9]\d?\d?(?:[{other} '’]\d{{3}})+|\d+)(?:[{mark}](\d+))?{_EXPONENT}", re.ASCII
    )
    for mark, other in (".,", ",.")
}


def _readings(cell: str) -> dict[str, str]:
    """The number that a cell is, under each decimal mark that it could be written with."""
    readings = {}
    for mark, form in _FORMS.items():
        if found := form.fullmatch(cell):
            sign, whole, part, exponent = found.groups("")
            number = "-" * len(sign) + re.sub(r"\D", "", whole) + (part and f".{part}")
            readings[mark] = f"{Decimal(number + exponent):f}" if exponent else number
    return readings


def is_number(cell: Text) -> bool:
    return bool(_readings(cell.value))


def write_numbers_plainly(rows: list[Row], places: list[int], usual_mark: str, report: Report) -> bool:
    """Rewrites those of these columns that hold numbers. False if a number could be read in two ways."""
    columns = {}
    for place in places:
        filled = [(row, _readings(row[place].value)) for row in rows if row[place].value not in NO_VALUE]
        numbers = [(row, readings) for row, readings in filled if readings]
        if 2 * len(numbers) >= len(filled):
            columns[place] = numbers
    shown = {
        place: {mark for _, readings in numbers if len(readings) == 1 for mark in readings}
        for place, numbers in columns.items()
    }
    anywhere = {usual_mark}.union(*shown.values())
    is_clear = True
    if usual_mark == "." and (comma := next((n for n in shown if "," in shown[n]), None)) is not None:
        _warn_of_decimal_comma(next(row[comma] for row, each in columns[comma] if "." not in each), report)
    for place, numbers in columns.items():
        # 1,125 is a decimal if its column, or else its sheet, has only that mark. No guess gives 1125.
        marks = shown[place] or anywhere
        for row, readings in numbers:
            cell, meant = row[place], set(readings.values())
            if len(meant) == 1:
                row[place] = rewritten(cell, meant.pop())
            elif len(marks) == 1 and (mark := min(marks)) in cell.value:
                row[place] = rewritten(cell, readings[mark])
            else:
                _report_two_ways(cell, meant, report)
                is_clear = False
                break
    return is_clear


def _warn_of_decimal_comma(cell: Text, report: Report) -> None:
    """Only a file with semicolons shows that commas are its decimal marks."""
    message = f'"{shortened(cell.value)}" is read as the number {shortened(_readings(cell.value)[","])}'
    report.warning(Code.AMBIGUOUS, cell.span, message, "if that is meant, write it so", _IF_LISTS)


def _report_two_ways(cell: Text, meant: set[str], report: Report) -> None:
    whole, decimal = sorted(meant, key=len)
    plain = decimal.rstrip("0").rstrip(".") if decimal.endswith("0") else f"{decimal}0"
    hint = f"write {whole} with no mark between the thousands, or {plain}"
    message = f'"{cell.value}" could be {whole} or {decimal}'
    report.error(Code.AMBIGUOUS, cell.span, message, hint, *[_IF_LISTS] * ("," in cell.value))
