"""All that a ruleset gives a name to, and what can be said of each."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from ...dsl.base.diagnostics import shortened
from ...dsl.base.source import Text
from ...dsl.checker.checker import Checker
from ...dsl.checker.expressions.functions import FUNCTIONS
from ...dsl.model import fields
from ...dsl.model.document import Grid, Mapping, Node, Where
from ...dsl.model.types import Kind, Type
from ...dsl.reader.validation import listed
from .built_ins import ABOUT
from .spots import spots

LOCAL, BUILT_IN, FUNCTION = "local name", "built-in name", "function"
COLUMN, WORD, CARD = "column", "word", "card"
NOTATION = ("prefix", "symbol")

_LONGEST_SHOWN = 600


class Symbol(NamedTuple):
    """`kind` is one of the above, or the schema's word for an entry. `owners` tells namesakes apart."""

    kind: str
    name: str
    owners: tuple[str | int, ...] = ()


@dataclass
class Meaning:
    key: Text
    node: Node | None = None
    facts: list[str] = field(default_factory=list)


class Glossary:
    def __init__(self, checker: Checker | None) -> None:
        self.checker = checker
        self.meanings: dict[Symbol, Meaning] = {}
        self.named: dict[str, list[Symbol]] = {}
        if checker:
            self._enter_entries(checker)
            self._enter_tables(checker)
            self._enter_cards(checker)

    def _enter(self, symbol: Symbol, meaning: Meaning) -> Meaning:
        if symbol not in self.meanings:
            self.meanings[symbol] = meaning
            self.named.setdefault(symbol.name, []).append(symbol)
        return self.meanings[symbol]

    def _enter_entries(self, checker: Checker) -> None:
        for spot in spots(checker.root):
            place, text = spot.place, spot.text
            if spot.is_key and place.names_new_things:
                symbol = Symbol(place.shape.names, place.name_in(text.value), place.owners)
                self._enter(symbol, Meaning(text, spot.value))
            elif not spot.is_key and place.where[-1] == "choices":
                choice = self._enter(Symbol(WORD, text.value), Meaning(text))
                choice.facts.append(f"A choice of the option {place.owners[-1]}.")
        for group, members in checker.action_groups.items():
            if group not in checker.action_entries:
                key = Text.implied(group, next(iter(members.values())))
                self._enter(Symbol("group", group), Meaning(key, None, [f"It offers {listed(members)}."]))

    def _enter_tables(self, checker: Checker) -> None:
        for name, table in checker.ruleset.tables.items():
            for heading in table.grid.header:
                column = self._enter(Symbol(COLUMN, heading.value), Meaning(heading))
                column.facts.append(f"In the table {name}, {described(table.types[heading.value])}.")
            for row in table.grid.rows:
                word = self._enter(Symbol(WORD, row[0].value), Meaning(row[0]))
                word.facts.append(f"A row of {name}: {row_in_words(table.grid, row)}")
        for table in checker.ruleset.tables.values():
            for cell in (cell for row in table.grid.rows for cell in row if cell.value in checker.words):
                self._enter(Symbol(WORD, cell.value), Meaning(cell))

    def _enter_cards(self, checker: Checker) -> None:
        for card in checker.ruleset.cards:
            made_by = self.meanings.get(Symbol(WORD, card.id)) or self.meanings.get(
                Symbol("card group", card.group)
            )
            if made_by:
                rows = made_by.facts if made_by.node is None else []
                self._enter(Symbol(CARD, card.id), Meaning(made_by.key, None, [card.name, *rows]))

    def find(self, name: str, kinds: Iterable[str]) -> Symbol | None:
        """The one of the first kind that has this name."""
        found = self.named.get(name, ())
        return next((symbol for kind in kinds for symbol in found if symbol.kind == kind), None)

    def value_called(self, name: str) -> Symbol | None:
        """What the checker has declared under this name, whatever its kind."""
        if not self.checker or name not in self.checker.declared:
            return None
        start = self.checker.declared[name][1].start
        found = (each for each in self.named.get(name, ()) if self.meanings[each].key.span.start == start)
        return next(found, Symbol(BUILT_IN, name))

    def sign_spelt(self, spelling: str, kinds: Iterable[str] = NOTATION) -> Symbol | None:
        for kind in kinds if self.checker else ():
            assert self.checker
            known = self.checker.prefixes if kind == "prefix" else self.checker.symbols
            if spelling in known:
                return Symbol(kind, known[spelling][0])
        return None

    def of_kind(self, kind: str) -> list[Symbol]:
        return [symbol for symbol in self.meanings if symbol.kind == kind]

    def node_at(self, where: Where) -> Node | None:
        node: Node | None = self.checker.root if self.checker else None
        for key in where:
            node = node.entries.get(key) if isinstance(node, Mapping) else None
        return node

    def form(self, symbol: Symbol) -> str:
        """The name with its parameters."""
        if symbol.kind == FUNCTION:
            needed, _, optional = FUNCTIONS[symbol.name][1].replace(",", ", ").partition("|")
            return f"{symbol.name}({needed}{f'[, {optional}]' * bool(optional)})"
        meaning = self.meanings.get(symbol)
        return meaning.key.value if meaning and meaning.node else symbol.name

    def account(self, symbol: Symbol) -> str:
        """Its `about`, and then what it is made of. This is an author's text, so never Markdown."""
        meaning = self.meanings.get(symbol)
        if meaning is None:
            return ABOUT.get(symbol.name, "") if symbol.kind in (FUNCTION, BUILT_IN) else ""
        about = fields.string(meaning.node, "about") if isinstance(meaning.node, Mapping) else ""
        parts = [about, *meaning.facts, shortened(summary(meaning.node), _LONGEST_SHOWN)]
        return "\n\n".join(filter(None, parts))


def summary(node: Node | None) -> str:
    if isinstance(node, Text):
        return node.value.strip()
    if isinstance(node, Grid):
        return f"{len(node.rows)} rows, with the columns {listed(each.value for each in node.header)}"
    if not isinstance(node, Mapping):
        return ", ".join(item.value for item in fields.items(node))
    parts = {
        key: ", ".join(part.entries) if isinstance(part, Mapping) else summary(part).replace("\n", "\n  ")
        for key, part in node.entries.items()
    }
    return "\n".join(f"{key}: {part}" for key, part in parts.items() if key != "about")


def row_in_words(grid: Grid, row: list[Text]) -> str:
    cells = zip(grid.header[:12], row, strict=False)
    return ", ".join(f"{heading.value} {shortened(cell.value or 'none')}" for heading, cell in cells)


def described(type: Type) -> str:
    words = sorted(map(str, type.words), key=lambda word: (len(word) * word.isdigit(), word))
    if type.closed and 1 < len(words) <= 12:
        return f"one of {listed(words + ['none'] * type.optional, 'or')}"
    what = f"a row of {type.table}" if type.table else str(type)
    return what + " or none" * (type.optional and type.kind is not Kind.NONE)
