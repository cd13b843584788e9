"""Finding the table among a sheet's rows: its headings, and the rows and columns that belong to it."""

import re
from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal

from ...base.diagnostics import Code, Report, did_you_mean, shortened
from ...base.source import Span, Text
from ...base.wording import counted
from ...model.cells import numbers_heading, tidy_heading
from ...model.document import Grid
from ..files import Budget
from .keys import COUNT_HEADINGS, NAME_HEADINGS, KeyChooser, says_nothing
from .numbers import is_number, write_numbers_plainly
from .records import Refused, Row, around, rewritten

_ROWS_SAMPLED = 30
_TOTAL = re.compile(r"(?:grand )?(?:total[es]?|totaal|sum|summe|gesamt|итого|合[計计])(?: cards)?:?", re.I)


@dataclass
class Declaration:
    """What a ruleset says of one of its tables."""

    name: str
    span: Span
    key: Text | None = None
    lists: list[Text] = field(default_factory=list)


def looks_like_headings(rows: list[Row]) -> bool:
    """Whether the first row has only words, and a later one a number."""
    later = (cell for row in rows[1:_ROWS_SAMPLED] for cell in row)
    return not any(map(is_number, rows[0])) and any(map(is_number, later))


def is_unparted(header: Row, rows: list[Row]) -> bool:
    """Whether a lone column is plainly several, with only single spaces or bars between them."""
    if len(header) > 1 or _has_known_heading(header):
        return False
    parts, *others = (len(re.findall(r"[^\s|]+", row[0].value)) for row in (header, *rows))
    return 1 < parts <= min(others, default=0) and 2 * others.count(parts) > len(others)


def place_of(name: Text, header: Row, report: Report) -> int:
    """The place of a column that the ruleset names, by its heading in either form."""
    headings = [heading.value for heading in header]
    for spelling in (name.value, tidy_heading(name.value)):
        if spelling in headings:
            return headings.index(spelling)
    message = f'the table has no column called "{shortened(name.value)}"'
    report.error(Code.UNKNOWN_NAME, name.span, message, did_you_mean(name.value, headings))
    raise Refused


def _filled(row: Row) -> int:
    return sum(bool(cell.value) for cell in row)


