"""Gives each cell of a table its value, and each column its type."""

import re
from collections import Counter
from dataclasses import replace
from typing import Any

from ..base.diagnostics import Code, Suggestion, number_meant
from ..base.numbers import read_number
from ..base.source import Text
from ..model import fields
from ..model.document import Grid
from ..model.ruleset import Table
from ..model.types import DECIMAL, NONE, NUMBER, NUMERIC, PAIR, TRUTH, UNKNOWN, Kind, Type, one_of
from .context import Context

_PAIR = re.compile(r"(-?[0-9]+) ?/ ?(-?[0-9]+)")
_PADDED = re.compile(r"[-+]?0[0-9]+|\+.*")
_FIXED = {"none": None, "-": None, "": None, "true": True, "false": False}


def declare_tables(cx: Context) -> None:
    for key, grid in fields.entries(cx.ruleset.document.root, "tables"):
        if isinstance(grid, Grid) and cx.declare("a table", key.value, key.span):
            cx.ruleset.tables[key.value] = _table(cx, key.value, grid)


def cell_value(cx: Context, cell: Text) -> Any:
    text = cell.value
    if text in _FIXED:
        return _FIXED[text]
    try:
        if pair := _PAIR.fullmatch(text):
            return read_number(pair[1]), read_number(pair[2])
        number = None if _PADDED.fullmatch(text) else read_number(text)
    except OverflowError as error:
        cx.report.error(Code.LIMIT, cell.span, str(error))
        return 0
    return text if number is None else number


def key_value(cx: Context, cell: Text) -> str | int:
    """A key is a whole number or a word, whatever it looks like."""
    value = cell_value(cx, cell)
    return value if type(value) is int and str(value) == cell.value else cell.value


def _table(cx: Context, name: str, grid: Grid) -> Table:
    keys = [key_value(cx, row[0]) for row in grid.rows]
    first, *others = (heading.value for heading in grid.header)
    table = Table(name, grid, keys, {first: dict(zip(keys, keys, strict=True))}, {first: one_of(keys, name)})
    for place, heading in enumerate(others, 1):
        cells = [row[place] for row in grid.rows]
        values = [cell_value(cx, cell) for cell in cells]
        _check_numbers(cx, cells, values)
        table.types[heading] = _column_type(cx, heading, cells, values)
        table.cells[heading] = dict(zip(keys, values, strict=True))
    for type in table.types.values():
        cx.words.update(word for word in type.words if isinstance(word, str))
    cx.words.update(table.cells)
    return table


def _check_numbers(cx: Context, cells: list[Text], values: list[Any]) -> None:
    """A mistyped number is a word. Where it is plain which number was meant, checking goes on with that."""
    words = [place for place, value in enumerate(values) if isinstance(value, str)]
    numbers = sum(_kind(value) in NUMERIC for value in values if value is not None)
    meant = {place: number_meant(values[place]) for place in words}
    if numbers > len(words) and all(meant.values()):
        for place, number in meant.items():
            message = f'"{values[place]}" is a word, in a column of numbers'
            cx.report.error(Code.BAD_VALUE, cells[place].span, message, Suggestion(values[place], number))
            values[place] = cell_value(cx, Text.implied(number, cells[place].span))
    elif len(words) == 1 and numbers > 2:
        word = values[words[0]]
        if word[0].isdigit() and not _PADDED.fullmatch(word):
            message = f'"{word[:40]}" is a word, in a column of numbers'
            cx.report.warning(Code.BAD_VALUE, cells[words[0]].span, message)


def _kind(value: Any) -> Kind:
    kinds = {bool: Kind.TRUTH, int: Kind.NUMBER, str: Kind.WORD, tuple: Kind.PAIR}
    return kinds.get(type(value), Kind.DECIMAL)


def _column_type(cx: Context, heading: str, cells: list[Text], values: list[Any]) -> Type:
    kinds = Counter(_kind(value) for value in values if value is not None)
    optional = None in values
    if not kinds:
        return NONE
    if kinds.keys() <= {Kind.NUMBER, Kind.DECIMAL}:
        return (DECIMAL if Kind.DECIMAL in kinds else NUMBER).or_none(optional)
    if kinds.keys() <= {Kind.NUMBER, Kind.WORD}:
        return replace(one_of(value for value in values if value is not None), optional=optional)
    usual = kinds.most_common(1)[0][0]
    if len(kinds) == 1:
        return (PAIR if usual is Kind.PAIR else TRUTH).or_none(optional)
    for place, (cell, value) in enumerate(zip(cells, values, strict=True)):
        if value is None or _kind(value) is usual:
            continue
        if usual is Kind.WORD:
            values[place] = cell.value
        else:
            others = f'the column "{heading}" holds {Type(usual).plural}'
            message = f'"{cell.value[:40]}" is a {_kind(value)}, but {others}'
            cx.report.error(Code.WRONG_TYPE, cell.span, message)
    return _column_type(cx, heading, cells, values) if usual is Kind.WORD else UNKNOWN
