"""What is in the box: the cards with their counts, and the list of them."""

from collections import Counter
from collections.abc import Iterator
from math import prod
from typing import Any

from ...dsl.base.wording import counted
from ...dsl.model import fields
from ...dsl.model.document import Mapping
from ...dsl.model.faces import PLACEHOLDER
from ...dsl.model.ruleset import Card
from ...interpreter import Rules
from ...interpreter.engine import Board, joined, typed_text
from ..faces import Face, first_copy, listed_faces
from ..nouns import label, spaced
from .formats import Block, Heading, Table

_MOST_KINDS_NAMED = 12
_SHORTEST_RUN = 4


class Components:
    """A pack, which has every pairing of its tables, is told in a sentence. Other groups get a table."""

    def __init__(self, rules: Rules, board: Board) -> None:
        self._ruleset = ruleset = rules.ruleset
        self._faces = listed_faces(rules)
        self._values = {card.id: v for card, v in zip(ruleset.cards, board.card_values(), strict=True)}
        cards: dict[str, list[Card]] = {}
        for card in ruleset.cards:
            cards.setdefault(card.group, []).append(card)
        self._groups = [
            _Group(rules, entry, cards[key.value], self._faces)
            for key, entry in fields.mappings(ruleset.document.root, "cards")
            if key.value in cards
        ]

    def counts(self) -> list[str]:
        return [
            f"{f'{group.title}: ' * (len(self._groups) > 1)}{group.summary()} {group.about}".strip()
            for group in self._groups
        ]

    def card_list(self) -> Iterator[Block]:
        for group in self._groups:
            if len(self._groups) > 1:
                yield Heading(group.title)
            yield group.pairings() if group.is_pack else group.table()
            if group.is_pack and (worth := self._worth(group)):
                yield worth

    def kinds_without_text(self) -> set[str]:
        """Each word by which an effect may name a card that has no text to explain it."""
        columns = ("id", "name", *(table.key_column for table in self._ruleset.tables.values()))
        cards = (card for group in self._groups for card in group.kinds if not self._faces[card.id].body)
        return {str(card.columns.get(column)) for card in cards for column in columns}

    def is_listed(self, table: str) -> bool:
        """Whether the list of cards says all that this table does."""
        key = self._ruleset.tables[table].key_column
        groups = [group for group in self._groups if key == "id" or key in group.cards[0].columns]
        return bool(groups) and not any(group.is_pack for group in groups)

    def _worth(self, group: "_Group") -> str:
        """What cards count, where a rule works it out and so no table shows it."""
        valued = [(card, self._values[card.id]) for card in group.kinds if self._values[card.id] is not None]
        if not valued or not group.has_value:
            return ""
        for column, called in group.named_by.items():
            values = {card.columns[column]: value for card, value in valued}
            if all(values[card.columns[column]] == value for card, value in valued):
                names = {card.columns[column]: str(card.columns[called]) for card, _ in valued}
                return _worth(
                    spaced(column),
                    {
                        names[key]: value
                        for key, value in values.items()
                        if str(value) not in (str(key), names[key])
                    },
                    len(values),
                )
        by_name = {group.sort_or_name(card, valued): value for card, value in valued}
        return _worth("", by_name, len(by_name))


