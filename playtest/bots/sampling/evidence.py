"""One seat's events, read back into the state's own terms. A *time* is a place in that list."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ....dsl.model.ruleset import Action
from ....dsl.model.types import Kind, Type
from ....interpreter.program import Program
from ....interpreter.view.events import Shown
from ....interpreter.view.sentences import cards_in

Picks = tuple[Any, ...]


class SeenMove(NamedTuple):
    """What is known of one decision. Whatever the seat did not see is None."""

    actor: int
    player: int
    action: Action | None
    picks: Picks
    cards: tuple[int, ...]
    is_known: bool

    def allows(self, action: Action, picks: Picks) -> bool:
        if self.action is None:
            return True
        return action is self.action and all(map(_could_be, self.picks, picks))


def _could_be(seen: Any, value: Any) -> bool:
    if isinstance(seen, tuple) and None in seen:
        return len(seen) == len(value) and all(card is None or card in value for card in seen)
    return bool(seen is None or seen == value)


class Evidence:
    """It only grows."""

    def __init__(self, program: Program, seat: int) -> None:
        self.program, self.seat = program, seat
        self.events: list[Shown] = []
        self.named: list[tuple[int, ...]] = []
        """At each time, the cards that were recognised."""
        self.moves: dict[int, SeenMove] = {}
        """The decisions. A sealed one is filled in when it is opened."""
        self.shuffles: list[int] = []
        self.sealed: list[tuple[int, ...]] = []
        """At each time, the times of the choices that were still sealed."""
        self.decisions: list[int] = []
        """At each time, how many decisions had been taken before."""
        self._openings: dict[int, int] = {}
        self._unopened: dict[int, int] = {}

    def add(self, event: Shown) -> None:
        time, type = len(self.events), event["type"]
        self.events.append(event)
        self.decisions.append(len(self.moves))
        self.sealed.append(tuple(self._unopened.values()))
        if type not in ("action", "sealed"):
            self.named.append(tuple(self.card(id)[0] for id in event.get("cards", ()) if id))
            self.shuffles += [time] * (type == "shuffle")
            return
        move = self._move(event)
        self.named.append(move.cards)
        if type == "sealed":
            self._unopened[move.actor] = time
        elif move.actor in self._unopened:
            self._openings[self._unopened[move.actor]] = time
            time = self._unopened.pop(move.actor)
        self.moves[time] = move

    def card(self, id: str) -> tuple[int, bool]:
        """A card's number, and whether it is reversed."""
        plain = id.removesuffix(":reversed")
        return self.program.ruleset.card_numbers[plain], plain != id

    def _move(self, event: Shown) -> SeenMove:
        if event["name"] is None:
            return SeenMove(event["seat"], event["player"], None, (), (), False)
        action = self.program.ruleset.actions[event["name"]]
        types = [pick.local.type for pick in action.picks]
        picks = tuple(map(self.value, event["args"].values(), types))
        cards = sorted({card for pair in zip(picks, types, strict=True) for card in cards_in(*pair)})
        is_known = not any(pick is None or (isinstance(pick, tuple) and None in pick) for pick in picks)
        return SeenMove(event["seat"], event["player"], action, picks, tuple(cards), is_known)

    def value(self, public: Any, type: Type) -> Any:
        """Undoes `Values.public`."""
        if public is None:
            return None
        match type.kind:
            case Kind.CARD:
                return self.program.ruleset.card_numbers[public]
            case Kind.ZONE:
                return self.program.layout.zone_numbers[public]
            case Kind.RULE:
                return [rule.name for rule in self.program.ruleset.rules].index(public)
            case Kind.LIST:
                return tuple(self.value(item, type.item) for item in public)
        return public

    def is_hand(self, zone: int) -> bool:
        """Whether the places of a zone's cards are kept from those who do not see it."""
        declared = self.program.layout.zones[zone].declared
        return self.program.ruleset.zones[declared].is_hand

    def next_decision(self, time: int) -> int | None:
        return next((later for later in range(time, len(self.events)) if later in self.moves), None)

    def revealed(self, decision: int) -> Iterator[tuple[int, int]]:
        """The (card, zone) that come to light as a decision is carried out, and so lay there before it."""
        start = self._openings.get(decision, decision)
        stirred: set[str] = set()
        for time in range(start + 1, len(self.events)):
            event = self.events[time]
            if event["type"] in ("action", "sealed", "shuffle"):
                return
            zone = event.get("from") or event.get("zone")
            if zone and zone not in stirred and event["type"] != "swap":
                yield from ((card, self.program.layout.zone_numbers[zone]) for card in self.named[time])
            if "to" in event:
                stirred.add(event["to"])
