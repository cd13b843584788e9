"""What the prompt writes: wrapped, harmless, and coloured only where that is welcome."""

import os
import shutil
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import click

from ...dsl.base.characters import harmless, width
from ...dsl.base.plain_text import in_ascii, padded, wrapped
from ...tabletop.moves.menus import Menu
from ...tabletop.replies import COLUMNS, Display, Line, Role

_FEWEST_COLUMNS = 30
_PATIENCE_IN_SECONDS = 1.5
_ERASE_SCREEN_AND_SCROLLBACK = "\x1b[H\x1b[2J\x1b[3J"

_STYLES: dict[Role, dict[str, Any]] = {
    "heading": {"bold": True},
    "detail": {"fg": "cyan"},
    "warning": {"fg": "red"},
    "refusal": {"fg": "red"},
}


class Screen:
    """Standard output."""

    def __init__(self) -> None:
        self.is_watched = sys.stdout.isatty()
        """Whether any terminal shows it, even a dumb one."""
        self.is_terminal = self.is_watched and os.environ.get("TERM") != "dumb"
        self._has_colour = self.is_terminal and not os.environ.get("NO_COLOR")
        self._only_ascii = "utf" not in (sys.stdout.encoding or "utf").lower()
        self.in_ascii: Callable[[str], str] = in_ascii

    @property
    def columns(self) -> int:
        if not self.is_terminal:
            return COLUMNS
        return max(min(shutil.get_terminal_size().columns, COLUMNS), _FEWEST_COLUMNS)

    def spelt(self, text: str) -> str:
        text = harmless(text).expandtabs(4)
        return self.in_ascii(text) if self._only_ascii else text

    def write(self, text: str = "", role: Role = "plain") -> None:
        if role == "verbatim":
            click.echo(harmless(text))
            return
        columns, hanging = self.columns, 0 if role in ("prose", "refusal") else 2
        style = _STYLES.get(role) if self._has_colour else None
        for line in self.spelt(text).split("\n"):
            for piece in wrapped(line.rstrip(), columns, hanging):
                click.echo(click.style(piece, **style) if style else piece)

    def show(self, *parts: Line | Display | Menu) -> None:
        for part in parts:
            match part:
                case Line(text, role):
                    self.write(text, role)
                case Display(lines, secrets):
                    self.show(Line(), *map(Line, lines), *(Line(each, "detail") for each in secrets), Line())
                case Menu():
                    self._ask(part)

    def _ask(self, menu: Menu) -> None:
        if menu.on_behalf_of:
            self.write(f"You choose for Seat {menu.on_behalf_of}.", "heading")
        if menu.question:
            self.write(menu.question + " (Enter goes back.)" * menu.can_go_back, "heading")
        labels = [f"{entry.label} [{entry.note}]" if entry.note else entry.label for entry in menu.entries]
        self._write_numbered([label + "  (Enter)" * (len(labels) == 1) for label in labels])
        if menu.rest:
            self.write(menu.rest)
        if menu.tip:
            self.write(f"  {menu.tip}", "detail")

    def _write_numbered(self, labels: Sequence[str]) -> None:
        """Across and then down, which is the order in which a screen reader takes them."""
        digits = len(str(len(labels)))
        cells = [self.spelt(f"  {number:>{digits}}) {label}") for number, label in enumerate(labels, 1)]
        widest = max(map(width, cells)) + 1
        across = max(self.columns // widest, 1)
        for start in range(0, len(cells), across):
            self.write("".join(padded(cell, widest) for cell in cells[start : start + across]))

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
