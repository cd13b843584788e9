"""One game with its record, so that it can be saved, taken back and played again."""

from collections.abc import Iterator
from dataclasses import replace

from ..dsl.base.characters import harmless
from ..dsl.base.diagnostics import shortened
from ..interpreter import Action, Game, IllegalAction
from ..interpreter.engine import Note, Position, Record
from ..playtest.bots.seats import HUMAN


class Match:
    """Starts at the beginning of `record`. After a rule has failed, `record` still stops short of it."""

    def __init__(self, record: Record, game: Game) -> None:
        self._record, self.game, self._beginning = record, game, game.clone()
        self.seats = record.seats
        self.humans = [seat for seat, kind in enumerate(record.seats, 1) if kind == HUMAN]
        self.decisions: list[tuple[int | None, str]] = []
        """Who decided, and what."""
        self._formalities: set[int] = set()
        """The numbers of the decisions at which a seat could only pass."""
        self._undone: list[list[str]] = []
        self._notes = record.notes

    @property
    def record(self) -> Record:
        return replace(self._record, actions=tuple(text for _, text in self.decisions), notes=self.notes)

    @property
    def notes(self) -> tuple[Note, ...]:
        """None is ever lost: one that lies beyond where the game now stands comes back to here."""
        now = len(self.decisions) + 1
        return tuple(
            note._replace(decision=now, is_taken_back=True) if note.decision > now else note
            for note in self._notes
        )

    def notes_reached(self) -> list[Note]:
        """During `replay`, those made at the decision that is now to come."""
        now = len(self.decisions) + 1
        is_last = now > len(self._record.actions)
        return [note for note in (self.notes if is_last else self._notes) if note.decision == now]

    def note(self, seat: int, text: str) -> None:
        self._notes += (Note(len(self.decisions) + 1, seat, harmless(" ".join(text.split()))),)

    @property
    def position(self) -> Position:
        return Position(self.game)

    @property
    def is_spoilt(self) -> bool:
        """Whether the game was left in the middle of an action."""
        return len(self.game.history) > len(self._beginning.history) + len(self.decisions)

    def play(self, action: Action | str) -> None:
        notes = self.notes
        self._apply(action)
        self._notes = notes
        self._undone.clear()

    def _apply(self, written: Action | str) -> None:
        actor, action = self.game.actor, self.game.resolve(written)
        mark = self._formalities.add if self.position.can_only_pass else self._formalities.discard
        mark(len(self.decisions))
        self.game.apply(action)
        self.decisions.append((actor, str(action)))

    def replay(self) -> Iterator[None]:
        """Takes the record's actions one by one. An IllegalAction says which of them is refused."""
        for number, text in enumerate(self._record.actions, 1):
            try:
                self._apply(text)
            except IllegalAction as error:
                raise IllegalAction(f'decision {number}, "{shortened(text)}", is refused: {error}') from None
            yield

    def catch_up(self) -> None:
        """`replay`, with nobody watching."""
        for _ in self.replay():
            pass

    def before(self, decisions: int) -> Game:
        """The game as it was after so many decisions."""
        game = self._beginning.clone()
        for _, text in self.decisions[:decisions]:
            game.apply(text)
        return game

    def last_decision(self, seat: int | None) -> int | None:
        real = (n for n in reversed(range(len(self.decisions))) if n not in self._formalities)
        return next((n for n in real if self.decisions[n][0] == seat), None)

    def undo(self, seat: int | None) -> str | None:
        """Goes back to the seat's last decision, and gives what it was."""
        kept = self.last_decision(seat)
        if kept is None:
            return None
        self.game = self.before(kept)
        self._undone.append([text for _, text in self.decisions[kept:]])
        del self.decisions[kept:]
        return self._undone[-1][0]

    def redo(self) -> bool:
        if not self._undone:
            return False
        for text in self._undone.pop():
            self._apply(text)
        return True
