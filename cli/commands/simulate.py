"""The commands `simulate` and `compare`: their options, and the setups that those ask for."""

import sys
from collections.abc import Callable, Sequence
from itertools import product
from math import prod
from pathlib import Path
from typing import Any

import click

from ...dsl.base.limits import MAX_BOT_DECISIONS
from ...dsl.base.source import normalised
from ...interpreter import Rules, SetupError
from ...playtest.bots.seats import read_seats
from ...playtest.simulation.outcomes import Setup, one_line
from ..arguments import load_rules, players_option, set_option
from ..destination import FileToWrite, output_option
from ..simulation_run import Run

MAX_SETUPS = 16
MAX_JOBS = 256

_SEATS_HELP = "A bot for each seat, parted by commas, or one for all: random, search, or the game's own."


def _report_file(context: click.Context, parameter: click.Parameter, path: Path | None) -> Path | None:
    """The ending keeps a slip from overwriting a ruleset."""
    if path and path.suffix.lower() not in (".html", ".htm"):
        raise click.BadParameter(f'the report is a web page, so name it like "{path.stem or "report"}.html"')
    return path


def _run_options(command: Callable[..., None]) -> Callable[..., None]:
    """Besides `players` and `settings`, these pass the fields of `Run`."""
    positive = click.IntRange(1, sys.maxsize)
    options = [
        click.option("--games", type=positive, default=1000, metavar="N", help="How many. [default: 1000]"),
        click.option("--seed", type=int, metavar="N", help="The same seed gives the same figures."),
        players_option,
        set_option,
        click.option(
            "--max-decisions",
            type=positive,
            default=MAX_BOT_DECISIONS,
            metavar="N",
            help=f"A game that is longer counts as unfinished. [default: {MAX_BOT_DECISIONS}]",
        ),
        click.option("--jobs", type=click.IntRange(1, MAX_JOBS), metavar="N", help="Use N local processes."),
        click.option("--cluster", metavar="ADDRESS", help="Use the Dask scheduler at this address."),
        click.option(
            "--format",
            type=click.Choice(["table", "json", "csv"]),
            default="table",
            help="csv has a row for each game. [default: table]",
        ),
        output_option,
        click.option(
            "--report",
            type=FileToWrite(),
            callback=_report_file,
            metavar="FILE.html",
            help="Also write a page with charts.",
        ),
    ]
    for option in reversed(options):
        command = option(command)
    return command


@click.command()
@click.argument("game")
@click.option("--seats", default="random", metavar="BOTS", help=f"{_SEATS_HELP} [default: random]")
@_run_options
def simulate(game: str, seats: str, settings: dict[str, str], players: int | None, **run: Any) -> None:
    """Have bots play many games, and report the figures.

    Each figure comes with its 95% interval. Ctrl-C prints the results so far.
    """
    Run(**run).carry_out([_setup(game, load_rules(game, settings, players), seats)])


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
@click.option("--seats", multiple=True, metavar="BOTS", help=f"{_SEATS_HELP} Repeat it to compare bots.")
@click.option(
    "--vary", multiple=True, callback=_variations, metavar="NAME=A,B", help="Compare values of an option."
)
@_run_options
def compare(
    names: Sequence[str],
    seats: Sequence[str],
    vary: dict[str, list[str]],
    settings: dict[str, str],
    players: int | None,
    **run: Any,
) -> None:
    """Set variants, bots or option values side by side.

    Give several games, or --seats several times, or --vary. Every combination plays the same seeds, and
    each is measured against the first.
    """
    seats = seats or ["random"]
    count = prod(map(len, [names, seats, *vary.values()]))
    if count < 2:
        raise click.UsageError(
            "there is nothing to compare: give a second game, --seats twice, or --vary NAME=A,B"
        )
    if count > MAX_SETUPS:
        raise click.UsageError(f"that makes {count:,} setups, and at most {MAX_SETUPS} can be compared")
    if both := sorted(vary.keys() & settings.keys()):
        raise click.UsageError(f'"{both[0]}" is in both --set and --vary')
    setups = []
    for game, *values in product(names, *vary.values()):
        varied = dict(zip(vary, values, strict=True))
        rules = load_rules(game, settings | varied, players)
        for bots in seats:
            label = [game] * (len(names) > 1) + [f"{name}={value}" for name, value in varied.items()]
            setups.append(_setup(game, rules, bots, " ".join(label + [bots] * (len(seats) > 1))))
    Run(**run).carry_out(setups)


def _setup(game: str, rules: Rules, seats: str, label: str = "") -> Setup:
    try:
        return Setup(game, rules, read_seats(rules, seats, humans=False), one_line(label))
    except SetupError as error:
        raise click.UsageError(str(error)) from None
