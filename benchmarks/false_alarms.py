"""Measures how often `compare` says that equal games differ, and how often it finds a real difference.

    python benchmarks/false_alarms.py                    every case, on seeds 1 to 200
    python benchmarks/false_alarms.py --seeds 1200 2     the second case, on more

Equal games get different luck from shuffles that change nothing but the numbers of the later ones. The exit
status is 1 if more than 1 run in 20 is a false alarm, in all or beyond doubt in one case, or if the games of
a pair mostly went alike.
"""

import sys
import tempfile
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import click

from cardwright.interpreter import load
from cardwright.playtest.simulation.batches import Plan, play_batch
from cardwright.playtest.simulation.intervals import wilson
from cardwright.playtest.simulation.outcomes import Setup
from cardwright.playtest.simulation.results import Results
from cardwright.playtest.simulation.significance import FALSE_ALARMS

HEARTS = """\
extends: hearts
options: {hands: 1, passing: none}
add: {options: {idle: {default: 0}}}
steps:
  game: |
    repeat idle: shuffle deck
    repeat until game_over: play_hand
    end "The last hand is over." won by lowest score
remove: examples
"""
YOUSCOUT = """\
extends: youscout
add: {options: {idle: {default: 0}}}
steps:
  game: |
    repeat idle: shuffle talon
    make_board
    you chooses start
    terminal ⇒ talon
    shuffle talon
    repeat:
      you chooses draw
      if drawn = terminal: count_terminal
      else: follow_rule
remove: examples
"""
# Rare endings, a rare large score, and a measure with many small groups.
RAFFLE = f"""\
name: Raffle
players: 2
options: {{idle: {{default: 0}}, winning: {{default: 30}}}}
tables:
  numbers: |
    ticket  value
{"".join(f"    t{number}  {number}{chr(10)}" for number in range(1, 61))}
cards: {{tickets: {{each: numbers}}}}
zones: {{deck: {{seen_by: nobody}}}}
state: {{drawn: number}}
steps:
  game: |
    repeat idle + 1: shuffle deck
    set drawn to top(deck).value
    set score[first(players)] to if drawn = 1 then 1000 else drawn mod 2
    if drawn = 1: end "The jackpot." won by first(players)
    if drawn = 60: end "A blank." won by nobody
    if drawn <= winning: end "A low ticket." won by first(players)
    end "A high ticket." won by last(players)
measures:
  prize: {{value: "if bottom(deck).value <= 6 then 50 else 0", by: drawn mod 12}}
  low: {{value: bottom(deck).value <= 30, by: drawn mod 12}}
"""


class Case(NamedTuple):
    """`change` makes the later setups really differ from the first."""

    name: str
    ruleset: str
    games: int
    setups: int = 2
    change: dict[str, object] = {}


CASES = [
    Case("Hearts", HEARTS, 10),
    Case("Hearts", HEARTS, 200),
    Case("Hearts", HEARTS, 50, setups=4),
    Case("Youscout", YOUSCOUT, 30),
    Case("Youscout", YOUSCOUT, 200),
    Case("a raffle", RAFFLE, 5),
    Case("a raffle", RAFFLE, 30),
    Case("a raffle", RAFFLE, 1000),
    Case("a raffle", RAFFLE, 200, setups=6),
    Case("a raffle, 50% to 60%", RAFFLE, 1000, change={"winning": 36}),
    Case("a raffle, 50% to 80%", RAFFLE, 100, change={"winning": 48}),
]


def setups_of(case: Case) -> tuple[Setup, ...]:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "game.yaml")).write_text(case.ruleset, encoding="utf-8")
        # So many that no shuffle of one setup has the number of a shuffle of another.
        loaded = [load(path, {"idle": 5 * n} | (case.change if n else {})) for n in range(case.setups)]
    return tuple(Setup(case.name, rules, ("random",) * rules.players) for rules in loaded)


def measure(case: Case, seeds: int) -> tuple[float, float, float]:
    """The shares of pairs of games that went differently, of runs with an interval off 0, and of alarms."""
    setups, unlike, off_zero, alarms = setups_of(case), 0, 0, 0
    for seed in range(1, seeds + 1):
        plan = Plan(setups, case.games, seed, keep_outcomes=True)
        batch = play_batch(plan, range(1, case.games + 1))
        results = Results(plan, batch.tally)
        unlike += sum(first != last for first, *_, last in zip(*batch.outcomes, strict=True))
        off_zero += any(d.verdict != "cannot tell" for f in results.figures for d in f.differences if d)
        alarms += any(results.clear_differences)
    return unlike / seeds / case.games, off_zero / seeds, alarms / seeds


@click.command(help=__doc__)
@click.option("--seeds", type=click.IntRange(1), default=200, show_default=True)
@click.argument("numbers", nargs=-1, type=click.IntRange(1, len(CASES)))
def main(seeds: int, numbers: tuple[int, ...]) -> None:
    click.echo(f"{'':22}{'setups':>7}{'games':>7}{'unlike':>8}{'an interval off 0':>19}{'differs':>9}")
    is_sound, rates = True, []
    for case in [CASES[number - 1] for number in numbers] or CASES:
        unlike, off_zero, alarms = measure(case, seeds)
        click.echo(f"{case.name:22}{case.setups:7}{case.games:7}{unlike:8.0%}{off_zero:19.1%}{alarms:9.1%}")
        if not case.change:
            rates.append(alarms)
            is_sound &= unlike > 0.5 and wilson(round(alarms * seeds), seeds)[0] <= FALSE_ALARMS
    if rates:
        click.echo(f"False alarms in all: {fmean(rates):.1%}")
    sys.exit(not is_sound or fmean(rates or [0]) > FALSE_ALARMS)


if __name__ == "__main__":
    main()
