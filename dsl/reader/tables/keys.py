"""Which column of a sheet is its key."""

from ...base.characters import is_word
from ...base.diagnostics import Code, Related, Report, shortened
from ...base.source import Text
from ...model.cells import numbers_heading
from .numbers import is_number
from .records import Refused, Row

NAME_HEADINGS = ("name", "card_name", "title", "card_title", "card")
COUNT_HEADINGS = (
    *("count", "copies", "quantity", "qty", "card_count", "number_of_copies", "number_in_deck"),
    *("anzahl", "aantal", "quantité", "cantidad"),
)

_SORT_HEADINGS = ("type", "kind", "category", "rarity", "text", "effect", "notes")
_LONGEST_KEY = 60
_FEWEST_TO_SHOW_A_SLIP = 5


def says_nothing(row: Row) -> bool:
    """Whether it holds only what formulas and tick boxes leave in the rows under a table."""
    return all(cell.value in ("", "0", "false") for cell in row)


class KeyChooser:
    """A count, a cost or a sentence tells rows apart only by chance, so an id or a name comes first."""

    def __init__(
        self, header: Row, rows: list[Row], table: str, lists: frozenset[str], is_pasted: bool, report: Report
    ) -> None:
        self.rows, self.table, self.is_pasted, self.report = rows, table, is_pasted, report
        self.headings = [heading.value for heading in header]
        self.unfit = {*lists, *COUNT_HEADINGS}

    def best(self) -> int | None:
        """None if the rows must be numbered."""
        if numbers_heading(self.table) in self.headings:
            return self.checked(self.headings.index(numbers_heading(self.table)))
        if (place := self._headed("id")) is not None:
            return self.checked(place)
        first, named = self._column(0), self._headed(*NAME_HEADINGS)
        is_short = all(is_word(cell.value) or len(cell.value) == 1 for cell in first) and not all(
            map(is_number, first)
        )
        if named is not None and not (is_short and self._fits(0) and self.headings[0] not in _SORT_HEADINGS):
            self._check_filled(named)
            self._has_slip(named, fewest_rows=0)
            return None if self._repeats(named) else named
        if self._fits(0) and all(cell.value.isdigit() or not is_number(cell) for cell in first):
            return 0
        if self.headings[0] not in self.unfit and self._has_slip(0, _FEWEST_TO_SHOW_A_SLIP):
            return None
        others = range(1, len(self.headings))
        return next((n for n in others if self._fits(n) and not any(map(is_number, self._column(n)))), None)

    def checked(self, place: int) -> int:
        """A column that is meant as the key."""
        self._check_filled(place)
        if repeats := self._repeats(place):
            raise self._refuse_repeat(*repeats[0], f'no two rows may share their "{self.headings[place]}"')
        return place

    def _column(self, place: int) -> Row:
        return [row[place] for row in self.rows]

    def _headed(self, *headings: str) -> int | None:
        """The first of these columns that the sheet has and, for the most part, fills."""
        places = (self.headings.index(heading) for heading in headings if heading in self.headings)
        rows = [row for row in self.rows if not says_nothing(row)]
        return next((n for n in places if 2 * sum(bool(row[n].value) for row in rows) >= len(rows)), None)

    def _fits(self, place: int) -> bool:
        is_short = all(0 < len(cell.value) <= _LONGEST_KEY for cell in self._column(place))
        return is_short and self.headings[place] not in self.unfit and not self._repeats(place)

    def _repeats(self, place: int) -> list[tuple[Text, Text]]:
        """Each cell that says the same as an earlier one, with that one."""
        seen: dict[str, Text] = {}
        pairs = ((cell, seen.setdefault(cell.value, cell)) for cell in self._column(place) if cell.value)
        return [(cell, first) for cell, first in pairs if cell is not first]

    def _check_filled(self, place: int) -> None:
        self.rows = [row for row in self.rows if row[place].value or not says_nothing(row)]
        if empty := next((cell for cell in self._column(place) if not cell.value), None):
            message = f'this row has no "{shortened(self.headings[place])}", by which rows are known'
            self.report.error(Code.BAD_TABLE, empty.span, message, "fill it in, or take the row out")
            raise Refused

    def _has_slip(self, place: int, fewest_rows: int) -> bool:
        """Whether a column is so nearly a key that its repeats may be mistakes. If so, that is reported."""
        repeats = self._repeats(place)
        if not 0 < len(repeats) <= max(1, len(self.rows) // 10):
            return False
        cure = 'if rows may share it, add a column "id" that tells them apart'
        if self.is_pasted:
            raise self._refuse_repeat(*repeats[0], cure)
        if len(self.rows) < fewest_rows or is_number(repeats[0][0]):
            return False
        cell, first = repeats[0]
        message = f'two rows have "{shortened(cell.value)}", so the rows are known by their numbers'
        self.report.warning(Code.DUPLICATE_KEY, cell.span, message, _first_is_at(first), cure)
        return True

    def _refuse_repeat(self, cell: Text, first: Text, note: str) -> Refused:
        message = f'the table already has a row "{shortened(cell.value)}"'
        self.report.error(Code.DUPLICATE_KEY, cell.span, message, _first_is_at(first), note)
        return Refused()


def _first_is_at(first: Text) -> Related:
    return Related(f"the first is on line {first.span.line}", first.span)
