"""Makes the cards from their tables."""

import math
import re
from collections.abc import Iterator
from functools import cache
from itertools import product
from operator import getitem

from ..base.diagnostics import Code
from ..base.limits import MAX_CARD_CELLS, MAX_CARDS, MAX_TEXT_LENGTH
from ..base.source import Span, Text
from ..model import fields, typed
from ..model.cells import CARD_ID, list_items, made_ids
from ..model.document import Mapping
from ..model.faces import PLACEHOLDER
from ..model.options import TRUTHS
from ..model.ruleset import Card, Key, Table
from ..model.types import CARD, CARDS, DECIMAL, NONE, NUMERIC, TRUTH, UNKNOWN, Kind, Type, join, one_of
from ..syntax.parser import parse_expression
from .context import Context, Scope, local_value
from .declarations import whole_number
from .expressions.coercion import number_type
from .expressions.lookups import card_column
from .expressions.sizes import work_out_size
from .tables import heading_meant

_FIGURES = re.compile(r"\W?[0-9.,]*")


def declare_cards(cx: Context) -> None:
    ruleset = cx.ruleset
    for key, entry in fields.mappings(ruleset.document.root, "cards"):
        tables = _tables(cx, entry)
        if not tables or not _Group(cx, key, entry, tables).make():
            ruleset.document.broken.add(("cards", key.value))
    cx.lacks_cards = any(section == "cards" for section, _ in ruleset.document.broken)
    _join_tables(cx)
    for name, type in cx.card_columns.items():
        lacking = [card for card in ruleset.cards if card.columns.get(name) is None]
        if type.kind is Kind.LIST:
            cx.card_columns[name] = type.or_none(False)
            for card in lacking:
                card.columns[name] = ()
        elif lacking:
            cx.card_columns[name] = type.or_none()
    for name in ("id", "name"):
        for card in ruleset.cards:
            card.columns[name] = getattr(card, name)
        cx.card_columns[name] = one_of(card.columns[name] for card in ruleset.cards)


def _tables(cx: Context, entry: Mapping) -> list[Table]:
    names = fields.words(entry.entries.get("each"))
    for name in names:
        cx.used.add(("name", name.value))
        if name.value not in cx.ruleset.tables:
            cx.no_such("table", name.value, name.span, cx.ruleset.tables)
            return []
    return [cx.ruleset.tables[name.value] for name in names]


def _add_column(cx: Context, name: str, type: Type, span: Span) -> None:
    known = cx.card_columns.get(name, type)
    joined = join(known, type)
    if joined is None and name not in ("id", "name"):
        message = f'some cards have {known} as their "{name}", and others {type}'
        cx.report.error(Code.WRONG_TYPE, span, message)
    cx.card_columns[name] = joined or UNKNOWN


def _limit_cells(cx: Context, span: Span) -> None:
    if len(cx.ruleset.cards) * len(cx.card_columns) > MAX_CARD_CELLS:
        message = f"the cards times their columns come to more than {MAX_CARD_CELLS:,}"
        cx.report.give_up(Code.LIMIT, span, message)


def _ids(table: Table, is_alone: bool) -> dict[str, str]:
    """What each key gives to a card's id: itself if it was meant as one, or else a word made from it."""
    keys = [row[0].value for row in table.grid.rows]
    are_signs = not is_alone and all(len(key) == 1 for key in keys)  # as suits are
    are_ids = not table.grid.is_sheet or table.key_column == "id" or are_signs
    return {key: key for key in keys} if are_ids and all(map(CARD_ID.fullmatch, keys)) else made_ids(keys)


def _words_in(cell: Text, is_list: bool) -> list[str]:
    return [item.value for item in list_items(cell)] if is_list else [cell.value or "none"]


