"""A variant's changes to the rows, columns and cells of one table."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from ..base.diagnostics import Code, Related, Report, did_you_mean, shortened
from ..base.source import Text, normalised
from ..model.cells import NO_VALUE, aliases, made_ids, numbers_heading, tidy_heading
from ..model.document import Edit, Grid, Items, Mapping, Node
from ..reader.files import Budget
from ..reader.tables.reader import list_columns
from ..reader.tables.records import rewritten
from ..reader.tables.written import cell_of, is_sound, text_rows
from ..reader.validation import listed
from ..reader.yaml_loader import report_repeat
from ..reader.yaml_pitfalls import is_misplaced
from .edit_notes import Edits, record


class TableEditor:
    """Edits a table by name. A name that is both a row's and a column's means the row."""

    def __init__(self, grid: Grid, table: str, edits: Edits, budget: Budget, report: Report) -> None:
        self.name, self.edits = table, edits
        self.changed: dict[tuple[str, str], Text] = {}
        self.table, self.span, self.budget, self.report = shortened(table), grid.span, budget, report
        self.columns = {column.value: column for column in grid.header}
        self.key_column = grid.header[0].value
        self.rows = {row[0].value: dict(zip(self.columns, row, strict=True)) for row in grid.rows}
        self.is_sheet, self.lists = grid.is_sheet, set(grid.lists)
        self.is_exact = False
        """Whether names mean only themselves: `cost` may be added beside a written table's `Cost`."""

    @cached_property
    def other_row_names(self) -> dict[str, str]:
        self.budget.spend(0, sum(map(len, self.rows)), self.span)
        ids = {id: key for key, id in made_ids(list(self.rows)).items()}
        return {normalised(key): key for key in self.rows} | ids

    @cached_property
    def other_column_names(self) -> dict[str, str]:
        self.budget.spend(0, sum(map(len, self.columns)), self.span)
        return aliases(self.columns)

    @cached_property
    def sparse_columns(self) -> list[str]:
        """Those that have empty cells, so that a new row may leave them out."""
        return [name for name in self.columns if any(not row[name].value for row in self.rows.values())]

    def row_meant(self, name: str) -> str:
        """A row also goes by its card's id."""
        return name if name in self.rows or self.is_exact else self.other_row_names.get(name, name)

    def column_meant(self, name: str) -> str:
        """A column goes by its heading as it was written, and as it is tidied."""
        if name in self.columns or self.is_exact:
            return name
        tidy = tidy_heading(name)
        return tidy if self.is_sheet and tidy in self.columns else self.other_column_names.get(name, name)

    def meant(self, name: str) -> str:
        if name in self.rows or name in self.columns:
            return name
        return row if (row := self.row_meant(name)) in self.rows else self.column_meant(name)

    def result(self) -> Grid | None:
        rows = [[row[column] for column in self.columns] for row in self.rows.values()]
        grid = Grid(list(self.columns.values()), rows, self.span, self.is_sheet, frozenset(self.lists))
        return grid if is_sound(grid, self.report) else None

    def change(self, changes: Mapping, may_add: bool) -> None:
        self.is_exact = may_add and not self.is_sheet
        for written, cells in sorted(changes.entries.items(), key=lambda entry: entry[0] != "lists"):
            key, name = changes.keys[written], self.meant(written)
            if name in self.rows:
                for column, cell in self.named_cells(key, cells, "column").items():
                    self.change_cell(name, column, cell)
            elif name in self.columns:
                for row, cell in self.named_cells(key, cells, "row").items():
                    self.change_cell(row, name, cell)
            elif name == "lists":
                self.declare_lists(list_columns(cells, self.report))
            elif may_add and isinstance(cells, Mapping) and self.is_whole_line(cells):
                self.add_line(key, cells)
            else:
                self.report_unknown(
                    key, "row or column", {**self.rows, **self.columns}, 'a new one goes under "add:"'
                )

    def declare_lists(self, columns: list[Text]) -> None:
        for column in columns:
            if self.column_meant(column.value) not in self.columns:
                self.report_unknown(column, "column", self.columns)
        self.is_sheet = True
        self.lists = {self.column_meant(column.value) for column in columns} & {*self.columns}

    def cell(self, column: str, node: Node) -> Text:
        if isinstance(node, Items) and column in self.columns and column not in self.lists:
            message = f'the column "{shortened(column)}" does not hold lists'
            self.report.error(Code.BAD_VALUE, node.span, message, 'name it under "lists" in the table')
        elif isinstance(node, Items):
            self.is_sheet = True
            self.lists.add(column)
        return cell_of(node, self.report)

    def change_cell(self, row: str, column: str, cell: Text) -> None:
        first = self.changed.setdefault((row, column), cell)
        if first.value != cell.value:
            message = f"the cell {shortened(row)}.{shortened(column)} is set by its row and by its column"
            hint = Related(f'line {first.span.line} makes it "{shortened(first.value)}"', first.span)
            self.report.error(Code.DUPLICATE_KEY, cell.span, message, hint)
            self.report.give_up_if_full()
        if (old := self.rows[row][column].value) != cell.value:
            names = (column,) if old in NO_VALUE or old.isdigit() else (column, old)
            record(self.edits, Edit("changes", ("tables", self.name, row, column), cell.span), names)
        self.rows[row][column] = cell

    def note(self, verb: str, line: Text) -> None:
        record(self.edits, Edit(verb, ("tables", self.name, line.value), line.span), (self.name, line.value))

    def is_whole_line(self, cells: Mapping) -> bool:
        names = set(map(self.meant, cells.entries))
        return names == self.rows.keys() or names | {self.key_column} == self.columns.keys()

    def named_cells(self, key: Text, cells: Node, across: str) -> dict[str, Text]:
        """The cells of one row or column, whether they were given by name or all in order."""
        given = (
            self.by_name(cells, across) if isinstance(cells, Mapping) else self.in_order(key, cells, across)
        )
        line = self.column_meant(key.value)
        return {name: self.cell(name if across == "column" else line, cell) for name, cell in given.items()}

    def by_name(self, cells: Mapping, across: str) -> dict[str, Node]:
        known = self.columns if across == "column" else self.rows
        named: dict[str, Text] = {}
        for key in cells.keys.values():
            name = (self.column_meant if across == "column" else self.row_meant)(key.value)
            if name not in known:
                self.report_unknown(key, across, known, 'a new one goes under "add:"')
            elif named.setdefault(name, key) is not key:
                report_repeat(key, named[name], self.report)
        return {name: cells.entries[key.value] for name, key in named.items()}

    def in_order(self, key: Text, cells: Node, across: str) -> dict[str, Node]:
        known = self.columns if across == "column" else self.rows
        names = [name for name in known if across == "row" or name != self.key_column]
        self.budget.spend(len(names), 0, key.span)
        given = _in_order(cells, self.budget)
        if len(given) != len(names):
            message = f'"{shortened(key.value)}" needs {len(names)} cells, one a {across}, not {len(given)}'
            hint = f"to change only some, name them: {{{shortened(names[-1])}: ...}}" if names else ""
            self.report.error(Code.BAD_TABLE, cells.span, message, hint)
            return {}
        return dict(zip(names, given, strict=True))

    def add(self, new: Node) -> None:
        self.is_exact = not (self.is_sheet or (isinstance(new, Grid) and new.is_sheet))
        if isinstance(new, Grid):
            self.add_grid(new)
        elif isinstance(new, Mapping):
            inherited = set(self.columns)
            for written, cells in new.entries.items():
                name = self.row_meant(written)
                if (
                    name in self.rows
                    and isinstance(cells, Mapping)
                    and inherited.isdisjoint(map(self.column_meant, cells.entries))
                ):
                    for column, cell in cells.entries.items():
                        self.add_column(cells.keys[column], {name: self.cell(column, cell)})
                elif name in self.rows or name in self.columns:
                    self.report_existing(new.keys[written])
                else:
                    self.add_line(new.keys[written], cells)

    def add_line(self, key: Text, cells: Node) -> None:
        """Add a row or a column: its cells tell which."""
        if isinstance(cells, Mapping):
            by_row = sum(self.row_meant(name) in self.rows for name in cells.entries)
            is_column = by_row > sum(self.column_meant(name) in self.columns for name in cells.entries)
        else:
            is_column = len(self.columns) - 1 != len(_in_order(cells, self.budget)) == len(self.rows)
        if is_column and self.column_meant(key.value) in self.columns:
            self.report_existing(key)
        elif is_column:
            self.add_column(key, self.named_cells(key, cells, "row"))
        else:
            self.add_row(key, self.named_cells(key, cells, "column"))

    def add_grid(self, grid: Grid) -> None:
        grid = self.keyed_alike(grid)
        if not is_sound(grid, self.report):
            return
        self.is_sheet |= grid.is_sheet
        self.lists |= set(map(self.column_meant, grid.lists))
        key_column, *columns = grid.header
        if key_column.value != self.key_column:
            message = f'the table "{self.table}" already exists, and its first column is "{self.key_column}"'
            hint = 'to replace it, write it outside "add:"'
            self.report.error(Code.BAD_TABLE, key_column.span, message, hint)
        elif columns and self.columns.keys().isdisjoint(column.value for column in columns):
            for row in grid.rows:
                if row[0].value not in self.rows:
                    self.report_unknown(row[0], "row", self.rows)
            for index, column in enumerate(columns, 1):
                self.add_column(
                    column, {row[0].value: row[index] for row in grid.rows if row[0].value in self.rows}
                )
        elif unknown := [column for column in columns if column.value not in self.columns]:
            self.report_unknown(unknown[0], "column", self.columns, "add either whole rows or whole columns")
        else:
            for key, *cells in grid.rows:
                if key.value in self.rows:
                    self.report_existing(key)
                else:
                    self.add_row(
                        key, {column.value: cell for column, cell in zip(columns, cells, strict=True)}
                    )

    def keyed_alike(self, grid: Grid) -> Grid:
        """Another table with this one's names for its rows and columns, and this one's key first."""
        if self.is_exact:
            return grid
        header = [rewritten(heading, self.column_meant(heading.value)) for heading in grid.header]
        names, numbers = [heading.value for heading in header], numbers_heading(self.name)
        places = [place for place, name in enumerate(names) if name != numbers or not _is_numbered(grid)]
        places.sort(key=lambda place: names[place] != self.key_column)
        header, *rows = ([row[place] for place in places] for row in (header, *grid.rows))
        if self.key_column == numbers != header[0].value:
            last = max((int(key[:18]) for key in self.rows if key.isdecimal()), default=0)
            header = [self.columns[numbers], *header]
            rows = [[Text.implied(str(n), row[0].span), *row] for n, row in enumerate(rows, last + 1)]
        rows = [[rewritten(key, self.row_meant(key.value)), *cells] for key, *cells in rows]
        return replace(grid, header=header, rows=rows)

    def add_row(self, key: Text, cells: dict[str, Text]) -> None:
        row = {self.key_column: key, **cells}
        self.budget.spend(len(self.sparse_columns), 0, key.span)
        row = dict.fromkeys(self.sparse_columns, Text.implied("", key.span)) | row
        if len(row) == len(self.columns):
            self.rows[key.value] = row
            record(self.edits, Edit("adds", ("tables", self.name, key.value), key.span), (self.name, *row))
            return
        missing = listed(column for column in self.columns if column not in row)
        message = f"this new row needs a cell for {missing}"
        self.report.error(Code.BAD_TABLE, key.span, message, "write none for no value")
        self.report.give_up_if_full()

    def add_column(self, column: Text, cells: dict[str, Text]) -> None:
        if column.value not in self.columns:
            self.budget.spend(len(self.rows), 0, column.span)
            self.note("adds", column)
            self.columns[column.value] = column
            nothing = Text.implied("none", column.span)
            for row in self.rows.values():
                row[column.value] = nothing
        for name, cell in cells.items():
            self.rows[name][column.value] = cell

    def remove(self, name: Text) -> None:
        name = rewritten(name, self.meant(name.value))
        self.note("removes", name)
        if name.value in self.rows:
            del self.rows[name.value]
        elif name.value == self.key_column:
            message = "the first column is the key, so it cannot be removed"
            self.report.error(Code.BAD_TABLE, name.span, message)
        elif name.value in self.columns:
            del self.columns[name.value]
            self.lists.discard(name.value)
        else:
            self.report_unknown(name, "row or column", {**self.rows, **self.columns})

    def report_unknown(self, name: Text, kind: str, known: Iterable[str], *notes: str) -> None:
        if not is_misplaced(name, self.report):
            message = f'the table "{self.table}" has no {kind} called "{shortened(name.value)}"'
            self.report.error(Code.UNKNOWN_NAME, name.span, message, did_you_mean(name.value, known), *notes)
        self.report.give_up_if_full()

    def report_existing(self, name: Text) -> None:
        message = f'the table "{self.table}" already has "{shortened(name.value)}"'
        self.report.error(Code.DUPLICATE_KEY, name.span, message, 'to change it, write it outside "add:"')


def _is_numbered(grid: Grid) -> bool:
    """Whether reading gave it its first column, which then has no place of its own in the file."""
    return len(grid.header) > 1 and len(set(grid.header[0].offsets)) == 1


def _in_order(cells: Node, budget: Budget) -> list[Node]:
    if isinstance(cells, Items):
        return cells.items
    return [cell for row in text_rows(cells, budget) for cell in row] if isinstance(cells, Text) else []
