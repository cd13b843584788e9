"""Reading a line, from a terminal with history and completion, or else just as it comes."""

import sys
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from functools import cached_property
from io import BufferedReader
from typing import TYPE_CHECKING, Any, TextIO

import click

from ...dsl.base.decoding import text_stream
from .screen import Screen

if TYPE_CHECKING:
    from .line_editor import LineEditor

_LONGEST_LINE = 2_000

Words = Callable[[list[str]], Iterable[str]]
"""Given the words so far, those that could come next."""


def _hold_keys(until: ExitStack) -> None:
    """Stops the terminal from echoing keys and acting on them."""
    if sys.platform != "win32":
        import termios
        import tty

        until.callback(termios.tcsetattr, sys.stdin, termios.TCSANOW, termios.tcgetattr(sys.stdin))
        tty.setcbreak(sys.stdin, termios.TCSANOW)


class Keyboard:
    """`read` raises EOFError at the end of input."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self.is_terminal = sys.stdin.isatty()
        self._editor: LineEditor | None = None

    def read(self, prompt: str, typist: int | None = None, words: Words = lambda before: ()) -> str:
        """Each typist has a history of their own, since it tells of their cards."""
        prompt = self._screen.spelt(prompt)
        if not (self.is_terminal and self._screen.is_terminal):
            while "\ufffd" in (line := self._plainly(prompt)):
                self._screen.write("That line is left out, since it is not UTF-8 or UTF-16 text.", "warning")
            return line.strip()
        with ExitStack() as held:
            if self._editor is None:
                # The editor is slow to import, so the prompt comes first and what is typed waits for it.
                _hold_keys(held)
                click.echo(prompt, nl=False)
                from .line_editor import LineEditor

                self._editor = LineEditor()
                click.echo("\r", nl=False)
            return self._editor.read(prompt, typist, words)[:_LONGEST_LINE].strip()

    @cached_property
    def _input(self) -> TextIO:
        """A terminal has its own encoding. What is piped in is read as any file is."""
        if self.is_terminal:
            return sys.stdin
        raw: Any = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)
        return text_stream(BufferedReader(raw), "replace")

    def _plainly(self, prompt: str) -> str:
        click.echo(prompt, nl=False)
        line = rest = self._input.readline(_LONGEST_LINE)
        while rest and not rest.endswith("\n"):
            rest = self._input.readline(_LONGEST_LINE)
        if not line:
            click.echo()
            raise EOFError
        if not (self.is_terminal and sys.stdout.isatty()):
            # No terminal shows what was typed, and a transcript should.
            self._screen.write(line.strip())
        return line

    def confirms(self, question: str) -> bool:
        self._screen.write(question, "warning")
        return self.read("yes or no> ").casefold() in ("y", "yes")