class _Group:
    """One entry of `cards`."""

    def __init__(self, cx: Context, key: Text, entry: Mapping, tables: list[Table]) -> None:
        self.cx, self.key, self.entry, self.tables = cx, key, entry, tables
        self.columns: dict[str, tuple[int, int]] = {}
        self.has_bad_copies = False
        self._parsed = cache(lambda text: parse_expression(text, cx.report))
        for place, table in enumerate(tables):
            for column, heading in enumerate(table.grid.header):
                if self.columns.setdefault(heading.value, (place, column)) != (place, column):
                    message = f'two tables of the cards "{key.value}" have a column "{heading.value}"'
                    cx.report.error(Code.DUPLICATE_NAME, heading.span, message)
                _add_column(cx, heading.value, table.types[heading.value], heading.span)

    def make(self) -> bool:
        cx, ruleset = self.cx, self.cx.ruleset
        if (rows := self._rows()) is None:
            return False
        without = {text.value: text for text in fields.words(self.entry.entries.get("without"))}
        if math.prod(map(len, rows)) - len(without) > MAX_CARDS:
            return self._too_many()
        if not (self._is_template("id") and self._is_template("name")):
            return False
        start = self._start_zone()
        ids = [_ids(table, is_alone=len(self.tables) == 1) for table in self.tables]
        made: set[str] = set()
        for chosen in product(*rows):
            keys = [row[0].value for _, row in chosen]
            plain = self._fill("id", chosen) or "".join(map(getitem, ids, keys))
            written = self._fill("id", chosen) or "".join(keys)
            made.update((plain, written))
            if plain in without or written in without:
                continue
            copies = self._copies(chosen)
            first_copy = len(ruleset.cards) if copies > 1 else None
            is_alike = copies > 1 and TRUTHS.get(fields.string(self.entry, "alike"), False)
            cx.words.update([plain] * is_alike)
            for copy in range(1, copies + 1):
                id = plain if copy == 1 or is_alike else f"{plain}_{copy}"
                if len(ruleset.cards) == MAX_CARDS:
                    return self._too_many()
                _limit_cells(cx, self.key.span)
                columns = {
                    name: self.tables[t].cells[name][chosen[t][0]] for name, (t, _) in self.columns.items()
                }
                name = self._fill("name", chosen) or str(columns.get("name") or written)
                if (copy == 1 or not is_alike) and not self._is_free(id, name):
                    return False
                ruleset.card_numbers.setdefault(id, len(ruleset.cards))
                ruleset.cards.append(Card(id, name, self.key.value, start, columns, first_copy, is_alike))
        for id in without.keys() - made:
            cx.no_such("card", id, without[id].span, sorted(made))
        return True

    def _too_many(self) -> bool:
        self.cx.report.error(Code.LIMIT, self.key.span, f"this makes more than {MAX_CARDS:,} cards")
        return False

    def _is_free(self, id: str, name: str) -> bool:
        where = (fields.text(self.entry, "id") or self.key).span
        if not CARD_ID.fullmatch(id):
            hint = 'an id is one short word; write spaces in "name"'
            self.cx.report.error(Code.BAD_VALUE, where, f'"{id[:40]}" cannot be a card\'s id', hint)
        elif id in self.cx.ruleset.card_numbers:
            other = self.cx.ruleset.cards[self.cx.ruleset.card_numbers[id]].name
            hint = 'change a cell that goes into "id", put more columns into it, or use "copies"'
            message = f'two cards have the id "{id}"'
            note = f'they are "{other[:60]}" and "{name[:60]}"'
            self.cx.report.error(Code.DUPLICATE_NAME, where, message, hint, note, about=[id])
        else:
            return True
        return False

    def _heading(self, name: str) -> str:
        return heading_meant(self.cx, name.strip(), self.columns)

    def _rows(self) -> list[list[tuple[Key, list[Text]]]] | None:
        """None if `only` has a mistake, since the wrong cards would only bring more errors."""
        rows = [list(zip(table.keys, table.grid.rows, strict=True)) for table in self.tables]
        is_sound = True
        for name, wanted in fields.entries(self.entry, "only"):
            heading = self._heading(name.value)
            if heading not in self.columns:
                self.cx.no_such("column", name.value, name.span, self.columns)
                is_sound = False
                continue
            place, column = self.columns[heading]
            grid = self.tables[place].grid
            held = {row[0].value: _words_in(row[column], heading in grid.lists) for row in grid.rows}
            known = dict.fromkeys(word for words in held.values() for word in words)
            kept = {text.value: text for text in fields.words(wanted)}
            for value in kept.keys() - known.keys():
                self.cx.no_such(name.value, value, kept[value].span, known)
                is_sound = False
            rows[place] = [(key, row) for key, row in rows[place] if kept.keys() & held[row[0].value]]
        return rows if is_sound else None

    def _is_template(self, name: str) -> bool:
        template = fields.text(self.entry, name)
        if template is None:
            return True
        strays = [
            match
            for match in PLACEHOLDER.finditer(template.value)
            if self._heading(match[1]) not in self.columns
        ]
        for match in strays:
            self.cx.no_such("column", match[1], template.span_of(*match.span(1)), self.columns)
        longest = max(
            len(cell.value)
            for table in self.tables
            for row in table.grid.rows or [[template]]
            for cell in row
        )
        if len(template.value) + template.value.count("{") * longest > MAX_TEXT_LENGTH:
            message = f"this could be over {MAX_TEXT_LENGTH:,} characters long"
            self.cx.report.error(Code.LIMIT, template.span, message)
            return False
        return not strays

    def _cell(self, column: str, chosen: tuple[tuple[Key, list[Text]], ...]) -> Text:
        place, position = self.columns[self._heading(column)]
        return chosen[place][1][position]

    def _fill(self, name: str, chosen: tuple[tuple[Key, list[Text]], ...]) -> str:
        return PLACEHOLDER.sub(
            lambda match: self._cell(match[1], chosen).value, fields.string(self.entry, name)
        )

    def _copies(self, chosen: tuple[tuple[Key, list[Text]], ...]) -> int:
        copies = fields.text(self.entry, "copies")
        if copies is None or self.has_bad_copies:
            return 1
        if self._heading(copies.value) in self.columns:
            copies = self._cell(copies.value, chosen)
            if copies.value in ("", "none"):
                return 1
            is_written_out = copies.value not in self.cx.ruleset.options
        else:
            is_written_out = _FIGURES.fullmatch(copies.value) is not None
        if is_written_out:
            number = whole_number(self.cx, copies, "a number of copies")
        else:
            row = {name: (self.tables[t], chosen[t][0]) for name, (t, _) in self.columns.items()}
            number = work_out_size(self.cx, self._parsed(copies), row)
        self.has_bad_copies = number is None
        return 1 if number is None else number

    def _start_zone(self) -> str:
        written = fields.text(self.entry, "start_in")
        name, zones = written.normalised().value if written else "deck", self.cx.ruleset.zones
        self.cx.used.add(("name", name))
        if name in zones and zones[name].family:
            message = f'the cards cannot start in "{name}", which is many zones'
            where, hint = (written or self.key).span, "start them in one, and deal"
            self.cx.report.error(Code.WRONG_TYPE, where, message, hint, about=[name])
        elif name not in zones and written:
            self.cx.no_such("zone", name, written.span, zones)
        elif name not in zones and name not in self.cx.broken:
            root = self.cx.ruleset.document.root
            where = root.keys["zones"].span if "zones" in root.keys else self.key.span
            message = f'the cards "{self.key.value}" start in a zone called "deck", and there is none'
            hint = 'add it, or give the cards a "start_in"'
            self.cx.report.error(Code.UNKNOWN_NAME, where, message, hint, about=[self.key.value, name])
        return name


