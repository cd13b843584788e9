"""For a step that no attempt matched: makes the guess show what the seat sees, whatever the rules say."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from ...dsl.base.diagnostics import RulesetError
from ...dsl.model.ruleset import Action
from ..fuel import FULL_TANK
from ..layout import ACTOR, DECISION, FIRST_ZONE, PLAYER, SEED, State
from ..machine import Machine
from ..program import Program
from .guess import Draw, Guess
from .record import Sighting, View, Viewpoint

_WALKS, _LONGEST_WALK = 3, 200


class Question(NamedTuple):
    """Who is asked, and some actions that are known to be named."""

    actor: int
    player: int
    actions: list[Action]

    def is_asked(self, program: Program, state: State) -> bool:
        if not state[DECISION] or state[ACTOR] != self.actor or state[PLAYER] != self.player:
            return False
        named = [choice.action for choice in program.decisions[state[DECISION]].choices]
        return all(action in named for action in self.actions)


def patch(viewpoint: Viewpoint, guess: Guess, view: View, missed: list[Sighting], draw: Draw) -> None:
    """`missed` are the sightings that the guess did not bring about."""
    state, hidden = guess.state, guess.layout.hidden_card
    zones = _with_copies(viewpoint, guess, view.zones)
    seen = {card for cards in zones.values() for card in cards} - {hidden}
    went = _destinations(viewpoint, guess, missed, seen)
    kept, spare = {}, list[int]()
    for zone, showing in zones.items():
        cards = [card for card in state[zone] if card not in went] + [c for c in went if went[c] == zone]
        cards = [card for card in cards if card not in seen]
        by_certainty = sorted(cards, key=lambda card: card not in went and bool(guess.unknown([card])))
        surplus = by_certainty[showing.count(hidden) :]
        kept[zone] = iter([card for card in cards if card not in surplus])
        spare += surplus
    guess.pin([*seen, *(card for card in went if card not in spare)])
    guess.mix(spare)
    for zone, showing in zones.items():
        filled = (next(kept[zone], None) if card == hidden else card for card in showing)
        state[zone] = [spare.pop() if card is None else card for card in filled]
        _show(viewpoint, state, zone, view, seen)
    for slot, value in view.values.items():
        if viewpoint.value(slot, state[slot]) != value:
            state[slot] = value
    guess.settle(draw)


def _with_copies(viewpoint: Viewpoint, guess: Guess, faces: dict[int, list[int]]) -> dict[int, list[int]]:
    """For each face in sight, a copy: one that lies there already, or else one whose place was not known."""
    layout, state, zones = guess.layout, guess.state, dict[int, list[Any]]()
    free = {face: cards[:] for face, cards in viewpoint.copies.items()}

    def claim(face: int, zone: int | None) -> int | None:
        if face == layout.hidden_card:
            return face
        there = [card for card in free[face] if zone in (None, state[layout.where + card])]
        card = max(there, key=lambda card: (zone is None) == bool(guess.unknown([card])), default=None)
        if card is not None:
            free[face].remove(card)
        return card

    for zone, showing in faces.items():
        zones[zone] = [claim(face, zone) for face in showing]
    for zone, showing in faces.items():
        pairs = zip(showing, zones[zone], strict=True)
        zones[zone] = [claim(face, None) if card is None else card for face, card in pairs]
    return zones


def _destinations(
    viewpoint: Viewpoint, guess: Guess, missed: list[Sighting], seen: set[int]
) -> dict[int, int]:
    """The zones that cards were seen to go to, where nothing unseen has left since."""
    went: dict[int, int] = {}
    for verb, source, target, cards in missed:
        went = {card: zone for card, zone in went.items() if zone != source or None not in cards}
        for face, _ in filter(None, cards) if verb != "swap" else ():
            copies = viewpoint.copies[face]
            there = [
                c
                for c in copies
                if went.get(c, guess.state[guess.layout.where + c]) == source and c not in seen
            ]
            card = (there or guess.unknown(copies) or copies)[0]
            if card not in there and not guess.unknown([card]) and copies[1:]:
                continue
            went[card] = target
            if verb == "move" and (owner := guess.layout.zones[source].owner):
                guess.state[guess.layout.origin + card] = owner
    return went


def _show(viewpoint: Viewpoint, state: State, zone: int, view: View, seen: set[int]) -> None:
    layout, bit = viewpoint.layout, viewpoint.bit
    state[layout.sight + zone] = state[layout.sight + zone] & ~bit | bit * (zone in view.open_zones)
    for place, card in enumerate(state[zone]):
        state[layout.where + card] = zone
        if card not in seen:
            if state[layout.shown + card] & bit:
                state[layout.shown + card] = 0
            continue
        state[layout.reversed + card] = (zone, place) in view.turned
        if not layout.seers(state, card) & bit:
            state[layout.shown + card] = layout.everyone


def resume(program: Program, guess: Guess, question: Question, draw: Draw) -> None:
    """Takes the place in the rules from a random game that comes to this question, if one does."""
    played = slice(FIRST_ZONE, program.layout.variable_slots.stop)
    for machine in _walkers(program, guess.state, draw):
        with suppress(RulesetError):
            for _ in range(_LONGEST_WALK):
                if question.is_asked(program, machine.state):
                    machine.state[played] = guess.state[played]
                    guess.state = machine.state
                    return
                if not machine.offers or machine.burnt > FULL_TANK:
                    break
                machine.take(*machine.random_choice(draw()))


def _walkers(program: Program, state: State, draw: Draw) -> Iterator[Machine]:
    """Games that go on from the guess; new ones; and new ones that start with the cards as they lie."""
    layout = program.layout
    played = slice(FIRST_ZONE, layout.variable_slots.stop)

    def lay_out(start: State) -> None:
        start[played] = layout.copy(state)[played]

    for _ in range(_WALKS if state[DECISION] else 0):
        machine = Machine(program, layout.copy(state))
        machine.state[SEED], machine.state[ACTOR] = int(draw() * 2**48), state[ACTOR] or state[PLAYER]
        with suppress(RulesetError):
            machine.stand()
            yield machine
    for prepare in [None] * _WALKS + [lay_out]:
        with suppress(RulesetError):
            yield Machine.start(program, int(draw() * 2**48), prepare=prepare)
