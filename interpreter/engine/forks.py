"""A decision in a game of bots: what else could have been done, and where each move leads."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from ...dsl.base.diagnostics import RulesetError
from ...dsl.base.numbers import Number
from ...dsl.model import ruleset as model
from ...dsl.model.types import Kind
from ..chance import quick_fractions
from ..errors import Unsuited
from ..fuel import FULL_TANK
from ..layout import ACTOR, FUEL, SEED, winning_seats
from ..machine import Machine
from ..probe import as_tuple
from ..program import Choice
from ..rules import Rules
from .autoplay import Watch, simple_pick
from .direction import estimate_misleads, scores_mislead
from .effort import Effort


class Move(NamedTuple):
    """Moves that differ only in which copies of a card they take are one."""

    action: str
    cards: tuple[int, ...]
    """The kinds of card in its first pick that holds any, each as its first copy."""
    pick: Any


class Sequel(NamedTuple):
    """How a game went on."""

    winners: tuple[int, ...]
    is_over: bool


class Fork:
    """Good only while it is being shown, unless it is `kept`. It counts the effort of what it does."""

    def __init__(self, rules: Rules, effort: Effort, machine: Machine, choice: Choice, pick: Any) -> None:
        self._rules, self._effort = rules, effort
        self._machine, self._choice, self._pick = machine, choice, pick
        self.actor: int = machine.state[ACTOR]
        self.burnt = machine.burnt
        """The fuel that the game has used so far."""

    def kept(self) -> "Fork":
        return Fork(
            self._rules, self._effort, self._machine.clone(self._rules.quiet), self._choice, self._pick
        )

    @cached_property
    def moves(self) -> list[Move]:
        """Those that a bot would consider: no last resort, until its time has come."""
        distinct: dict[object, Move] = {}
        self._effort.count_moves(self._machine.legal)
        for choice, picks in self._machine.bot_offers():
            for pick in picks:
                likeness, move = self._read(choice.action, pick)
                distinct.setdefault(likeness, move)
        return list(distinct.values())

    @property
    def taken(self) -> Move:
        return self._read(self._choice.action, self._pick)[1]

    def _read(self, action: model.Action, pick: Any) -> tuple[object, Move]:
        values, cards, held = list(as_tuple(action, pick)), self._rules.ruleset.cards, []
        for place, (binder, value) in enumerate(zip(action.picks, values, strict=True)):
            type = binder.local.type
            if value is not None and (type.is_cards or type.kind is Kind.CARD):
                picked = [card for card in (value if type.is_cards else [value]) if card is not None]
                firsts = (
                    card if cards[card].first_copy is None else cards[card].first_copy for card in picked
                )
                values[place] = tuple(sorted(firsts))
                held.append(values[place])
        kinds = tuple(dict.fromkeys(next(filter(None, held), ())))
        return (action.name, *values), Move(action.name, kinds, pick)

    def scores(self) -> Sequence[Number] | None:
        """As they would be counted now, secrets and all, with the sign that makes higher better."""
        ruleset = self._rules.ruleset
        scores = self._each_seat(ruleset.score) if ruleset.score else self._machine.scores
        return _turned(scores, ruleset.lowest_wins or scores_mislead(self._rules))

    def estimates(self) -> Sequence[Number] | None:
        return _turned(self._each_seat(self._rules.ruleset.estimate), estimate_misleads(self._rules))

    def _each_seat(self, term: Any) -> list[Number] | None:
        """A term need not have a value in the middle of a game."""
        if not term:
            return None
        program, state, values = self._machine.program, self._machine.state[:], []
        try:
            for seat in program.layout.seats:
                values.append(program.evaluate(term, state, seat) or 0)
                self._effort.count_fuel(FULL_TANK - state[FUEL])
        except RulesetError:
            return None
        return values

    def play_on(
        self, tries: Sequence[tuple[Move, int]], kinds: Sequence[str], limit: int
    ) -> Iterator[Sequel | None]:
        """Each move with its luck, from 0 up to 2**53, and then simple bots. None where a rule fails."""
        self._effort.count_states(self._machine.state)
        self._effort.count_moves(len(tries))
        for (move, luck), sequel in zip(tries, self._natively(tries, kinds, limit), strict=True):
            yield sequel or self._in_the_reference(move, luck, kinds, limit)

    def _natively(
        self, tries: Sequence[tuple[Move, int]], kinds: Sequence[str], limit: int
    ) -> list[Sequel | None]:
        from ..native.games import numbered  # the first prompt does not wait for these
        from ..native.image import Unrepresentable
        from ..native.positions import Try, play_on

        native, ruleset, seats = self._rules.native, self._rules.ruleset, self._machine.program.layout.seats
        if not isinstance(native, Unsuited):
            places = {name: place for place, name in enumerate(ruleset.actions)}
            given = [Try(places[move.action], move.pick, luck) for move, luck in tries]
            with suppress(Unrepresentable):
                ends = list(play_on(native, self._machine.state, given, numbered(ruleset, kinds), limit))
                self._effort.work += sum(end.work for end in ends if end)
                return [
                    end and Sequel(tuple(s for s in seats if end.winners >> s & 1), end.is_over)
                    for end in ends
                ]
        return [None] * len(tries)

    def _in_the_reference(self, move: Move, luck: int, kinds: Sequence[str], limit: int) -> Sequel | None:
        machine, numbers = self._machine.clone(self._rules.quiet), quick_fractions(luck)
        machine.state[SEED], machine.decisions, machine.burnt = luck, 0, 0
        try:
            machine.take(next(c for c, _ in machine.offers if c.action.name == move.action), move.pick)
            while (actor := machine.actor) and machine.decisions < limit:
                machine.take(*simple_pick(machine, kinds[actor - 1], next(numbers)))
        except RulesetError:
            return None
        finally:
            self._effort.count_fuel(machine.burnt)
            self._effort.count_moves(machine.decisions)
        return Sequel(winning_seats(machine.state), machine.over)


def _turned(values: Sequence[Number] | None, is_less_better: bool) -> Sequence[Number] | None:
    return [-value for value in values] if values and is_less_better else values


def showing_forks(rules: Rules, effort: Effort, see: Callable[[Fork], None]) -> Watch:
    return lambda machine, choice, pick: see(Fork(rules, effort, machine, choice, pick))
