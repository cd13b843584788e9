"""The commands `play`, `resume` and `replay`."""

import os
import re
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from ...dsl.base.characters import harmless
from ...dsl.base.diagnostics import did_you_mean, shortened
from ...dsl.base.shell import command_line
from ...dsl.base.source import normalised
from ...dsl.reader.files import as_stored, shipped_names
from ...interpreter import Game, IllegalAction, Rules, RulesetError, SetupError
from ...interpreter.layout import SEED
from ...interpreter.saves import MAX_SEED_DIGITS, Record, SaveError, start_example, written_options
from ...playtest.bots.seats import HUMAN, SEARCH, read_seats
from ...tabletop.match import Match
from ...tabletop.narration import ONLOOKER, narrate
from ...tabletop.table import result, table
from ..arguments import load_rules, players_option, set_option
from ..prompt.saving import Saver, autosave_folder, latest_autosave, read_save
from ..prompt.session import Session, introduce
from ..terminal.keyboard import Keyboard
from ..terminal.output import echo
from ..terminal.screen import Screen, keep_streams_to_ascii


def _ascii(context: click.Context, parameter: click.Parameter, only_ascii: bool) -> bool:
    if only_ascii:
        keep_streams_to_ascii()
    return only_ascii


def _seed(context: click.Context, parameter: click.Parameter, seed: int | None) -> int | None:
    if seed is not None and abs(seed) >= 10**MAX_SEED_DIGITS:
        raise click.BadParameter(f"a seed has at most {MAX_SEED_DIGITS} digits")
    return seed


_open_option = click.option("--open", "is_open", is_flag=True, help="Show everything, as an author needs.")
_ascii_option = click.option(
    "--ascii", "only_ascii", is_flag=True, callback=_ascii, help="Write no character outside ASCII."
)
_file_argument = click.argument("file", required=False, type=click.Path(path_type=Path, readable=False))


@click.command()
@click.argument("game")
@click.option(
    "--seats", metavar="KINDS", help="Who plays, such as human,random,search. By default, you against search."
)
@players_option
@set_option
@click.option("--seed", type=int, metavar="N", callback=_seed, help="The same seed gives the same deal.")
@click.option(
    "--save", type=click.Path(dir_okay=False, path_type=Path), help="Save to this file after every decision."
)
@_ascii_option
@_open_option
@click.option(
    "--stack",
    multiple=True,
    metavar="CARDS",
    help='The ids that come off the top of a shuffle, as "A B C". For later shuffles, repeat it or use ";".',
)
@click.option("--example", metavar="NAME", help="Start from one of the ruleset's examples.")
def play(
    game: str,
    seats: str | None,
    players: int | None,
    settings: dict[str, str],
    seed: int | None,
    save: Path | None,
    only_ascii: bool,
    is_open: bool,
    stack: tuple[str, ...],
    example: str | None,
) -> None:
    """Play a game at a prompt that teaches it."""
    if example is not None and (settings or stack or players is not None):
        raise click.UsageError("an example has its own options, players and stack")
    rules = load_rules(game, settings, players)
    if players is None and seats and "," in seats and seats.count(",") + 1 in rules.ruleset.player_counts:
        rules = Rules(rules.ruleset, settings, seats.count(",") + 1)
    try:
        shuffles = _read_stack(rules, stack)
        if example is None:
            started = _start(rules, secrets.randbelow(10**9) if seed is None else seed, shuffles)
        else:
            example = _find_example(rules, normalised(example))
            started = start_example(rules, example, seed)
        default = ",".join([HUMAN, *[SEARCH] * (started.rules.players - 1)])
        record = Record(
            game=game if game in shipped_names() else harmless(os.path.abspath(game)).replace("\n", " "),
            ruleset=rules.source,
            options=written_options(started.rules),
            seats=read_seats(started.rules, default if seats is None else seats, humans=True),
            seed=started.machine.state[SEED],
            stack=shuffles,
            example=example,
        )
        screen = Screen(rules.ruleset, only_ascii)
        if save:
            _claim(save, screen)
        Session(Match(record, started), screen, Saver(screen, save), is_open).run()
    except SetupError as error:
        raise click.UsageError(str(error)) from None


def _start(rules: Rules, seed: int, stack: tuple[tuple[str, ...], ...]) -> Game:
    try:
        return rules.start(seed, stack)
    except RulesetError:
        echo(f"A rule failed before the first decision. The seed was {seed}.")
        raise


