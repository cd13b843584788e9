"""Keeps a game's events. A quiet program never calls this."""

from collections.abc import Iterable, Sequence
from functools import partial, reduce
from itertools import groupby
from operator import and_
from typing import Any, Literal

from ...dsl.model.ruleset import Action, Rule
from ...dsl.model.types import Type
from ..fuel import FULL_TANK
from ..layout import RESULT, TRACE, Layout, State, mask, winning_seats
from ..view.changes import change_text
from ..view.events import ActionEvent, CardEvent, CardVerb, Event, RollEvent, Sight, StateEvent, TextEvent
from ..view.log import EventLog
from ..view.origins import Origins
from ..view.sentences import Text, cards_in
from ..view.values import Values
from .handling import Cards, Handling

WATCHED = ("acted", "done", "rolled")
"""What even a program that is only watched tells its trace."""


class Trace:
    """One game's events so far."""

    def __init__(self, layout: Layout, variables: State) -> None:
        self.layout, self.events, self.origins = layout, EventLog(), Origins()
        self.fuel: int | None = FULL_TANK
        """The tank for what is only told, or None while that is the one in use."""
        self.narrating = True
        """False at a decision, when working out what is legal may try a rule's comparison too."""
        self._variables = variables
        self._card_values_seen: dict[int, int] = {}
        self._glimpsed: Sight = {}
        self._action: ActionEvent | None = None

    def copy(self) -> "Trace":
        copied = Trace(self.layout, self._variables)
        copied.events, copied.origins = self.events.copy(), self.origins.copy()
        copied.narrating, copied._card_values_seen = self.narrating, self._card_values_seen
        return copied

    def _add(self, event: Event) -> None:
        self.events.check_room()
        self.events.add(event)

    def _sight(self, state: State, cards: Iterable[int]) -> Sight:
        return {card: self.layout.seers(state, card) | self._glimpsed.get(card, 0) for card in cards}

    def cards(self, state: State, type: CardVerb, zones: dict[str, int], cards: Cards, before: Sight) -> None:
        """Whoever saw a card before, or sees it now, saw what happened to it."""
        layout = self.layout
        seen = [(c, state[layout.reversed + c], layout.seers(state, c) | before.get(c, 0)) for c in cards]
        for card, _, seers in seen:
            self._glimpsed[card] = seers
            if self._action and card in self._action.sight:
                self._action.sight[card] |= seers
        self._add(CardEvent(layout.everyone, type, zones, seen))

    def shuffled(self, state: State, zone: int) -> None:
        self._action = None
        self.cards(state, "shuffle", {"zone": zone}, state[zone], {})

    def acted(
        self,
        state: State,
        type: Literal["action", "sealed"],
        action: Action,
        actor: int,
        player: int,
        picks: tuple[Any, ...],
        say: Text | None,
    ) -> None:
        self.narrating, self._glimpsed = True, {}
        everyone = self.layout.everyone
        picked = {
            c
            for pick, value in zip(action.picks, picks, strict=True)
            for c in cards_in(value, pick.local.type)
        }
        sight = self._sight(state, picked | cards_in(say, paying=state))
        for card in picked:
            sight[card] |= everyone if action.seen_by == "everyone" else 1 << actor
        self._action = ActionEvent(everyone, type, action, actor, player, picks, say, sight)
        self._add(self._action)

    def done(self, state: State) -> None:
        """What is seen from now on tells nothing about the action's picks."""
        self._action = None

    def say(self, state: State, text: Text, seats: Sequence[int]) -> None:
        self._add(TextEvent(mask(seats), "say", text, self._sight(state, cards_in(text, paying=state)), {}))

    def rolled(self, state: State, name: str, type: Type, value: Any, seats: Sequence[int] | None) -> None:
        """With no seats, it is for all who see the cards that came up."""
        sight = self._sight(state, cards_in(value, type, paying=state))
        seers = reduce(and_, sight.values(), self.layout.everyone) if seats is None else mask(seats)
        self._glimpsed |= {card: before | seers for card, before in sight.items()}
        self._add(RollEvent(seers, name, value, type))

    def changing(self, state: State, count: int, first: int, value: Any) -> None:
        for slot in range(first, first + count):
            if state[slot] != value:
                text = change_text(Values(self.layout), slot, state[slot], value)
                self._add(TextEvent(self.layout.value_seers(state, slot), "say", text, {}, {}))

    def compared(self, state: State, rule: Rule, holds: bool, working: Text) -> None:
        facts = {"rule": rule.name, "compare": rule.written["compare"], "holds": holds}
        sight = self._sight(state, cards_in(working, paying=state))
        self._add(TextEvent(self.layout.everyone, "compare", working, sight, facts))

    def _news(self, state: State) -> list[tuple[int, int]]:
        """The variables that someone now sees anew, by slot, and who that is."""
        layout, now = self.layout, state[self.layout.variable_slots]
        news = {}
        if now != self._variables:
            pairs = enumerate(zip(now, self._variables, strict=True), layout.variable_slots.start)
            news = {slot: layout.value_seers(state, slot) for slot, (new, old) in pairs if new != old}
            self._variables = now
        # A value that belongs to a card comes into sight with that card.
        marked = (slot for slot in layout.card_values if state[slot] != layout.initial[slot])
        seen = {slot: layout.value_seers(state, slot) for slot in marked}
        for slot in seen.keys() - news.keys():
            if newcomers := seen[slot] & ~self._card_values_seen.get(slot, 0):
                news[slot] = newcomers
        self._card_values_seen = seen
        return sorted(news.items())

    def rest(self, state: State) -> None:
        """Play has reached a decision, or its end."""
        layout = self.layout
        changes: dict[int, dict[int, Any]] = {}
        for slot, seers in self._news(state):
            changes.setdefault(seers, {})[slot] = state[slot]
        for seers in sorted(changes):
            self.events.add(StateEvent(seers, changes[seers]))
        if state[RESULT]:
            reason, winners = state[RESULT][0], winning_seats(state)
            sight = self._sight(state, cards_in(reason))
            self.events.add(TextEvent(layout.everyone, "end", reason, sight, {"winners": winners}))
        self.narrating, self._glimpsed, self._action = False, {}, None

    @property
    def burnt(self) -> int:
        """From its own tank, since that was filled."""
        return FULL_TANK - (self.fuel or 0)


