"""What happened, with who saw what. Each event words itself for one seat when asked."""

from dataclasses import dataclass
from typing import Any, Literal

from ...dsl.model.ruleset import Action
from ...dsl.model.types import Type
from ..layout import sees
from .sentences import Text, Writer
from .values import Values, action_text, counted_copies, pick_text

Shown = dict[str, Any]
CardVerb = Literal["move", "swap", "shuffle", "arrange", "show", "hide", "reverse"]
Sight = dict[int, int]
"""For some cards, who may be told of them."""


def _writer(values: Values, sight: Sight, seat: int | None) -> Writer:
    return Writer(values, lambda card: sees(seat, sight.get(card, 0)))


@dataclass(slots=True)
class _Event:
    """Only the seats in `audience` learn that it happened."""

    audience: int


@dataclass(slots=True)
class CardEvent(_Event):
    """Cards, as (card, reversed, who saw it), and the zones that they concern."""

    type: CardVerb
    zones: dict[str, int]
    cards: list[tuple[int, bool, int]]

    def shown(self, values: Values, seat: int | None) -> Shown:
        ids = [
            values.oriented(card, turned) if sees(seat, seers) else None for card, turned, seers in self.cards
        ]
        zones = {role: values.layout.zones[zone] for role, zone in self.zones.items()}
        if "zone" in zones and values.ruleset.zones[zones["zone"].declared].is_hand:
            ids = without_positions(ids)
        return {"type": self.type, **{role: cell.name for role, cell in zones.items()}, "cards": ids}


def without_positions(ids: list[Any], hidden: Any = None) -> list[Any]:
    """Where a shown card is held among the hidden ones of a hand is nobody else's business."""
    return sorted(ids, key=lambda id: id != hidden)


@dataclass(slots=True)
class ActionEvent(_Event):
    """An action as it is done. If `type` is "sealed", as it is chosen."""

    type: Literal["action", "sealed"]
    action: Action
    actor: int
    player: int
    picks: tuple[Any, ...]
    say: Text | None
    sight: Sight

    def shown(self, values: Values, seat: int | None) -> Shown:
        shown: Shown = {"type": self.type, "seat": self.actor, "player": self.player}
        is_own = seat in (None, self.actor)
        if self.type == "sealed" and not is_own:
            return shown | {"name": None, "args": None, "text": f"Seat {self.actor} has chosen."}
        writer = _writer(values, self.sight, seat)
        is_secret = self.action.seen_by == "owner" and not is_own
        args: Shown = {}
        for pick, value in zip(self.action.picks, self.picks, strict=True):
            type = pick.local.type
            public = values.public(value, type)
            if type.is_cards:
                ids = [id if writer.knows(card) else None for id, card in zip(public, value, strict=True)]
                public = tuple(without_positions(ids))
            is_hidden = is_secret or (type.kind == "card" and not writer.knows(value))
            args[pick.local.name] = None if is_hidden else public
        if self.say and not is_secret:
            text = writer.write(self.say)
        else:
            words = {name: _or_unknown(value) for name, value in args.items()}
            whom = f" for Seat {self.player}" if self.player != self.actor else ""
            text = f"Seat {self.actor}{whom}: {action_text(self.action.name, words.items())}"
        return shown | {"name": self.action.name, "args": args, "text": text}


def _or_unknown(value: Any) -> str:
    if isinstance(value, tuple) and None in value:
        return " ".join(["?"] * value.count(None) + counted_copies(filter(None, value)))
    return "?" if value is None else pick_text(value)


@dataclass(slots=True)
class TextEvent(_Event):
    """Narration, a comparison's working, or the end."""

    type: Literal["say", "compare", "end"]
    text: Text
    sight: Sight
    facts: Shown

    def shown(self, values: Values, seat: int | None) -> Shown:
        return {"type": self.type, **self.facts, "text": _writer(values, self.sight, seat).write(self.text)}


@dataclass(slots=True)
class StateEvent(_Event):
    """The variables that changed since the last decision, by slot."""

    changes: dict[int, Any]

    def shown(self, values: Values, seat: int | None) -> Shown:
        cells, declared = values.layout.variables, values.ruleset.variables
        named = {
            cells[s].name: values.public(v, declared[cells[s].declared].type) for s, v in self.changes.items()
        }
        return {"type": "state", "values": named}


@dataclass(slots=True)
class RollEvent(_Event):
    """What a roll came to."""

    name: str
    value: Any
    of: Type

    def shown(self, values: Values, seat: int | None) -> Shown:
        text = f"The {self.name.replace('_', ' ')} comes up {Writer(values).write(self.value, self.of)}."
        return {"type": "roll", "name": self.name, "value": values.public(self.value, self.of), "text": text}


Event = CardEvent | ActionEvent | TextEvent | RollEvent | StateEvent
