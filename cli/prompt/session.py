"""One sitting: whose turn it is, who may look at the screen, and what a typed line does."""

import re
from functools import cached_property

from ...dsl.base.limits import MAX_BOT_DECISIONS
from ...dsl.base.wording import counted
from ...interpreter import IllegalAction, RulesetError
from ...interpreter.layout import PLAYER
from ...interpreter.view.masks import masked
from ...interpreter.view.sentences import joined
from ...playtest.bots.seats import HUMAN, Seats
from ...tabletop.copies import alike
from ...tabletop.drafts import Draft, Menu
from ...tabletop.match import Match
from ...tabletop.move_parser import Listener, NotUnderstood, named_action
from ...tabletop.narration import ONLOOKER, narrate
from ...tabletop.spelling import Spelling
from ...tabletop.table import result, secrets, table
from ...tabletop.vocabulary import Vocabulary
from ..terminal.keyboard import Keyboard
from ..terminal.screen import Screen
from .commands import COMMANDS, Quit, begun_commands, run_command, split_command
from .saving import Saver

_MOST_SUGGESTED = 6
_READY = ("", "1", "y", "yes", "ok", "ready")


def introduce(screen: Screen, match: Match) -> None:
    ruleset = match.game.rules.ruleset
    screen.write(ruleset.name, "strong")
    for text in filter(None, (ruleset.by and f"Credit: {ruleset.by}.", ruleset.about)):
        screen.write(text, hanging=0)
    if match.seats != (HUMAN,):
        you = "you" if len(match.humans) == 1 else HUMAN
        seats = (f"Seat {n}: {you if kind == HUMAN else kind}" for n, kind in enumerate(match.seats, 1))
        screen.write(", ".join(seats) + ".")


