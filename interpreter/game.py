"""A game in progress, in the names of its ruleset."""

from itertools import compress, count, islice, repeat
from operator import is_
from typing import TYPE_CHECKING, Any, SupportsIndex

from ..dsl.base.diagnostics import RulesetError
from ..dsl.base.numbers import Number
from ..dsl.base.wording import joined
from ..dsl.model import ruleset as model
from .actions import Action, read_action
from .errors import IllegalAction, SetupError
from .explain.refusals import refusal
from .layout import RESULT, TRACE, sees
from .machine import Machine
from .program import Choice
from .view.masks import view
from .view.values import action_text

if TYPE_CHECKING:
    from .rules import Rules

_MOST_SUGGESTED = 6


class Game:
    """Made by `Rules.start`."""

    def __init__(
        self, rules: "Rules", machine: Machine, history: tuple[Action, ...] | list[Action] = ()
    ) -> None:
        self.rules = rules
        self.machine = machine
        self.history = list(history)
        self.taken: list[tuple[Choice, Any]] = []
        """The history, as the machine took it."""
        self._legal: list[Action] | None = None
        self._moves: dict[Action, tuple[Choice, Any]] | None = None
        self._spoilt: RulesetError | SetupError | None = None

    @property
    def actor(self) -> int | None:
        return self.machine.actor

    @property
    def over(self) -> bool:
        return self.machine.over

    @property
    def scores(self) -> tuple[Number, ...]:
        return self.machine.scores

    @property
    def winners(self) -> tuple[int, ...]:
        return self.machine.winners

    @property
    def drawn(self) -> bool:
        return self.machine.is_drawn

    @property
    def reason(self) -> str | None:
        if not self.machine.state[RESULT]:
            return None
        events = self.machine.state[TRACE].events
        (end,) = events.since(len(events) - 1)
        # Seat 0 is no seat, and so is told only what everybody is.
        texts = [
            end.shown(self.machine.program.values, seat)["text"] for seat in self.machine.program.layout.seats
        ]
        return str(texts[0] if len(set(texts)) == 1 else end.shown(self.machine.program.values, 0)["text"])

    def _listed(self) -> list[Action]:
        if self._spoilt:
            raise self._spoilt
        if self._legal is None:
            self._legal = []
            for choice, picks in self.machine.offers:
                self._legal += self.rules.actions(choice.action, picks)
        return self._legal

    def moves(self) -> dict[Action, tuple[Choice, Any]]:
        """Each legal action, with what the machine takes for it."""
        if self._moves is None or self._spoilt:
            taken = ((choice, pick) for choice, picks in self.machine.offers for pick in picks)
            self._moves = dict(zip(self._listed(), taken, strict=True))
        return self._moves

    def _move(self, action: Action) -> tuple[Choice, Any] | None:
        """One that `legal` gave is found by its identity, which saves hashing them all."""
        listed = self._listed()
        place = next(compress(count(), map(is_, listed, repeat(action))), None)
        if place is None:
            return self.moves().get(action)
        for choice, picks in self.machine.offers:
            if place < len(picks):
                return choice, picks[place]
            place -= len(picks)
        return None

    def legal(self) -> list[Action]:
        return self._listed()[:]

    def resolve(self, action: Action | str) -> Action:
        """The legal action that is meant. Raises IllegalAction otherwise. Nothing is done."""
        if isinstance(action, Action) and self._move(action):
            return action
        if not isinstance(action, Action | str):
            raise IllegalAction(
                f"An action is one of legal() or its text, not {type(action).__name__}.", kind="invalid"
            )
        if self.over:
            raise IllegalAction("The game is over.")
        text = str(action)
        try:
            read: Action | IllegalAction = self._match(*read_action(self.machine.program.values, text))
        except IllegalAction as refused:
            read = refused
        if isinstance(action, Action):
            raise read if isinstance(read, IllegalAction) else IllegalAction(f'You cannot "{text}" now.')
        if not isinstance(read, Action) or str(read) != text:
            # Reading is loose, and a word may mislead it. An action's very text always means that action.
            exact = (a for a in self.moves() if text in (str(a), action_text(a.name, a.args.items())))
            read = next(exact, read)
        if isinstance(read, IllegalAction):
            raise read
        return read

    def _match(self, declared: model.Action, given: dict[str, Any]) -> Action:
        public = self.machine.program.values.public
        wanted = {
            p.local.name: public(given[p.local.name], p.local.type)
            for p in declared.picks
            if p.local.name in given
        }
        fitting = [
            action
            for action, (choice, _) in self.moves().items()
            if choice.action is declared and wanted.items() <= action.args.items()
        ]
        if not fitting:
            raise refusal(self.machine, declared, given)
        if len(fitting) > 1:
            some = [f'"{action}"' for action in fitting[:_MOST_SUGGESTED]] + ["others"] * (
                len(fitting) > _MOST_SUGGESTED
            )
            raise IllegalAction(f"That could be {joined(some, 'or')}.", kind="ambiguous")
        return fitting[0]

    def apply(self, action: Action | str) -> None:
        chosen = self.resolve(action)
        choice, pick = self._move(chosen) or self.moves()[chosen]
        self._legal = self._moves = None
        self.history.append(chosen)
        self.taken.append((choice, pick))
        try:
            self.machine.take(choice, pick)
        except (RulesetError, SetupError) as error:
            self._spoilt = error
            raise

    def _seat(self, seat: int | None) -> int | None:
        is_whole = isinstance(seat, SupportsIndex) and not isinstance(seat, bool)
        if seat is not None and not (is_whole and seat in self.machine.program.layout.seats):
            raise ValueError(f"there is no seat {seat!r}: they go from 1 to {self.rules.players}")
        return seat

    def view(self, seat: int | None = None) -> dict[str, dict[str, Any]]:
        return view(self.machine.program.values, self.machine.state, self._seat(seat))

    def events(self, seat: int | None = None, since: int = 0) -> list[dict[str, Any]]:
        self._seat(seat)
        log = self.machine.state[TRACE].events
        if since < 0:
            since = max(since + sum(sees(seat, event.audience) for event in log.since(0)), 0)
        known = (event for event in log.since(0) if sees(seat, event.audience))
        return [event.shown(self.machine.program.values, seat) for event in islice(known, since, None)]

    def clone(self) -> "Game":
        copied = Game(self.rules, self.machine.clone(), self.history)
        copied.taken, copied._legal, copied._spoilt = self.taken[:], self._legal, self._spoilt
        return copied
