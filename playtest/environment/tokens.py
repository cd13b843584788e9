"""Breaks actions into steps from a small, fixed set, for programs that learn to play."""

from collections.abc import Iterator, Sequence
from typing import Any

from ...dsl.base.numbers import Number
from ...dsl.model.types import Kind, Type, in_order, lists_numbers
from ...interpreter import Action, Rules
from ...interpreter.engine import Board, typed_text

LARGEST_WHOLE_TOKEN = 100
"""A number from 0 to this is one step. Others are spelt out, unless the ruleset lists them."""

_END = "end"
_DIGITS = "0123456789-/"
_PREFIXES = {Kind.CARD: "card", Kind.ZONE: "zone", Kind.RULE: "rule", Kind.PLAYER: "seat", Kind.TEAM: "team"}

_Spelling = tuple[tuple[int, ...], ...]
"""Groups of tokens. The groups come in order, and the tokens of a group in any."""


class Tokens:
    """All the steps that a ruleset could need."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        actions = rules.ruleset.actions
        names = [f"action {name}" for name in actions]
        for action in actions.values():
            for pick in action.picks:
                names += self.names_for(pick.local.type)
        self.names = tuple(dict.fromkeys([*names, _END, *(f"digit {digit}" for digit in _DIGITS)]))
        self._numbers = {name: number for number, name in enumerate(self.names)}
        self.end = self._numbers[_END]

    def names_for(self, type: Type) -> Iterator[str]:
        if type.kind is Kind.LIST:
            yield from self.names_for(type.item)
            return
        ruleset, board = self.rules.ruleset, Board(self.rules)
        values: list[Any] = list(
            {
                Kind.CARD: ruleset.card_numbers,
                Kind.ZONE: board.zone_numbers,
                Kind.RULE: [rule.name for rule in ruleset.rules],
                Kind.PLAYER: board.seats,
                Kind.TEAM: board.teams,
                Kind.TRUTH: (False, True),
            }.get(type.kind)
            or in_order(type.words)
        )
        if type.kind in (Kind.NUMBER, Kind.DECIMAL, Kind.MIXED) and not (type.closed and lists_numbers(type)):
            values = [*range(LARGEST_WHOLE_TOKEN + 1), *values]
        yield from (token_name(value, type) for value in values)

    def spell(self, legal: Sequence[Action]) -> dict[Action, _Spelling]:
        """No spelling is the start of another."""
        strangers: dict[str, int] = {}

        def groups(value: Any, type: Type) -> Iterator[tuple[int, ...]]:
            if type.kind is Kind.LIST:
                names = [token_name(item, type.item) for item in value]
                if not all(name in self._numbers for name in names):
                    yield from (group for item in value for group in groups(item, type.item))
                elif names:
                    yield tuple(self._numbers[name] for name in names)
            elif (token := self._numbers.get(token_name(value, type))) is not None:
                yield (token,)
                return
            else:
                if not isinstance(value, Number):
                    # A word that no type lists goes by its place among such words.
                    value = f"/{strangers.setdefault(value, len(strangers))}"
                yield from ((self._numbers[f"digit {digit}"],) for digit in str(value))
            yield (self.end,)

        def spelling(action: Action) -> Iterator[tuple[int, ...]]:
            yield (self._numbers[f"action {action.name}"],)
            arguments = action.args
            for pick in self.rules.ruleset.actions[action.name].picks:
                yield from groups(arguments[pick.local.name], pick.local.type)

        return {action: tuple(spelling(action)) for action in legal}


def token_name(value: Any, type: Type) -> str:
    is_number = isinstance(value, Number) and type.kind is not Kind.TRUTH
    return f"{_PREFIXES.get(type.kind, 'number' if is_number else 'word')} {typed_text(value)}"


class Composer:
    """A decision, made one token at a time. Whatever is `allowed` leads to a legal action."""

    def __init__(self, tokens: Tokens, legal: Sequence[Action]) -> None:
        self.taken: list[int] = []
        self._end = tokens.end
        self._left = tokens.spell(legal)
        if len(self.allowed) == 1 and legal[0].args:
            self.take(*self.allowed)  # there is only one action's name to give

    @property
    def allowed(self) -> set[int]:
        return {token for spelling in self._left.values() for token in spelling[0]}

    def take(self, token: int) -> Action | None:
        """The action, once it is whole."""
        self.taken.append(token)
        left = {}
        for action, (first, *rest) in self._left.items():
            if token in first:
                place = first.index(token)
                others = first[:place] + first[place + 1 :]
                left[action] = (others, *rest) if others else tuple(rest)
                if not left[action]:
                    return action
        self._left = left
        return self.take(self._end) if self.allowed == {self._end} else None
