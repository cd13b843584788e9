"""Measures decisions per second through `cardwright simulate`, as a ratio to OpenSpiel in the same run.

    python benchmarks/speed.py                    every shipped game, OpenSpiel's C++ rate, and two jobs
    python benchmarks/speed.py hearts youscout    only these games

The yardstick is OpenSpiel's hearts(pass_cards=false), played at random from a Python loop and counted as 52
plays a hand. Each round times the yardstick and then the command, so that both meet the same load, and a
ratio is the median of its rounds. The command runs in this process and is timed whole, with reading the
ruleset, compiling it and working out the figures. Only starting Python and importing are left out.
"""

import contextlib
import io
import json
import os
import platform
import random
from collections.abc import Callable
from statistics import median
from time import perf_counter

import click
import pyspiel

from cardwright.cli.main import main as cardwright
from cardwright.dsl.reader.files import shipped_names

PLAYS_A_HAND = 52
SETTINGS = {"hearts": ["hands=1", "passing=none"]}
TARGETS = {"hearts": 0.6, "youscout": 0.6, "yin-yang": 0.4}
TWO_JOBS_TARGET = 1.7

YARDSTICK = pyspiel.load_game("hearts(pass_cards=false)")


def new_hand() -> pyspiel.State:
    """Even with pass_cards=false, the first chance node picks a way to pass. Outcome 0 is not to.

    `legal_actions` offers only that one, but `chance_outcomes` offers all four.
    """
    state = YARDSTICK.new_initial_state()
    state.apply_action(0)
    return state


def python_loop(seconds: float) -> float:
    """Chance in this game is uniform, so the deal too takes `legal_actions`: the quickest way to drive it."""
    draw, new_state, hands, started = random.Random(1).random, YARDSTICK.new_initial_state, 0, perf_counter()
    while perf_counter() - started < seconds:
        for _ in range(50):
            state = new_state()
            legal_actions, apply_action = state.legal_actions, state.apply_action
            while actions := legal_actions():
                apply_action(actions[int(draw() * len(actions))])
        hands += 50
    return hands * PLAYS_A_HAND / (perf_counter() - started)


def usual_loop(seconds: float) -> float:
    """The loop that most programs use, which asks what kind of node each is. It is shown only for scale."""
    choose, hands, started = random.Random(1).choice, 0, perf_counter()
    while perf_counter() - started < seconds:
        hands += 1
        state = new_hand()
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(choose(state.chance_outcomes())[0])
            else:
                state.apply_action(choose(state.legal_actions()))
    return hands * PLAYS_A_HAND / (perf_counter() - started)


def all_cpp(seconds: float) -> float:
    """Whole hands, the deal too, inside one call."""
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(YARDSTICK.num_players())]
    hands, started = 0, perf_counter()
    while perf_counter() - started < seconds:
        hands += 1
        pyspiel.evaluate_bots(new_hand(), bots, hands)
    return hands * PLAYS_A_HAND / (perf_counter() - started)


def simulate(game: str, games: int, jobs: int = 1) -> tuple[int, float]:
    """The decisions made, and the seconds taken."""
    arguments = ["simulate", game, f"--games={games}", f"--jobs={jobs}", "--seed=1", "--format=json"]
    arguments += [f"--set={setting}" for setting in SETTINGS.get(game, [])]
    started = perf_counter()
    with contextlib.redirect_stdout(io.StringIO()) as output:
        if cardwright(arguments, standalone_mode=False):
            raise click.ClickException(f"{game} could not be simulated")
    return json.loads(output.getvalue())["decisions"], perf_counter() - started


def games_for(game: str, seconds: float) -> int:
    """About how many games fill that time."""
    simulate(game, 1)
    loading, games = simulate(game, 1)[1], 4
    while (playing := simulate(game, games)[1] - loading) < 0.3:
        games *= 4
    return max(1, round(games * seconds / playing))


def rate_of(game: str, games: int, jobs: int = 1) -> Callable[[], float]:
    def rate() -> float:
        decisions, seconds = simulate(game, games, jobs)
        return decisions / seconds

    return rate


def row(
    label: str, ours: Callable[[], float], theirs: Callable[[], float], rounds: int, target: float
) -> None:
    pairs = [(theirs(), ours()) for _ in range(rounds)]
    ratios = [rate / yardstick for yardstick, rate in pairs]
    yardstick, rate = (median(rates) for rates in zip(*pairs, strict=True))
    verdict = f"{target}: {'met' if median(ratios) >= target else 'missed'}" if target else ""
    spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
    click.echo(f"| {label} | {rate:,.0f} | {yardstick:,.0f} | {median(ratios):.2f} | {spread} | {verdict} |")


def heading(what: str, against: str) -> None:
    click.echo(f"\n| {what} | decisions a second | {against} | ratio | over the rounds | target |")
    click.echo("| --- | ---: | ---: | ---: | --- | --- |")


@click.command(help=__doc__.replace("\n\n", "\n\n\b\n", 1))
@click.argument("games", nargs=-1)
@click.option("--seconds", default=3.0, show_default=True, help="About how long each timed run of a game is.")
@click.option("--rounds", default=3, type=click.IntRange(min=1), show_default=True)
@click.option(
    "--scaling/--no-scaling", default=None, help="Time two jobs against one. [default: with no GAMES]"
)
def main(games: tuple[str, ...], seconds: float, rounds: int, scaling: bool | None) -> None:
    def yardstick() -> float:
        return python_loop(seconds / 3)

    chosen = games or sorted(shipped_names(), key=lambda name: name not in TARGETS)
    click.echo(
        f"Python {platform.python_version()}, OpenSpiel {pyspiel.__version__}, {platform.system()} on "
        f"{platform.machine()} with {os.cpu_count()} cores. Medians of {rounds} rounds of {seconds:g} s."
    )
    heading("ruleset", "OpenSpiel from Python")
    counts = {}
    for game in chosen:
        counts[game] = games_for(game, seconds)
        label = " ".join([f"`{game}`", *SETTINGS.get(game, [])])
        row(label, rate_of(game, counts[game]), yardstick, rounds, TARGETS.get(game, 0))
    if not games:
        row("OpenSpiel, the usual Python loop", lambda: usual_loop(seconds / 3), yardstick, rounds, 0)
        row("OpenSpiel, all in C++", lambda: all_cpp(seconds / 3), yardstick, rounds, 0)
    if scaling or (scaling is None and not games):
        heading("two jobs", "one job")
        for game in games or [game for game in chosen if game in TARGETS]:
            two, one = (rate_of(game, counts[game] * 2, jobs) for jobs in (2, 1))
            row(f"`{game}`", two, one, rounds, TWO_JOBS_TARGET)


if __name__ == "__main__":
    main()
