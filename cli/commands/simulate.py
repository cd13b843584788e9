"""`cardwright simulate`."""

from typing import Any

import click

from ..arguments import load_rules
from ..simulation_run import SEATS_HELP, Run, run_options, setup_of


@click.command()
@click.argument("game")
@click.option("--seats", default="random", metavar="BOTS", help=f"{SEATS_HELP} [default: random]")
@run_options
def simulate(game: str, seats: str, **options: Any) -> None:
    """Have bots play many games, and report the figures.

    Each figure comes with its 95% interval. Ctrl-C prints the results so far.
    """
    run = Run(**options)
    run.carry_out([setup_of(game, load_rules(game, run.settings, run.players), seats)])
