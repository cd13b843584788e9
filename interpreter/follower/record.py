"""Writes down, as plain data, what one seat sees of each decision. Nothing else here reads the real game.

Nobody can tell alike copies apart, so the record has only *faces*: the first copy stands for any.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from ...dsl.model.ruleset import Action
from ...dsl.model.types import Kind, Type
from ..layout import ACTOR, PLAYER, TRACE, Layout, State, sees
from ..machine import Machine
from ..view.events import ActionEvent, CardEvent, CardVerb, Event, RollEvent, without_positions
from ..view.log import EventLog

UNSEEN = ...
"""In place of a pick, or of a card in one. None would not do, since a pick may be none."""

Legal = tuple[tuple[Action, tuple[Any, ...]], ...]
"""Actions, each with its picks."""


class View(NamedTuple):
    """What lies in sight. A card that does not is the layout's `hidden_card`."""

    zones: dict[int, list[int]]
    open_zones: list[int]
    turned: set[tuple[int, int]]
    """The zone and the place of each reversed card."""
    values: dict[int, Any]


class Sighting(NamedTuple):
    """A card event. Each of `cards` is (face, reversed), or None if it went unseen."""

    verb: CardVerb
    source: int
    target: int
    cards: list[tuple[int, bool] | None]


class Move(NamedTuple):
    """A sealed one has no action until it is opened."""

    actor: int
    action: Action | None
    picks: tuple[Any, ...]

    @property
    def is_known(self) -> bool:
        return self.action is not None and not any(map(is_partly_unseen, self.picks))

    @property
    def faces(self) -> list[int]:
        """Of the cards that were seen to be picked."""
        pairs = zip(self.action.picks if self.action else (), self.picks, strict=True)
        picks = [pick for binder, pick in pairs if binder.local.type.innermost.kind is Kind.CARD]
        return [face for pick in picks for face in (pick if isinstance(pick, tuple) else [pick])]

    @property
    def pick(self) -> Any:
        """As a machine holds it."""
        return self.picks[0] if len(self.picks) == 1 else self.picks


class Step(NamedTuple):
    """What led to a decision. The start has no move, and choices that were made at once are one step."""

    moves: tuple[Move, ...]
    is_sealed: bool
    sightings: list[Sighting]
    rolls: list[Any]
    """The outcomes that the seat was told."""
    view: View
    actor: int
    player: int
    legal: Legal
    """Empty unless the seat itself is asked."""


def is_partly_unseen(pick: Any) -> bool:
    return pick is UNSEEN or (isinstance(pick, tuple) and UNSEEN in pick)


def take_events(state: State) -> list[Event]:
    """Those since the last call. Nobody needs them again, so a long game takes no room."""
    trace = state[TRACE]
    events, trace.events = trace.events, EventLog()
    return list(events.since(0))


