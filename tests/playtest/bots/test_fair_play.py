"""Two games with the same events for a seat, but other secrets and seeds, are the same game to that seat."""

import gc
from random import Random
from types import FunctionType, ModuleType

import pytest

from cardwright.dsl.reader.files import shipped_names
from cardwright.interpreter import IllegalAction
from cardwright.playtest.bots.observation import Observer
from cardwright.playtest.bots.search import Search
from cardwright.playtest.bots.seats import Seats, seat_kinds
from tests.playtest.bots.bot_tools import loaded, played_again, position, sample

# Every card of these lies open, so only the seed is a secret.
OPEN_GAMES = {"four-houses"}


def twins(name, decisions):
    game = position(loaded(name), 3, decisions)
    others = (played_again(sample(game, seed), 1000 + seed) for seed in range(20))
    twin = next(other for other in others if other.view() != game.view() or name in OPEN_GAMES)
    assert twin.events(game.actor) == game.events(game.actor)
    return game, twin


def refusals(game):
    ruleset, found = game.rules.ruleset, []
    for name in ruleset.actions:
        for text in (name, *(f"{name} {card.id}" for card in ruleset.cards[::3])):
            try:
                found.append(game.resolve(text))
            except IllegalAction as error:
                found.append((error.kind, error.rule, error.reason))
    return found


def choices(game, kind, seeds):
    return [Seats(game.rules, [kind] * game.rules.players, seed).choose(game) for seed in seeds]


@pytest.mark.parametrize("name", shipped_names())
def test_secrets_change_nothing_that_a_seat_is_told_or_chooses(name):
    game, twin = twins(name, 14)
    assert twin.view(game.actor) == game.view(game.actor)
    assert twin.legal() == game.legal()
    assert refusals(twin) == refusals(game)
    for kind in seat_kinds(game.rules):
        kind = "search:16" if kind == "search" else kind
        assert choices(twin, kind, range(2)) == choices(game, kind, range(2))


def peeking_choices(game, seeds):
    observation = Observer(game.rules, game.actor).observe(game)
    observation.sample = lambda rng: game.clone()
    return [Search(16).choose(observation, Random(seed)) for seed in seeds]


@pytest.mark.parametrize("name", ["hearts", "gin-rummy"])
def test_a_bot_that_peeks_fails_that_test(name):
    game, twin = twins(name, 2)
    assert peeking_choices(game, range(2)) == peeking_choices(game.clone(), range(2))
    assert peeking_choices(game, range(2)) != peeking_choices(twin, range(2))


def test_an_observation_leads_to_neither_the_game_nor_its_seed():
    seed = 987_654_321_987
    game = position(loaded("hearts"), seed, 10)
    observation = Observer(game.rules, game.actor).observe(game)
    assert observation.sample(Random(0))
    waiting, reached = [observation], {}
    while waiting:
        each = waiting.pop()
        if id(each) not in reached and not isinstance(each, type | ModuleType | FunctionType):
            reached[id(each)] = each
            waiting += gc.get_referents(each)
    assert id(observation.legal[0]) in reached
    assert not {id(game), id(game.machine), id(game.machine.state), id(seed)} & reached.keys()
