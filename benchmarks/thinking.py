"""Measures the processor time of a whole decision of `search:200`, beside another release.

    python benchmarks/thinking.py                               this release alone, in every shipped game
    python benchmarks/thinking.py hearts --against OLD/python   beside the Cardwright that another Python has

Both are shown the same random games, and asked for one seat's move wherever it has a choice. So a decision
includes following the other seats' moves since the last one. Compiling the rules is left out.
"""

import json
import subprocess
from statistics import geometric_mean
from time import process_time

import click

from cardwright.interpreter import RulesetError, SetupError, load

try:
    from cardwright.playtest.bots.seats import Seats
except ImportError:  # release 1.0
    from cardwright.playtest.seats import Seats

BOT = "search:200"


def seconds_a_decision(name: str, decisions: int) -> float | None:
    """None if this release has no such game. No more than a third of the decisions come from one game."""
    try:
        rules = load(name)
    except (RulesetError, SetupError):
        return None
    times, seed = [], 0
    while len(times) <= decisions:
        seed, enough = seed + 1, min(len(times) + max(decisions // 3, 12), decisions + 1)
        game, seat = rules.start(seed), seed % rules.players + 1
        searching, at_random = (Seats(rules, [kind] * rules.players, seed) for kind in (BOT, "random"))
        while not game.over and len(times) < enough:
            if game.actor == seat and len(game.legal()) > 1:
                started = process_time()
                searching.choose(game)
                times.append(process_time() - started)
            game.apply(at_random.choose(game))
    return sum(times[1:]) / decisions


@click.command(help=__doc__.replace("\n\n", "\n\n\b\n", 1))
@click.argument("names", nargs=-1)
@click.option("--against", metavar="PYTHON", help="A Python that has the other release installed.")
@click.option("--decisions", type=click.IntRange(1), help="How many in each game. [default: 36]")
@click.option("--quick", is_flag=True, help="Take under a minute.")
@click.option("--bare", is_flag=True, hidden=True)
def main(names: tuple[str, ...], against: str | None, decisions: int | None, quick: bool, bare: bool) -> None:
    decisions = decisions or (5 if quick and against else 36)
    if bare:
        click.echo(json.dumps(seconds_a_decision(names[0], decisions)))
        return
    from cardwright.dsl.reader.files import shipped_names

    ratios = []
    for name in names or shipped_names():
        ours, line = seconds_a_decision(name, decisions), ""
        if ours is None:
            raise click.ClickException(f"{name} cannot be loaded")
        command = [against, "-P", __file__, name, f"--decisions={decisions}", "--bare"]
        if against and (theirs := json.loads(subprocess.check_output(command))):
            ratios.append(theirs / ours)
            line = f"{1000 * theirs:9.0f} ms{ratios[-1]:7.1f} times"
        click.echo(f"{name:18}{1000 * ours:7.1f} ms{line}")
    if ratios:
        click.echo(f"The geometric mean of {len(ratios)} games is {geometric_mean(ratios):.1f} times.")


if __name__ == "__main__":
    main()
