"""What can be asked of a position as one seat sees it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ...dsl.base.diagnostics import RulesetError
from ...dsl.model.ruleset import Action, MenuNote
from ...dsl.model.typed import Local
from ...dsl.model.types import CARDS, Type
from ..explain.display import Speaker
from ..layout import Cell, sees
from ..machine import Machine
from ..probe import Picks
from ..view.sentences import Unknowable


class Lie(NamedTuple):
    """Where and how a card lies. `origin` is the seat that it was played from."""

    zone: int
    origin: int | None
    is_reversed: bool
    is_turned_up: bool


class Reading(NamedTuple):
    """One value of a variable. A secret one is None."""

    cell: Cell
    value: Any
    is_secret: bool
    is_changed: bool


class Seen:
    """Made by `Position.seen_by`. No answer gives away anything that the seat has not seen."""

    def __init__(self, machine: Machine, seat: int | None) -> None:
        self.seat = seat
        self._speaker = Speaker(machine.program, machine.state, seat, on_table=True)
        self._program, self._layout, self._state = (
            machine.program,
            machine.program.layout,
            self._speaker.state,
        )

    def cards(self, zone: int, in_order: bool = False) -> list[int | None]:
        """From the bottom, or `in_order` as people should see them. A hidden card is None."""
        cards = self._program.handling.in_order(self._state, zone) if in_order else self._state[zone]
        return [None if card == self._layout.hidden_card else card for card in cards]

    def sees_all_of(self, zone: int) -> bool:
        return sees(self.seat, self._state[self._layout.sight + zone])

    def lie(self, card: int) -> Lie | None:
        """None for a card that is out of sight."""
        layout, state = self._layout, self._state
        if (zone := state[layout.where + card]) is None:
            return None
        is_up = state[layout.shown + card] == layout.everyone
        return Lie(zone, state[layout.origin + card], state[layout.reversed + card], is_up)

    def is_reversed(self, card: int) -> bool:
        return bool(self._state[self._layout.reversed + card])

    def variable(self, name: str) -> Iterator[Reading]:
        """Each of its values. With one for each card, a cell's `key` is the card."""
        layout, state = self._layout, self._state
        for slot in layout.slots[name].values():
            cell, value = layout.variables[slot], state[slot]
            yield Reading(cell, value, not sees(self.seat, cell.seen_by), value != layout.initial[slot])

    def argument(self, parameter: Local) -> Any:
        """What the decision in hand has given an action. None for a seat that is not asked."""
        return self._state[self._layout.arguments[parameter]]

    def text(self, value: Any, type: Type) -> str:
        """A value in the short form that the table uses."""
        return self._speaker.writer.write(value, type)

    def pile_text(self, cards: Sequence[int | None]) -> str:
        """Some of `cards`, with the hidden and the reversed ones marked."""
        writer = replace(self._speaker.writer, is_reversed=self.is_reversed)
        return writer.write([self._layout.hidden_card if card is None else card for card in cards], CARDS)

    def menu_note(self, action: Action, note: MenuNote, picks: Picks) -> str:
        """Empty where it does not apply."""
        return self._speaker.menu_note(action, note, picks)

    def is_foregone(self, action: Action, picks: Picks) -> bool:
        """Whether the pick after these has just one value to choose from, before any rule narrows them."""
        values = self._speaker.attempt(action.picks[len(picks)].source, self._speaker.scope(action, picks))
        return values is not Unknowable and len(values) == 1

    def panels(self) -> dict[str, str]:
        """The ruleset's `display`, panel by panel, without those that have nothing to show."""
        return self._speaker.panels()

    @property
    def failures(self) -> list[RulesetError]:
        """Why `panels` has shown "?". In the open view, each is the ruleset's mistake."""
        return self._speaker.failures
