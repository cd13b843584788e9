"""Where each thing lies in a game's state, which is one flat list of plain data.

A card is its place in the declaration order, and a zone is the slot that holds its list of cards.
Those lists are the only mutable values, so a copy of them and of the state is a whole clone.
Who sees something is a mask, with the bit `1 << seat` for each seat.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ..dsl.model.ruleset import Family, Key, Ruleset, Variable
from ..dsl.model.types import Kind

State = list[Any]

(
    FUEL,  # the work that is left until the next decision
    TRACE,  # the events, if they are kept
    DECISION,  # the program counter at rest, or 0 when play has stopped
    ACTOR,
    PLAYER,
    SEED,
    SHUFFLES,  # how many there have been
    STACK,  # for each shuffle, the (card, reversed) that come off the top
    ROLLS,  # how many there have been
    FIXED_ROLLS,  # for each roll, its outcome: the value itself, or its name as a person types it
    RESULT,  # (reason, winners)
    RETURNED,  # the signal of the step that has just finished
    BEST_PROGRESS,
    STALLED,  # decisions since then
    FIRST_ZONE,
) = range(15)

DRAWN = (0,)
"""The winners of a drawn solitaire, in which no winners at all would mean a loss."""


@dataclass(frozen=True)
class Cell:
    """One zone, or one value of a variable."""

    name: str
    declared: str
    key: Key | None
    """What stands in its last brackets."""
    owner: int | None
    seen_by: int
    team: int | None = None
    """The team that it belongs to, if it is one per team."""
    first_key: Key | None = None
    """What stands in the first brackets, if there are two."""


class Layout:
    """The slots of one ruleset for one number of players."""

    def __init__(self, ruleset: Ruleset, players: int, teams: int) -> None:
        self.ruleset = ruleset
        self.seats = tuple(range(1, players + 1))
        self.everyone = mask(self.seats)
        self.members = {team: self.seats[team - 1 :: teams] for team in range(1, teams + 1)}
        self.team_of = {seat: team for team, seats in self.members.items() for seat in seats}
        teams_or_seats = tuple(self.members.values() or zip(self.seats))
        self.sides = (self.seats,) if ruleset.is_cooperative else teams_or_seats
        """The seats that win or lose together."""
        self.hidden_card = len(ruleset.cards)
        """Stands for any card in a state that is masked for one seat. It has slots, but no columns."""
        self.initial: State = [0] * FIRST_ZONE
        self.initial[TRACE] = self.initial[RESULT] = self.initial[BEST_PROGRESS] = None
        self.initial[STACK] = self.initial[FIXED_ROLLS] = ()
        self.slots: dict[str, dict[Any, int]] = {}
        """For each declared zone or variable, the slot of each key, or of each pair of keys."""

        self.zones: dict[int, Cell] = {}
        for zone in ruleset.zones.values():
            self.zones |= self._add_cells(zone.name, zone.family, zone.seen_by, None)
        self.zone_slots = slice(FIRST_ZONE, len(self.initial))
        self.zone_numbers = {cell.name: slot for slot, cell in self.zones.items()}
        self.sight = self.add(cell.seen_by for cell in self.zones.values()) - FIRST_ZONE
        """Added to a zone, gives the slot of who sees it now."""

        starts = [self.slots[card.start_in][None] for card in ruleset.cards]
        self.initial[self.zone_slots] = [[] for _ in self.zones]
        for card, start in enumerate(starts):
            self.initial[start].append(card)
        # Added to a card, each of these gives the slot of that fact about it.
        self.where = self.add([*starts, None])
        self.shown = self.add([0] * (self.hidden_card + 1))
        self.reversed = self.add([False] * (self.hidden_card + 1))
        self.origin = self.add([None] * (self.hidden_card + 1))

        self.variables: dict[int, Cell] = {}
        first = len(self.initial)
        for variable in ruleset.variables.values():
            self.variables |= self._add_cells(
                variable.name, variable.family, variable.seen_by, _start(variable)
            )
        self.variable_slots = slice(first, len(self.initial))
        self.card_values = {
            slot: card
            for name, variable in ruleset.variables.items()
            if variable.family and variable.family.per == "card"
            for card, slot in enumerate(self.slots[name].values())
        }
        """The slots of the variables that have one value per card, each with its card."""

        changes = (routine.name for rule in ruleset.rules for routine in rule.changes.values())
        self.counters = {("action", name): self.add([0]) for name in ruleset.actions}
        self.action_counters = slice(self.variable_slots.stop, len(self.initial))
        self.counters |= {("rule", name): self.add([0]) for name in changes}
        self.counters |= {("rule", each.name): self.add([0]) for each in ruleset.whenever}
        self.arguments = {
            local: self.add([None]) for each in ruleset.actions.values() for local in each.given
        }
        """What each action is given. It is there only while a decision offers that action."""
        self.first_local = len(self.initial)

    def add(self, values: Iterable[Any]) -> int:
        """New slots, by the first of them."""
        first = len(self.initial)
        self.initial.extend(values)
        return first

    def keys(self, family: Family | None) -> Sequence[Key | None]:
        if family is None:
            return [None]
        counted = {"player": self.seats, "team": tuple(self.members), "card": range(self.hidden_card)}
        return counted.get(family.per, family.keys)

    def _add_cells(self, name: str, family: Family | None, seen_by: str, start: Any) -> dict[int, Cell]:
        cells = {}
        self.slots[name] = {}
        per = family.per if family else None
        for key in self.keys(family):
            number = key if isinstance(key, int) else None
            label = self.ruleset.cards[number].id if per == "card" and number is not None else key
            owner, team = number if per == "player" else None, number if per == "team" else None
            seers = self._seers(seen_by, owner, team)
            cell = Cell(f"{name}[{label}]" if family else name, name, key, owner, seers, team)
            if family and family.second:
                for second in self.keys(family.second):
                    slot = self.slots[name][key, second] = self.add([start])
                    cells[slot] = replace(cell, name=f"{cell.name}[{second}]", key=second, first_key=key)
            else:
                slot = self.slots[name][key] = self.add([start])
                cells[slot] = cell
        if per == "card":
            self.add([None])
        return cells

    def _seers(self, seen_by: str, owner: int | None, team: int | None) -> int:
        if owner and seen_by == "team":
            team = self.team_of.get(owner)
        owners = mask(self.members[team] if team else [owner] if owner else ())
        return {"everyone": self.everyone, "nobody": 0, "others": self.everyone & ~owners}.get(
            seen_by, owners
        )

    def owners_of(self, zone: int) -> int:
        """The seat or the team that it belongs to, as a mask."""
        cell = self.zones[zone]
        return mask(self.members[cell.team] if cell.team else [cell.owner] if cell.owner else [])

    def copy(self, state: State) -> State:
        copied = state[:]
        copied[self.zone_slots] = [cards[:] for cards in state[self.zone_slots]]
        return copied

    def seers(self, state: State, card: int) -> int:
        """Who sees this card now."""
        zone = state[self.where + card]
        return 0 if zone is None else int(state[self.sight + zone] | state[self.shown + card])

    def value_seers(self, state: State, slot: int) -> int:
        """Who sees this variable now. A value that belongs to a card would give that card away."""
        seers = self.variables[slot].seen_by
        return seers & self.seers(state, self.card_values[slot]) if slot in self.card_values else seers


def mask(seats: Iterable[int]) -> int:
    bits = 0
    for seat in seats:
        bits |= 1 << seat
    return bits


def winning_seats(state: State) -> tuple[int, ...]:
    winners: tuple[int, ...] = state[RESULT][1] if state[RESULT] else ()
    return () if winners == DRAWN else winners


def sees(seat: int | None, seers: int) -> bool:
    """No seat at all is the open view, which sees everything."""
    return seat is None or bool(seers >> seat & 1)


def _start(variable: Variable) -> Any:
    type = variable.type
    if type.optional or type.table:
        return None
    starts = {Kind.NUMBER: 0, Kind.DECIMAL: 0, Kind.TRUTH: False, Kind.PLAYER: 1, Kind.TEAM: 1, Kind.LIST: ()}
    return starts.get(type.kind, variable.first_word)
