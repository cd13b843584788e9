"""Measures how often a bot wins against random bots, beside a random bot in its place.

    python benchmarks/strength.py                                 the founding games and Hearts
    python benchmarks/strength.py royal-game --bot climber        one game, and another bot
    python benchmarks/strength.py --samples                       how often and how fast samples are found

The bot takes each seat in turn. The exit status is 1 unless its 95% interval lies wholly above random's.
"""

import sys
import time
from random import Random
from statistics import fmean

import click

from cardwright.dsl.reader.files import shipped_names
from cardwright.interpreter import Rules, load
from cardwright.playtest.bots.observation import Observer
from cardwright.playtest.bots.seats import Seats, play_out
from cardwright.playtest.simulation.intervals import wilson

USUAL_GAMES = {"youscout": 600, "yin-yang": 24, "royal-game": 16, "hearts": 12}
LIMIT = 20_000
SAMPLED_DECISIONS = 500


def wins(rules: Rules, bot: str, games: int) -> int:
    """A shared win counts, and an unfinished game does not."""
    won = 0
    for seed in range(games):
        seat = seed % rules.players + 1
        kinds = [bot if other == seat else "random" for other in range(1, rules.players + 1)]
        won += seat in play_out(rules, kinds, seed, LIMIT).winners
    return won


def rate(won: int, games: int) -> str:
    low, high = wilson(won, games)
    return f"{won / games:6.1%} ({low:.1%} to {high:.1%})".ljust(26)


def is_stronger(name: str, bot: str, games: int) -> bool:
    rules, random_games = load(name), max(20 * games, 500)
    won, baseline = wins(rules, bot, games), wins(rules, "random", random_games)
    is_clear = wilson(won, games)[0] > wilson(baseline, random_games)[1]
    verdict = "stronger" if is_clear else "CANNOT TELL"
    click.echo(f"{name:18}{games:6}  {rate(won, games)}{rate(baseline, random_games)}{verdict}")
    return is_clear


def sample(name: str, games: int) -> None:
    """At every fifth decision or so of one seat in random games, asks for a sample. Then for a hint."""
    rules, found, times, thinking = load(name), [], [], []
    for seed in range(games):
        game, seat, rng = rules.start(seed), seed % rules.players + 1, Random(seed)
        seats, observer = Seats(rules, ["random"] * rules.players, seed), Observer(rules, seat)
        while not game.over and len(game.history) < SAMPLED_DECISIONS:
            if game.actor == seat and rng.random() < 0.2:
                observation = observer.observe(game)
                found.append(observation.sample(rng) is not None)
                start = time.process_time()
                observation.sample(rng)
                times.append(time.process_time() - start)
                if len(game.legal()) > 1 and len(thinking) < 3 and rng.random() < 0.2:
                    start = time.process_time()
                    seats.hint(game)
                    thinking.append(time.process_time() - start)
            game.apply(seats.choose(game))
    mean, slowest = 1000 * fmean(times or [0]), f"{max(thinking):.1f} s" if thinking else "-"
    click.echo(f"{name:18}{sum(found):6} of {len(found):<6}{mean:7.1f} ms{slowest:>14}")


@click.command(help=__doc__)
@click.argument("names", nargs=-1)
@click.option("--bot", default="search:60", show_default=True)
@click.option("--games", type=click.IntRange(1), help="How many games of each ruleset.")
@click.option("--samples", is_flag=True)
def main(names: tuple[str, ...], bot: str, games: int | None, samples: bool) -> None:
    if samples:
        click.echo(f"{'game':18}{'found':>6}{'a sample':>20}{'slowest hint':>14}")
        for name in names or shipped_names():
            sample(name, games or 8)
        return
    click.echo(f"{'game':18}{'games':>6}  {bot:26}random")
    verdicts = [is_stronger(name, bot, games or USUAL_GAMES.get(name, 40)) for name in names or USUAL_GAMES]
    sys.exit(not all(verdicts))


if __name__ == "__main__":
    main()
