"""Plays one step in a guess, trading cards until it shows what the seat saw."""

from typing import Any, NamedTuple

from ...dsl.base.diagnostics import RulesetError
from ...dsl.model.types import Kind
from ..errors import SetupError
from ..layout import ACTOR, FIXED_ROLLS, ROLLS, SEED, SHUFFLES, STACK, TRACE, State
from ..machine import Machine
from ..program import Program
from ..reference.rolling import UNFIXED
from ..reference.trace import Trace
from ..view.events import CardEvent, Event, RollEvent
from .guess import Draw, Guess
from .mending import Mending
from .moves import NoSuchMove, chosen
from .record import Step, Viewpoint, take_events

_MOST_MENDS = 6


class Attempt(NamedTuple):
    """`before` is the guess that it started from, and `state` what the step made of that."""

    before: Guess
    state: State
    events: list[CardEvent]
    secret_rolls: list[RollEvent]
    agreed: int
    """How many of the events, from the first, showed what the seat saw."""
    is_whole: bool
    """Whether all did, none is missing, and the rolls that it saw came out the same."""
    burnt: int = 0
    """The fuel of all its runs."""


class _Unasked(Machine):
    """Lists no offers, of which a wrong guess may have none."""

    __slots__ = ()

    def _list_offers(self) -> None:
        pass

    def _test_invariants(self) -> None:
        pass

    def begin(self) -> None:
        self._advance(lambda state, pick: self.program.lowered.first_block, None)


def attempt(program: Program, viewpoint: Viewpoint, guess: Guess, step: Step, draw: Draw) -> Attempt:
    """The guess is used up. If the rules fail at once, the attempt's state has stopped where it began."""
    seed, numbers = int(draw() * 2**48), [draw() for _ in step.moves]
    shuffles: list[dict[int, bool]] = []
    rolls: list[Any] = []
    found, burnt = None, 0
    for _ in range(_MOST_MENDS):
        state = program.layout.copy(guess.state)
        state[SEED], state[SHUFFLES], state[ROLLS], state[FIXED_ROLLS] = seed, 0, 0, tuple(rolls)
        state[STACK] = tuple(tuple(fallen.items()) for fallen in shuffles)
        machine = _Unasked(program, state)
        try:
            happened = _play(machine, viewpoint, step, numbers)
        except (RulesetError, SetupError, NoSuchMove):
            break
        finally:
            burnt += machine.burnt
        events = [event for event in happened if isinstance(event, CardEvent)]
        rolled = [event for event in happened if isinstance(event, RollEvent)]
        secret = [event for event in rolled if not event.audience & viewpoint.bit]
        sightings, rolls_agree = (
            list(map(viewpoint.sighting, events)),
            viewpoint.rolls(happened) == step.rolls,
        )
        if sightings == step.sightings and rolls_agree:
            return Attempt(guess, state, events, secret, len(events), True, burnt)
        mending = Mending(viewpoint, guess.copy())
        found = Attempt(guess, state, events, secret, mending.mend(events, sightings, step.sightings), False)
        if not rolls_agree and (fixed := _as_seen(viewpoint, guess, rolled, step.rolls)) != rolls:
            rolls = fixed
        elif mending.has_changed:
            guess, shuffles = mending.guess, mending.shuffles
            guess.settle(draw)
        else:
            break
    if found is None:
        found = Attempt(guess, program.layout.copy(guess.state), [], [], 0, False)
        found.state[ACTOR] = 0
    return found._replace(burnt=burnt)


def _as_seen(viewpoint: Viewpoint, guess: Guess, rolled: list[RollEvent], seen: list[Any]) -> list[Any]:
    """How the rolls are to fall next time. An unknown card comes up by being traded for the one that did."""
    outcomes, fixed = iter(seen), []
    for event in rolled:
        outcome = next(outcomes, UNFIXED) if event.audience & viewpoint.bit else UNFIXED
        if event.of.kind is Kind.CARD and outcome not in (UNFIXED, None):
            copies, pile = (
                viewpoint.copies[outcome],
                guess.state[guess.state[guess.layout.where + event.value]],
            )
            outcome = next((card for card in copies if card in pile and not guess.unknown([card])), UNFIXED)
        fixed.append(outcome)
    return fixed


def _play(machine: _Unasked, viewpoint: Viewpoint, step: Step, numbers: list[float]) -> list[Event]:
    layout, state = viewpoint.layout, machine.state
    state[TRACE] = Trace(layout, state[layout.variable_slots])
    if not step.moves:
        machine.begin()
    for move, number in zip(step.moves, numbers, strict=True):
        machine.take(*chosen(machine, viewpoint, step, move, number))
    events = take_events(state)
    state[TRACE], state[STACK], state[FIXED_ROLLS] = None, (), ()
    return events
