"""The prompt: it hands what is typed to the tabletop's host, and shows and stores what comes back."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import assert_never

import click

from ...dsl.base.shell import quoted
from ...interpreter import load
from ...tabletop.host import Host
from ...tabletop.match import Match
from ...tabletop.moves.menus import Menu
from ...tabletop.replies import Display, Failure, Line, Part, SaveAs, SetAside, Signal
from ..terminal.keyboard import Keyboard
from ..terminal.screen import Screen
from .saving import Saver


class Prompt:
    """Plays a match until it ends or its players leave, and saves it however it stops."""

    def __init__(self, match: Match, is_open: bool, screen: Screen, saver: Saver) -> None:
        self._host = Host(match, is_open, load, explains_the_end=screen.is_watched)
        self._screen, self._keyboard, self._saver = screen, Keyboard(screen), saver

    def run(self) -> None:
        host, is_cut_short, is_saved = self._host, True, True
        try:
            self._follow(host.begin())
            while host.turn:
                self._follow(self._take_turn(*host.turn))
            is_cut_short = False
        except EOFError:
            pass
        except KeyboardInterrupt:
            self._screen.write()
        except BrokenPipeError:
            is_cut_short = False
            raise
        finally:
            try:
                self._follow(host.leave())
            finally:
                if self._is_kept or is_cut_short:
                    is_saved = self._saver.close(host.match.record, host.match.game.over and not is_cut_short)
        if not is_saved:
            click.get_current_context().exit(1)

    @property
    def _is_kept(self) -> bool:
        """Bots alone get no autosave for a game that their seed gives again."""
        return bool(self._host.match.humans or self._saver.path)

    def _take_turn(self, seat: int, kind: str) -> list[Part]:
        host = self._host
        if kind == "bot":
            with self._screen.if_slow(f"Seat {seat} is thinking..."):
                return host.advance()
        if kind == "hand-over":
            line = self._keyboard.read(f"Seat {seat}, press Enter when you are ready> ")
        else:
            prompt = "> " if len(host.match.humans) == 1 else f"Seat {seat}> "
            line = self._keyboard.read(prompt, seat, host.completions)
        with self._screen.if_slow("Thinking..."):
            return host.enter(seat, line)

    def _follow(self, reply: Iterable[Part]) -> None:
        self._screen.in_ascii = self._host.session.vocabulary.in_ascii
        for part in reply:
            match part:
                case Line() | Display() | Menu():
                    self._screen.show(part)
                case Signal.WIPE:
                    self._screen.clear()
                case Signal.CHANGED:
                    if self._is_kept:
                        self._saver.save(self._host.match.record)
                case SaveAs(name):
                    self._save_as(Path(os.path.expanduser(name)) if name else None)
                case SetAside(record):
                    self._saver.keep_a_copy(record)
                case Failure(error):
                    raise error
                case _:
                    assert_never(part)

    def _save_as(self, path: Path | None) -> None:
        saver = self._saver
        is_taken = path and path.name and os.path.isfile(path) and saver.is_another_file(path)
        if is_taken and not self._keyboard.confirms(f"{path} is already there. Overwrite it?"):
            self._screen.write("It is left as it was.")
        elif saver.save_as(self._host.match.record, path):
            self._screen.write(
                f"Saved to {quoted(str(saver.path))}, and so is every move from now.", "verbatim"
            )
