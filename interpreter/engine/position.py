"""What can be asked of a game in progress."""

from collections.abc import Iterator
from typing import Any

from ...dsl.base.wording import joined
from ...dsl.model import ruleset as model
from ...dsl.model import typed
from ..actions import Action
from ..errors import IllegalAction
from ..explain.refusals import narrowing, refusal
from ..game import Game
from ..layout import DECISION, PLAYER, SEED, TRACE, sees
from ..probe import Picks, as_tuple
from ..view.events import Event, Shown
from .autoplay import Outcome, outcome
from .seen import Seen

ONLOOKER = 0
"""A viewer who is told only what every seat is. A viewer of None is told everything."""


class Position:
    """It follows the game, and never changes it. A question raises RulesetError if a rule fails."""

    def __init__(self, game: Game) -> None:
        self._game, self._machine, self._program = game, game.machine, game.machine.program

    @property
    def seed(self) -> int:
        return int(self._machine.state[SEED])

    @property
    def decisions(self) -> int:
        return self._machine.decisions

    @property
    def player(self) -> int:
        """The seat that the actor is choosing for."""
        return int(self._machine.state[PLAYER])

    def asked(self) -> list[model.Action]:
        """The actions that this decision names, whether or not they are legal."""
        return [choice.action for choice in self._program.decisions[self._machine.state[DECISION]].choices]

    def offered(self) -> list[model.Action]:
        """Those that allow something."""
        return [choice.action for choice, _ in self._machine.offers]

    @property
    def can_only_pass(self) -> bool:
        """Whether the actor is asked only so that the others cannot tell that it has nothing to play."""
        return self.offered() == [self._program.ruleset.passing]

    def considered(self) -> list[model.Action]:
        """Those that a bot would consider: no last resort, until its time has come."""
        return [choice.action for choice, _ in self._machine.bot_offers()]

    def moves(self) -> Iterator[tuple[Action, model.Action, Picks]]:
        """Each legal action, with its declaration and its picks. The first alike copies stand for any."""
        likeness = self._program.values.likeness
        for action, (choice, pick) in self._game.moves().items():
            picks = as_tuple(choice.action, pick)
            if self._program.ruleset.likenesses:
                picks = tuple(map(likeness, picks, (each.local.type for each in choice.action.picks)))
            yield action, choice.action, picks

    def real_picks(self, action: Action) -> Picks:
        """Those of a legal action, with the very copies that it would take."""
        choice, pick = self._game.moves()[action]
        return as_tuple(choice.action, pick)

    def refusal(self, action: model.Action, given: dict[str, Any]) -> IllegalAction:
        """Why no legal action has these picks, by name."""
        return refusal(self._machine, action, given)

    def narrowing(self, action: model.Action) -> dict[str, str]:
        """The rules that keep the actor from some choices for the first pick, each with its sentence."""
        return narrowing(self._machine, action)

    def fired(self) -> dict[tuple[str, str], int]:
        """How often each of the board's `counters` has been used."""
        return self._machine.fired()

    def outcome(self) -> Outcome:
        return outcome(self._machine)

    def evaluate(self, expression: typed.Expression) -> Any:
        return self._program.evaluate(expression, self._machine.clone().state)

    def seen_by(self, seat: int | None) -> Seen:
        """With no seat, the open view."""
        return Seen(self._machine, seat)

    @property
    def event_count(self) -> int:
        """Of all events, whoever saw them."""
        return len(self._machine.state[TRACE].events)

    def bookmark(self) -> tuple[int, object] | None:
        count = self.event_count
        return (count, self._event(count - 1)) if count else None

    def follows(self, bookmark: tuple[int, object]) -> bool:
        """True only if this game, or the one that it is a clone of, went on from there."""
        return self._event(bookmark[0] - 1) is bookmark[1]

    def _event(self, number: int) -> object:
        return next(self._machine.state[TRACE].events.since(number), None)

    def events(self, viewer: int | None, since: int = 0) -> list[Shown]:
        """What the viewer was told, since `event_count` was `since`."""
        told = (self._told(event, viewer) for event in self._machine.state[TRACE].events.since(since))
        return [shown for shown in told if shown]

    def _told(self, event: Event, viewer: int | None) -> Shown | None:
        values, seats = self._program.values, self._program.layout.seats
        is_public = event.audience == self._program.layout.everyone
        if viewer == ONLOOKER and is_public:
            first, *others = (event.shown(values, seat) for seat in seats)
            return first if all(first == other for other in others) else event.shown(values, ONLOOKER)
        if not sees(viewer, event.audience):
            return None
        shown = event.shown(values, viewer)
        # Whoever hears everything needs to know to whom an aside was made.
        if viewer is None and shown["type"] == "say" and not is_public:
            hearers = [f"Seat {seat}" for seat in seats if sees(seat, event.audience)]
            shown["text"] = f"To {joined(hearers) or 'nobody'}: {shown['text']}"
        return shown