class _Group:
    """One entry of `cards`."""

    def __init__(self, rules: Rules, entry: Mapping, cards: list[Card], faces: dict[str, Face]) -> None:
        ruleset = rules.ruleset
        self.cards, self._faces = cards, faces
        self.title, self.about = label(cards[0].group), fields.string(entry, "about")
        self.has_value = "value" in entry.entries
        self._copies = Counter(first_copy(ruleset, card).id for card in cards)
        self.kinds = [ruleset.cards[ruleset.card_numbers[id]] for id in self._copies]
        in_name = [name.strip() for name in PLACEHOLDER.findall(fields.string(entry, "name"))]
        tables = [ruleset.tables[name.value] for name in fields.words(entry.entries.get("each"))]
        self.named_by = {
            table.key_column: next((name for name in in_name if name in table.cells), table.key_column)
            for table in tables
        }
        """For each table's key, the column that the cards are named by."""
        self._keys = {key: dict.fromkeys(card.columns[key] for card in cards) for key in self.named_by}
        self.is_pack = (
            len(tables) > 1
            and len(set(self._copies.values())) == 1
            and prod(map(len, self._keys.values())) == len(self.kinds)
            and not any(faces[card.id].body for card in cards)
        )

    def _names(self, key: str) -> list[str]:
        return list(
            {card.columns[key]: str(card.columns[self.named_by[key]]) for card in self.cards}.values()
        )

    def summary(self) -> str:
        total = counted(len(self.cards), "card")
        if self.is_pack:
            names = min(map(self._names, self.named_by), key=len)
            each = f"{len(self.cards) // len(names)} each of" if names[1:] else "all"
            return f"{total}, {each} {joined(names)}."
        if len(self.kinds) == len(self.cards):
            return f"{total}, all different." if self.cards[1:] else f"{total}."
        if len(self.kinds) > _MOST_KINDS_NAMED:
            return f"{total}, of {len(self.kinds)} kinds."
        return f"{total} ({', '.join(f'{self._copies[card.id]} × {card.name}' for card in self.kinds)})."

    def pairings(self) -> str:
        copies = max(self._copies.values())
        each = [f"{spaced(key)} ({listed(self._names(key))})" for key in self.named_by]
        return f"There {'is one card' if copies == 1 else f'are {copies} cards'} for each {joined(each)}."

    def table(self) -> Table:
        faces = [self._faces[card.id] for card in self.kinds]
        headings = list(
            dict.fromkeys(
                heading
                for face in sorted(faces, key=lambda face: -len(face.details))
                for heading, _ in face.details
            )
        )
        rows = [["Card", "Count", *headings, "Text"]]
        for card, face in zip(self.kinds, faces, strict=True):
            details = {heading: cell or "yes" for heading, cell in face.details}
            rows.append(
                [
                    card.name,
                    str(self._copies[card.id]),
                    *(details.get(heading, "") for heading in headings),
                    face.body,
                ]
            )
        idle = {1} if len(self.kinds) == len(self.cards) else set()
        idle |= set() if any(face.body for face in faces) else {len(headings) + 2}
        return Table([[cell for place, cell in enumerate(row) if place not in idle] for row in rows])

    def sort_or_name(self, card: Card, valued: list[tuple[Card, Any]]) -> str:
        """Its name, unless all the cards that share one of its keys count the same."""
        for key, called in self.named_by.items():
            if len({value for other, value in valued if other.columns[key] == card.columns[key]}) == 1:
                return str(card.columns[called])
        return card.name


def listed(keys: list[str]) -> str:
    """With each run of numbers as its ends."""
    runs: list[list[str]] = []
    for key in keys:
        if runs and key.isdecimal() and runs[-1][-1] == str(int(key) - 1):
            runs[-1].append(key)
        else:
            runs.append([key])
    return ", ".join(
        f"{run[0]} to {run[-1]}" if len(run) >= _SHORTEST_RUN else ", ".join(run) for run in runs
    )


def _worth(column: str, values: dict[str, Any], kinds: int) -> str:
    """`values` has those of the `kinds` that do not count their own key."""
    groups: dict[Any, list[str]] = {}
    for name, value in values.items():
        groups.setdefault(value, []).append(name)
    rest = f"their {column}" if len(values) < kinds else ""
    if not rest and len(groups[commonest := max(groups, key=lambda value: len(groups[value]))]) > 4:
        rest = typed_text(commonest)
        del groups[commonest]
    if not groups:
        return f"Cards count {rest}."
    counts = "; ".join(f"{typed_text(value)} for {joined(names)}" for value, names in groups.items())
    return f"Cards count {counts}." + f" The others count {rest}." * bool(rest)
