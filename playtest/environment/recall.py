"""What one seat has seen happen, as numbers of a fixed length that need no decoding."""

from collections import deque
from collections.abc import Iterator
from typing import Any

from ...dsl.base.numbers import Number
from ...dsl.model.types import CARD, WORD, Type
from ...interpreter import Game, Rules
from ...interpreter.engine import Board, Position
from .tokens import Tokens, token_name

USUAL_LENGTH = 32
"""How many events are recalled, unless a number is given."""

_CARD_EVENTS = ("move", "swap", "shuffle", "arrange", "show", "hide", "reverse")

_Fact = tuple[str, float]


class Recall:
    """Where each card in sight lies, and a row for each of the latest events. It reads only a seat's own."""

    def __init__(self, rules: Rules, tokens: Tokens, length: int) -> None:
        self._ruleset, self._board, self._length = rules.ruleset, Board(rules), length
        columns = dict.fromkeys(self._column_names(tokens))
        self._columns = {name: n for n, name in enumerate(columns)}
        zones = self._board.zone_numbers
        now = [f"is seat {seat}" for seat in self._board.seats]
        now += [f"card {card} in {zone}" for zone in zones for card in self._ruleset.card_numbers]
        self._now = {name: n for n, name in enumerate(now)}
        self.names = (*now, *(f"event {n} {name}" for n in range(1, length + 1) for name in self._columns))
        self.forget()

    def _column_names(self, tokens: Tokens) -> Iterator[str]:
        yield from (f"is {type}" for type in ("action", "sealed", "roll", *_CARD_EVENTS))
        yield from (f"by seat {seat}" for seat in self._board.seats)
        yield from (f"action {name}" for name in self._ruleset.actions)
        for action in self._ruleset.actions.values():
            for place, pick in enumerate(action.picks, 1):
                names = ("unseen", "amount", *tokens.names_for(pick.local.type))
                yield from (f"pick {place} {name}" for name in names)
        yield from (f"{role} {zone}" for role in ("from", "to") for zone in self._board.zone_numbers)
        yield from (f"card {card}" for card in self._ruleset.card_numbers)
        yield from ("unseen", "amount")
        yield from (f"word {word}" for word in sorted(self._ruleset.rolled_words))

    def forget(self) -> None:
        self._read = dict.fromkeys(self._board.seats, 0)
        self._rows = {seat: deque[list[_Fact]](maxlen=self._length) for seat in self._board.seats}

    def of(self, game: Game, seat: int) -> Iterator[tuple[int, float]]:
        """Places among `names`, each with what to add there. The others are 0."""
        news = game.events(seat, self._read[seat])
        self._read[seat] += len(news)
        self._rows[seat].extendleft(row for event in news if (row := list(self._facts(event))))
        seen, cards = Position(game).seen_by(seat), self._ruleset.cards
        yield self._now[f"is seat {seat}"], 1
        for name, zone in self._board.zone_numbers.items():
            in_sight = (cards[card].id for card in seen.cards(zone) if card is not None)
            yield from ((self._now[f"card {card} in {name}"], 1) for card in in_sight)
        for age, row in enumerate(self._rows[seat]):
            start = len(self._now) + age * len(self._columns)
            yield from ((start + self._columns[name], number) for name, number in row)

    def _facts(self, event: dict[str, Any]) -> Iterator[_Fact]:
        """Nothing for narration, or for cards that all went unseen."""
        type = event["type"]
        if type in ("action", "sealed"):
            yield from ((f"is {type}", 1), (f"by seat {event['seat']}", 1))
            if event["name"]:
                yield f"action {event['name']}", 1
                for place, pick in enumerate(self._ruleset.actions[event["name"]].picks, 1):
                    yield from self._value(f"pick {place} ", event["args"][pick.local.name], pick.local.type)
        elif type == "roll":
            value = event["value"]
            yield "is roll", 1
            yield from self._value("", value, CARD if value in self._ruleset.card_numbers else WORD)
        elif type in _CARD_EVENTS and any(event["cards"]):
            yield f"is {type}", 1
            yield from ((f"{role} {event.get(role) or event['zone']}", 1) for role in ("from", "to"))
            for card in event["cards"]:
                yield from self._value("", card and card.removesuffix(":reversed"), CARD)

    def _value(self, prefix: str, value: Any, type: Type) -> Iterator[_Fact]:
        if isinstance(value, tuple):
            yield from (fact for item in value for fact in self._value(prefix, item, type.item))
        elif value is None:
            yield f"{prefix}unseen", 1
        else:
            if (name := prefix + token_name(value, type)) in self._columns:
                yield name, 1
            if isinstance(value, Number):
                yield f"{prefix}amount", float(value)
