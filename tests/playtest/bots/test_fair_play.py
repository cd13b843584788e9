"""Two games with the same events for a seat, but other secrets and seeds, are the same game to that seat."""

import gc
from types import FunctionType, ModuleType

import pytest

from cardwright.dsl.reader.files import shipped_names
from cardwright.interpreter import IllegalAction
from cardwright.interpreter.engine import Budget, Searcher, searching
from cardwright.interpreter.follower.guess import Guess
from cardwright.playtest.bots.seats import Seats, seat_kinds
from tests.playtest.bots.bot_tools import SECRETS, loaded, position, problem, samples, twin_of

# Every card of these lies open, so only the seed is a secret.
OPEN_GAMES = {"four-houses"}


def twins(name, decisions, **options):
    game = position(loaded(name, **options), 3, decisions)
    twin = twin_of(game)
    assert twin.events(game.actor) == game.events(game.actor)
    assert twin.view() != game.view() or name in OPEN_GAMES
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


def thoughts(game):
    """All that search makes of a game."""
    advice = [Searcher(game.rules, game.actor, seed).advice(game, Budget(40)) for seed in range(2)]
    return advice, [sample.view() for sample in samples(game, 3)]


@pytest.mark.parametrize("name", shipped_names())
def test_secrets_change_nothing_that_a_seat_is_told_or_chooses(name):
    game, twin = twins(name, 14)
    assert twin.view(game.actor) == game.view(game.actor)
    assert twin.legal() == game.legal()
    assert refusals(twin) == refusals(game)
    assert thoughts(twin) == thoughts(game)
    for kind in seat_kinds(game.rules):
        kind = "search:16" if kind == "search" else kind
        assert choices(twin, kind, range(2)) == choices(game, kind, range(2))


@pytest.mark.parametrize("way", loaded(SECRETS).ruleset.options["way"].choices)
def test_no_way_of_hiding_gives_search_a_secret(way):
    game, twin = twins(SECRETS, 12, way=way)
    assert thoughts(twin) == thoughts(game)


@pytest.mark.parametrize("name", ["hearts", "gin-rummy"])
def test_a_bot_that_peeks_fails_that_test(name, monkeypatch):
    def peeking_choices(game):
        layout = game.rules.lowered.layout
        real = Guess(layout, [], game.machine.clone(game.rules.quiet).state, [1 << c for c in range(52)])
        monkeypatch.setattr(searching.Follower, "catch_up", lambda follower, record: [real])
        return choices(game, "search:16", range(4))

    game = position(loaded(name), 3, 2)
    twin = twin_of(game, trades=30)
    assert peeking_choices(game) == peeking_choices(game.clone())
    assert peeking_choices(game) != peeking_choices(twin)


def test_what_search_is_given_leads_to_neither_the_game_nor_its_seed():
    seed = 987_654_321_987
    game = position(loaded("hearts"), seed, 10)
    searcher = Searcher(game.rules, game.actor, 1)
    given = problem(game, searcher)
    waiting, reached = [given, searcher.mind(game)], {}
    while waiting:
        each = waiting.pop()
        if id(each) not in reached and not isinstance(each, type | ModuleType | FunctionType):
            reached[id(each)] = each
            waiting += gc.get_referents(each)
    assert id(given.guesses[0].state) in reached
    assert not {id(game), id(game.machine), id(game.machine.state), id(seed)} & reached.keys()