class Session:
    """Plays a match until it ends or its players leave, and saves it however it stops."""

    menu: Menu

    def __init__(self, match: Match, screen: Screen, saver: Saver, is_open: bool) -> None:
        self.screen, self.keyboard, self.saver = screen, Keyboard(screen), saver
        self.is_open = is_open
        self._is_shared = len(match.humans) > 1 and not is_open
        self.seat = match.humans[0] if match.humans else None
        """The person who has, or last had, the keyboard."""
        self.is_showing = not self._is_shared
        """Whether the screen may hold that person's secrets."""
        self._told: dict[int | None, int] = {}
        self._is_stale = self._has_just_begun = True
        self.take_up(match)

    def take_up(self, match: Match) -> None:
        self.match = match
        self.screen.in_ascii = Spelling(match.game.rules.ruleset)
        self.vocabulary = Vocabulary(match.game.machine.program.values, self.screen.in_ascii)
        vars(self).pop("bots", None)

    @cached_property
    def bots(self) -> Seats:
        return Seats(self.match.game.rules, self.match.seats, self.match.record.seed)

    @property
    def viewer(self) -> int | None:
        if self.is_open or not self.match.humans:
            return None
        return self.seat if self.is_showing else ONLOOKER

    def run(self) -> None:
        is_interrupted = True
        try:
            self._begin()
            self._play()
            is_interrupted = False
        except (Quit, EOFError):
            pass
        except KeyboardInterrupt:
            self.screen.write()
        except BrokenPipeError:
            is_interrupted = False
            raise
        except RulesetError:
            self._cover()
            self._say_what_failed()
            raise
        finally:
            self._close(is_interrupted)

    def _say_what_failed(self) -> None:
        match = self.match
        action = f', "{match.game.history[-1]}"' if self.viewer is None and match.is_spoilt else ""
        decision = f"decision {len(match.decisions) + 1}{action}"
        self.screen.write(f"A rule failed at {decision}. The seed was {match.record.seed}.", "warning")

    def _close(self, is_interrupted: bool) -> None:
        # Bots alone get no autosave for a game that their seed gives again.
        is_kept = bool(self.match.humans or self.saver.path or is_interrupted)
        try:
            self._cover()
        finally:
            if is_kept:
                self.saver.close(self.match.record, self.match.game.over and not is_interrupted)

    def _begin(self) -> None:
        match = self.match
        introduce(self.screen, match)
        if match.decisions:
            so_far = counted(len(match.decisions), "decision")
            self.screen.write(f"{'This game ended' if match.game.over else 'Going on'} after {so_far}.")
            self._recall()
        if match.humans and not match.game.over:
            self.screen.write(
                'Type "rules" to learn the game, "why" to have an outcome explained, or "help".'
            )
        self._save()

    def _recall(self) -> None:
        """Each person is told again only what has happened since their own last decision."""
        match = self.match
        for seat in match.humans:
            if (last := match.last_decision(seat)) is not None:
                self._told[None if self.is_open else seat] = len(match.before(last).events())

    def _play(self) -> None:
        unattended = 0
        while (actor := self.match.game.actor) is not None:
            if actor in self.match.humans:
                unattended = 0
                self._attend(actor)
                continue
            if not self._is_shared:
                self._narrate()
            if unattended == MAX_BOT_DECISIONS:
                seed = self.match.record.seed
                self.screen.write(f"Unfinished after {unattended:,} decisions by bots. The seed was {seed}.")
                return
            unattended += 1
            with self.screen.if_slow(f"Seat {actor} is thinking..."):
                action = self.bots.choose(self.match.game)
            self.match.play(action)
            self.changed()
        self._cover()
        if self._is_shared:
            self._told[ONLOOKER] = min(self._told.get(seat, 0) for seat in self.match.humans)
        self._narrate()
        if self.match.humans and self.screen.is_watched:
            self._explain_the_end()
        self.show_table()
        self.screen.write_lines(result(self.match))

    def _explain_the_end(self) -> None:
        """A finished game exits by itself, so nobody gets to ask."""
        from ...tabletop.explanations import last_outcome, why

        is_alone = len(self.match.humans) == 1 or self.is_open
        lines = why(self.match, self.seat, self.viewer) if is_alone else last_outcome(self.match, self.viewer)
        self.screen.write("\nHow it ended", "strong")
        self.screen.write_lines(lines)

    def _attend(self, actor: int) -> None:
        if self._is_shared and not (self.is_showing and self.seat == actor):
            self._hand_over(actor)
            return
        self.seat = actor
        if self._is_stale:
            self._narrate()
            self.show_table()
            self.ask(Draft.of(self.match.game))
            self._is_stale = False
        prompt = "> " if len(self.match.humans) == 1 else f"Seat {actor}> "
        self._obey(self.keyboard.read(prompt, actor, self._completions))

    def _completions(self, before: list[str]) -> set[str]:
        """The words that could come next."""
        moves = [str(move.action).split() for move in self.menu.draft.moves]
        if not before:
            commands = [name for name in COMMANDS if self.is_open or not COMMANDS[name].is_for_authors]
            is_fresh = self.menu.draft.is_fresh
            return {word for words in moves for word in (words[:2] if is_fresh else words[1:])} | set(
                commands
            )
        if before[0] == "why":
            return self._completions(before[2:]) - set(COMMANDS) if before[1:] else {"not"}
        given = {word.casefold() for word in before}
        fitting = (words for words in moves if given <= {word.casefold() for word in words})
        return {word for words in fitting for word in words[1:] if word.casefold() not in given}

    def _cover(self) -> None:
        if self._is_shared and self.is_showing:
            self.is_showing = False
            self.screen.clear()

    def _hand_over(self, actor: int) -> None:
        self._cover()
        self.screen.write(f"It is Seat {actor}'s turn. Everyone else, look away.", "strong")
        line = self.keyboard.read(f"Seat {actor}, press Enter when you are ready> ")
        word, _ = split_command(line)
        if word in ("quit", "save", "undo", "help"):
            run_command(self, line)
        elif line.casefold() in _READY:
            self.seat, self.is_showing, self._is_stale = actor, True, True
        else:
            self.screen.write('Until then there is only "undo", "save", "help" and "quit".', "warning")

    def _obey(self, line: str) -> None:
        word, _ = split_command(line)
        is_action = named_action(self.match.game, (line.split() or [""])[0]) is not None
        if line.startswith(("/", "?")) or (word in COMMANDS and not is_action):
            run_command(self, line)
            return
        is_half_made = not self.menu.draft.is_fresh
        if is_half_made and (
            word in ("back", "cancel") and not is_action or not line and self.menu.entries[1:]
        ):
            self.ask(Draft.of(self.match.game))
            return
        try:
            draft = self.listener().understand(line)
        except IllegalAction as error:
            if isinstance(error, NotUnderstood) and not is_action and begun_commands(self, word):
                run_command(self, line)
            else:
                self.refuse(error)
            return
        commands = [] if is_action or len(line.split()) != 1 else begun_commands(self, word)
        if commands and not self.listener().is_whole(line):
            self.screen.write(f'"{word}" could be a move, or {joined(commands, "or")}. Type more.', "warning")
        elif draft.action is None:
            self.ask(draft)
        else:
            self.match.play(draft.action)
            self.changed()

    def listener(self) -> Listener:
        return Listener(self.match.game, self.menu, self.vocabulary, COMMANDS)

    def refuse(self, error: IllegalAction) -> None:
        """Gives the reason, and what may be done instead unless the reason has said it all."""
        self.screen.write(error.reason, "warning", hanging=0)
        actions = [move.action for move in Draft.of(self.match.game).distinct]
        said = set(re.findall(r"[^\s,.:;()]+", error.reason))
        if error.kind != "illegal" or all(
            said >= set(str(action).split()[1:] or [action.name]) for action in actions
        ):
            return
        if len(actions) <= _MOST_SUGGESTED:
            self.screen.write(f"You may {joined([str(action) for action in actions], 'or')}.")
            return
        some = {action.name: str(action) for action in reversed(actions)}
        examples = joined([some[name] for name in dict.fromkeys(action.name for action in actions)], "or")
        self.screen.write(f'You may, for instance, {examples}. "moves" has all the choices.')

    def changed(self) -> None:
        self._is_stale = True
        self._save()

    def rewound(self) -> None:
        """After the game has been set back, nobody is told again what they have heard."""
        now = len(self.match.events)
        self._told = {viewer: min(told, now) for viewer, told in self._told.items()}
        self._told[self.viewer] = now
        self.changed()

    def _save(self) -> None:
        if self.match.humans or self.saver.path:
            self.saver.save(self.match.record)

    def _narrate(self) -> None:
        events, viewer = self.match.events, self.viewer
        lines = list(narrate(self.match.game, events[self._told.get(viewer, 0) :], viewer))
        if lines and self._has_just_begun:
            self.screen.write()
        self._has_just_begun &= not lines and not self.match.humans
        self.screen.write_lines(lines)
        self._told[viewer] = len(events)

    def show_table(self) -> None:
        game = self.match.game
        self.screen.write("\n".join(["", *table(game, self.viewer)]))
        if self.is_open:
            for line in secrets(game):
                self.screen.write(line, "detail")
        self.screen.write()

    def ask(self, draft: Draft) -> None:
        program, state = self.match.game.machine.program, self.match.game.machine.state
        seen = masked(program.layout, state, self.seat)
        order = [card for zone in program.layout.zones for card in program.handling.in_order(seen, zone)]
        self.menu = Menu(draft, self.vocabulary, order, alike(self.match.game))
        self.show_menu()

    def show_menu(self) -> None:
        screen, menu, machine = self.screen, self.menu, self.match.game.machine
        if machine.state[PLAYER] != machine.actor:
            screen.write(f"You choose for Seat {machine.state[PLAYER]}.", "strong")
        if menu.question:
            can_go_back = not menu.draft.is_fresh and len(menu.entries) > 1
            screen.write(menu.question + " (Enter goes back.)" * can_go_back, "strong")
        screen.write_numbered(
            [entry.label + "  (Enter)" * (len(menu.entries) == 1) for entry in menu.entries]
        )
        if menu.rest:
            screen.write(menu.rest)
