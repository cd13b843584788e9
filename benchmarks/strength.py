"""Measures how a bot does against random bots, beside a random bot in its place.

    python benchmarks/strength.py                                 every shipped game
    python benchmarks/strength.py royal-game --bot climber        one game, and another bot

The bot takes each seat in turn. A game for stakes, whose scores add up to 0, is judged by the mean score, and
any other by wins, of which a shared one counts. The exit status is 1 unless the bot's 95% interval lies
wholly above random's in every game.
"""

import sys
from math import sqrt
from statistics import fmean, stdev

import click

from cardwright.dsl.reader.files import shipped_names
from cardwright.interpreter import Rules, load
from cardwright.interpreter.engine import Doubts, Outcome, play_run
from cardwright.playtest.bots.seats import play_out
from cardwright.playtest.simulation.intervals import t_quantile, wilson

LIMIT = 20_000
RANDOM_GAMES = 2000
CHOICES = 20_000
"""A game is played at least 200 times, and until the bot has made this many choices."""

Played = list[tuple[int, Outcome]]
"""Each with the seat that is judged."""


def played(rules: Rules, bot: str, games: int, choices: int, doubts: Doubts) -> Played:
    found: Played = []
    while len(found) < games or 0 < doubts.decisions < choices or len(found) % rules.players:
        seat = len(found) % rules.players + 1
        kinds = [bot if other == seat else "random" for other in range(1, rules.players + 1)]
        found.append((seat, play_out(rules, kinds, len(found), LIMIT, doubts)))
    return found


def figure(games: Played, is_for_stakes: bool) -> tuple[float, float, str]:
    """The ends of its interval, and its text."""
    if is_for_stakes:
        scores = [float(game.scores[seat - 1]) for seat, game in games]
        mean, margin = fmean(scores), t_quantile(len(games) - 1) * stdev(scores) / sqrt(len(games))
        return mean - margin, mean + margin, f"{mean:+.2f} ± {margin:.2f}"
    won = sum(seat in game.winners for seat, game in games)
    low, high = wilson(won, len(games))
    return low, high, f"{won / len(games):.1%} ({low:.1%} to {high:.1%})"


def is_stronger(name: str, bot: str, games: int, choices: int, random_games: int) -> bool:
    rules, doubts = load(name), Doubts()
    run = play_run(rules, ["random"] * rules.players, 0, range(random_games), LIMIT)
    at_random = [(number % rules.players + 1, game) for number, game in enumerate(run.outcomes.rows())]
    is_for_stakes = all(not sum(g.scores) for _, g in at_random) and any(any(g.scores) for _, g in at_random)
    ours = played(rules, bot, games, choices, doubts)
    (low, _, text), (_, high, baseline) = figure(ours, is_for_stakes), figure(at_random, is_for_stakes)
    loose = f"{doubts.loose / max(doubts.followed, 1):.1%}"
    verdict = "stronger" if low > high else "CANNOT TELL"
    click.echo(f"| `{name}` | {len(ours)} | {text} | {baseline} | {loose} | {doubts.failed} | {verdict} |")
    return low > high


@click.command(help=__doc__.replace("\n\n", "\n\n\b\n", 1))
@click.argument("names", nargs=-1)
@click.option("--bot", default="search:60", show_default=True)
@click.option(
    "--games", type=click.IntRange(2), help="Just so many of each ruleset, to a round of the seats."
)
@click.option("--quick", is_flag=True, help="Take under a minute, with too few games to tell for some.")
def main(names: tuple[str, ...], bot: str, games: int | None, quick: bool) -> None:
    size = (games, 0) if games else (2, 300) if quick else (200, CHOICES)
    click.echo(f"| game | games | `{bot}` | `random` in its place | loose steps | failed playouts | |")
    click.echo("| --- | ---: | --- | --- | ---: | ---: | --- |")
    verdicts = [
        is_stronger(name, bot, *size, 200 if quick else RANDOM_GAMES) for name in names or shipped_names()
    ]
    sys.exit(not all(verdicts))


if __name__ == "__main__":
    main()
