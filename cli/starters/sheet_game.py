"""The game that `new --from-sheet` writes, fitted to the columns that the sheet has."""

import re
from collections.abc import Iterable
from pathlib import Path
from string import Template

from ...dsl.base.characters import is_word
from ...dsl.base.diagnostics import shortened
from ...dsl.base.source import Text
from ...dsl.model.cells import NO_VALUE, numbers_heading
from ...dsl.model.document import Grid
from ...dsl.model.faces import TEXT_HEADINGS
from ...dsl.reader.tables.keys import COUNT_HEADINGS, NAME_HEADINGS
from ...dsl.reader.tables.numbers import is_number
from ...dsl.reader.yaml_writer import in_quotes, scalar

TABLE = "kinds"

_POINTS = ("points", "vp", "victory_points", "score", "value", "power", "strength", "attack")
_TEXTS = (*TEXT_HEADINGS, "description")
_LISTS = ("tags", "keywords", "traits", "subtypes")
_NUMBERS_IN_A_ROW = re.compile(r"[0-9]+(?:, [0-9]+)+")
_LONGEST_IN_A_NAME = 20
_ALIKE = "alike: true   # nobody can tell copies apart, so they are one choice in a menu"

Columns = dict[str, list[Text]]


def sheet_game(title: str, reference: str, grid: Grid) -> str:
    """`reference` is the sheet's path from the new file's folder."""
    columns = {heading.value: [row[n] for row in grid.rows] for n, heading in enumerate(grid.header)}
    key, *others = columns
    lists = [name for name in others if _holds_lists(name, columns[name])]
    plain = {name: columns[name] for name in others if name not in lists and _filled(columns[name])}
    copies, text = _first(COUNT_HEADINGS, plain), _first(_TEXTS, plain)
    points = _first(_POINTS, [name for name, cells in plain.items() if all(map(is_number, _filled(cells)))])
    name = "" if "name" in columns else _name_pattern(key, plain)
    group = [copies and f"copies: {copies}", copies and _ALIKE, name and f"name: {name}"]
    parts = {
        "name": title,
        "table": f"file: {scalar(reference)}" + f"\n    lists: {', '.join(lists)}" * bool(lists),
        "columns": shortened(" ".join(", ".join(columns).split()), 300),
        "group": "\n    ".join(filter(None, group)),
        "first_card": in_quotes(columns[key][0].value),
        "points": _points(points, columns),
        "say_text": text and f'if card.{text} != none: say "{{card.{text}}}"',
        "scoring": in_quotes(
            f"A card scores its {points.replace('_', ' ')}." if points else "A card scores 1."
        ),
    }
    template = Template(Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8"))
    return re.sub(r"(?m)^ +\n", "", template.substitute(parts))


def _first(headings: Iterable[str], among: Iterable[str]) -> str:
    return next((heading for heading in headings if heading in among), "")


def _filled(cells: list[Text]) -> list[Text]:
    return [cell for cell in cells if cell.value not in NO_VALUE]


def _holds_lists(heading: str, cells: list[Text]) -> bool:
    are_numbers = all(is_number(cell) or _NUMBERS_IN_A_ROW.fullmatch(cell.value) for cell in _filled(cells))
    return heading in _LISTS or (is_word(heading) and are_numbers and not all(map(is_number, _filled(cells))))


def _name_pattern(key: str, columns: Columns) -> str:
    """A card that is known only by a number is called after its first few cells."""
    parts = [_first(NAME_HEADINGS, columns)]
    if not parts[0] and key == numbers_heading(TABLE):
        named = (name for name in columns if is_word(name) and name not in COUNT_HEADINGS)
        parts = [
            name for name in named if all(len(cell.value) <= _LONGEST_IN_A_NAME for cell in columns[name])
        ]
    return in_quotes(" ".join(f"{{{name}}}" for name in parts[:3])) if any(parts) else ""


def _points(heading: str, columns: Columns) -> str:
    if not heading:
        return "1   # or a column of numbers, as in card.points"
    is_full = len(_filled(columns[heading])) == len(columns[heading])
    return f"card.{heading}" if is_full else f"if card.{heading} = none then 0 else card.{heading}"
