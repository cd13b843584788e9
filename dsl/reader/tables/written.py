"""Tables as they are written by hand: aligned text, Markdown or YAML rows."""

import re

from ...base.diagnostics import Code, Related, Report, did_you_mean, shortened
from ...base.source import Text
from ...base.wording import counted
from ...model import fields
from ...model.cells import list_items
from ...model.document import Grid, Items, Mapping, Node
from ..files import Budget
from ..yaml_pitfalls import with_plain_truth
from .records import Refused, Row, around

_DIVIDER = re.compile(r"--+")
_MARKDOWN_DIVIDER = re.compile(r":?-+:?")
_IS_MARKDOWN = re.compile(r"\s*+(?:# [^\n|]*+\n\s*+)*+(?:\||[^\n|]*+\|.*+\n[ \t|:]*+-[- \t:]*+\|)")
_CELL_GAP = re.compile(r"\S(?: \s|[^\S \n])")
_TABLE_COST = 5  # a table is worth so many cells

# Two spaces or a tab end a cell. "# " and a word start a comment, but a lone "#" is a cell.
_ALIGNED_CELL = re.compile(r"# \S.*|(?P<cell>\S+(?: \S+)*)")
# Only a bar ends a cell, so a comment holds none. "\|" is a bar inside a cell.
_MARKDOWN_CELL = re.compile(r"^\s*+\||# [^|]*+$|(?=\S)(?P<cell>(?:[^|\\]++|\\\|?)*+)\|?", re.MULTILINE)


def is_markdown(text: Text) -> bool:
    return _IS_MARKDOWN.match(text.value) is not None


def text_rows(text: Text, budget: Budget) -> list[Row]:
    has_bars = is_markdown(text)
    # Counted first, as parsing costs far more than counting.
    lines = text.value.count("\n")
    cells = text.value.count("|") if has_bars else len(_CELL_GAP.findall(text.value))
    budget.spend(2 * lines + cells + _TABLE_COST, 0, text.span)
    pattern = _MARKDOWN_CELL if has_bars else _ALIGNED_CELL
    found = (pattern.finditer(text.value, *line.span()) for line in re.finditer(".+", text.value))
    rows = [[_cell(each, text, has_bars) for each in line if each["cell"] is not None] for line in found]
    rows = [row for row in rows if any(cell.value for cell in row)]
    divider = _MARKDOWN_DIVIDER if has_bars else _DIVIDER
    if len(rows) > 1 and all(divider.fullmatch(cell.value) for cell in rows[1]):
        del rows[1]
    return rows


def _cell(found: re.Match[str], text: Text, has_bars: bool) -> Text:
    cell = text.slice(found.start(), found.start() + len(found["cell"].rstrip()))
    if not has_bars or "\\|" not in cell.value:
        return with_plain_truth(cell)
    kept = [at for index, at in enumerate(cell.offsets) if not cell.value.startswith("\\|", index)]
    return Text(cell.value.replace("\\|", "|"), text.source, tuple(kept))


def cell_of(node: Node, report: Report) -> Text:
    """A list in brackets is the cell that has its items with commas between them."""
    if isinstance(node, Text):
        return with_plain_truth(node)
    items = fields.items(node)
    if not isinstance(node, Items) or [len(list_items(item)) for item in items] != [1] * len(node.items):
        message = "a cell is one value, or a list of values that hold no comma or semicolon"
        report.error(Code.BAD_TABLE, node.span, message)
    return Text.implied(", ".join(item.value for item in items), node.span)


def yaml_rows(table: Items, report: Report) -> tuple[list[Row], list[Text]]:
    """The rows, and the headings of the columns that have a list in a cell."""
    if all(isinstance(row, Items) and row.items for row in table.items):
        nodes = [row.items for row in table.items if isinstance(row, Items)]
    else:
        nodes = _named_rows(table, report)
    rows = [[cell_of(node, report) for node in row] for row in nodes]
    places = {place for row in nodes[1:] for place, node in enumerate(row) if isinstance(node, Items)}
    return rows, [heading for place, heading in enumerate(rows[0] if rows else ()) if place in places]


def _named_rows(table: Items, report: Report) -> list[list[Node]]:
    first = table.items[0]
    rows: list[list[Node]] = [list(first.keys.values())] if isinstance(first, Mapping) and first.keys else []
    for row in table.items:
        if not isinstance(row, Mapping) or not isinstance(first, Mapping) or not first.keys:
            report.error(Code.BAD_TABLE, row.span, "a row is written as {column: cell, column: cell}")
        elif unknown := [key for key in row.keys.values() if key.value not in first.keys]:
            message = f'the first row has no column called "{shortened(unknown[0].value)}"'
            report.error(Code.BAD_TABLE, unknown[0].span, message, did_you_mean(unknown[0].value, first.keys))
        elif len(row.keys) < len(first.keys):
            missing = next(column for column in first.keys if column not in row.keys)
            message = f'this row has no "{shortened(missing)}"'
            report.error(Code.BAD_TABLE, row.span, message, "write none for no value")
        else:
            rows.append([row.entries[column] for column in first.keys])
        report.give_up_if_full()
    if len(rows) <= len(table.items):
        raise Refused
    return rows


def is_sound(grid: Grid, report: Report) -> bool:
    """Report ragged rows, repeated rows and columns, and empty cells where there may be none."""
    sound = _are_distinct(grid.header, "column", report)
    sound &= _are_distinct([row[0] for row in grid.rows], "row", report)
    columns = len(grid.header)
    for row in (grid.header, *grid.rows):
        if len(row) != columns:
            message = f"this row has {counted(len(row), 'cell')}, but the table has {columns}"
            message += " columns" if columns > 1 else " column"
            marked = row[columns:] or row
            hint = "part cells by two spaces or a tab, and write none for an empty one"
            report.error(Code.BAD_TABLE, around(marked), message, hint)
            sound = False
        for cell in row[:1] if grid.is_sheet and row is not grid.header else row:
            if not cell.value:
                report.error(Code.BAD_TABLE, cell.span, "this cell is empty", "write none for no value")
                sound = False
        report.give_up_if_full()
    return sound


def _are_distinct(names: list[Text], kind: str, report: Report) -> bool:
    seen: dict[str, Text] = {}
    for name in names:
        first = seen.setdefault(name.value, name)
        if first is not name and not report.full:
            hint = Related(f"the first is on line {first.span.line}", first.span) if kind == "row" else ""
            notes = ("the first column is the key, which no two rows may share",) if kind == "row" else ()
            message = f'the table already has a {kind} "{shortened(name.value)}"'
            report.error(Code.DUPLICATE_KEY, name.span, message, hint, *notes)
    return len(seen) == len(names)
