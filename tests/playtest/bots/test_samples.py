"""The follower's promises: always a sample, with the right view and moves, and no knowledge lost."""

from collections import Counter, defaultdict

import pytest

from cardwright.dsl.reader.files import shipped_names
from cardwright.interpreter.engine import Searcher
from cardwright.interpreter.examples import Examples
from cardwright.interpreter.layout import DECISION
from tests.playtest.bots.bot_tools import SECRETS, loaded, position, positions, samples, written


def is_sealed(game):
    return game.machine.program.decisions[game.machine.state[DECISION]].sealed


def assert_fits(sample, game):
    """While choices are being sealed, a sample stands at the first of them."""
    assert sample.view(game.actor) == game.view(game.actor)
    if not is_sealed(game):
        assert (sample.actor, set(sample.legal())) == (game.actor, set(game.legal()))


def assert_samples_fit(rules, seed, limit):
    seat, checked = seed % rules.players + 1, 0
    searcher = Searcher(rules, seat, seed)
    for game in positions(rules, seed, limit):
        for sample in samples(game, 2, searcher) if game.actor == seat else ():
            assert_fits(sample, game)
            checked += 1
    assert checked
    return searcher.doubts


@pytest.mark.parametrize("name", shipped_names())
def test_samples_fit_in_every_shipped_game(name):
    doubts = assert_samples_fit(loaded(name), 1, 120)
    assert doubts.loose <= doubts.followed / 10


@pytest.mark.parametrize("way", loaded(SECRETS).ruleset.options["way"].choices)
def test_samples_fit_whatever_is_hidden(way):
    for seed in range(2):
        assert_samples_fit(loaded(SECRETS, way=way), seed, 30)


@pytest.mark.parametrize(
    ("name", "players", "options"),
    [("crazy-eights", 5, {"draw_freely": False}), ("cribbage", 3, {}), ("royal-game", 6, {})],
)
def test_samples_fit_at_a_fuller_table(name, players, options):
    assert_samples_fit(loaded(name, players, **options), 1, 300)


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
    assert_fits(samples(game, 1)[0], game)


def hand(game, seat):
    return set(game.view()["zones"][f"hand[{seat}]"])


@pytest.mark.parametrize("seed", range(12))
def test_no_sample_of_hearts_goes_against_what_the_seat_can_deduce(seed):
    """From the cards that it passed, voids, a heart led early, and points on the first trick."""
    rules, seat, barred, led = loaded("hearts", hands=1), seed % 4 + 1, defaultdict(set), None
    cards, searcher = {card.id for card in rules.ruleset.cards}, Searcher(rules, seat, seed)
    hearts, before = {card for card in cards if card[1] == "H"}, None
    for game in positions(rules, seed, 56):
        action = game.history[-1] if before else None
        if action and action.name == "pass" and before.actor == seat:
            for other in {1, 2, 3, 4} - {seat, seat % 4 + 1}:
                barred[other] |= set(action.args["cards"])
        elif action and action.name == "play":
            card, is_lead = action.args["card"], len(game.history) % 4 == 1
            led = card[1] if is_lead else led
            if card[1] != led:
                barred[before.actor] |= {each for each in cards if each[1] == led}
            if is_lead and card in hearts and not before.view()["state"]["hearts_broken"]:
                barred[before.actor] |= cards - hearts
            if len(game.history) <= 8 and card in hearts | {"QS"}:
                barred[before.actor] |= cards - hearts - {"QS"}
        assert not any(barred[other] & hand(game, other) for other in barred if len(game.history) > 4)
        for sample in samples(game, 4, searcher) if game.actor == seat and len(game.history) >= 4 else ():
            assert not any(barred[other] & hand(sample, other) for other in barred)
        before = game.clone()
    assert sum(map(len, barred.values())) > 13


def spread(game, fact, count):
    return Counter(map(fact, samples(game, count)))


def holder(game, card):
    return next(zone for zone, held in game.view()["zones"].items() if card in held)


def test_an_unseen_card_is_as_likely_to_be_in_one_hand_as_in_another():
    game = loaded("hearts", passing="none").start(4)
    card = next(card for card in ("QS", "AS", "KS", "AH") if card not in hand(game, game.actor))
    holders = spread(game, lambda sample: holder(sample, card), 120)
    assert len(holders) == 3 and min(holders.values()) >= 25


