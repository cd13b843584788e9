from collections import Counter
from random import Random

import pytest

from cardwright.dsl.reader.files import shipped_names
from cardwright.interpreter.examples import Examples
from cardwright.playtest.bots.observation import Observer
from cardwright.playtest.bots.seats import Seats
from tests.playtest.bots.bot_tools import SECRETS, loaded, played_again, position, positions, sample


def assert_samples_fit(rules, seed, limit, every):
    seat = seed % rules.players + 1
    observer, rng = Observer(rules, seat), Random(seed)
    for game in positions(rules, seed, limit):
        if len(game.history) % every == 0:
            found = observer.observe(game).sample(rng)
            assert found, f"no sample after {len(game.history)} decisions"
            assert found.events(seat) == game.events(seat)
            assert found.view(seat) == game.view(seat)
            assert found.actor == game.actor


@pytest.mark.parametrize("name", shipped_names())
def test_samples_fit_in_every_shipped_game(name):
    assert_samples_fit(loaded(name), 1, 80, 20)


@pytest.mark.parametrize("way", loaded(SECRETS).ruleset.options["way"].choices)
def test_samples_fit_whatever_is_hidden(way):
    for seed in range(2):
        assert_samples_fit(loaded(SECRETS, way=way), seed, 30, 5)


@pytest.mark.parametrize(
    ("name", "players", "options"),
    [("crazy-eights", 5, {"draw_freely": False}), ("cribbage", 3, {}), ("royal-game", 6, {})],
)
def test_samples_fit_at_a_fuller_table(name, players, options):
    assert_samples_fit(loaded(name, players, **options), 1, 300, 75)


@pytest.mark.parametrize("by_hand", [False, True])
def test_a_knock_is_explained_by_the_cards_shown_after_it(by_hand):
    rules = loaded("gin-rummy", meld_by_hand=by_hand)
    hands = "AS 2S 3S 4H 5H 6H 9C 9D 9H KD", "KS QS 7S TH 8H 2C 5C JC 3D 7D"
    dealt = [card for pair in zip(*map(str.split, hands), strict=True) for card in pair]
    game = rules.start(1, [[*dealt, "AD"]])
    knocker = game.actor
    assert set(game.view()["zones"][f"hand[{knocker}]"]) == set(hands[0].split())
    for text in ("take", "knock KD"):
        game.apply(text)
    while game.actor == knocker:
        game.apply(game.legal()[0])
    assert sample(game).events(game.actor) == game.events(game.actor)


def test_a_late_sample_is_a_game_that_could_have_been_played():
    game = position(loaded("hearts"), 2, 95)
    for seed in range(3):
        again = played_again(sample(game, seed), 5)
        assert again.events(game.actor) == game.events(game.actor)
        assert again.view() != game.view()


def spread(game, fact, samples):
    observation, rng = Observer(game.rules, game.actor).observe(game), Random(0)
    return Counter(fact(observation.sample(rng)) for _ in range(samples))


def test_an_unseen_card_is_as_likely_to_be_in_one_hand_as_in_another():
    game = loaded("hearts", passing="none").start(4)
    card = next(card for card in ("QS", "AS", "KS", "AH") if card not in str(game.view(game.actor)))
    holders = spread(game, lambda g: next(z for z, held in g.view()["zones"].items() if card in held), 120)
    assert len(holders) == 3 and min(holders.values()) >= 25


def test_a_sealed_choice_could_be_any():
    game = loaded("goofspiel", rounds=4).start(1)
    game.apply(game.legal()[0])
    bids = spread(game, lambda found: found.events()[-1]["args"]["card"], 100)
    assert len(bids) == len(game.legal())


def test_a_secret_number_could_be_any():
    game = loaded(SECRETS).start(1)
    for text in ("wish 2", "wait"):
        game.apply(text)
    assert set(spread(game, lambda found: found.view()["state"]["wish[1]"], 40)) == {1, 2, 3, 4, 5}


def test_an_unseen_card_could_lie_either_way():
    game = loaded(SECRETS, way="reversing").start(1)
    ways = spread(game, lambda found: found.view()["zones"]["deck"][0].endswith(":reversed"), 40)
    assert min(ways[True], ways[False]) >= 10


def test_each_sample_has_its_own_future():
    game, talons = loaded("youscout").start(1), set()
    for each in (sample(game, 1), sample(game, 2), game):
        each.apply(each.legal()[0])
        talons.add(tuple(each.view()["zones"]["talon"]))
    assert len(talons) == 3


@pytest.mark.parametrize("name", ["hearts", "crazy-eights", "goofspiel"])
def test_what_an_observer_remembers_changes_no_sample(name):
    rules = loaded(name)
    observer, games = Observer(rules, 1), [game.clone() for game in positions(rules, 5, 70)]
    for game in [*games[::9], games[10], position(rules, 6, 12)]:
        remembered = observer.observe(game).sample(Random(1))
        assert remembered.events() == sample(game, 1, seat=1).events()


def test_finished_deals_are_not_replayed():
    game = position(loaded("hearts"), 1, 260)
    observation = Observer(game.rules, game.actor).observe(game)
    assert len(game.history) > 250 and observation.sample(Random(0))
    assert observation.work < 150


def test_a_position_that_no_deal_leads_to_gets_no_sample_and_a_random_move():
    game = Examples(loaded("royal-game").ruleset).start("a trump on top takes only that number")
    assert sample(game) is None
    moves = {Seats(game.rules, ["search"] * 2, seed).choose(game) for seed in range(12)}
    assert len(moves) > 1 and moves <= set(game.legal())
