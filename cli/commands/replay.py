"""`cardwright replay`: a saved game, move by move."""

from pathlib import Path

import click

from ...tabletop.moves.spelling import Spelling
from ...tabletop.replay import Replay
from ..arguments import ascii_option, open_option, save_argument
from ..prompt.saving import named_or_latest, opened
from ..terminal.keyboard import Keyboard
from ..terminal.screen import Screen


@click.command()
@save_argument
@ascii_option
@open_option
def replay(file: Path | None, is_open: bool) -> None:
    """Show a saved game, or the latest autosave, move by move."""
    keyboard = Keyboard(screen := Screen())
    waits = screen.is_watched and keyboard.is_terminal
    with opened(named_or_latest(file)) as match:
        telling, screen.in_ascii = Replay(match, is_open), Spelling(match.game.rules.ruleset)
        try:
            for lines in telling.steps():
                screen.show(*lines)
                if (waits or not match.decisions) and not match.game.over:
                    screen.show(telling.display())
                if waits and not match.game.over:
                    answer = keyboard.read('Enter for the next move, "all" or "quit"> ').casefold()
                    if answer.startswith("q"):
                        return
                    waits = not answer.startswith("a")
            screen.show(*telling.ending())
        except (EOFError, KeyboardInterrupt):
            screen.write()