class Viewpoint:
    """What one seat makes of a state or an event, whether of the real game or of a guess."""

    def __init__(self, layout: Layout, seat: int) -> None:
        self.layout, self.seat, self.bit = layout, seat, 1 << seat
        declared = layout.ruleset.zones
        self.hands = {zone for zone, cell in layout.zones.items() if declared[cell.declared].is_hand}
        seen = [slot for slot, cell in layout.variables.items() if sees(seat, cell.seen_by)]
        self._values = [slot for slot in seen if slot not in layout.card_values]
        self._card_values = [slot for slot in seen if slot in layout.card_values]
        self.has_copies = bool(layout.ruleset.likenesses)
        self.faces = [*(layout.ruleset.likenesses or range(layout.hidden_card)), layout.hidden_card]
        self.copies: dict[int, list[int]] = defaultdict(list)
        """For each face."""
        for card, face in enumerate(self.faces):
            self.copies[face].append(card)

    def at_face_value(self, value: Any, type: Type) -> Any:
        if not self.has_copies or type.innermost.kind is not Kind.CARD or value is None or value is UNSEEN:
            return value
        if isinstance(value, tuple):
            return tuple([self.at_face_value(each, type) for each in value])
        return self.faces[value]

    def picks(self, action: Action, picks: Sequence[Any]) -> tuple[Any, ...]:
        """Some of a machine's, at face value."""
        types = [binder.local.type for binder in action.picks]
        if not self.has_copies or not types:
            return tuple(picks)
        if len(types) == 1:
            return tuple([self.at_face_value(pick, types[0]) for pick in picks])
        return tuple([tuple(map(self.at_face_value, pick, types)) for pick in picks])

    def view(self, state: State) -> View:
        layout, bit, faces = self.layout, self.bit, self.faces
        sight, shown, hidden = layout.sight, layout.shown, layout.hidden_card
        zones, open_zones, turned = {}, [], set()
        for zone in layout.zones:
            if state[sight + zone] & bit:
                zones[zone] = state[zone][:]
                open_zones.append(zone)
            else:
                cards = zones[zone] = [card if state[shown + card] & bit else hidden for card in state[zone]]
                if zone in self.hands and cards.count(hidden) < len(cards):
                    zones[zone] = without_positions(cards, hidden)
        if any(are_turned := state[layout.reversed : layout.reversed + hidden + 1]):
            turned = {(z, place) for z in zones for place, card in enumerate(zones[z]) if are_turned[card]}
        values = {slot: state[slot] for slot in self._values}
        for slot in self._card_values:
            if layout.seers(state, layout.card_values[slot]) & bit:
                values[slot] = state[slot]
        if self.has_copies:
            zones = {zone: [faces[card] for card in cards] for zone, cards in zones.items()}
            values = {slot: self.value(slot, value) for slot, value in values.items()}
        return View(zones, open_zones, turned, values)

    def value(self, slot: int, value: Any) -> Any:
        """Of a variable, at face value."""
        return self.at_face_value(
            value, self.layout.ruleset.variables[self.layout.variables[slot].declared].type
        )

    def sighting(self, event: CardEvent) -> Sighting:
        bit, faces = self.bit, self.faces
        cards = [(faces[card], bool(turned)) if seers & bit else None for card, turned, seers in event.cards]
        if zone := event.zones.get("zone"):
            return Sighting(event.type, zone, zone, without_positions(cards) if zone in self.hands else cards)
        return Sighting(event.type, event.zones["from"], event.zones["to"], cards)

    def rolls(self, events: list[Event]) -> list[Any]:
        told = (event for event in events if isinstance(event, RollEvent) and event.audience & self.bit)
        return [self.at_face_value(event.value, event.of) for event in told]

    def move(self, event: ActionEvent) -> Move:
        is_own = event.actor == self.seat
        if event.type == "sealed" and not is_own:
            return Move(event.actor, None, ())

        def known(card: int) -> Any:
            return card if card is None or event.sight.get(card, 0) & self.bit else UNSEEN

        picks = []
        for binder, value in zip(event.action.picks, event.picks, strict=True):
            if event.action.seen_by == "owner" and not is_own:
                value = UNSEEN
            elif binder.local.type.is_cards:
                value = tuple(without_positions(list(map(known, value)), UNSEEN))
            elif binder.local.type.kind is Kind.CARD:
                value = known(value)
            picks.append(self.at_face_value(value, binder.local.type))
        return Move(event.actor, event.action, tuple(picks))


class Record:
    """`note` is called at the start, and after each decision."""

    def __init__(self, viewpoint: Viewpoint) -> None:
        self.viewpoint = viewpoint
        self.steps: list[Step] = []
        """Those that have yet to be followed."""
        self.legal: Legal = ()
        self.considered: Legal = ()
        """Without the last resorts whose time has not come."""
        self._sealed: dict[int, Move] = {}

    def note(self, machine: Machine, events: list[Event]) -> None:
        viewpoint, state = self.viewpoint, machine.state
        self.legal = self.considered = ()
        if machine.actor == viewpoint.seat:
            self.legal = tuple((c.action, viewpoint.picks(c.action, picks)) for c, picks in machine.offers)
            willing = [choice.action for choice, _ in machine.bot_offers()]
            self.considered = tuple(offer for offer in self.legal if offer[0] in willing)
        acts = [event for event in events if isinstance(event, ActionEvent)]
        is_sealed = bool(acts) and acts[0].type == "sealed"
        moves = [viewpoint.move(event) for event in (acts if is_sealed else acts[:1])]
        if is_sealed:
            self._sealed |= {move.actor: move for move in moves}
            if len(acts) == 1:
                return
            moves, self._sealed = list(self._sealed.values()), {}
        sightings = [viewpoint.sighting(event) for event in events if isinstance(event, CardEvent)]
        rolls, view = viewpoint.rolls(events), viewpoint.view(state)
        self.steps.append(
            Step(tuple(moves), is_sealed, sightings, rolls, view, state[ACTOR], state[PLAYER], self.legal)
        )
