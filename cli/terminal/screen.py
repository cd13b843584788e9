"""What the prompt writes: wrapped, harmless, and coloured only where that is welcome."""

import io
import os
import shutil
import sys
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import click

from ...dsl.base.characters import harmless, width
from ...dsl.base.plain_text import padded, wrapped
from ...dsl.model.ruleset import Ruleset
from ...tabletop.lines import COLUMNS, Line, Tone
from ...tabletop.spelling import Spelling

_FEWEST_COLUMNS = 30
_PATIENCE_IN_SECONDS = 1.5
_ERASE_SCREEN_AND_SCROLLBACK = "\x1b[H\x1b[2J\x1b[3J"

_STYLES: dict[Tone, dict[str, Any]] = {
    "strong": {"bold": True},
    "detail": {"fg": "cyan"},
    "warning": {"fg": "red"},
}


class Screen:
    """Standard output, for one ruleset."""

    def __init__(self, ruleset: Ruleset, only_ascii: bool) -> None:
        self.is_watched = sys.stdout.isatty()
        """Whether any terminal shows it, even a dumb one."""
        self.is_terminal = self.is_watched and os.environ.get("TERM") != "dumb"
        self._has_colour = self.is_terminal and not os.environ.get("NO_COLOR")
        self._only_ascii = only_ascii or "utf" not in (sys.stdout.encoding or "utf").lower()
        self.in_ascii = Spelling(ruleset)

    @property
    def columns(self) -> int:
        if not self.is_terminal:
            return COLUMNS
        return max(min(shutil.get_terminal_size().columns, COLUMNS), _FEWEST_COLUMNS)

    def spelt(self, text: str) -> str:
        text = harmless(text).expandtabs(4)
        return self.in_ascii(text) if self._only_ascii else text

    def write(self, text: str = "", tone: Tone = "plain", hanging: int = 2) -> None:
        """`hanging` is how much further in the rest of a long line stands."""
        columns = self.columns
        for line in self.spelt(text).split("\n"):
            for piece in wrapped(line.rstrip(), columns, hanging):
                is_styled = self._has_colour and tone in _STYLES
                click.echo(click.style(piece, **_STYLES[tone]) if is_styled else piece)

    def write_lines(self, lines: Iterable[Line]) -> None:
        for line in lines:
            self.write(*line)

    def write_numbered(self, labels: Sequence[str]) -> None:
        """Across and then down, which is the order in which a screen reader takes them."""
        digits = len(str(len(labels)))
        cells = [self.spelt(f"  {number:>{digits}}) {label}") for number, label in enumerate(labels, 1)]
        widest = max(map(width, cells)) + 1
        across = max(self.columns // widest, 1)
        for start in range(0, len(cells), across):
            self.write("".join(padded(cell, widest) for cell in cells[start : start + across]))

    def write_whole(self, text: str) -> None:
        """For what may be copied, such as a command, which a line break would spoil."""
        click.echo(harmless(text))

    @contextmanager
    def if_slow(self, notice: str) -> Iterator[None]:
        """Writes the notice if the block takes long. What a pipe gets must not depend on the clock."""
        if not self.is_watched:
            yield
            return
        timer = threading.Timer(_PATIENCE_IN_SECONDS, self.write, (notice, "detail"))
        timer.daemon = True
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()

    def clear(self) -> None:
        if self.is_terminal:
            click.echo(_ERASE_SCREEN_AND_SCROLLBACK, nl=False)
        else:
            self.write()


def keep_streams_to_ascii() -> None:
    """For what passes a Screen by, such as a diagnostic."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="ascii", errors=stream.errors)
