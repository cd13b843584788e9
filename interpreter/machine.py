"""Runs a program from decision to decision, in the state's own terms."""

from collections.abc import Callable, Sequence
from typing import Any

from ..dsl.base.diagnostics import Code, Diagnostic
from ..dsl.base.limits import MAX_LEGAL_ACTIONS
from ..dsl.base.numbers import Number
from .errors import Fault
from .fuel import FULL_TANK, refuel
from .layout import (
    ACTOR,
    DECISION,
    DRAWN,
    FIXED_ROLLS,
    FUEL,
    PLAYER,
    RESULT,
    SEED,
    STACK,
    STALLED,
    TRACE,
    State,
    winning_seats,
)
from .lowering.offers import too_many_actions
from .program import Choice, Program
from .reference.trace import Trace

Offers = list[tuple[Choice, Sequence[Any]]]
"""The actions that allow something now, each with its picks."""
Stack = tuple[tuple[tuple[int, bool], ...], ...]

RANDOM, UNIFORM = "random", "uniform"
"""The bots that make a `random_choice` and a `uniform_choice`."""


class Machine:
    """One game in progress. After a RulesetError it is spoilt."""

    __slots__ = ("burnt", "choices", "decisions", "legal", "offers", "prepare", "program", "state")

    def __init__(self, program: Program, state: State) -> None:
        self.program, self.state = program, state
        self.offers: Offers = []
        self.legal = self.decisions = 0
        self.choices = 0
        """The number of legal actions, summed over the decisions so far."""
        self.burnt = 0
        """The fuel that the rules have used so far."""
        self.prepare: Callable[[State], None] | None = None
        """What was done to the state before play."""

    @classmethod
    def start(
        cls,
        program: Program,
        seed: int,
        stack: Stack = (),
        prepare: Callable[[State], None] | None = None,
        rolls: tuple[Any, ...] = (),
    ) -> "Machine":
        layout = program.layout
        state = layout.copy(layout.initial)
        state[SEED], state[STACK], state[FIXED_ROLLS] = seed, stack, rolls
        if prepare:
            prepare(state)
        if program.is_traced:
            state[TRACE] = Trace(layout, state[layout.variable_slots])
        machine = cls(program, state)
        machine.prepare = prepare
        machine._advance(lambda state, pick: program.lowered.first_block, None)
        return machine

    def clone(self, program: Program | None = None) -> "Machine":
        """With the quiet program of the same rules, the clone keeps no events."""
        program = program or self.program
        copied = Machine(program, program.layout.copy(self.state))
        copied.state[TRACE] = self.state[TRACE].copy() if program.is_traced else None
        copied.offers, copied.legal, copied.prepare = self.offers, self.legal, self.prepare
        copied.decisions, copied.choices, copied.burnt = self.decisions, self.choices, self.burnt
        if program is not self.program:
            own = {choice.action: choice for choice in program.decisions[self.state[DECISION]].choices}
            copied.offers = [(own[choice.action], picks) for choice, picks in self.offers]
        return copied

    @property
    def actor(self) -> int | None:
        return self.state[ACTOR] if self.state[DECISION] else None

    @property
    def over(self) -> bool:
        return not self.state[DECISION]

    @property
    def scores(self) -> tuple[Number, ...]:
        return tuple(self.state[slot] for slot in self.program.layout.slots["score"].values())

    @property
    def winners(self) -> tuple[int, ...]:
        return winning_seats(self.state)

    @property
    def is_drawn(self) -> bool:
        """Whether it ended with no winner, and was not a solitaire that was lost."""
        draw = () if len(self.program.layout.seats) > 1 else DRAWN
        return bool(self.state[RESULT]) and self.state[RESULT][1] == draw

    def fired(self) -> dict[tuple[str, str], int]:
        """How often each ("action", name) was taken and each ("rule", name) carried out."""
        return {what: self.state[slot] for what, slot in self.program.layout.counters.items()}

    def take(self, choice: Choice, pick: Any) -> None:
        """Takes one of `offers`, and runs on to the next decision."""
        self.decisions += 1
        self.choices += self.legal
        self._advance(choice.take, pick)

    def stand(self) -> None:
        """Lists the offers of a state that was made elsewhere."""
        self._advance(lambda state, pick: -state[DECISION], None)

    def _advance(self, take: Callable[[State, Any], int], pick: Any) -> None:
        program, state, blocks = self.program, self.state, self.program.blocks
        self.offers, burnt = [], self.burnt
        refuel(state)
        try:
            counter = take(state, pick)
            while counter > 0:
                counter = blocks[counter](state)
            state[DECISION] = -counter
            self.burnt += FULL_TANK - state[FUEL]
            if program.loud:
                state[TRACE].rest(state)
            if counter:
                self._list_offers()
        except Fault as fault:
            self.burnt += FULL_TANK - max(state[FUEL], 0)
            raise program.failure(fault, program.decisions[state[DECISION]].span) from None
        finally:
            if program.watcher:
                program.watcher(self, self.burnt - burnt)
        if program.loud:
            state[TRACE].events.pack_if_due(self.burnt - burnt + state[TRACE].burnt)
            if program.ruleset.invariants:
                self._test_invariants()

    def _list_offers(self) -> None:
        program, state = self.program, self.state
        span, _, choices = program.decisions[state[DECISION]]
        actor, player, offers, legal = state[ACTOR], state[PLAYER], Offers(), 0
        state[FUEL] = FULL_TANK
        for choice in choices:
            if picks := choice.offer(state, actor, player):
                offers.append((choice, tuple(picks)))
                legal += len(picks)
        if not legal:
            message, hint = f"seat {actor} has no legal action here", 'offer another action, or add "if able"'
            raise program.error(Diagnostic("error", Code.NO_LEGAL_ACTION, span, message, hint))
        if legal > MAX_LEGAL_ACTIONS:
            raise Fault(too_many_actions(program.ruleset), Code.LIMIT)
        self.offers, self.legal = offers, legal
        self.burnt += FULL_TANK - state[FUEL]

    def _test_invariants(self) -> None:
        program = self.program
        refuel(self.state)
        for name, span, holds in program.invariants:
            try:
                if not holds(self.state):
                    raise Fault(f'the invariant "{name}" does not hold', Code.BROKEN_INVARIANT)
            except Fault as fault:
                raise program.failure(fault, span) from None

    def bot_offers(self) -> Offers:
        """The offers without the last resorts; or only those last resorts whose time has come."""
        offers, stalled = self.offers, self.state[STALLED]
        if len(offers) == 1:
            return offers
        ordinary = [offer for offer in offers if not offer[0].action.last_resort]
        if len(ordinary) == len(offers):
            return offers
        due = [offer for offer in offers if stalled >= (offer[0].action.patience or stalled + 1)]
        return due or ordinary or offers

    def random_choice(self, number: float, offers: Offers | None = None) -> tuple[Choice, Any]:
        """An action uniformly, and then one of its picks uniformly, both by one number from 0 up to 1."""
        offers = offers or self.bot_offers()
        drawn = number * len(offers)
        choice, picks = offers[int(drawn)]
        return choice, picks[int(drawn % 1 * len(picks))]

    def uniform_choice(self, number: float) -> tuple[Choice, Any]:
        """Any legal action with the same chance, even a last resort."""
        left = int(number * self.legal)
        for choice, picks in self.offers:
            if left < len(picks):
                return choice, picks[left]
            left -= len(picks)
        raise ValueError("the game is over")

    def play_randomly(self, random: Callable[[], float], limit: int) -> None:
        """To the end, or for `limit` more decisions."""
        for _ in range(limit):
            if not self.offers:
                break
            self.take(*self.random_choice(random()))
