"""What the tests of bots share."""

from functools import cache
from pathlib import Path
from random import Random

from cardwright.interpreter import Action, load
from cardwright.interpreter.rules import load_text
from cardwright.playtest.bots.observation import Observer
from cardwright.playtest.bots.seats import Seats

SECRETS = Path(__file__).with_name("secrets.yaml")


@cache
def loaded(name, players=None, **options):
    return load(name, options, players)


def written(text, **options):
    return load_text(text, "test.yaml", options)


def positions(rules, seed, limit):
    """One random game, at each of its decisions."""
    game, seats = rules.start(seed), Seats(rules, ["random"] * rules.players, seed)
    while not game.over and len(game.history) <= limit:
        yield game
        game.apply(seats.choose(game))


def position(rules, seed, decisions):
    """The last real choice within so many decisions of a random game."""
    return [game.clone() for game in positions(rules, seed, decisions) if len(game.moves()) > 1][-1]


def sample(game, seed=0, seat=None):
    return Observer(game.rules, seat or game.actor).observe(game).sample(Random(seed))


def played_again(game, seed):
    """The game that these shuffles and decisions give through the public interface, with another seed."""
    events = game.events()
    again = game.rules.start(seed, [event["cards"][::-1] for event in events if event["type"] == "shuffle"])
    while (time := len(again.events())) < len(events):
        again.apply(Action(events[time]["name"], tuple(events[time]["args"].items())))
    return again
