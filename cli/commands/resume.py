"""`cardwright resume`: a saved game at the prompt."""

from pathlib import Path

import click

from ...interpreter import SetupError
from ..arguments import ascii_option, open_option, save_argument
from ..prompt.loop import Prompt
from ..prompt.saving import Saver, named_or_latest, opened
from ..terminal.screen import Screen


@click.command()
@save_argument
@ascii_option
@open_option
def resume(file: Path | None, is_open: bool) -> None:
    """Go on with a saved game, or with the latest autosave."""
    file, screen = named_or_latest(file), Screen()
    with opened(file) as match:
        match.catch_up()
    try:
        Prompt(match, is_open, screen, Saver(screen, file, match.record)).run()
    except SetupError as error:
        raise click.ClickException(f"{file} cannot go on: {error}") from None
