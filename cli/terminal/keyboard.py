"""Reading a line, from a terminal with history and completion, or else just as it comes."""

import sys
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from typing import TYPE_CHECKING

import click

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
        self._is_terminal = sys.stdin is not None and sys.stdin.isatty()
        self._editor: LineEditor | None = None

    def read(self, prompt: str, typist: int | None = None, words: Words = lambda before: ()) -> str:
        """Each typist has a history of their own, since it tells of their cards."""
        prompt = self._screen.spelt(prompt)
        if not (self._is_terminal and self._screen.is_terminal):
            return self._plainly(prompt).strip()
        with ExitStack() as held:
            if self._editor is None:
                # The editor is slow to import, so the prompt comes first and what is typed waits for it.
                _hold_keys(held)
                click.echo(prompt, nl=False)
                from .line_editor import LineEditor

                self._editor = LineEditor()
                click.echo("\r", nl=False)
            return self._editor.read(prompt, typist, words)[:_LONGEST_LINE].strip()

    def _plainly(self, prompt: str) -> str:
        click.echo(prompt, nl=False)
        line = rest = sys.stdin.readline(_LONGEST_LINE) if sys.stdin else ""
        while rest and not rest.endswith("\n"):
            rest = sys.stdin.readline(_LONGEST_LINE)
        if not line:
            click.echo()
            raise EOFError
        if not (self._is_terminal and sys.stdout.isatty()):
            # No terminal shows what was typed, and a transcript should.
            self._screen.write(line.strip())
        return line

    def confirms(self, question: str) -> bool:
        self._screen.write(question, "warning")
        return self.read("yes or no> ").casefold() in ("y", "yes")