def _read_stack(rules: Rules, written: tuple[str, ...]) -> tuple[tuple[str, ...], ...]:
    ids = rules.ruleset.card_numbers
    by_folded = {id.casefold(): id for id in ids}

    def card(word: str) -> str:
        id = word.removesuffix(":reversed")
        return (id if id in ids else by_folded.get(id.casefold(), id)) + word[len(id) :]

    shuffles = (shuffle for text in written for shuffle in normalised(text).split(";"))
    return tuple(tuple(map(card, re.findall(r"[^\s,]+", shuffle))) for shuffle in shuffles)


def _find_example(rules: Rules, name: str) -> str:
    names = rules.ruleset.examples
    begun = (
        [name] if name in names else [each for each in names if each.casefold().startswith(name.casefold())]
    )
    if len(begun) == 1:
        return begun[0]
    problem = "more than one example begins" if begun else "there is no example called"
    listing = "".join(f"\n  {each}" for each in begun or names) or " none"
    hint = "" if begun else did_you_mean(name, names)
    raise SetupError(f'{problem} "{shortened(name)}"; {hint or f"{rules.name} has:{listing}"}')


def _claim(path: Path, screen: Screen) -> None:
    """Lets a new game overwrite a file only if a person says so."""
    if not os.path.exists(path):
        return
    if not (sys.stdin and sys.stdin.isatty() and Keyboard(screen).confirms(f"{path} exists. Overwrite it?")):
        resume = command_line("resume", path)
        raise click.UsageError(f"{path} already exists; name a new file, or go on with it by: {resume}")


def _or_latest(file: Path | None) -> Path:
    if file := file or latest_autosave():
        return as_stored(file)
    raise click.ClickException(
        f"there is no autosave in {autosave_folder()} yet; name a saved game, or play one"
    )


@contextmanager
def _blaming(file: Path) -> Iterator[None]:
    try:
        yield
    except SaveError as error:
        raise click.ClickException(f"cannot open {file}: {error}") from None
    except (SetupError, IllegalAction) as error:
        raise click.ClickException(f"cannot open {file}: it is damaged: {error}") from None


def _opened(file: Path) -> Match:
    """A saved game at its beginning."""
    record = read_save(file)
    rules = record.rules(f"the ruleset in {file}")
    if record.example is not None and record.example not in rules.ruleset.examples:
        raise SetupError(f'its ruleset has no example "{shortened(record.example)}"')
    game = record.start(rules)
    if read_seats(game.rules, ",".join(record.seats), humans=True) != record.seats:
        raise SetupError(f'"seats" must name one kind for each of {game.rules.players}')
    return Match(record, game)


@click.command()
@_file_argument
@_ascii_option
@_open_option
def resume(file: Path | None, only_ascii: bool, is_open: bool) -> None:
    """Go on with a saved game, or with the latest autosave."""
    file = _or_latest(file)
    with _blaming(file):
        match = _opened(file)
        for _ in match.replay():
            pass
    screen = Screen(match.game.rules.ruleset, only_ascii)
    try:
        Session(match, screen, Saver(screen, file, match.record), is_open).run()
    except SetupError as error:
        raise click.ClickException(f"{file} cannot go on: {error}") from None


@click.command()
@_file_argument
@_ascii_option
@_open_option
def replay(file: Path | None, only_ascii: bool, is_open: bool) -> None:
    """Show a saved game, or the latest autosave, move by move."""
    file = _or_latest(file)
    with _blaming(file):
        match = _opened(file)
        screen = Screen(match.game.rules.ruleset, only_ascii)
        humans = match.humans
        viewer = None if is_open or not humans else humans[0] if len(humans) == 1 else ONLOOKER
        try:
            _show(match, screen, viewer)
        except (EOFError, KeyboardInterrupt):
            screen.write()


def _show(match: Match, screen: Screen, viewer: int | None) -> None:
    keyboard, told = Keyboard(screen), 0
    waits = sys.stdout.isatty() and sys.stdin is not None and sys.stdin.isatty()
    introduce(screen, match)
    steps, is_at_end = match.replay(), False
    while not is_at_end:
        screen.write_lines(narrate(match.game, match.events[told:], viewer))
        if (waits or not match.decisions) and not match.game.over:
            screen.write("\n".join(["", *table(match.game, viewer), ""]))
        told = len(match.events)
        if waits and not match.game.over:
            answer = keyboard.read('Enter for the next move, "all" or "quit"> ').casefold()
            if answer.startswith("q"):
                return
            waits = not answer.startswith("a")
        is_at_end = next(steps, True) is True
    screen.write("\n".join(["", *table(match.game, viewer), ""]))
    if match.game.over:
        screen.write_lines(result(match))
    else:
        screen.write(f"The game is unfinished: Seat {match.game.actor} is to decide.")
