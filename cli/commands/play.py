"""`cardwright play`: a new game at the prompt."""

import os
import secrets
from pathlib import Path

import click

from ...dsl.base.characters import harmless
from ...dsl.base.shell import command_line
from ...dsl.reader.files import shipped_names
from ...interpreter import RulesetError
from ...interpreter.engine import MAX_SEED_DIGITS
from ...tabletop.openings import new_match
from ..arguments import ascii_option, load_seated_rules, open_option, players_option, seats_option, set_option
from ..prompt.loop import Prompt
from ..prompt.saving import Saver
from ..terminal.keyboard import Keyboard
from ..terminal.output import echo
from ..terminal.screen import Screen


def _seed(context: click.Context, parameter: click.Parameter, seed: int | None) -> int | None:
    if seed is not None and abs(seed) >= 10**MAX_SEED_DIGITS:
        raise click.BadParameter(f"a seed has at most {MAX_SEED_DIGITS} digits")
    return seed


@click.command()
@click.argument("game")
@seats_option
@players_option
@set_option
@click.option("--seed", type=int, metavar="N", callback=_seed, help="The same seed gives the same deal.")
@click.option(
    "--save", type=click.Path(dir_okay=False, path_type=Path), help="Save to this file after every decision."
)
@ascii_option
@open_option
@click.option(
    "--stack",
    multiple=True,
    metavar="CARDS",
    help='The ids that come off the top of a shuffle, as "A B C". For later shuffles, repeat it or use ";".',
)
@click.option("--rolls", default="", metavar="OUTCOMES", help='What the first rolls come to, as "6 1 3".')
@click.option("--example", metavar="NAME", help="Start from one of the ruleset's examples.")
def play(
    game: str,
    seats: str | None,
    players: int | None,
    settings: dict[str, str],
    seed: int | None,
    save: Path | None,
    is_open: bool,
    stack: tuple[str, ...],
    rolls: str,
    example: str | None,
) -> None:
    """Play a game at a prompt that teaches it."""
    if example is not None and (settings or stack or rolls or players is not None):
        raise click.UsageError("an example has its own options, players, stack and rolls")
    rules = load_seated_rules(game, settings, players, seats)
    if example is None and seed is None:
        seed = secrets.randbelow(10**9)
    name = game if game in shipped_names() else harmless(os.path.abspath(game)).replace("\n", " ")
    screen = Screen()
    try:
        match = new_match(rules, name, seed, seats, stack, example, rolls)
    except RulesetError:
        if example is None:
            echo(f"A rule failed before the first decision. The seed was {seed}.")
        raise
    if save:
        _claim(save, Keyboard(screen))
    Prompt(match, is_open, screen, Saver(screen, save)).run()


def _claim(path: Path, keyboard: Keyboard) -> None:
    """Lets a new game overwrite a file only if a person says so."""
    if os.path.exists(path) and not (
        keyboard.is_terminal and keyboard.confirms(f"{path} exists. Overwrite it?")
    ):
        resume = command_line("resume", path)
        raise click.UsageError(f"{path} already exists; name a new file, or go on with it by: {resume}")