class TracedHandling(Handling):
    """Handles cards just as a quiet game does, and tells the trace."""

    def _seers(self, state: State, cards: Cards) -> Sight:
        return {card: self.layout.seers(state, card) for card in cards}

    def _by_zone(self, state: State, cards: Cards) -> list[tuple[int, Cards]]:
        where = self.layout.where
        if len(cards) == 1:
            return [(state[where + cards[0]], cards)]
        return [(zone, list(some)) for zone, some in groupby(cards, lambda card: state[where + card])]

    def _arrive(self, state: State, cards: Cards, target: int, face_up: bool, at_bottom: bool) -> None:
        before, sources = self._seers(state, cards), self._by_zone(state, cards)
        super()._arrive(state, cards, target, face_up, at_bottom)
        for source, some in sources:
            state[TRACE].cards(state, "move", {"from": source, "to": target}, some, before)
            self._note_leaving(state, some, source, before)
        if self.layout.ruleset.zones[self.layout.zones[target].declared].is_hand:
            self._mix(state, cards)

    def _note_leaving(self, state: State, cards: Cards, source: int, before: Sight) -> None:
        for card in cards if self.owners[source] else ():
            state[TRACE].origins.left(card, before[card] | self.layout.seers(state, card))

    def _mix(self, state: State, cards: Cards) -> None:
        state[TRACE].origins.mixed(cards, partial(self.layout.seers, state))

    def move(
        self, state: State, cards: Cards, target: int, face_up: bool = False, at_bottom: bool = False
    ) -> None:
        self._mix(state, cards)
        super().move(state, cards, target, face_up, at_bottom)

    def move_card(
        self, state: State, card: int | None, target: int, face_up: bool = False, at_bottom: bool = False
    ) -> None:
        if card is not None:
            self._mix(state, (card,))
            source = state[self.layout.where + card]
            state[source].remove(card)
            self._leave(state, (card,), source)
            self._arrive(state, (card,), target, face_up, at_bottom)

    def shuffle(self, state: State, zone: int, reversals: bool = False) -> None:
        super().shuffle(state, zone, reversals)
        state[TRACE].shuffled(state, zone)

    def arrange(self, state: State, zone: int, cards: Cards) -> None:
        self._mix(state, cards)
        super().arrange(state, zone, cards)
        state[TRACE].cards(state, "arrange", {"zone": zone}, cards, {})

    def swap(self, state: State, a: int, b: int) -> None:
        before = self._seers(state, (a, b))
        zones = {"from": state[self.layout.where + a], "to": state[self.layout.where + b]}
        self._mix(state, (a, b))
        super().swap(state, a, b)
        if zones["from"] != zones["to"]:
            self._note_leaving(state, (a,), zones["from"], before)
            self._note_leaving(state, (b,), zones["to"], before)
            self._mix(state, (a, b))
        state[TRACE].cards(state, "swap", zones, (a, b), before)

    def set_reversed(self, state: State, card: int, is_reversed: bool) -> None:
        super().set_reversed(state, card, is_reversed)
        state[TRACE].cards(state, "reverse", {"zone": state[self.layout.where + card]}, (card,), {})

    def show_cards(self, state: State, cards: Cards, seats: Sequence[int] | None, only: bool = False) -> None:
        super().show_cards(state, cards, seats, only)
        for zone, some in self._by_zone(state, cards):
            state[TRACE].cards(state, "show", {"zone": zone}, some, {})

    def show_zones(
        self, state: State, zones: Sequence[int], seats: Sequence[int] | None, only: bool = False
    ) -> None:
        for zone in zones:
            before = state[self.layout.sight + zone]
            super().show_zones(state, (zone,), seats, only)
            if state[self.layout.sight + zone] != before:
                state[TRACE].cards(state, "show", {"zone": zone}, state[zone], {})

    def hide_cards(self, state: State, cards: Cards) -> None:
        before = self._seers(state, cards)
        super().hide_cards(state, cards)
        for zone, some in self._by_zone(state, cards):
            state[TRACE].cards(state, "hide", {"zone": zone}, some, before)

    def hide_zones(self, state: State, zones: Sequence[int]) -> None:
        for zone in zones:
            before = self._seers(state, state[zone])
            super().hide_zones(state, (zone,))
            if before != self._seers(state, state[zone]):
                state[TRACE].cards(state, "hide", {"zone": zone}, state[zone], before)
