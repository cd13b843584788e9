"""A match at one screen: who may look at it, what each has been told, and what is being asked."""

from collections.abc import Iterator
from functools import cached_property
from itertools import groupby

from ..interpreter import Action, IllegalAction
from ..interpreter.engine import ONLOOKER, Position, joined
from ..playtest.bots.seats import Seats
from .authoring import Loader
from .match import Match
from .moves.drafts import Draft
from .moves.menus import Menu
from .moves.vocabulary import Vocabulary
from .replies import Display, Line, Part, Signal
from .telling.narration import narrate
from .telling.table import display

_MOST_SUGGESTED = 6


class Session:
    """What the host and its commands work on."""

    menu: Menu

    def __init__(self, match: Match, is_open: bool, load: Loader) -> None:
        self.is_open, self.load = is_open, load
        self.is_shared = len(match.humans) > 1 and not is_open
        last = (seat for seat, _ in reversed(match.decisions) if seat in match.humans)
        self.seat = next(last, match.humans[0] if match.humans else None)
        """The person who has, or last had, the keyboard."""
        self.is_showing = not self.is_shared
        """Whether the screen may hold that person's secrets."""
        self.is_stale = True
        """Whether the table and the menu have yet to be shown."""
        self.is_left = False
        self.forced_moves_left = 0
        """How many more "go" may make for that person."""
        self._has_cautioned = False
        self.take_up(match)
        # Each person is told again only what has happened since their own last decision.
        self._told = {
            None if is_open else seat: Position(match.before(decision)).event_count
            for seat in match.humans
            if (decision := match.last_decision(seat)) is not None
        }

    def take_up(self, match: Match) -> None:
        self.match, self.vocabulary = match, Vocabulary(match.game.rules)
        vars(self).pop("bots", None)

    @cached_property
    def bots(self) -> Seats:
        return Seats(self.match.game.rules, self.match.seats, self.match.record.seed)

    def bots_caution(self) -> Iterator[Line]:
        """Told only once."""
        if not self._has_cautioned and (caution := self.bots.caution):
            self._has_cautioned = True
            yield Line(caution)

    @property
    def viewer(self) -> int | None:
        if self.is_open or not self.match.humans:
            return None
        return self.seat if self.is_showing else ONLOOKER

    def changed(self) -> Signal:
        self.is_stale = True
        return Signal.CHANGED

    def rewound(self) -> Signal:
        """After the game has been set back, nobody is told again what they have heard."""
        now = self.match.position.event_count
        self._told = {viewer: min(told, now) for viewer, told in self._told.items()} | {self.viewer: now}
        return self.changed()

    def cover(self) -> Iterator[Part]:
        if self.is_shared and self.is_showing:
            self.is_showing = False
            yield Signal.WIPE

    def news(self) -> list[Line]:
        """What the viewer has not been told yet. Onlookers are told what any of them has missed."""
        viewer = self.viewer
        hearers = self.match.humans if viewer == ONLOOKER else [viewer]
        lines = list(narrate(self.match.game, viewer, min(self._told.get(each, 0) for each in hearers)))
        self._told[viewer] = self.match.position.event_count
        return lines

    def display(self) -> Display:
        return display(self.match.game, self.viewer, with_secrets=self.is_open)

    def ask(self, draft: Draft | None = None) -> Menu:
        """With no draft, for a whole move."""
        self.menu = Menu(self.match.game, draft or Draft.of(self.match.game), self.vocabulary)
        return self.menu

    def forced_move(self) -> Action | None:
        """What is played for a person who has no choice: after "go", or where they can only pass.

        At a shared screen they are asked to pass all the same, or the others would see that they were not.
        """
        game = self.match.game
        if not self.is_shared and self.match.position.can_only_pass:
            return game.legal()[0]
        return Draft.of(game).action if self.forced_moves_left and game.actor == self.seat else None

    def refuse(self, error: IllegalAction) -> Iterator[Line]:
        """Gives the reason, and what may be done instead unless the reason has said it all."""
        yield Line(error.reason, "refusal")
        if error.kind != "illegal":
            return
        moves = Draft.of(self.match.game).distinct
        if error.listed.issuperset((move.declared.name, move.picks) for move in moves):
            return
        if len(moves) <= _MOST_SUGGESTED:
            yield Line(f"You may {joined([self.menu.typed(move) for move in moves], 'or')}.")
            return
        firsts = (next(some) for _, some in groupby(moves, lambda move: move.declared))
        examples = joined([self.menu.typed(move) for move in firsts], "or")
        yield Line(f'You may, for instance, {examples}. "moves" has all the choices.')
