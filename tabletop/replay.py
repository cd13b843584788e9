"""A saved game, told again decision by decision."""

from collections.abc import Iterator

from ..interpreter.engine import ONLOOKER
from .match import Match
from .replies import Display, Line
from .telling.narration import narrate
from .telling.notes import note_line
from .telling.table import display, introduction, result


class Replay:
    """As its one person saw it, or all its people together. A game of bots is told openly."""

    def __init__(self, match: Match, is_open: bool = False) -> None:
        self._match, humans = match, match.humans
        self._viewer = None if is_open or not humans else humans[0] if len(humans) == 1 else ONLOOKER

    def steps(self) -> Iterator[list[Line]]:
        """The beginning, and then each decision. Raises IllegalAction at one that is refused."""
        match = self._match
        yield [*introduction(match), *narrate(match.game, self._viewer), *self._notes()]
        told = match.position.event_count
        for _ in match.replay():
            yield [*narrate(match.game, self._viewer, told), *self._notes()]
            told = match.position.event_count

    def _notes(self) -> Iterator[Line]:
        return map(note_line, self._match.notes_reached())

    def display(self) -> Display:
        return display(self._match.game, self._viewer)

    def ending(self) -> list[Line | Display]:
        if actor := self._match.game.actor:
            return [self.display(), Line(f"The game is unfinished: Seat {actor} is to decide.")]
        return [self.display(), *result(self._match)]