class Sheet:
    """Rows as a spreadsheet gives them, on their way to a grid."""

    def __init__(self, rows: list[Row], declared: Declaration, budget: Budget, report: Report) -> None:
        self.declared, self.budget, self.report = declared, budget, report
        self.header: Row = []
        self.rows = [row for row in rows if _filled(row)]

    def grid(self, delimiter: str | None) -> Grid:
        self._take_header()
        self._square_off()
        if is_unparted(self.header, self.rows):
            hint = "if it is several, part them by commas or tabs"
            self.report.warning(Code.BAD_TABLE, self.header[0].span, "this is read as one column", hint)
        self._name_columns()
        lists = frozenset(
            self.header[place_of(name, self.header, self.report)].value for name in self.declared.lists
        )
        self._leave_out_captions()
        self._leave_out_totals()
        if not self.rows:
            self.report.warning(Code.BAD_TABLE, around(self.header), "there are no rows under these headings")
        self._put_key_first(lists)
        places = [place for place, heading in enumerate(self.header) if place and heading.value not in lists]
        if not write_numbers_plainly(self.rows, places, "," if delimiter == ";" else ".", self.report):
            raise Refused
        return Grid(self.header, self.rows, self.declared.span, is_sheet=True, lists=lists)

    def _refuse(self, code: Code, span: Span, message: str, hint: str = "") -> Refused:
        self.report.error(code, span, message, hint)
        return Refused()

    def _take_header(self) -> None:
        """A title, or a row of names for groups of columns, has fewer cells than the headings under it."""
        rows = self.rows
        if not rows:
            raise self._refuse(Code.BAD_TABLE, self.declared.span, "this sheet is empty")
        fills = [_filled(row) for row in rows[:_ROWS_SAMPLED]]
        at = next(at for at, filled in enumerate(fills) if 2 * filled > max(fills))
        while at + 1 < len(fills) and fills[at + 1] > fills[at] and looks_like_headings(rows[at + 1 :]):
            at += 1
        # Real headings may be few, when notes stand beside the table.
        named = (n for n in range(at) if fills[n] > 1 and _has_known_heading(rows[n]))
        at = at if _has_known_heading(rows[at]) else next(named, at)
        self.header = rows[at]
        headings = [cell.value for cell in self.header]
        self.rows = [row for row in rows[at + 1 :] if [cell.value for cell in row] != headings]
        numbers = [cell for cell in self.header if is_number(cell)]
        is_scale = len(numbers) > 1 and len({cell.value for cell in numbers}) == fills[at] - 1
        if numbers and not is_scale and not _has_known_heading(self.header):
            message = "this row is taken for the headings, though it holds a number"
            hint = "put a row of column names above it"
            self.report.warning(Code.BAD_TABLE, numbers[0].span, message, hint)

    def _square_off(self) -> None:
        """Makes each row as long as the headings, and leaves out the empty columns."""
        width = len(self.header)
        size = f"but the headings have {width}"
        for row in self.rows:
            if extra := [cell for cell in row[width:] if cell.value]:
                message = f"this row has {counted(len(row), 'cell')}, {size}"
                hint = "put a cell in quotes if it holds the sign that parts cells"
                raise self._refuse(Code.BAD_TABLE, around(extra), message, hint)
        last = max(place for place, heading in enumerate(self.header) if heading.value)
        if short := next((row for row in self.rows if len(row) <= last), None):
            message = f"this row has {counted(len(short), 'cell')}, {size}"
            hint = "its last cells are taken to be empty"
            self.report.warning(Code.BAD_TABLE, around(short), message, hint)
        for row in self.rows:
            if missing := max(0, width - len(row)):
                end = row[-1].span.end
                self.budget.spend(missing, 0, row[-1].span)
                row += [Text.implied("", Span(row[-1].source, end, end))] * missing
        self._keep(
            [n for n in range(width) if self.header[n].value or any(row[n].value for row in self.rows)]
        )

    def _keep(self, places: list[int]) -> None:
        self.header, *self.rows = ([row[place] for place in places] for row in (self.header, *self.rows))

    def _name_columns(self) -> None:
        tidy = [tidy_heading(cell.value) or f"column_{n}" for n, cell in enumerate(self.header, 1)]
        uses = Counter(tidy)
        seen: dict[str, Text] = {}
        for heading, name in zip(self.header, tidy, strict=True):
            name = (
                name if uses[name] == 1 else heading.normalised().value or name
            )  # as with "♥ cost", "♠ cost"
            if name in seen:
                message = f'the table already has a column "{shortened(name)}"'
                raise self._refuse(Code.DUPLICATE_KEY, heading.span, message, "give this one another heading")
            seen[name] = rewritten(heading, name)
        self.header = list(seen.values())

    def _leave_out_captions(self) -> None:
        """A lone cell, among rows that fill many columns, heads a section or is a footnote."""
        lone = [row for row in self.rows if _filled(row) == 1 and not says_nothing(row)]
        others = [row for row in self.rows if _filled(row) > 1 and not says_nothing(row)]
        full = sum(all(cell.value for cell in column) for column in zip(*others, strict=True))
        if lone and full > 3:
            self.rows = [row for row in self.rows if _filled(row) > 1 or says_nothing(row)]
            cell = next(cell for cell in lone[0] if cell.value)
            more = f", and {len(lone) - 1} more like it" * (len(lone) > 1)
            message = f"this row is left out as a caption{more}"
            self.report.warning(Code.BAD_TABLE, cell.span, message, 'to keep it, write "-" in another cell')

    def _leave_out_totals(self) -> None:
        if len(self.rows) < 3:
            return
        *above, last = self.rows
        label = next((cell for cell in last if _TOTAL.fullmatch(cell.value)), None)
        is_nameless = not last[0].value and all(row[0].value for row in above)
        if label is None and not is_nameless:
            return
        if any(0 != _sum([cell]) == _sum([row[n] for row in above]) for n, cell in enumerate(last)):
            self.rows = above
        elif label:
            message = "this looks like a row of totals, but adds up no column, so it is kept"
            self.report.warning(Code.BAD_TABLE, label.span, message, "if it is one, take it out")

    def _put_key_first(self, lists: frozenset[str]) -> None:
        is_pasted = self.header[0].source is self.declared.span.source
        chooser = KeyChooser(self.header, self.rows, self.declared.name, lists, is_pasted, self.report)
        key = self.declared.key
        place = chooser.checked(place_of(key, self.header, self.report)) if key else chooser.best()
        self.rows = chooser.rows
        if place is not None:
            self._keep([place, *(other for other in range(len(self.header)) if other != place)])
            return
        self.budget.spend(len(self.rows), 0, self.declared.span)
        self.header.insert(0, Text.implied(numbers_heading(self.declared.name), self.header[0].span))
        for number, row in enumerate(self.rows, 1):
            row.insert(0, Text.implied(str(number), row[0].span))


def _has_known_heading(row: Row) -> bool:
    return any(tidy_heading(cell.value) in ("id", *NAME_HEADINGS, *COUNT_HEADINGS) for cell in row)


def _sum(cells: Row) -> Decimal:
    plain = (cell.value.replace(",", ".") for cell in cells)
    return sum(
        (Decimal(each) for each in plain if re.fullmatch(r"-?[0-9]{1,20}(\.[0-9]+)?", each)), Decimal()
    )