def test_a_void_leaves_a_card_to_the_other_hands_alike():
    rules = loaded("hearts", passing="none")
    suits = [[rank + suit for rank in "23456789TJQKA"] for suit in "CDHS"]
    mixed = suits[0][2:] + suits[2] + suits[3] + suits[0][1:2]
    hands = [["2C", *mixed[0:36:3]], suits[1], [*mixed[1:36:3], mixed[36]], [*mixed[2:36:3], mixed[37]]]
    game = rules.start(1, [[card for cards in zip(*hands, strict=True) for card in cards]])
    void = holder(game, "AD")
    for _ in range(4):
        game.apply(game.legal()[0])
    card = next(card for card in suits[0][::-1] if holder(game, card) not in (f"hand[{game.actor}]", void))
    holders = spread(game, lambda sample: holder(sample, card), 200)
    assert void not in holders and len(holders) == 2 and min(holders.values()) >= 75


def test_a_secret_number_could_be_any_of_several():
    game = loaded(SECRETS).start(1)
    for text in ("wish 2", "wait"):
        game.apply(text)
    assert len(spread(game, lambda sample: sample.view()["state"]["wish[1]"], 40)) >= 3


DICE = """
name: Dice
players: 2
uses: standard-deck
zones:
  deck: {seen_by: nobody}
state:
  cup: {type: number, seen_by: nobody}
actions:
  wait: {about: "Nothing."}
steps:
  game: |
    roll secret from 1 to 6, seen by 2
    set cup to secret
    repeat 10:
      roll die from 1 to 1000
      add die to score[1]
    repeat 5: 1 chooses wait
"""


def test_an_open_roll_is_followed_and_a_hidden_one_is_guessed():
    game = written(DICE).start(1)
    searcher = Searcher(game.rules, 1, 1)
    found = samples(game, 16, searcher)
    assert {sample.scores for sample in found} == {game.scores} and not searcher.doubts.loose
    assert len({sample.view()["state"]["cup"] for sample in found}) >= 3


def test_each_sample_has_its_own_future():
    game, talons = loaded("youscout").start(1), set()
    for each in (*samples(game, 2), game):
        each.apply(each.legal()[0])
        talons.add(tuple(each.view()["zones"]["talon"]))
    assert len(talons) == 3


@pytest.mark.parametrize("name", ["hearts", "crazy-eights", "goofspiel"])
def test_what_a_searcher_remembers_changes_no_sample(name):
    rules = loaded(name)
    searcher = Searcher(rules, 2, 1)
    games = [game.clone() for seed in (5, 6) for game in positions(rules, seed, 40) if game.actor == 2]
    for game in [*games[::3], games[2]]:
        assert samples(game, 1, searcher)[0].view() == samples(game, 1)[0].view()


def test_a_position_that_no_deal_leads_to_gets_a_sample():
    game = Examples(loaded("royal-game").ruleset).start("a trump on top takes only that number")
    assert_fits(samples(game, 1)[0], game)


def test_a_late_game_is_caught_up_with():
    game = position(loaded("hearts"), 1, 260)
    assert len(game.history) > 250
    assert_fits(samples(game, 1)[0], game)


ASKING = """
name: Asking
players: 2
uses: standard-deck
zones:
  deck: {seen_by: nobody}
  hand: {one_per: player, seen_by: owner}
state:
  marked: {type: card or none, seen_by: nobody}
actions:
  ask:
    pick: {number: 1 to 13}
    requires:
      held: {rule: "any(card in hand[player] where card.ace_low = number)", say: "You must hold one."}
  wait: {about: "Nothing."}
depths:
  nest: 2
steps:
  game: |
    shuffle deck
    deal 3 from deck to hand
    2 chooses ask
    nest(top(hand[2]), 2)
    1 chooses wait
  nest(kept, left): |
    if left > 1: nest(top(deck), left - 1)
    else: 1 chooses wait
    set marked to kept
"""


def test_a_seat_that_asks_for_a_rank_is_known_to_hold_it():
    game = written(ASKING).start(1, [["2C", "KS", "3C", "5H", "4C", "6H"]])
    game.apply("ask 13")
    hands = [hand(sample, 2) for sample in samples(game, 40)]
    assert all(any(card[0] == "K" for card in cards) for cards in hands)
    assert len(set().union(*hands)) > 20


def test_a_redeal_renames_the_cards_that_steps_under_way_have_kept():
    game = written(ASKING).start(1)
    game.apply(game.legal()[0])
    for sample in samples(game, 10):
        sample.apply("wait")
        assert sample.view()["state"]["marked"] == sample.view()["zones"]["hand[2]"][-1]
