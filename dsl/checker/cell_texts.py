"""Fills in a sheet's cells from their own rows, so that a card's text and its rule share one number."""

import re
from collections.abc import Iterator
from typing import Any

from ..base.diagnostics import Code, did_you_mean
from ..base.limits import MAX_TEXT_LENGTH
from ..base.numbers import Number, write_number
from ..base.source import Span, Text
from ..base.wording import CONJUNCTIONS, WORDING, amount, joined
from ..model.cells import tidy_heading
from ..model.ruleset import Key, Table
from ..model.types import Kind, one_of
from .context import Context

_PLACEHOLDER = re.compile(r"\{([^{}:]+)(?:: ?(" + WORDING + r"))?\}")
_MOST_GUESSES = 40
_SHORTEST_NAME = 3
"""Less than this in braces is a game's own symbol, as {T} is, and no slip for a column."""


def fill_in_cells(cx: Context, table: Table) -> None:
    """Braces around anything but a column's name stay as they are."""
    filler = _Filler(cx, table)
    for place, heading in enumerate(table.grid.header[1:], 1):
        type = table.types[heading.value]
        if type.kind not in (Kind.WORD, Kind.MIXED):
            continue
        cells = {key: row[place] for key, row in zip(table.keys, table.grid.rows, strict=True)}
        if filled := filler.column({key: cell for key, cell in cells.items() if "{" in cell.value}):
            values = table.cells[heading.value] = table.cells[heading.value] | filled
            words = one_of(value for value in values.values() if value is not None)
            table.types[heading.value] = words.or_none(type.optional)


class _Filler:
    def __init__(self, cx: Context, table: Table) -> None:
        self.cx, self.table = cx, table
        self.cells = dict(table.cells)
        self.headings = {tidy_heading(heading): heading for heading in table.cells}
        self.reported: set[str] = set()

    def column(self, cells: dict[Key, Text]) -> dict[Key, str]:
        self.reported = set()
        filled = {key: self._filled(key, cell) for key, cell in cells.items()}
        return filled if self.table.grid.is_sheet else {}

    def _is_first(self, mistake: str) -> bool:
        """A mistake is shown once for a column."""
        is_first = mistake not in self.reported
        self.reported.add(mistake)
        return is_first

    def _filled(self, key: Key, cell: Text) -> str:
        parts, length = [], 0
        for part in self._parts(key, cell):
            parts.append(part)
            length += len(part)
            self.cx.count_parts(1 + len(part) // 100, cell.span)
            if length > MAX_TEXT_LENGTH:
                self.cx.report.give_up(
                    Code.LIMIT, cell.span, f"this comes to over {MAX_TEXT_LENGTH:,} characters"
                )
        return "".join(parts)

    def _parts(self, key: Key, cell: Text) -> Iterator[str]:
        done = 0
        for match in _PLACEHOLDER.finditer(cell.value):
            span, heading = cell.span_of(*match.span()), self.headings.get(tidy_heading(match[1]))
            if not self.table.grid.is_sheet:
                if heading and self._is_first("kept"):
                    message = f"{match[0][:40]} is filled in only in a sheet, and here stays as it is"
                    self.cx.report.warning(Code.BAD_TABLE, span, message, 'put the table under "rows: |"')
            elif heading:
                self.cx.used.add(("column", heading))
                yield cell.value[done : match.start()]
                yield self._worded(heading, self.cells[heading][key], (match[2] or "").strip(), span)
                done = match.end()
            else:
                self._warn_of_slip(cell.slice(*match.span(1)))
        yield cell.value[done:]

    def _warn_of_slip(self, name: Text) -> None:
        is_new = len(self.reported) < _MOST_GUESSES and self._is_first(name.value)
        if (
            is_new
            and len(name.value) >= _SHORTEST_NAME
            and (guess := did_you_mean(name.value, self.headings))
        ):
            message = f'there is no column called "{name.value[:40]}", so this stays as it is'
            self.cx.report.warning(Code.UNKNOWN_NAME, name.span, message, guess)

    def _worded(self, heading: str, value: Any, wording: str, span: Span) -> str:
        is_list = self.table.types[heading].kind is Kind.LIST
        if value in (None, ()):
            problem = f'this row has nothing under "{heading}"'
        elif isinstance(value, str) and _PLACEHOLDER.search(value):
            problem = f'the cell under "{heading}" has braces of its own'
        elif is_list and wording in ("", *CONJUNCTIONS):
            return joined([_word(item) for item in value], wording or "and")
        elif wording in ("", *CONJUNCTIONS):
            return _word(value)
        elif is_list or (isinstance(value, Number) and not isinstance(value, bool)):
            return amount(len(value) if is_list else value, wording)
        else:
            problem = (
                f'"{_word(value)[:40]}" under "{heading}" is no number, so it cannot count "{wording[:40]}"'
            )
        if self._is_first(f"{{{heading}}}"):
            self.cx.report.error(Code.BAD_VALUE, span, f"this cannot be filled in: {problem}")
        return ""


def _word(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return "/".join(map(_word, value))
    return value if isinstance(value, str) else write_number(value)
