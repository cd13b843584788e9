"""The face of the tabletop: give it a seat and a line of input, and it returns data."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Literal, NamedTuple

from ..dsl.base.limits import MAX_BOT_DECISIONS
from ..dsl.base.wording import counted
from ..interpreter import IllegalAction, RulesetError, SetupError
from ..interpreter.engine import joined
from .authoring import Loader, no_files
from .commands import (
    COMMANDS,
    begun_commands,
    keep_note,
    move_parser,
    run_command,
    split_command,
    usable_commands,
)
from .match import Match
from .moves.drafts import Draft
from .moves.parser import NotUnderstood, named_action
from .moves.vocabulary import caseless
from .replies import Failure, Line, Part, Signal
from .session import Session
from .telling.explanations import last_outcome, why
from .telling.table import introduction, result

_READY = ("", "1", "y", "yes", "ok", "ready")
_BETWEEN_PEOPLE = ("undo", "redo", "save", "help", "quit")


class Turn(NamedTuple):
    """Who is waited for. At a "hand-over", a person has yet to say that nobody else is looking.

    After "go", each move that the person cannot help making is a "bot" turn.
    """

    seat: int
    kind: Literal["bot", "hand-over", "person"]


class Host:
    """Runs a match for the people at one screen.

    Call `begin`. While there is a `turn`, call `advance` for a bot and `enter` for a person. Then `leave`.
    With `load`, an author can read the ruleset again.
    """

    def __init__(
        self, match: Match, is_open: bool = False, load: Loader = no_files, explains_the_end: bool = True
    ) -> None:
        self.session, self._explains_the_end = Session(match, is_open, load), explains_the_end
        self.turn: Turn | None = None
        self._unsent: list[Part] = []
        self._unattended = 0
        self._has_just_begun = True

    @property
    def match(self) -> Match:
        return self.session.match

    def begin(self) -> list[Part]:
        return self._reply(self._welcome())

    def advance(self) -> list[Part]:
        """One decision by the bot whose turn it is."""
        if not self.turn or self.turn.kind != "bot":
            raise ValueError("it is no bot's turn")
        return self._reply(self._let_a_bot_move())

    def enter(self, seat: int, line: str) -> list[Part]:
        """A move, a part of one or a command, as a person would type it."""
        if not self.turn or self.turn.kind == "bot" or self.turn.seat != seat:
            return [Line(f"It is not Seat {seat}'s turn.", "warning")]
        is_handing_over = self.turn.kind == "hand-over"
        return self._reply(self._greet(seat, line.strip()) if is_handing_over else self._obey(line.strip()))

    def take(self, draft: Draft) -> list[Part]:
        """A move or a part of one that the person at the keyboard has pointed at."""
        if not self.turn or self.turn.kind != "person":
            raise ValueError("it is no person's turn")
        return self._reply(self._take(draft))

    def undo(self) -> list[Part]:
        """For the person who last had the keyboard. It may come at any time, also after the end."""
        return self._reply(run_command(self.session, "undo"))

    def why(self) -> list[Line]:
        """For whoever is looking. It may come at any time, also while a bot is to move."""
        session, match, viewer = self.session, self.match, self.session.viewer
        return list(why(match, session.seat, viewer) if session.is_showing else last_outcome(match, viewer))

    def note(self, text: str) -> list[Part]:
        """A remark by the person who last had the keyboard. It may come at any time, also after the end."""
        return list(keep_note(self.session, text.strip()))

    def leave(self) -> list[Part]:
        """Ends the sitting, however far it has got, and leaves no secret on the screen."""
        self.session.is_left = True
        return self._reply(self.session.cover())

    def completions(self, before: list[str]) -> set[str]:
        """The words that could come next."""
        if not self.turn or self.turn.kind != "person":
            return set()
        draft = self.session.menu.draft
        moves = [str(move.action).split() for move in draft.moves]
        if not before:
            first = {word for words in moves for word in (words[:2] if draft.is_fresh else words[1:])}
            return first | set(usable_commands(self.session))
        if before in (["look"], ["help"]):
            board, seen = self.session.vocabulary.board, self.match.position.seen_by(self.session.viewer)
            return {card.id for number, card in enumerate(board.ruleset.cards) if seen.lie(number)}
        if before[0] == "why":
            return self.completions(before[2:]) - set(COMMANDS) if before[1:] else {"not"}
        given = {word.casefold() for word in before}
        fitting = (words for words in moves if given <= {word.casefold() for word in words})
        return {word for words in fitting for word in words[1:] if word.casefold() not in given}

    def _reply(self, parts: Iterable[Part]) -> list[Part]:
        """What an interrupt keeps from being returned comes with the next reply."""
        self.turn = None
        try:
            self._unsent.extend(chain(parts, self._next_turn()))
        except (RulesetError, SetupError) as error:
            self._unsent.extend(self._fail(error))
        reply, self._unsent = self._unsent, []
        return reply

    def _fail(self, error: RulesetError | SetupError) -> Iterator[Part]:
        yield from self.session.cover()
        match = self.match
        if isinstance(error, RulesetError):
            action = (
                f', "{match.game.history[-1]}"' if self.session.viewer is None and match.is_spoilt else ""
            )
            decision = f"decision {len(match.decisions) + 1}{action}"
            yield Line(f"A rule failed at {decision}. The seed was {match.record.seed}.", "warning")
        yield Failure(error)

    def _welcome(self) -> Iterator[Part]:
        match = self.match
        yield from introduction(match)
        if match.decisions:
            so_far = counted(len(match.decisions), "decision")
            yield Line(f"{'This game ended' if match.game.over else 'Going on'} after {so_far}.")
        if match.humans and not match.game.over:
            yield Line('Type "rules" to learn the game, "why" to have an outcome explained, or "help".')
        yield Signal.CHANGED

    def _let_a_bot_move(self) -> Iterator[Part]:
        session = self.session
        if (forced := session.forced_move()) and session.forced_moves_left:
            session.forced_moves_left -= 1
            self._unattended = 0
        else:
            self._unattended += 1
        self.match.play(forced or session.bots.choose(self.match.game))
        yield from session.bots_caution()
        yield session.changed()

    def _next_turn(self) -> Iterator[Part]:
        session, actor = self.session, self.match.game.actor
        if session.is_left:
            return
        if actor is None:
            yield from self._ending()
        elif actor not in self.match.humans or session.forced_move():
            yield from () if session.is_shared else self._news()
            if self._unattended < MAX_BOT_DECISIONS:
                self.turn = Turn(actor, "bot")
            else:
                seed = self.match.record.seed
                yield Line(f"Unfinished after {self._unattended:,} decisions by bots. The seed was {seed}.")
        elif session.is_shared and not (session.is_showing and session.seat == actor):
            yield from session.cover()
            yield Line(f"It is Seat {actor}'s turn. Everyone else, look away.", "heading")
            self.turn, self._unattended, session.forced_moves_left = Turn(actor, "hand-over"), 0, 0
        else:
            session.seat, session.forced_moves_left = actor, 0
            if session.is_stale:
                yield from self._news()
                yield session.display()
                yield session.ask()
            self.turn, self._unattended, session.is_stale = Turn(actor, "person"), 0, False

    def _news(self) -> list[Line]:
        lines = self.session.news()
        gap = [Line()] if lines and self._has_just_begun else []
        self._has_just_begun &= not lines and not self.match.humans
        return gap + lines

    def _ending(self) -> Iterator[Part]:
        session, match = self.session, self.match
        yield from session.cover()
        yield from self._news()
        # A finished game takes no more lines, so nobody gets to ask why.
        if match.humans and self._explains_the_end:
            yield from (Line(), Line("How it ended", "heading"))
            yield from self.why()
        yield session.display()
        yield from result(match)

    def _greet(self, seat: int, line: str) -> Iterator[Part]:
        if split_command(line).word in _BETWEEN_PEOPLE:
            yield from run_command(self.session, line)
        elif caseless(line) in _READY:
            self.session.seat, self.session.is_showing, self.session.is_stale = seat, True, True
        else:
            commands = joined([f'"{name}"' for name in _BETWEEN_PEOPLE])
            yield Line(f"Until then there is only {commands}.", "warning")

    def _is_move(self, line: str) -> bool:
        parser = move_parser(self.session)
        try:
            return bool(parser.understand(line)) if line.split()[1:] else parser.is_whole(line)
        except IllegalAction as error:
            return not isinstance(error, NotUnderstood)

    def _obey(self, line: str) -> Iterator[Part]:
        session, (word, _, is_marked) = self.session, split_command(line)
        is_action = named_action(self.match.game, (line.split() or [""])[0]) is not None
        commands = [] if is_action else begun_commands(session, word)
        if is_marked or (word in commands and not (COMMANDS[word].gives_way and self._is_move(line))):
            yield from run_command(session, line)
            return
        is_going_back = word in ("back", "cancel") and not is_action and not session.menu.draft.is_fresh
        if is_going_back or (not line and session.menu.can_go_back):
            yield session.ask()
            return
        parser = move_parser(session)
        try:
            draft = parser.understand(line)
        except IllegalAction as error:
            is_command = commands and isinstance(error, NotUnderstood)
            yield from run_command(session, line) if is_command else session.refuse(error)
            return
        if commands and len(line.split()) == 1 and not parser.is_whole(line):
            yield Line(f'"{word}" could be a move, or {joined(commands, "or")}. Type more.', "warning")
        else:
            yield from self._take(draft)

    def _take(self, draft: Draft) -> Iterator[Part]:
        if draft.action is None:
            yield self.session.ask(draft)
        else:
            self.match.play(draft.action)
            yield self.session.changed()
