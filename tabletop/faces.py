"""What each card shows, as plain data: the same on paper and in a browser."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import Any

from ..dsl.base.diagnostics import Code, Diagnostic, RulesetError
from ..dsl.base.limits import MAX_TEXT_LENGTH
from ..dsl.model import fields
from ..dsl.model.cells import numbers_heading, tidy_heading
from ..dsl.model.document import Mapping
from ..dsl.model.faces import COLOURS, CORNERS, PLACEHOLDER, FaceLayout, Pattern, colour_named
from ..dsl.model.ruleset import Card, Ruleset
from ..dsl.model.types import Kind
from ..interpreter import Rules
from ..interpreter.engine import Board, typed_text
from .nouns import label

MOST_PIPS = 10
_MOST_SORTS = 8
_LONGEST_SORT = 20


@dataclass(frozen=True)
class Face:
    """Every string is plain text, and may be empty. Copies of a card have equal faces."""

    title: str
    body: str
    """It may have line breaks."""
    index: str
    """As on a playing card: a word to a line in the top left corner, and upside down opposite."""
    corners: tuple[str, ...]
    """Top left, top right, bottom left and bottom right."""
    emblem: str
    """A sign for the middle."""
    pips: int
    """How many times the emblem is shown, from 1 to `MOST_PIPS`."""
    figure: str
    """What a court card shows with its emblem, in place of pips."""
    details: tuple[tuple[str, str], ...]
    """The other columns: each one's label, and the card's cell. A cell that is true has only its label."""
    colour: str
    """As `#rrggbb`."""
    columns: tuple[tuple[str, str], ...] = ()
    """For where only words can be shown: as `details`, but all that the name, id and body do not tell."""

    @property
    def all_text(self) -> str:
        details = (text for detail in self.details for text in detail)
        return " ".join(
            [self.title, self.body, self.index, *self.corners, self.emblem, self.figure, *details]
        )


def card_faces(rules: Rules) -> dict[str, Face]:
    """By id, for every copy, in the order of declaration. Raises RulesetError."""
    return _faces(rules, rules.ruleset.faces)


def listed_faces(rules: Rules) -> dict[str, Face]:
    """For a list of the cards: each has its name and its body, and all else among its details."""
    bodies = {
        group: FaceLayout({"body": layout.parts["body"]})
        for group, layout in rules.ruleset.faces.items()
        if "body" in layout.parts
    }
    return _faces(rules, bodies, shares_details=True)


def _faces(rules: Rules, layouts: dict[str, FaceLayout], shares_details: bool = False) -> dict[str, Face]:
    ruleset = rules.ruleset
    groups: dict[str, dict[str, dict[str, Any]]] = {}
    for card, value in zip(ruleset.cards, Board(rules).card_values(), strict=True):
        cells = card.columns | {"id": first_copy(ruleset, card).id}
        groups.setdefault(card.group, {})[card.id] = cells if value is None else cells | {"value": value}
    palette = _Palette()
    faces: dict[str, Face] = {}
    for key, entry in fields.mappings(ruleset.document.root, "cards"):
        if cards := groups.get(key.value):
            group = _Group(
                ruleset, entry, layouts.get(key.value, FaceLayout()), list(cards.values()), palette
            )
            shared = group.details(*cards.values()) if shares_details else None
            faces |= {id: group.face(cells, shared) for id, cells in cards.items()}
    return faces


def first_copy(ruleset: Ruleset, card: Card) -> Card:
    return card if card.first_copy is None else ruleset.cards[card.first_copy]


class _Palette:
    """Gives each word a colour of its own, as far as they go."""

    def __init__(self) -> None:
        self._spare = cycle(COLOURS.values())
        self._given: dict[str, str] = {}

    def colour(self, word: str) -> str:
        if word not in self._given:
            self._given[word] = colour_named(word) or next(self._spare)
        return self._given[word]


class _Group:
    """One entry of `cards`, with the default layout where it has none of its own."""

    def __init__(
        self,
        ruleset: Ruleset,
        entry: Mapping,
        layout: FaceLayout,
        cards: list[dict[str, Any]],
        palette: _Palette,
    ) -> None:
        self._entry, self._layout, self._palette = entry, layout, palette
        self._tables = [ruleset.tables[table.value] for table in fields.words(entry.entries.get("each"))]
        self._rows = {
            each.key_column: dict(zip(each.keys, each.grid.rows, strict=True)) for each in self._tables
        }
        self._pairs = {
            column
            for table in ruleset.tables.values()
            for column, type in table.types.items()
            if type.kind is Kind.PAIR
        }
        self._columns = [
            column for column in dict.fromkeys(_all_columns(cards)) if any(_has(c, column) for c in cards)
        ]
        sort = self._headed("colour", "color") or self._sort(cards)
        defaults = {"title": _cell_of("name"), "body": _cell_of(self._headed("text"))}
        defaults["colour"] = _cell_of(sort) if sort else Pattern((f"the group of {cards[0]['id']}",), ())
        self._parts = defaults | self._layout.parts

    def face(self, cells: dict[str, Any], details: Sequence[str] | None) -> Face:
        pips = self._part("pips", cells)
        is_count = pips in map(str, range(1, MOST_PIPS + 1))
        word = self._part("colour", cells)
        if details is None:
            details = self.details(cells)
        return Face(
            title=self._part("title", cells),
            body=self._part("body", cells),
            index=self._part("index", cells),
            corners=tuple(self._part(corner, cells) for corner in CORNERS),
            emblem=self._part("emblem", cells),
            pips=int(pips) if is_count else 1,
            figure="" if is_count else pips,
            details=self._labelled(details, cells),
            colour=self._layout.colours.get(word) or self._palette.colour(word),
            columns=self._labelled(self._unsaid(cells), cells),
        )

    def details(self, *cards: dict[str, Any]) -> Sequence[str]:
        """The layout's, or else the columns that any of these cards has and does not yet show."""
        if self._layout.details is not None:
            return self._layout.details
        shown = {c for name, part in self._parts.items() if name != "colour" for c in part.columns}
        left = {c for cells in cards for c in self._unshown(cells, shown) if _has(cells, c)}
        return [column for column in self._columns if column in left]

    def _labelled(self, columns: Iterable[str], cells: dict[str, Any]) -> tuple[tuple[str, str], ...]:
        return tuple(
            (label(column), "" if cells[column] is True else self._shown(column, cells))
            for column in columns
            if _has(cells, column)
        )

    def _unsaid(self, cells: dict[str, Any]) -> list[str]:
        in_id = PLACEHOLDER.findall(fields.string(self._entry, "id"))
        told = {"name", *self._parts["body"].columns}
        columns = self._unshown(cells, told)
        return [
            c
            for c in columns
            if cells.get(c) != cells["id"] and not (c in in_id and isinstance(cells.get(c), str))
        ]

    def _part(self, name: str, cells: dict[str, Any]) -> str:
        """Nothing if all its cells are empty, so that "{cost} coins" leaves no stray word."""
        pattern = self._parts.get(name)
        if pattern is None or (pattern.columns and not any(_has(cells, c) for c in pattern.columns)):
            return ""
        write = self._written if name == "colour" else self._shown
        filled = [write(column, cells) for column in pattern.columns]
        is_one_cell = pattern.texts == ("", "")
        if not is_one_cell and sum(map(len, (*pattern.texts, *filled))) > MAX_TEXT_LENGTH:
            message = f'the {name} of "{cells["name"][:40]}" is over {MAX_TEXT_LENGTH:,} characters long'
            raise RulesetError([Diagnostic("error", Code.LIMIT, self._entry.span, message)])
        return "".join(text + cell for text, cell in zip(pattern.texts, [*filled, ""], strict=True)).strip()

    def _shown(self, column: str, cells: dict[str, Any]) -> str:
        written = self._written(column, cells)
        return self._layout.shown_as.get(column, {}).get(written, written)

    def _written(self, column: str, cells: dict[str, Any]) -> str:
        cell = cells.get(column)
        if isinstance(cell, tuple):
            return ("/" if column in self._pairs else ", ").join(
                "/".join(map(typed_text, item)) if isinstance(item, tuple) else typed_text(item)
                for item in cell
            )
        return "" if cell is None else typed_text(cell)

    def _headed(self, *names: str) -> str:
        return next((column for column in self._columns if tidy_heading(column) in names), "")

    def _sort(self, cards: list[dict[str, Any]]) -> str:
        """The first column of short words that sorts the cards into a few kinds, as a type or a suit does."""
        kinds = len({cells["id"] for cells in cards})
        for column in self._columns:
            words = {cells.get(column) for cells in cards} - {None}
            are_short = all(isinstance(word, str) and len(word) <= _LONGEST_SORT for word in words)
            if are_short and 1 < len(words) <= min(_MOST_SORTS, kinds - 1) and tidy_heading(column) != "text":
                return column
        return ""

    def _unshown(self, cells: dict[str, Any], shown: set[str]) -> list[str]:
        told = {"id", *shown, fields.string(self._entry, "copies")}
        told.update(numbers_heading(table.name) for table in self._tables)
        for column in shown:
            told.update(self._made_from(column, cells))
        tidy = {tidy_heading(name.strip()) for name in told}
        is_code = self._part("colour", cells).startswith("#")  # which says nothing to a player
        painted = self._parts["colour"].columns if is_code else ()
        return [c for c in self._columns if tidy_heading(c) not in tidy and c not in painted]

    def _made_from(self, column: str, cells: dict[str, Any]) -> Iterator[str]:
        """The columns whose cells went into this one."""
        if column == "name":
            yield from PLACEHOLDER.findall(fields.string(self._entry, "name"))
            yield from (
                key for key in self._rows if _run_together(cells[key]) == _run_together(cells["name"])
            )
        for table in self._tables:
            if column in table.cells:
                row = self._rows[table.key_column][cells[table.key_column]]
                written = row[list(table.cells).index(column)].value
                if written != cells.get(column):  # so it was filled in
                    yield from (each.partition(":")[0] for each in PLACEHOLDER.findall(written))


def _all_columns(cards: Iterable[dict[str, Any]]) -> Iterator[str]:
    return (column for cells in cards for column in cells)


def _has(cells: dict[str, Any], column: str) -> bool:
    cell = cells.get(column)
    return cell is not None and cell is not False and cell != ()


def _run_together(cell: Any) -> str:
    return tidy_heading(str(cell)).replace("_", "")


def _cell_of(column: str) -> Pattern:
    return Pattern(("", ""), (column,))
