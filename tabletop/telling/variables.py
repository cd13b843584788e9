"""A ruleset's variables and their values, in a player's words."""

from typing import Any

from ...dsl.base.numbers import write_number
from ...dsl.model.types import Kind, Type
from ...interpreter.engine import Board, Cell, joined, typed_text
from ..nouns import capitalised, spaced


class VariableWords:
    """Works on values as views and events give them."""

    def __init__(self, board: Board) -> None:
        self._ruleset = board.ruleset
        self._cells = {cell.name: cell for cell in board.variables}

    def change(self, name: str, old: Any, new: Any) -> str:
        """`old` is None if it was not set, or not known."""
        cell = self._cells[name]
        type = self._ruleset.variables[cell.declared].type
        was = "" if old is None else f" (was {self._value(old, type)})"
        if cell.declared == "score" and old is not None:
            was = f" ({'+' * (new > old)}{write_number(new - old)})"
        return f"{capitalised(self._label(cell))}: {self._value(new, type)}{was}."

    def _label(self, cell: Cell) -> str:
        """Its `about`, or else its name."""
        variable = self._ruleset.variables[cell.declared]
        about = "" if cell.declared == "score" else variable.about.strip().removesuffix(".")
        words, family = about or spaced(cell.declared), variable.family
        if family is None:
            return words
        first = cell.key if family.second is None else cell.first_key
        keys = [self._key(first, family.type)]
        keys += [self._key(cell.key, family.second.type)] if family.second else []
        return f"{words} ({', '.join(keys)})"

    def _key(self, key: Any, type: Type) -> str:
        return self._ruleset.cards[key].name if type.kind is Kind.CARD else self._value(key, type)

    def _value(self, value: Any, type: Type) -> str:
        if value is None:
            return "none"
        match type.kind:
            case Kind.LIST:
                return joined([self._value(item, type.item) for item in value]) or "none"
            case Kind.CARD:
                return self._ruleset.cards[self._ruleset.card_numbers[value]].name
            case Kind.PLAYER | Kind.TEAM:
                return f"{'Seat' if type.kind is Kind.PLAYER else 'Team'} {value}"
            case Kind.TRUTH:
                return "yes" if value else "no"
        return spaced(typed_text(value))
