"""Plays one step in a guess, trading cards until it shows what the seat saw."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ...dsl.base.diagnostics import RulesetError
from ...dsl.model.types import Kind
from ..errors import Fault, SetupError
from ..fuel import refuel
from ..layout import ACTOR, DECISION, FIXED_ROLLS, PLAYER, ROLLS, SEED, SHUFFLES, STACK, TRACE, State
from ..machine import Machine
from ..probe import as_tuple
from ..program import Choice, Program
from ..reference.rolling import UNFIXED
from ..reference.trace import Trace
from ..view.events import CardEvent, Event, RollEvent
from .guess import Draw, Guess
from .record import UNSEEN, Move, Sighting, Step, Viewpoint, is_partly_unseen, take_events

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


class _Unasked(Machine):
    """Lists no offers, of which a wrong guess may have none."""

    __slots__ = ()

    def _list_offers(self) -> None:
        pass

    def _test_invariants(self) -> None:
        pass

    def begin(self) -> None:
        self._advance(lambda state, pick: self.program.lowered.first_block, None)


class _NoSuchMove(Exception):
    """The guess does not ask for the move that was seen."""


def offered(choice: Choice, state: State) -> Sequence[Any]:
    """A rule that fails allows nothing."""
    refuel(state)
    try:
        return choice.offer(state, state[ACTOR], state[PLAYER])
    except Fault:
        return ()


def attempt(program: Program, viewpoint: Viewpoint, guess: Guess, step: Step, draw: Draw) -> Attempt:
    """The guess is used up. If the rules fail at once, the attempt's state has stopped where it began."""
    seed, numbers = int(draw() * 2**48), [draw() for _ in step.moves]
    shuffles: list[dict[int, bool]] = []
    rolls: list[Any] = []
    found = None
    for _ in range(_MOST_MENDS):
        state = program.layout.copy(guess.state)
        state[SEED], state[SHUFFLES], state[ROLLS], state[FIXED_ROLLS] = seed, 0, 0, tuple(rolls)
        state[STACK] = tuple(tuple(fallen.items()) for fallen in shuffles)
        try:
            happened = _play(program, state, step.moves, numbers)
        except (RulesetError, SetupError, _NoSuchMove):
            break
        events = [event for event in happened if isinstance(event, CardEvent)]
        rolled = [event for event in happened if isinstance(event, RollEvent)]
        secret = [event for event in rolled if not event.audience & viewpoint.bit]
        sightings, rolls_agree = (
            list(map(viewpoint.sighting, events)),
            viewpoint.rolls(happened) == step.rolls,
        )
        if sightings == step.sightings and rolls_agree:
            return Attempt(guess, state, events, secret, len(events), True)
        mending = _Mending(viewpoint, guess.copy())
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
    return found


def _as_seen(viewpoint: Viewpoint, guess: Guess, rolled: list[RollEvent], seen: list[Any]) -> list[Any]:
    """How the rolls are to fall next time. An unknown card comes up by being traded for the one that did."""
    outcomes, fixed = iter(seen), []
    for event in rolled:
        outcome = next(outcomes, UNFIXED) if event.audience & viewpoint.bit else UNFIXED
        fixed.append(UNFIXED if event.of.kind is Kind.CARD and outcome in guess.unknown() else outcome)
    return fixed


def _play(program: Program, state: State, moves: Sequence[Move], numbers: list[float]) -> list[Event]:
    state[TRACE] = Trace(program.layout, state[program.layout.variable_slots])
    machine = _Unasked(program, state)
    if not moves:
        machine.begin()
    for move, number in zip(moves, numbers, strict=True):
        machine.take(*_choose(machine, move, number))
    events = take_events(state)
    state[TRACE], state[STACK], state[FIXED_ROLLS] = None, (), ()
    return events


def _choose(machine: Machine, move: Move, number: float) -> tuple[Choice, Any]:
    """A move that was seen is made, legal here or not. What was hidden about it is drawn at random."""
    choices = machine.program.decisions[machine.state[DECISION]].choices
    asked = [choice for choice in choices if move.action is None or choice.action is move.action]
    if asked and move.is_known:
        return asked[0], move.pick
    offers = [(choice, _fitting(move, offered(choice, machine.state))) for choice in asked]
    if offers := [offer for offer in offers if offer[1]]:
        return machine.random_choice(number, offers)
    raise _NoSuchMove


def _fitting(move: Move, picks: Sequence[Any]) -> Sequence[Any]:
    action = move.action
    if action is None:
        return picks
    if len(move.picks) == 1 and isinstance(move.pick, tuple) and set(move.pick) == {UNSEEN}:
        return [pick for pick in picks if len(pick) == len(move.pick)]  # the commonest, and there may be many
    return [pick for pick in picks if all(map(_could_be, move.picks, as_tuple(action, pick)))]


def _could_be(seen: Any, value: Any) -> bool:
    if not is_partly_unseen(seen):
        return bool(seen == value)
    return seen is UNSEEN or (
        len(seen) == len(value) and all(card is UNSEEN or card in value for card in seen)
    )


class _Mending:
    """Trades each card that showed for the one seen: in the guess, or in the shuffle that it left."""

    def __init__(self, viewpoint: Viewpoint, guess: Guess) -> None:
        self.guess, self._hands = guess, viewpoint.hands
        self.shuffles: list[dict[int, bool]] = []
        """How each is to fall next time, from the top."""
        self.has_changed = False
        self._names: dict[int, int] = {}
        """The cards that now stand for those of the events."""

    def mend(self, events: list[CardEvent], showed: list[Sighting], seen: list[Sighting]) -> int:
        """As far as the two have the same outline. Gives how many events needed no change."""
        agreed = 0
        for event, ours, theirs in zip(events, showed, seen, strict=False):
            if ours[:3] != theirs[:3] or [not each for each in ours.cards] != [
                not each for each in theirs.cards
            ]:
                break
            if event.type == "shuffle":
                fallen = reversed(event.cards)
                self.shuffles.append({self._names.get(card, card): turned for card, turned, _ in fallen})
            pairs = list(zip(filter(None, ours.cards), filter(None, theirs.cards), strict=True))
            for (card, turned), (wanted, is_turned) in pairs:
                self._trade(self._names.get(card, card), wanted)
                if turned != is_turned:
                    self._turn(wanted)
            self.guess.pin(card for _, (card, _) in pairs if not any(card in each for each in self.shuffles))
            agreed += not self.has_changed
        return agreed

    def _trade(self, card: int, wanted: int) -> None:
        if card == wanted:
            return
        self.has_changed, pair = True, {card: wanted, wanted: card}
        self._names = {
            old: pair.get(new, new) for old, new in ({card: card, wanted: wanted} | self._names).items()
        }
        mixing = [
            number for number, fallen in enumerate(self.shuffles) if card in fallen and wanted in fallen
        ]
        since = mixing[-1] if mixing else 0
        self.shuffles[since:] = [
            {pair.get(each, each): turned for each, turned in fallen.items()}
            for fallen in self.shuffles[since:]
        ]
        if mixing:
            return
        state, where = self.guess.state, self.guess.layout.where
        if (zone := state[where + card]) == state[where + wanted] and zone in self._hands:
            state[zone] = [pair.get(each, each) for each in state[zone]]  # the order of a hand is not known
        else:
            self.guess.trade(card, wanted)

    def _turn(self, card: int) -> None:
        self.has_changed = True
        if fallen := next((fallen for fallen in reversed(self.shuffles) if card in fallen), None):
            fallen[card] = not fallen[card]
        else:
            self.guess.state[self.guess.layout.reversed + card] ^= True
