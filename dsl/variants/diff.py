"""What differs between two merged rulesets, entry by entry."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ..base.source import Text
from ..model.document import Document, Grid, Items, Mapping, Node, Where
from ..reader.schema import Shape, ruleset_shape
from ..reader.yaml_writer import entry_lines, scalar


@dataclass(frozen=True)
class Difference:
    """One entry's lines in each ruleset. It has none in a ruleset that lacks it."""

    where: Where
    old: list[str]
    new: list[str]
    is_order: bool = False
    """Whether this is not a value, but the order of the entries that both have."""


def differences(old: Document, new: Document) -> list[Difference]:
    return list(_of_mappings(old.root, new.root, ruleset_shape(), ()))


def _of_mappings(old: Mapping, new: Mapping, shape: Shape, where: Where) -> Iterator[Difference]:
    old_keys, new_keys = shape.keys_by_name(old), shape.keys_by_name(new)
    for name in {**shape.fields, **old_keys, **new_keys}:
        part, inner = shape.child(name), (*where, name)
        old_key, new_key = old_keys.get(name, name), new_keys.get(name, name)
        before, after = old.entries.get(old_key), new.entries.get(new_key)
        if name in shape.fields and part.takes_mapping and (some := before or after):
            nothing = Mapping({}, {}, some.span)  # a part that is left out is an empty one
            before, after = before or nothing, after or nothing
        if isinstance(before, Mapping) and isinstance(after, Mapping):
            yield from _of_mappings(before, after, part, inner)
        elif isinstance(before, Grid) and isinstance(after, Grid):
            yield from _of_tables(before, after, inner)
        elif _meaning(before, part) != _meaning(after, part):
            yield Difference(inner, _lines(before, part), _lines(after, part))
        if before and after and old_key.replace(" ", "") != new_key.replace(" ", ""):
            yield Difference(inner, [old_key], [new_key])
    if shape.is_ordered:
        yield from _of_order(list(old_keys), list(new_keys), where)


def _meaning(node: Node | None, shape: Shape) -> object:
    """What is left of a value without the ways of writing it."""
    if isinstance(node, Text):
        return [_trimmed(node if shape.text == "sentence" else node.normalised())]
    if isinstance(node, Items):
        return [item.normalised().value.rstrip() for item in node.items if isinstance(item, Text)]
    return node is not None


def _trimmed(text: Text) -> str:
    """Without the blanks that end the lines of its file, also where YAML has joined those lines."""

    def trim(blanks: re.Match[str]) -> str:
        if text.value.startswith("\n", blanks.end()):
            return ""
        written = text.source.text[text.offsets[blanks.start()] : text.offsets[blanks.end()]]
        return " " if "\n" in written else blanks[0]

    return re.sub(r"[ \t]+", trim, text.value).rstrip()


def _lines(node: Node | None, shape: Shape) -> list[str]:
    if node is None:
        return []
    if isinstance(node, Text):
        return _trimmed(node).split("\n")
    head, *body = entry_lines("_", node, shape)
    return [line[2:] for line in body] or [head.removeprefix("_: ")]


def _of_order(old: list[str], new: list[str], where: Where) -> Iterator[Difference]:
    shared = set(old) & set(new)
    before, after = ([name for name in side if name in shared] for side in (old, new))
    if before != after:
        yield Difference(where, [", ".join(before)], [", ".join(after)], is_order=True)
    elif len(shared) < len(new) and new[: len(shared)] != after:  # something new is not at the end
        yield Difference(where, [", ".join(old)], [", ".join(new)], is_order=True)


def _of_tables(old: Grid, new: Grid, where: Where) -> Iterator[Difference]:
    old_columns, new_columns = ([column.value for column in side.header] for side in (old, new))
    if old_columns[0] != new_columns[0]:
        shape = ruleset_shape().child("tables").child("")
        yield Difference(where, _lines(old, shape), _lines(new, shape))
        return
    old_rows, new_rows = _cells(old), _cells(new)
    in_both = set(old_columns) & set(new_columns)
    for column in dict.fromkeys(old_columns + new_columns):
        if column not in in_both:
            before, after = (
                _braced({key: row[column] for key, row in rows.items() if column in row})
                for rows in (old_rows, new_rows)
            )
            yield Difference((*where, column), before, after)
        elif (column in old.lists) != (column in new.lists):
            before, after = (["lists" if column in side.lists else "single values"] for side in (old, new))
            yield Difference((*where, column), before, after)
    for key in {**old_rows, **new_rows}:
        if key not in old_rows or key not in new_rows:
            yield Difference((*where, key), _braced(old_rows.get(key, {})), _braced(new_rows.get(key, {})))
            continue
        for column, cell in old_rows[key].items():
            if new_rows[key].get(column, cell) != cell:
                yield Difference((*where, key, column), [cell], [new_rows[key][column]])
    yield from _of_order(list(old_rows), list(new_rows), where)


def _cells(grid: Grid) -> dict[str, dict[str, str]]:
    columns = [column.value for column in grid.header]
    rows = ([cell.value or "none" for cell in row] for row in grid.rows)
    return {row[0]: dict(zip(columns, row, strict=True)) for row in rows}


def _braced(cells: dict[str, str]) -> list[str]:
    pairs = (f"{scalar(name, True)}: {scalar(cell, True)}" for name, cell in cells.items())
    return ["{" + ", ".join(pairs) + "}"] if cells else []
