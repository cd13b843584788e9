"""An entry of `tables`, in any of its forms, to a grid."""

from pathlib import Path

from ...base.diagnostics import Code, GivenUp, Report, did_you_mean, shortened
from ...base.source import Text
from ...model import fields
from ...model.cells import list_items
from ...model.document import Grid, Items, Mapping, Node
from ..files import Budget, nowhere
from ..yaml_pitfalls import is_run_together
from .layout import Declaration, Sheet, place_of
from .pasted import PastedTable
from .records import Refused, delimiter_of, read_records
from .sheet_files import names_a_file, read_sheet
from .written import is_sound, yaml_rows

_DECLARED = ("file", "rows", "key", "lists")


def is_declaration(node: Mapping) -> bool:
    """Whether this states a table. Any other mapping is edits, perhaps to a column called "file"."""
    file, rows = node.entries.get("file"), node.entries.get("rows")
    if isinstance(rows, Items):
        return any(not isinstance(row, Text) for row in rows.items)
    return (isinstance(file, Text) and names_a_file(file)) or (isinstance(rows, Text) and "\n" in rows.value)


def tables_that_make_ids(root: Mapping) -> set[str]:
    groups = (group for _, group in fields.mappings(root, "cards") if "id" not in group.entries)
    return {name.value for group in groups for name in fields.words(group.entries.get("each"))}


class TableReader:
    """Reads the tables of one file, which lies in `folder` if it lies anywhere."""

    def __init__(self, folder: Path | None, budget: Budget, report: Report) -> None:
        self.folder, self.budget, self.report = folder, budget, report
        self.making_ids: set[str] = set()

    def read(self, name: str, node: Text | Items | Mapping) -> Grid | None:
        declared = Declaration(name, node.span)
        try:
            if isinstance(node, Mapping):
                return self._declared(node, declared)
            if isinstance(node, Items):
                rows, declared.lists = yaml_rows(node, self.report)
                if declared.lists:
                    return self._as_written(node, declared)
                return self._pasted(declared).of_rows(rows)
            if names_a_file(node):
                return self._file(node, declared)
            self._check_lines(node)
            return self._pasted(declared).of_text(node, name in self.making_ids)
        except Refused:
            return None

    def _pasted(self, declared: Declaration) -> PastedTable:
        return PastedTable(declared, self.budget, self.report)

    def _refuse(self, code: Code, node: Node, message: str, hint: str = "") -> Refused:
        self.report.error(code, node.span, message, hint)
        return Refused()

    def _check_lines(self, text: Text) -> None:
        if is_run_together(text):
            hint = 'put "|" after the table\'s name'
            raise self._refuse(Code.BAD_TABLE, text, "YAML has run these lines together", hint)

    def _declared(self, node: Mapping, declared: Declaration) -> Grid:
        for key in node.keys.values():
            if key.value not in _DECLARED:
                message = f'a table has no key called "{shortened(key.value)}"'
                note = "it may have file or rows, key and lists"
                self.report.error(
                    Code.UNKNOWN_KEY, key.span, message, did_you_mean(key.value, _DECLARED), note
                )
                raise Refused
        file, rows, key_column, lists = map(node.entries.get, _DECLARED)
        if file and rows:
            raise self._refuse(Code.BAD_TABLE, node.keys["rows"], 'a table has "file" or "rows", not both')
        if key_column and not isinstance(key_column, Text):
            raise self._refuse(Code.BAD_VALUE, key_column, '"key" must be the heading of one column')
        declared.key = fields.text(node, "key")
        declared.lists = list_columns(lists, self.report) if lists else []
        if isinstance(file, Text):
            return self._file(file, declared)
        if isinstance(rows, Text):
            return self._pasted(declared).as_sheet(rows)
        assert isinstance(rows, Items)
        return self._as_written(rows, declared)

    def _file(self, reference: Text, declared: Declaration) -> Grid:
        source = read_sheet(reference, self.folder, self.report)
        self.budget.spend(1_000, len(source.text), reference.span)  # finding a file is slow
        delimiter = delimiter_of(source.text)
        text = Text(source.text, source, range(len(source.text) + 1))
        rows = read_records(text, delimiter, self.budget, self.report)
        return Sheet(rows, declared, self.budget, self.report).grid(delimiter)

    def _as_written(self, table: Items, declared: Declaration) -> Grid:
        """Nothing in these rows is interpreted, so that a merged ruleset holds its sheets exactly."""
        if declared.key:
            raise self._refuse(Code.BAD_TABLE, declared.key, "in a list of rows, the first column is the key")
        (header, *rows), bracketed = yaml_rows(table, self.report)
        lists = {header[place_of(name, header, self.report)].value for name in declared.lists + bracketed}
        grid = Grid(header, rows, declared.span, is_sheet=True, lists=frozenset(lists))
        if not is_sound(grid, self.report):
            raise Refused
        return grid


def read_sheet_file(path: Path, table: str, report: Report) -> Grid | None:
    """A sheet that no ruleset names yet."""
    reference = Mapping({"file": Text.implied(path.name, nowhere(str(path)))}, {}, nowhere(str(path)))
    try:
        return TableReader(path.parent, Budget(report), report).read(table, reference)
    except GivenUp:
        return None


def list_columns(node: Node, report: Report) -> list[Text]:
    """The headings under `lists`."""
    if isinstance(node, Text):
        return [heading.normalised() for heading in list_items(node)]
    if isinstance(node, Items) and all(isinstance(item, Text) for item in node.items):
        return fields.items(node)
    report.error(Code.BAD_VALUE, node.span, '"lists" must be a heading, or a list of headings')
    return []
