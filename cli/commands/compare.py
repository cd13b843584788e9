"""`cardwright compare`: the setups that its options ask for."""

from collections.abc import Iterable, Sequence
from itertools import product
from math import prod
from typing import Any

import click

from ...dsl.base.source import normalised
from ...interpreter import Rules
from ...playtest.bots.seats import seat_kinds
from ..arguments import load_rules
from ..compared_game import ComparedGame
from ..simulation_run import SEATS_HELP, Run, run_options, setup_of
from ..terminal.output import echo

MAX_SETUPS = 16
_PLAYERS = "players"


def _variations(
    context: click.Context, parameter: click.Parameter, written: tuple[str, ...]
) -> dict[str, list[str]]:
    varied: dict[str, list[str]] = {}
    for variation in written:
        name, _, listed = (part.strip() for part in normalised(variation).partition("="))
        values = [value.strip() for value in listed.split(",")]
        if not name or not all(values):
            raise click.BadParameter(f'write NAME=VALUE,VALUE..., not "{variation}"')
        if name in varied:
            raise click.BadParameter(f'"{name}" is varied twice; list all its values at once')
        varied[name] = values
    return varied


@click.command()
@click.argument("names", metavar="GAME...", nargs=-1, required=True)
@click.option("--seats", multiple=True, metavar="BOTS", help=f"{SEATS_HELP} Repeat it to compare bots.")
@click.option(
    "--vary",
    multiple=True,
    callback=_variations,
    metavar="NAME=A,B",
    help="Compare values of an option, of players, or of a cell such as kinds.Bakery.cost.",
)
@run_options
def compare(names: Sequence[str], seats: Sequence[str], vary: dict[str, list[str]], **options: Any) -> None:
    """Set variants, bots, options or cells side by side.

    Give several games, or --seats several times, or --vary. Every combination plays the same seeds, and
    each is measured against the first.
    """
    run, seats = Run(**options), seats or ["random"]
    count = prod(map(len, [names, seats, *vary.values()]))
    if count < 2:
        raise click.UsageError(
            "there is nothing to compare: give a second game, --seats twice, or --vary NAME=A,B"
        )
    if count > MAX_SETUPS:
        raise click.UsageError(f"that makes {count:,} setups, and at most {MAX_SETUPS} can be compared")
    if both := sorted(vary.keys() & run.settings.keys()):
        raise click.UsageError(f'"{both[0]}" is in both --set and --vary')
    loaded = [ComparedGame(name, load_rules(name, {}, None).ruleset) for name in dict.fromkeys(names)]
    wanted = dict.fromkeys(kind.strip() for bots in seats for kind in normalised(bots).split(","))
    games = {game.name: _with_bots(game, wanted, loaded) for game in loaded}
    setups = []
    for name, *values in product(names, *vary.values()):
        varied = dict(zip(vary, values, strict=True))
        game = games[name].with_cells({cell: value for cell, value in varied.items() if "." in cell})
        rules = _rules(game, {key: value for key, value in varied.items() if "." not in key}, run)
        for bots in seats:
            label = [name] * (len(names) > 1) + [f"{key}={value}" for key, value in varied.items()]
            setup = setup_of(name, rules, bots, " ".join(label + [bots] * (len(seats) > 1)))
            setups.append(setup._replace(variant=game.variant))
    run.carry_out(setups)


def _with_bots(game: ComparedGame, wanted: Iterable[str], lenders: Sequence[ComparedGame]) -> ComparedGame:
    """A bot that it lacks comes from the first game that has one of that name."""
    own = seat_kinds(Rules(game.ruleset))
    for bot in wanted:
        lender = next((other for other in lenders if bot in other.ruleset.bots), None)
        if lender and bot not in own:
            game = game.with_bot(bot, lender)
            echo(f'Note: {game.name} borrows the bot "{bot}" of {lender.name}.', err=True)
    return game


def _rules(game: ComparedGame, varied: dict[str, str], run: Run) -> Rules:
    settings, players = run.settings | varied, run.players
    if _PLAYERS in varied and _PLAYERS not in game.ruleset.options:
        if players is not None:
            raise click.UsageError("give --players or --vary players, not both")
        written = settings.pop(_PLAYERS)
        try:
            players = int(written)
        except ValueError:
            raise click.UsageError(f'a number of players is a whole number, not "{written}"') from None
    return Rules(game.ruleset, settings, players)
