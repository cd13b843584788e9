"""`cardwright compare`: the setups that its options ask for."""

from collections.abc import Sequence
from itertools import product
from math import prod
from typing import Any

import click

from ...dsl.base.source import normalised
from ..arguments import load_rules
from ..simulation_run import SEATS_HELP, Run, run_options, setup_of

MAX_SETUPS = 16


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
    "--vary", multiple=True, callback=_variations, metavar="NAME=A,B", help="Compare values of an option."
)
@run_options
def compare(names: Sequence[str], seats: Sequence[str], vary: dict[str, list[str]], **options: Any) -> None:
    """Set variants, bots or option values side by side.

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
    setups = []
    for game, *values in product(names, *vary.values()):
        varied = dict(zip(vary, values, strict=True))
        rules = load_rules(game, run.settings | varied, run.players)
        for bots in seats:
            label = [game] * (len(names) > 1) + [f"{name}={value}" for name, value in varied.items()]
            setups.append(setup_of(game, rules, bots, " ".join(label + [bots] * (len(seats) > 1))))
    run.carry_out(setups)
