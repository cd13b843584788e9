"""What the tests of bots share."""

from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random

from cardwright.interpreter import Game, IllegalAction, SetupError, load
from cardwright.interpreter.engine import Searcher
from cardwright.interpreter.layout import TRACE
from cardwright.interpreter.machine import Machine
from cardwright.interpreter.native import search
from cardwright.interpreter.reference.trace import Trace
from cardwright.interpreter.rules import load_text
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


def problem(game, searcher=None):
    searcher = searcher or Searcher(game.rules, game.actor, 1)
    return searcher.mind(game).problem(len(game.history))


def samples(game, count, searcher=None):
    """The games in which the actor's search would play."""
    rules, found = game.rules, []
    for state in search.samples(rules.native, problem(game, searcher), count):
        state[TRACE] = Trace(rules.lowered.layout, state[rules.lowered.layout.variable_slots])
        found.append(Game(rules, Machine(rules.watched, state)))
        found[-1].machine.stand()
    return found


def twin_of(game, trades=5):
    """A game that shows the actor the same events, with another seed and, if it can, other secrets."""
    rng, seen, events = Random(0), game.events(game.actor), game.events()
    stack = [event["cards"][::-1] for event in events if event["type"] == "shuffle"]
    rolls = [event["value"] for event in events if event["type"] == "roll"]

    def played(stack):
        twin = game.rules.start(999, stack, rolls)
        for action in game.history:
            twin.apply(action)
        return twin

    differing = []
    for _ in range(200 if any(stack) else 0):
        other = [cards[:] for cards in stack]
        cards = rng.choice(list(filter(None, other)))
        a, b = rng.randrange(len(cards)), rng.randrange(len(cards))
        cards[a], cards[b] = cards[b], cards[a]
        with suppress(IllegalAction, SetupError):
            if (twin := played(other)).events(game.actor) == seen and twin.view() != game.view():
                stack, differing = other, [*differing, twin]
        if len(differing) == trades:
            break
    return differing[-1] if differing else played(stack)
