"""Measures decisions a second through `cardwright simulate`, as ratios within one run.

    python benchmarks/speed.py                    every shipped game, OpenSpiel's own forms, and two jobs
    python benchmarks/speed.py hearts youscout    only these games
    python benchmarks/speed.py --against PYTHON   also as a ratio to the Cardwright that this Python has

The yardstick is OpenSpiel's hearts(pass_cards=false), played at random with whole hands inside one C++ call.
Each round times both sides, so that they meet the same load, and a ratio is the median of its rounds. The
command is timed whole in a fresh process, with reading the ruleset, compiling it and working out the figures.
Only starting Python and importing the command are left out. Times are processor time, except for two jobs.
"""

import json
import os
import platform
import subprocess
import sys
from collections.abc import Callable
from functools import cache, partial
from statistics import geometric_mean, median
from time import process_time

import click
import pyspiel

from cardwright.dsl.reader.files import shipped_names

SETTINGS = {"hearts": ["hands=1", "passing=none"]}
YARDSTICK = "hearts(pass_cards=false)"
THEIR_FORMS = {
    "euchre": "euchre",
    "crazy-eights": "crazy_eights",
    "cribbage": "cribbage",
    "leduc-poker": "leduc_poker",
    "gin-rummy": "gin_rummy",
}
WITH_TWO_JOBS = ("hearts", "yin-yang", "youscout")

TIMED = """
import sys, time
from cardwright.cli.main import main
main.get_command(None, "simulate")
clock = getattr(time, sys.argv[1])
started = clock()
main(sys.argv[2:], standalone_mode=False)
print(clock() - started, file=sys.stderr)
"""

Rate = Callable[[], float]


def their_games(name: str, seeds: range) -> list[pyspiel.State]:
    game, states = pyspiel.load_game(name), []
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]
    for seed in seeds:
        states.append(state := game.new_initial_state())
        if name == YARDSTICK:
            state.apply_action(0)  # even with pass_cards=false, the first chance node picks a way to pass
        pyspiel.evaluate_bots(state, bots, seed)
    return states


def their_rate(name: str, seconds: float) -> float:
    """Only the players' moves count as decisions, and counting them is not timed."""
    taken, decisions, first = 0.0, 0, 1
    while taken < seconds:
        started = process_time()
        states = their_games(name, range(first, first := first + 200))
        taken += process_time() - started
        decisions += sum(move.player >= 0 for state in states for move in state.full_history())
    return decisions / taken


def simulate(python: str, game: str, games: int, jobs: int, clock: str) -> tuple[int, float]:
    """The decisions made, and the seconds taken."""
    arguments = ["simulate", game, f"--games={games}", f"--jobs={jobs}", "--seed=1", "--format=json"]
    arguments += [f"--set={setting}" for setting in SETTINGS.get(game, [])]
    done = subprocess.run(
        [python, "-c", TIMED, clock, *arguments], capture_output=True, text=True, check=True
    )
    return json.loads(done.stdout)["decisions"], float(done.stderr)


@cache
def games_for(python: str, game: str, seconds: float) -> int:
    """About how many games fill that time. A short trial would be lost in the noise of loading."""
    loading, games = simulate(python, game, 1, 1, "process_time")[1], 100
    while (playing := simulate(python, game, games, 1, "process_time")[1] - loading) < seconds / 3:
        games *= 4
    return max(1, round(games * seconds / playing))


def our_rate(python: str, game: str, seconds: float, jobs: int = 1, clock: str = "process_time") -> float:
    decisions, taken = simulate(python, game, games_for(python, game, seconds), jobs, clock)
    return decisions / taken


def table(title: str, against: str, rounds: int, rows: dict[str, tuple[Rate, Rate]]) -> list[float]:
    click.echo(f"\n| {title} | decisions a second | {against} | ratio | over the rounds |")
    click.echo("| --- | ---: | ---: | ---: | --- |")
    medians = []
    for game, (ours, theirs) in rows.items():
        pairs = [(ours(), theirs()) for _ in range(rounds)]
        ratios, rates = (
            [a / b for a, b in pairs],
            (f"{median(each):,.0f}" for each in zip(*pairs, strict=True)),
        )
        medians.append(median(ratios))
        label, spread = (
            " ".join([f"`{game}`", *SETTINGS.get(game, [])]),
            f"{min(ratios):.2f} to {max(ratios):.2f}",
        )
        click.echo(f"| {label} | {' | '.join(rates)} | {medians[-1]:.2f} | {spread} |")
    return medians


@click.command(help=__doc__.replace("\n\n", "\n\n\b\n", 1))
@click.argument("games", nargs=-1)
@click.option("--seconds", default=3.0, show_default=True, help="About how long each timed run of a game is.")
@click.option("--rounds", default=3, type=click.IntRange(min=1), show_default=True)
@click.option("--against", metavar="PYTHON", help="Only compare with the Cardwright that this Python has.")
@click.option("--scaling/--no-scaling", default=None, help="Time two jobs too. [default: with no GAMES]")
def main(
    games: tuple[str, ...], seconds: float, rounds: int, against: str | None, scaling: bool | None
) -> None:
    ours = {game: partial(our_rate, sys.executable, game, seconds) for game in games or shipped_names()}
    click.echo(
        f"Python {platform.python_version()}, OpenSpiel {pyspiel.__version__}, {platform.system()} on "
        f"{platform.machine()} with {os.cpu_count()} cores. Medians of {rounds} rounds of {seconds:g} s."
    )
    if against:
        listing = subprocess.check_output(
            [against, "-c", TIMED, "time", "list"], text=True, stderr=subprocess.DEVNULL
        )
        both = [game for game in ours if game in listing.split()]
        rows = {game: (ours[game], partial(our_rate, against, game, seconds)) for game in both}
        click.echo(f"\nGeometric mean: {geometric_mean(table('ruleset', 'the other', rounds, rows)):.1f}")
        return
    yardstick = partial(their_rate, YARDSTICK, seconds / 3)
    table("ruleset", "OpenSpiel's Hearts", rounds, {game: (rate, yardstick) for game, rate in ours.items()})
    if forms := {game: form for game, form in THEIR_FORMS.items() if game in ours}:
        rows = {game: (ours[game], partial(their_rate, form, seconds / 3)) for game, form in forms.items()}
        table("ruleset", "OpenSpiel's own form", rounds, rows)
    if scaling or (scaling is None and not games):
        timed = {
            game: partial(our_rate, sys.executable, game, 2 * seconds) for game in games or WITH_TWO_JOBS
        }
        rows = {
            game: (partial(rate, 2, "perf_counter"), partial(rate, 1, "perf_counter"))
            for game, rate in timed.items()
        }
        table("two jobs", "one job", rounds, rows)


if __name__ == "__main__":
    main()
