"""A table that stands in a ruleset. If it is not sound as it is written, it is read as a sheet."""

import re
from collections import Counter

from ...base.diagnostics import Code, GivenUp, Report
from ...base.source import Span, Text
from ...model.cells import CARD_ID
from ...model.document import Grid
from ..files import Budget
from .layout import Declaration, Sheet, is_unparted, looks_like_headings
from .numbers import is_number
from .records import DELIMITERS, Refused, Row, around, delimiter_of, read_records
from .sheet_files import names_a_file
from .written import is_markdown, is_sound, text_rows

_AS_A_SHEET = 'to read it as a sheet, put the text under "rows: |" inside the table'
_FIRST_COMMENT = re.compile(r"\s*(# [^\n]*)\n(?!\s*# )")
_LAST_COMMENT = re.compile(r"(?:^|  )# [^\n]*\Z")


class PastedTable:
    def __init__(self, declared: Declaration, budget: Budget, report: Report) -> None:
        self.declared, self.budget, self.report = declared, budget, report

    def of_text(self, text: Text, makes_ids: bool) -> Grid:
        """`makes_ids` says that its keys become ids, which rules out a reading in which they cannot."""
        rows = text_rows(text.normalised(), self.budget)
        delimiter = _delimiter(text, rows)
        grid = self._sound_grid(rows)
        if grid is None:
            return self._as_sheet(text, rows, delimiter)
        lacks_ids = makes_ids and not all(CARD_ID.fullmatch(row[0].value) for row in grid.rows)
        if doubt := self._misreading(text, grid, delimiter):
            if lacks_ids and delimiter:
                return self._as_sheet(text, rows, delimiter)
            self.report.warning(Code.BAD_TABLE, *doubt)
        elif is_unparted(grid.header, grid.rows):
            tell = self.report.error if lacks_ids else self.report.warning
            hint = "if it is several, part cells by two spaces or a tab"
            tell(Code.BAD_TABLE, grid.header[0].span, "this is read as one column", hint)
        return grid

    def as_sheet(self, text: Text) -> Grid:
        rows = text_rows(text.normalised(), self.budget)
        return self._as_sheet(text, rows, _delimiter(text, rows))

    def of_rows(self, rows: list[Row]) -> Grid:
        return self._sound_grid(rows) or self._squared(rows)

    def _sound_grid(self, rows: list[Row]) -> Grid | None:
        if not rows or not rows[0]:
            return None
        grid = Grid(rows[0], rows[1:], self.declared.span)
        try:
            return grid if is_sound(grid, Report()) else None
        except GivenUp:  # too many faults to count
            return None

    def _as_sheet(self, text: Text, rows: list[Row], delimiter: str | None) -> Grid:
        if delimiter is None:
            return self._squared(rows)
        records = _without_comments(read_records(text, delimiter, self.budget, self.report))
        return Sheet(records, self.declared, self.budget, self.report).grid(delimiter)

    def _squared(self, rows: list[Row]) -> Grid:
        """With only spaces between cells, nothing tells which cell a short row lacks."""
        if not rows or not rows[0]:
            message = "a table needs a line of column names, and then its rows"
            self.report.error(Code.BAD_TABLE, self.declared.span, message)
            raise Refused
        start = next((at for at, row in enumerate(rows) if len(row) > 1), 0)
        rows = rows[start:] if looks_like_headings(rows[start:]) else rows
        if any(len(row) != len(rows[0]) for row in rows):
            is_sound(Grid(rows[0], rows[1:], self.declared.span), self.report)
            raise Refused
        return Sheet(rows, self.declared, self.budget, self.report).grid(None)

    def _misreading(self, text: Text, grid: Grid, delimiter: str | None) -> tuple[Span, str, str] | None:
        """Where a sound table is plainly not what was meant, why, and the cure."""
        first = grid.header[0]
        if not grid.rows and len(grid.header) == 1 and names_a_file(first):
            return first.span, "this is read as a table with no rows", 'to name a sheet, take out the "|"'
        if comment := _FIRST_COMMENT.match(text.value):
            has_as_many = len(re.split(r"\t|  +", comment[1].strip())) == len(grid.header) > 1
            if has_as_many and ("\t" in comment[1] or any(map(is_number, grid.header))):
                message = "this line is a comment, so the next is taken for the headings"
                return text.span_of(*comment.span(1)), message, 'if these are the headings, take out the "# "'
        if delimiter is None:
            return None
        if delimiter != "\t":
            if len(grid.header) > 1 or delimiter not in first.value:
                return None
            return (
                first.span,
                f"this is read as one column, though it has {DELIMITERS[delimiter]}",
                _AS_A_SHEET,
            )
        if all(re.fullmatch('".*"', heading.value) for heading in grid.header):
            return first.span, "the quotes are read as a part of each cell", _AS_A_SHEET
        if shifted := _shifted_row(text, grid):
            message = "two spaces are read as the end of a cell here, so that this row's cells are shifted"
            return shifted, message, _AS_A_SHEET
        return None


def _delimiter(text: Text, rows: list[Row]) -> str | None:
    """None for Markdown, and for a table that is laid out with spaces."""
    delimiter = None if is_markdown(text) else delimiter_of(text.value)
    is_aligned = 2 * sum(len(row) > 1 for row in rows) > len(rows)
    return None if is_aligned and delimiter != "\t" else delimiter


def _without_comments(rows: list[Row]) -> list[Row]:
    """A first line such as "# Card", with as many cells as the rest, is their headings."""
    usual = Counter(map(len, rows)).most_common(1)[0][0] if rows else 0
    kept: list[Row] = []
    for row in rows:
        if row[0].value.startswith("# ") and (kept or len(row) != usual):
            continue
        if (comment := _LAST_COMMENT.search(row[-1].value)) and (comment.start() or len(row) > usual):
            row[-1] = row[-1].slice(0, len(row[-1].value[: comment.start()].rstrip()))
        kept.append(row)
    return kept


def _shifted_row(text: Text, grid: Grid) -> Span | None:
    """A row that has a tab between each two cells, one of them empty, and yet fills every column."""
    for row in grid.rows:
        line = text.source.line_span(row[0].span.line).written.strip(" ").split("\t")
        if len(line) == len(row) and not all(map(str.strip, line)):
            return around(row)
    return None
