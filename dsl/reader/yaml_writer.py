"""A document back to YAML, in house style."""

import re
from collections.abc import Iterator, Sequence

from ..base.characters import ODD_SPACES
from ..base.diagnostics import InputError, did_you_mean
from ..base.plain_text import aligned
from ..base.source import Text, normalised
from ..model.document import Document, Grid, Items, Mapping, Node, Where
from .schema import Shape, ruleset_shape

_LINE_LENGTH = 100
_WIDEST_PADDED_CELL = 40
_LONGEST_SIMPLE_KEY = 200

_NEEDS_QUOTES = re.compile(
    rf"""^$|^[\s\[\]{{}},#&*!|>'"%@`“”„‘’]|^[-?:](?: |$)|^---|^\.\.\.|^<<$"""
    rf"""|:(?: |$)| #|\s$|[\n\t\ufeff{ODD_SPACES}]"""
)
_NEEDS_QUOTES_IN_BRACKETS = re.compile(r'[\[\]{},:?"(“]')
_NEEDS_ESCAPE = re.compile(rf'["\\\n\t\ufeff{ODD_SPACES}]')
_UNFIT_FOR_BLOCK = re.compile(rf"\A\s|\n\n\Z|[\ufeff{ODD_SPACES}]")
_UNFIT_FOR_ALIGNING = re.compile(r"^# |\||^\s|\s$|\s\s|[^\S ]|^[-:]{2,}$")
_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t"}


def dump(document: Document, part: str | None = None) -> str:
    """The whole ruleset, which needs no other file; or one dotted part, under the keys that lead to it."""
    shape = ruleset_shape()
    root = document.root if part is None else _pruned(document.root, shape, normalised(part), ())
    assert isinstance(root, Mapping)
    lines: list[str] = []
    was_long = False
    for key, field in shape.fields.items():
        if key in root.entries:
            section = list(entry_lines(key, root.entries[key], field))
            if lines and (was_long or len(section) > 1):
                lines.append("")
            lines += section
            was_long = len(section) > 1
    return "\n".join(lines) + "\n"


def _pruned(node: Node, shape: Shape, part: str, where: Where) -> Node:
    """The node with nothing in it but the part. A name may itself hold dots."""
    if isinstance(node, Grid):
        node = _by_name(node)
    names = shape.keys_by_name(node) if isinstance(node, Mapping) else {}
    wanted = shape.name_in(part)
    name = max((name for name in names if f"{wanted}.".startswith(f"{name}.")), key=len, default=None)
    if name is None or not isinstance(node, Mapping):
        missing = part.partition(".")[0]
        hint = did_you_mean(missing, names) or (f"it has {', '.join(list(names)[:40])}" if names else "")
        raise InputError(f'{".".join(where) or "the ruleset"} has no part called "{missing}"', hint)
    key = names[name]
    inner = node.entries[key]
    if wanted != name:
        inner = _pruned(inner, shape.child(key), part[len(name) + 1 :], (*where, name))
    return Mapping({key: inner}, {key: node.keys[key]}, node.span)


def _by_name(grid: Grid) -> Mapping:
    """A table's rows and columns in the form that a variant changes them."""

    def line(names: Sequence[Text], cells: Sequence[Node]) -> Mapping:
        keys = {name.value: name for name in names}
        return Mapping(dict(zip(keys, cells, strict=True)), keys, grid.span)

    row_names = [row[0] for row in grid.rows]
    columns = [line(row_names, [row[index] for row in grid.rows]) for index in range(1, len(grid.header))]
    rows = [line(grid.header[1:], row[1:]) for row in grid.rows]
    lines = {
        name.value: (name, cells)
        for name, cells in zip(grid.header[1:] + row_names, columns + rows, strict=True)
    }
    return line([name for name, _ in lines.values()], [cells for _, cells in lines.values()])


def entry_lines(key: str, node: Node, shape: Shape) -> Iterator[str]:
    """One key and its value, unindented."""
    head = f"{scalar(key)}:" if len(key) <= _LONGEST_SIMPLE_KEY else None
    if head is None:
        yield f"? {scalar(key)}"
        head = ":"
    if isinstance(node, Mapping) and shape.short_for and list(node.entries) == [shape.short_for]:
        node, shape = node.entries[shape.short_for], shape.fields[shape.short_for]
    if isinstance(node, Text):
        first, body = _text(node.value, shape)
    elif isinstance(node, Grid):
        first, body = _grid(node)
    elif isinstance(node, Items):
        first, body = _items(node, shape)
    else:
        first = "" if node.entries else "{}"
        body = [
            line
            for name, inner in node.entries.items()
            for line in entry_lines(name, inner, shape.child(name))
        ]
    yield f"{head} {first}".rstrip(" ")
    yield from (f"  {line}" if line else "" for line in body)


def scalar(value: str, in_brackets: bool = False) -> str:
    """A value on one line, bare if YAML allows."""
    if _NEEDS_QUOTES.search(value) or (in_brackets and _NEEDS_QUOTES_IN_BRACKETS.search(value)):
        return in_quotes(value)
    return value


def in_quotes(value: str) -> str:
    if '"' in value and not _NEEDS_ESCAPE.search(value.replace('"', "")):
        return "'" + value.replace("'", "''") + "'"
    return (
        '"' + _NEEDS_ESCAPE.sub(lambda found: _ESCAPES.get(found[0], f"\\u{ord(found[0]):04X}"), value) + '"'
    )


def _text(value: str, shape: Shape) -> tuple[str, list[str]]:
    if "\n" in value and not _UNFIT_FOR_BLOCK.search(value):
        return "|" if value.endswith("\n") else "|-", value.removesuffix("\n").split("\n")
    return in_quotes(value) if shape.text == "sentence" else scalar(value), []


def _items(node: Items, shape: Shape) -> tuple[str, list[str]]:
    values = [item.value for item in node.items if isinstance(item, Text)]
    in_line = _bracketed(values)
    if not values or (len(in_line) <= _LINE_LENGTH - 20 and shape.text != "rule"):
        return in_line, []
    return "", [f"- {scalar(value)}" for value in values]


def _bracketed(values: list[str]) -> str:
    return "[" + ", ".join(scalar(value, in_brackets=True) for value in values) + "]"


def _grid(grid: Grid) -> tuple[str, list[str]]:
    rows = [[cell.value for cell in row] for row in (grid.header, *grid.rows)]
    if grid.is_sheet:
        lists = [heading for heading in rows[0] if heading in grid.lists]
        declared = [f"lists: {_bracketed(lists)}"] if lists else []
        return "", [*declared, "rows:", *(f"  - {_bracketed(row)}" for row in rows)]
    could_be_parted = len(rows[0]) == 1 and any(re.search("[,; ]", row[0]) for row in rows)
    if could_be_parted or any(_UNFIT_FOR_ALIGNING.search(cell) for row in rows for cell in row):
        return "", [f"- {_bracketed(row)}" for row in rows]
    return "|", aligned(rows, widest=_WIDEST_PADDED_CELL)