def _joined(cx: Context) -> Iterator[Table]:
    root, tables = cx.ruleset.document.root, cx.ruleset.tables
    sources = {
        t.value for _, e in fields.mappings(root, "cards") for t in fields.words(e.entries.get("each"))
    }
    own = {"id", *cx.card_columns}
    return (table for table in tables.values() if table.name not in sources and table.key_column in own)


def _join_tables(cx: Context) -> None:
    """Gives cards the columns of the tables that are keyed by one of theirs."""
    cards = cx.ruleset.cards
    for table in _joined(cx):
        by = table.key_column
        known = cx.card_columns[by].words if by != "id" else frozenset(cx.ruleset.card_numbers)
        for key, row in zip(table.keys, table.grid.rows, strict=True):
            if known and key not in known and not cx.ruleset.document.broken:
                cx.no_such("card" if by == "id" else by, str(key), row[0].span, map(str, known))
        cx.used.add(("name", table.name))
        _warn_of_removed_rows(cx, table)
        for heading in table.grid.header[1:]:
            name, cells = heading.value, table.cells[heading.value]
            _add_column(cx, name, table.types[name], heading.span)
            _limit_cells(cx, heading.span)
            for card in cards:
                own = card.id if by == "id" else card.columns.get(by, "")
                if own in cells:
                    card.columns[name] = cells[own]


def _warn_of_removed_rows(cx: Context, table: Table) -> None:
    """Taking out a card's row does not take out the card, which is left with no values."""
    removed = {
        edit.where[2]: edit.span
        for edit in cx.ruleset.document.edits.get(table.name, ())
        if edit.verb == "removes" and edit.where[:-1] == ("tables", table.name)
    }
    by, columns = table.key_column, ", ".join(list(table.cells)[1:6])
    for card in cx.ruleset.cards if removed and columns else ():
        key = card.id if by == "id" else card.columns.get(by, "")
        if key not in table.cells[by] and (span := removed.pop(str(key), None)):
            message = f'"{card.name[:60]}" is still in the game, and without this row has none for {columns}'
            hint = 'take cards out with "without" or "only"; if you mean this, change the cells to none'
            cx.report.warning(Code.BAD_TABLE, span, message, hint)


def check_card_value(cx: Context, use: Span) -> typed.Term | None:
    """What a card counts, if the cards have values."""
    card = local_value(typed.Local("card", CARD), use)
    column = cx.card_columns.get("value", NONE)
    plain = card_column(cx, card, "value", use) if column.kind in NUMERIC else None
    groups = [
        (key, fields.text(entry, "value"))
        for key, entry in fields.mappings(cx.ruleset.document.root, "cards")
    ]
    written = [(key.value, text) for key, text in groups if text]
    # Inside a group's own `value`, `card.value` is the column.
    if not written or cx.is_under_way("a card's value"):
        return typed.Term((card.local,), plain) if plain else None

    def check() -> typed.Term:
        body = plain or typed.Constant(use, NONE, None)
        for group, text in written:
            value = cx.value(parse_expression(text, cx.report), Scope().inner(card.local), DECIMAL.or_none())
            members = tuple(n for n, each in enumerate(cx.ruleset.cards) if each.group == group)
            test = cx.operation("in", text.span, TRUTH, card, typed.Constant(text.span, CARDS, members))
            type = UNKNOWN if value.kind is Kind.UNKNOWN else number_type(value, body).or_none()
            body = cx.operation("if", text.span, type, test, value, body)
        return typed.Term((card.local,), body)

    if len(written) > 50:
        cx.report.error(Code.LIMIT, written[50][1].span, 'at most 50 entries of "cards" may have a "value"')
        return None
    return cx.once("a card's value", use, lambda: cx.settled("a card's value", check))
