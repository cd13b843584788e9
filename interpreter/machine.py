"""Runs a program from decision to decision, in the state's own terms. Bots and simulation use it directly."""

from collections.abc import Callable, Sequence
from typing import Any

from ..dsl.base.diagnostics import Code, Diagnostic
from ..dsl.base.limits import MAX_LEGAL_ACTIONS
from ..dsl.base.numbers import Number
from .choosing import draw, willing
from .compiler.module import RULE_FAILURES
from .errors import GameOver, LeaveStep
from .layout import ACTOR, DECISION, FUEL, PLAYER, RESULT, SEED, STACK, STALLED, TRACE, UNDER_WAY, State
from .primitives import FULL_TANK
from .program import Choice, Program
from .trace import Trace

Offers = list[tuple[Choice, Sequence[Any]]]
"""The actions that allow something now, each with its picks."""
Stack = tuple[tuple[tuple[int, bool], ...], ...]


class Machine:
    """One game in progress. After a RulesetError it is spoilt."""

    __slots__ = ("choices", "decisions", "offers", "program", "state")

    def __init__(
        self, program: Program, state: State, offers: Offers, decisions: int = 0, choices: int = 0
    ) -> None:
        self.program, self.state, self.offers = program, state, offers
        self.decisions = decisions
        self.choices = choices
        """The number of legal actions, summed over the decisions so far."""

    @classmethod
    def start(
        cls, program: Program, seed: int, stack: Stack = (), prepare: Callable[[State], None] | None = None
    ) -> "Machine":
        layout = program.layout
        state = layout.copy(layout.initial)
        state[SEED], state[STACK], state[FUEL] = seed, stack, FULL_TANK
        if prepare:
            prepare(state)
        if program.traced:
            state[TRACE] = Trace(layout, state[layout.variable_slots])
        machine = cls(program, state, [])
        machine._advance(machine._begin, None)
        return machine

    def _begin(self, state: State, pick: None) -> int:
        self.program.settle(state)
        return self.program.first_block

    def clone(self, program: Program | None = None) -> "Machine":
        """With the fast build of the same rules as `program`, the clone keeps no events."""
        program = program or self.program
        state = program.layout.copy(self.state)
        state[TRACE] = state[TRACE].copy() if program.traced else None
        offers = self.offers
        if program is not self.program:
            by_name = {choice.action.name: choice for choice in program.decisions[state[DECISION]].choices}
            offers = [(by_name[choice.action.name], picks) for choice, picks in offers]
        return Machine(program, state, offers, self.decisions, self.choices)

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
        winners: tuple[int, ...] = self.state[RESULT][1] if self.state[RESULT] else ()
        return winners

    def fired(self) -> dict[tuple[str, str], int]:
        """How often each ("action", name) was taken and each ("rule", name) carried out."""
        return {what: self.state[slot] for what, slot in self.program.layout.counters.items()}

    def take(self, choice: Choice, pick: Any) -> None:
        """Takes one of `offers`, and runs on to the next decision."""
        self.decisions += 1
        self.choices += sum(len(picks) for _, picks in self.offers)
        self._advance(choice.take, pick)

    def _advance(self, take: Callable[[State, Any], int], pick: Any) -> None:
        state, blocks = self.state, self.program.blocks
        self.offers = []
        try:
            counter = take(state, pick)
            while counter > 0:
                counter = blocks[counter](state)
        except (GameOver, LeaveStep, *RULE_FAILURES) as signal:
            counter = self._after(signal)
        self._rest(-counter)

    def _after(self, signal: Exception) -> int:
        """Goes on from an exception as far as the next decision."""
        program, state = self.program, self.state
        while not isinstance(signal, GameOver):
            names = [name for name, _ in state[UNDER_WAY]]
            if not (isinstance(signal, LeaveStep) and signal.step in names):
                raise program.failure(signal, program.decisions[state[DECISION]].span) from None
            state[UNDER_WAY] = state[UNDER_WAY][: names.index(signal.step) + 1]
            counter: int = state[UNDER_WAY][-1][1]
            if state[TRACE]:
                state[TRACE].done()
            try:
                while counter > 0:
                    counter = program.blocks[counter](state)
                return counter
            except (GameOver, LeaveStep, *RULE_FAILURES) as another:
                signal = another
        return 0

    def _rest(self, decision: int) -> None:
        program, state = self.program, self.state
        state[DECISION] = decision
        if program.traced:
            state[TRACE].rest(state)
        self.offers = [(choice, tuple(picks)) for choice, picks in self._offers(decision)] if decision else []
        if program.traced:
            state[FUEL] = FULL_TANK
            for name, invariant in program.ruleset.invariants.items():
                if not program.evaluate(invariant, state, refuel=False):
                    message = f'the invariant "{name}" does not hold'
                    raise program.error(Diagnostic("error", Code.BROKEN_INVARIANT, invariant.span, message))

    def _offers(self, decision: int) -> Offers:
        program, state = self.program, self.state
        span, choices = program.decisions[decision]
        actor, player = state[ACTOR], state[PLAYER]
        state[FUEL] = FULL_TANK
        offers: Offers = []
        count = 0
        try:
            for choice in choices:
                if picks := choice.offer(state, actor, player):
                    offers.append((choice, picks))
                    count += len(picks)
        except RULE_FAILURES as error:
            raise program.failure(error, span) from None
        if not count:
            hint = 'offer another action, or add "if able"'
            raise program.error(
                Diagnostic(
                    "error", Code.NO_LEGAL_ACTION, span, f"seat {actor} has no legal action here", hint
                )
            )
        if count > MAX_LEGAL_ACTIONS:
            message = f"this allows more than {MAX_LEGAL_ACTIONS:,} actions at once"
            raise program.error(Diagnostic("error", Code.LIMIT, span, message))
        return offers

    def bot_offers(self, offers: Offers | None = None) -> Offers:
        """The offers without the last resorts; or only a last resort, if its time has come."""
        offers = offers or self.offers
        return [
            offers[place] for place in willing([choice.action for choice, _ in offers], self.state[STALLED])
        ]

    def random_choice(self, random: Callable[[], float], offers: Offers | None = None) -> tuple[Choice, Any]:
        """An action's name uniformly, and then one of its picks uniformly.

        It draws exactly one number, so that decision n of a game always gets the n-th of a stream.
        """
        return draw(self.bot_offers(offers), random())

    def play_randomly(self, random: Callable[[], float], limit: int) -> None:
        """Just what `take(*random_choice(random))` would do, up to `limit` times, but faster."""
        if self.program.traced:
            for _ in range(limit):
                if self.offers:
                    self.take(*self.random_choice(random))
            return
        state, blocks = self.state, self.program.blocks
        only_choices = self.program.only_choices
        decision = state[DECISION]
        made, choices, tank = 0, 0, FULL_TANK
        # FUEL, ACTOR and PLAYER are written as 0, 3 and 4, because this loop is the simulator's floor.
        while decision and made < limit:
            made += 1
            try:
                offer, take = only_choices[decision]
                state[0] = tank
                if offer and (picks := offer(state, state[3], state[4])):
                    count = len(picks)
                    choices += count
                    counter = take(state, picks[int(random() * count)])
                else:
                    offers = self._offers(decision)
                    for _, picks in offers:
                        choices += len(picks)
                    choice, pick = self.random_choice(random, offers)
                    counter = choice.take(state, pick)
                while counter > 0:
                    counter = blocks[counter](state)
            except (GameOver, LeaveStep, *RULE_FAILURES) as signal:
                counter = self._after(signal)
            decision = -counter
        self.decisions += made
        self.choices += choices
        self._rest(decision)
