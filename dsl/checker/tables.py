"""Gives each cell of a table its value, and each column its type."""

import re
from collections import Counter
from collections.abc import Container
from dataclasses import replace
from itertools import islice
from typing import Any

from ..base.diagnostics import Code, Related, Suggestion, number_meant
from ..base.numbers import read_number
from ..base.source import Text
from ..base.wording import counted
from ..model import fields, typed
from ..model.cells import NO_VALUE, aliases, list_items
from ..model.document import Grid
from ..model.ruleset import Table
from ..model.types import (
    DECIMAL,
    NONE,
    NOTHING,
    NUMBER,
    NUMERIC,
    PAIR,
    TRUTH,
    UNKNOWN,
    Kind,
    Type,
    list_of,
    one_of,
)
from .cell_texts import fill_in_cells
from .context import Context, quote

_PAIR = re.compile(r"(-?[0-9]+) ?/ ?(-?[0-9]+)")
_PADDED = re.compile(r"[-+]?0[0-9]+|\+.*")
_NEARLY_A_NUMBER = re.compile(r"\W{0,2}[0-9]")
_FAILED_FORMULA = re.compile(r"#N/A|#DIV/0!|#NAME\?|#[A-Z]{3,9}!|Err:5[0-9]{2}")
_FIXED = dict.fromkeys(NO_VALUE) | {"true": True, "false": False}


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
    if first in grid.lists:
        message = "this column is the key, so it cannot hold lists"
        cx.report.error(Code.BAD_TABLE, grid.header[0].span, message)
    table = Table(name, grid, keys, {first: dict(zip(keys, keys, strict=True))}, {first: one_of(keys, name)})
    for place, heading in enumerate(others, 1):
        read = _lists if heading in grid.lists else _column
        values, table.types[heading] = read(cx, heading, [row[place] for row in grid.rows], grid.is_sheet)
        table.cells[heading] = dict(zip(keys, values, strict=True))
    fill_in_cells(cx, table)
    for type in table.types.values():
        cx.words.update(word for word in type.words | type.item.words if isinstance(word, str))
    cx.words.update(table.cells)
    for alias, heading in aliases(table.cells).items():
        cx.column_aliases.setdefault(alias, {})[heading] = None
    return table


def _column(cx: Context, heading: str, cells: list[Text], is_sheet: bool) -> tuple[list[Any], Type]:
    values = [cell_value(cx, cell) for cell in cells]
    if is_sheet:
        _warn_of_failed_formulas(cx, cells)
    _check_numbers(cx, cells, values)
    odd = _odd_cell(cells, values, is_sheet)
    type = _column_type(cx, heading, cells, values, is_sheet)
    if odd and type.words:
        cx.odd_cells[type.words] = heading, odd
    return values, type


def _lists(cx: Context, heading: str, cells: list[Text], is_sheet: bool) -> tuple[list[Any], Type]:
    lists = [[item for item in list_items(cell) if item.value not in NO_VALUE] for cell in cells]
    items = [item for each in lists for item in each]
    for cell, each in zip(cells, lists, strict=True):
        cx.count_parts(len(each), cell.span)
    values, type = _column(cx, heading, items, is_sheet)
    left = iter(values)
    return [tuple(islice(left, len(each))) for each in lists], list_of(type if items else NOTHING)


def _warn_of_failed_formulas(cx: Context, cells: list[Text]) -> None:
    if failed := next((cell for cell in cells if _FAILED_FORMULA.fullmatch(cell.value)), None):
        message = f'"{failed.value}" is what a spreadsheet shows when a formula fails'
        cx.report.warning(Code.BAD_TABLE, failed.span, message, "mend the formula, and save the sheet again")


def _check_numbers(cx: Context, cells: list[Text], values: list[Any]) -> None:
    """A mistyped number is a word. Where it is plain which number was meant, checking goes on with that."""
    words = [place for place, value in enumerate(values) if isinstance(value, str)]
    numbers = sum(_kind(value) in NUMERIC for value in values if value is not None)
    if not words:
        return
    word, span = values[words[0]], cells[words[0]].span
    message = f'"{word[:40]}" is a word, in a column of numbers'
    meant = {place: number_meant(values[place]) for place in words}
    if numbers > len(words) and all(meant.values()):
        hint = Suggestion(word, meant[words[0]])
        cx.report.error(Code.BAD_VALUE, span, message, hint, *_more_like_it(len(words)))
        for place, number in meant.items():
            values[place] = cell_value(cx, Text.implied(number, cells[place].span))
    elif len(words) == 1 and numbers > 2 and word[0].isdigit() and not _PADDED.fullmatch(word):
        cx.report.warning(Code.BAD_VALUE, span, message)


def _more_like_it(cells: int) -> list[str]:
    return [f"the column has {counted(cells - 1, 'more cell')} like this"] if cells > 1 else []


def _odd_cell(cells: list[Text], values: list[Any], is_sheet: bool) -> Text | None:
    """In a column that may well be meant as numbers, the first cell that is not one."""
    filled = [(cell, _kind(value)) for cell, value in zip(cells, values, strict=True) if value is not None]
    odd = [cell for cell, kind in filled if kind not in NUMERIC]
    nearly = len(filled) - len(odd) + sum(bool(_NEARLY_A_NUMBER.match(cell.value)) for cell in odd)
    return odd[0] if odd and nearly > (0 if is_sheet else len(filled) // 2) else None


def blame_odd_cell(cx: Context, value: typed.Expression) -> bool:
    """A value is no number. If one cell keeps its column from being numbers, the mistake is shown there."""
    heading, cell = cx.odd_cells.get(value.type.words or value.type.item.words, ("", None))
    if cell is None:
        return False
    meant = number_meant(cell.value) or (cell.value[1:] if re.fullmatch(r"\+[0-9]+", cell.value) else "")
    hint = Suggestion(cell.value, meant) if meant else "write only a number, or none for no value"
    message = f'"{cell.value[:40]}" is not a number, but the rules count with the column "{heading[:40]}"'
    at = value.span
    use = f"{at.source.name}:{at.line}:{at.column} needs {quote(at)} as a number"
    cx.report.error(Code.WRONG_TYPE, cell.span, message, hint, Related(use, at))
    return True


def heading_meant(cx: Context, name: str, columns: Container[str]) -> str:
    """The one of these columns that a name means: a pasted `Food Cost` also goes by `food_cost`."""
    if name in columns:
        return name
    fitting = [heading for heading in cx.column_aliases.get(name, ()) if heading in columns]
    return fitting[0] if len(fitting) == 1 else name


def _kind(value: Any) -> Kind:
    kinds = {bool: Kind.TRUTH, int: Kind.NUMBER, str: Kind.WORD, tuple: Kind.PAIR}
    return kinds.get(type(value), Kind.DECIMAL)


def _column_type(cx: Context, heading: str, cells: list[Text], values: list[Any], is_sheet: bool) -> Type:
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
    if usual is Kind.WORD or is_sheet:
        values[:] = [None if value is None else cell.value for cell, value in zip(cells, values, strict=True)]
        return _column_type(cx, heading, cells, values, is_sheet)
    odd = [n for n, value in enumerate(values) if value is not None and _kind(value) is not usual]
    cell, others = cells[odd[0]], f'the column "{heading}" holds {Type(usual).plural}'
    message = f'"{cell.value[:40]}" is a {_kind(values[odd[0]])}, but {others}'
    cx.report.error(Code.WRONG_TYPE, cell.span, message, "", *_more_like_it(len(odd)), about=[heading])
    return UNKNOWN
